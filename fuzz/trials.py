"""Runs cases on a solver and judges what comes back."""

import math
import time
from collections.abc import Sequence

from mazefuzz.fuzz.budget import Budget
from mazefuzz.fuzz.judge import true_answer, vouch
from mazefuzz.fuzz.pace import Pace, bulk
from mazefuzz.fuzz.solver import Solver
from mazefuzz.fuzz.verdict import Trial, classify
from mazefuzz.maze.grid import Case, case_area
from mazefuzz.maze.outcome import Kind
from mazefuzz.solvers.two_phase import WORK_BUDGET

WARM_AREA = 2500
"""Larger mazes run in a fresh process, where time and memory are measured as a judge would."""
EXHAUSTION = (Kind.TIMEOUT, Kind.MEMORY)
_SPOT_CHECK_EVERY = 1000
_AUDIT_SHARE = 0.03
_AUDIT_EVERY = 200
_AREA_PER_EFFORT = 2500
_WORK_PER_EFFORT = 20_000


class Trials:
    def __init__(self, solver: Solver, budget: Budget, baseline: "Trials | None" = None) -> None:
        self.solver = solver
        self.budget = budget
        self.pace = Pace(solver.least_limit, solver.time_limit)
        self.audited = 0
        self._baseline = baseline
        self._last_in_earnest: Trial | None = None
        self._audit_seconds = 0.0
        self.runs = self._next_spot_check = 0
        # Judging `exact` by itself would be a check that cannot fail.
        self._vouch_for_all = solver.builtin and solver.name == "exact"

    def run(
        self, cases: Sequence[Case], fresh: bool | None = None, limit: float | None = None
    ) -> list[Trial]:
        """Trials for a prefix of the cases, which ends with the first that ran out of time or memory.

        The limit is the short one unless given.
        """
        solver = self.solver
        largest = max(map(case_area, cases))
        fresh = not solver.fast_path or (largest > WARM_AREA if fresh is None else fresh)
        limit = limit or self.pace.limit(max(largest, *map(bulk, cases[:: 1 + len(cases) // 8])))
        outcomes = solver.run(cases, fresh, limit, max(0.0, self.budget.seconds_left()))
        fresh = fresh or not solver.fast_path
        trials = []
        for case, outcome in zip(cases, outcomes, strict=True):
            if outcome is None:
                break
            expected = (true_answer(case[0]),) if len(case) == 1 else tuple(map(true_answer, case))
            signature = None if outcome.answers == expected else classify(case, expected, outcome)
            if signature and self._baseline:
                signature = signature._replace(
                    shared=self._baseline.fails(case, fresh and limit >= solver.time_limit)
                )
            trials.append(Trial(case, expected, outcome, signature, fresh, limit))
            if outcome.failure in EXHAUSTION and limit < math.inf:
                break
        self._account(trials)
        return trials

    def once(self, case: Case, fresh: bool | None = None, limit: float | None = None) -> Trial:
        return self.run([case], fresh, limit)[0]

    def in_earnest(self, case: Case) -> Trial:
        """As a judge would run it: in a fresh process, with the full limit."""
        return self.once(case, fresh=True, limit=self.solver.time_limit)

    def fails(self, case: Case, in_earnest: bool) -> bool:
        """The last verdict in earnest is kept, since confirming asks for it many times."""
        if not in_earnest:
            return self.once(case).signature is not None
        if self._last_in_earnest is None or self._last_in_earnest.case != case:
            self._last_in_earnest = self.in_earnest(case)
        return self._last_in_earnest.signature is not None

    def effort(self, trials: list[Trial]) -> float:
        work = sum(min(trial.outcome.cost, WORK_BUDGET) for trial in trials) if self.solver.counts_work else 0
        return len(trials) + sum(trial.area for trial in trials) / _AREA_PER_EFFORT + work / _WORK_PER_EFFORT

    def _account(self, trials: list[Trial]) -> None:
        self.runs += len(trials)
        if not self.budget.timed:
            self.budget.effort += self.effort(trials)
        answered = [trial for trial in trials[:: 1 + len(trials) // 8] if not trial.outcome.failure]
        if answered and not self.solver.counts_work:
            middle = sorted(answered, key=lambda trial: trial.outcome.cost)[len(answered) // 2]
            self.pace.learn(bulk(middle.case), middle.outcome.cost)
        spot_check = self.runs >= self._next_spot_check and trials[0].area <= 100
        for trial in trials if self._vouch_for_all else trials[:spot_check]:
            self._next_spot_check = self.runs + _SPOT_CHECK_EVERY
            for maze, answer in zip(trial.case, trial.expected, strict=True):
                vouch(maze, answer)

    def audit(self, trial: Trial) -> Trial | None:
        """Now and then, rerun a case that passed on the fast path. Returns the rerun if it fails."""
        if trial.fresh or trial.signature or not self.solver.fast_path:
            return None
        if self.budget.timed and self._audit_seconds > _AUDIT_SHARE * self.budget.elapsed():
            return None
        if not self.budget.timed and self.audited > 2 + self.budget.searched / _AUDIT_EVERY:
            return None
        started = time.monotonic()
        rerun = self.in_earnest(trial.case)
        self._audit_seconds += time.monotonic() - started
        self.audited += 1
        return rerun if rerun.signature else None
