"""networkx Dijkstra on an explicit graph of (place, keys held) states."""

from typing import TYPE_CHECKING, Any

import networkx as nx

from mazefuzz.maze.errors import TooManyStatesError
from mazefuzz.maze.grid import Cell, Maze

STATE_LIMIT = 1_000_000
GOAL = "goal"
_MANY_KEYS = 6

if TYPE_CHECKING:
    Places = nx.Graph[Cell]
    States = nx.DiGraph[Any]


def solve(maze: Maze) -> int:
    problem = maze.problem
    symbols = {
        (row, column): symbol
        for row, text in enumerate(maze.rows)
        for column, symbol in enumerate(text)
        if symbol != problem.wall
    }
    start = (next(cell for cell, symbol in symbols.items() if symbol == problem.start), frozenset[str]())
    places = _places(symbols)
    marks = {cell for cell, symbol in symbols.items() if symbol != problem.floor}
    if len(set(symbols.values()) & set(problem.keys)) >= _MANY_KEYS and len(marks) ** 2 < 8 * len(symbols):
        places = _between(marks, places)
    states = _state_graph(maze, places, symbols, start)
    try:
        steps = int(nx.dijkstra_path_length(states, start, GOAL))
    except nx.NetworkXNoPath:
        return -1
    if maze.step_limit is None:
        return steps
    in_time = steps < maze.step_limit if problem.step_limit == "below" else steps <= maze.step_limit
    return steps if in_time else -1


def _places(symbols: dict[Cell, str]) -> "Places":
    places: Places = nx.Graph()
    places.add_nodes_from(symbols)
    for row, column in symbols:
        for other in ((row + 1, column), (row, column + 1)):
            if other in symbols:
                places.add_edge((row, column), other, weight=1)
    return places


def _between(marks: set[Cell], places: "Places") -> "Places":
    """Only the marks, joined by their shortest ways over plain floor: far fewer states for many keys."""
    joined: Places = nx.Graph()
    joined.add_nodes_from(marks)
    for mark in marks:
        barred = marks - {mark}

        def weight(source: Cell, target: Cell, edge: object, barred: set[Cell] = barred) -> int | None:
            return None if source in barred else 1

        lengths = nx.single_source_dijkstra_path_length(places, mark, weight=weight)
        joined.add_weighted_edges_from((mark, other, lengths[other]) for other in barred if other in lengths)
    return joined


def _state_graph(
    maze: Maze, places: "Places", symbols: dict[Cell, str], start: tuple[Cell, frozenset[str]]
) -> "States":
    problem = maze.problem
    key_for = dict(zip(problem.doors, problem.keys, strict=False))
    every_key = frozenset(symbols.values()) & frozenset(problem.keys)
    states: States = nx.DiGraph()
    # The goal is always a node, so "no path" is never networkx failing to find the target.
    states.add_nodes_from([start, GOAL])
    unexplored = [start]
    while unexplored:
        state = place, held = unexplored.pop()
        if held == every_key if problem.goal == "all-keys" else symbols[place] == problem.exit:
            states.add_edge(state, GOAL, weight=0)
            continue
        for other, edge in places.adj[place].items():
            symbol = symbols[other]
            if symbol in key_for and key_for[symbol] not in held:
                continue
            following = (other, held | {symbol} if symbol in every_key else held)
            if following not in states:
                unexplored.append(following)
            states.add_edge(state, following, weight=edge["weight"])
        if len(states) > STATE_LIMIT:
            raise TooManyStatesError(f"the dijkstra oracle stops at {STATE_LIMIT:,} states")
    return states
