"""Proposes smaller forms of each counterexample."""

from collections import Counter

from mazefuzz.fuzz.result import SourceSummary
from mazefuzz.fuzz.shrinker import Shrinker
from mazefuzz.fuzz.sources.source import Source
from mazefuzz.fuzz.trial import EXHAUSTION, Fault, Limit, Proposal, Trial, is_tiny
from mazefuzz.maze.input import Case, case_order
from mazefuzz.maze.outcome import Kind

_TURN_SHARE = 0.03
_MOST_SETBACKS = 3


class ShrinkSource(Source):
    name = "shrinking"
    weight = 0.8
    is_counted = False

    def prepare(self) -> None:
        self._shrinkers: dict[Fault | None, Shrinker] = {}
        self._turns: Counter[Fault | None] = Counter()
        self._setbacks: Counter[Fault | None] = Counter()
        """How often a shrunk case has not failed again in a fresh process."""

    def share(self) -> float:
        return self.weight if self._unfinished() else 0

    def take_turn(self, count: int) -> None:
        counterexample = min(self._unfinished(), key=lambda trial: self._turns[trial.fault])
        fault = counterexample.fault
        self._turns[fault] += 1
        shrinker = self._shrinkers.setdefault(
            fault, Shrinker(counterexample.case, counterexample.origin.recipe)
        )
        if case_order(shrinker.case) < counterexample.order:
            self._setbacks[fault] += 1
        shrinker.adopt(counterexample.case)
        shrinker.run(lambda case: self._fails_alike(case, counterexample), self.budget.alarm(_TURN_SHARE))

    def summary(self) -> SourceSummary:
        return SourceSummary(
            local_minima=[shrinker.case for shrinker in self._shrinkers.values() if shrinker.is_local_minimum]
        )

    def _unfinished(self) -> list[Trial]:
        return [
            counterexample
            for counterexample in self.failures.counterexamples
            if self._is_mine(counterexample) and self._can_shrink(counterexample)
        ]

    def _is_mine(self, counterexample: Trial) -> bool:
        return counterexample.kind != Kind.TIMEOUT

    def _can_shrink(self, counterexample: Trial) -> bool:
        shrinker = self._shrinkers.get(counterexample.fault)
        if shrinker and shrinker.is_local_minimum and shrinker.case == counterexample.case:
            return False
        if counterexample.kind == Kind.TIMEOUT and not self.solver.builtin:
            # An endless loop shrinks far more cheaply while it is undecided.
            return not is_tiny(counterexample.case) and self.timeouts.can_shrink_timeouts()
        return counterexample.kind != Kind.FLAKY and self._setbacks[counterexample.fault] < _MOST_SETBACKS

    def _fails_alike(self, case: Case, counterexample: Trial) -> bool | None:
        """Returns None if there is no time left to find out."""
        limit = Limit.SHORT
        if counterexample.kind in EXHAUSTION:
            limit = Limit.WITH_MARGIN if counterexample.kind == Kind.TIMEOUT else Limit.FULL
            if not is_tiny(counterexample.case) and self.oracle.has_path(case) != counterexample.solvable:
                return False  # Otherwise it could turn into a loop that has another cause.
        if limit == Limit.WITH_MARGIN and not self.timeouts.can_shrink_timeouts():
            return None
        fresh = self._setbacks[counterexample.fault] > 0
        (trial,) = self.submit(Proposal([case], counterexample.lineage, limit, fresh))
        return trial.fault == counterexample.fault


class TimeoutShrinkSource(ShrinkSource):
    """One step on a timeout takes several time limits. That must not use up the other findings' share."""

    weight = 0.4

    def _is_mine(self, counterexample: Trial) -> bool:
        return counterexample.kind == Kind.TIMEOUT
