"""Fills an array with values from a palette: at random, or in a pattern that is hard for a solver."""

from collections.abc import Callable, Sequence
from typing import Any

from mazefuzz.inputs.generate.choices import Choices

Pattern = Callable[[Sequence[Any], int, int, Choices], list[Any]]
"""It takes a palette, whose first value is the simplest, and a height and a width."""
_Mask = Callable[[int, int], bool]
_SPARSE_PERCENTS = (40, 30, 20, 10, 4)


def scattered(palette: Sequence[Any], height: int, width: int, choices: Choices) -> list[Any]:
    return choices.picks(palette, height * width)


def sparse(palette: Sequence[Any], height: int, width: int, choices: Choices) -> list[Any]:
    """Most cells have the same value."""
    background = palette[0] if choices.percent(60) else choices.pick(palette)
    percent, count = choices.pick(_SPARSE_PERCENTS), height * width
    rolls, values = choices.picks(range(100), count), choices.picks(palette, count)
    return [value if roll >= 100 - percent else background for roll, value in zip(rolls, values, strict=True)]


def lowest(palette: Sequence[Any], height: int, width: int, choices: Choices) -> list[Any]:
    return [palette[0]] * (height * width)


def highest(palette: Sequence[Any], height: int, width: int, choices: Choices) -> list[Any]:
    return [palette[-1]] * (height * width)


def in_order(palette: Sequence[Any], height: int, width: int, choices: Choices) -> list[Any]:
    return sorted(choices.picks(palette, height * width), reverse=choices.percent(50))


def repeated_lines(palette: Sequence[Any], height: int, width: int, choices: Choices) -> list[Any]:
    """Every row is one of two, or every column is."""
    if choices.percent(50):
        rows = [choices.picks(palette, width) for _ in range(2)]
        return [value for row in choices.picks(rows, height) for value in row]
    sides = choices.picks(range(2), width)
    pairs = (choices.picks(palette, 2) for _ in range(height))
    return [pair[side] for pair in pairs for side in sides]


def snake(palette: Sequence[Any], height: int, width: int, choices: Choices) -> list[Any]:
    """One corridor that winds through the whole grid."""
    return _masked(
        palette,
        height,
        width,
        lambda row, column: row % 2 == 1 and column != (0 if row % 4 == 3 else width - 1),
    )


def chessboard(palette: Sequence[Any], height: int, width: int, choices: Choices) -> list[Any]:
    return _masked(palette, height, width, lambda row, column: (row + column) % 2 == 1)


def corridors(palette: Sequence[Any], height: int, width: int, choices: Choices) -> list[Any]:
    """A maze without loops: each room opens either upwards or to the left."""
    opens_up = choices.picks((False, True), height * width)

    def is_wall(row: int, column: int) -> bool:
        if row % 2 == column % 2 or not row or not column:
            return row % 2 == column % 2 == 1
        room_row, room_column = row + row % 2, column + column % 2
        is_outside = room_row >= height or room_column >= width
        return is_outside or opens_up[room_row * width + room_column] != (row % 2 == 1)

    return _masked(palette, height, width, is_wall)


def _masked(palette: Sequence[Any], height: int, width: int, is_wall: _Mask) -> list[Any]:
    values = palette[0], palette[-1] if isinstance(palette, range) else palette[min(1, len(palette) - 1)]
    return [values[is_wall(row, column)] for row in range(height) for column in range(width)]


PATTERNS: dict[str, Pattern] = {
    pattern.__name__.replace("_", "-"): pattern
    for pattern in (
        scattered,
        sparse,
        lowest,
        highest,
        in_order,
        repeated_lines,
        snake,
        chessboard,
        corridors,
    )
}
_MIXTURE = (*[scattered] * 12, *[sparse] * 10, repeated_lines, *PATTERNS.values())


def random_pattern(choices: Choices) -> Pattern:
    return choices.pick(_MIXTURE)
