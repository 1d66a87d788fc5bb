"""Confirms a failure in fresh processes, since only they run a program as a judge does."""

import math

from mazefuzz.fuzz.evaluation.leaks import failing_sequence
from mazefuzz.fuzz.evaluation.trial_runner import TrialRunner
from mazefuzz.fuzz.trial import Limit, Proposal, Trial, Verdict, is_tiny
from mazefuzz.maze.input import Case
from mazefuzz.maze.outcome import Kind

THOROUGH_RUNS = 12
_RUNS_AFTER_A_PASS, _SECONDS_AFTER_A_PASS = 24, 1.0
"""A suspect that passes in a fresh process may be flaky, so it gets more runs."""
_RUNS_OF_A_LOOP = 3
_RUNS_TO_CALL_FLAKY = 4
_RUNS_AT_ONCE = 4
_SEQUENCE_SHARE = 0.25


class Confirmer:
    def __init__(self, runner: TrialRunner) -> None:
        self._runner = runner
        self._solver = runner.solver

    def confirm(self, suspect: Trial, runs: int, seconds: float = math.inf) -> Trial:
        """Returns what fresh processes show: the same failure, another one, `flaky`, or a pass.

        It looks for flakiness with up to `runs` runs, as far as they fit in `seconds`.
        """
        if self._solver.builtin or suspect.kind == Kind.FLAKY:
            return suspect
        limit = Limit.FINAL if self._runner.timeouts.can_decide() else Limit.FULL
        first = suspect if suspect.fresh else self._runner.rerun(suspect, limit)
        is_slow_on_a_big_case = first.kind == Kind.TIMEOUT and not is_tiny(first.case)
        if first.verdict == Verdict.UNDECIDED or is_slow_on_a_big_case:
            return first
        if first.kind == Kind.MEMORY:
            # Near the limit the peak varies, and such a case would make a poor counterexample.
            return first if self._runner.rerun(first).kind == Kind.MEMORY else first.undecided()

        if not first.fault:
            runs, seconds = _RUNS_AFTER_A_PASS, _SECONDS_AFTER_A_PASS
        trials = self._repeat(first, runs, seconds)
        if flaky := _as_flaky(trials):
            return flaky
        fails_only_on_fast_path = not suspect.fresh and all(trial.kind != suspect.kind for trial in trials)
        if fails_only_on_fast_path and self._solver.fast_path:
            if sequence := self._with_earlier_calls(suspect):
                self._solver.drop_fast_path("its answers depend on the calls that came before")
                return sequence
            self._solver.drop_fast_path("a case failed there in a way that fresh processes do not show")
        return next((trial for trial in trials if trial.fault == suspect.fault), first)

    def _repeat(self, first: Trial, runs: int, seconds: float) -> list[Trial]:
        """Returns `first` and its reruns that got a verdict."""
        runner, clock = self._runner, self._runner.budget.clock
        is_loop = first.kind == Kind.TIMEOUT
        if is_loop:
            # A loop that never ends overruns the short limit as surely as the full one.
            limit, runs = Limit.SHORT, min(runs, _RUNS_OF_A_LOOP)
            seconds_each = runner.timeouts.seconds_for([first.case], limit, fresh=True)
        else:
            limit, seconds_each = Limit.FULL, first.outcome.cost
        trials, runs_left, deadline = [first], runs - 1, clock() + seconds
        while runs_left:
            is_flaky = len(trials) >= _RUNS_TO_CALL_FLAKY and len({trial.verdict for trial in trials}) > 1
            seconds_left = deadline - clock()
            if is_flaky or seconds_each > seconds_left:
                break
            has_time_for_several = not is_loop and _RUNS_AT_ONCE * seconds_each < seconds_left
            copies = min(runs_left, _RUNS_AT_ONCE) if has_time_for_several else 1
            reruns = runner.run(Proposal([first.case] * copies, first.origin, limit, fresh=True))
            trials += [rerun for rerun in reruns if rerun.verdict != Verdict.UNDECIDED]
            runs_left -= len(reruns)
        return trials

    def _with_earlier_calls(self, suspect: Trial) -> Trial | None:
        """Looks for a sequence of calls that fails in a fresh process as the suspect did on the fast path."""
        earlier = self._solver.cases_before(suspect.case)
        if earlier is None:
            return None

        def attempt(sequence: Case) -> Trial | None:
            if not self._runner.oracle.can_judge(sequence):
                return None
            trial = self._runner.rerun(suspect._replace(case=sequence))
            return trial if trial.kind == suspect.kind else None

        return failing_sequence(earlier, suspect.case, attempt, self._runner.budget.alarm(_SEQUENCE_SHARE))


def _as_flaky(trials: list[Trial]) -> Trial | None:
    """Returns a flaky Trial if some of these runs of one case failed and some did not."""
    failed = [trial for trial in trials if trial.fault]
    if not failed or len(failed) == len(trials):
        return None
    assert failed[0].fault
    return failed[0]._replace(
        fault=failed[0].fault._replace(kind=Kind.FLAKY, variant=""),
        flakiness=f"It failed {len(failed)} of {len(trials)} runs on the same input.",
    )
