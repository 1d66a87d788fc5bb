"""An InputSpec is a layout and the constraints on its fields."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

from mazefuzz.inputs.bounds import (
    Bound,
    bounds_on,
    contradiction,
    find_intervals,
    implied_by_layout,
    implied_by_sums,
)
from mazefuzz.inputs.constraints import Comparison, Constraint
from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.expressions import ENDLESS, Intervals, Record, Scope, flatten
from mazefuzz.inputs.fields.domain import Domain
from mazefuzz.inputs.fields.kind import Kind
from mazefuzz.inputs.fields.letters import PRINTABLE, Letters
from mazefuzz.inputs.fields.numbers import Numbers
from mazefuzz.inputs.layout import ANSWER, CASES, Layout, scopes
from mazefuzz.inputs.syntax.constraint_parser import fields_with_alphabet, parse_constraints

MOST_LINES = 400
"""Of constraints."""
_DECIMAL = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")


class Check(NamedTuple):
    """A constraint, with the place at which all of its names are known."""

    constraint: Constraint
    last: str
    """The last of its names in the layout."""
    path: tuple[str, ...]
    """It must hold in each record of these repeats."""

    def holds(self, scope: Scope, depth: int = 0) -> bool:
        """`scope` is already inside the first `depth` repeats of the path."""
        if depth >= len(self.path):
            return self.constraint.holds(scope)
        return all(map(self.constraint.holds, scopes(scope, self.path[depth:])))


@dataclass(frozen=True)
class InputSpec:
    layout: Layout
    where: tuple[str, ...] = ()
    letters: Mapping[str, Letters] = field(default_factory=dict, hash=False)
    """The fields that are known to hold letters, even if no constraint gives their alphabet."""

    def __post_init__(self) -> None:
        if len(self.where) > MOST_LINES:
            raise InputError(f"there may be at most {MOST_LINES} constraints")

    def __reduce__(self) -> tuple[object, ...]:
        """What it has worked out is quick to work out again, and need not be sent to a worker."""
        return InputSpec, (self.layout, self.where, self.letters)

    def also(self, lines: Iterable[str]) -> "InputSpec":
        return replace(self, where=(*self.where, *lines))

    @cached_property
    def letter_fields(self) -> frozenset[str]:
        return frozenset(self.letters).union(
            *(fields_with_alphabet(line, self.layout) for line in self.where)
        )

    def checks_of(self, line: str) -> list[Check]:
        return list(map(self._placed, parse_constraints(line, self.layout, self.letter_fields)))

    def _placed(self, constraint: Constraint) -> Check:
        places = {name: self.layout.places[name] for name in constraint.names}
        last = max(places, key=lambda name: places[name].order)
        return Check(constraint, last, max((place.path for place in places.values()), key=len))

    @cached_property
    def given(self) -> list[Check]:
        """The constraints of `where`."""
        return [check for line in self.where for check in self.checks_of(line)]

    @cached_property
    def checks(self) -> list[Check]:
        """All the constraints on the input itself, in the order of the layout."""
        if sized := sorted(self.letter_fields & {*self.layout.size_names, self.layout.count_name}):
            raise InputError(f"{sized[0]} is a size, so it cannot have an alphabet")
        given = [check.constraint for check in self.given if check.last != ANSWER]
        constraints = dict.fromkeys(
            [*given, *implied_by_sums(given, self.layout), *implied_by_layout(self.layout)]
        )
        return sorted(map(self._placed, constraints), key=lambda check: self.layout.places[check.last].order)

    @cached_property
    def comparisons(self) -> list[Comparison]:
        return [check.constraint for check in self.checks if isinstance(check.constraint, Comparison)]

    @cached_property
    def checks_at(self) -> Mapping[str, list[Check]]:
        """By the field or the repeat after which they can be checked."""
        grouped = defaultdict(list)
        for check in self.checks:
            grouped[check.last].append(check)
        return grouped

    @cached_property
    def on_answer(self) -> list[Constraint]:
        return [check.constraint for check in self.given if check.last == ANSWER]

    @cached_property
    def intervals(self) -> Intervals:
        numbers = [name for name in self.layout.fields if name not in self.letter_fields]
        return find_intervals(self.layout, [check.constraint for check in self.checks], numbers)

    @cached_property
    def bounds(self) -> Mapping[str, list[Bound]]:
        """What each field must satisfy, given the earlier ones."""
        return {
            name: [
                bound
                for check in self.checks_at[name]
                for bound in bounds_on(name, check.constraint, self.intervals)
            ]
            for name in self.layout.fields
        }

    @cached_property
    def moving_bounds(self) -> Mapping[str, list[Bound]]:
        """The bounds on a whole field that depend on earlier fields, but not on each record of a list."""
        places = self.layout.places
        return {
            name: [
                bound
                for bound in bounds
                if bound.is_whole
                and bound.other.names
                and all(len(places[other].path) <= len(places[name].path) for other in bound.other.names)
            ]
            for name, bounds in self.bounds.items()
        }

    @cached_property
    def unenforced(self) -> Mapping[str, list[Check]]:
        """For each field, the checks that a value from within its bounds may still fail."""
        found = {}
        for name, bounds in self.bounds.items():
            direct = [bound for bound in bounds if bound.is_whole and bound.target in bound.constraint.terms]
            enforced = {
                bound.constraint
                for bound in direct
                if bound in self.moving_bounds[name] or not bound.other.names
            }
            found[name] = [check for check in self.checks_at[name] if check.constraint not in enforced]
        return found

    @cached_property
    def domains(self) -> Mapping[str, Domain]:
        """The values that each field can have, whatever the others are."""
        domains = {}
        for name in self.layout.fields:
            domain = Domain() if name in self.letter_fields else Domain(*self.intervals[name])
            fixed = [bound for bound in self.bounds[name] if bound.is_whole and not bound.other.names]
            if name in self.letter_fields and not any(bound.symbol == "in" for bound in fixed):
                domain = Domain(listed=self.letters[name].alphabet if name in self.letters else PRINTABLE)
            for bound in sorted(fixed, key=lambda bound: bound.symbol != "in"):
                domain = domain.where(bound.symbol, bound.other.value({}))
            if not domain.size:
                raise contradiction(name, (bound.constraint for bound in fixed))
            domains[name] = domain
        return domains

    @cached_property
    def kinds(self) -> Mapping[str, Kind]:
        kinds: dict[str, Kind] = {}
        for name, declared in self.layout.fields.items():
            if name not in self.letter_fields:
                kinds[name] = Numbers()
                continue
            known = self.letters.get(name, Letters((), declared.is_spaced))
            kinds[name] = replace(known, alphabet=tuple(self.domains[name].values()))
        return kinds

    def require_bounds(self) -> None:
        """Inputs can be made only if every number has a range."""
        for name, domain in self.domains.items():
            missing = [
                word for word, end in (("lower", domain.low), ("upper", domain.high)) if abs(end) == ENDLESS
            ]
            if missing and domain.listed is None:
                declared = self.layout.fields[name]
                letters = f", or an alphabet, as in {name} in '.#'" if declared.sizes else ""
                unstated = "" if declared.is_stated else ", which the input does not state,"
                raise InputError(
                    f"{name}{unstated} has no {' or '.join(missing)} bound."
                    f" Give it a range, as in 1 <= {name} <= 100{letters}"
                )
        if count := self.layout.count_name:
            holds_for_one = all(check.holds({count: 1}) for check in self.checks_at[count])
            if not (holds_for_one and self.domains[count].has(1)):
                raise InputError(f"{count} must be allowed to be 1, since each case is tried alone")

    def violation(self, cases: tuple[Record, ...]) -> Constraint | None:
        """Returns the first constraint that an input with these cases breaks."""
        whole = self.layout.whole(cases)
        first = {**whole, **cases[0]}
        for check in self.checks:
            is_one_case = len(cases) == 1 and check.path[:1] == (CASES,)
            if not (check.holds(first, depth=1) if is_one_case else check.holds(whole)):
                return check.constraint
        return None

    def holds_in_all(self, line: str, cases: Iterable[Record]) -> bool:
        """Whether a constraint on single cases holds in each of these."""
        checks = self.checks_of(line)
        return all(check.holds(case, depth=1) for case in cases for check in checks)

    def values_of(self, name: str, case: Record) -> list[Any]:
        """Every value that a field has in a case."""
        rank, path = len(self.layout.fields[name].sizes), self.layout.places[name].path
        found = [scope[name] for scope in scopes(case, path[1:])]
        return [value for array in found for value in flatten(array, rank)] if rank else found

    def weight(self, case: Record) -> int:
        """Of two cases with the same area, the one with the lower weight is the simpler."""
        names = (name for name in self.layout.fields if name != self.layout.count_name)
        return sum(self.kinds[name].weight(self.values_of(name, case)) for name in names)


def allows_answer(constraint: Constraint, word: str) -> bool:
    """`word` is one word of an output. Text is never within a range of numbers."""
    try:
        return constraint.holds({ANSWER: Decimal(word) if _DECIMAL.fullmatch(word) else word})
    except TypeError:
        return False
