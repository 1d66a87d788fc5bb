"""The flat, framed grid that the compiled solvers walk on without bounds checks."""

import numpy as np

from mazefuzz.maze.geometry import Cell
from mazefuzz.maze.system.jit import Bytes, inlined
from mazefuzz.maze.tiles import WALL


@inlined
def framed(tiles: bytes, height: int, width: int, margin: int = 1, frame_tile: int = WALL) -> Bytes:
    """Returns the tiles inside `margin` rings of `frame_tile`."""
    stride = width + 2 * margin
    board = np.full((height + 2 * margin) * stride, frame_tile, np.uint8)
    source = np.frombuffer(tiles, np.uint8)
    for row in range(height):
        target, origin = np.uint64((row + margin) * stride + margin), np.uint64(row * width)
        for column in range(width):
            board[target + np.uint64(column)] = source[origin + np.uint64(column)]
    return board


@inlined
def sides(stride: int) -> tuple[int, int, int, int]:
    """Returns the moves of a plain maze. They are a tuple, so that the compiler unrolls a loop over them."""
    return 1, stride, -1, -stride


@inlined
def find(board: Bytes, tile: int) -> int:
    for cell in range(len(board)):
        if board[cell] == tile:
            return cell
    return -1


def unframed(cell: int, width: int) -> Cell:
    row, column = divmod(cell, width + 2)
    return row - 1, column - 1
