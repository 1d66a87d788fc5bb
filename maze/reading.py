"""The forgiving reader: text as people save it, into legal grids."""

import json
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, NoReturn

from mazefuzz.maze.errors import InputError
from mazefuzz.maze.problem import UNKNOWN_TILE, Problem
from mazefuzz.maze.problem_file import builtin_problems
from mazefuzz.maze.rules import first_violation, size_complaint

MAX_STEP_LIMIT = 2**31 - 1
_NUMBERS = re.compile(r"\s*-?[0-9]{1,30}(\s+-?[0-9]{1,30}){0,9}\s*")


class Grid(NamedTuple):
    height: int
    width: int
    tiles: bytes
    step_limit: int | None


class _Line(NamedTuple):
    source: str
    number: int
    text: str

    @property
    def cells(self) -> str:
        return "".join(self.text.split())

    def fail(self, cause: str, cell: int = 0) -> NoReturn:
        column = len(self.text.rstrip())
        for index, match in enumerate(re.finditer(r"\S", self.text)):
            if index == cell:
                column = match.start()
                break
        raise InputError(f"{self.source}:{self.number}:{column + 1}: {cause}")


def read_rows(rows: Sequence[str], problem: Problem, step_limit: int | None) -> Grid:
    if not rows or not all(isinstance(row, str) for row in rows):
        raise InputError("a maze needs at least one row, and each row is a string")
    if step_limit is not None and not problem.step_limit:
        raise InputError(f"{problem.name} has no step limit")
    return _grid([_Line("<rows>", number, row) for number, row in enumerate(rows, 1)], problem, step_limit)


def read_grids(text: str, problem: Problem, source: str) -> list[Grid]:
    lines = _lines(text, problem, source)
    grids: list[Grid] = []
    at = 0
    while at < len(lines):
        first = lines[at]
        fields, at = _header(lines, at, problem)
        if problem.cases == "until-zeros" and fields and not any(fields.values()):
            if at < len(lines):
                lines[at].fail("text after the zeros that end the input")
            break
        if grids and problem.cases == "one":
            first.fail(f"a second maze begins here, but {problem.name} has one to an input")
        _check_header(first, fields, problem)
        end = at
        while end < len(lines) and not _is_header(lines[end], problem):
            end += 1
        _check_shape(first, fields, lines[at:end])
        grids += [_grid(rows, problem, fields.get("{limit}")) for rows in _calls(lines[at:end], problem)]
        at = end
    if not grids:
        raise InputError(f"{source}:1:1: empty: there is no maze in it")
    return grids


def _calls(rows: list[_Line], problem: Problem) -> list[list[_Line]]:
    """A method is called on maze after maze. Blank lines part them, if that leaves each its one start."""
    blocks = [rows[:1]]
    for above, row in pairwise(rows if problem.method else ()):
        if row.number > above.number + 1:
            blocks.append([])
        blocks[-1].append(row)
    starts = {sum(row.text.count(problem.start) for row in block) for block in blocks}
    return blocks if len(blocks) > 1 and starts == {1} else [rows]


def _lines(text: str, problem: Problem, source: str) -> list[_Line]:
    alphabet = problem.symbols.values()
    if text.lstrip().startswith("[") and "[" not in alphabet:
        text = _from_list(text)
    return [
        _Line(source, number, part)
        for number, line in enumerate(re.split(r"\r*\n|\r", text.lstrip("\ufeff").rstrip("\x1a")), 1)
        for part in ([line] if "/" in alphabet else line.split("/"))
        if part.strip()
    ]


def _from_list(text: str) -> str:
    """Rows as LeetCode shows them: a list of quoted strings."""
    try:
        return "\n".join(json.loads(text))
    except (ValueError, TypeError, RecursionError):
        return text


def _is_header(line: _Line, problem: Problem) -> bool:
    """Digits may be cells too, and then a line that could be a row is one."""
    return bool(_NUMBERS.fullmatch(line.text)) and not set(line.cells) <= set(problem.symbols.values())


def _header(lines: list[_Line], at: int, problem: Problem) -> tuple[dict[str, int], int]:
    """The header's fields, none if it is left out, and the index of the line after it."""
    layout = (problem.header or "{height} {width}").split("\n")
    names = " ".join(layout).split()
    first = lines[at]
    values: list[int] = []
    end = at
    while end < min(len(lines), at + len(layout)) and len(values) < len(names):
        if not _NUMBERS.fullmatch(lines[end].text):
            break
        values += map(int, lines[end].text.split())
        end += 1
    fields = dict(zip(names, values, strict=False))
    if not _is_header(first, problem):
        # Only a header that describes the lines below it wins over a row of digits.
        describes = end < len(lines) and fields.get("{width}") == len(lines[end].cells)
        ends_input = problem.cases == "until-zeros" and end == len(lines) and not any(values)
        if len(values) != len(names) or not (describes or ends_input):
            return {}, at
    if len(values) != len(names):
        first.fail(f"the header has {len(values)} numbers, but {problem.name} has {' '.join(names)}")
    return fields, end


def _check_header(line: _Line, fields: dict[str, int], problem: Problem) -> None:
    height = fields.get("{height}", problem.height.low)
    width = fields.get("{width}", problem.width.low)
    if not (0 < height <= problem.height.high and 0 < width <= problem.width.high):
        line.fail(size_complaint(problem, height, width))


def _check_shape(header: _Line, fields: dict[str, int], rows: list[_Line]) -> None:
    if not rows:
        header.fail("the header has no rows below it")
    if (height := fields.get("{height}", len(rows))) != len(rows):
        where = rows[height] if height < len(rows) else header
        where.fail(f"the header says {height} rows, but there are {len(rows)}")
    found = len(rows[0].cells)
    if (width := fields.get("{width}", found)) != found:
        rows[0].fail(f"the header says {width} columns, but this row has {found}", min(width, found))


def _grid(lines: list[_Line], problem: Problem, limit: int | None) -> Grid:
    height, width = len(lines), len(lines[0].cells)
    if height > problem.height.high or width > problem.width.high:
        lines[0].fail(size_complaint(problem, height, width))
    folding = _case_folding(problem)
    rows = [line.cells for line in lines]
    tiles = bytearray()
    for line, row in zip(lines, rows, strict=True):
        row_tiles = _to_tiles(row.translate(folding), problem)
        if (unknown := row_tiles.find(UNKNOWN_TILE)) >= 0:
            alphabet = "".join(problem.symbols.values())
            cause = f"unknown character {row[unknown]!r}; {problem.name} has only {alphabet}"
            line.fail(cause + _other_problems(rows, problem), unknown)
        if len(row) != width:
            cause = f"ragged rows: this one has {len(row)} cells, the first has {width}"
            line.fail(cause, min(len(row), width))
        tiles += row_tiles
    if violation := first_violation(problem, height, width, bytes(tiles), problem.promises):
        row_index, column = divmod(violation.cell, max(1, width))
        hint = _other_problems([row.translate(folding) for row in rows], problem)
        lines[row_index].fail(violation.cause + hint, column)
    if problem.step_limit and (limit is None or not 0 < limit <= MAX_STEP_LIMIT):
        lines[0].fail(f"{problem.name} needs a step limit from 1 to {MAX_STEP_LIMIT}: {problem.header}")
    return Grid(height, width, bytes(tiles), limit)


def _to_tiles(text: str, problem: Problem) -> bytes:
    return bytes(min(ord(symbol), 255) for symbol in text).translate(problem.to_tiles)


def _case_folding(problem: Problem) -> dict[int, int]:
    """The other case of each letter, if the alphabet never tells the cases apart."""
    letters = [symbol for symbol in problem.symbols.values() if symbol.isalpha()]
    if any(letter.swapcase() in letters for letter in letters):
        return {}
    return {ord(letter.swapcase()): ord(letter) for letter in letters}


def _other_problems(rows: list[str], problem: Problem) -> str:
    if len(set(map(len, rows))) > 1:
        return ""
    text = "".join(rows)
    fitting = [
        other.name
        for other in builtin_problems()
        if other != problem
        and set(text) <= set(other.symbols.values())
        and not first_violation(other, len(rows), len(rows[0]), _to_tiles(text, other), other.promises)
    ]
    return f" (--problem {' or '.join(fitting)} would allow it)" if fitting else ""
