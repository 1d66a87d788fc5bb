"""The parser. It reads an input as people save it, and names the place and the cause of any error."""

from collections import ChainMap
from collections.abc import Iterable, Sequence
from itertools import groupby, takewhile
from math import prod
from typing import Any, NamedTuple, NoReturn

from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.expressions import Expression, Name, Record
from mazefuzz.inputs.fields.kind import Kind
from mazefuzz.inputs.fields.letters import Letters
from mazefuzz.inputs.layout import CASES, Block, Field, Line, Repeat, is_plain_line
from mazefuzz.inputs.plurals import counted
from mazefuzz.inputs.spec import InputSpec
from mazefuzz.inputs.text.breaches import describe_breach
from mazefuzz.inputs.text.header import has_header, is_numbers_only
from mazefuzz.inputs.text.lines import TextLine, json_lines, plain_lines, rows_of_list

_Scope = ChainMap[str, Any]
"""Its first map is the Record that is being read."""
_MOST_EMPTY_RECORDS = 10**5


class Reading(NamedTuple):
    """One case of an input."""

    values: Record
    lines: dict[str, list[TextLine]]
    """Where each field was read."""
    first_line: TextLine


def parse(spec: InputSpec, text: str, source: str, allows_several: bool = False) -> tuple[Record, ...]:
    """Returns the cases of a legal input. `allows_several` is for the calls of a method, in one file."""
    readings = Parser(spec, text, source).cases(allows_several)
    cases = tuple(reading.values for reading in readings)
    whole = spec.layout.whole(cases)
    for check in (*spec.checks_at[spec.layout.count_name], *spec.checks_at[CASES]):
        if not check.holds(whole):
            readings[0].first_line.fail(f"it breaks `{check.constraint.text}`")
    return cases


class Parser:
    def __init__(self, spec: InputSpec, text: str, source: str, is_lenient: bool = False) -> None:
        """With `is_lenient`, a grid's header may be left out, and the caller checks the constraints."""
        self._spec, self._layout, self._source, self._is_lenient = spec, spec.layout, source, is_lenient
        self._lines = self._split(text)
        self._at = 0
        self._read_at: dict[str, list[TextLine]] = {}

    def _split(self, text: str) -> list[TextLine]:
        layout, kinds = self._layout, self._spec.kinds.values()
        if layout.is_json and "[" in text:
            return json_lines(text, self._source)
        letters = {letter for kind in kinds if isinstance(kind, Letters) for letter in kind.alphabet}
        is_run_together = "\n" not in text.strip() and len(layout.body) > 1
        text = text if "[" in letters else rows_of_list(text)
        return plain_lines(text, self._source, at_slashes="/" not in letters or is_run_together)

    def cases(self, allows_several: bool) -> list[Reading]:
        layout, lines = self._layout, self._lines
        count = lines[0].numbers if lines and layout.cases == "counted" else None
        has_count = count is not None and len(count) == 1
        if layout.cases == "counted" and lines and not has_count and not self._is_lenient:
            lines[0].fail(f"the first line should be {layout.count_name}, the number of cases")
        self._at, readings = int(has_count), list[Reading]()
        while self._at < len(lines) and not self._is_at_last_lines():
            first, start = lines[self._at], self._at
            if readings and layout.cases == "one" and not allows_several:
                first.fail(f"the input should end before this line, since its layout is `{layout}`")
            self._read_at = {}
            scope: _Scope = ChainMap({}, {layout.count_name: count[0] if count else 1})
            self._block(self._without_missing_header(scope), scope, depth=1)
            if self._at == start:
                first.fail(f"the layout `{layout}` has nothing for this line")
            readings.append(Reading(dict(scope.maps[0]), self._read_at, first))
        if not readings:
            raise InputError(f"{self._source}:1:1: empty: there is no input in it")
        if has_count and count != [len(readings)]:
            lines[0].fail(
                f"it says that the number of cases is {lines[0].text.strip()}, but it is {len(readings)}"
            )
        return readings

    def _is_at_last_lines(self) -> bool:
        wanted = [line.split() for line in self._layout.last_lines]
        end = self._at + len(wanted)
        if not wanted or [line.text.split() for line in self._lines[self._at : end]] != wanted:
            return False
        if end < len(self._lines):
            self._lines[end].fail("text after the line that ends the input")
        return True

    def _without_missing_header(self, scope: _Scope) -> Block:
        """Returns the nodes to read. Bare rows may come with their size, and other rows without theirs."""
        body, grid = self._layout.body, self._layout.grid
        kind = self._spec.kinds[grid.name] if grid else None
        if not (self._is_lenient and grid and isinstance(kind, Letters)):
            return body
        header = [node for node in takewhile(is_plain_line, body) if isinstance(node, Line)]
        fields = [field for line in header for field in line.stated]
        ahead = self._lines[self._at : self._at + len(fields) + 3]
        if fields:
            return body if has_header(ahead, fields, grid, kind) else body[len(header) :]
        sizes = [Field(str(size)) for size in grid.sizes]
        if not kind.looks_numeric and not self._layout.is_json and has_header(ahead, sizes, grid, kind):
            self._values([Line(tuple(sizes))], scope)
        return body

    def _block(self, block: Block, scope: _Scope, depth: int) -> None:
        for is_plain, group in groupby(block, is_plain_line):
            if is_plain:
                lines = [node for node in group if isinstance(node, Line)]
                self._values(lines, scope)
                self._check([field.name for line in lines for field in line.stated], scope, depth)
                continue
            for node in group:
                if isinstance(node, Repeat):
                    self._repeat(node, scope, depth)
                    continue
                if node.grid:
                    self._grid(node.grid, scope)
                else:
                    self._line_with_arrays(node, scope)
                self._check([field.name for field in node.fields], scope, depth)

    def _check(self, names: Iterable[str], scope: _Scope, depth: int) -> None:
        """Checks the constraints that end with one of these fields or repeats."""
        if self._is_lenient:
            return
        for name in names:
            for check in self._spec.checks_at.get(name, ()):
                if not check.holds(scope, depth):
                    breach = describe_breach(self._spec, check, scope)
                    lines = self._read_at.get(name) or [self._lines[max(0, self._at - 1)]]
                    lines[min(breach.row, len(lines) - 1)].fail(breach.cause, breach.column, breach.is_joined)

    def _next_line(self, wanted: object) -> TextLine:
        if self._at >= len(self._lines):
            self._lines[-1].fail(f"the input ends here, but `{wanted}` should follow")
        self._at += 1
        return self._lines[self._at - 1]

    def _values(self, lines: list[Line], scope: _Scope) -> None:
        """Reads lines of single values. The text may have run them together."""
        fields = [field for line in lines for field in line.stated]
        wanted = "; ".join(filter(None, map(str, lines)))
        start, words = self._at, list[tuple[TextLine, int, str]]()
        for _ in lines:
            if len(words) < len(fields):
                text = self._next_line(wanted)
                words += [(text, index, word) for index, word in enumerate(text.text.split())]
        if len(words) != len(fields):
            self._lines[start].fail(f"the layout has `{wanted}` here, but there {_are(len(words), 'value')}")
        for field, (text, index, word) in zip(fields, words, strict=True):
            self._value(field, word, text, index, scope)

    def _value(self, field: Field, word: str, text: TextLine, index: int, scope: _Scope) -> None:
        if field.is_fixed:
            if word != field.name and not self._is_lenient:
                text.fail(f"this should be {field.name}, but it is {word[:40]}", index)
            return
        self._read_at[field.name] = [text]
        (scope[field.name],) = _parsed(self._spec.kinds[field.name], [word], text, field, index)

    def _line_with_arrays(self, line: Line, scope: _Scope) -> None:
        stated = line.stated
        is_empty = all(field.sizes and _known(field.sizes[0], scope) == 0 for field in stated)
        is_written = not is_empty or (self._at < len(self._lines) and not self._lines[self._at].text)
        text = self._next_line(line) if is_written else TextLine(self._source, 1, "")
        words, used = text.text.split(), 0
        for position, field in enumerate(stated):
            if not field.sizes:
                if used >= len(words):
                    text.fail(f"{field.name} is missing from `{line}`", used)
                self._value(field, words[used], text, used, scope)
                used += 1
                continue
            kind, length = self._spec.kinds[field.name], _known(field.sizes[0], scope)
            later = len(stated) - position - 1
            if kind.is_joined and not field.is_spaced and later:
                count = int(length != 0)
            else:
                count = length if length is not None and later else len(words) - used - later
            taken = words[used : used + max(0, count)]
            row = _parsed(kind, "".join(taken) if kind.is_joined else taken, text, field, used)
            if length is not None and length != len(row):
                text.fail(
                    f"{field.name} should have {counted(length, kind.noun)}, but it has {len(row)}", used
                )
            if length is None:
                scope[str(field.sizes[0])] = len(row)
            scope[field.name], self._read_at[field.name] = row, [text]
            used += len(taken)
        if used < len(words):
            text.fail(f"the line should end after `{line}`", used)

    def _repeat(self, repeat: Repeat, scope: _Scope, depth: int) -> None:
        count = _known(repeat.count, scope)
        if self._at < len(self._lines) and not self._lines[self._at].text and self._layout.is_json:
            self._at, count = self._at + 1, count or 0  # It is an empty list.
        if count is None:
            count = self._lines_of_argument()
        if isinstance(repeat.count, Name) and repeat.count.name not in scope:
            scope[repeat.count.name] = count
            self._check([repeat.count.name], scope, depth)
        if not 0 <= count <= len(self._lines) + _MOST_EMPTY_RECORDS:
            self._lines[max(0, self._at - 1)].fail(
                f"{repeat.count} is {count:,}, but that many lines do not follow"
            )
        records: list[Record] = []
        for _ in range(count):
            records.append({})
            self._block(repeat.body, scope.new_child(records[-1]), depth + 1)
        scope[repeat.key] = tuple(records)
        self._check([repeat.key], scope, depth)

    def _lines_of_argument(self) -> int:
        rest = self._lines[self._at :]
        return sum(line.argument == rest[0].argument for line in rest)

    def _grid(self, field: Field, scope: _Scope) -> None:
        kind = self._spec.kinds[field.name]
        *leading, width = (_known(size, scope) for size in field.sizes)
        height = None if None in leading else prod(size or 0 for size in leading)
        lines = self._lines[self._at : self._at + self._count_rows(field, kind, height)]
        cells = [line.cells(kind.is_joined) for line in lines]
        header = self._header_of(field)
        if not lines:
            header.fail(f"the rows of {field.name} are missing")
        if height is not None and height != len(lines):
            is_swapped = (width, height) == (len(lines), len(cells[0]))
            hint = "; are its height and width the other way round?" if is_swapped else ""
            where = lines[height] if 0 <= height < len(lines) else header
            where.fail(f"the header says {counted(height, 'row')}, but the grid has {len(lines)}{hint}")
        for line, row in zip(lines, cells, strict=True):
            self._require_width(line, len(row), len(cells[0]), width, kind)
        array: Sequence[Any] = [
            _parsed(kind, row, line, field) for line, row in zip(lines, cells, strict=True)
        ]
        for size in reversed(leading[1:]):
            assert size
            array = [tuple(array[at : at + size]) for at in range(0, len(array), size)]
        for size_name, size in ((field.sizes[0], len(array)), (field.sizes[-1], len(cells[0]))):
            if isinstance(size_name, Name) and scope.setdefault(size_name.name, size) != size:
                header.fail(f"{field} must be square, but it is {len(array)}×{len(cells[0])}")
        scope[field.name], self._read_at[field.name] = tuple(array), lines
        self._at += len(lines)

    def _header_of(self, field: Field) -> TextLine:
        stated = (self._read_at[name][0] for name in sorted(field.sizes[0].names) if name in self._read_at)
        return next(stated, self._lines[min(self._at, len(self._lines) - 1)])

    def _require_width(self, line: TextLine, actual: int, first: int, stated: int | None, kind: Kind) -> None:
        if actual != first:
            cause = f"ragged rows: this one has {counted(actual, 'cell')}, the first has {first}"
            line.fail(cause, min(actual, first), kind.is_joined)
        if not actual or stated not in (None, actual):
            cause = f"the header says {counted(stated or 0, 'column')}, but this row has {actual}"
            line.fail(cause if stated else "a row cannot be empty", min(stated or 0, actual), kind.is_joined)

    def _count_rows(self, field: Field, kind: Kind, height: int | None) -> int:
        """How many of the next lines are rows. If they can be told from what follows, it takes them all."""
        lines, at = self._lines, self._at
        if at < len(lines) and lines[at].argument:
            return self._lines_of_argument()
        later = self._layout.nodes_after(field)
        is_last = all(map(is_plain_line, later)) and self._layout.cases == "one"
        end = len(lines) if is_last or height is None else min(len(lines), at + max(0, height))
        if isinstance(kind, Letters) and not kind.looks_numeric:
            ends = (index for index in range(at, end) if is_numbers_only(lines[index], kind))
            if (found := next(ends, None)) is not None:
                return found - at
        if not is_last and height is not None:
            return end - at
        footer = sum(bool(str(node)) for node in later) if self._layout.cases == "one" else 0
        is_footer_missing = height == end - at
        return end - at if is_footer_missing else max(0, end - at - footer)


def _known(size: Expression, scope: _Scope) -> int | None:
    """Returns None if the input does not state it."""
    return size.value(scope) if all(name in scope for name in size.names) else None


def _are(count: int, noun: str) -> str:
    return f"{'is' if count == 1 else 'are'} {counted(count, noun)}"


def _parsed(kind: Kind, words: Sequence[str], line: TextLine, field: Field, first: int = 0) -> Sequence[Any]:
    try:
        return kind.parse(words)
    except ValueError:
        _fail_at_bad_word(kind, words, line, field, first)


def _fail_at_bad_word(kind: Kind, words: Sequence[str], line: TextLine, field: Field, first: int) -> NoReturn:
    for index, word in enumerate(words):
        try:
            kind.parse([word])
        except ValueError:
            letters = (
                f". If it holds letters, give its alphabet, as in {field.name} in '.#'" if field.sizes else ""
            )
            line.fail(
                f"{field.name} should be a whole number, but it is {word[:40]!r}{letters}", first + index
            )
    raise AssertionError("a row that cannot be read has a word that cannot be read")
