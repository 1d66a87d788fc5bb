"""The legal inputs of a layout, in the form that the search needs."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from math import isqrt, sqrt

from mazefuzz.fuzz.fields.extremes import FieldExtremes
from mazefuzz.fuzz.fields.listing import FieldListing
from mazefuzz.fuzz.space.space import Maker, ShrinkPass, Space
from mazefuzz.inputs.assumptions import Assumption
from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.expressions import Record
from mazefuzz.inputs.generate import scale, shrinking
from mazefuzz.inputs.generate.builder import Builder
from mazefuzz.inputs.generate.choices import Choices, SeededChoices
from mazefuzz.inputs.generate.scale import Scale
from mazefuzz.inputs.layout import CASES
from mazefuzz.inputs.size import Size
from mazefuzz.inputs.spec import InputSpec
from mazefuzz.maze.input import Case, FieldInput, Input, broken_assumptions
from mazefuzz.maze.problem import Problem

_TRIES, _TRIES_OF_A_SIZE, _TRIES_FOR_THE_FIRST = 30, 3, 3000
_MOST_REPAIRS = 3
_LARGEST_WITH_NEIGHBOURS, _MOST_NEIGHBOURS = 200, 200
_COST = 3
"""Of an input, relative to a scattered maze."""


class FieldSpace(Space):
    def __init__(
        self, problem: Problem, bound: Size | None = None, relaxed: Assumption | None = None
    ) -> None:
        """Its inputs keep every assumption but `relaxed`."""
        self.problem, self.bound = problem, bound
        self.spec = _bounded(problem.assumptions.relaxed([relaxed] if relaxed else []), bound, problem.name)
        self.least, self.box = scale.box(self.spec)
        self._most_area, self._is_square = scale.most_area(self.spec), scale.is_square(self.spec)
        self.smallest, self.largest = self.clamp(*self.least), self.clamp(*self.box)
        self.listing, self.extremes = FieldListing(problem, self.spec), FieldExtremes(self, self._extreme)
        first, *others = (partial(_smaller_forms, each) for each in shrinking.PASSES)
        self.shrink_passes = (ShrinkPass(first, restarts=True), *map(ShrinkPass, others))
        self._last_made: Input | None = None

    def clamp(self, height: int, width: int) -> Size:
        least, box, most = self.least, self.box, self._most_area
        if self._is_square:
            side = min(max(height, width, *least), *box, isqrt(most))
            return Size(side, side)
        height, width = max(least.height, min(height, box.height)), max(least.width, min(width, box.width))
        if height * width > most:
            height = max(least.height, min(int(height * sqrt(most / (height * width))), most // least.width))
            width = max(least.width, min(width, most // height))
        return Size(height, width)

    def contains(self, given: Input) -> bool:
        return not isinstance(given, FieldInput) or not self.spec.violation((given.record,))

    def allows_together(self, case: Case) -> bool:
        """Only the constraints that name the number of cases, or a sum over them, are left to check."""
        layout = self.spec.layout
        if len(case) == 1 or layout.cases == "one":
            return True
        whole, shared = layout.whole(tuple(each.values for each in case)), {layout.count_name, CASES}
        return all(check.holds(whole) for check in self.spec.checks if check.constraint.names & shared)

    def maker(self, choices: SeededChoices, is_first_stage: bool) -> Maker:
        return Maker(partial(self.plain, choices=choices), _COST)

    def draw(self, choices: Choices, least: Size, most: Size) -> Input:
        height, width = (choices.between(low, max(low, high)) for low, high in zip(least, most, strict=True))
        return self._made(self.clamp(height, width), choices)

    def plain(self, size: Size, choices: SeededChoices) -> Input:
        return self._made(size, choices)

    def _made(self, size: Size, choices: Choices) -> Input:
        """If a size has no room for what the constraints ask, it moves on to larger ones."""
        for attempt in range(_TRIES if self._last_made else _TRIES_FOR_THE_FIRST):
            if attempt == _TRIES_OF_A_SIZE:  # Hypothesis limits how many choices an example may have.
                choices = SeededChoices(choices.below(10_000))
            more = min(attempt // _TRIES_OF_A_SIZE, 12)
            tried = self.clamp(*(side + choices.between(-more // 2, more) for side in size)) if more else size
            if record := Builder(self.spec, choices, Scale(self.spec, tried)).build():
                self._last_made = FieldInput(self.problem, record)
                break
        if self._last_made is None:
            raise NoInputError(
                f"{_TRIES_FOR_THE_FIRST:,} tries gave no input that keeps every constraint."
                " Look for two that contradict each other, or make the inputs with --generator"
            )
        return self._last_made

    def _extreme(self, pattern: str, size: Size, choices: SeededChoices) -> Input | None:
        full = Scale(self.spec, size, is_full=True, is_largest=size == self.largest)
        return self._input(Builder(self.spec, choices, full, pattern).build())

    def near(self, given: Input, choices: SeededChoices) -> Input | None:
        """Returns an input of this Space that is as like the given one as it can be."""
        return self._input(Builder(self.spec, choices).build(given.values))

    def with_fewer_values(self, given: Input) -> Iterator[Input]:
        for template in shrinking.PASSES[0](self.spec, given.values):
            if smaller := self._input(Builder(self.spec, SeededChoices(0)).build(template)):
                yield smaller

    def neighbours(self, given: Input) -> list[Input]:
        if not isinstance(given, FieldInput) or given.area > _LARGEST_WITH_NEIGHBOURS:
            return []
        spec = _spec_for(given)
        legal = (
            record
            for record in shrinking.with_one_cell_changed(spec, given.record)
            if not spec.violation((record,))
        )
        return [FieldInput(self.problem, record) for record in islice(legal, _MOST_NEIGHBOURS)]

    def _input(self, record: Record | None) -> Input | None:
        return FieldInput(self.problem, record) if record else None


class NoInputError(InputError):
    """The constraints leave no input, or too few to find one by chance."""


def _bounded(spec: InputSpec, bound: Size | None, name: str) -> InputSpec:
    """A bound limits every grid. Without a grid, it limits each list to that many values."""
    if bound is None:
        return spec
    layout = spec.layout
    grids = [field for field in layout.fields.values() if len(field.sizes) > 1]
    limits = [limit for grid in grids for limit in zip(map(str, grid.sizes[-2:]), bound, strict=True)]
    limits = limits or [(size, bound.area) for size in sorted(layout.size_names)]
    try:
        bounded = spec.also(f"{size} <= {most}" for size, most in limits)
        bounded.require_bounds()
    except InputError as error:
        raise NoInputError(f"no input of {name} fits in {bound}: {error}") from None
    return bounded


def _spec_for(given: FieldInput) -> InputSpec:
    """Changing an input must not make it break a further assumption."""
    return given.problem.assumptions.relaxed(broken_assumptions((given,)))


def _smaller_forms(shrink_pass: shrinking.Pass, given: Input) -> Iterator[Iterable[Input]]:
    if isinstance(given, FieldInput):
        spec = _spec_for(given)
        yield from (_repairs(given.problem, spec, template) for template in shrink_pass(spec, given.record))


def _repairs(problem: Problem, spec: InputSpec, template: Record) -> Iterator[Input]:
    """If a letter has to be put back, it is tried in a few places."""
    for seed in range(_MOST_REPAIRS):
        record = Builder(spec, SeededChoices(seed)).build(template)
        if record:
            yield FieldInput(problem, record)
        if record in (None, template):
            return
