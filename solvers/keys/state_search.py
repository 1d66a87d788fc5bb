"""The key search: a compiled breadth-first search of the (cell, keys held) graph.

Each set of keys that occurs gets a layer: a copy of the board in which those keys and their doors are floor,
and other doors are wall. A state is an index into the layers, and visiting it turns it to wall.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from mazefuzz.maze.grid import Maze
from mazefuzz.maze.system.jit import Bytes, Ints, Longs, compiled_meanwhile, inlined
from mazefuzz.maze.tiles import COLOUR, DOOR, EXIT, FLOOR, KEY, MAX_COLOURS, ROLE, START, WALL
from mazefuzz.solvers.frame import framed, sides
from mazefuzz.solvers.state_limit import OVERFLOW, STATE_LIMIT

_BLOCK = 512
_HASH_MULTIPLIER = 0x9E3779B1


class Exploration(NamedTuple):
    steps: int
    """The steps to the goal, ignoring the step limit; or -1 if there is no path; or OVERFLOW."""
    states: Ints
    """The states in the order in which they were found."""
    level_ends: Ints
    """`states[:level_ends[n]]` are at most n steps from the start."""
    key_sets: Longs
    """The keys of each layer, a bit for each colour."""


def explore(maze: Maze) -> Exploration:
    all_keys = maze.problem.goal == "all-keys"
    return Exploration(*_explore(maze.tiles, maze.height, maze.width, all_keys, STATE_LIMIT))


def count_steps(maze: Maze, state_limit: int = STATE_LIMIT) -> int:
    """Returns `explore(...).steps`, and saves the cost of passing arrays back to Python."""
    return _count_steps(maze.tiles, maze.height, maze.width, maze.problem.goal == "all-keys", state_limit)


def count_steps_each(mazes: Sequence[Maze]) -> list[int]:
    grids = b"".join([maze.tiles for maze in mazes])
    heights, widths = np.array([maze.height for maze in mazes]), np.array([maze.width for maze in mazes])
    all_keys = mazes[0].problem.goal == "all-keys"
    steps: list[int] = _count_steps_each(grids, heights, widths, all_keys, STATE_LIMIT).tolist()
    return steps


@inlined
def _marks(board: Bytes) -> Ints:
    """Returns the cells that are neither wall nor floor. Vector instructions skip blocks without one."""
    marks, count = np.empty(len(board), np.int32), 0
    for first in range(0, len(board), _BLOCK):
        block = board[first : first + _BLOCK]
        highest = np.uint8(0)
        for cell in range(len(block)):
            highest = max(highest, block[cell])
        if highest > FLOOR:
            for cell in range(len(block)):
                marks[count] = first + cell
                count += block[cell] > FLOOR
    return marks[:count]


@inlined
def _fill_layer(board: Bytes, marks: Ints, layers: Bytes, layer: int, held: int) -> None:
    base = np.uint64(layer * len(board))
    for cell in range(len(board)):
        layers[base + np.uint64(cell)] = board[cell]
    for cell in marks:
        role = ROLE[board[cell]]
        if role in (KEY, DOOR) and (held >> COLOUR[board[cell]]) & 1:
            layers[base + np.uint64(cell)] = FLOOR
        elif role == DOOR:
            layers[base + np.uint64(cell)] = WALL


@inlined
def flood(
    board: Bytes,
    marks: Ints,
    stride: int,
    start: int,
    wanted: int,
    layers: Bytes,
    key_sets: Longs,
    slots: Ints,
    states: Ints,
    level_ends: Ints,
) -> tuple[int, int, int]:
    """Searches until it reaches an exit or holds the keys `wanted`.

    Returns the steps, the number of levels and the number of layers. The last five arguments are filled in.
    `slots` is a hash table from key sets to layers, and its length is a power of two.
    """
    size = len(board)
    slots[:] = -1
    key_sets[0] = 0
    _fill_layer(board, marks, layers, 0, 0)
    layers[start] = WALL
    states[0] = start
    head, tail, level, layer_count = 0, 1, 0, 1
    while head < tail:
        level_end = tail
        level_ends[level] = level_end
        level += 1
        while head < level_end:
            state = np.int64(states[np.uint64(head)])
            head += 1
            for move in sides(stride):
                near = state + move
                tile = layers[np.uint64(near)]
                if tile == WALL:
                    continue
                layers[np.uint64(near)] = WALL
                done = tile == EXIT
                if tile != FLOOR and ROLE[tile] == KEY:
                    layer = near // size
                    held = key_sets[layer] | (1 << np.int64(COLOUR[tile]))
                    slot = ((held * _HASH_MULTIPLIER) >> 16) & (len(slots) - 1)
                    while slots[slot] >= 0 and key_sets[slots[slot]] != held:
                        slot = (slot + 1) & (len(slots) - 1)
                    if slots[slot] < 0:
                        if layer_count == len(key_sets):
                            return OVERFLOW, level, layer_count
                        slots[slot] = layer_count
                        key_sets[layer_count] = held
                        _fill_layer(board, marks, layers, layer_count, held)
                        layer_count += 1
                    near += (slots[slot] - layer) * size
                    if layers[near] == WALL:
                        continue
                    layers[near] = WALL
                    done = held == wanted
                states[np.uint64(tail)] = near
                tail += 1
                if done:
                    level_ends[level] = tail
                    return level, level + 1, layer_count
    return -1, level, layer_count


@compiled_meanwhile
def _explore(
    tiles: bytes, height: int, width: int, all_keys: bool, state_limit: int
) -> tuple[int, Ints, Ints, Longs]:
    board = framed(tiles, height, width)
    marks = _marks(board)
    start = present = 0
    for cell in marks:
        if board[cell] == START:
            start = cell
        elif ROLE[board[cell]] == KEY:
            present |= 1 << COLOUR[board[cell]]
    key_count = 0
    for colour in range(MAX_COLOURS):
        key_count += (present >> colour) & 1
    capacity = max(1, min(1 << key_count, state_limit // len(board)))
    slot_count = 2
    while slot_count < 2 * capacity:
        slot_count *= 2
    layers = np.empty(capacity * len(board), np.uint8)
    key_sets, slots = np.empty(capacity, np.int64), np.empty(slot_count, np.int32)
    states, level_ends = np.empty(len(layers), np.int32), np.empty(len(layers), np.int32)
    wanted = present if all_keys else -1
    steps, levels, layer_count = flood(
        board, marks, width + 2, start, wanted, layers, key_sets, slots, states, level_ends
    )
    return steps, states[: level_ends[levels - 1]], level_ends[:levels], key_sets[:layer_count]


@compiled_meanwhile
def _count_steps(tiles: bytes, height: int, width: int, all_keys: bool, state_limit: int) -> int:
    return _explore(tiles, height, width, all_keys, state_limit)[0]


@partial(compiled_meanwhile, cells=lambda _, heights, widths, *__: max(heights * widths))
def _count_steps_each(grids: bytes, heights: Longs, widths: Longs, all_keys: bool, state_limit: int) -> Longs:
    steps, first = np.empty(len(heights), np.int64), 0
    for index in range(len(steps)):
        end = first + heights[index] * widths[index]
        steps[index] = _explore(grids[first:end], heights[index], widths[index], all_keys, state_limit)[0]
        first = end
    return steps
