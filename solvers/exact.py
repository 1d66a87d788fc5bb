"""The exact solver: the true answer, a shortest path, and the labels that prove it."""

import numpy as np

from mazefuzz.maze.compiling import Ints
from mazefuzz.maze.errors import TooManyStatesError
from mazefuzz.maze.grid import Cell, Maze
from mazefuzz.maze.tiles import DOOR, KEY
from mazefuzz.solvers import landmarks
from mazefuzz.solvers.board import unframed
from mazefuzz.solvers.state_search import OVERFLOW, STATE_LIMIT, Exploration, count_steps, explore


def solve(maze: Maze) -> int:
    """The fewest steps to the goal, or -1."""
    return maze.problem.within_limit(shortest_steps(maze), maze.step_limit)


def shortest_steps(maze: Maze) -> int:
    """Like `solve`, but whatever the step limit."""
    steps = count_steps(maze)
    return len(landmarks.shortest_path(maze)) - 1 if steps == OVERFLOW else steps


def shortest_path(maze: Maze) -> list[Cell]:
    """The cells of one shortest path, start included, whatever the step limit. Empty if there is none."""
    try:
        return certificate(maze)[0]
    except TooManyStatesError:
        return landmarks.shortest_path(maze)


def certificate(maze: Maze) -> tuple[list[Cell], dict[int, Ints]]:
    """A shortest path, and for each set of keys a grid of distances, -1 where there is none."""
    found = explore(maze)
    if found.steps == OVERFLOW:
        raise TooManyStatesError(f"a certificate for this maze needs more than {STATE_LIMIT:,} states")
    labels = np.full((len(found.key_sets), maze.height + 2, maze.width + 2), -1, np.int32)
    level_sizes = np.diff(found.level_ends, prepend=0)
    labels.reshape(-1)[found.states] = np.repeat(np.arange(len(level_sizes)), level_sizes)
    grids = {int(held): labels[layer, 1:-1, 1:-1] for layer, held in enumerate(found.key_sets)}
    return (_walk_back(maze, found, labels) if found.steps >= 0 else []), grids


def _walk_back(maze: Maze, found: Exploration, labels: Ints) -> list[Cell]:
    stride, size = maze.width + 2, labels[0].size
    label_of = labels.reshape(-1).data
    key_sets = found.key_sets.tolist()
    layer_of = {held: layer for layer, held in enumerate(key_sets)}
    layer, cell = divmod(int(found.states[-1]), size)
    path = [unframed(cell, maze.width)]
    for steps in reversed(range(found.steps)):
        tile = maze.tiles[path[-1][0] * maze.width + path[-1][1]]
        earlier_layers = [layer]
        if KEY <= tile < DOOR:
            earlier_layers.append(layer_of.get(key_sets[layer] ^ 1 << (tile - KEY), layer))
        layer, cell = next(
            (earlier, near)
            for earlier in earlier_layers
            for near in (cell - 1, cell - stride, cell + 1, cell + stride)
            if label_of[earlier * size + near] == steps
        )
        path.append(unframed(cell, maze.width))
    return path[::-1]
