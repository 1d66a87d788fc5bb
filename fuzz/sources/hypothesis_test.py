"""The Hypothesis test that the source `hypothesis` runs."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

import hypothesis
from hypothesis import Phase
from hypothesis import strategies as st

from mazefuzz.fuzz.strategies import drawn_from
from mazefuzz.fuzz.tasks.size_costs import band_of
from mazefuzz.fuzz.tasks.task import TaskRun
from mazefuzz.fuzz.tasks.worker import Worker
from mazefuzz.fuzz.trial import EXHAUSTION, Trial, Verdict
from mazefuzz.maze.input import Case
from mazefuzz.maze.outcome import size_of

_SPREADS = (3, 10, 30)
"""Each is one strategy, whose sides are at most that far above the least."""
_LONGEST_SEQUENCE = 4
_SHRINK_SHARE, _MOST_SHRINK_RUNS = 0.02, 200


class _SolverFailedError(Exception):
    pass


class _Stop(BaseException):
    """Not an Exception, so that Hypothesis lets it through."""


def run_test(task_run: TaskRun, seed: int, examples: int, skips_simplest: bool) -> None:
    """Hypothesis always begins with the simplest example, which is worth running only once in a search."""
    test = _Test(task_run, examples, skips_simplest)

    # Everything that `CI=true` or a user's profile would change is set here.
    @hypothesis.settings(
        hypothesis.settings.get_profile("default"),
        max_examples=examples + skips_simplest,
        phases=[Phase.generate, Phase.target, Phase.shrink],
        database=None,
        deadline=None,
        derandomize=False,
        print_blob=False,
        report_multiple_bugs=False,
        verbosity=hypothesis.Verbosity.quiet,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.seed(seed)
    @hypothesis.given(_cases(task_run.worker, task_run.allowance.size_chances))
    def solver_is_right(case: Case) -> None:
        if test.fails(case):
            raise _SolverFailedError  # Hypothesis tells failures apart by the line that raises.

    # The Trials are recorded already, and the Evaluator has its own way to tell a flaky solver.
    with suppress(_SolverFailedError, _Stop, hypothesis.errors.Flaky):
        solver_is_right()


def _cases(worker: Worker, size_chances: Sequence[float]) -> st.SearchStrategy[Case]:
    space = worker.space
    smallest, *larger = dict.fromkeys(
        space.clamp(*(side + spread for side in space.least)) for spread in _SPREADS
    )
    bounds = [smallest, *(size for size in larger if size_chances[band_of(size.area // 2)] > 0.5)]
    one = st.one_of([drawn_from(space, bound) for bound in bounds])
    if not worker.solver.takes_sequences:
        return st.tuples(one)
    several = st.lists(one, min_size=2, max_size=_LONGEST_SEQUENCE).map(tuple)
    return st.tuples(one) | several.map(lambda case: case if space.allows_together(case) else case[:1])


class _Test:
    def __init__(self, task_run: TaskRun, examples: int, skips_simplest: bool) -> None:
        self._task_run = task_run
        self._worker = task_run.worker
        self._examples = examples
        self._skips_next = skips_simplest
        self._trials: dict[Case, Trial] = {}
        self._failure: Trial | None = None
        """The first case with a new fault. Hypothesis is shrinking it."""
        self._is_shrinking_late: Callable[[], bool] = lambda: False

    def fails(self, case: Case) -> bool:
        if self._skips_next:
            self._skips_next = False
            return False
        return self._fails_alike(case, self._failure) if self._failure else self._shows_new_fault(case)

    def _shows_new_fault(self, case: Case) -> bool:
        if (self._trials and self._task_run.should_stop) or len(self._trials) >= self._examples:
            raise _Stop
        if case not in self._trials:
            (self._trials[case],) = self._task_run.run([case])
        trial = self._trials[case]
        if trial.verdict == Verdict.PASSED:
            self._aim_at_hard_mazes(trial)
        elif self._task_run.has_new_fault and trial.fault and trial.kind not in EXHAUSTION:
            self._failure = trial
            self._is_shrinking_late = self._worker.budget.alarm(_SHRINK_SHARE)
        return self._failure is not None

    def _fails_alike(self, case: Case, failure: Trial) -> bool:
        if case not in self._trials:
            if self._is_shrinking_late() or len(self._trials) >= self._examples + _MOST_SHRINK_RUNS:
                raise _Stop
            (self._trials[case],) = self._task_run.run([case], failure.lineage)
        return self._trials[case].fault == failure.fault

    def _aim_at_hard_mazes(self, trial: Trial) -> None:
        size = min(abs(size_of(trial.expected[-1])), sys.maxsize)
        hypothesis.target(size, label="answer")
        hypothesis.target(self._worker.oracle.difficulty(trial.case[-1]).states, label="states")
        if self._worker.budget.timed or self._worker.solver.counts_work:  # Seconds would not repeat.
            hypothesis.target(trial.outcome.cost, label="time")
