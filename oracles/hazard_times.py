"""When a hazard reaches each cell, for the path checker and the certificate checker."""

from functools import partial

import numpy as np

from mazefuzz.maze.grid import Maze
from mazefuzz.maze.system.jit import Bytes, Longs, compiled_meanwhile
from mazefuzz.maze.tiles import HAZARD, WALL

NEVER = 2**40


def hazard_times(maze: Maze) -> Longs | None:
    """Returns a grid of times, or None if the maze has no hazard."""
    return _flood(np.frombuffer(maze.tiles, np.uint8).reshape(maze.size)) if HAZARD in maze.tiles else None


@partial(compiled_meanwhile, cells=lambda tiles: tiles.size)
def _flood(tiles: Bytes) -> Longs:
    height, width = tiles.shape
    times = np.full((height, width), NEVER, np.int64)
    queue = [
        (row, column) for row in range(height) for column in range(width) if tiles[row, column] == HAZARD
    ]
    for cell in queue:
        times[cell] = 0
    for row, column in queue:
        for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            if 0 <= y < height and 0 <= x < width and tiles[y, x] != WALL and times[y, x] == NEVER:
                times[y, x] = times[row, column] + 1
                queue.append((y, x))
    return times
