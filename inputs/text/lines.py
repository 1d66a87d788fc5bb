"""Splits text into its non-blank lines. Each line knows its position, for error messages."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.text.json_input import json_values

_NUMBERS = re.compile(r"\s*-?[0-9]{1,30}(\s+-?[0-9]{1,30}){0,19}\s*")


class TextLine(NamedTuple):
    source: str
    number: int
    text: str
    argument: int = 0
    """If the line is part of an argument in JSON, the number of that argument, from 1."""

    def cells(self, is_joined: bool) -> Sequence[str]:
        """Each character that is no space, or else each word."""
        return "".join(self.text.split()) if is_joined else self.text.split()

    @property
    def numbers(self) -> list[int] | None:
        """The line's numbers if it holds a few whole numbers and nothing else, or else None."""
        return list(map(int, self.text.split())) if _NUMBERS.fullmatch(self.text) else None

    def fail(self, cause: str, cell: int = 0, is_joined: bool = False) -> NoReturn:
        """Raises an InputError that points at the given cell of this line."""
        column = len(self.text.rstrip())
        for index, match in enumerate(re.finditer(r"\S" if is_joined else r"\S+", self.text)):
            if index == cell:
                column = match.start()
                break
        raise InputError(f"{self.source}:{self.number}:{column + 1}: {cause}")


def plain_lines(text: str, source: str, at_slashes: bool) -> list[TextLine]:
    """With `at_slashes`, a slash separates lines too."""
    lines = []
    for number, line in enumerate(re.split(r"\r*\n|\r", _without_file_markers(text)), 1):
        parts = line.split("/") if at_slashes else [line]
        lines += [TextLine(source, number, part) for part in parts if part.strip()]
    return lines


def json_lines(text: str, source: str) -> list[TextLine]:
    values = json_values(_without_file_markers(text), source)
    return [
        TextLine(source, value.line, line, argument)
        for argument, value in enumerate(values, 1)
        for line in value.as_lines()
    ]


def rows_of_list(text: str) -> str:
    """Converts rows as LeetCode shows them, a list of quoted strings, into lines. Other text is kept."""
    try:
        return "\n".join(json.loads(text)) if text.lstrip().startswith("[") else text
    except (ValueError, TypeError, RecursionError):
        return text


def _without_file_markers(text: str) -> str:
    """Removes a byte order mark, and the Ctrl-Z with which DOS ends a file."""
    return text.lstrip("\ufeff").rstrip("\x1a")
