"""Runs cases once on the solver, and judges each outcome."""

from collections.abc import Callable

from mazefuzz.fuzz.budget import Budget
from mazefuzz.fuzz.evaluation.oracle import Oracle
from mazefuzz.fuzz.evaluation.timeouts import Timeouts
from mazefuzz.fuzz.solver import Solver
from mazefuzz.fuzz.trial import EXHAUSTION, Fault, Limit, Proposal, Trial, Verdict
from mazefuzz.inputs.assumptions import Assumption
from mazefuzz.maze.input import Case, broken_assumptions
from mazefuzz.maze.outcome import Kind

BATCH_SHARE = 0.03
"""A batch starts no further case after this share of the budget."""

BaselineFails = Callable[[Case, bool], bool]
"""Tells whether an earlier version of the solver fails on a case too. With True, a quick run is enough."""


class TrialRunner:
    def __init__(
        self,
        solver: Solver,
        oracle: Oracle,
        budget: Budget,
        timeouts: Timeouts,
        baseline_fails: BaselineFails,
    ) -> None:
        self.solver = solver
        self.oracle = oracle
        self.budget = budget
        self.timeouts = timeouts
        self._baseline_fails = baseline_fails

    def run(self, proposal: Proposal, wanted_seconds: float = 0.0) -> list[Trial]:
        """Returns Trials for the first cases, at least one. It stops after a case that hits a limit.

        `wanted_seconds` replaces the time that the proposal's limit stands for.
        """
        solver, timeouts, cases = self.solver, self.timeouts, proposal.cases
        fresh = proposal.fresh or not solver.fast_path
        wanted_seconds = wanted_seconds or timeouts.seconds_for(cases, proposal.limit, fresh)
        seconds = timeouts.cut_to_budget(wanted_seconds, proposal.limit)

        started = self.budget.elapsed()
        outcomes = solver.run(cases, fresh, seconds, self.budget.seconds(BATCH_SHARE))
        waited = self.budget.elapsed() - started
        fresh = fresh or not solver.fast_path  # The run may have dropped the fast path.
        finished = outcomes.index(None) if None in outcomes else len(outcomes)
        answers = self.oracle.expected_each(cases[:finished])

        trials = []
        has_tolerance = bool(cases[0][0].problem.tolerance)
        # This loop runs for every case, so it looks nothing up twice.
        find_fault, origin, passed, full = self.oracle.fault, proposal.origin, Verdict.PASSED, timeouts.full
        for case, expected, outcome in zip(cases, answers, outcomes[:finished], strict=False):
            assert outcome
            trial = Trial(case, origin, expected, outcome, fresh, passed)
            fault = find_fault(case, expected, outcome)
            if not fault and outcome.cost <= full:
                is_close_call = has_tolerance and self.oracle.is_close_call(case, expected, outcome.answers)
                trials.append(trial.undecided() if is_close_call else trial)
                continue
            if fault:
                trial = self._failed(trial, fault, seconds, wanted_seconds)
            elif seconds > full:
                trial = trial.undecided()  # It is right, but it ended only after the real limit.
            trials.append(trial)
            hit_a_limit = outcome.failure in EXHAUSTION and not solver.builtin
            if hit_a_limit or trial.verdict == Verdict.UNDECIDED:
                break
        timeouts.charge_overtime(trials[-1], proposal.limit, waited)
        return trials

    def rerun(self, trial: Trial, limit: Limit = Limit.FULL) -> Trial:
        """Runs the same case in a fresh process."""
        return self.run(Proposal([trial.case], trial.origin, limit, fresh=True))[0]

    def _failed(self, trial: Trial, fault: Fault, seconds: float, wanted_seconds: float) -> Trial:
        """A timeout under a shorter limit than the real one is only undecided."""
        was_cut_off = fault.kind == Kind.TIMEOUT and seconds < self.timeouts.full
        if was_cut_off and trial.case in self.timeouts.decided:
            return self.timeouts.decided[trial.case]
        if was_cut_off and seconds < wanted_seconds / 4:
            return trial.undecided()  # The end of the budget stopped it, so it is not even suspect.
        is_provisional = was_cut_off or not trial.fresh
        fault = fault._replace(
            shared=self._baseline_fails(trial.case, is_provisional), assumes=_assumed(trial)
        )
        if was_cut_off:
            return trial.undecided(suspected=fault)
        return trial._replace(verdict=Verdict.FAILED, fault=fault)


def _assumed(trial: Trial) -> tuple[Assumption, ...]:
    problem = trial.case[0].problem
    if not problem.guesses or problem.has_generator:
        return ()
    return *broken_assumptions(trial.case), *problem.assumptions.broken_by_answers(trial.expected)
