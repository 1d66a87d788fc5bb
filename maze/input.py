"""An Input is one test of a problem. A case is what one run of a solver reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from mazefuzz.inputs.assumptions import Assumption
from mazefuzz.inputs.expressions import Record
from mazefuzz.inputs.size import Extent, Shape, extent_of
from mazefuzz.maze.problem import Problem


class Input:
    """Immutable values for the fields of a problem's layout."""

    problem: Problem
    height: int
    width: int
    """Those of its first grid, or 0 if it has none."""
    area: int
    """The number of its cells and listed values."""

    @property
    def values(self) -> Record:
        """The value of each field, by its name."""
        raise NotImplementedError

    @property
    def text(self) -> str:
        """Its own lines. `input_text` adds what stands around the cases of an input."""
        return self.problem.writer.case(self.values)

    @property
    def size(self) -> Extent:
        return extent_of(self.height, self.width, self.area)

    @property
    def rows(self) -> list[str]:
        """The rows of its first grid, as text."""
        raise NotImplementedError

    @property
    def weight(self) -> int:
        """Of two inputs with the same area, the lighter one counts as the smaller."""
        raise NotImplementedError

    @property
    def tie_break(self) -> tuple[Any, ...]:
        """It orders inputs of the same area and weight, and tells them apart."""
        raise NotImplementedError

    def with_problem(self, problem: Problem) -> Self:
        """`problem` must be equal to its own."""
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), problem=problem)
        return copy


@dataclass(frozen=True, eq=False, repr=False)
class FieldInput(Input):
    """An input that is legal under any layout. Nothing is known of what its values mean."""

    problem: Problem
    record: Record
    was_read: bool = False
    """It came from text, and the search did not make it."""

    def __post_init__(self) -> None:
        grid = self._grid
        height, width = (len(grid), len(grid[0])) if grid else (0, 0)
        vars(self).update(height=height, width=width, area=self.problem.spec.layout.area(self.record))

    @property
    def _grid(self) -> Sequence[Sequence[Any]]:
        """The last two dimensions of its first grid, unless that is in a repeated part."""
        grid = self.problem.spec.layout.grid
        if grid is None or grid.name not in self.record:
            return ()
        rows = self.record[grid.name]
        for _ in grid.sizes[2:]:
            rows = rows[0]
        return rows  # type: ignore[no-any-return]

    @property
    def values(self) -> Record:
        return self.record

    @cached_property
    def text(self) -> str:
        return super().text

    @property
    def rows(self) -> list[str]:
        grid = self.problem.spec.layout.grid
        return [self.problem.spec.kinds[grid.name].write(row) for row in self._grid] if grid else []

    @cached_property
    def weight(self) -> int:
        return self.problem.spec.weight(self.record)

    @property
    def tie_break(self) -> tuple[Any, ...]:
        return self.height, self.text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FieldInput) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __repr__(self) -> str:
        return f"Input({self.text!r})"


@dataclass(frozen=True)
class VerbatimInput(Input):
    """Text from the user's generator that fits no layout. It can be run and saved, but not shrunk."""

    problem: Problem
    verbatim: str

    def __post_init__(self) -> None:
        vars(self).update(height=0, width=0, area=max(1, len(self.verbatim.split())))

    @property
    def values(self) -> Record:
        return {}

    @property
    def text(self) -> str:
        return self.verbatim

    @property
    def size(self) -> Extent:
        return Shape(0, 0, self.area)

    @property
    def rows(self) -> list[str]:
        return []

    @property
    def weight(self) -> int:
        return len(self.verbatim)

    @property
    def tie_break(self) -> tuple[Any, ...]:
        return 0, self.verbatim


Case = tuple[Input, ...]
"""One input, or several where the problem allows it."""


def input_text(case: Case) -> str:
    """Exactly the bytes that a judge would send."""
    first = case[0]
    if len(case) == 1 and (first.problem.cases == "one" or isinstance(first, VerbatimInput)):
        return first.text
    return first.problem.writer.text([each.text for each in case])


def broken_assumptions(case: Case) -> tuple[Assumption, ...]:
    problem = case[0].problem
    if not problem.guesses or any(isinstance(each, VerbatimInput) for each in case):
        return ()
    return problem.assumptions.broken_by(tuple(each.values for each in case))


def may_be_illegal(case: Case) -> bool:
    """Whether it goes beyond what the samples or the generator have shown to be legal."""
    problem = case[0].problem
    if problem.has_generator and problem.is_guessed:
        return any(isinstance(each, FieldInput) and not each.was_read for each in case)
    return bool(broken_assumptions(case))


def with_problem(case: Case, problem: Problem) -> Case:
    return tuple(each.with_problem(problem) for each in case)


def case_area(case: Case) -> int:
    return case[0].area if len(case) == 1 else sum(each.area for each in case)


def largest_area(cases: Sequence[Case]) -> int:
    # This runs on every batch, so the common case of one input avoids a call.
    return max([case[0].area if len(case) == 1 else case_area(case) for case in cases])


CaseOrder = tuple[int, int, int, list[tuple[Any, ...]]]


def case_order(case: Case) -> CaseOrder:
    """The sort key that defines "smaller": fewer inputs, then area, weight and text."""
    return len(case), case_area(case), sum(each.weight for each in case), [each.tie_break for each in case]
