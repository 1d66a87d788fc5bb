"""Proves an answer without searching.

A legal path shows that the answer is no larger. Labels that no move improves show that it is no
smaller: along any walk they rise by at most one a step, from 0 at the start, and no goal has a
smaller one. Without a path the same labels are a closed set of states that holds no goal.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from mazefuzz.maze.grid import Cell, Maze
from mazefuzz.oracles.routes import complaint

Labels = Mapping[int, NDArray[np.int32]]
"""For each set of keys (bit i is the problem's i-th key), a grid of labels, negative for none."""
_NEVER = 2**40


class InvalidCertificateError(Exception):
    pass


def proven_answer(maze: Maze, path: Sequence[Cell], labels: Labels) -> int:
    """The maze's answer, if the path (empty for none) and the labels prove one."""
    if path:
        check_path(maze, path)
    _check_labels(maze, labels, len(path) - 1 if path else _NEVER)
    return maze.problem.within_limit(len(path) - 1, maze.step_limit)


def _require(holds: object, cause: str) -> None:
    if not holds:
        raise InvalidCertificateError(cause)


def check_path(maze: Maze, path: Sequence[Cell]) -> None:
    _require(not (wrong := complaint(maze, path)), wrong)


def _check_labels(maze: Maze, labels: Labels, steps: int) -> None:
    problem = maze.problem
    grid = np.frombuffer("".join(maze.rows).encode(), np.uint8).reshape(maze.height, maze.width)
    key_cells = {1 << i: grid == ord(key) for i, key in enumerate(problem.keys) if ord(key) in grid}
    door_cells = {1 << i: grid == ord(door) for i, door in enumerate(problem.doors) if ord(door) in grid}
    _require(all(layer.shape == grid.shape for layer in labels.values()), "the labels have another shape")

    def capped(held: int) -> NDArray[np.int64]:
        """A state without a label counts as no nearer than the goal."""
        if held not in labels:
            return np.full(grid.shape, steps, np.int64)
        layer = labels[held].astype(np.int64)
        return np.where(layer < 0, steps, np.minimum(layer, steps))

    _require(capped(0)[grid == ord(problem.start)].tolist() == [0], "the start is not labelled 0")
    for held in labels:
        here = capped(held)
        if problem.goal == "exit":
            _require((here[grid == ord(problem.exit)] == steps).all(), "an exit has a smaller label")
        elif held == sum(key_cells):
            _require((here == steps).all(), "a state with every key has a smaller label")
        around = np.pad(here, 1, constant_values=steps)
        nearest = np.minimum.reduce(
            [around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:]]
        )
        enterable = grid != ord(problem.wall)
        for bit, cells in door_cells.items():
            if not held & bit:
                enterable &= ~cells
        entered = here
        for bit, cells in key_cells.items():
            if not held & bit and (nearest[cells] < steps).any():
                entered = np.where(cells, capped(held | bit), entered)
        _require((entered <= nearest + 1)[enterable].all(), "a move improves on a label")
