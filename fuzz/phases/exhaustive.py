"""Every legal maze, smallest first. Only this phase can prove a finding minimal."""

import time
from functools import cache
from itertools import islice

from mazefuzz.fuzz.building import space
from mazefuzz.fuzz.building.sizes import Sizes
from mazefuzz.fuzz.investigation import Investigation
from mazefuzz.fuzz.phases.phase import Phase

_HOPELESS = 10**9
_URGENCY = 8


class Exhaustive(Phase):
    name = "exhaustive"
    weight = 0.12

    def __init__(self, investigation: Investigation, seed: int) -> None:
        super().__init__(investigation, seed)
        self._count_below = cache(self._count_below_uncached)
        self._seconds_per_case = 0.0
        self._end = space.first_unlisted_area(self.sizes)
        self.restart()

    def restart(self) -> None:
        chunks = space.smallest_first(self.sizes)
        self._upcoming = (maze for chunk in chunks for maze in space.mazes_from(self.problem, *chunk))
        self._next = next(self._upcoming, None)
        self._done = 0
        self.is_done = False
        self._advance()

    def step(self, count: int) -> None:
        assert self._next
        started = time.monotonic()
        area = self._next.area
        batch = [self._next, *islice(self._upcoming, count)]
        self._next = batch.pop() if len(batch) > count else None
        trials = self.probe(batch)
        if len(trials) < len(batch):
            self._next = batch[len(trials)]
        each = (time.monotonic() - started) / max(1, len(trials))
        self._seconds_per_case = min(each, 1.2 * self._seconds_per_case or each)
        for trial in trials:
            if trial.area > area:
                self._cover(area)
                area = trial.area
            self._done += 1
        if not self._next or self._next.area > area:
            self._cover(area)
        self._advance()

    def _cover(self, area: int) -> None:
        if self.investigation.ledger.least_undecided > area:
            coverage = self.investigation.coverage
            coverage.exhaustive_area, coverage.exhaustive_mazes = area, self._done

    def _advance(self) -> None:
        investigation = self.investigation
        self.is_done = self._next is None
        below = self._next.area if self._next else self._end
        investigation.searched_below = min(below, self._first_gap())
        single = self.problem.cases == "one" and not self.problem.step_limit
        finished = below > self.sizes.largest.area
        investigation.coverage.complete = finished and single and not investigation.ledger.undecided

    def _first_gap(self) -> int:
        """The smallest area at which some legal maze is never run."""
        if self.problem.step_limit:
            return self.sizes.smallest.area  # Two of a grid's countless step limits are tried.
        largest, whole = self.sizes.largest, Sizes(self.problem)
        beyond = (whole.clamp(largest.height + 1, 0), whole.clamp(0, largest.width + 1))
        return min((size.area for size in beyond if not self.sizes.fits(size)), default=_HOPELESS)

    def _count_below_uncached(self, area: int) -> int:
        total = 0
        for size in self.sizes.up_to(area - 1):
            if total > _HOPELESS or self.problem.inside(size).area > space.MAX_CELLS:
                return _HOPELESS
            total += space.count_grids(self.problem, size)
        return total

    def can_reach(self, area: int, seconds: float) -> bool:
        """Whether every maze below `area` could be run within the budget, and within `seconds`."""
        budget = self.investigation.budget
        left = self._count_below(area) - self._done
        if self.is_done or left >= _HOPELESS - self._done:
            return False
        if not budget.timed:
            return left <= budget.cases_left()
        return left * self._seconds_per_case < 0.8 * min(seconds, budget.seconds_left())

    def has_proof_in_reach(self, seconds: float = float("inf")) -> bool:
        investigation = self.investigation
        areas = [lead.best.area for lead in investigation.ledger.leads.values() if len(lead.best.case) == 1]
        return self._next is not None and any(
            self._next.area < area <= self._first_gap() and self.can_reach(area, seconds) for area in areas
        )

    def share(self) -> float:
        return super().share() * (_URGENCY if self.has_proof_in_reach() else 1)
