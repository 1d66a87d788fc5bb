"""Finds the pairs of numbers that name a cell, such as a start or a query."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from mazefuzz.inputs.expressions import Name, Record
from mazefuzz.inputs.layout import Line, scopes, walk
from mazefuzz.inputs.spec import InputSpec


class Point(NamedTuple):
    fields: tuple[str, str]
    axes: tuple[tuple[str, str], ...]
    """The sides that bound its two fields. If the samples fit either way round, the likelier comes first."""


def columns(spec: InputSpec, cases: Sequence[Record], *names: str) -> list[tuple[Any, ...]]:
    """The values that single fields have together, in each record of the innermost of them."""
    path = max((spec.layout.places[name].path for name in names), key=len)
    return [tuple(scope[name] for name in names) for case in cases for scope in scopes(case, path[1:])]


def find_points(spec: InputSpec, cases: Sequence[Record]) -> list[Point]:
    """Two numbers side by side are a cell if they are within the grid in every sample."""
    axes = find_axes(spec)
    if axes is None:
        return []
    points = []
    for run in _runs_of_numbers(spec, axes):
        while len(run) > 1:
            first, second = run[:2]
            ways = dict.fromkeys([axes, axes[::-1]])
            fitting = tuple(
                way
                for way in ways
                if _is_within(spec, cases, first, way[0]) and _is_within(spec, cases, second, way[1])
            )
            if fitting:
                points.append(Point((first, second), fitting))
            del run[: 2 if fitting else 1]
    # Without a grid, only a list of cells shows that two numbers are its sides.
    has_list = any(len(spec.layout.places[point.fields[0]].path) > 1 for point in points)
    return points if spec.layout.grid or has_list else []


def find_axes(spec: InputSpec) -> tuple[str, str] | None:
    """The fields that are the sides of the grid, in the order in which the input gives them."""
    layout = spec.layout
    singles = [
        name
        for name, field in layout.fields.items()
        if not field.sizes and len(layout.places[name].path) == 1
    ]
    if layout.grid:
        sides = [
            size.name for size in layout.grid.sizes[-2:] if isinstance(size, Name) and size.name in singles
        ]
        names = sorted(sides, key=singles.index) if len(sides) == 2 else []
    else:
        free = [name for name in singles if name not in layout.size_names and name not in spec.letter_fields]
        names = (free * 2)[:2]
    return (names[0], names[1]) if names else None


def _runs_of_numbers(spec: InputSpec, axes: tuple[str, str]) -> Iterator[list[str]]:
    """Yields the neighbours on a line that are neither sizes nor axes."""
    layout = spec.layout
    taken = {*layout.size_names, *axes, *spec.letter_fields}
    for line in (node for node, _ in walk(layout.body) if isinstance(node, Line)):
        run: list[str] = []
        for field in line.stated:
            if field.sizes or field.is_fixed or field.name in taken:
                yield run
                run = []
            else:
                run.append(field.name)
        yield run


def _is_within(spec: InputSpec, cases: Sequence[Record], name: str, axis: str) -> bool:
    pairs = columns(spec, cases, name, axis)
    return bool(pairs) and all(0 <= value <= side for value, side in pairs)
