"""Makes a legal case, field by field. Each field's bounds depend only on the fields before it."""

from collections.abc import Sequence
from typing import Any

from mazefuzz.inputs.constraints import Distinct
from mazefuzz.inputs.expressions import Record, Scope, flatten, sizes_of
from mazefuzz.inputs.fields.domain import Domain
from mazefuzz.inputs.generate.array_rules import ArrayRules, DeadEndError
from mazefuzz.inputs.generate.choices import Choices
from mazefuzz.inputs.generate.patterns import PATTERNS, Pattern, random_pattern
from mazefuzz.inputs.generate.scale import MOST_VALUES, Scale
from mazefuzz.inputs.layout import CASES, Block, Field, Line, Repeat
from mazefuzz.inputs.spec import Check, InputSpec

_TRIES_OF_A_LINE, _TRIES_OF_A_RECORD = 8, 20
_AT_A_BOUND = {"lowest": 0, "highest": -1}
"""Under these patterns, single values are at an end of their domain too."""


class Builder:
    """It makes one case."""

    def __init__(
        self, spec: InputSpec, choices: Choices, scale: Scale | None = None, pattern: str = ""
    ) -> None:
        """`scale` gives the sizes that a template lacks. A `pattern` makes an extreme input."""
        self._spec, self._choices, self._scale, self._pattern = spec, choices, scale, pattern
        self._styles: dict[str, int] = {}
        self._palettes: dict[tuple[str, Domain], Sequence[Any]] = {}
        self._is_crowded = False
        """Distinct records have used up a tiny palette."""
        self._values_left = MOST_VALUES
        self._needs_check = bool(spec.checks_at[CASES])

    def build(self, template: Scope | None = None) -> Record | None:
        """Keeps the values of `template` as far as they are legal. Returns None at a dead end."""
        try:
            case = self._block(
                self._spec.layout.body, {self._spec.layout.count_name: 1}, template or {}, depth=1
            )
        except DeadEndError:
            return None
        return None if self._needs_check and self._spec.violation((case,)) else case

    def _block(self, block: Block, outer: Scope, template: Scope, depth: int) -> Record:
        scope = dict(outer)
        for node in block:
            if isinstance(node, Repeat):
                self._repeat(node, scope, template.get(node.key, ()), depth)
            else:
                self._line(node, scope, template, depth)
        for name in outer:
            del scope[name]
        return scope

    def _line(self, line: Line, scope: Record, template: Scope, depth: int) -> None:
        for attempt in range(_TRIES_OF_A_LINE):
            try:
                for field in line.fields:
                    if not field.is_fixed:
                        make = self._array if field.sizes else self._value
                        scope[field.name] = make(field, scope, template.get(field.name), attempt)
                        self._require(self._spec.unenforced[field.name], scope, depth)
                return
            except DeadEndError:
                if line.has_arrays and attempt:
                    break
        raise DeadEndError

    def _require(self, checks: list[Check], scope: Scope, depth: int) -> None:
        for check in checks:
            if not check.holds(scope, depth):
                raise DeadEndError

    def _value(self, field: Field, scope: Scope, wanted: Any, attempt: int) -> Any:
        name, choices = field.name, self._choices
        domain = self._spec.domains[name]
        try:
            for bound in self._spec.moving_bounds[name]:
                domain = domain.where(bound.symbol, bound.other.value(scope))
        except ArithmeticError:
            raise DeadEndError from None
        if not domain.size:
            raise DeadEndError
        if wanted is None and name in self._spec.layout.size_names:
            wanted = self._scale.size_for(name, domain, choices) if self._scale else 1
        elif wanted is None and self._pattern in _AT_A_BOUND and not attempt:
            wanted = self._spec.kinds[name].whole(domain)[_AT_A_BOUND[self._pattern]]
        if wanted is not None and (not attempt or isinstance(wanted, int)):
            # After a dead end it moves further and further away.
            return domain.nearest(wanted + choices.between(-attempt, attempt) if attempt else wanted)
        return domain.nearest(choices.pick(self._palette(name, domain, is_retry=attempt > 2)))

    def _palette(self, name: str, domain: Domain, is_retry: bool = False) -> Sequence[Any]:
        kind = self._spec.kinds[name]
        if is_retry or self._pattern:
            return kind.whole(domain)
        if (name, domain) not in self._palettes:
            if name not in self._styles:
                self._styles[name] = self._choices.below(100)
            palette = (
                kind.whole(domain)
                if self._is_crowded
                else kind.palette(domain, self._styles[name], self._choices)
            )
            self._palettes[name, domain] = palette
        return self._palettes[name, domain]

    def _array(self, field: Field, scope: Scope, wanted: Any, attempt: int) -> Any:
        rules = ArrayRules(self._spec, field, scope, self._spec.bounds[field.name])
        self._values_left -= rules.count
        if self._values_left < 0:
            raise DeadEndError
        choices = self._choices.for_terrain(rules.count)
        if not rules.count:
            cells = []
        elif wanted:
            cells = rules.repaired(
                list(flatten(_resized(wanted, rules.sizes, choices), len(rules.sizes))), choices
            )
        else:
            pattern: Pattern = PATTERNS[self._pattern] if self._pattern else random_pattern(self._choices)
            palette = self._palette(field.name, rules.common)
            cells = pattern(palette, rules.count // rules.sizes[-1], rules.sizes[-1], choices)
            cells = rules.repaired(rules.with_rare_values(cells, choices), choices, bool(self._pattern))
        return shaped(cells, rules.sizes, self._spec, field)

    def _repeat(self, repeat: Repeat, scope: Record, templates: Sequence[Scope], depth: int) -> None:
        count = repeat.count.value(scope)
        self._values_left -= count
        if self._values_left < 0:
            raise DeadEndError
        checks, records = self._spec.checks_at[repeat.key], list[Record]()
        distinct = [check.constraint for check in checks if isinstance(check.constraint, Distinct)]
        seen: set[tuple[Any, ...]] = set()
        outer_choices, self._choices = self._choices, self._choices.for_terrain(count)
        for index in range(count):
            record = self._record(
                repeat, scope, templates[index] if index < len(templates) else {}, depth, distinct, seen
            )
            if record is not None:
                records.append(record)
            elif index >= len(templates):
                break
        self._choices = outer_choices
        scope[repeat.key] = tuple(records)
        others = [check for check in checks if check.constraint not in distinct]
        while records and not all(check.holds(scope, depth) for check in others):
            scope[repeat.key] = tuple(records := records[: len(records) * 3 // 4])
        self._require(others, scope, depth)
        if len(records) < count:
            self._shorten(repeat, scope, len(records))

    def _shorten(self, repeat: Repeat, scope: Record, count: int) -> None:
        """The count follows the records that could be made, unless it is a size of something else too."""
        if not self._spec.layout.is_only_count(repeat):
            raise DeadEndError
        scope[str(repeat.count)], self._needs_check = count, True

    def _record(
        self,
        repeat: Repeat,
        scope: Scope,
        template: Scope,
        depth: int,
        distinct: list[Distinct],
        seen: set[tuple[Any, ...]],
    ) -> Record | None:
        """`seen` holds the values that the earlier records have for each of `distinct`."""
        for attempt in range(1 if template else _TRIES_OF_A_RECORD):
            if attempt and self._pattern:
                self._pattern = "scattered"
            try:
                record = self._block(repeat.body, scope, template, depth + 1)
                alone = {**scope, repeat.key: (record,)} if distinct else scope
                keys = [
                    (index, *(column.value(alone)[0] for column in each.columns))
                    for index, each in enumerate(distinct)
                ]
            except (DeadEndError, ArithmeticError):
                continue
            if seen.isdisjoint(keys):
                seen.update(keys)
                return record
            if attempt == _TRIES_OF_A_RECORD // 2:
                self._is_crowded, self._palettes = True, {}
        return None


def shaped(cells: Sequence[Any], sizes: Sequence[int], spec: InputSpec, field: Field) -> Any:
    """Cuts the cells into the nested tuples that a Record holds."""
    array: Sequence[Any] = spec.kinds[field.name].row(cells)
    for size in reversed(sizes[1:]):
        array = tuple([array[at : at + size] for at in range(0, len(array), size)])
    return array


def _resized(array: Sequence[Any], sizes: Sequence[int], choices: Choices) -> Sequence[Any]:
    """Cuts off the end of a dimension that is too long, and repeats lines of one that is too short."""
    for dimension, (size, length) in enumerate(zip(sizes, sizes_of(array, len(sizes)), strict=True)):
        if length != size:
            kept = sorted([*range(min(length, size)), *choices.picks(range(length), max(0, size - length))])
            array = take(array, dimension, kept)
    return array


def take(array: Sequence[Any], dimension: int, indices: Sequence[int]) -> Sequence[Any]:
    """Keeps only these indices of one dimension."""
    if dimension:
        return tuple([take(part, dimension - 1, indices) for part in array])
    kept = [array[index] for index in indices]
    return "".join(kept) if isinstance(array, str) else tuple(kept)
