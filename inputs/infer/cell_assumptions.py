"""What to assume about the cells of an array: its symbols, their counts, and where they stand."""

import string
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from mazefuzz.inputs.assumptions import Assumption
from mazefuzz.inputs.expressions import Cell, Each, Record, flatten, literal
from mazefuzz.inputs.infer.coordinates import Point
from mazefuzz.inputs.infer.settled import Settled
from mazefuzz.inputs.layout import scopes
from mazefuzz.inputs.spec import InputSpec
from mazefuzz.inputs.syntax.constraint_parser import alphabet_text

_FAMILIES = ((string.ascii_lowercase, 5), (string.ascii_uppercase, 7), ("123456789", 2))
"""With this many letters of a family in the samples, the statement may allow all of it."""
_MOST_COUNTED_SYMBOLS = 6
_TERRAIN = (".", "#", "0", 0)
"""A statement seldom fixes how many of these there are."""
_LEAST_DISTINCT, _LEAST_SYMMETRIC = 4, 9
_FEW_MARKS, _RARE_SHARE = 4, 0.05
"""Statements often limit the number of a rare mark."""
_BACKGROUND_SHARE = 0.4
"""Without one symbol that is this common, the others are no marks, and their counts are chance."""


def alphabet_assumptions(spec: InputSpec, cases: Sequence[Record], name: str) -> Iterator[Assumption]:
    """It never adds a symbol that no sample has, unless it completes a family such as the digits."""
    seen: set[Any] = {value for case in cases for value in spec.values_of(name, case)}
    if name not in spec.letter_fields:
        yield Assumption(
            (f"{name} in {{{', '.join(map(str, sorted(seen)))}}}",),
            f"{name} may hold {{}}",
            name,
            is_final=True,
        )
        return
    wider = seen.union(*(family for family, least in _FAMILIES if len(seen & set(family)) >= least))
    alphabets = [seen] if wider == seen else [seen, wider]
    for rung, alphabet in enumerate(alphabets):
        line = f"{name} in {alphabet_text(alphabet or {'.'})}"
        yield Assumption((line,), f"{name} may hold {{}}", name, rung, is_final=alphabet is alphabets[-1])


class CellAssumptions:
    """For one array."""

    def __init__(self, spec: InputSpec, cases: Sequence[Record], name: str, settled: Settled) -> None:
        self._spec, self._cases, self._name, self._settled = spec, cases, name, settled
        self._sizes = spec.layout.fields[name].sizes
        self._scopes = [scope for case in cases for scope in scopes(case, spec.layout.places[name].path[1:])]
        self._counts = [Counter(flatten(scope[name], len(self._sizes))) for scope in self._scopes]
        self._symbols = sorted(set().union(*self._counts))
        self._on_diagonal: set[Any] = set()
        self._of = "" if spec.layout.grid and spec.layout.grid.name == name else f" of {name}"

    def all(self, points: Sequence[Point], has_symbols: bool) -> Iterator[Assumption]:
        if len(self._symbols) < 2:
            return
        is_grid = len(self._sizes) == 2
        found = [*self._order()]
        if is_grid:
            found += self._parts()
            has_fixed_corners = any(each.topic.startswith(("border", "diagonal")) for each in found)
            found += self._corners() if has_symbols and not has_fixed_corners else []
            found += self._at_points(points) if has_symbols and not self._of else []
        if has_symbols and len(self._sizes) > 1:
            # A value that is fixed somewhere is sure to occur.
            placed = {line.rpartition(" == ")[2] for each in found for line in each.lines}
            found += self._counted(placed)
        yield from (each for each in found if each.topic not in self._settled.terms)

    def _holds(self, line: str) -> bool:
        return self._spec.holds_in_all(line, self._cases)

    def _order(self) -> Iterator[Assumption]:
        name, totals = self._name, [counts.total() for counts in self._counts]
        are_distinct = all(len(counts) == total for counts, total in zip(self._counts, totals, strict=True))
        if are_distinct and max(totals) >= _LEAST_DISTINCT:
            yield Assumption(
                (f"distinct({name})",), f"two values of {name} may be equal", f"distinct({name})"
            )
        is_square = len(self._sizes) == 2 and self._sizes[0] == self._sizes[1]
        may_be_a_graph = is_square and "." not in self._symbols and max(totals) >= _LEAST_SYMMETRIC
        if may_be_a_graph and self._holds(line := f"symmetric({name})"):
            yield Assumption((line,), f"{name} need not be symmetric", line)

    def _parts(self) -> Iterator[Assumption]:
        shortest = [min(len(scope[self._name]), len(scope[self._name][0])) for scope in self._scopes]
        parts = [Each(self._name, 2, "border")] * (max(shortest) > 2)
        parts += [Each(self._name, 2, "diagonal")] * (self._sizes[0] == self._sizes[1] and max(shortest) > 1)
        for part in parts:
            values = {value for scope in self._scopes for value in part.cells(scope)}
            if len(values) == 1 and (part.part, values) != ("diagonal", {"."}):
                self._on_diagonal = set(values) if part.part == "diagonal" else set()
                opposite = f"a cell on the {part.part}{self._of} may be {{}}"
                yield Assumption((f"{part} == {literal(values.pop())}",), opposite, str(part))

    def _corners(self) -> Iterator[Assumption]:
        height, width = self._sizes
        for word, cell in (("first", "[1][1]"), ("last", f"[{height}][{width}]")):
            yield from self._fixed(f"{self._name}{cell}", f"the {word} cell{self._of} may be {{}}")

    def _at_points(self, points: Sequence[Point]) -> Iterator[Assumption]:
        """Coordinates may count from 0 or from 1, and have the row or the column first."""
        height = str(self._sizes[0])
        for point in points:
            are_square = self._sizes[0] == self._sizes[1]
            orders = [point.fields if axes[0] == height else point.fields[::-1] for axes in point.axes]
            orders += [point.fields[::-1]] * are_square
            readings = product(orders, ("", "+1"))
            cells = [f"{self._name}[{row}{plus}][{column}{plus}]" for (row, column), plus in readings]
            opposite = f"the cell at ({', '.join(point.fields)}) may be {{}}"
            found = [each for cell in cells for each in self._fixed(cell, opposite)]
            if found and not any(each.topic in self._settled.terms for each in found):
                yield found[0]._replace(lines=tuple(line for each in found for line in each.lines))

    def _fixed(self, cell: str, opposite: str) -> Iterator[Assumption]:
        (check,) = self._spec.checks_of(f"{cell} == {literal(self._symbols[0])}")
        term = check.constraint.terms[0]
        assert isinstance(term, Cell)
        try:
            values = {term.value(scope) for case in self._cases for scope in scopes(case, check.path[1:])}
        except ArithmeticError:
            return
        if len(values) == 1:
            yield Assumption((f"{term} == {literal(values.pop())}",), opposite, str(term))

    def _counted(self, placed: set[str]) -> Iterator[Assumption]:
        total = sum(self._counts, Counter[Any]())
        background, most = total.most_common(1)[0]
        has_background = "." in total or most >= _BACKGROUND_SHARE * total.total()
        found: list[Assumption] = []
        for symbol in self._symbols if has_background else self._on_diagonal:
            found += self._count_of(symbol, is_placed=literal(symbol) in placed)
        yield from found
        is_never_alone = all(len(counts) > 1 for counts in self._counts)
        ensures_another = placed - {literal(background)} or any("<=" not in each.lines[0] for each in found)
        if has_background and is_never_alone and not ensures_another:
            term, cells = (
                f"count({self._name}, {literal(background)})",
                " * ".join(f"({size})" if size.parts else str(size) for size in self._sizes),
            )
            yield Assumption((f"{term} < {cells}",), f"every cell{self._of} may be `{background}`", term)

    def _count_of(self, symbol: Any, is_placed: bool) -> Iterator[Assumption]:
        """With many symbols, the cells are more likely names or weights than marks."""
        has_few_symbols = len(self._symbols) <= _MOST_COUNTED_SYMBOLS
        counts = [each[symbol] for each in self._counts]
        term = f"count({self._name}, {literal(symbol)})"
        opposite = f"the number of `{symbol}`{self._of} may be {{}}"
        equal = [f"{term} == {number}" for number in self._numbers_equal_to(counts, symbol)]
        is_mark = symbol not in _TERRAIN and (has_few_symbols or len(counts) > 1 or str(symbol) in "SG")
        if is_mark and len(set(counts)) == 1 and counts[0] <= (2 if len(counts) == 1 else _FEW_MARKS):
            equal.append(f"{term} == {counts[0]}")
        if equal:
            yield Assumption(tuple(equal), opposite, term)
            return
        if min(counts) and has_few_symbols and symbol != "." and not is_placed:
            yield Assumption((f"{term} >= 1",), opposite, term)
        is_rare = sum(counts) <= _RARE_SHARE * sum(each.total() for each in self._counts)
        if is_mark and has_few_symbols and is_rare and term not in self._settled.terms:
            yield Assumption((f"{term} <= {max(_FEW_MARKS, *counts)}",), opposite, f"{term} <=")

    def _numbers_equal_to(self, counts: list[int], symbol: object) -> list[str]:
        """A side equals a count by chance too often, unless the count varies with it."""
        layout = self._spec.layout
        singles = [
            name
            for name, field in layout.fields.items()
            if not field.sizes and field.is_stated and name in self._scopes[0]
        ]
        is_no_chance = len(set(counts)) > 1 or symbol in self._on_diagonal
        return [
            name
            for name in singles
            if [scope[name] for scope in self._scopes] == counts
            and (is_no_chance or (name not in layout.size_names and symbol not in _TERRAIN))
        ][:1]
