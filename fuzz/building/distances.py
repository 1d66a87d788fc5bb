"""Plain distances on a draft, for placing marks and describing mazes. They judge nothing."""

import numpy as np

from mazefuzz.fuzz.building.draft import Draft
from mazefuzz.maze.compiling import Bytes, Ints, compiled
from mazefuzz.maze.tiles import DOOR, WALL


@compiled
def spread(cells: Bytes, width: int, source: int, through_doors: bool) -> Ints:
    """Steps from `source` to each cell, or -1. A shut door is reached but not passed."""
    distance = np.full(len(cells), -1, np.int32)
    if source < 0:
        return distance
    queue = np.empty(len(cells), np.int32)
    queue[0], distance[source] = source, 0
    head, tail = 0, 1
    while head < tail:
        cell = np.int64(queue[head])
        head += 1
        if cells[cell] >= DOOR and not through_doors:
            continue
        column = cell % width
        for near in (cell - width, cell - (column > 0), cell + (column < width - 1), cell + width):
            if 0 <= near < len(cells) and distance[near] < 0 and cells[near] != WALL:
                distance[near] = distance[cell] + 1
                queue[tail] = near
                tail += 1
    return distance


def distances(draft: Draft, source: int, through_doors: bool = True) -> Ints:
    return spread(draft.grid.reshape(-1), draft.width, source, through_doors)


def route(draft: Draft, source: int, target: int) -> list[int]:
    """The cells of a shortest walk from `source` to `target`, which it must be able to reach."""
    cells: list[int] = _downhill(distances(draft, target), draft.width, source).tolist()
    return cells


@compiled
def _downhill(distance: Ints, width: int, source: int) -> Ints:
    cells = np.full(distance[source] + 1, source, np.int32)
    for step in range(1, len(cells)):
        here = np.int64(cells[step - 1])
        column = here % width
        for near in (here + (column < width - 1), here + width, here - (column > 0), here - width):
            if 0 <= near < len(distance) and distance[near] == distance[here] - 1:
                cells[step] = near
                break
    return cells
