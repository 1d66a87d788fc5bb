"""Works out what the constraints imply for each field, so that values can be drawn legal at once."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from mazefuzz.inputs.constraints import UPPER, Comparison, Constraint
from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.expressions import (
    ENDLESS,
    Cell,
    Constant,
    Count,
    Each,
    Expression,
    Interval,
    Intervals,
    Name,
    Pair,
    Sum,
)
from mazefuzz.inputs.layout import ANSWER, Layout, Line, length_of

_ROUNDS = 8


class Bound(NamedTuple):
    """`target symbol other` must hold. `other` does not depend on the target's field or on a later one."""

    target: Expression
    """A whole field, a part or a cell of an array, or the count of one of its values."""
    symbol: str
    other: Expression
    constraint: Constraint

    @property
    def is_whole(self) -> bool:
        return isinstance(self.target, Name) or (isinstance(self.target, Each) and not self.target.part)


def implied_by_layout(layout: Layout) -> Iterator[Comparison]:
    """A grid or a word cannot be empty, since it would leave no trace in the text. A list can."""
    sizes = [(repeat.count, 0) for repeat in layout.repeats.values()]
    for field in layout.fields.values():
        least = 1 if len(field.sizes) > 1 or length_of(field.name) in layout.fields else 0
        sizes += [(size, least) for size in field.sizes]
    for size, least in dict.fromkeys(sizes):
        if size.names:
            yield Comparison(f"{size} >= {least}", size, ">=", Constant(least))
    match layout.last_lines, layout.body:
        case [last], [Line() as first, *_] if not first.has_arrays and re.fullmatch(
            " ".join([r"-?\d+"] * len(first.stated)), last
        ):
            if all(field.name in layout.fields for field in first.stated):
                names = Pair(tuple(Name(field.name) for field in first.stated))
                numbers = Pair(tuple(Constant(int(word)) for word in last.split()))
                yield Comparison(f"{names} != {numbers}", names, "!=", numbers)


def implied_by_sums(constraints: Sequence[Constraint], layout: Layout) -> Iterator[Comparison]:
    """A limit on the sum of some sizes is also a limit on each of them."""
    for constraint in constraints:
        if not isinstance(constraint, Comparison):
            continue
        for total in (term for term in constraint.terms if isinstance(term, Sum)):
            term = total.parts[0].term
            is_positive = term.names <= layout.size_names and "-" not in str(term)
            for symbol, other in constraint.solved_for(total, {}):
                if is_positive and symbol in UPPER and isinstance(other, Constant):
                    yield Comparison(constraint.text, term, symbol, other)


def bounds_on(name: str, constraint: Constraint, intervals: Intervals) -> Iterator[Bound]:
    if not isinstance(constraint, Comparison):
        return
    for target in dict.fromkeys(part for term in constraint.terms for part in term.walk()):
        if _field_of(target) == name:
            for symbol, other in constraint.solved_for(target, intervals):
                has_arrays = any(isinstance(part, Each) for part in other.walk())
                if name not in other.names and not has_arrays:
                    yield Bound(target, symbol, other, constraint)


def _field_of(target: Expression) -> str:
    if isinstance(target, Count):
        values = target.parts[0].term
        return values.name if isinstance(values, Each) and not values.part else ""
    is_own_index = isinstance(target, Cell) and any(target.name in index.names for index in target.parts)
    return target.name if isinstance(target, Name | Each | Cell) and not is_own_index else ""


def find_intervals(layout: Layout, constraints: Sequence[Constraint], numbers: Sequence[str]) -> Intervals:
    """Narrows the range of each field of `numbers` by the ranges of the others, until none changes."""
    intervals = dict.fromkeys(numbers, Interval())
    for _ in range(_ROUNDS):
        before = dict(intervals)
        for constraint in constraints:
            for name in sorted(constraint.names & intervals.keys()):
                # A constraint on the values of an empty list says nothing about other fields.
                if not any(_may_be_absent(other, name, layout, intervals) for other in constraint.names):
                    for bound in bounds_on(name, constraint, intervals):
                        if bound.is_whole:
                            intervals[name] = _narrowed(intervals[name], bound, intervals)
                if intervals[name].low > intervals[name].high:
                    raise contradiction(name, (each for each in constraints if name in each.names))
        if intervals == before:
            break
    return intervals


def _may_be_absent(other: str, name: str, layout: Layout, intervals: Intervals) -> bool:
    if other == ANSWER or other not in layout.fields:
        return False
    own = layout.dimensions(name)
    return any(size not in own and size.interval(intervals).low < 1 for size in layout.dimensions(other))


def _narrowed(interval: Interval, bound: Bound, intervals: Intervals) -> Interval:
    if bound.symbol == "in":
        listed = [value for value in bound.other.value({}) if interval.low <= value <= interval.high]
        return Interval(min(listed, default=1), max(listed, default=0))
    low, high = bound.other.interval(intervals)
    if bound.symbol in ("<", "<=", "==") and high < ENDLESS:
        interval = interval._replace(high=min(interval.high, high - (bound.symbol == "<")))
    if bound.symbol in (">", ">=", "==") and low > -ENDLESS:
        interval = interval._replace(low=max(interval.low, low + (bound.symbol == ">")))
    return interval


def contradiction(name: str, constraints: Iterable[Constraint]) -> InputError:
    texts = dict.fromkeys(f"`{each.text}`" for each in constraints)
    return InputError(f"no value of {name} fits all of {', '.join(texts)}")
