"""Looks for the causes that only a solver of mazes can have."""

from collections.abc import Sequence
from functools import partial

from mazefuzz.fuzz.causes.diagnosis import Diagnosis
from mazefuzz.fuzz.causes.evidence import Observation, observations_of
from mazefuzz.fuzz.mazes.causes.answer_diagnosis import AnswerDiagnosis
from mazefuzz.fuzz.mazes.causes.late_marking import follows_shortest_paths, has_many_shortest_paths
from mazefuzz.fuzz.mazes.causes.size_probes import MEASURES, probes
from mazefuzz.fuzz.mazes.sizes import Sizes
from mazefuzz.fuzz.mazes.space import MazeSpace
from mazefuzz.fuzz.trial import Trial
from mazefuzz.maze.grid import mazes_of
from mazefuzz.maze.outcome import Kind

# Each step stops once this part of the diagnosis's time is gone, to leave time for the steps after it.
_ANSWERS_DEADLINE, _LATE_MARKING_DEADLINE = 0.8, 0.9


class MazeDiagnosis(Diagnosis):
    _space: MazeSpace

    @property
    def _sizes(self) -> Sizes:
        return self._space.sizes

    def _find_others(self, counterexamples: Sequence[Trial], known: Sequence[Observation]) -> None:
        self._find_late_marking(counterexamples)
        self._find_mistake(counterexamples, known)
        self._find_boundary(counterexamples, known, MEASURES, partial(probes, self._space.problem))

    def _find_late_marking(self, counterexamples: Sequence[Trial]) -> None:
        cases = [each.case for each in counterexamples if each.is_big_cost and len(each.case) == 1]
        if not cases:
            return
        if cause := follows_shortest_paths(self._sizes, self._try, self._alarm(_LATE_MARKING_DEADLINE)):
            self.causes |= {case: cause for case in cases if has_many_shortest_paths(mazes_of(case)[0])}

    def _find_mistake(self, counterexamples: Sequence[Trial], known: Sequence[Observation]) -> None:
        has_wrong_answer = any(each.kind == Kind.WRONG_ANSWER for each in counterexamples)
        if not (self._sizes.problem.has_rules and has_wrong_answer):
            return
        # The models predict only numbers.
        observed = observations_of(counterexamples)
        wrong = [each for each in observed if isinstance(each.given, int | float)]
        if not wrong or not all(isinstance(each.given, int | float | None) for each in known):
            return
        diagnosis = AnswerDiagnosis(self._sizes, wrong, known, self._choices)
        if found := diagnosis.conclude(self._observe, self._alarm(_ANSWERS_DEADLINE), self._most_rounds):
            self.causes |= {(each.maze,): found.cause for each in found.counterexamples}
