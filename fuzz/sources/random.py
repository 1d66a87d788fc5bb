"""Proposes random mazes of every size and shape, made in bulk from a seed."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.fuzz.mazes.enumeration import count_grids
from mazefuzz.fuzz.mazes.generators.swarm import CANDIDATES, FocusedSwarm, Swarm
from mazefuzz.fuzz.sources.source import TaskSource
from mazefuzz.fuzz.tasks.size_costs import LARGEST_BAND, band_of
from mazefuzz.fuzz.tasks.task import Allowance, SearchTask, TaskRun
from mazefuzz.fuzz.tasks.worker import Worker
from mazefuzz.fuzz.trial import EXHAUSTION
from mazefuzz.maze.grid import Case, case_area
from mazefuzz.maze.outcome import Kind
from mazefuzz.maze.problem import Size

_LARGEST_BATCH = 512
_SIZES_IN_FOCUS, _FOCUSED_GROUP = 4, 48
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
            swarm = FocusedSwarm(worker.sizes, choices, self.focus)
            worker.budget.count(effort=CANDIDATES * self.allowance.cases)
        else:
            swarm = Swarm(worker.sizes, choices, lambda area: chances[band_of(area)])
        for done in range(0, self.allowance.cases, _LARGEST_BATCH):
            count = min(self.allowance.cases - done, _LARGEST_BATCH)
            cases = swarm.draw_cases(count, self.group_size, worker.solver.takes_sequences)
            for batch in _batches(_without_likely_loops(cases, worker), largest_first=self.group_size == 1):
                task_run.run(batch)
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
        self._has_too_many_smaller = cache(self._counts_too_many_smaller)

    def share(self) -> float:
        return self.weight if self._areas_to_beat() else 0

    def next_task(self, allowance: Allowance) -> SearchTask:
        area = min(self._areas_to_beat())
        self._tries[area] += allowance.cases
        focus = tuple(self.sizes.up_to(area - 1))[-_SIZES_IN_FOCUS:]
        return RandomTask(self.name, allowance, self.choices.seed(), _FOCUSED_GROUP, focus)

    def _areas_to_beat(self) -> list[int]:
        return [
            trial.area
            for trial in self.failures.counterexamples
            if trial.kind not in (*EXHAUSTION, Kind.FLAKY)
            and len(trial.case) == 1
            and trial.area <= _LARGEST_TO_BEAT
            and self._tries[trial.area] < _MOST_TRIES
            and self._has_too_many_smaller(trial.area)
        ]

    def _counts_too_many_smaller(self, area: int) -> bool:
        """If there are only a few smaller grids, it is quicker to enumerate them."""
        grids = accumulate(count_grids(self.problem, size) for size in self.sizes.up_to(area - 1))
        return any(total > _FEW_GRIDS for total in grids)


def _without_likely_loops(cases: list[Case], worker: Worker) -> list[Case]:
    """A solver that loops on many mazes would otherwise leave no time for its other faults."""
    least_area = worker.evaluator.timeouts.likely_loops()
    if not least_area:
        return cases
    return [
        case for case in cases if case_area(case) < least_area.get(worker.oracle.has_path(case), math.inf)
    ]


def _batches(cases: list[Case], largest_first: bool) -> list[list[Case]]:
    """A batch has one time limit, so its cases should be of similar size.

    A large maze is more likely to fail, but small mazes find more failures per second.
    """
    by_band: list[list[Case]] = [[] for _ in range(LARGEST_BAND + 1)]
    for case in cases:
        by_band[band_of(case_area(case))].append(case)
    *batches, largest = by_band
    if largest_first:
        batches.reverse()
    return [batch for batch in batches if batch] + [[case] for case in largest]
