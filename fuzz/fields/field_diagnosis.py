"""Looks for a limit on size, if an input is one grid of a few symbols. Others have too many measures."""

from collections.abc import Iterator, Sequence
from functools import partial

from mazefuzz.fuzz.causes.boundary import Measure, ProbeSizes
from mazefuzz.fuzz.causes.diagnosis import Diagnosis
from mazefuzz.fuzz.causes.evidence import Observation
from mazefuzz.fuzz.fields.space import FieldSpace
from mazefuzz.fuzz.trial import Trial
from mazefuzz.inputs.expressions import flatten
from mazefuzz.maze.input import Input

_MOST_SYMBOLS = 6
_PATTERNS = ("lowest", "highest", "snake", "scattered")


class FieldDiagnosis(Diagnosis):
    _space: FieldSpace

    def _find_others(self, counterexamples: Sequence[Trial], known: Sequence[Observation]) -> None:
        spec = self._space.spec
        grid, layout = spec.layout.grid, spec.layout
        if grid is None or len(grid.sizes) > 2 or layout.repeats or self._space.problem.has_generator:
            return
        is_only_a_grid = layout.fields.keys() <= {grid.name, layout.count_name, *map(str, grid.sizes)}
        if is_only_a_grid and spec.domains[grid.name].size <= _MOST_SYMBOLS:
            measures = [
                Measure(
                    partial(_count, grid.name, symbol),
                    100,
                    f"with up to {{:,}} of `{_in_a_template(symbol)}`",
                    "a queue, a list or a recursion limit",
                )
                for symbol in spec.domains[grid.name].values()
            ]
            self._find_boundary(counterexamples, known, measures, self._probes)

    def _probes(self, sizes: ProbeSizes) -> Iterator[Input]:
        for size in dict.fromkeys([*sizes.thin, *sizes.square, *sizes.nearly]):
            made = (self._space.extremes.recipe(pattern, 0).make(size) for pattern in _PATTERNS)
            yield from filter(None, made)


def _count(name: str, symbol: object, seen: Observation) -> int:
    return flatten(seen.maze.values[name], 2).count(symbol)


def _in_a_template(symbol: object) -> str:
    return str(symbol).replace("{", "{{").replace("}", "}}")
