"""Turns one height and width into a value for every size of a layout, so that one dial scales an input."""

import math

from mazefuzz.inputs.constraints import UPPER
from mazefuzz.inputs.expressions import Expression, Operation
from mazefuzz.inputs.fields.domain import Domain
from mazefuzz.inputs.generate.choices import Choices
from mazefuzz.inputs.size import Size
from mazefuzz.inputs.spec import InputSpec

MOST_VALUES = 5_000_000
"""In one generated case."""
MOST_CELLS, MOST_SIDE, MOST_RECORDS = 4_000_000, 1_000_000, 200_000
_FEW = 4


class Scale:
    """The first grid gets about this size. A list gets up to as many values as that grid has cells."""

    def __init__(self, spec: InputSpec, size: Size, is_full: bool = False, is_largest: bool = False) -> None:
        """With `is_full`, every list is that long. With `is_largest`, it is as long as it may be."""
        self._spec, self._size, self._is_full, self._is_largest = spec, size, is_full, is_largest
        grid = spec.layout.grid
        self._sides: dict[str, int] = {}
        for side, length in zip(grid.sizes[-2:] if grid else (), size, strict=False):
            if len(side.names) == 1:
                (name,) = side.names
                self._sides[name] = max(self._sides.get(name, 0), _solved(side, name, length))
        self._grid_sizes = (
            {name for size in spec.layout.dimensions(grid.name) for name in size.names} if grid else set()
        )

    def size_for(self, name: str, domain: Domain, choices: Choices) -> int:
        if name in self._sides:
            return self._sides[name]
        low = domain.nearest(0)
        if name in self._grid_sizes:  # Each step adds a whole grid.
            most = min(max(self._size), MOST_VALUES // 2 // self._size.area) if self._is_full else _FEW
        else:
            values = MOST_RECORDS if self._is_largest else self._size.area
            most = max(_FEW, round(values ** (1 / self._spec.layout.rank_of(name))))
        high = domain.nearest(most)
        if self._is_full:
            return int(high)
        return choices.between(low, min(high, low + _FEW) if choices.percent(50) else high)


def box(spec: InputSpec) -> tuple[Size, Size]:
    """Returns the least and the greatest height and width that make a difference to a Scale."""
    layout = spec.layout
    if layout.grid:
        height, width = (side.interval(spec.intervals) for side in layout.grid.sizes[-2:])
        least = Size(max(1, height.low), max(1, width.low))
        return least, Size(
            *(max(low, min(MOST_SIDE, side.high)) for low, side in zip(least, (height, width), strict=True))
        )
    longest = max(
        (spec.intervals[name].high ** layout.rank_of(name) for name in layout.size_names), default=1
    )
    side = math.isqrt(max(0, min(longest, MOST_RECORDS) - 1)) + 1
    return Size(1, 1), Size(side, side)


def _solved(side: Expression, name: str, length: int) -> int:
    """The value of `name` for which a size such as 2*H+1 is about `length`."""
    start = side.value({name: 0})
    return int((length - start) // ((side.value({name: 1}) - start) or 1))


def most_area(spec: InputSpec) -> int:
    """The most cells that the first grid may have."""
    limits = [MOST_CELLS]
    if grid := spec.layout.grid:
        rows, columns = grid.sizes[-2:]
        areas = Operation("*", (rows, columns)), Operation("*", (columns, rows))
        solved = (
            each
            for comparison in spec.comparisons
            for area in areas
            for each in comparison.solved_for(area, {})
        )
        limits += [
            math.ceil(other.value({})) - 1 if symbol == "<" else math.floor(other.value({}))
            for symbol, other in solved
            if symbol in UPPER and not other.names
        ]
    return max(1, min(limits))


def is_square(spec: InputSpec) -> bool:
    if spec.layout.grid is None:
        return False
    sides = set(spec.layout.grid.sizes[-2:])
    return len(sides) == 1 or any(
        each.symbol == "==" and set(each.terms) == sides for each in spec.comparisons
    )
