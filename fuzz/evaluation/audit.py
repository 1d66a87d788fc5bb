"""Checks a fast path against fresh processes, and drops it if they differ."""

from typing import NamedTuple

from mazefuzz.fuzz.budget import Budget
from mazefuzz.fuzz.evaluation.confirmation import THOROUGH_RUNS, Confirmer
from mazefuzz.fuzz.evaluation.trial_runner import TrialRunner
from mazefuzz.fuzz.trial import EXHAUSTION, Proposal, Trial, Verdict
from mazefuzz.maze.outcome import Kind, size_of
from mazefuzz.maze.problem import NO_PATH

FAST_PATH_AREA = 2500
"""Larger cases run in a fresh process, where time and memory are measured as a judge would."""
_TIME_SHARE = 0.03
_PASSES_PER_RERUN = 200
"""In place of the share of time, when a run must repeat exactly."""
_BITS_PER_BAND = 4
_MOST_FALSE_OVERRUNS = 3
_HIDES_A_FAILURE = "a case that passed there fails in a fresh process"


class _Behaviour(NamedTuple):
    """Passes that differ in any of this have probably run different code."""

    word: str
    """The answer for no path, or the first letter of an answer such as YES."""
    magnitude: int
    is_sequence: bool
    ending: str

    @classmethod
    def of(cls, trial: Trial) -> "_Behaviour":
        size = max(map(size_of, trial.expected))
        letters = (
            answer[:1] for answer in trial.expected if isinstance(answer, str) and answer[:1].isalpha()
        )
        return cls(
            word="-1" if NO_PATH in trial.expected else next(letters, ""),
            magnitude=(size.bit_length() + 2) // _BITS_PER_BAND,
            is_sequence=len(trial.case) > 1,
            ending=trial.outcome.ending,
        )


class AuditLog:
    """Remembers which passes have been rerun, and chooses the next."""

    def __init__(self, budget: Budget) -> None:
        self.reruns = 0
        self._budget = budget
        self._confirmed: set[_Behaviour] = set()
        self._passes = 0
        self.seconds = 0.0

    def choose(self, trials: list[Trial]) -> list[int]:
        """Returns the index of one pass for each new behaviour. If there is none, now and then any pass."""
        passed = Verdict.PASSED
        passes = [index for index, trial in enumerate(trials) if trial.verdict is passed and not trial.fresh]
        self._passes += len(passes)
        # Most passes share their answer with another, and this is quicker than working out each behaviour.
        distinct = {(trials[index].expected, trials[index].outcome.ending): index for index in passes}
        new = {
            _Behaviour.of(trials[index]): index for index in distinct.values() if self.is_new(trials[index])
        }
        if new:
            return list(new.values())
        if passes and self._has_time():
            return [passes[self._passes % len(passes)]]
        return []

    def is_new(self, trial: Trial) -> bool:
        return _Behaviour.of(trial) not in self._confirmed

    def record(self, warm: Trial, fresh: Trial, seconds: float) -> None:
        self.reruns += 1
        self.seconds += seconds
        if fresh.verdict == Verdict.PASSED:
            self._confirmed.add(_Behaviour.of(warm))

    def _has_time(self) -> bool:
        if self._budget.timed:
            return self.seconds <= _TIME_SHARE * self._budget.elapsed()
        return self.reruns <= 2 + self._passes / _PASSES_PER_RERUN


class Auditor:
    def __init__(self, runner: TrialRunner, confirmer: Confirmer) -> None:
        self.log = AuditLog(runner.budget)
        self._runner = runner
        self._solver = runner.solver
        self._confirmer = confirmer
        self._false_overruns = 0
        self.reruns = 0
        """Its own. A log may be shared with other Auditors."""

    def check_passes(self, trials: list[Trial]) -> None:
        """Reruns some passes in fresh processes, and replaces those Trials whose verdict does not hold."""
        if not self._solver.fast_path:
            return
        clock = self._runner.budget.clock
        for index in self.log.choose(trials):
            warm, started = trials[index], clock()
            fresh = self._runner.rerun(warm)
            self.log.record(warm, fresh, clock() - started)
            self.reruns += 1
            if fresh.fault:
                trials[index] = self._confirmer.confirm(fresh, THOROUGH_RUNS, seconds=1.0)
                if trials[index].kind not in (None, Kind.FLAKY):
                    self._solver.drop_fast_path(_HIDES_A_FAILURE)
                    return
            elif self.log.is_new(warm):
                trials[index] = fresh  # It is undecided, so no proof can rest on it.

    def check_failure(self, counterexample: Trial) -> None:
        """A fast path that passes a known failure would hide smaller ones, and so make a proof false."""
        suits_fast_path = len(counterexample.case) == 1 and counterexample.area <= FAST_PATH_AREA
        is_repeatable = counterexample.kind not in (*EXHAUSTION, Kind.FLAKY)
        if self._solver.fast_path and suits_fast_path and is_repeatable:
            (warm,) = self._runner.run(Proposal([counterexample.case], counterexample.origin))
            if warm.verdict == Verdict.PASSED and self._solver.fast_path:
                self._solver.drop_fast_path(_HIDES_A_FAILURE)

    def compare_costs(self, warm: Trial, fresh: Trial) -> None:
        """A fast path is of no use if it keeps hitting limits that a fresh process stays well within."""
        is_much_cheaper = warm.outcome.failure == Kind.MEMORY or 4 * fresh.outcome.cost < warm.outcome.cost
        if is_much_cheaper and fresh.outcome.failure not in EXHAUSTION:
            self._false_overruns += 1
        if self._false_overruns >= _MOST_FALSE_OVERRUNS and self._solver.fast_path:
            self._solver.drop_fast_path("cases hit limits there that they do not hit in a fresh process")
