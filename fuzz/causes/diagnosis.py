"""After a search, this finds the cause of each counterexample, and a similar input that passes."""

from collections.abc import Callable, Iterable, Sequence

from mazefuzz.fuzz.causes.boundary import Measure, ProbeSizes, find_boundary, probe_sizes
from mazefuzz.fuzz.causes.evidence import Evidence, Observation, observations_of
from mazefuzz.fuzz.evaluation.evaluator import Evaluator
from mazefuzz.fuzz.evaluation.timeouts import GRACE
from mazefuzz.fuzz.result import Cause
from mazefuzz.fuzz.settings import Settings
from mazefuzz.fuzz.space.space import Space
from mazefuzz.fuzz.trial import EXHAUSTION, Limit, Origin, Proposal, Trial, Verdict
from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.maze.input import Case, Input, broken_assumptions
from mazefuzz.maze.outcome import Kind

SHARE = 0.1
"""The diagnosis takes at most this share of the budget."""
ORIGIN = Origin("diagnosis")
_BOUNDARY_DEADLINE = 0.95
_MOST_ROUNDS, _FEW_ROUNDS = 60, 8
_NEIGHBOURS_PER_BATCH, _MOST_NEIGHBOURS = 4, 40


class Diagnosis:
    def __init__(self, space: Space, search: Evaluator, evidence: Evidence, settings: Settings) -> None:
        self.causes: dict[Case, Cause] = {}
        self.passing: dict[Case, Input] = {}
        self.trials: list[Trial] = []
        self._space = space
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
        known = [each for each in self._evidence.observations() if not broken_assumptions((each.maze,))]
        plain = [each for each in counterexamples if not each.assumes]
        self._find_stale_state(plain, known)
        self._find_others(plain, known)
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
                self.causes[counterexample.case] = _stale_state(
                    self._space.problem.noun.replace("input", "case"), agreed=len(known) + len(alone)
                )

    def _find_others(self, counterexamples: Sequence[Trial], known: Sequence[Observation]) -> None:
        """A subclass looks for the causes that only its kind of input has."""

    def _find_boundary(
        self,
        counterexamples: Sequence[Trial],
        known: Sequence[Observation],
        measures: Sequence[Measure],
        probes: Callable[[ProbeSizes], Iterable[Input]],
    ) -> None:
        failures = observations_of(counterexamples)
        cases: list[Case] = [(each.maze,) for each in failures]
        if not cases or any(case in self.causes for case in cases):
            return
        everything = [*failures, *known, *observations_of(self.trials)]

        def probes_for(failing: Input) -> Iterable[Input]:
            return probes(probe_sizes(self._space, failing))

        if cause := find_boundary(
            everything, measures, probes_for, self._observe, self._alarm(_BOUNDARY_DEADLINE)
        ):
            self.causes |= dict.fromkeys(cases, cause)

    def _observe(self, inputs: Sequence[Input]) -> list[Observation]:
        return observations_of(self._try(inputs))

    def _find_passing(self, counterexample: Trial) -> None:
        if len(counterexample.case) > 1 or counterexample.kind == Kind.FLAKY or counterexample.is_big_cost:
            return
        is_late = self._alarm(1)
        untried = self._space.neighbours(counterexample.case[0])[:_MOST_NEIGHBOURS]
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

    def _try(self, inputs: Sequence[Input], limit: Limit = Limit.MEASURE) -> list[Trial]:
        """It may stop early, and then returns Trials for only the first inputs."""
        trials = self._evaluator.run(Proposal([(each,) for each in inputs], ORIGIN, limit)) if inputs else []
        self.trials += trials
        return trials


def _stale_state(noun: str, agreed: int) -> Cause:
    sentence = (
        f"It passes each {noun} on its own (all {agreed:,} checked),"
        f" but fails when a {noun} follows another one in the same input."
    )
    advice = (
        "Look for state that is not reset between test cases or calls, such as a global or static variable."
    )
    return Cause(name="stale-state", agreed=agreed, sentence=sentence, advice=advice)
