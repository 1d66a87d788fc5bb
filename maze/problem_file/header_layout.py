"""Translates the keys `header`, `footer`, `cells` and `cases` into a layout."""

import re
from collections.abc import Mapping
from typing import Any

from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.expressions import Name
from mazefuzz.inputs.layout import Field, Layout, Line
from mazefuzz.maze.maze_problem import PLACE_FIELDS, SIZE_FIELDS

HEADER_KEYS = ("header", "footer", "cells", "cases")
_KNOWN_FIELDS = (*SIZE_FIELDS, "limit", *PLACE_FIELDS)


def header_layout(keys: Mapping[str, Any]) -> Layout:
    cells, cases = keys.get("cells", "joined"), keys.get("cases", "one")
    is_json = cells.startswith("json")
    header, footer = keys.get("header", "" if is_json else "{height} {width}"), keys.get("footer", "")
    _check_templates(header, footer, [number.name for number in keys.get("numbers", ())], is_json)
    stated = _slots(header) + _slots(footer)
    if cases != "one" and not {"height", "side"} & set(stated):
        raise InputError("cases: needs {height} or {side} in the header")

    sides = ("side", "side") if "side" in stated else ("height", "width")
    unstated = tuple(Field(side, is_stated=False) for side in dict.fromkeys(sides) if side not in stated)
    grid = Field(
        _free_name("grid", stated), tuple(map(Name, sides)), is_spaced=cells in ("spaced", "json-letters")
    )
    zeros = re.sub(r"\{\w+\}", "0", header).split("\n")
    return Layout(
        body=(*_lines(header), Line((*unstated, grid)), *_lines(footer)),
        cases=cases,
        count_name=_free_name("T", stated) if cases == "counted" else "",
        last_lines=tuple(zeros) if cases == "until-zeros" else (),
        blank_lines=keys.get("blank_lines", cases != "counted"),
        is_json=is_json,
    )


def _slots(template: str) -> list[str]:
    """Each is a field's name or a fixed number."""
    return [name or fixed for name, fixed in re.findall(r"\{(\w+)\}|(\d+)", template)]


def _lines(template: str) -> list[Line]:
    return [Line(tuple(map(Field, _slots(line))), line) for line in template.split("\n")] if template else []


def _free_name(name: str, taken: list[str]) -> str:
    return _free_name(f"{name}2", taken) if name in taken else name


def _check_templates(header: str, footer: str, numbers: list[str], is_json: bool) -> None:
    known = ", ".join(f"{{{name}}}" for name in _KNOWN_FIELDS)
    for key, template in (("header", header), ("footer", footer)):
        for name in re.findall(r"\{(\w+)\}", template):
            if name not in (*_KNOWN_FIELDS, *numbers):
                raise InputError(
                    f"{key}: must be made of {known} and the names in `numbers`, but has {{{name}}}"
                )
    fields = re.findall(r"\{(\w+)\}", header + footer)
    if len(set(fields)) < len(fields):
        raise InputError("header: names a field twice")
    if set(_slots(footer)) & set(SIZE_FIELDS):
        raise InputError("footer: the size belongs in the header")
    for name in numbers:
        if not name.isidentifier() or name in _KNOWN_FIELDS:
            raise InputError(f"numbers: {name!r} cannot be the name of a number")
        if name not in fields:
            raise InputError(f"numbers: {{{name}}} is in neither header nor footer")
    for line in f"{header}\n{footer}".split("\n") if is_json else ():
        if len(_slots(line)) > 1 and not (line.startswith("[") and line.endswith("]")):
            raise InputError("header, footer: each line must be one number, or a list in brackets")
