"""Adapters for PyPI's `tcod`, which always allows a diagonal step."""

import math

import numpy as np
import tcod.path


def read(rows):
    cells = np.array([list(row) for row in rows])
    start, end = (np.argwhere(cells == mark)[0].tolist() for mark in "SE")
    return (cells != "#").astype(np.int8), start, end


def a_star(rows):
    cost, start, end = read(rows)
    path = tcod.path.AStar(cost, diagonal=math.sqrt(2)).get_path(*start, *end)
    return path and [start, *path]


def pathfinder(rows):
    """Its costs are whole numbers, so this one takes only steps to the side."""
    cost, start, end = read(rows)
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=cost, cardinal=1, diagonal=0))
    finder.add_root(start)
    path = finder.path_to(end).tolist()
    return path if path[:1] == [start] else []
