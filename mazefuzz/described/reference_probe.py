"""Runs the reference, to learn what the samples cannot show."""

from collections.abc import Sequence
from typing import NamedTuple

from mazefuzz.fuzz.fields.space import FieldSpace, NoInputError
from mazefuzz.fuzz.programs.probe_samples import typical_samples
from mazefuzz.fuzz.solver import Solver
from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.maze.input import Case, FieldInput, Input
from mazefuzz.maze.problem import Problem
from mazefuzz.maze.text.writer import answer_text

_SECONDS = 1.0
_OBLONG = ((0, 1), (0, 2), (1, 2), (0, 3), (1, 3))
"""How far each side is above the least."""
_TRIES_OF_A_SIZE = 6


class _Behaviour(NamedTuple):
    """How the reference behaved on the inputs of one layout."""

    failures: int
    is_asymmetric: bool
    """It gave different answers for a grid and its transpose."""

    def is_worse_than(self, other: "_Behaviour") -> bool:
        fails_far_more = self.failures > 2 * other.failures + _TRIES_OF_A_SIZE
        is_alone_asymmetric = self.is_asymmetric and not other.is_asymmetric
        return fails_far_more or (is_alone_asymmetric and self.failures >= other.failures)


class ReferenceProbe:
    def __init__(self, reference: Solver) -> None:
        self._reference = reference

    def outputs(self, cases: Sequence[Case]) -> list[str]:
        """An entry is empty if the reference gave no answer. After one timeout, no more cases are run."""
        outcomes = self._reference.run(cases, fresh=False, seconds=_SECONDS + self._reference.least_limit)
        return [
            answer_text(case[0].problem, outcome.answers) if outcome else ""
            for case, outcome in zip(cases, outcomes, strict=True)
        ]

    def best_of(self, problems: Sequence[Problem]) -> int | None:
        """Which of several layouts the reference reads, if it shows that. A wrong layout upsets it."""
        for index, problem in enumerate(problems):
            if problem.cases == "counted" and self._answers_each_case(problem):
                return index
        rest = {
            index: self._behaviour(problem)
            for index, problem in enumerate(problems)
            if problem.cases != "counted"
        }
        best = [
            index
            for index, ours in rest.items()
            if all(other == index or theirs.is_worse_than(ours) for other, theirs in rest.items())
        ]
        return best[0] if best else None

    def _answers_each_case(self, problem: Problem) -> bool:
        """A first line of 1 is the number of cases if the reference answers twice for a 2."""
        case = typical_samples(problem)[0][:1]
        once, twice = (output.split() for output in self.outputs([case, case * 2]))
        return bool(once) and len(twice) == 2 * len(once)

    def _behaviour(self, problem: Problem) -> _Behaviour:
        space, choices = FieldSpace(problem), SeededChoices(0)
        sizes = [
            space.clamp(space.least.height + rows, space.least.width + columns) for rows, columns in _OBLONG
        ]
        try:
            made = [space.plain(size, choices) for size in sizes * _TRIES_OF_A_SIZE]
        except NoInputError:
            return _Behaviour(failures=2 * len(sizes) * _TRIES_OF_A_SIZE, is_asymmetric=False)
        outputs = self.outputs([(each,) for given in made for each in (given, _transposed(given))])
        pairs = zip(outputs[::2], outputs[1::2], strict=True)
        return _Behaviour(
            outputs.count(""), any(first and second and first != second for first, second in pairs)
        )


def _transposed(given: Input) -> Input:
    """Only an input that is one grid and single numbers can be turned. Another is returned as it is."""
    spec = given.problem.spec
    grid = spec.layout.grid
    if grid is None or given.area != given.height * given.width:
        return given
    height, width = map(str, grid.sizes[-2:])
    if len(grid.sizes) > 2 or not {height, width} <= given.values.keys():
        return given
    rows = tuple(spec.kinds[grid.name].row(column) for column in zip(*given.values[grid.name], strict=True))
    return FieldInput(
        given.problem, given.values | {height: given.width, width: given.height, grid.name: rows}
    )
