"""The forms that a constraint can have. A line of `where` is one or more of these."""

import operator
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from mazefuzz.inputs.expressions import Call, Constant, Each, Expression, Intervals, Operation, Scope, Values

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "in": lambda value, allowed: value in allowed,
}
UPPER, LOWER = ("<", "<="), (">", ">=")
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


@dataclass(frozen=True)
class Constraint:
    text: str = field(compare=False)
    """The line that it came from."""

    @property
    def terms(self) -> tuple[Expression, ...]:
        raise NotImplementedError

    def holds(self, scope: Scope) -> bool:
        raise NotImplementedError

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset().union(*(term.names for term in self.terms))


@dataclass(frozen=True)
class Comparison(Constraint):
    left: Expression
    symbol: str
    right: Expression
    """For `in`, a Constant that holds a tuple."""

    @property
    def terms(self) -> tuple[Expression, ...]:
        return self.left, self.right

    @cached_property
    def arrays(self) -> list[Each]:
        """It must hold for each of their values. Several arrays are taken cell by cell."""
        found = (part for term in self.terms for part in term.walk() if isinstance(part, Each))
        return list(dict.fromkeys(found))

    def holds(self, scope: Scope) -> bool:
        compare, left, right = COMPARISONS[self.symbol], self.left.value, self.right.value
        try:
            if not self.arrays:
                return compare(left(scope), right(scope))
            return all(compare(left(each), right(each)) for each in self._scope_of_each_cell(scope))
        except ArithmeticError:
            return False

    def breaking_values(self, scope: Scope) -> Iterator[Any]:
        """Yields the values of the left side for which it does not hold."""
        with suppress(ArithmeticError):
            for each in self._scope_of_each_cell(scope) if self.arrays else [scope]:
                if not COMPARISONS[self.symbol](self.left.value(each), self.right.value(each)):
                    yield self.left.value(each)

    def _scope_of_each_cell(self, scope: Scope) -> Iterator[Scope]:
        cells = [array.cells(scope) for array in self.arrays]
        if self._is_range and cells[0]:
            cells = [(min(cells[0]), max(cells[0]))]
        inner, keys = dict(scope), [array.key for array in self.arrays]
        for values in zip(set(cells[0])) if len(cells) == 1 else zip(*cells, strict=True):
            inner.update(zip(keys, values, strict=True))
            yield inner

    @cached_property
    def _is_range(self) -> bool:
        """Whether only the least and the greatest value of its one array matter."""
        is_one_side = len(self.arrays) == 1 and sum(self.arrays[0] in term.walk() for term in self.terms) == 1
        return is_one_side and self.symbol in _MIRRORED and self.arrays[0] in self.terms

    def solved_for(self, target: Expression, intervals: Intervals) -> list[tuple[str, Expression]]:
        """Returns what follows for `target`, as in `W <= 100 / H` from `H * W <= 100`. It may be nothing."""
        if sum(part == target for term in self.terms for part in term.walk()) != 1:
            return []
        if target in self.left.walk():
            return _isolate(target, self.left, self.symbol, self.right, intervals)
        return _isolate(target, self.right, _MIRRORED.get(self.symbol, self.symbol), self.left, intervals)


def _isolate(
    target: Expression, side: Expression, symbol: str, other: Expression, intervals: Intervals
) -> list[tuple[str, Expression]]:
    """Undoes the operations of `side` one by one, in `side symbol other`."""
    if side == target:
        return [(symbol, other)]
    if symbol == "in" or not isinstance(side, Operation | Call):
        return []
    inner = next(part for part in side.parts if target in part.walk())

    def solve(
        symbol: str, operation: str, left: Expression, right: Expression
    ) -> list[tuple[str, Expression]]:
        return _isolate(target, inner, symbol, Operation(operation, (left, right)), intervals)

    if isinstance(side, Call):
        if symbol not in (LOWER if side.function == "min" else UPPER):
            return []
        from_below = solve(_MIRRORED[symbol], "-", Constant(0), other) if side.function == "abs" else []
        return _isolate(target, inner, symbol, other, intervals) + from_below
    is_first = inner is side.parts[0]
    rest = side.parts[1 if is_first else 0]
    match side.symbol:
        case "+":
            return solve(symbol, "-", other, rest)
        case "-" if is_first:
            return solve(symbol, "+", other, rest)
        case "-":
            return solve(_MIRRORED.get(symbol, symbol), "-", rest, other)
        case "*" if rest.interval(intervals).low > 0:
            return solve(symbol, "/", other, rest)
        case "/" if is_first and rest.interval(intervals).low > 0:
            return solve(symbol, "*", other, rest)
    return []


@dataclass(frozen=True)
class Distinct(Constraint):
    """No value occurs twice. With several columns, no combination does."""

    columns: tuple[Values, ...]

    @property
    def terms(self) -> tuple[Expression, ...]:
        return self.columns

    def holds(self, scope: Scope) -> bool:
        try:
            rows = list(zip(*(column.value(scope) for column in self.columns), strict=True))
        except ArithmeticError:
            return False
        return len(set(rows)) == len(rows)


@dataclass(frozen=True)
class Symmetric(Constraint):
    grid: Each

    @property
    def terms(self) -> tuple[Expression, ...]:
        return (self.grid,)

    def holds(self, scope: Scope) -> bool:
        rows = scope[self.grid.name]
        return list(map(tuple, rows)) == list(zip(*rows, strict=True))
