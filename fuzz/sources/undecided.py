"""Shrinks cases that overran the short limit while that is cheap, and then gets a verdict on them."""

from collections import defaultdict

from mazefuzz.fuzz.result import SourceSummary
from mazefuzz.fuzz.shrinker import Shrinker
from mazefuzz.fuzz.sources.source import Source
from mazefuzz.fuzz.trial import Fault, Limit, Proposal, Trial, Verdict, is_tiny
from mazefuzz.maze.input import Case
from mazefuzz.maze.outcome import Kind

_TURN_SHARE = 0.02
_SHRINK_SHARE = 0.08
"""For shrinking an overrun before its first verdict."""


class UndecidedSource(Source):
    name = "undecided"
    weight = 1.2
    is_counted = False

    def prepare(self) -> None:
        self._shrinkers: dict[Case, Shrinker] = {}
        """By the case that each has reached."""
        self._spent_shrinking: dict[tuple[Fault | None, bool], float] = defaultdict(float)
        """By the suspected fault, and by whether the maze has a path."""
        self._shrunk_timeouts: dict[Case, Case] = {}
        self._last_was_only_slow = False

    def share(self) -> float:
        overruns = self._overruns()
        has_work = overruns and (self._should_shrink(overruns[0]) or not self._should_wait(overruns[0]))
        return self.weight if has_work or self._possible_loop() else 0

    def take_turn(self, count: int) -> None:
        if timeout := self._possible_loop():
            self._shrunk_timeouts[timeout.case] = self._shrink(timeout, _SHRINK_SHARE)
            return
        smallest = self._overruns()[0]
        if self._should_shrink(smallest):
            started = self.budget.spent()
            self._shrink(smallest, _TURN_SHARE)
            self._spent_shrinking[smallest.suspected, smallest.solvable] += self.budget.spent() - started
        else:
            self._decide()

    def after_budget(self) -> None:
        most_seconds_late = self.budget.seconds(_SHRINK_SHARE)
        while self.budget.timed and self._overruns() and self.budget.seconds_left() > -most_seconds_late:
            self._decide()

    def summary(self) -> SourceSummary:
        return SourceSummary(
            local_minima=[case for case, shrinker in self._shrinkers.items() if shrinker.is_local_minimum],
            loops=[case for case, shrunk in self._shrunk_timeouts.items() if is_tiny(shrunk)],
        )

    def _overruns(self) -> list[Trial]:
        wants_timeouts = self.failures.accepts_new_faults or self.failures.has_timeout
        if wants_timeouts and self.timeouts.can_decide():
            return self.timeouts.unexplained(self.failures.counterexamples)
        return []

    def _possible_loop(self) -> Trial | None:
        """Tries a tiny maze, since a timeout on a big one may be an endless loop that shows there too."""
        if self.solver.builtin or self._shrunk_timeouts:
            return None
        timeouts = [trial for trial in self.failures.counterexamples if trial.kind == Kind.TIMEOUT]
        tiny_kinds = {trial.solvable for trial in timeouts if is_tiny(trial.case)}
        for trial in timeouts:
            if not is_tiny(trial.case) and (trial.solvable in tiny_kinds or not trial.origin.recipe):
                return trial
        return None

    def _should_shrink(self, overrun: Trial) -> bool:
        shrinker = self._shrinkers.get(overrun.case)
        if (shrinker and shrinker.is_local_minimum) or self._last_was_only_slow or self._is_last_chance():
            return False
        if self._spent_shrinking[overrun.suspected, overrun.solvable] < self.budget.share(_SHRINK_SHARE):
            return is_tiny(overrun.case) or overrun.outcome.cost < self.budget.seconds(_TURN_SHARE)
        is_known_fault = overrun.suspected in self.failures.by_fault
        return is_tiny(overrun.case) and (is_known_fault or self._should_wait(overrun))

    def _should_wait(self, overrun: Trial) -> bool:
        """If there is time for only one verdict, it is kept for the smallest loop of the whole run."""
        is_urgent = self.settings.fail_fast or self._is_last_chance()
        return is_tiny(overrun.case) and not is_urgent and not self.timeouts.can_decide(times=2)

    def _is_last_chance(self) -> bool:
        return not self.timeouts.can_decide(after=_SHRINK_SHARE)

    def _shrink(self, start: Trial, share: float) -> Case:
        wanted = start.suspected or start.fault
        assert wanted

        def still_overruns(case: Case) -> bool:
            if not is_tiny(start.case) and self.oracle.has_path(case) != start.solvable:
                return False
            (trial,) = self.submit(Proposal([case], start.lineage, Limit.MEASURE))
            fault = trial.suspected or trial.fault
            return fault is not None and fault._replace(variant="") == wanted._replace(variant="")

        shrinker = self._shrinkers.pop(start.case, None) or Shrinker(start.case, start.origin.recipe)
        shrinker.run(still_overruns, self.budget.alarm(share))
        self._shrinkers[shrinker.case] = shrinker
        return shrinker.case

    def _decide(self) -> None:
        """If the smallest overrun was only slow, the cost grows with the maze, so try the largest."""
        overruns = self._overruns()
        overrun = overruns[-1] if self._last_was_only_slow else overruns[0]
        (trial,) = self.submit(Proposal([overrun.case], overrun.origin, Limit.FINAL))
        self._last_was_only_slow = trial.verdict == Verdict.PASSED and not self._last_was_only_slow
