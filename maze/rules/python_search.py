"""Dijkstra's algorithm on `Rules`, in plain Python.

It runs a user's own rules. It also solves single small mazes, which is faster than loading Numba.
"""

import heapq
import itertools
import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from mazefuzz.inputs.errors import TooManyStatesError
from mazefuzz.maze.geometry import Cell
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.problem import NO_PATH
from mazefuzz.maze.rules.board import Board, Grid
from mazefuzz.maze.rules.graph import Rules, State
from mazefuzz.maze.rules.own_rules import checked_moves, checked_state, errors_as_bad_input, rules_for

STATE_LIMIT = 1_000_000


class Walk(NamedTuple):
    cost: float
    path: list[Cell]
    states: int
    arrivals: dict[Cell, float]
    """The least cost of each cell that the search reached."""


def walk(problem: MazeProblem, grid: Grid, state_limit: int = STATE_LIMIT) -> Walk:
    with errors_as_bad_input(problem.own_rules):
        rules, board = rules_for(problem, grid)
        deadlines = hazard_deadlines(board, grid.tiles, state_limit)
        return _search(rules, board, grid.tiles, deadlines, state_limit)


def hazard_deadlines(board: Board, tiles: bytes, state_limit: int = STATE_LIMIT) -> dict[Cell, float]:
    """Returns the time at which the hazard reaches each cell, or {} if there is no hazard."""
    if board.hazard is None:
        return {}
    spread = _search(Rules(board.hazard, tiles), board.hazard, tiles, deadlines={}, state_limit=state_limit)
    return spread.arrivals


def starts_with_costs(rules: Rules, board: Board, tiles: bytes) -> Iterator[tuple[State, float]]:
    for start in rules.starts():
        checked_state(rules, start)
        if board.pays_for_start:
            tile = tiles[start.row * rules.width + start.column]
            yield start, board.tile_rules[tile].cost or 0
        else:
            yield start, 0


def _search(
    rules: Rules, board: Board, tiles: bytes, deadlines: Mapping[Cell, float], state_limit: int
) -> Walk:
    costs: dict[State, float] = {}
    parents: dict[State, State | None] = {}
    arrivals: dict[Cell, float] = {}
    heap: list[tuple[float, int, State]] = []
    tie_breaker = itertools.count()  # A user's states may not be comparable.

    def offer(state: State, cost: float, source: State | None) -> None:
        if cost < min(costs.get(state, math.inf), deadlines.get(state.cell, math.inf)):
            costs[state], parents[state] = cost, source
            heapq.heappush(heap, (cost, next(tie_breaker), state))

    for start, paid in starts_with_costs(rules, board, tiles):
        offer(start, paid, None)
    while heap:
        cost, _, state = heapq.heappop(heap)
        if cost > costs[state]:
            continue
        arrivals.setdefault(state.cell, cost)
        if not board.visits_all and rules.is_goal(state):
            path = _path_to(state, parents)
            return Walk(cost=cost + board.leaving_cost, path=path, states=len(costs), arrivals=arrivals)
        for following, move_cost in checked_moves(rules, state, board.problem):
            offer(following, cost + move_cost, state)
        if len(costs) > state_limit:
            raise TooManyStatesError(
                f"the rules reach over {state_limit:,} states on a {board.size} maze. Does a state remember"
                " more than it needs? If not, lower the size"
            )
    open_cells = (
        divmod(cell, rules.width)
        for cell, tile in enumerate(tiles)
        if board.tile_rules[tile].cost is not None
    )
    is_done = board.visits_all and all(cell in arrivals for cell in open_cells)
    answer = max(arrivals.values(), default=0) if is_done else NO_PATH
    return Walk(cost=answer, path=[], states=len(costs), arrivals=arrivals)


def _path_to(goal: State, parents: Mapping[State, State | None]) -> list[Cell]:
    states = [goal]
    while source := parents[states[-1]]:
        states.append(source)
    return [state.cell for state in reversed(states)]
