"""The one owner of time limits and of undecided cases.

1. A case gets a short limit, learnt from how long the solver takes on similar cases.
2. If it overruns, it is retried with twice that. If it overruns again, it is undecided: an *overrun*.
3. Only the full limit decides. That is expensive, so it is given only to overruns that no finding explains.
4. One full limit's worth of such waiting is *overtime*, on top of the budget. Nothing else is.
5. Only the coordinator decides. A worker reports its overruns, and has no overtime.
"""

import math
from collections.abc import Sequence

from mazefuzz.fuzz.budget import Budget
from mazefuzz.fuzz.evaluation.oracle import Oracle
from mazefuzz.fuzz.solver import Solver
from mazefuzz.fuzz.trial import EXHAUSTION, Limit, Trial, Verdict, is_tiny, not_passed
from mazefuzz.maze.input import Case, largest_area
from mazefuzz.maze.outcome import Kind

GRACE = 0.05
"""The share of the budget by which a run that began in time may end late."""
_SHORT_FACTOR = 10
"""The short limit, as a multiple of the usual time."""
_RETRY_FACTOR = 2
_MARGIN_FACTOR = 3
"""Shrinking ends just above its limit, and the maze must still time out on a faster machine."""
_LONG_WAIT_SHARE = 0.5
_CHEAP_WAIT_SHARE = 0.15
_MOST_WAITING_SHARE = 0.15
_SAMPLE_SIZE = 8
_SLOW_SECONDS = 0.01


class Timeouts:
    def __init__(self, solver: Solver, oracle: Oracle, budget: Budget, has_overtime: bool = True) -> None:
        self.full = solver.time_limit
        self.undecided: dict[Case, Trial] = {}
        self.decided: dict[Case, Trial] = {}
        """Verdicts that took long to get. A later run under the short limit must not undo them."""
        self.usual: dict[int, float] = {}
        """The solver's usual seconds, by the number of bits in a case's search size."""
        self._least = solver.least_limit
        self._solver = solver
        self._oracle = oracle
        self._budget = budget
        self._overtime_left = self.full if has_overtime else 0.0
        self._seconds_on_overruns = 0.0

    def seconds_for(self, cases: Sequence[Case], limit: Limit, fresh: bool) -> float:
        """The time limit for each case of a batch."""
        if self.full == math.inf or limit in (Limit.FULL, Limit.FINAL):
            return self.full
        if limit == Limit.WITH_MARGIN:
            return _MARGIN_FACTOR * self.full
        short = self._short_limit(cases)
        if fresh and limit == Limit.SHORT and not is_tiny(cases[0]) and self._prefers_full_limit(short):
            return self.full
        # Near the limit only a fresh process can tell, since its start counts too.
        most = self.full if fresh else self.full / 2
        return min(short, most, self._budget.seconds(_LONG_WAIT_SHARE))

    def cut_to_budget(self, seconds: float, limit: Limit) -> float:
        """Only a run that may decide a timeout goes far past the end of the budget."""
        if limit == Limit.FINAL or self.full == math.inf:
            return seconds
        if limit == Limit.SHORT and seconds == self.full and self._has_all_overtime:
            return seconds
        left = self._budget.seconds_left() + self._budget.seconds(GRACE)
        return min(seconds, max(left, self._least))

    def retry_seconds(self, trial: Trial) -> float:
        """The limit for a second try, or 0. Once a case has overrun twice, only a smaller one is retried."""
        if not trial.suspected:
            return 0.0
        seconds = _RETRY_FACTOR * self._short_limit([trial.case])
        similar = (other for other in self.undecided.values() if other.suspected == trial.suspected)
        is_worthwhile = seconds < self.full / 4 and all(trial.is_smaller_than(other) for other in similar)
        return seconds if is_worthwhile else 0.0

    def record(self, trials: list[Trial], limit: Limit) -> None:
        """Notes which cases are undecided, and learns the solver's usual time."""
        # Most batches only pass on a fast path, and need not be looked at one by one.
        if self.undecided or trials[0].fresh or not_passed(trials):
            self.record_verdicts(trials, limit)
        if self.full < math.inf and limit not in (Limit.FULL, Limit.WITH_MARGIN):
            self._learn_usual_time(trials)

    def record_verdicts(self, trials: list[Trial], limit: Limit) -> None:
        for trial in trials:
            self._record_verdict(trial, limit)

    def charge_overtime(self, trial: Trial, limit: Limit, seconds: float) -> None:
        """Extends the budget by a long wait for a verdict, so that the other cases keep their share."""
        share = _CHEAP_WAIT_SHARE if limit == Limit.FINAL else _LONG_WAIT_SHARE
        is_long = seconds > self._budget.seconds(share) or trial.kind == Kind.TIMEOUT
        has_deadline = self.full < math.inf and self._budget.seconds_left() < math.inf
        if is_long and has_deadline:
            charged = min(seconds, self._overtime_left)
            self._overtime_left -= charged
            self._budget.extend(charged)

    def likely_loops(self) -> dict[bool, int]:
        """If overruns take too much time: the least area that overran, by whether the maze has a path."""
        if (
            not self._budget.timed
            or self._seconds_on_overruns <= _MOST_WAITING_SHARE * self._budget.elapsed()
        ):
            return {}
        least: dict[bool, int] = {}
        for overrun in self._overruns():
            if is_tiny(overrun.case) and not overrun.assumes:
                least[overrun.solvable] = min(overrun.area, least.get(overrun.solvable, overrun.area))
        return least

    def is_solver_slow(self) -> bool:
        """Whether even its quickest cases take far longer than making a maze does."""
        # The samples run in fresh processes, so they say nothing about a fast path.
        knows_its_speed = self._budget.cases_run > _SAMPLE_SIZE or not self._solver.fast_path
        if not self._budget.timed or self._solver.counts_work or not knows_its_speed:
            return False
        return min(self.usual.values(), default=0) > _SLOW_SECONDS

    def can_decide(self, times: int = 1, after: float = 0.0) -> bool:
        """Whether that many runs at the full limit will still fit, after a further share of the budget."""
        if not self._budget.timed:
            return True
        left = max(0.0, self._budget.seconds_left() - self._budget.share(after))
        return left + self._overtime_left >= times * self.full

    def can_shrink_timeouts(self) -> bool:
        return self.full == math.inf or _MARGIN_FACTOR * self.full < self._budget.seconds_left()

    def unexplained(self, counterexamples: Sequence[Trial]) -> list[Trial]:
        """The overruns that may be a new finding or a smaller one, smallest first."""
        known = [trial for trial in counterexamples if trial.outcome.failure in EXHAUSTION]
        has_plain = any(not trial.assumes for trial in counterexamples)
        overruns = [overrun for overrun in self._overruns() if not (overrun.assumes and has_plain)]
        tiny_kinds = {overrun.solvable for overrun in overruns if is_tiny(overrun.case)}
        left = [
            overrun
            for overrun in overruns
            if not any(self._explains(counterexample, overrun, tiny_kinds) for counterexample in known)
        ]
        return sorted(left, key=lambda overrun: (bool(overrun.assumes), overrun.order))

    @property
    def _has_all_overtime(self) -> bool:
        return self._overtime_left == self.full

    def _overruns(self) -> list[Trial]:
        return [trial for trial in self.undecided.values() if trial.suspected]

    def _record_verdict(self, trial: Trial, limit: Limit) -> None:
        if trial.verdict == Verdict.UNDECIDED:
            self.undecided[trial.case] = trial
            if trial.suspected and limit == Limit.SHORT:
                self._seconds_on_overruns += trial.outcome.cost
            return
        was_undecided = self.undecided.pop(trial.case, None) if self.undecided else None
        if trial.fresh and (was_undecided or trial.outcome.cost >= self.full):
            self.decided[trial.case] = trial

    def _learn_usual_time(self, trials: list[Trial]) -> None:
        sample = trials[:: 1 + len(trials) // _SAMPLE_SIZE]
        ended = [trial for trial in sample if trial.outcome.failure not in EXHAUSTION]
        if ended:
            median = sorted(ended, key=lambda trial: trial.outcome.cost)[len(ended) // 2]
            band = self._oracle.search_size(median.case).bit_length()
            # The estimate rises at once and falls slowly.
            self.usual[band] = max(median.outcome.cost, 0.8 * self.usual.get(band, 0.0))

    def _explains(self, counterexample: Trial, overrun: Trial, tiny_kinds: set[bool]) -> bool:
        """`tiny_kinds` says whether tiny mazes with a path have overrun, and whether those without have."""
        assert counterexample.fault and overrun.suspected
        if counterexample.fault.shared != overrun.suspected.shared or (
            counterexample.assumes and not overrun.assumes
        ):
            return False
        if overrun.assumes:
            return True  # One question about time is enough, and a plain finding makes it needless.
        if not is_tiny(counterexample.case):
            is_same_kind = counterexample.solvable or not overrun.solvable
            is_about_as_big = not is_tiny(overrun.case) and counterexample.area < 2 * overrun.area
            return is_same_kind and is_about_as_big
        if counterexample.kind == Kind.MEMORY and counterexample.outcome.cost < overrun.outcome.cost:
            return False  # With the same fault, the overrun would have run out of memory by now.
        if not is_tiny(overrun.case):
            # A loop on mazes with no path does not explain slowness on the others.
            return overrun.solvable == counterexample.solvable or overrun.solvable in tiny_kinds
        is_expensive = self.full > self._budget.seconds(_CHEAP_WAIT_SHARE)
        gains_too_little = is_expensive and overrun.area == counterexample.area
        return gains_too_little or not overrun.is_smaller_than(counterexample)

    def _prefers_full_limit(self, short: float) -> bool:
        """If the short limit is nearly the full one, a single run is quicker than being cut off first."""
        usual = short / _SHORT_FACTOR
        fits = self._budget.timed and 2 * usual < self._budget.seconds_left()
        return fits and short > self.full / 4 and self._has_all_overtime

    def _short_limit(self, cases: Sequence[Case]) -> float:
        if not self.usual:
            return 4 * self._least
        sample = cases[:: 1 + len(cases) // _SAMPLE_SIZE]
        band = max(largest_area(cases), *map(self._oracle.search_size, sample)).bit_length()
        nearest = max((known for known in self.usual if known <= band), default=min(self.usual))
        start_up = min(self.usual.values())
        # Each band holds twice as much to search as the one before.
        expected = start_up + (self.usual[nearest] - start_up) * 2.0 ** (band - nearest)
        return self._least + _SHORT_FACTOR * expected
