"""Keeps one counterexample for each distinct fault: the smallest case that has failed in a fresh process."""

from collections.abc import Callable
from typing import NamedTuple

from mazefuzz.fuzz.evaluation.confirmation import THOROUGH_RUNS
from mazefuzz.fuzz.evaluation.evaluator import Evaluator
from mazefuzz.fuzz.evaluation.timeouts import GRACE
from mazefuzz.fuzz.trial import EXHAUSTION, Fault, Origin, Trial
from mazefuzz.maze.geometry import Cell
from mazefuzz.maze.outcome import Kind
from mazefuzz.maze.text.descriptions import describe_failure

MOST_FINDINGS = 12
_FIRST_RUNS, _FIRST_SECONDS = 3, 0.15
_RECHECK_SECONDS = 1.0
_WRITE_UP_SECONDS_PER_CELL = 3e-6


class Failure(NamedTuple):
    counterexample: Trial
    judges: tuple[str, ...]
    """The names of all who agree on the expected answer."""
    origin: Origin
    """Where the first case with this fault came from."""
    found_after: float
    sentence: str
    paths: tuple[tuple[Cell, ...], ...]
    """They are found at once, so that the report after Ctrl-C has nothing to compile."""


class Failures:
    def __init__(
        self, evaluator: Evaluator, on_counterexample: Callable[[Trial], None] = lambda _: None
    ) -> None:
        self.by_fault: dict[Fault, Failure] = {}
        self.accepts_new_faults = True
        self._evaluator = evaluator
        self._on_counterexample = on_counterexample
        self._pending: dict[Fault, Trial] = {}
        """For each fault, the smallest case that is not confirmed yet."""

    @property
    def counterexamples(self) -> list[Trial]:
        return [failure.counterexample for failure in self.by_fault.values()]

    @property
    def has_timeout(self) -> bool:
        return any(fault.kind == Kind.TIMEOUT for fault in self.by_fault)

    @property
    def has_plain(self) -> bool:
        """Whether some failure is no question."""
        return any(not fault.assumes for fault in self.by_fault)

    @property
    def is_full(self) -> bool:
        return sum(not fault.assumes for fault in self.by_fault) >= MOST_FINDINGS

    def record(self, trials: list[Trial]) -> None:
        """Confirms a new fault at once. A smaller case of a known fault waits, since more tend to follow."""
        for trial in trials:
            if trial.fault and self._is_wanted(trial):
                waiting = self._pending.get(trial.fault)
                if waiting is None or trial.is_smaller_than(waiting):
                    self._pending[trial.fault] = trial
        new_faults = [fault for fault in self._pending if fault not in self.by_fault]
        for fault in new_faults:
            self._confirm(self._pending.pop(fault), _FIRST_RUNS)

    def confirm_pending(self) -> None:
        while self._pending:
            _, suspect = self._pending.popitem()
            self._confirm(suspect, runs=1)

    def seconds_to_finish(self) -> float:
        """How long `finish` and the report are likely to take, beyond the budget's grace."""
        needed = sum(
            trial.outcome.cost + trial.area * _WRITE_UP_SECONDS_PER_CELL for trial in self._repeatable()
        )
        return min(needed, self._evaluator.budget.seconds(0.25))

    def finish(self) -> None:
        """Runs each counterexample a few more times. One that fails only sometimes becomes `flaky`."""
        self.confirm_pending()
        budget, counterexamples = self._evaluator.budget, self._repeatable()
        for index, counterexample in enumerate(counterexamples):
            seconds_left = budget.seconds_left() + budget.seconds(GRACE / 2)
            seconds = min(_RECHECK_SECONDS, seconds_left / (len(counterexamples) - index))
            again = self._evaluator.confirmer.confirm(counterexample, THOROUGH_RUNS, seconds)
            if again.kind == Kind.FLAKY and counterexample.fault in self.by_fault and counterexample.fault:
                self._keep(again, self.by_fault.pop(counterexample.fault).origin)

    def _repeatable(self) -> list[Trial]:
        """The counterexamples that are cheap to run again, and could turn out to be flaky."""
        if self._evaluator.solver.builtin:
            return []
        return [trial for trial in self.counterexamples if trial.kind not in (*EXHAUSTION, Kind.FLAKY)]

    def _is_wanted(self, trial: Trial) -> bool:
        assert trial.fault
        known = self.by_fault.get(trial.fault)
        if trial.assumes and not self._is_open_question(trial):
            return False
        if known is None and (trial.assumes or (self.by_fault and not self.has_plain)):
            return True
        if known is None:
            # Shrinking turns a timeout on a big maze into one on a tiny maze, which is another fault.
            return self.accepts_new_faults or (trial.kind == Kind.TIMEOUT and self.has_timeout)
        # A timeout on a big maze with no path may be a loop, and would hide a cost that grows.
        if trial.fault.variant == "big" and trial.solvable != known.counterexample.solvable:
            return trial.solvable
        return trial.is_smaller_than(known.counterexample)

    def _is_open_question(self, trial: Trial) -> bool:
        """Each is asked once. Beside a plain finding, it is worth asking only about a smaller input."""
        is_asked = any(fault.assumes == trial.assumes and fault != trial.fault for fault in self.by_fault)
        return not is_asked and all(
            trial.area < plain.area for plain in self.counterexamples if not plain.assumes
        )

    def _confirm(self, suspect: Trial, runs: int) -> None:
        # Over the limit in a fresh process is a fact. A second run only picks the steadier of two cases.
        is_certain = suspect.kind == Kind.MEMORY and suspect.fresh and suspect.fault not in self.by_fault
        trial = suspect if is_certain else self._evaluator.confirmer.confirm(suspect, runs, _FIRST_SECONDS)
        if trial.fault and self._is_wanted(trial):
            self._keep(trial, trial.lineage)
            if suspect.fresh:
                self._evaluator.auditor.check_failure(trial)

    def _keep(self, trial: Trial, origin: Origin) -> None:
        assert trial.fault and trial.fresh
        oracle, known = self._evaluator.oracle, self.by_fault.get(trial.fault)
        self.by_fault[trial.fault] = Failure(
            counterexample=trial,
            judges=oracle.confirm(trial.case, trial.expected),
            sentence=self._describe(trial),
            paths=tuple(oracle.true_path(maze) for maze in trial.case),
            origin=known.origin if known else origin,
            found_after=known.found_after if known else self._evaluator.budget.elapsed(),
        )
        questions = [each for each in self.counterexamples if each.assumes]
        for question in questions:
            if question.fault and not self._is_open_question(question):
                del self.by_fault[question.fault]
        self._on_counterexample(trial)

    def _describe(self, trial: Trial) -> str:
        if trial.outcome.failure:
            return describe_failure(trial.case, trial.outcome, self._evaluator.solver.time_limit)
        return self._evaluator.oracle.explain(trial.case, trial.expected, trial.outcome.answers)
