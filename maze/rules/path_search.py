"""Follows a solver's path under a user's own rules, which define the moves and their costs."""

import heapq
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mazefuzz.inputs.errors import TooManyStatesError
from mazefuzz.maze.geometry import Cell, step_between
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.rules.board import Grid
from mazefuzz.maze.rules.graph import State
from mazefuzz.maze.rules.own_rules import checked_moves, errors_as_bad_input, rules_for
from mazefuzz.maze.rules.python_search import STATE_LIMIT, hazard_deadlines, starts_with_costs


class PathCheck(NamedTuple):
    legal_cells: int
    """How many cells the rules allow, counted from the beginning of the path."""
    cost: float | None
    """The least cost of the whole path, or None unless it is legal and ends at a goal."""


def follow(problem: MazeProblem, grid: Grid, path: Sequence[Cell]) -> PathCheck:
    """A path lists only cells, so this searches the states along it. It may omit moves within a cell."""
    with errors_as_bad_input(problem.own_rules):
        rules, board = rules_for(problem, grid)
        deadlines = hazard_deadlines(board, grid.tiles)
        tie_breaker = itertools.count()
        starts = starts_with_costs(rules, board, grid.tiles)
        heap = [(cost, next(tie_breaker), 0, state) for state, cost in starts if state.cell == path[0]]
        heapq.heapify(heap)
        settled: set[tuple[int, State]] = set()
        while heap:
            cost, _, index, state = heapq.heappop(heap)
            if (index, state) in settled or cost >= deadlines.get(state.cell, math.inf):
                continue
            settled.add((index, state))
            if index == len(path) - 1 and rules.is_goal(state):
                return PathCheck(legal_cells=len(path), cost=cost + board.leaving_cost)
            for following, move_cost in checked_moves(rules, state, problem):
                for later in _indices_reached(following.cell, path, index):
                    heapq.heappush(heap, (cost + move_cost, next(tie_breaker), later, following))
            if len(settled) > STATE_LIMIT:
                raise TooManyStatesError(f"the rules reach over {STATE_LIMIT:,} states along one path")
        legal_cells = max((index + 1 for index, _ in settled), default=0)
        return PathCheck(legal_cells, cost=None)


def _indices_reached(cell: Cell, path: Sequence[Cell], index: int) -> Iterator[int]:
    """Yields the indices in the path at which a move from `path[index]` to `cell` may end.

    The path may also list the cells that a straight move passes over.
    """
    if cell == path[index]:
        yield index
    distance = max(map(abs, step_between(path[index], cell)))
    for later in {index + 1, index + max(1, distance)}:
        if later < len(path) and path[later] == cell and _is_straight(path[index : later + 1]):
            yield later


def _is_straight(cells: Sequence[Cell]) -> bool:
    steps = {step_between(before, after) for before, after in itertools.pairwise(cells)}
    return len(steps) == 1
