"""Parses text into legal grids. It accepts the many ways in which people save a maze."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from numbers import Integral
from typing import NamedTuple

from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.format import slots
from mazefuzz.maze.legality import UNSOLVABLE, first_violation, size_complaint
from mazefuzz.inputs.text.lines import Line, lines_of
from mazefuzz.inputs.plurals import counted
from mazefuzz.maze.problem import NO_PATH, UNKNOWN_TILE, Problem, Size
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
    rows: Sequence[str], problem: Problem, step_limit: int | None, numbers: Mapping[str, int]
) -> Grid:
    if not rows or not all(isinstance(row, str) for row in rows):
        raise InputError("a maze needs at least one row, and each row is a string")
    if step_limit is not None and not problem.step_limit:
        raise InputError(f"{problem.name} has no step limit")
    if unknown := sorted(set(numbers) - set(problem.format.extra_fields)):
        raise InputError(f"{problem.name} has no number named {unknown[0]!r}")
    if not all(isinstance(value, Integral) for value in numbers.values()):
        raise InputError(f"each of a maze's numbers must be whole, but they are {dict(numbers)}")
    lines = [Line("<rows>", number, row, problem.is_wide) for number, row in enumerate(rows, 1)]
    fields = dict(numbers)
    if step_limit is not None:
        fields["limit"] = step_limit
    return _grid(lines, problem, fields, header=lines[0])


def read_grids(text: str, problem: Problem, source: str) -> list[Grid]:
    lines = lines_of(text, problem, source)
    count = lines[0].numbers if lines and problem.cases == "counted" else None
    has_count = count is not None and len(count) == 1
    grids: list[Grid] = []
    allows_several = problem.cases != "one" or (problem.method and problem.format.is_json)
    at = 1 if has_count else 0
    while at < len(lines):
        first = lines[at]
        fields, at = _header(lines, at, problem)
        if problem.cases == "until-zeros" and fields and not any(fields.values()):
            if at < len(lines):
                lines[at].fail("text after the zeros that end the input")
            break
        if grids and not allows_several:
            first.fail(f"a second maze begins here, but {problem.name} has one to an input")
        _check_header(first, fields, problem)
        end = _end_of_rows(lines, at, fields, problem)
        rows = lines[at:end]
        _check_shape(first, fields, rows)
        footer_fields, at = _footer(lines, end, problem)
        grids += [_grid(call, problem, fields | footer_fields, first) for call in _split_calls(rows, problem)]
    if not grids:
        raise InputError(f"{source}:1:1: empty: there is no maze in it")
    if has_count and count != [len(grids)]:
        lines[0].fail(f"it says that the number of cases is {lines[0].text.strip()}, but it is {len(grids)}")
    return grids


def _split_calls(rows: list[Line], problem: Problem) -> list[list[Line]]:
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


def _is_header(line: Line, problem: Problem) -> bool:
    """Whether the line is numbers that cannot be a row. Digits may be cells, and then a row wins."""
    return line.numbers is not None and not set(line.cells) <= set(problem.symbols.values())


def _values(lines: list[Line], at: int, template: str) -> tuple[list[int], int]:
    """Reads the numbers of a header or footer. Returns them, and the index of the next line."""
    values: list[int] = []
    end = at
    for line in lines[at : at + template.count("\n") + 1]:
        if len(values) >= len(slots(template)):
            break
        numbers = line.numbers
        if not numbers:
            break
        values += numbers
        end += 1
    return values, end


def _header(lines: list[Line], at: int, problem: Problem) -> tuple[Fields, int]:
    """Returns the header's fields, or {} if the header is left out, and the index of the next line."""
    if not problem.header and (problem.is_numeric or problem.format.is_json):
        return {}, at
    template = problem.header or "{height} {width}"
    names, first = slots(template), lines[at]
    values, end = _values(lines, at, template)
    fields = dict(zip(names, values, strict=False))
    if "side" in fields:
        fields |= {"height": fields["side"], "width": fields["side"]}
    is_complete = len(values) == len(names)
    if problem.is_numeric:
        # The header counts as left out only if the line is written like the next, and cannot be a header.
        second = lines[min(at + 1, len(lines) - 1)]
        word_count = len(first.text.split())
        is_like_next = word_count == len(second.text.split()) and len(first.cells) == len(second.cells)
        is_row = is_like_next and (word_count == 1 or not is_complete)
        is_header = not is_row or bool(problem.format.extra_fields)
    else:
        is_header = _is_header(first, problem)
    # A line that could be a row of digits is still a header if it describes what follows it.
    gives_width = end < len(lines) and fields.get("width") == len(lines[end].cells)
    ends_input = problem.cases == "until-zeros" and end == len(lines) and not any(values)
    describes_rest = is_complete and (gives_width or ends_input)
    if not is_header and not describes_rest:
        return {}, at
    if not is_complete:
        wanted = " ".join(template.split())
        first.fail(f"the header has {counted(len(values), 'number')}, but {problem.name} has {wanted}")
    return fields, end


def _footer(lines: list[Line], at: int, problem: Problem) -> tuple[Fields, int]:
    names = slots(problem.footer)
    values, end = _values(lines, at, problem.footer)
    if len(values) != len(names):
        wanted = " ".join(problem.footer.split())
        lines[min(at, len(lines) - 1)].fail(f"the rows of {problem.name} are followed by {wanted}")
    return dict(zip(names, values, strict=True)), end


def _end_of_rows(lines: list[Line], at: int, fields: Fields, problem: Problem) -> int:
    if at < len(lines) and lines[at].grid:
        return at + sum(line.grid == lines[at].grid for line in lines[at:])
    if not problem.is_numeric:
        return next((end for end in range(at, len(lines)) if _is_header(lines[end], problem)), len(lines))
    if problem.cases != "one" and "height" in fields:
        return min(at + fields["height"], len(lines))
    return max(at, len(lines) - len(problem.footer.splitlines()))


def _check_header(line: Line, fields: Fields, problem: Problem) -> None:
    height = fields.get("height", problem.height.low)
    width = fields.get("width", problem.width.low)
    if not (0 < height <= problem.height.high and 0 < width <= problem.width.high):
        line.fail(size_complaint(problem, height, width))


def _check_shape(header: Line, fields: Fields, rows: list[Line]) -> None:
    if not rows:
        header.fail("the header has no rows below it")
    actual = Size(len(rows), len(rows[0].cells))
    height, width = fields.get("height", actual.height), fields.get("width", actual.width)
    if height != actual.height:
        is_swapped = (fields.get("width"), fields.get("height")) == actual
        hint = "; are its height and width the other way round?" if is_swapped else ""
        line = rows[height] if height < actual.height else header
        line.fail(f"the header says {counted(height, 'row')}, but the grid has {actual.height}{hint}")
    if width != actual.width:
        cause = f"the header says {counted(width, 'column')}, but this row has {actual.width}"
        rows[0].fail(cause, min(width, actual.width))


def _grid(lines: list[Line], problem: Problem, fields: Fields, header: Line) -> Grid:
    size = Size(len(lines), len(lines[0].cells))
    if size.height > problem.height.high or size.width > problem.width.high:
        lines[0].fail(size_complaint(problem, *size))
    rows = [_with_case_corrected(line.cells, problem) for line in lines]
    tiles = _tiles(lines, rows, problem)
    _place_marks(tiles, size, problem, fields, header)
    if violation := first_violation(problem, *size, bytes(tiles), problem.promises):
        row_index, column = divmod(violation.cell, max(1, size.width))
        lines[row_index].fail(violation.cause + _other_problems_hint(rows, problem), column)
    limit = fields.get("limit")
    if problem.step_limit and (limit is None or not 0 < limit <= MAX_STEP_LIMIT):
        lines[0].fail(f"{problem.name} needs a step limit from 1 to {MAX_STEP_LIMIT}: {problem.header}")
    for number in problem.numbers:
        if number.name not in fields or not number.span(size).holds(fields[number.name]):
            given = fields.get(number.name, "missing")
            header.fail(f"{number.name} must be {number.span(size)}, but it is {given}")
    numbers = tuple(fields[number.name] for number in problem.numbers)
    grid = Grid(height=size.height, width=size.width, tiles=bytes(tiles), step_limit=limit, numbers=numbers)
    if "solvable" in problem.promises and not problem.is_plain and walk(problem, grid).cost == NO_PATH:
        lines[0].fail(UNSOLVABLE)
    return grid


def _tiles(lines: list[Line], rows: list[Sequence[str]], problem: Problem) -> bytearray:
    """Converts the rows to tiles. `lines` are the same rows as they were written, for error messages."""
    width = len(lines[0].cells)
    tiles = bytearray()
    for line, row in zip(lines, rows, strict=True):
        row_tiles = problem.tiles_of(row)
        unknown = row_tiles.find(UNKNOWN_TILE)
        if unknown >= 0:
            separator = " " if problem.is_wide else ""
            alphabet = separator.join(problem.written_symbols)
            cause = f"unknown character {line.cells[unknown]!r}; {problem.name} has only {alphabet}"
            line.fail(cause + _other_problems_hint([written.cells for written in lines], problem), unknown)
        if len(row) != width:
            cause = f"ragged rows: this one has {counted(len(row), 'cell')}, the first has {width}"
            line.fail(cause, min(len(row), width))
        tiles += row_tiles
    return tiles


def _place_marks(tiles: bytearray, size: Size, problem: Problem, fields: Fields, header: Line) -> None:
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


def _with_case_corrected(cells: Sequence[str], problem: Problem) -> Sequence[str]:
    return cells.translate(problem.other_case) if isinstance(cells, str) else cells


def _other_problems_hint(rows: list[Sequence[str]], problem: Problem) -> str:
    """Returns a hint that names the built-in problems under which the rows are legal, or ""."""
    is_ragged = len(set(map(len, rows))) > 1
    if is_ragged or not problem.has_rules:
        return ""
    text = "".join(map("".join, rows))

    def allows_rows(other: Problem) -> bool:
        ours, theirs = problem.format, other.format
        has_same_format = ours.is_json == theirs.is_json and ours.extra_fields == theirs.extra_fields
        needs_search = "solvable" in other.promises and not other.is_plain
        has_symbols = set(text) <= set(other.symbols.values())
        if not has_same_format or needs_search or not has_symbols:
            return False
        return not first_violation(other, len(rows), len(rows[0]), other.tiles_of(text), other.promises)

    names = [other.name for other in builtin_problems() if other != problem and allows_rows(other)]
    return f" (--problem {' or '.join(names)} would allow it)" if names else ""
