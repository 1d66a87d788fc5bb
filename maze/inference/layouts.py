"""Finds how samples are laid out: which lines are numbers, which are rows, and which numbers are the size."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, permutations, product
from typing import NamedTuple

from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.text.json_input import Value, json_values
from mazefuzz.inputs.text.lines import Line, plain_lines
from mazefuzz.maze.problem import Size

_MOST_HEADER_LINES, _MOST_FOOTER_LINES = 4, 2
_MOST_NUMBERS = 8
_SPACED_CELL = re.compile(r".|-?[1-9][0-9]*")
_CASES = ("one", "counted", "until-zeros", "until-eof")


class Block(NamedTuple):
    """One maze of a sample: its rows, and the lines of numbers before and after them."""

    before: list[list[int]]
    rows: list[Sequence[str]]
    after: list[list[int]]

    @property
    def size(self) -> Size:
        return Size(len(self.rows), len(self.rows[0]))

    @property
    def numbers(self) -> list[int]:
        return [number for line in self.before + self.after for number in line]

    @property
    def shape(self) -> tuple[list[int], list[int]]:
        """How many numbers each line has, before and after the rows."""
        return list(map(len, self.before)), list(map(len, self.after))


class Layout(NamedTuple):
    cells: str
    cases: str
    size_at: tuple[int, ...]
    """Indices into `Block.numbers`: height and width, or a square's side. Bare rows have none."""
    blocks: list[Block]
    blank_lines: bool = False
    lists: frozenset[int] = frozenset()
    """In JSON, the lines of numbers that are in brackets."""


class _Candidate(NamedTuple):
    """A layout to try on the samples."""

    cells: str
    cases: str
    header_lines: int
    footer_lines: int
    size_at: tuple[int, ...]


class _Line(NamedTuple):
    """Every way to read a line. Thousands of candidates are tried, so each line is split only once."""

    number: int
    numbers: list[int] | None
    are_numbers_plain: bool
    """False if a number has a leading zero. Such a line is a row of digits."""
    is_zeros: bool
    rows: dict[str, Sequence[str]]
    """The line's cells, for each value of the key `cells` that fits it."""

    @classmethod
    def of(cls, line: Line) -> "_Line":
        words = line.text.split()
        kinds = set(words)
        rows: dict[str, Sequence[str]] = {}
        if len(words) == 1:
            rows["joined"] = words[0]
        if all(map(_SPACED_CELL.fullmatch, kinds)):
            rows["spaced"] = words
        return cls(
            number=line.number,
            numbers=line.numbers,
            are_numbers_plain=list(map(str, line.numbers or ())) == words,
            is_zeros=kinds == {"0"},
            rows=rows,
        )


def find_layout(samples: Mapping[str, str]) -> Layout:
    """Returns the simplest layout that reads every sample to its end. `samples` maps names to texts."""
    for name, text in samples.items():
        if not text.strip():
            raise InputError(f"{name}:1:1: empty: there is no grid in it")
    if all(map(_looks_like_json, samples.values())):
        return _json_layout(samples)
    # A slash separates rows only in a sample that is all on one line.
    plain = [plain_lines(text, name, at_slashes="\n" not in text.strip()) for name, text in samples.items()]
    texts = [list(map(_Line.of, lines)) for lines in plain]
    attempts = (_fit(texts, candidate) for candidate in _candidates())
    layouts = [layout for layout in attempts if layout]
    if layouts:
        return min(layouts, key=_implausibility)
    raise InputError(
        f"{', '.join(samples)}: cannot tell the format. It should be one grid or several, each with its size"
        " and other numbers before or after it; check the size against the rows, or write a problem file"
    )


def _looks_like_json(text: str) -> bool:
    return "[" in text and "," in text and text.rstrip().endswith(("]", *"0123456789"))


def _fit(texts: list[list[_Line]], candidate: _Candidate) -> Layout | None:
    blocks: list[Block] = []
    for lines in texts:
        sample_blocks = _read(lines, candidate)
        if not sample_blocks:
            return None
        blocks += sample_blocks
    if any(block.shape != blocks[0].shape for block in blocks):
        return None
    if candidate.cases == "counted" and len(blocks) == len(texts):
        return None  # A first line of 1 may be anything. Only the reference can show that it is a count.
    has_gaps = any(below.number > above.number + 1 for lines in texts for above, below in pairwise(lines))
    return Layout(
        cells=candidate.cells,
        cases=candidate.cases,
        size_at=candidate.size_at,
        blocks=blocks,
        blank_lines=has_gaps and candidate.cases != "one",
    )


def _implausibility(layout: Layout) -> tuple[bool, int, int]:
    """A sort key. The best layout has a size that fits, few other numbers, and the size on one line."""
    line_of = [index for index, line in enumerate(layout.blocks[0].before) for _ in line]
    other_numbers = len(layout.blocks[0].numbers) - len(layout.size_at)
    size_lines = {line_of[position] for position in layout.size_at}
    return not layout.size_at, other_numbers, len(size_lines)


def _candidates() -> Iterator[_Candidate]:
    """Yields the more common layouts first, so that they win a tie."""
    pairs: list[tuple[int, ...]] = list(permutations(range(_MOST_NUMBERS), 2))
    pairs.sort(key=lambda pair: (max(pair) - min(pair), min(pair), pair))
    sides: list[tuple[int, ...]] = [(position,) for position in range(_MOST_NUMBERS)]
    footers, headers = range(_MOST_FOOTER_LINES + 1), range(1, _MOST_HEADER_LINES + 1)
    for size_positions, footer_lines, header_lines in product((pairs, sides), footers, headers):
        for cases, size_at, cells in product(_CASES, size_positions, ("joined", "spaced")):
            yield _Candidate(cells, cases, header_lines, footer_lines, size_at)
    for footer_lines, cells in product(footers, ("joined", "spaced")):
        yield _Candidate(cells, cases="one", header_lines=0, footer_lines=footer_lines, size_at=())


def _read(lines: list[_Line], candidate: _Candidate) -> list[Block] | None:
    """Returns the mazes of one sample, or None if the candidate does not fit it."""
    at = 1 if candidate.cases == "counted" else 0
    blocks: list[Block] = []
    while at < len(lines):
        if candidate.cases == "until-zeros" and at == len(lines) - 1 and lines[at].is_zeros:
            return blocks
        block = _read_block(lines, at, candidate)
        if block is None:
            return None
        blocks.append(block)
        at += candidate.header_lines + len(block.rows) + candidate.footer_lines
    ends_correctly = {
        "one": len(blocks) == 1,
        "counted": lines[0].numbers == [len(blocks)],
        "until-eof": True,
        "until-zeros": False,
    }
    return blocks if ends_correctly[candidate.cases] else None


def _read_block(lines: list[_Line], at: int, candidate: _Candidate) -> Block | None:
    before = _numbers(lines, at, candidate.header_lines)
    if before is None:
        return None
    numbers = [number for line in before for number in line]
    if any(position >= len(numbers) for position in candidate.size_at):
        return None
    sides = [numbers[position] for position in candidate.size_at]
    at += candidate.header_lines
    height = sides[0] if sides else len(lines) - at - candidate.footer_lines
    if not 0 < height <= len(lines) - at:
        return None
    after = _numbers(lines, at + height, candidate.footer_lines)
    if after is None:
        return None
    row_lines = lines[at : at + height]
    if not all(candidate.cells in line.rows for line in row_lines):
        return None
    rows = [line.rows[candidate.cells] for line in row_lines]
    width = sides[-1] if sides else len(rows[0])
    return Block(before, rows, after) if all(len(row) == width for row in rows) else None


def _numbers(lines: list[_Line], at: int, count: int) -> list[list[int]] | None:
    """Returns the numbers of `count` lines from index `at`, or None unless they are all lines of numbers."""
    found = [line.numbers for line in lines[at : at + count] if line.numbers and line.are_numbers_plain]
    return found if len(found) == count else None


def _json_layout(samples: Mapping[str, str]) -> Layout:
    blocks: list[Block] = []
    cell_formats: set[str] = set()
    lists: set[int] = set()
    for name, text in samples.items():
        values = list(json_values(text.replace("]/", "]\n"), name))
        grid_indices = [index for index, value in enumerate(values) if value.is_grid]
        if not grid_indices:
            raise InputError(f"{name}: none of its arguments is a grid")
        # A sample may hold several calls, one after another. Each has one grid.
        grid_index, argument_count = grid_indices[0], len(values) // len(grid_indices)
        for start in range(0, len(values), argument_count):
            call = values[start : start + argument_count]
            blocks.append(_json_block(call, grid_index, name))
            cell_formats.add(_json_cell_format(call[grid_index]))
            others = call[:grid_index] + call[grid_index + 1 :]
            lists |= {index for index, value in enumerate(others) if isinstance(value.data, list)}
    if len(cell_formats) > 1 or any(block.shape != blocks[0].shape or not block.rows[0] for block in blocks):
        raise InputError(f"{', '.join(samples)}: the calls do not all have arguments of the same types")
    return Layout(
        cells=cell_formats.pop(),
        cases="one",
        size_at=(),
        blocks=blocks,
        blank_lines=True,
        lists=frozenset(lists),
    )


def _json_block(call: list[Value], grid_index: int, name: str) -> Block:
    lines = [value.data if isinstance(value.data, list) else [value.data] for value in call]
    before, after = lines[:grid_index], lines[grid_index + 1 :]
    has_grid = grid_index < len(call) and call[grid_index].is_grid
    are_whole_numbers = all(type(number) is int for line in before + after for number in line)
    if not has_grid or not are_whole_numbers:
        raise InputError(f"{name}: its arguments must be one grid, whole numbers and lists of those")
    return Block(before, [line.split() for line in call[grid_index].as_lines()], after)


def _json_cell_format(grid: Value) -> str:
    first_row = grid.data[0]
    if isinstance(first_row, str):
        return "json-strings"
    if first_row and isinstance(first_row[0], str):
        return "json-letters"
    return "json-numbers"
