"""Finds where the dead end that holds a key branches off, so that `landmarks` need not try walking past it.

Fetching such a key costs the same at any time, unless it is the last key, and fetching it sooner opens more
doors. So some best walk never passes a dead end with a key that it could take, except for its last key.
"""

import numpy as np

from mazefuzz.maze.system.jit import Bytes, Longs, compiled
from mazefuzz.maze.tiles import START, WALL
from mazefuzz.solvers.frame import sides


@compiled
def forks(board: Bytes, stride: int, keys: Longs) -> Longs:
    """Returns, for each key, the cell where its dead end begins, or its own cell if it is not in one."""
    is_open = board != WALL
    is_needed = board == START
    is_needed[keys] = True
    degrees = np.zeros(len(board), np.int64)
    cells = list(np.flatnonzero(is_open))
    for cell in cells:
        for move in sides(stride):
            degrees[cell] += is_open[cell + move]
    # Fill in the branches that lead to nothing.
    for cell in cells:
        if is_open[cell] and degrees[cell] == 1 and not is_needed[cell]:
            is_open[cell] = False
            for move in sides(stride):
                if is_open[cell + move]:
                    degrees[cell + move] -= 1
                    cells.append(cell + move)
    # Walk out of each dead end, as far as a junction, another key or the start.
    found = keys.copy()
    for index, key in enumerate(keys):
        previous, here = -1, key
        is_in_corridor = degrees[key] == 1
        while is_in_corridor:
            onward = here
            for move in sides(stride):
                if is_open[here + move] and here + move != previous:
                    onward = here + move
            previous, here = here, onward
            is_in_corridor = degrees[here] == 2 and not is_needed[here]
        found[index] = here
    return found
