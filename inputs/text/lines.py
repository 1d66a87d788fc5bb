"""Splits text into its non-blank lines. Each line knows its position, for error messages."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.text.json_input import json_values
from mazefuzz.maze.problem import Problem

_NUMBERS = re.compile(r"\s*-?[0-9]{1,30}(\s+-?[0-9]{1,30}){0,19}\s*")


class Line(NamedTuple):
    source: str
    number: int
    text: str
    is_wide: bool = False
    """Whether a cell may be several characters long, so that spaces separate the cells."""
    grid: int = 0
    """If the line is a row of a JSON grid, the number of that argument, from 1. Otherwise 0."""

    @property
    def cells(self) -> Sequence[str]:
        return self.text.split() if self.is_wide else "".join(self.text.split())

    @property
    def numbers(self) -> list[int] | None:
        """The line's numbers if it holds a few whole numbers and nothing else, or else None."""
        return list(map(int, self.text.split())) if _NUMBERS.fullmatch(self.text) else None

    def fail(self, cause: str, cell: int = 0) -> NoReturn:
        """Raises an InputError that points at the given cell of this line."""
        column = len(self.text.rstrip())
        for index, match in enumerate(re.finditer(r"\S+" if self.is_wide else r"\S", self.text)):
            if index == cell:
                column = match.start()
                break
        raise InputError(f"{self.source}:{self.number}:{column + 1}: {cause}")


def plain_lines(text: str, source: str, at_slashes: bool, is_wide: bool = False) -> list[Line]:
    """With `at_slashes`, a slash separates lines too."""
    lines = []
    for number, line in enumerate(re.split(r"\r*\n|\r", _without_file_markers(text)), 1):
        parts = line.split("/") if at_slashes else [line]
        lines += [Line(source, number, part, is_wide) for part in parts if part.strip()]
    return lines


def _without_file_markers(text: str) -> str:
    """Removes a byte order mark, and the Ctrl-Z with which DOS ends a file."""
    return text.lstrip("\ufeff").rstrip("\x1a")


def lines_of(text: str, problem: Problem, source: str) -> list[Line]:
    alphabet = problem.symbols.values()
    if problem.format.is_json and "[" in text:
        values = json_values(_without_file_markers(text).replace("]/", "]\n"), source)
        return [
            Line(source, value.line, line, is_wide=problem.is_wide, grid=index if value.is_grid else 0)
            for index, value in enumerate(values, 1)
            for line in value.as_lines()
        ]
    if text.lstrip().startswith("[") and "[" not in alphabet:
        text = _from_list(text)
    return plain_lines(text, source, at_slashes="/" not in alphabet, is_wide=problem.is_wide)


def _from_list(text: str) -> str:
    """Converts rows as LeetCode shows them, a list of quoted strings, into lines."""
    try:
        return "\n".join(json.loads(text))
    except (ValueError, TypeError, RecursionError):
        return text
