"""Distances in moves on a draft. They serve to place marks and describe mazes, never to judge a solver."""

from functools import cache

import numpy as np

from mazefuzz.fuzz.mazes.drafts.draft import Draft
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.system.jit import Bytes, Ints, Longs, compiled_meanwhile
from mazefuzz.maze.tiles import FLOOR, WALL


@cache
def moves_of(problem: MazeProblem) -> Longs:
    return np.array([step for step, _ in problem.steps], np.int64)


@compiled_meanwhile
def _breadth_first(cells: Bytes, width: int, moves: Longs, source: int) -> Ints:
    """Returns the number of moves from `source` to each cell, or -1 for none. Doors count as open."""
    distance = np.full(len(cells), -1, np.int32)
    if source < 0:
        return distance
    queue = np.empty(len(cells), np.int32)
    queue[0], distance[source] = source, 0
    head, tail = 0, 1
    while head < tail:
        cell = np.int64(queue[head])
        head += 1
        column = cell % width
        for move in range(len(moves)):
            near = cell + moves[move, 0] * width + moves[move, 1]
            is_inside = 0 <= near < len(cells) and 0 <= column + moves[move, 1] < width
            if is_inside and distance[near] < 0 and cells[near] != WALL:
                distance[near] = distance[cell] + 1
                queue[tail] = near
                tail += 1
    return distance


def distances(draft: Draft, source: int) -> Ints:
    return _breadth_first(draft.flat, draft.width, moves_of(draft.problem), source)


def distances_to(draft: Draft, target: int) -> Ints:
    """This can differ from `distances`, because a move need not have an opposite move."""
    return _breadth_first(draft.flat, draft.width, -moves_of(draft.problem), target)


def without_walls(draft: Draft) -> Draft:
    return draft.with_cells(bytearray((FLOOR,)) * len(draft.cells))


def route(draft: Draft, source: int, target: int) -> list[int]:
    """Returns the cells of a shortest route from `source` to `target`, or [] if there is no route."""
    distance = distances_to(draft, target)
    cells: list[int] = _follow_distances(distance, draft.width, moves_of(draft.problem), source).tolist()
    return cells


@compiled_meanwhile
def _follow_distances(distance: Ints, width: int, moves: Longs, source: int) -> Ints:
    cells = np.full(distance[source] + 1, source, np.int32)
    for step in range(1, len(cells)):
        here = np.int64(cells[step - 1])
        column = here % width
        for move in range(len(moves)):
            near = here + moves[move, 0] * width + moves[move, 1]
            is_inside = 0 <= near < len(distance) and 0 <= column + moves[move, 1] < width
            if is_inside and distance[near] == distance[here] - 1:
                cells[step] = near
    return cells
