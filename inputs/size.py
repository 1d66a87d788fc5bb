"""How large an input is."""

from typing import NamedTuple

from mazefuzz.inputs.plurals import counted


class Size(NamedTuple):
    """The size of a grid."""

    height: int
    width: int

    @property
    def area(self) -> int:
        return self.height * self.width

    def __str__(self) -> str:
        return f"{self.height}×{self.width}"


class Shape(NamedTuple):
    """The size of an input that is more than one grid. Without a grid, its height and width are 0."""

    height: int
    width: int
    area: int
    """The number of values in all of its grids and lists."""

    def __str__(self) -> str:
        cells = self.height * self.width
        if not cells:
            return counted(self.area, "value")
        return f"{self.height}×{self.width} with {counted(self.area - cells, 'more value')}"


Extent = Size | Shape


def extent_of(height: int, width: int, area: int) -> Extent:
    return Size(height, width) if height * width == area else Shape(height, width, area)


def as_size(extent: Extent) -> Size:
    """For an input that is known to be only a grid."""
    assert isinstance(extent, Size)
    return extent
