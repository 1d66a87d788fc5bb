"""The networkx oracle: Dijkstra's algorithm on an explicit graph of states.

It has its own move logic and uses no Board, except under a user's own rules.
"""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import networkx as nx

from mazefuzz.inputs.errors import TooManyStatesError
from mazefuzz.maze.geometry import Cell
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.rules.mechanics.border import Border
from mazefuzz.maze.rules.mechanics.costs import Costs
from mazefuzz.maze.rules.mechanics.hazard import Hazard
from mazefuzz.maze.rules.mechanics.keys import Keys
from mazefuzz.maze.rules.mechanics.portals import Portals
from mazefuzz.maze.rules.mechanics.wall_budget import WallBudget, most_walls_needed
from mazefuzz.maze.rules.own_rules import errors_as_bad_input, rules_for

STATE_LIMIT = 1_000_000
SOURCE, GOAL = "source", "goal"
_MANY_KEYS = 6
"""With this many keys, the graph is reduced to the marks, if there are few enough of them."""
_MAX_MARK_PAIRS_PER_CELL = 8

if TYPE_CHECKING:
    Graph = nx.DiGraph[Any]


class _State(NamedTuple):
    row: int
    column: int
    passed: frozenset[Any] = frozenset()
    """The keys held. If keys are used up: the cells of the keys and doors that have been entered."""
    walls: int = 0
    must_jump: bool = False
    """Whether the walker is on a forced portal, and has not yet gone through it."""


class _Rules:
    """Has the same three methods as a user's subclass of `Rules`."""

    def __init__(self, maze: Maze, symbols: dict[Cell, str]) -> None:
        problem = self._problem = maze.problem
        self._maze, self._symbols = maze, symbols
        wall_budget, self._portals = problem.mechanic(WallBudget), problem.mechanic(Portals)
        self._budget = wall_budget.budget(maze.named_numbers) if wall_budget else 0
        self._counts_walls = wall_budget and self._budget <= most_walls_needed(problem, maze.size, maze.tiles)
        self._used_up = (problem.mechanic(Keys) or Keys()).keys_used_up
        self._key_for = dict(zip(problem.doors, problem.keys, strict=False))
        self._every_key = frozenset(symbols.values()) & frozenset(problem.keys)
        self._cell_graph = _cell_graph(maze, symbols)
        marks = {cell for cell in self._cell_graph if symbols[cell] != problem.floor}
        has_few_marks = len(marks) ** 2 < _MAX_MARK_PAIRS_PER_CELL * len(self._cell_graph)
        if problem.is_plain and len(self._every_key) >= _MANY_KEYS and has_few_marks:
            self._cell_graph = _mark_graph(marks, self._cell_graph)
        by_mark = {cell for cell, symbol in symbols.items() if symbol == problem.start}
        self._starts = {(problem.border, problem.border)} if problem.has_corner_ends else by_mark

    def starts(self) -> list[_State]:
        return [_State(*cell) for cell in self._starts if cell in self._cell_graph]

    def moves(self, state: _State) -> Iterator[tuple[_State, int]]:
        here = state[:2]
        if not state.must_jump:
            for there, edge in self._cell_graph.adj[here].items():
                if following := self._entering(state, there):
                    yield following, edge["weight"]
        portals = self._portals
        if portals and self._symbols[here] in portals.letters and state.must_jump == portals.portals_forced:
            for there, symbol in self._symbols.items():
                if symbol == self._symbols[here] and there != here:
                    yield _State(*there, state.passed, state.walls), portals.portal_cost

    def is_goal(self, state: _State) -> bool:
        problem, here = self._problem, state[:2]
        height, width = self._maze.size
        if state.must_jump:
            return False
        if problem.goal == "all-keys":
            held = {self._symbols[cell] for cell in state.passed} if self._used_up else state.passed
            return self._every_key <= held
        if border := problem.mechanic(Border):
            is_out = state.row in (0, height - 1) or state.column in (0, width - 1)
            return is_out and (border.leaves_by_start or here not in self._starts)
        if problem.has_corner_ends:
            return here == (height - 1 - problem.border, width - 1 - problem.border)
        return self._symbols[here] == problem.exit

    def _entering(self, state: _State, cell: Cell) -> _State | None:
        symbol, passed, walls = self._symbols[cell], state.passed, state.walls
        is_key, is_door = symbol in self._every_key, symbol in self._key_for
        if self._counts_walls and symbol == self._problem.wall:
            walls += 1
            if walls > self._budget:
                return None
        elif self._used_up:
            if (is_key or is_door) and cell not in passed:
                so_far = [self._symbols[earlier] for earlier in passed]
                if is_door and so_far.count(self._key_for[symbol]) == so_far.count(symbol):
                    return None
                passed |= {cell}
        elif is_key:
            passed |= {symbol}
        elif is_door and self._key_for[symbol] not in passed:
            return None
        portals = self._portals
        must_jump = bool(portals and portals.portals_forced and symbol in portals.letters)
        return _State(*cell, passed, walls, must_jump)


def solve(maze: Maze) -> float:
    problem = maze.problem
    symbols = {divmod(cell, maze.width): symbol for cell, symbol in enumerate(maze.symbols)}
    with errors_as_bad_input(problem.own_rules):
        rules = rules_for(problem, maze)[0] if problem.own_rules else _Rules(maze, symbols)
        states = _state_graph(maze, rules)
    arrivals = _arrivals(states, _hazard_times(maze, symbols))
    if problem.goal == "every-cell":
        earliest = {state[:2]: time for state, time in reversed(arrivals.items()) if state != SOURCE}
        reaches_every_cell = earliest.keys() >= set(_cell_graph(maze, symbols))
        steps = max(earliest.values(), default=0) if reaches_every_cell else -1
    else:
        steps = arrivals.get(GOAL, -1)
    if maze.step_limit is None:
        return steps
    in_time = steps < maze.step_limit if problem.step_limit == "below" else steps <= maze.step_limit
    return steps if in_time else -1


def _cell_graph(maze: Maze, symbols: dict[Cell, str]) -> "Graph":
    """Returns the cells that can be entered with some inventory, joined by the moves between them."""
    problem, costs = maze.problem, dict(maze.problem.costs)
    walls_block = problem.wall not in costs and not problem.mechanic(WallBudget)
    cell_graph: Graph = nx.DiGraph()
    cell_graph.add_nodes_from(
        cell for cell, symbol in symbols.items() if symbol != problem.wall or not walls_block
    )
    for row, column in list(cell_graph):
        for (down, right), cost in problem.steps:
            beside = [(row + down, column), (row, column + right)] if abs(down) == abs(right) == 1 else []
            has_room = sum(cell not in cell_graph for cell in beside) <= problem.most_walls_passed
            if has_room and (other := (row + down, column + right)) in cell_graph:
                cell_graph.add_edge((row, column), other, weight=cost * costs.get(symbols[other], 1))
    return cell_graph


def _mark_graph(marks: set[Cell], cell_graph: "Graph") -> "Graph":
    """Returns a graph of only the marks, joined by their shortest ways over plain floor."""
    joined: Graph = nx.DiGraph()
    joined.add_nodes_from(marks)
    for mark in marks:
        barred = marks - {mark}

        def weight(source: Cell, target: Cell, edge: object, barred: set[Cell] = barred) -> int | None:
            return None if source in barred else 1

        lengths = nx.single_source_dijkstra_path_length(cell_graph, mark, weight=weight)
        joined.add_weighted_edges_from((mark, other, lengths[other]) for other in barred if other in lengths)
    return joined


def _state_graph(maze: Maze, rules: Any) -> "Graph":
    problem, symbols = maze.problem, maze.symbols
    costs, border = problem.mechanic(Costs), problem.mechanic(Border)
    states: Graph = nx.DiGraph()
    states.add_node(SOURCE)
    unexplored = list(dict.fromkeys(rules.starts()))
    for start in unexplored:
        price = dict(problem.costs).get(symbols[start.row * maze.width + start.column], 1)
        states.add_edge(SOURCE, start, weight=price if costs and costs.pays_for_start else 0)
    while unexplored:
        state = unexplored.pop()
        if problem.goal != "every-cell" and rules.is_goal(state):
            states.add_edge(state, GOAL, weight=border.leaving_cost if border else 0)
            continue
        for following, cost in rules.moves(state):
            if following not in states:
                unexplored.append(following)
            known = states.get_edge_data(state, following, {"weight": cost})
            states.add_edge(state, following, weight=min(cost, known["weight"]))
        if len(states) > STATE_LIMIT:
            raise TooManyStatesError(f"the dijkstra oracle stops at {STATE_LIMIT:,} states")
    return states


def _hazard_times(maze: Maze, symbols: dict[Cell, str]) -> dict[Cell, int]:
    hazard = maze.problem.mechanic(Hazard)
    if hazard is None:
        return {}
    sources = {cell for cell, symbol in symbols.items() if symbol == hazard.hazard}
    if not sources:
        return {}
    grid = nx.grid_2d_graph(*maze.size)
    grid.remove_nodes_from(cell for cell, symbol in symbols.items() if symbol == maze.problem.wall)
    return dict(nx.multi_source_dijkstra_path_length(grid, sources))


def _arrivals(states: "Graph", hazard: dict[Cell, int]) -> dict[Any, float]:
    """Returns each state's time, earliest first.

    States that the hazard reaches first are removed. That can delay other states, so the search is repeated.
    """
    while True:
        times: dict[Any, float] = dict(nx.single_source_dijkstra_path_length(states, SOURCE))
        late = [state for state, time in times.items() if time >= hazard.get(state[:2], math.inf)]
        if not late:
            return dict(sorted(times.items(), key=lambda item: item[1]))
        states.remove_nodes_from(late)
