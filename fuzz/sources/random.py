"""Proposes random mazes of every size and shape, made in bulk from a seed."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from mazefuzz.fuzz.sources.source import TaskSource
from mazefuzz.fuzz.space.swarm import FocusedSwarm, Swarm
from mazefuzz.fuzz.tasks.size_costs import band_of
from mazefuzz.fuzz.tasks.task import Allowance, SearchTask, TaskRun
from mazefuzz.fuzz.trial import EXHAUSTION
from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.inputs.size import Size
from mazefuzz.maze.outcome import Kind

_LARGEST_BATCH = 512
_SIZES_IN_FOCUS, _FOCUSED_GROUP, _EFFORT_OF_A_FOCUSED_CASE = 4, 48, 8
_LARGEST_TO_BEAT, _MOST_TRIES, _FEW_GRIDS = 200, 100_000, 10_000
_CASES_OF_VARIETY, _FULL_GROUP = 300, 100


@dataclass(frozen=True)
class RandomTask(SearchTask):
    seed: int
    group_size: int
    focus: tuple[Size, ...] = ()
    """If it is not empty, every maze has one of these sizes."""

    def propose(self, task_run: TaskRun) -> None:
        worker, chances = task_run.worker, self.allowance.size_chances
        choices = SeededChoices(self.seed)
        swarm: Swarm
        if self.focus:
            swarm = FocusedSwarm(worker.space, choices, self.focus)
            worker.budget.count(effort=_EFFORT_OF_A_FOCUSED_CASE * self.allowance.cases)
        else:
            swarm = Swarm(worker.space, choices, lambda area: chances[band_of(area)])
        for done in range(0, self.allowance.cases, _LARGEST_BATCH):
            count = min(self.allowance.cases - done, _LARGEST_BATCH)
            cases = swarm.draw_cases(count, self.group_size, worker.solver.takes_sequences)
            task_run.run_by_size(cases, largest_first=self.group_size == 1)
            if task_run.should_stop:
                return


class RandomSource(TaskSource):
    name = "random"
    weight = 0.7

    def share(self) -> float:
        """For a slow solver, Hypothesis makes most of the random mazes."""
        return super().share() / (3 if self.timeouts.is_solver_slow() else 1)

    def next_task(self, allowance: Allowance) -> SearchTask:
        # At first, variety matters more than speed. A slow solver never gets past that stage.
        group_size = max(1, min((self.cases_run - _CASES_OF_VARIETY) // 10, _FULL_GROUP))
        return RandomTask(self.name, allowance, self.choices.seed(), group_size)


class SmallerSource(TaskSource):
    """Tries random mazes just below a counterexample's area. Shrinking cannot reach a different layout."""

    name = "smaller"
    weight = 0.7
    is_counted = False

    def prepare(self) -> None:
        self._tries: Counter[int] = Counter()
        """By the area of the counterexample."""
        self._sizes_below = cache(self._find_sizes_below)
        self._has_too_many_smaller = cache(self._counts_too_many_smaller)

    def share(self) -> float:
        return self.weight if self._areas_to_beat() else 0

    def next_task(self, allowance: Allowance) -> SearchTask:
        area = min(self._areas_to_beat())
        self._tries[area] += allowance.cases
        focus = tuple(self._sizes_below(area))[-_SIZES_IN_FOCUS:]
        return RandomTask(self.name, allowance, self.choices.seed(), _FOCUSED_GROUP, focus)

    def _find_sizes_below(self, area: int) -> list[Size]:
        """In order of area. If an input is more than its grid, the smallest size may be all there is."""
        space = self.space
        sizes = (
            space.clamp(height, width)
            for height in range(1, area)
            for width in range(1, (area - 1) // height + 1)
        )
        below = {size for size in sizes if size.area < area}
        return sorted(below, key=lambda size: (size.area, size)) or [space.smallest]

    def _areas_to_beat(self) -> list[int]:
        return [
            trial.area
            for trial in self.failures.counterexamples
            if trial.kind not in (*EXHAUSTION, Kind.FLAKY)
            and len(trial.case) == 1
            and not (trial.assumes or self.generator)
            and trial.area <= _LARGEST_TO_BEAT
            and self._tries[trial.area] < _MOST_TRIES
            and self._has_too_many_smaller(trial.area)
        ]

    def _counts_too_many_smaller(self, area: int) -> bool:
        """If there are only a few smaller grids, it is quicker to enumerate them."""
        listing = self.space.listing
        grids = accumulate(
            math.inf if listing.why_not_listable(size) else listing.count(size)
            for size in listing.up_to(area - 1)
        )
        return any(total > _FEW_GRIDS for total in grids)
