"""Patterns of wall and floor. Each is the worst case for something."""

import math
from collections.abc import Callable
from itertools import count

import numpy as np

from mazefuzz.inputs.generate.choices import HEX_DIGITS, Choices
from mazefuzz.maze.system.jit import Bytes
from mazefuzz.maze.tiles import FLOOR, WALL

Terrain = Callable[[int, int, Choices], Bytes]


def room(height: int, width: int, choices: Choices) -> Bytes:
    """An open room has the most states."""
    return np.full((height, width), FLOOR, np.uint8)


def snake(height: int, width: int, choices: Choices) -> Bytes:
    """One corridor covers half of the cells, in long straight runs."""
    grid = room(height, width, choices)
    grid[1::4, :-1] = WALL
    grid[3::4, 1:] = WALL
    return grid


def _diagonal_bands(height: int, width: int, period: int) -> Bytes:
    """Puts a wall along every `period`-th diagonal, with gaps at alternate ends."""
    diagonal = np.add.outer(np.arange(height), np.arange(width))
    grid = np.where(diagonal % period == period - 1, WALL, FLOOR).astype(np.uint8)
    for turn, line in enumerate(range(period - 1, height + width - 1, period)):
        row = max(0, line - width + 1) if turn % 2 else min(line, height - 1)
        grid[row, line - row] = FLOOR
    return grid


def zigzag(height: int, width: int, choices: Choices) -> Bytes:
    """A staircase corridor covers two thirds of the cells, which gives the longest answer."""
    return _diagonal_bands(height, width, 3) if min(height, width) > 2 else snake(height, width, choices)


def braid(height: int, width: int, choices: Choices) -> Bytes:
    """A winding band has the most shortest paths: their number doubles every two steps."""
    return _diagonal_bands(height, width, 4)


def h_tree(height: int, width: int, choices: Choices) -> Bytes:
    """A fractal whose many tips are equally far from its centre has the widest frontier."""
    side = 2 ** max(height, width).bit_length()
    grid = np.full((side, side), WALL, np.uint8)
    span = side
    while span >= 8:
        for offset in range(span // 4, 3 * span // 4 + 1):
            grid[span // 2 :: span, offset::span] = FLOOR
            grid[offset::span, span // 4 :: span // 2] = FLOOR
        span //= 2
    top, left = side // 2 - height // 2, side // 2 - width // 2
    return grid[top : top + height, left : left + width].copy()


def rubble(height: int, width: int, choices: Choices) -> Bytes:
    """Scattered walls give many detours of nearly equal length, so a search often corrects itself."""
    noise = np.frombuffer(choices.digits(height * width), np.uint8).reshape(height, width)
    walls_in_sixteen = choices.between(3, 4)
    return np.where(noise < HEX_DIGITS[walls_in_sixteen], WALL, FLOOR).astype(np.uint8)


def comb(height: int, width: int, choices: Choices) -> Bytes:
    """A comb has many long dead ends."""
    grid = room(height, width, choices)
    grid[1:, 1::2] = WALL
    return grid


def spiral(height: int, width: int, choices: Choices) -> Bytes:
    """The path spirals in from one corner and out to the opposite one, and so goes in every direction."""
    grid = np.full((height, width), WALL, np.uint8)
    row = column = 0
    top, left, bottom, right = 0, -2, height - 3, width - 1
    for turn in count():
        side = turn % 4  # It goes right, down, left and up.
        ends = (row, right), (bottom, column), (row, left + 4), (top + 4, column)
        to_row, to_column = ends[side]
        change = to_row - row + to_column - column
        is_last = change <= 0 if side < 2 else change >= 0
        if is_last:
            to_row, to_column = height // 2, width // 2
        grid[row, min(column, to_column) : max(column, to_column) + 1] = FLOOR
        grid[min(row, to_row) : max(row, to_row) + 1, to_column] = FLOOR
        row, column = to_row, to_column
        if is_last:
            break
        if side == 3:
            top, left, bottom, right = top + 4, left + 4, bottom - 4, right - 4
    # The way out is the way in, rotated by half a turn.
    return np.maximum(grid, grid[::-1, ::-1])


def spaced(terrain: Terrain, spacing: int, height: int, width: int, choices: Choices) -> Bytes:
    """Spreads the terrain's cells out as islands in wall, so that only long moves connect them."""
    grid = np.full((height, width), WALL, np.uint8)
    grid[::spacing, ::spacing] = terrain(math.ceil(height / spacing), math.ceil(width / spacing), choices)
    return grid


def mixed(tiles: bytes, cells: int, choices: Choices) -> bytes:
    """Returns that many cells, each a random one of up to 16 `tiles`."""
    table = bytes.maketrans(HEX_DIGITS, bytes(tiles[digit * len(tiles) // 16] for digit in range(16)))
    return choices.for_terrain(cells).digits(cells).translate(table)


TERRAINS: dict[str, Terrain] = {
    each.__name__: each for each in (room, snake, zigzag, braid, h_tree, rubble, comb, spiral)
}
