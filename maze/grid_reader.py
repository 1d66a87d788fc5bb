"""Turns the rows that the parser has read into tiles, and checks that they are a legal maze."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from numbers import Integral
from typing import NamedTuple

from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.plurals import counted
from mazefuzz.inputs.size import Size
from mazefuzz.inputs.text.lines import TextLine
from mazefuzz.inputs.text.parse import Parser
from mazefuzz.maze.legality import UNSOLVABLE, first_violation, size_complaint
from mazefuzz.maze.maze_problem import UNKNOWN_TILE, MazeProblem
from mazefuzz.maze.problem import NO_PATH
from mazefuzz.maze.problem_file.loader import builtin_problems
from mazefuzz.maze.rules.python_search import walk
from mazefuzz.maze.tiles import EXIT, FLOOR, START

MAX_STEP_LIMIT = 2**31 - 1
Fields = dict[str, int]


class Grid(NamedTuple):
    height: int
    width: int
    tiles: bytes
    step_limit: int | None
    numbers: tuple[int, ...]


def read_rows(
    rows: Sequence[str], problem: MazeProblem, step_limit: int | None, numbers: Mapping[str, int]
) -> Grid:
    if not rows or not all(isinstance(row, str) for row in rows):
        raise InputError("a maze needs at least one row, and each row is a string")
    if step_limit is not None and not problem.step_limit:
        raise InputError(f"{problem.name} has no step limit")
    if unknown := sorted(set(numbers) - set(problem.extra_fields)):
        raise InputError(f"{problem.name} has no number named {unknown[0]!r}")
    if not all(isinstance(value, Integral) for value in numbers.values()):
        raise InputError(f"each of a maze's numbers must be whole, but they are {dict(numbers)}")
    lines = [TextLine("<rows>", number, row) for number, row in enumerate(rows, 1)]
    fields = dict(numbers)
    if step_limit is not None:
        fields["limit"] = step_limit
    return _grid(lines, problem, fields, header=lines[0])


def read_grids(text: str, problem: MazeProblem, source: str) -> list[Grid]:
    parser = Parser(problem.spec, text, source, is_lenient=True)
    return [
        _grid(rows, problem, reading.values, reading.first_line)
        for reading in parser.cases(allows_several=bool(problem.method) and problem.is_json)
        for rows in _split_calls(reading.lines[problem.grid.name], problem)
    ]


def _split_calls(rows: list[TextLine], problem: MazeProblem) -> list[list[TextLine]]:
    """Splits the input of a method into mazes at blank lines, if each part then has exactly one start."""
    if not (problem.method and problem.start):
        return [rows]
    blocks = [rows[:1]]
    for above, row in pairwise(rows):
        if row.number > above.number + 1:
            blocks.append([])
        blocks[-1].append(row)
    start_counts = {sum(row.text.count(problem.start) for row in block) for block in blocks}
    return blocks if start_counts == {1} else [rows]


def _grid(lines: list[TextLine], problem: MazeProblem, fields: Fields, header: TextLine) -> Grid:
    is_joined = not problem.is_wide
    written = [line.cells(is_joined) for line in lines]
    size = Size(len(lines), len(written[0]))
    if size.height > problem.height.high or size.width > problem.width.high:
        lines[0].fail(size_complaint(problem, *size))
    rows = [_with_case_corrected(cells, problem) for cells in written]
    tiles = _tiles(lines, rows, problem)
    _place_marks(tiles, size, problem, fields, header)
    if violation := first_violation(problem, *size, bytes(tiles), problem.promises):
        row_index, column = divmod(violation.cell, max(1, size.width))
        lines[row_index].fail(violation.cause + _other_problems_hint(rows, problem), column, is_joined)
    limit = fields.get("limit")
    if problem.step_limit and (limit is None or not 0 < limit <= MAX_STEP_LIMIT):
        lines[0].fail(f"{problem.name} needs a step limit from 1 to {MAX_STEP_LIMIT}: {problem.spec.layout}")
    for number in problem.numbers:
        if number.name not in fields or not number.span(size).holds(fields[number.name]):
            given = fields.get(number.name, "missing")
            header.fail(f"{number.name} must be {number.span(size)}, but it is {given}")
    numbers = tuple(fields[number.name] for number in problem.numbers)
    grid = Grid(height=size.height, width=size.width, tiles=bytes(tiles), step_limit=limit, numbers=numbers)
    if "solvable" in problem.promises and not problem.is_plain and walk(problem, grid).cost == NO_PATH:
        lines[0].fail(UNSOLVABLE)
    return grid


def _tiles(lines: list[TextLine], rows: list[Sequence[str]], problem: MazeProblem) -> bytearray:
    """Converts the rows to tiles. `lines` are the same rows as they were written, for error messages."""
    width, is_joined = len(rows[0]), not problem.is_wide
    tiles = bytearray()
    for line, row in zip(lines, rows, strict=True):
        row_tiles = problem.tiles_of(row)
        unknown = row_tiles.find(UNKNOWN_TILE)
        if unknown >= 0:
            separator = " " if problem.is_wide else ""
            alphabet = separator.join(problem.written_symbols)
            cause = (
                f"unknown character {line.cells(is_joined)[unknown]!r}; {problem.name} has only {alphabet}"
            )
            hint = _other_problems_hint([each.cells(is_joined) for each in lines], problem)
            line.fail(cause + hint, unknown, is_joined)
        if len(row) != width:
            cause = f"ragged rows: this one has {counted(len(row), 'cell')}, the first has {width}"
            line.fail(cause, min(len(row), width), is_joined)
        tiles += row_tiles
    return tiles


def _place_marks(
    tiles: bytearray, size: Size, problem: MazeProblem, fields: Fields, header: TextLine
) -> None:
    """Puts the start and the exit into `tiles`, if the input gives them by coordinates."""
    for name, tile in (("start", START), ("exit", EXIT)):
        if f"{name}_row" in fields and f"{name}_column" in fields:
            given_row, given_column = fields[f"{name}_row"], fields[f"{name}_column"]
            row, column = given_row - problem.first_index, given_column - problem.first_index
            where = f"the {name} at {given_row},{given_column}, counted from {problem.first_index},"
            if not (0 <= row < size.height and 0 <= column < size.width):
                header.fail(f"{where} is outside the {size} grid")
            if tiles[row * size.width + column] not in (FLOOR, tile):
                header.fail(f"{where} is not on a floor cell of its own")
            tiles[row * size.width + column] = tile


def _with_case_corrected(cells: Sequence[str], problem: MazeProblem) -> Sequence[str]:
    return cells.translate(problem.other_case) if isinstance(cells, str) else cells


def _other_problems_hint(rows: list[Sequence[str]], problem: MazeProblem) -> str:
    """Returns a hint that names the built-in problems under which the rows are legal, or ""."""
    is_ragged = len(set(map(len, rows))) > 1
    if is_ragged or not problem.has_rules:
        return ""
    text = "".join(map("".join, rows))

    def allows_rows(other: MazeProblem) -> bool:
        has_same_format = (problem.is_json, problem.extra_fields) == (other.is_json, other.extra_fields)
        needs_search = "solvable" in other.promises and not other.is_plain
        has_symbols = set(text) <= set(other.symbols.values())
        if not has_same_format or needs_search or not has_symbols:
            return False
        return not first_violation(other, len(rows), len(rows[0]), other.tiles_of(text), other.promises)

    names = [other.name for other in builtin_problems() if other != problem and allows_rows(other)]
    return f" (--problem {' or '.join(names)} would allow it)" if names else ""
