"""Tells from the constraints which pairs of fields name a cell of the grid."""

from itertools import pairwise
from typing import NamedTuple

from mazefuzz.inputs.constraints import UPPER
from mazefuzz.inputs.expressions import Name
from mazefuzz.inputs.layout import Line, walk
from mazefuzz.inputs.spec import InputSpec


class GridPoint(NamedTuple):
    row: str
    column: str
    height: str
    width: str
    """The fields that bound them."""
    first_index: int


def points_of(spec: InputSpec) -> list[GridPoint]:
    """A point is two neighbours on a line, of which one is at most the height and one at most the width."""
    layout, points = spec.layout, list[GridPoint]()
    axes = tuple(map(str, layout.grid.sizes[-2:])) if layout.grid else ()
    for line in (node for node, _ in walk(layout.body) if isinstance(node, Line)):
        names = [field.name for field in line.stated]
        for first, second in pairwise(names):
            if points and first in points[-1][:2]:
                continue
            firsts, seconds = _axes_above(spec, first), _axes_above(spec, second)
            if not (firsts and seconds):
                continue
            height, width = axes or (firsts[0], seconds[0])
            first_index = min(1, spec.domains[first].nearest(0))
            if (firsts[0], seconds[0]) == (height, width):
                points.append(GridPoint(first, second, height, width, first_index))
            elif (firsts[0], seconds[0]) == (width, height):
                points.append(GridPoint(second, first, height, width, first_index))
    return points


def _axes_above(spec: InputSpec, name: str) -> list[str]:
    """The single fields of the case that bound this one, in the order of the constraints."""
    layout = spec.layout
    if name not in layout.fields or layout.fields[name].sizes or name in layout.size_names:
        return []
    upper = (bound.other for bound in spec.moving_bounds[name] if bound.symbol in UPPER)
    names = (min(other.names) for other in upper if isinstance(other, Name) or str(other).endswith("-1"))
    return [other for other in names if len(layout.places[other].path) == 1 and not _axes_above(spec, other)]
