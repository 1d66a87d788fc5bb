"""Proposes the layout of samples that are arguments in JSON, as on LeetCode."""

from collections.abc import Mapping
from typing import Any

from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.infer.candidates import Candidate
from mazefuzz.inputs.text.json_input import json_values

_MOST_FIELDS_OF_A_LIST = 4


def looks_like_json(text: str) -> bool:
    return "[" in text and ("," in text or "[[" in text) and text.rstrip().endswith(("]", '"', *"0123456789"))


def json_candidate(samples: Mapping[str, str]) -> Candidate:
    calls = [call for name, text in samples.items() for call in _calls(name, text)]
    if len({len(call) for call in calls}) > 1:
        raise InputError(f"{', '.join(samples)}: the calls do not all have the same number of arguments")
    pieces, letters = list[str](), set[str]()
    for index, values in enumerate(zip(*calls, strict=True)):
        has_grid = any("][" in piece for piece in pieces)
        piece, has_letters = _piece(f"v{index}x", values, has_grid)
        pieces.append(piece)
        letters.update([f"v{index}x0"] * has_letters)
    if not any("][" in piece or "*" in piece for piece in pieces):
        raise InputError(f"{', '.join(samples)}: none of its arguments is a grid")
    return Candidate("json " + "; ".join(pieces), frozenset(letters), cost=0)


def _calls(name: str, text: str) -> list[list[Any]]:
    """A sample may hold several calls, one after another."""
    values = [value.data for value in json_values(text, name)]
    depths = list(map(_depth, values))
    count = next(
        count for count in range(1, len(values) + 2) if depths == depths[:count] * (len(values) // count)
    )
    return [values[start : start + count] for start in range(0, len(values), count)]


def _depth(value: object) -> int:
    depth = 0
    while isinstance(value, list) and value:
        depth, value = depth + 1, value[0]
    return depth + isinstance(value, str | list)


def _piece(prefix: str, values: tuple[Any, ...], has_grid: bool) -> tuple[str, bool]:
    """Returns the piece of layout for one argument, and whether it holds letters."""
    name, height, width = (f"{prefix}{index}" for index in range(3))
    if all(isinstance(value, str) for value in values):
        return f"{name}[]", True
    if not all(isinstance(value, list) for value in values):
        return name, False
    items = [item for value in values for item in value]
    if not any(isinstance(item, list | str) for item in items):
        is_pair = all(len(value) == 2 for value in values)
        return (f"{name} {height}" if is_pair else f"{name}[{height}]"), False
    if any(isinstance(item, str) for item in items):
        return f"{name}[{height}][{width}]", True
    rows = [item for item in items if isinstance(item, list)]
    if any(isinstance(cell, str) for row in rows for cell in row):
        return f"spaced {name}[{height}][{width}]", True
    lengths = set(map(len, rows))
    if has_grid and len(lengths) == 1 and 0 < max(lengths) <= _MOST_FIELDS_OF_A_LIST:
        return f"{name} * ({' '.join(f'{prefix}{index + 1}' for index in range(max(lengths)))})", False
    return f"{name}[{height}][{width}]", False
