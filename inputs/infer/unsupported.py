"""Refuses samples with values that no layout has. Some other layout might fit them by chance."""

import re
from collections.abc import Mapping
from itertools import pairwise

from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.infer.json_layout import looks_like_json

_DECIMAL = re.compile(r"(?<!\S)-?[0-9]+\.[0-9]+(?!\S)")
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"')
_SYMBOL, _DIGIT = re.compile(r"[^\w\s]"), re.compile("[0-9]")
_SPACE_IS_NO_CELL = "a space cannot be a cell. Use another symbol in the samples and in the programs"


def refuse_unsupported(samples: Mapping[str, str]) -> None:
    for name, text in samples.items():
        if looks_like_json(text):
            _refuse_spaces_in_strings(name, text)
        else:
            _refuse_decimals(name, text)
            _refuse_spaces_in_rows(name, text)


def _refuse_decimals(name: str, text: str) -> None:
    """A row of letters may look like a decimal, but not a row of several words."""
    for number, line in enumerate(text.splitlines() if "." in text else (), 1):
        if " " in line.strip() and (found := _DECIMAL.search(line)):
            raise InputError(
                f"{name}:{number}: {found[0][:20]} is not a whole number, and a layout has no"
                " other numbers. Use --generator"
            )


def _refuse_spaces_in_strings(name: str, text: str) -> None:
    for number, line in enumerate(text.splitlines(), 1):
        if any(" " in string for string in _JSON_STRING.findall(line)):
            raise InputError(f"{name}:{number}: {_SPACE_IS_NO_CELL}")


def _refuse_spaces_in_rows(name: str, text: str) -> None:
    """In rows of equal length, spaces that only separate the cells are all in the same columns."""
    lines = text.lstrip("\ufeff").splitlines()
    for number, (above, row) in enumerate(pairwise(lines), 2):
        has_spaces = len(above) == len(row) and " " in above + row
        if has_spaces and _is_row(above) and _is_row(row) and _spaces_in(above) != _spaces_in(row):
            raise InputError(f"{name}:{number}: {_SPACE_IS_NO_CELL}, or use --generator")


def _is_row(line: str) -> bool:
    """It is false for a list of numbers or words."""
    return not _DIGIT.search(line) and bool(_SYMBOL.search(line))


def _spaces_in(row: str) -> list[bool]:
    return list(map(str.isspace, row))
