"""Decides what a case that overran its short limit is: noise, an endless loop, or a cost that grows.

Each run at the full limit is expensive, so the case is made small before it gets one.
"""

from collections import Counter

from mazefuzz.fuzz.building.recipe import Recipe
from mazefuzz.fuzz.building.sizes import Sizes
from mazefuzz.fuzz.confirming import confirm
from mazefuzz.fuzz.growth import SUPERLINEAR, Growth, Point
from mazefuzz.fuzz.ladder import ladder, measure_growth
from mazefuzz.fuzz.lead import Lead
from mazefuzz.fuzz.ledger import Ledger, Suspect
from mazefuzz.fuzz.shrinking.shrinker import Shrinker
from mazefuzz.fuzz.trials import EXHAUSTION
from mazefuzz.fuzz.verdict import Trial
from mazefuzz.maze.grid import Case
from mazefuzz.maze.outcome import Kind
from mazefuzz.maze.problem import Size

_SECOND_CHANCE = 3
_SHRINK_SHARE = 0.12
_ATTEMPTS = 2


class Overruns:
    def __init__(self, ledger: Ledger, sizes: Sizes, curves: list[Growth]) -> None:
        self._ledger = ledger
        self._trials = ledger.trials
        self._full = ledger.trials.solver.time_limit
        self._sizes = sizes
        self._curves = curves
        self._attempts: Counter[tuple[bool, bool]] = Counter()

    def resolve(self, suspect: Suspect) -> Trial:
        """The case's real trial if it turns out to answer; else the one that was cut short."""
        trial = suspect.trial
        if self._is_explained(trial):
            return self._give_up(trial)
        if trial.limit < self._full:
            trial = self._trials.once(trial.case, True, min(self._full, _SECOND_CHANCE * trial.limit))
        if trial.kind != Kind.TIMEOUT:
            return trial
        suspect = suspect._replace(trial=trial)
        self._attempts[self._is_tiny(trial), trial.solvable] += 1
        if trial.fresh and trial.limit >= self._full:
            self._admit(trial, suspect, endless=self._is_tiny(trial))
        small = trial
        if suspect.recipe and not self._is_tiny(trial):
            cap = min(trial.limit, max(2 * self._trials.solver.least_limit, self._full / 16))
            growth, stopped = measure_growth(
                self._trials, suspect.recipe, self._sizes, trial.case[0].size, cap
            )
            if growth.degree > SUPERLINEAR and growth.points[-1].cost > cap / 300:
                self._curves.append(growth)
                # The suspect may be within the full limit, and a larger maze of its kind not.
                size = trial.case[0].size
                top = self._sizes.largest if size.height == size.width else size
                if self.follow_growth(suspect.phase, suspect.recipe, growth, top, trial):
                    return self._give_up(trial)
                return self._admit(trial, suspect)
            small = stopped if stopped and stopped.kind == Kind.TIMEOUT else trial
        small = self._shrink_cheaply(small)
        if self._is_tiny(small) and self._is_explained(small):
            return self._give_up(trial)
        verdict = self._admit(small, suspect, endless=True)
        if small.case == trial.case:
            return verdict
        return self._give_up(trial) if verdict.kind in EXHAUSTION else self._admit(trial, suspect)

    def _is_tiny(self, trial: Trial) -> bool:
        return trial.signature is not None and trial.signature.variant == "tiny"

    def _is_explained(self, trial: Trial) -> bool:
        """A known finding covers it well enough that running it in full would waste the budget."""
        assert trial.signature
        leads = [
            lead for lead in self._ledger.leads.values() if lead.signature.shared == trial.signature.shared
        ]
        known = self._ledger.leads.get(trial.signature)
        if known and self._is_tiny(trial) and trial.area >= known.confirmed.trial.area:
            if known.endless and self._ledger.is_news(trial):
                known.improve(trial)
            return True
        if not self._ledger.is_open and not known:
            return True
        slow = [lead for lead in leads if lead.signature.kind in EXHAUSTION or _is_flaky_loop(lead)]
        if not self._is_tiny(trial) and any(
            lead.signature.variant != "tiny" and lead.best.area < 2 * trial.area for lead in slow
        ):
            return True
        tried_enough = self._attempts[self._is_tiny(trial), trial.solvable] >= _ATTEMPTS
        return bool(slow) and tried_enough and not (known and self._is_tiny(trial))

    def _give_up(self, trial: Trial) -> Trial:
        self._ledger.leave_undecided(trial)
        return trial

    def _admit(self, trial: Trial, suspect: Suspect, endless: bool = False) -> Trial:
        confirmation = confirm(self._trials, trial, 4)
        if confirmation.trial.kind in (*EXHAUSTION, Kind.FLAKY):
            self._ledger.admit(confirmation, suspect, endless and confirmation.trial.kind == Kind.TIMEOUT)
        return confirmation.trial

    def _shrink_cheaply(self, trial: Trial) -> Trial:
        smallest = [trial]

        def overruns(case: Case) -> bool:
            attempt = self._trials.once(case, fresh=False)
            alike = self._is_tiny(smallest[0]) or attempt.solvable == trial.solvable
            assert trial.signature
            if attempt.signature and attempt.signature[::2] == trial.signature[::2] and alike:
                smallest[0] = attempt
            return smallest[0] is attempt

        budget = self._trials.budget
        until = budget.until(_SHRINK_SHARE)
        Shrinker(trial.case, overruns).run(lambda: budget.clock() >= until)
        return smallest[0]

    def follow_growth(
        self, phase: str, recipe: Recipe, growth: Growth, top: Size, original: Trial | None = None
    ) -> bool:
        """Jump to the size at which the measured law crosses the full limit. True if it failed there."""
        for size in ladder(self._sizes, top):
            margin = 1 if size == top else 2
            if size.area <= growth.points[-1].size.area or growth.predict(size) < margin * self._full:
                continue
            if self._trials.budget.seconds_left() < 0 or not (maze := recipe.make(size)):
                break
            trial = self._trials.in_earnest((maze,))
            if trial.kind in EXHAUSTION:
                found = original if original and original.area > trial.area else trial
                # The law was for time. Memory may run out far sooner, so its size is still to bisect.
                self._admit(trial, Suspect(found, phase, recipe if trial.kind == Kind.MEMORY else None))
                return True
            growth = growth._replace(points=(*growth.points, Point(size, trial.outcome.cost)))
        return False


def _is_flaky_loop(lead: Lead) -> bool:
    return lead.signature.kind == Kind.FLAKY and lead.best.outcome.failure == Kind.TIMEOUT
