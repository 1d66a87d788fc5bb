"""Reads the limits of a maze from a layout and its constraints, so that maze rules can use them."""

from typing import Any

from mazefuzz.inputs.constraints import UPPER
from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.expressions import ENDLESS, Constant, Each, Expression, Name, Operation
from mazefuzz.inputs.generate import scale
from mazefuzz.inputs.layout import Field
from mazefuzz.inputs.spec import InputSpec
from mazefuzz.maze.maze_problem import MAX_SIDE, PLACE_FIELDS, Number, Span

LIMIT_KEYS = ("height", "width", "area", "square", "numbers")


def maze_limits(spec: InputSpec, wall: str, floor: str) -> dict[str, Any]:
    """Returns fields of a MazeProblem. Any other constraint filters the mazes that those allow."""
    grid = _only_grid(spec)
    height, width = (_side(spec, size) for size in grid.sizes)
    rows, columns = grid.sizes
    areas = (Operation("*", (rows, columns)), Operation("*", (columns, rows)))
    limits: dict[str, Any] = {"height": height, "width": width}
    if (area := scale.most_area(spec)) < height.high * width.high:
        limits["area"] = area
    stated = {(each.left, each.symbol, each.right) for each in spec.comparisons}
    if scale.is_square(spec):
        both = Span(max(height.low, width.low), min(height.high, width.high))
        limits |= {"square": True, "height": both, "width": both}
    if (Each(grid.name, 2, "border"), "==", Constant(wall)) in stated:
        limits["walled"] = True
    corners = {f"{grid.name}[1][1]", f"{grid.name}[{rows}][{columns}]"}
    floor_cells = {str(left) for left, *rest in stated if rest == ["==", Constant(floor)]}
    # A mark that is given by coordinates may stand on such a corner, which `corners` would forbid.
    if corners <= floor_cells and spec.layout.fields.keys().isdisjoint(PLACE_FIELDS):
        limits["corners"] = True
    named = {str(rows): "height", str(columns): "width"} | dict.fromkeys(map(str, areas), "cells")
    known = (grid.name, spec.layout.count_name, "limit", *PLACE_FIELDS, *named)
    return limits | {
        "numbers": tuple(_number(spec, name, named) for name in spec.layout.fields if name not in known)
    }


def _only_grid(spec: InputSpec) -> Field:
    layout = spec.layout
    arrays = [field for field in layout.fields.values() if field.sizes]
    is_one_grid = len(arrays) == 1 and len(arrays[0].sizes) == 2 and not layout.repeats
    if not is_one_grid or not all(isinstance(size, Name | Constant) for size in arrays[0].sizes):
        raise InputError(
            "layout: maze rules need one grid, such as G[H][W], and otherwise only single numbers"
        )
    if others := sorted(spec.letter_fields - {arrays[0].name}):
        raise InputError(f"where: under maze rules, {others[0]} must be a number")
    return arrays[0]


def _side(spec: InputSpec, size: Expression) -> Span:
    low, high = size.interval(spec.intervals)
    if high > MAX_SIDE:
        raise InputError(f"where: under maze rules, {size} needs an upper bound of at most {MAX_SIDE}")
    return Span(low, high)


def _number(spec: InputSpec, name: str, named: dict[str, str]) -> Number:
    low, high = spec.intervals[name]
    if ENDLESS in (-low, high):
        raise InputError(f"where: {name} needs a range, as in 1 <= {name} <= 10")
    moving = (str(bound.other) for bound in spec.moving_bounds[name] if bound.symbol in UPPER)
    return Number(name, low, next((named[other] for other in moving if other in named), high))
