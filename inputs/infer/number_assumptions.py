"""What to assume about sizes, coordinates and other numbers."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from mazefuzz.inputs.assumptions import Assumption
from mazefuzz.inputs.expressions import Record, flatten, literal
from mazefuzz.inputs.infer.coordinates import Point, columns, find_axes
from mazefuzz.inputs.infer.settled import Settled
from mazefuzz.inputs.layout import scopes
from mazefuzz.inputs.size import Size
from mazefuzz.inputs.spec import InputSpec

_SAFE_SIZE, _SAFE_NUMBER, _SAFE_CASES = 6, 3, 4
"""Hardly any statement has a lower limit than these."""
_LARGE_SIZE, _LARGE_NUMBER, _HUGE_NUMBER = 100, 10**9, 10**18
_FEW_VALUES = 4
A_SIDE = "a side"
_MOST_SYMBOLS = 3


def holds_symbols(spec: InputSpec, cases: Sequence[Record], name: str) -> bool:
    """Whether the numbers of an array stand for a few kinds of cell, such as 0 and 1."""
    if not spec.layout.fields[name].sizes:
        return False
    values = [value for case in cases for value in spec.values_of(name, case)]
    kinds = set(values)
    is_few = len(kinds) <= _MOST_SYMBOLS and len(values) >= 2 * len(kinds)
    return is_few and all(abs(value) <= 9 for value in kinds)


class NumberAssumptions:
    def __init__(
        self,
        spec: InputSpec,
        cases: Sequence[Record],
        points: Sequence[Point],
        settled: Settled,
        bound: Size | None,
    ) -> None:
        """`bound` is the user's largest size, which replaces what the samples suggest."""
        self._spec, self._layout, self._cases, self._points = spec, spec.layout, cases, points
        self._settled, self._bound = settled, bound
        grid = spec.layout.grid
        sides = [min(size.names) for size in grid.sizes[-2:] if size.names] if grid else []
        self._sides = list(dict.fromkeys(sides or ((find_axes(spec) or ()) if points else ())))

    def _seen(self, name: str) -> list[int]:
        return [value for case in self._cases for value in self._spec.values_of(name, case)]

    def all(self, symbol_fields: Collection[str], most_cases: int) -> Iterator[Assumption]:
        layout = self._layout
        if layout.count_name:
            yield from self._ladder([layout.count_name], ">=", [1], layout.count_name)
            yield from self._ladder(
                [layout.count_name], "<=", [max(_SAFE_CASES, most_cases)], layout.count_name
            )
        yield from self._of_sides()
        yield from self._of_points()
        done = {
            layout.count_name,
            *self._sides,
            *symbol_fields,
            *(name for point in self._points for name in point.fields),
        }
        for name in layout.fields:
            if name in layout.size_names and name not in done:
                yield from self._of_length(name)
            elif name not in done:
                yield from self._of_number(name)

    def _ladder(
        self, names: Sequence[str], symbol: str, limits: Sequence[int], subject: str, first_rung: int = 0
    ) -> Iterator[Assumption]:
        """One bound after another, each weaker than the one before. The last is final."""
        settled = self._settled.low if symbol == ">=" else self._settled.high
        listed = ", ".join(name for name in names if name not in settled)
        distinct = list(dict.fromkeys(limits))
        for rung, limit in enumerate(distinct if listed else ()):
            line, is_final = f"{listed} {symbol} {literal(limit)}", limit == distinct[-1]
            opposite = f"{subject} may be {'as large as ' * (symbol == '<=')}{{}}"
            yield Assumption((line,), opposite, f"{names[0]} {symbol}", first_rung + rung, is_final)

    def _of_sides(self) -> Iterator[Assumption]:
        sides, layout = self._sides, self._layout
        if not sides:
            return
        seen = {side: self._seen(side) for side in sides}
        least = min(min(values) for values in seen.values())
        # A program that is told no size may have it built in.
        is_built_in = not layout.is_json and not any(layout.fields[side].is_stated for side in sides)
        limits = {
            side: max(values) if is_built_in else max(_SAFE_SIZE, *values) for side, values in seen.items()
        }
        if self._bound:
            least = min(least, *self._bound)
            wanted = [min(self._bound)] if len(sides) == 1 else self._bound
            limits = {side: max(limit, *seen[side]) for side, limit in zip(sides, wanted, strict=True)}
        lows = [low for low in (least, 2, 1) if low <= least] or [0]
        yield from self._ladder(sides, ">=", [least, 1] if is_built_in else lows, A_SIDE)
        open_sides = [side for side in sides if side not in self._settled.high]
        same = {limit: [side for side in open_sides if limits[side] == limit] for limit in limits.values()}
        lines = tuple(f"{', '.join(names)} <= {limit}" for limit, names in same.items() if names)
        if lines:
            yield Assumption(
                lines, f"{A_SIDE} may be as large as {{}}", f"{sides[0]} <=", is_final=bool(self._bound)
            )
        if not self._bound:
            yield from self._ladder(
                sides, "<=", [max(_LARGE_SIZE, 2 * max(limits.values()))], A_SIDE, first_rung=1
            )
        has_one_shape = all(len(set(values)) == 1 for values in seen.values())
        if is_built_in and has_one_shape and len(sides) == 2 and not self._bound:
            larger = max(sides, key=limits.__getitem__)
            if limits[larger] > least and larger not in self._settled.low:
                yield Assumption(
                    (f"{larger} >= {limits[larger]}",), f"{A_SIDE} may be {{}}", f"{sides[0]} >="
                )

    def _of_length(self, name: str) -> Iterator[Assumption]:
        seen = self._seen(name) or [1]
        is_dimension = any(
            name in size.names
            for field in self._layout.fields.values()
            if len(field.sizes) > 1
            for size in field.sizes
        )
        may_be_zero = self._spec.intervals[name].low < 1 and not is_dimension
        yield from self._ladder([name], ">=", [min(1, *seen), 0 if may_be_zero else 1], name)
        most = max(_SAFE_SIZE, *seen)
        yield from self._ladder([name], "<=", [most, max(_LARGE_SIZE, 2 * most)], name)

    def _of_number(self, name: str) -> Iterator[Assumption]:
        seen = self._seen(name) or [1]
        least, most = min(1, *seen), max(seen) if len(seen) >= _FEW_VALUES else max(_SAFE_NUMBER, *seen)
        large = _LARGE_NUMBER if max(most, -least) <= _LARGE_NUMBER else max(_HUGE_NUMBER, most, -least)
        subject = f"a value of {name}" if self._layout.dimensions(name) else name
        yield from self._ladder([name], ">=", [least, 0 if least >= 0 else -large], subject)
        if name not in self._settled.high and (relations := tuple(self._relations(name, most))):
            yield Assumption(relations, f"`{relations[0]}` need not hold", f"{name} <=")
        yield from self._ladder([name], "<=", [most, large], subject, first_rung=1)

    def _relations(self, name: str, most: int) -> Iterator[str]:
        """Yields the earlier numbers that it never exceeds."""
        layout, place = self._layout, self._layout.places[name]
        unrelated = {*self._spec.letter_fields, *(each for point in self._points for each in point.fields)}
        earlier = [
            other
            for other, field in layout.fields.items()
            if not field.sizes and field.is_stated and other not in unrelated
            if layout.places[other].order < place.order and len(layout.places[other].path) == 1
        ]
        rank = len(layout.fields[name].sizes)
        found = [
            (max(flatten(scope[name], rank), default=0) if rank else scope[name], scope)
            for case in self._cases
            for scope in scopes(case, place.path[1:])
        ]
        above = [other for other in earlier if found and all(value <= scope[other] for value, scope in found)]
        if above:
            yield f"{name} <= {', '.join(above)}"
        elif len(self._sides) == 2 and not rank and found:
            height, width = self._sides
            slack = min(scope[height] * scope[width] - value for value, scope in found)
            if slack >= 0:
                yield f"{name} {'<' if slack else '<='} {height} * {width}"

    def _of_points(self) -> Iterator[Assumption]:
        """If the samples do not show whether cells count from 0 or from 1, both ends are left out."""
        bounded = [pair for point in self._points for pair in zip(point.fields, point.axes[0], strict=True)]
        seen = [pair for name, axis in bounded for pair in columns(self._spec, self._cases, name, axis)]
        has_zero, has_last = any(value == 0 for value, _ in seen), any(value == side for value, side in seen)
        names = [name for name, _ in bounded]
        if names:
            yield from self._ladder(
                names, ">=", [0] if has_zero else [1] if has_last else [1, 0], "a coordinate"
            )
        free = [(name, axis) for name, axis in bounded if name not in self._settled.related]
        symbols = ["<="] if has_last else ["<"] if has_zero else ["<", "<="]
        for rung, symbol in enumerate(symbols if free else ()):
            opposite = "a coordinate may be as large as its side"
            yield Assumption(_within(free, symbol), opposite, "coordinates <=", rung, symbol == symbols[-1])
        turned = [
            pair
            for point in self._points
            for axes in point.axes[1:]
            for pair in zip(point.fields, axes, strict=True)
        ]
        turned = [(name, axis) for name, axis in turned if name not in self._settled.related]
        if turned and all(map(self._holds, _within(turned, symbols[0]))):
            (first, second), ((first_axis, second_axis), *_) = self._points[0]
            opposite = f"{first} is bounded only by {first_axis}, and {second} only by {second_axis}"
            yield Assumption(_within(turned, symbols[0]), opposite, "order of coordinates")
        yield from self._of_several_points()

    def _of_several_points(self) -> Iterator[Assumption]:
        places = self._layout.places
        for point in self._points:
            line = f"distinct({', '.join(point.fields)})"
            if (
                len(places[point.fields[0]].path) > 1
                and line not in self._settled.terms
                and self._holds(line)
            ):
                yield Assumption((line,), "a cell may be listed twice", line)
        for one, other in combinations(self._points, 2):
            shorter, longer = sorted((places[point.fields[0]].path for point in (one, other)), key=len)
            if shorter != longer[: len(shorter)]:
                continue
            first, second = (f"({', '.join(point.fields)})" for point in (one, other))
            if self._holds(line := f"{second} != {first}"):
                yield Assumption((line,), f"{second} may be the same cell as {first}", line)
            if shorter == longer and len(longer) > 1 and other.fields[0] not in self._settled.low:
                yield from self._as_corners(one, other)

    def _as_corners(self, one: Point, other: Point) -> Iterator[Assumption]:
        """Two cells in one record are often the corners of a rectangle."""
        first, second = (f"({', '.join(point.fields)})" for point in (one, other))
        opposites = {
            "<": f"{second} may share a row or a column with {first}",
            "<=": f"{second} may be above or left of {first}",
        }
        for rung, (symbol, opposite) in enumerate(opposites.items()):
            lines = tuple(
                f"{low} {symbol} {high}" for low, high in zip(one.fields, other.fields, strict=True)
            )
            if all(map(self._holds, lines)):
                yield Assumption(lines, opposite, f"{first} before {second}", rung)

    def _holds(self, line: str) -> bool:
        return self._spec.holds_in_all(line, self._cases)


def _within(pairs: Sequence[tuple[str, str]], symbol: str) -> tuple[str, ...]:
    axes = dict.fromkeys(axis for _, axis in pairs)
    return tuple(f"{', '.join(name for name, own in pairs if own == axis)} {symbol} {axis}" for axis in axes)
