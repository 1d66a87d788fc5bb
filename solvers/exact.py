"""The exact solver: the true answer, a best path, and the labels that prove it.

The general search can solve every problem except those with a user's own rules, which the Python search
runs. Plain key mazes have two special cases: the key search, which is faster but gives no path,
and `landmarks`, for mazes with too many sets of keys for any other search.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from mazefuzz.inputs.errors import TooManyStatesError
from mazefuzz.maze.geometry import Cell
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.rules.python_search import Walk, walk
from mazefuzz.solvers.general import board_solver
from mazefuzz.solvers.general.tables import Costs, tables_of
from mazefuzz.solvers.keys import landmarks, state_search
from mazefuzz.solvers.state_limit import OVERFLOW


class Certificate(NamedTuple):
    path: list[Cell]
    labels: dict[tuple[Cell, ...], Costs]
    """A grid of least costs (-1 for none) for each inventory, keyed by the cells that give that inventory."""


class Survey(NamedTuple):
    """How much work a correct search does on a maze."""

    steps: float
    states: int
    layers: int


def _uses_key_search(problem: MazeProblem) -> bool:
    # The key search answers 2 to 5 times as fast as the general search (benchmarks/key_searches.py), which
    # keeps `exact` faster than a plain C++ search. `sweep exact` needs its inner loop: it checks 20 million
    # mazes a second, where the general search solves 0.3 million. It was no faster for paths or certificates.
    return problem.is_plain


def solve(maze: Maze) -> float:
    """Returns the least cost of reaching the goal, or -1."""
    return maze.problem.within_limit(shortest_steps(maze), maze.step_limit)


def solve_each(mazes: Sequence[Maze]) -> list[float]:
    """Solves mazes of one problem together. On a small maze, calling compiled code is most of the time."""
    problem = mazes[0].problem
    if not _uses_key_search(problem) or problem.step_limit:
        return list(map(solve, mazes))
    results = zip(mazes, state_search.count_steps_each(mazes), strict=True)
    return [solve(maze) if steps == OVERFLOW else steps for maze, steps in results]


def shortest_steps(maze: Maze) -> float:
    """Like `solve`, but ignores the step limit."""
    if _uses_key_search(maze.problem):
        steps: float = state_search.count_steps(maze)
        return len(landmarks.shortest_path(maze)) - 1 if steps == OVERFLOW else steps
    if maze.problem.own_rules:
        return _walk(maze).cost
    steps = board_solver.count_steps(maze)
    if steps == OVERFLOW:
        raise board_solver.too_many_states(maze)
    return steps


def shortest_path(maze: Maze) -> list[Cell]:
    """Returns the cells of a best path, start included, or [] if there is none. Ignores the step limit."""
    if maze.problem.own_rules:
        return _walk(maze).path
    try:
        found = board_solver.explore(maze, with_path=True)
    except TooManyStatesError:
        if not maze.problem.is_plain:
            raise
        return landmarks.shortest_path(maze)
    return board_solver.path_of(maze, found)


def certificate(maze: Maze) -> Certificate:
    """Do not call this under a user's own rules: the certificate checker does not know them."""
    found = board_solver.explore(maze, with_path=True)
    return Certificate(path=board_solver.path_of(maze, found), labels=board_solver.labels_of(maze, found))


def survey(maze: Maze) -> Survey:
    if _uses_key_search(maze.problem):
        explored = state_search.explore(maze)
        return Survey(steps=explored.steps, states=len(explored.states), layers=len(explored.key_sets))
    if maze.problem.own_rules:
        walked = _walk(maze)
        layers = max(1, math.ceil(walked.states / maze.area))
        return Survey(steps=walked.cost, states=walked.states, layers=layers)
    found = board_solver.explore(maze)
    return Survey(steps=found.steps, states=found.states, layers=len(found.origins))


def most_layers(maze: Maze) -> int:
    """Returns an upper bound on the number of different inventories, without searching."""
    if _uses_key_search(maze.problem):
        return 1 << maze.problem.colours
    return tables_of(maze).board.max_inventories


def fits(maze: Maze, limit: int) -> bool:
    """Whether the search's layers have at most `limit` cells in all. Always true under a user's own rules."""
    if _uses_key_search(maze.problem):
        most_states = (maze.height + 2) * (maze.width + 2) * most_layers(maze)
        return most_states <= limit or state_search.count_steps(maze, limit) != OVERFLOW
    if maze.problem.own_rules:
        return True
    try:
        tables = tables_of(maze)
    except TooManyStatesError:
        return False
    framed_area = (maze.height + 2 * tables.margin) * (maze.width + 2 * tables.margin)
    return framed_area * tables.board.max_inventories <= limit or board_solver.fits(maze, limit)


@lru_cache(maxsize=16)
def _walk(maze: Maze) -> Walk:
    """Cached, because the Python search is slow and callers ask about one maze several times in a row."""
    return walk(maze.problem, maze)
