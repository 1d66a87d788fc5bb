"""Cells, and the steps between them."""

from collections.abc import Iterable

Cell = tuple[int, int]
Step = tuple[int, int]
"""An offset: rows down, and columns to the right."""

SIDES: tuple[Step, ...] = ((-1, 0), (1, 0), (0, -1), (0, 1))
"""Up, down, left and right, in the order of a problem's `moves`."""
DIAGONALS: tuple[Step, ...] = ((-1, -1), (-1, 1), (1, -1), (1, 1))


def around(cell: int, height: int, width: int, steps: Iterable[Step] = SIDES) -> list[int]:
    """Returns the cells that are one step from `cell`. Cells are numbered in reading order."""
    row, column = divmod(cell, width)
    return [
        cell + down * width + right
        for down, right in steps
        if 0 <= row + down < height and 0 <= column + right < width
    ]


def step_between(source: Cell, target: Cell) -> Step:
    return target[0] - source[0], target[1] - source[1]


def rim(height: int, width: int) -> list[int]:
    """Returns the cells of the outer ring, in reading order."""
    area = height * width
    top, bottom = range(width), range(area - width, area)
    left, right = range(0, area, width), range(width - 1, area, width)
    return sorted({*top, *bottom, *left, *right})


def step_in_words(step: Step) -> str:
    """For example "up-left", or "2 down and 1 right"."""
    down, right = step
    signed_distances = {"up": -down, "down": down, "left": -right, "right": right}
    distances = {direction: distance for direction, distance in signed_distances.items() if distance > 0}
    if max(distances.values(), default=0) == 1:
        return "-".join(distances)
    return " and ".join(f"{distance} {direction}" for direction, distance in distances.items())
