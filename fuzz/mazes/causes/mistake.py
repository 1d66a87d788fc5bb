"""A Mistake is a common bug, with models that predict what a solver with that bug prints."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise, permutations
from typing import Any, NamedTuple

from mazefuzz.inputs.errors import TooManyStatesError
from mazefuzz.inputs.size import Size
from mazefuzz.maze.geometry import Step, step_between
from mazefuzz.maze.grid import Maze, trusted_maze
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.outcome import Answer, Route
from mazefuzz.maze.rules.board import Board
from mazefuzz.oracles import path_checker
from mazefuzz.oracles.rulebook import Rulebook
from mazefuzz.solvers.general import board_solver, faulty_search
from mazefuzz.solvers.general.faulty_search import Behaviour
from mazefuzz.solvers.general.tables import Tables, tabulate

Variation = Callable[[Board], None]
"""A change to the rules."""
Model = Callable[[Maze, float], float | None]
"""It gets a maze and its true answer. It returns the buggy answer, or None if it cannot predict one."""
HUGE = 10**6
"""An answer of at least this much on a small maze must be the solver's value for infinity."""
LARGEST_SEARCHED = 2500
"""Models that run a search skip mazes with more cells than this."""
_MOST_MOVES_SHUFFLED = 4


def claimed_cost(maze: Maze, given: Answer) -> float:
    """The cost that an answer states, or else the sum of its path's moves, whether or not they are legal."""
    if not isinstance(given, Route) or given.is_stated:
        return float(given)
    path, rulebook, moves = path_checker.cells_of(maze, given), Rulebook(maze), dict(maze.problem.steps)
    verdict = path_checker.walk(maze, path)
    if not verdict.error:
        return verdict.cost
    return sum(
        moves.get(step_between(here, there), 1) * rulebook.costs.get(rulebook.at(there), 1)
        for here, there in pairwise(path)
    )


class Mistake(NamedTuple):
    cause: str
    """The identifier in the Result. Several Mistakes may share one."""
    behaviour: str
    """It completes the sentence "It behaves like a search that"."""
    look_for: str
    """It completes the sentence "Look for"."""
    models: Iterable[Model]
    """The variants of the bug, such as one for each order of the moves. It is enough that one matches."""
    read_output: Callable[[Maze, Answer], float] = claimed_cost
    """It turns a wrong output into the number that the models predict."""
    affects_path_only: bool = False
    """The printed path is wrong, but its length is right."""
    is_refinement: bool = False
    """It is a variant of another Mistake with the same cause and fix. If both match, the other wins."""


def searching(
    vary: Variation = lambda _: None, misread: Callable[[Maze], Maze] = lambda maze: maze, **faults: Any
) -> Model:
    """Returns a model that runs a faulty search.

    `vary` changes the rules, `misread` changes the maze, and the keywords change how the search works.
    """
    chosen = Behaviour(**faults)

    @cache
    def tables_for(problem: MazeProblem, size: Size, numbers: tuple[int, ...], tiles: bytes) -> Tables:
        board = Board.of(problem, size, numbers, tiles)
        vary(board)
        return tabulate(board)

    def model(true_maze: Maze, _: float) -> float | None:
        if true_maze.area > LARGEST_SEARCHED:
            return None
        maze = misread(true_maze)
        try:
            own_tiles = maze.tiles if maze.problem.reads_cells else b""
            tables = tables_for(maze.problem, maze.size, maze.numbers, own_tiles)
        except TooManyStatesError:
            return None
        steps = faulty_search.search(
            tables.tiles or maze.tiles, *tables.arrays, board_solver.hazard_times(maze, tables), chosen
        )
        return None if steps == faulty_search.TOO_LONG else maze.problem.within_limit(steps, maze.step_limit)

    return model


def in_any_order(problem: MazeProblem, **faults: Any) -> Iterator[Model]:
    """Yields a model for each likely order of the moves, for searches whose answer depends on the order."""
    steps = [step for step, _ in problem.steps]
    orders: Iterable[Sequence[Step]]
    if len(steps) <= _MOST_MOVES_SHUFFLED:
        orders = permutations(steps)
    else:
        by_column = sorted(steps, key=lambda step: step[::-1])
        orders = steps, sorted(steps), sorted(steps, reverse=True), by_column
    for order in orders:
        yield searching(partial(_reorder_moves, order), **faults)


def _reorder_moves(order: Sequence[Step], board: Board) -> None:
    board.moves = {step: board.moves[step] for step in order}


def set_on_board(**fields: object) -> Variation:
    """Returns a change to the rules that sets these fields of the Board."""

    def vary(board: Board) -> None:
        for name, value in fields.items():
            assert hasattr(board, name)
            setattr(board, name, value)

    return vary


def set_on_tiles(tiles: Iterable[int], **fields: Any) -> Variation:
    """Returns a change to the rules that sets these fields in the rule for each of the tiles."""

    def vary(board: Board) -> None:
        for tile in board.tile_rules.keys() & tiles:
            board.tile_rules[tile] = replace(board.tile_rules[tile], **fields)

    return vary


def with_tiles(maze: Maze, tiles: bytes, size: Size | None = None) -> Maze:
    """Returns the maze with other tiles, without checking that it is legal."""
    return trusted_maze(maze.problem, *(size or maze.size), tiles, maze.step_limit, maze.numbers)
