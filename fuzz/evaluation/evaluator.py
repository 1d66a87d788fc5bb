"""Turns a Proposal of cases into Trials. Every command that runs a solver goes through here.

The Evaluator sends cases through in batches. It leaves the rest to others: `Timeouts` sets the limits,
`TrialRunner` runs and judges, `Confirmer` repeats a failure, and `Auditor` checks the fast path.
"""

import math

from mazefuzz.fuzz.budget import Budget
from mazefuzz.fuzz.evaluation.audit import FAST_PATH_AREA, Auditor
from mazefuzz.fuzz.evaluation.confirmation import Confirmer
from mazefuzz.fuzz.evaluation.oracle import Oracle, fill_gaps
from mazefuzz.fuzz.evaluation.timeouts import Timeouts
from mazefuzz.fuzz.evaluation.trial_runner import BATCH_SHARE, TrialRunner
from mazefuzz.fuzz.solver import Solver
from mazefuzz.fuzz.trial import EXHAUSTION, Limit, Origin, Proposal, Trial, Verdict, is_tiny
from mazefuzz.maze.input import Case, largest_area
from mazefuzz.maze.outcome import Kind

_SPOT_CHECK_EVERY, _SPOT_CHECK_AREA = 1000, 100
_LONGEST_SCREENING = 1.0
_AREA_PER_EFFORT, _WORK_PER_EFFORT = 2500, 200_000
_EFFORT_OF_A_WAIT, _EFFORT_OF_A_LONG_WAIT, _EFFORT_AT_THE_LIMIT = 100, 500, 1500
_SHORT_LIMITS = (Limit.SHORT, Limit.MEASURE)


class Evaluator:
    def __init__(
        self,
        solver: Solver,
        oracle: Oracle,
        budget: Budget,
        baseline: Solver | None = None,
        has_overtime: bool = True,
    ) -> None:
        """`baseline` is an earlier version of the solver. Faults that it shares are marked as shared."""
        self.solver = solver
        self.oracle = oracle
        self.budget = budget
        self.timeouts = Timeouts(solver, oracle, budget, has_overtime)
        self._runner = TrialRunner(solver, oracle, budget, self.timeouts, self._baseline_fails)
        self.confirmer = Confirmer(self._runner)
        self.auditor = Auditor(self._runner, self.confirmer)
        self._baseline = Evaluator(baseline, oracle, Budget(clock=budget.clock)) if baseline else None
        self._last_baseline_trial: Trial | None = None
        self._cases_run = self._next_spot_check = 0

    def run(self, proposal: Proposal) -> list[Trial]:
        """Returns Trials for the first cases. It stops after one that runs out of time or memory."""
        if proposal.limit in (Limit.FULL, Limit.FINAL):
            seconds_each = math.inf
        else:
            seconds_each = min(_LONGEST_SCREENING, self.budget.seconds(BATCH_SHARE))
        refusals = self.oracle.screen(proposal.cases, seconds_each, self.budget.seconds(BATCH_SHARE))
        screened = proposal.cases[: len(refusals)]
        if not any(refusals):
            return self._run_screened(proposal._replace(cases=screened))

        allowed = [case for case, refusal in zip(screened, refusals, strict=True) if not refusal]
        trials = self._run_screened(proposal._replace(cases=allowed)) if allowed else []
        if not self.budget.timed:
            self.budget.count(effort=len(screened) - len(allowed))
        refused = [
            Trial.not_run(case, proposal.origin, refusal) if refusal else None
            for case, refusal in zip(screened, refusals, strict=True)
        ]
        return fill_gaps(refused, trials)

    def decide(self, case: Case, origin: Origin) -> Trial:
        """Runs one case as a judge would: in a fresh process, with the full limit."""
        return self.run(Proposal([case], origin, Limit.FINAL))[0]

    def adopt(self, trials: list[Trial]) -> list[Trial]:
        """Takes over a worker's Trials that did not pass, and adds what only this Evaluator knows."""
        adopted = []
        for trial in trials:
            verdict = self.timeouts.decided.get(trial.case) if trial.suspected else None
            adopted.append(verdict or self._with_baseline(trial))
        self.timeouts.record_verdicts(adopted, Limit.SHORT)
        return adopted

    def aside(self) -> "Evaluator":
        """Returns an Evaluator for runs outside the search. It keeps what is known about the solver."""
        other = Evaluator(self.solver, self.oracle, Budget(clock=self.budget.clock))
        other.auditor.log = self.auditor.log
        other.timeouts.usual = dict(self.timeouts.usual)
        return other

    def _run_screened(self, proposal: Proposal) -> list[Trial]:
        cases, limit = proposal.cases, proposal.limit
        is_too_big = limit == Limit.SHORT and largest_area(cases) > FAST_PATH_AREA
        fresh = proposal.fresh or is_too_big or limit not in _SHORT_LIMITS
        trials: list[Trial] = []
        while len(trials) < len(cases):
            trials += self._runner.run(proposal._replace(cases=cases[len(trials) :], fresh=fresh))
            # A batch ends at a case that hits a limit. If that was a false alarm, the rest can still run.
            retried = self._retry(trials[-1], limit)
            if retried is None:
                break
            trials[-1] = retried
            if retried.outcome.failure in EXHAUSTION:
                break
        self._cases_run += len(trials)
        if not self.budget.timed:
            self.budget.count(effort=self._effort(trials, limit))
        self._spot_check_oracle(trials)
        self.auditor.check_passes(trials)
        self.timeouts.record(trials, limit)
        return trials

    def _retry(self, trial: Trial, limit: Limit) -> Trial | None:
        """Runs a case again in a fresh process, if the limit that it hit may not be its own fault."""
        seconds = self.timeouts.retry_seconds(trial) if limit == Limit.SHORT else 0.0
        if seconds:
            (retried,) = self._runner.run(Proposal([trial.case], trial.origin, limit, fresh=True), seconds)
        elif trial.kind == Kind.MEMORY and not trial.fresh:
            retried = self._runner.rerun(trial)  # The memory may have been the warm server's.
        else:
            return None
        if not trial.fresh:
            self.auditor.compare_costs(trial, retried)
        return retried

    def _effort(self, trials: list[Trial], limit: Limit) -> float:
        """Effort stands in for time when a run must repeat exactly."""
        effort = len(trials) + sum(trial.area for trial in trials) / _AREA_PER_EFFORT
        if self.solver.counts_work:
            return effort + sum(trial.outcome.cost for trial in trials) / _WORK_PER_EFFORT
        if limit not in _SHORT_LIMITS and not self.solver.builtin:
            return effort + _EFFORT_AT_THE_LIMIT
        if trials[-1].outcome.failure in EXHAUSTION:
            return effort + (_EFFORT_OF_A_WAIT if is_tiny(trials[-1].case) else _EFFORT_OF_A_LONG_WAIT)
        return effort

    def _spot_check_oracle(self, trials: list[Trial]) -> None:
        """Has an expected answer confirmed now and then, or always if it comes from the solver itself."""
        if self.oracle.answers_with(self.solver):
            for trial in trials:
                self.oracle.confirm(trial.case, trial.expected)
        elif self._cases_run >= self._next_spot_check and trials[-1].area <= _SPOT_CHECK_AREA:
            self._next_spot_check = self._cases_run + _SPOT_CHECK_EVERY
            self.oracle.confirm(trials[-1].case, trials[-1].expected)

    def _with_baseline(self, trial: Trial) -> Trial:
        if self._baseline and trial.fault:
            is_shared = self._baseline_fails(trial.case, is_provisional=not trial.fresh)
            return trial._replace(fault=trial.fault._replace(shared=is_shared))
        if self._baseline and trial.suspected:
            is_shared = self._baseline_fails(trial.case, is_provisional=True)
            return trial._replace(suspected=trial.suspected._replace(shared=is_shared))
        return trial

    def _baseline_fails(self, case: Case, is_provisional: bool) -> bool:
        if self._baseline is None:
            return False
        origin = Origin("baseline")
        if is_provisional:
            return self._baseline.run(Proposal([case], origin, Limit.MEASURE))[0].verdict != Verdict.PASSED
        # Confirming asks about one case many times.
        if self._last_baseline_trial is None or self._last_baseline_trial.case != case:
            self._last_baseline_trial = self._baseline.decide(case, origin)
        return self._last_baseline_trial.verdict == Verdict.FAILED
