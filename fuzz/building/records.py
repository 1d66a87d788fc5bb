"""How extreme a maze is, and how extreme any maze of a size could be."""

import math

import numpy as np

from mazefuzz.fuzz.building.distances import distances
from mazefuzz.fuzz.building.draft import Draft
from mazefuzz.maze.compiling import Ints, Longs, compiled
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.problem import Problem, Size
from mazefuzz.maze.tiles import START
from mazefuzz.solvers.state_search import explore

MEASURES = ("answer", "states", "frontier", "log2 of shortest paths", "height", "width")


def measure(maze: Maze) -> tuple[int, ...]:
    found = explore(maze)
    draft = Draft.of(maze)
    distance = distances(draft, draft.cells.find(START))
    paths = _log_paths(distance, np.argsort(distance), draft.width)
    frontier = int(np.diff(found.level_ends, prepend=0).max())
    return max(0, found.steps), len(found.states), frontier, int(paths), maze.height, maze.width


def bounds(problem: Problem, size: Size) -> tuple[int, ...]:
    """What no legal maze can exceed. Only the bounds on states and sides are near to tight."""
    cells, colours = problem.inside(size).area, problem.colours
    states = cells << colours
    # A walk crosses a cell once between keys; a frontier has one parity; a path picks one cell a level.
    paths = math.ceil(cells * math.log2(3) / 3)
    return cells * (colours + 1), states, (cells + 1) // 2 << colours, paths, *size


@compiled
def _log_paths(distance: Ints, order: Longs, width: int) -> float:
    """To the cell that has the most, with every door open."""
    paths = np.zeros(len(distance))
    for cell in order:
        total, column = -np.inf, cell % width
        for near in (cell - width, cell - (column > 0), cell + (column < width - 1), cell + width):
            if 0 <= near < len(distance) and 0 <= distance[near] == distance[cell] - 1:
                total = np.logaddexp2(total, paths[near])
        paths[cell] = max(0.0, total)
    return float(paths.max())
