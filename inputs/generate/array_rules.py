"""What an array must satisfy once the fields before it are known, and how to change its cells to do so."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from math import prod
from typing import Any

from mazefuzz.inputs.bounds import Bound
from mazefuzz.inputs.constraints import Distinct, Symmetric
from mazefuzz.inputs.expressions import Cell, Count, Each, Scope, UndefinedError
from mazefuzz.inputs.fields.domain import Domain
from mazefuzz.inputs.generate.choices import Choices
from mazefuzz.inputs.layout import Field, scopes
from mazefuzz.inputs.spec import InputSpec

_RARE = 4
"""A value that may occur at most this often, or as a fixed count, is placed one by one."""


class DeadEndError(Exception):
    """The values so far leave no legal way to go on."""


class ArrayRules:
    def __init__(self, spec: InputSpec, field: Field, scope: Scope, bounds: Iterable[Bound]) -> None:
        self.sizes: list[int] = [size.value(scope) for size in field.sizes]
        self.count = prod(self.sizes)
        self.domain = spec.domains[field.name]
        """Of each cell that has no domain of its own."""
        self.cell_domains: dict[int, Domain] = {}
        self.counts: dict[Any, Domain] = {}
        """How often a value may occur."""
        whole = [check.constraint for check in spec.checks_at[field.name]]
        self._is_symmetric = any(isinstance(each, Symmetric) for each in whole)
        self._is_distinct = any(isinstance(each, Distinct) and len(each.columns) == 1 for each in whole)
        depth = len(spec.layout.places[field.name].path)
        try:
            for bound in sorted(bounds, key=lambda bound: not bound.is_whole):
                if bound.is_whole and not self.count:
                    continue  # An empty array keeps any bound on its values, even an undefined one.
                path = max((spec.layout.places[name].path for name in bound.constraint.names), key=len)
                for inner in scopes(scope, path[depth:]):
                    self._apply(bound, inner)
        except ArithmeticError:
            raise DeadEndError from None
        domains = [*self.cell_domains.values(), *self.counts.values()]
        if self.count:
            domains.append(self.domain)
        if min(self.sizes) < 0 or not all(domain.size for domain in domains):
            raise DeadEndError

    def _apply(self, bound: Bound, scope: Scope) -> None:
        target, condition = bound.target, (bound.symbol, bound.other.value(scope))
        if bound.is_whole:
            self.domain = self.domain.where(*condition) if bound.other.names else self.domain
        elif isinstance(target, Count):
            value = target.parts[1].constant
            self.counts[value] = self.counts.get(value, Domain(0, self.count)).where(*condition)
        else:
            for index in self._indices(target, scope):
                self.cell_domains[index] = self.cell_domains.get(index, self.domain).where(*condition)

    def _indices(self, target: object, scope: Scope) -> list[int]:
        if isinstance(target, Each):
            height, width = self.sizes
            return [row * width + column for row, column in target.places(height, width)]
        assert isinstance(target, Cell)
        index = 0
        for part, size in zip(target.parts, self.sizes, strict=True):
            position = part.value(scope)
            if not 1 <= position <= size or position % 1:
                raise UndefinedError
            index = index * size + int(position) - 1
        return [index]

    @property
    def common(self) -> Domain:
        """The values that may fill the array freely."""
        domain = self.domain
        for value, count in self.counts.items():
            if count.size == 1 or count.nearest(self.count) <= min(_RARE, self.count - 1):
                domain = domain.where("!=", value)
        return domain if domain.size else self.domain

    def repaired(self, cells: list[Any], choices: Choices, has_far_ends: bool = False) -> list[Any]:
        """Changes as few cells as it can. With `has_far_ends`, rare values go to the first and last cells."""
        if wrong := {value: self.domain.nearest(value) for value in set(cells) if not self.domain.has(value)}:
            cells = [wrong.get(value, value) for value in cells]
        for index, domain in self.cell_domains.items():
            cells[index] = domain.nearest(cells[index])
        if self._is_distinct:
            self._make_distinct(cells, choices)
        for position, (value, count) in enumerate(self.counts.items()):
            present = cells.count(value)
            wanted = count.nearest(present)
            if wanted < present:
                self._remove(cells, value, present - wanted, choices)
            elif wanted > present:
                end = (1 if position % 2 else -1) if has_far_ends else 0
                self._add(cells, value, wanted - present, self._free_cells(choices, end))
        if self._is_symmetric and len(set(self.sizes)) == 1:
            side = self.sizes[0]
            cells = [
                cells[min(row, column) * side + max(row, column)]
                for row in range(side)
                for column in range(side)
            ]
        return cells

    def with_rare_values(self, cells: list[Any], choices: Choices) -> list[Any]:
        """Adds a random legal number of each value that `common` leaves out and that need not occur."""
        common = self.common
        for value, count in self.counts.items():
            if count.size > 1 and not common.has(value) and self.domain.has(value):
                for index in choices.picks(range(self.count), count.nearest(choices.below(_RARE + 1))):
                    cells[index] = value
        return cells

    def _allows(self, index: int, value: Any) -> bool:
        return self.cell_domains.get(index, self.domain).has(value)

    def _free_cells(self, choices: Choices, end: int) -> Iterator[int]:
        """Yields every cell: from one end, or else random ones first."""
        if end:
            yield from range(self.count)[::end]
        for _ in range(2 * self.count):
            yield choices.below(self.count)
        yield from range(self.count)

    def _add(self, cells: list[Any], value: Any, missing: int, indices: Iterator[int]) -> None:
        spare = {other: cells.count(other) - count.nearest(0) for other, count in self.counts.items()}
        for index in indices:
            old = cells[index]
            if old != value and spare.get(old, 1) > 0 and self._allows(index, value):
                cells[index], missing = value, missing - 1
                if old in spare:
                    spare[old] -= 1
                if not missing:
                    return
        raise DeadEndError

    def _remove(self, cells: list[Any], value: Any, surplus: int, choices: Choices) -> None:
        others = self.common.where("!=", value)
        if not others.size:
            others = self.domain.where("!=", value)
        if not others.size:
            raise DeadEndError
        filler = others.nearest(value)
        places = [index for index, cell in enumerate(cells) if cell == value and self._allows(index, filler)]
        if len(places) < surplus:
            raise DeadEndError
        for index in choices.sample(places, surplus):
            cells[index] = filler

    def _make_distinct(self, cells: list[Any], choices: Choices) -> None:
        if self.count > self.domain.size:
            raise DeadEndError
        seen: set[Any] = set()
        repeats = []
        for index in chain(
            self.cell_domains, (index for index in range(self.count) if index not in self.cell_domains)
        ):
            if cells[index] in seen:
                repeats.append(index)
            seen.add(cells[index])
        unused = [
            value
            for value in self._values_from(min(seen, default=0), len(seen) + len(repeats))
            if value not in seen
        ]
        for index, value in zip(repeats, choices.sample(unused, len(repeats)), strict=True):
            cells[index] = value

    def _values_from(self, start: Any, count: int) -> Sequence[Any]:
        """At least `count` values of the domain, near `start`."""
        domain = self.domain
        if domain.listed is None:
            count += len(domain.excluded)
            low = max(domain.low, min(start, domain.high - count + 1))
            domain = domain._replace(low=low, high=min(domain.high, low + count - 1))
        return domain.values()
