"""The arithmetic of sizes and constraints. An expression is a small tree, and is never run as code."""

import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import Any, Literal, NamedTuple

Record = dict[str, Any]
"""The values of an input by name. An array is nested tuples, and a repeat is a tuple of Records."""
Scope = Mapping[str, Any]
"""A Record, together with the Records around it."""

LARGEST_NUMBER = 10**30
ENDLESS = 10**100
_MOST_BITS = 400


class UndefinedError(ArithmeticError):
    """An expression has no value, such as a cell outside its grid. A constraint on it does not hold."""


class Interval(NamedTuple):
    """The values that an expression can have. An end that is not known is ±ENDLESS."""

    low: int = -ENDLESS
    high: int = ENDLESS

    @classmethod
    def around(cls, values: Sequence[int | Fraction]) -> "Interval":
        low, high = math.floor(min(values)), math.ceil(max(values))
        far = math.isqrt(ENDLESS)
        return cls(-ENDLESS if low < -far else min(low, far), ENDLESS if high > far else max(high, -far))


Intervals = Mapping[str, Interval]


class Expression:
    parts: tuple["Expression", ...] = ()

    def value(self, scope: Scope) -> Any:
        raise NotImplementedError

    def interval(self, intervals: Intervals) -> Interval:
        return Interval()

    def walk(self) -> Iterator["Expression"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    @cached_property
    def names(self) -> frozenset[str]:
        """The fields and repeats that a Scope must have for it."""
        return frozenset().union(*(part.names for part in self.parts))


@dataclass(frozen=True)
class Constant(Expression):
    constant: Any

    def value(self, scope: Scope) -> Any:
        return self.constant

    def interval(self, intervals: Intervals) -> Interval:
        return Interval.around([self.constant]) if isinstance(self.constant, int | Fraction) else Interval()

    def __str__(self) -> str:
        return literal(self.constant)


@dataclass(frozen=True)
class Name(Expression):
    """A field that holds one value."""

    name: str

    def value(self, scope: Scope) -> Any:
        return scope[self.name]

    def interval(self, intervals: Intervals) -> Interval:
        return intervals.get(self.name, Interval())

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset([self.name])

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Each(Expression):
    """It stands for each value of an array, or of a part of it. A Scope holds the current one."""

    name: str
    rank: int
    part: Literal["", "border", "diagonal"] = ""

    def value(self, scope: Scope) -> Any:
        return scope[self.key]

    @cached_property
    def key(self) -> str:
        return f"each {self}"

    def cells(self, scope: Scope) -> Sequence[Any]:
        array = scope[self.name]
        if not self.part:
            return flatten(array, self.rank)
        return [array[row][column] for row, column in self.places(len(array), len(array[0]))]

    def places(self, height: int, width: int) -> list[tuple[int, int]]:
        """The cells of its part, counted from 0."""
        if self.part == "diagonal":
            return [(index, index) for index in range(min(height, width))]
        rows = [(row, column) for row in (0, height - 1) for column in range(width)]
        return rows + [(row, column) for row in range(height) for column in (0, width - 1)]

    def interval(self, intervals: Intervals) -> Interval:
        return intervals.get(self.name, Interval())

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset([self.name])

    def __str__(self) -> str:
        return f"{self.part}({self.name})" if self.part else self.name


@dataclass(frozen=True)
class Cell(Expression):
    """One value of an array. Its `parts` are the indices, counted from 1."""

    name: str
    parts: tuple[Expression, ...]

    def value(self, scope: Scope) -> Any:
        found = scope[self.name]
        for part in self.parts:
            index = part.value(scope)
            if not 1 <= index <= len(found) or index % 1:
                raise UndefinedError
            found = found[int(index) - 1]
        return found

    def interval(self, intervals: Intervals) -> Interval:
        return intervals.get(self.name, Interval())

    @cached_property
    def names(self) -> frozenset[str]:
        return super().names | {self.name}

    def __str__(self) -> str:
        return self.name + "".join(f"[{part}]" for part in self.parts)


def _power(base: int | Fraction, exponent: int | Fraction) -> Any:
    bits = (base.numerator * base.denominator).bit_length()
    if exponent % 1 or not 0 <= bits * exponent <= _MOST_BITS:
        raise UndefinedError
    return base ** int(exponent)


_OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "%": operator.mod,
    "^": _power,
}


@dataclass(frozen=True)
class Operation(Expression):
    symbol: str
    parts: tuple[Expression, Expression]

    def value(self, scope: Scope) -> Any:
        left, right = self.parts
        return _OPERATIONS[self.symbol](left.value(scope), right.value(scope))

    def interval(self, intervals: Intervals) -> Interval:
        left, right = (part.interval(intervals) for part in self.parts)
        if self.symbol == "%":
            return Interval(0, right.high - 1) if right.low > 0 else Interval()
        is_monotonic = {"/": right.low > 0, "^": left.low > 0}.get(self.symbol, True)
        try:
            corners = [_OPERATIONS[self.symbol](one, other) for one in left for other in right]
        except ArithmeticError:
            return Interval()
        return Interval.around(corners) if is_monotonic else Interval()

    def __str__(self) -> str:
        left, right = (
            f"({part})" if isinstance(part, Operation) and not self._binds_weaker(part) else str(part)
            for part in self.parts
        )
        return f"{left}{self.symbol}{right}"

    def _binds_weaker(self, part: "Operation") -> bool:
        return self.symbol in "+-" and part.symbol not in "+-"


FUNCTIONS: dict[str, Callable[..., Any]] = {"max": max, "min": min, "abs": abs}


@dataclass(frozen=True)
class Call(Expression):
    function: str
    parts: tuple[Expression, ...]

    def value(self, scope: Scope) -> Any:
        return FUNCTIONS[self.function](*[part.value(scope) for part in self.parts])

    def interval(self, intervals: Intervals) -> Interval:
        lows, highs = zip(*(part.interval(intervals) for part in self.parts), strict=True)
        if self.function == "abs":
            return Interval(0, max(-lows[0], highs[0]))
        return Interval(FUNCTIONS[self.function](lows), FUNCTIONS[self.function](highs))

    def __str__(self) -> str:
        return f"{self.function}({', '.join(map(str, self.parts))})"


@dataclass(frozen=True)
class Pair(Expression):
    """Several values that are compared together, as in `(r, c) != (1, 1)`."""

    parts: tuple[Expression, ...]

    def value(self, scope: Scope) -> Any:
        return [part.value(scope) for part in self.parts]

    def __str__(self) -> str:
        return f"({', '.join(map(str, self.parts))})"


@dataclass(frozen=True)
class Values(Expression):
    """All the values of `term`: one for each cell of an array, or for each record of a repeat."""

    term: Expression
    repeat: str = ""
    """The key of the repeat. It is empty if `term` is an array."""
    outer_names: frozenset[str] = frozenset()
    """The names in `term` that are not inside that repeat."""

    def value(self, scope: Scope) -> Sequence[Any]:
        if isinstance(self.term, Each):
            return self.term.cells(scope)
        if self.outer_names:
            return [self.term.value({**scope, **record}) for record in scope[self.repeat]]
        return list(map(self.term.value, scope[self.repeat]))

    @cached_property
    def names(self) -> frozenset[str]:
        return self.outer_names | {self.repeat} if self.repeat else self.term.names

    def __str__(self) -> str:
        return str(self.term)


@dataclass(frozen=True)
class Count(Expression):
    """How many of some values equal a constant."""

    parts: tuple[Values, Constant]

    def value(self, scope: Scope) -> int:
        values, wanted = self.parts
        return values.value(scope).count(wanted.constant)

    def interval(self, intervals: Intervals) -> Interval:
        return Interval(low=0)

    def __str__(self) -> str:
        return f"count({self.parts[0]}, {self.parts[1]})"


@dataclass(frozen=True)
class Sum(Expression):
    parts: tuple[Values]

    def value(self, scope: Scope) -> Any:
        return sum(self.parts[0].value(scope))

    def __str__(self) -> str:
        return f"sum({self.parts[0]})"


def flatten(array: Sequence[Any], rank: int) -> Sequence[Any]:
    """Returns the cells in reading order."""
    for _ in range(rank - 1):
        array = "".join(array) if array and isinstance(array[0], str) else list(chain.from_iterable(array))
    return array


def sizes_of(array: Sequence[Any], rank: int) -> list[int]:
    """Returns the length of each dimension."""
    sizes = [len(array)]
    for _ in range(rank - 1):
        array = array[0] if array else ()
        sizes.append(len(array))
    return sizes


def literal(value: object) -> str:
    """Writes a constant as a constraint would."""
    if isinstance(value, str):
        return f'"{value}"' if "'" in value else f"'{value}'"
    text = str(value)
    is_round = len(text.lstrip("-")) > 4 and text.lstrip("-").rstrip("0") == "1"
    return f"{text.rstrip('0')}0^{text.count('0')}" if is_round else text
