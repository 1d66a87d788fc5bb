"""Counts the cases of each area, and lists them in a fixed order.

A *frame* gives a value to every single field. Its *candidates* are the ways to fill its arrays and lists.
Every legal case is exactly one candidate. A few candidates break a constraint, and are left out of a list.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import islice
from math import prod
from typing import Any, NamedTuple

from mazefuzz.inputs.expressions import Interval, Intervals, Record, Scope
from mazefuzz.inputs.fields.domain import Domain
from mazefuzz.inputs.generate.array_rules import ArrayRules, DeadEndError
from mazefuzz.inputs.generate.builder import shaped
from mazefuzz.inputs.layout import Field, Line, Repeat, is_plain_line, single_names
from mazefuzz.inputs.size import Extent, extent_of
from mazefuzz.inputs.spec import InputSpec

MOST_AREA = 64
_MOST_FRAMES, _MOST_RECORDS, _WIDEST = 5000, 5000, 256


class TooManyError(Exception):
    """The cases cannot be listed. The message says why."""


class _Part(NamedTuple):
    """The ways to fill one array or one repeat."""

    key: str
    ways: int
    at: Callable[[int], Any]


class Enumeration:
    def __init__(self, spec: InputSpec) -> None:
        self._spec, self._layout = spec, spec.layout
        self._lines = [node for node in spec.layout.body if isinstance(node, Line)]
        self._singles = single_names(spec.layout.body)
        self.frames = cache(self._find_frames)
        self._parts = cache(self._find_parts)

    @cached_property
    def areas(self) -> range:
        """Every case has an area in this range."""
        low, high = self._area(self._spec.intervals)
        return range(low, high + 1)

    def _area(self, intervals: Intervals) -> Interval:
        ends = [0, 0]
        for name, field in self._layout.fields.items():
            dimensions = [size.interval(intervals) for size in self._layout.dimensions(name)]
            for end in (0, 1) if dimensions and field.is_stated else ():
                ends[end] += prod(max(0, size[end]) for size in dimensions)
        return Interval(max(1, ends[0]), max(1, ends[1]))

    def _find_frames(self, area: int) -> Mapping[Extent, list[tuple[Any, ...]]]:
        if area > MOST_AREA:
            raise TooManyError(f"inputs with more than {MOST_AREA} values are too many to list")
        if not self._layout.size_names <= set(self._singles):
            raise TooManyError("inputs with a size inside a repeated part cannot be listed")
        sizes = [name for name in self._singles if name in self._layout.size_names]
        frames: dict[Extent, list[tuple[Any, ...]]] = {}
        for fixed in self._sizes_with_area(area, sizes, {}):
            for scope in _at_most(_MOST_FRAMES, self._assignments(self._singles, fixed, {})):
                frame = tuple(scope[name] for name in self._singles)
                if self.count(frame):
                    grid = self._layout.grid
                    height, width = (size.value(scope) for size in grid.sizes[-2:]) if grid else (0, 0)
                    frames.setdefault(extent_of(height, width, area), []).append(frame)
        return frames

    def _sizes_with_area(
        self, area: int, names: Sequence[str], fixed: dict[str, int]
    ) -> Iterator[dict[str, int]]:
        intervals = {
            **self._spec.intervals,
            **{name: Interval(value, value) for name, value in fixed.items()},
        }
        if not names:
            if self._area(intervals).low == area:
                yield fixed
            return
        low, high = intervals[names[0]]
        for value in range(low, high + 1):
            if self._area(intervals | {names[0]: Interval(value, high)}).low > area:
                return
            if value - low > _WIDEST:
                raise TooManyError(f"{names[0]} has too many values to try them all")
            yield from self._sizes_with_area(area, names[1:], fixed | {names[0]: value})

    def _assignments(self, names: Sequence[str], fixed: Scope, scope: Record) -> Iterator[Record]:
        """Yields each way to give values to these single fields, as far as the scope can tell it is legal."""
        if not names:
            yield scope
            return
        name, spec = names[0], self._spec
        known = scope.keys() | {name}
        domain = spec.domains[name]
        try:
            for bound in spec.moving_bounds[name]:
                if bound.other.names <= known:
                    domain = domain.where(bound.symbol, bound.other.value(scope))
        except ArithmeticError:
            return
        checks = [check.constraint for check in spec.checks_at[name] if check.constraint.names <= known]
        for value in [fixed[name]] if name in fixed else _listed(domain, name):
            extended = scope | {name: value}
            if all(constraint.holds(extended) for constraint in checks):
                yield from self._assignments(names[1:], fixed, extended)

    def count(self, frame: tuple[Any, ...]) -> int:
        """The number of its candidates."""
        return prod(part.ways for part in self._parts(frame))

    def cases(self, frame: tuple[Any, ...], first: int, length: int) -> Iterator[Record]:
        """Yields the legal ones among `length` candidates, from the rank `first` on."""
        singles, parts = dict(zip(self._singles, frame, strict=True)), self._parts(frame)
        for rank in range(first, first + length):
            case = dict(singles)
            for part in reversed(parts):
                rank, own = divmod(rank, part.ways)
                case[part.key] = part.at(own)
            if not self._spec.violation((case,)):
                yield case

    def _find_parts(self, frame: tuple[Any, ...]) -> list[_Part]:
        scope = dict(zip(self._singles, frame, strict=True))
        try:
            arrays = [
                self._array(field, scope) for line in self._lines for field in line.fields if field.sizes
            ]
        except DeadEndError:
            return [_Part("", 0, lambda _: None)]
        return arrays + [self._repeat(node, scope) for node in self._layout.body if isinstance(node, Repeat)]

    def _array(self, field: Field, scope: Scope) -> _Part:
        known = scope.keys() | {field.name}
        bounds = [bound for bound in self._spec.bounds[field.name] if bound.constraint.names <= known]
        rules = ArrayRules(self._spec, field, scope, bounds)
        cells = [
            _listed(rules.cell_domains.get(index, rules.domain), field.name) for index in range(rules.count)
        ]
        fillings = _Fillings(cells, rules.counts)
        return _Part(
            field.name, fillings.ways, lambda rank: shaped(fillings.at(rank), rules.sizes, self._spec, field)
        )

    def _repeat(self, repeat: Repeat, scope: Record) -> _Part:
        count = repeat.count.value(scope)
        if not all(map(is_plain_line, repeat.body)):
            raise TooManyError("inputs with an array or a list inside a repeated part cannot be listed")
        names = single_names(repeat.body)
        found = _at_most(_MOST_RECORDS, self._assignments(names, {}, scope)) if count else []
        records = [{name: each[name] for name in names} for each in found]
        fillings = _Fillings([range(len(records))] * count, {})
        return _Part(
            repeat.key, fillings.ways, lambda rank: tuple(records[index] for index in fillings.at(rank))
        )


class _Fillings:
    """The ways to give each cell one of its values, so that some values occur a legal number of times."""

    def __init__(self, cells: Sequence[Sequence[Any]], counts: Mapping[Any, Domain]) -> None:
        self._cells, self._counts = cells, list(counts.items())
        self._steps = cache(self._find_steps)
        self._start = (0,) * len(counts)
        self.ways = self._ways(0, self._start)

    def _ways(self, index: int, seen: tuple[int, ...]) -> int:
        if index == len(self._cells):
            return int(all(count.has(times) for times, (_, count) in zip(seen, self._counts, strict=True)))
        return sum(ways for _, _, ways in self._steps(index, seen))

    def _find_steps(self, index: int, seen: tuple[int, ...]) -> list[tuple[Any, tuple[int, ...], int]]:
        """For each value of one cell: the counts with it, and the ways to fill the later cells."""
        steps, ways = [], cache(self._ways)
        for value in self._cells[index]:
            after = tuple(
                self._counted(times + (value == own), count)
                for times, (own, count) in zip(seen, self._counts, strict=True)
            )
            if all(
                times <= count.nearest(len(self._cells))
                for times, (_, count) in zip(after, self._counts, strict=True)
            ):
                steps.append((value, after, ways(index + 1, after)))
        return steps

    def _counted(self, times: int, count: Domain) -> int:
        """Above the least count, with no upper limit, all counts are alike."""
        is_open = count.listed is None and not count.excluded and count.high >= len(self._cells)
        return min(times, count.low) if is_open else times

    def at(self, rank: int) -> list[Any]:
        values, seen = [], self._start
        for index in range(len(self._cells)):
            for value, after, ways in self._steps(index, seen):
                if rank < ways:
                    values.append(value)
                    seen = after
                    break
                rank -= ways
        return values


def _listed(domain: Domain, name: str) -> Sequence[Any]:
    if domain.size > _WIDEST:
        raise TooManyError(f"{name} has too many values to try them all")
    return domain.values()


def _at_most(most: int, found: Iterator[Record]) -> list[Record]:
    listed = list(islice(found, most + 1))
    if len(listed) > most:
        raise TooManyError("its single numbers have too many values to try them all")
    return listed
