"""Gives the fields of an inferred layout the names that statements use for them."""

import re
from collections.abc import Mapping, Sequence
from itertools import count

from mazefuzz.inputs.expressions import Record
from mazefuzz.inputs.infer.coordinates import find_axes, find_points
from mazefuzz.inputs.spec import InputSpec

_PROVISIONAL = re.compile(r"v\d+x\d+")


def renamed(text: str, names: Mapping[str, str]) -> str:
    return _PROVISIONAL.sub(lambda name: names[name[0]], text)


def usual_names(spec: InputSpec, cases: Sequence[Record]) -> dict[str, str]:
    layout, points = spec.layout, find_points(spec, cases)
    names = {layout.count_name: layout.count_name}

    def give(field: str, *choices: str) -> None:
        numbered = (f"{choices[0]}{number}" for number in count(2))
        if field not in names and _PROVISIONAL.fullmatch(field):
            names[field] = next(
                name for each in (choices, numbered) for name in each if name not in names.values()
            )

    if layout.grid:
        sides = [min(size.names, default="") for size in layout.grid.sizes]
    else:
        sides = list(find_axes(spec) or ()) if points else []
    if sides and sides[-1] == sides[-2]:
        give(sides[-1], "N")
    for side, name in zip(reversed(sides), "WHD", strict=False):
        give(side, name)
    for point in points:
        for coordinate, axis in zip(point.fields, point.axes[0], strict=True):
            is_column = names.get(axis) == "W" or (names.get(axis) == "N" and coordinate == point.fields[1])
            give(coordinate, "c" if is_column else "r")
    for name, field in layout.fields.items():
        has_letters = name in spec.letter_fields
        if name in layout.size_names:
            give(name, "N", "Q", "M")
        elif len(field.sizes) > 1:
            give(name, "G" if has_letters else "A")
        elif field.sizes:
            give(name, "S" if has_letters else "B")
        elif len(layout.places[name].path) > 1:
            give(name, *("d" if has_letters else "abefgh"))
        else:
            give(name, "K", "L", "P", "U", "V")
    return names
