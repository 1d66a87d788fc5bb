"""After a search, this finds the cause of each counterexample, and a similar maze that passes."""

from collections.abc import Callable, Sequence

from mazefuzz.fuzz.evaluation.evaluator import Evaluator
from mazefuzz.fuzz.evaluation.timeouts import GRACE
from mazefuzz.fuzz.mazes.causes.answer_diagnosis import AnswerDiagnosis
from mazefuzz.fuzz.mazes.causes.boundary import find_boundary
from mazefuzz.fuzz.mazes.causes.evidence import Evidence, Observation, observations_of
from mazefuzz.fuzz.mazes.causes.late_marking import follows_shortest_paths, has_many_shortest_paths
from mazefuzz.fuzz.mazes.causes.neighbours import neighbours
from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.fuzz.mazes.sizes import Sizes
from mazefuzz.fuzz.result import Cause
from mazefuzz.fuzz.settings import Settings
from mazefuzz.fuzz.trial import EXHAUSTION, Limit, Origin, Proposal, Trial, Verdict
from mazefuzz.maze.grid import Case, Maze
from mazefuzz.maze.outcome import Kind

SHARE = 0.1
"""The diagnosis takes at most this share of the budget."""
ORIGIN = Origin("diagnosis")
_MOST_ROUNDS, _FEW_ROUNDS = 60, 8
_NEIGHBOURS_PER_BATCH, _MOST_NEIGHBOURS = 4, 40
# Each step stops once this part of the diagnosis's time is gone, to leave time for the steps after it.
_ANSWERS_DEADLINE, _LATE_MARKING_DEADLINE, _BOUNDARY_DEADLINE = 0.8, 0.9, 0.95


class Diagnosis:
    def __init__(self, sizes: Sizes, search: Evaluator, evidence: Evidence, settings: Settings) -> None:
        self.causes: dict[Case, Cause] = {}
        self.passing: dict[Case, Maze] = {}
        self.trials: list[Trial] = []
        self._sizes = sizes
        self._evidence = evidence
        self._budget = search.budget
        self._evaluator = search.aside()
        self._choices = SeededChoices(f"{settings.seed} diagnosis")
        self._most_rounds = _FEW_ROUNDS if settings.fail_fast or not self._budget.timed else _MOST_ROUNDS
        self._end = 0.0

    def run(self, counterexamples: Sequence[Trial]) -> None:
        self._budget.set_aside(0)
        left = self._budget.seconds_left() + self._budget.seconds(GRACE)
        self._end = self._budget.elapsed() + min(left, self._budget.seconds(SHARE))
        known = self._evidence.observations()
        self._find_stale_state(counterexamples, known)
        self._find_late_marking(counterexamples)
        self._find_mistake(counterexamples, known)
        self._find_boundary(counterexamples, known)
        for counterexample in counterexamples:
            self._find_passing(counterexample)

    def _find_stale_state(self, counterexamples: Sequence[Trial], known: Sequence[Observation]) -> None:
        if not all(each.passed for each in known):
            return
        for counterexample in counterexamples:
            if len(counterexample.case) == 1 or counterexample.kind in (*EXHAUSTION, Kind.FLAKY):
                continue
            alone = [trial for maze in counterexample.case for trial in self._try([maze], Limit.FULL)]
            if all(trial.verdict == Verdict.PASSED for trial in alone):
                self.causes[counterexample.case] = _stale_state(agreed=len(known) + len(alone))

    def _find_late_marking(self, counterexamples: Sequence[Trial]) -> None:
        cases = [each.case for each in counterexamples if each.is_big_cost and len(each.case) == 1]
        if not cases:
            return
        if cause := follows_shortest_paths(self._sizes, self._try, self._alarm(_LATE_MARKING_DEADLINE)):
            self.causes |= {case: cause for case in cases if has_many_shortest_paths(case[0])}

    def _find_mistake(self, counterexamples: Sequence[Trial], known: Sequence[Observation]) -> None:
        has_wrong_answer = any(each.kind == Kind.WRONG_ANSWER for each in counterexamples)
        if not (self._sizes.problem.has_rules and has_wrong_answer):
            return
        # The models predict only numbers.
        observed = observations_of(counterexamples)
        wrong = [each for each in observed if isinstance(each.given, int) and isinstance(each.true, int)]
        if not wrong or not all(isinstance(each.given, int | None) for each in known):
            return
        diagnosis = AnswerDiagnosis(self._sizes, wrong, known, self._choices)
        if found := diagnosis.conclude(self._observe, self._alarm(_ANSWERS_DEADLINE), self._most_rounds):
            self.causes |= {(each.maze,): found.cause for each in found.counterexamples}

    def _find_boundary(self, counterexamples: Sequence[Trial], known: Sequence[Observation]) -> None:
        failures = observations_of(counterexamples)
        cases: list[Case] = [(each.maze,) for each in failures]
        if not cases or any(case in self.causes for case in cases):
            return
        everything = [*failures, *known, *observations_of(self.trials)]
        if cause := find_boundary(self._sizes, everything, self._observe, self._alarm(_BOUNDARY_DEADLINE)):
            self.causes |= dict.fromkeys(cases, cause)

    def _find_passing(self, counterexample: Trial) -> None:
        if len(counterexample.case) > 1 or counterexample.kind == Kind.FLAKY or counterexample.is_big_cost:
            return
        is_late = self._alarm(1)
        untried = neighbours(counterexample.case[0])[:_MOST_NEIGHBOURS]
        while untried and not is_late():
            trials = self._try(untried[:_NEIGHBOURS_PER_BATCH])
            del untried[: max(1, len(trials))]
            if passed := [trial for trial in trials if trial.verdict == Verdict.PASSED]:
                self.passing[counterexample.case] = passed[0].case[0]
                return

    def _alarm(self, part: float) -> Callable[[], bool]:
        """Returns a test of whether that part of the time is gone. With --cases it is never true."""
        spare = (1 - part) * self._budget.seconds(SHARE) if self._budget.timed else 0
        return lambda: self._budget.elapsed() > self._end - spare

    def _try(self, mazes: Sequence[Maze], limit: Limit = Limit.MEASURE) -> list[Trial]:
        """It may stop early, and then returns Trials for only the first mazes."""
        trials = self._evaluator.run(Proposal([(maze,) for maze in mazes], ORIGIN, limit)) if mazes else []
        self.trials += trials
        return trials

    def _observe(self, mazes: list[Maze]) -> list[Observation]:
        return observations_of(self._try(mazes))


def _stale_state(agreed: int) -> Cause:
    sentence = (
        f"It passes each maze on its own (all {agreed:,} checked),"
        " but fails when a maze follows another one in the same input."
    )
    advice = "Look for state that is not reset between test cases, and check the loop over them."
    return Cause(name="stale-state", agreed=agreed, sentence=sentence, advice=advice)
