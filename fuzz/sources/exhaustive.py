"""Proposes every legal maze, smallest first. Only this source can lead to a proof."""

import math
from bisect import bisect_right
from collections import deque
from dataclasses import dataclass
from functools import cache

from mazefuzz.fuzz.sources.source import TaskSource
from mazefuzz.fuzz.space.listing import Listing, Shard
from mazefuzz.fuzz.tasks.task import Allowance, Covered, SearchTask, TaskResult, TaskRun
from mazefuzz.fuzz.trial import Verdict
from mazefuzz.maze.outcome import Kind

_TOO_MANY_GRIDS = 10**9
_WEIGHT_FOR_A_PROOF = 6
_QUICK_PART = 0.15
_PART_OF_THE_CASES, _FEWEST_CASES = 0.15, 8
_LARGEST_BATCH = 512


@dataclass(frozen=True)
class ShardsTask(SearchTask):
    shards: tuple[Shard, ...]

    def propose(self, task_run: TaskRun) -> None:
        for shard in self.shards:
            if self._run_shard(shard, task_run) != shard or task_run.should_stop:
                return

    def _run_shard(self, shard: Shard, task_run: TaskRun) -> Shard:
        """Returns the part of the shard that is done."""
        listing, result = task_run.worker.space.listing, task_run.result
        cases = list(zip(listing.inputs(shard)))
        allowed = cases[: self.allowance.cases - result.counts.proposed]
        one_grid = listing.most_inputs_of_a_grid(shard.size)
        verdicts: list[Verdict] = []
        # It finishes at least one grid, or it might never make progress.
        while len(verdicts) < len(allowed) and (len(verdicts) < one_grid or not task_run.should_stop):
            batch = allowed[len(verdicts) : len(verdicts) + _LARGEST_BATCH]
            verdicts += [trial.verdict for trial in task_run.run(batch)]

        def count_mazes(grids: int) -> int:
            return len(listing.inputs(shard._replace(length=grids)))

        if len(verdicts) < len(cases):
            shard, _ = shard.split(bisect_right(range(shard.length), len(verdicts), key=count_mazes) - 1)
            del verdicts[count_mazes(shard.length) :]
        if shard.length and not task_run.has_lost_fast_path:
            legal = len(verdicts) - verdicts.count(Verdict.ILLEGAL)
            result.covered.append(Covered(shard, legal, self.allowance.fast_path))
        return shard


class _Backlog:
    """The shards that are still to be handed out on one path: the fast one, or fresh processes."""

    def __init__(self, listing: Listing) -> None:
        self.grids_taken = 0
        self.seconds_per_grid = 0.0
        self._listing = listing
        self._upcoming = listing.shards_by_area()
        self._queue: deque[Shard] = deque()

    def peek(self) -> Shard | None:
        if not self._queue and (upcoming := next(self._upcoming, None)):
            self._queue.append(upcoming)
        return self._queue[0] if self._queue else None

    def take(self, cases: int) -> tuple[tuple[Shard, ...], int]:
        """Returns shards with about that many mazes, and the most mazes that they can have."""
        shards, most = [], 0
        while most < cases and (shard := self.peek()):
            one_grid = self._listing.most_inputs_of_a_grid(shard.size)
            taken, rest = self._queue.popleft().split(max(1, (cases - most) // one_grid))
            if rest.length:
                self._queue.appendleft(rest)
            shards.append(taken)
            most += taken.length * one_grid
            self.grids_taken += taken.length
        return tuple(shards), most

    def put_back(self, shard: Shard) -> None:
        self._queue.appendleft(shard)
        self.grids_taken -= shard.length

    def record_speed(self, seconds_per_grid: float) -> None:
        """The estimate falls at once and rises slowly, so that one slow batch does not end a proof."""
        if self.seconds_per_grid:
            seconds_per_grid = min(seconds_per_grid, 1.2 * self.seconds_per_grid)
        self.seconds_per_grid = seconds_per_grid


class ExhaustiveSource(TaskSource):
    name = "exhaustive"
    weight = 0.2

    def prepare(self) -> None:
        self._backlog_on = cache(lambda fast_path: _Backlog(self.space.listing))
        self._grids_below = cache(self._count_grids_below)

    def share(self) -> float:
        backlog = self._backlog_on(self._path())
        shard = backlog.peek()
        if shard is None:
            return 0
        if self._can_run_everything(backlog):
            return math.inf
        if self._can_prove(backlog):
            return _WEIGHT_FOR_A_PROOF
        # An area counts only once it has been run in full.
        can_finish_area = self._can_reach(backlog, shard.size.area + 1, _QUICK_PART)
        return super().share() * (1 if can_finish_area else 0.5)

    def would_rather_wait(self) -> bool:
        """Until there is a finding to prove, random mazes are more likely to show one."""
        return self._cases_due() < _FEWEST_CASES

    def next_task(self, allowance: Allowance) -> SearchTask:
        path = self._path()
        cases = allowance.cases if self.would_rather_wait() else int(min(allowance.cases, self._cases_due()))
        shards, most_cases = self._backlog_on(path).take(cases)
        allowance = allowance._replace(cases=min(most_cases, self.budget.cases_left()), fast_path=path)
        return ShardsTask(self.name, allowance, shards)

    def record(self, task: SearchTask, result: TaskResult) -> None:
        super().record(task, result)
        assert isinstance(task, ShardsTask)
        backlog = self._backlog_on(task.allowance.fast_path)
        done = {each.shard._replace(length=0): each.shard.length for each in result.covered}
        for shard in reversed(task.shards):
            _, rest = shard.split(done.get(shard._replace(length=0), 0))
            if rest.length:
                backlog.put_back(rest)
        if done and self.budget.timed:
            backlog.record_speed(result.spent / sum(done.values()))

    def _cases_due(self) -> float:
        backlog = self._backlog_on(self._path())
        if self._can_run_everything(backlog) or self._can_prove(backlog):
            return math.inf
        return _PART_OF_THE_CASES * self.budget.cases_run - self.cases_run

    def _path(self) -> str:
        """Only fresh processes can prove that a `memory` finding is the smallest."""
        areas = [trial.area for trial in self.failures.counterexamples if trial.kind == Kind.MEMORY]
        needs_fresh = any(self._can_reach(self._backlog_on(""), area) for area in areas)
        return "" if needs_fresh else self.solver.fast_path

    def _can_run_everything(self, backlog: _Backlog) -> bool:
        return self.failures.accepts_new_faults and self._can_reach(backlog, self.space.listing.areas.stop)

    def _can_prove(self, backlog: _Backlog) -> bool:
        counterexamples = self.failures.counterexamples
        suspects = [*counterexamples, *self.timeouts.unexplained(counterexamples)[:1]]
        return any(
            len(trial.case) == 1 and not trial.assumes and self._can_reach(backlog, trial.area)
            for trial in suspects
        )

    def _can_reach(self, backlog: _Backlog, area: int, part: float = 0.8) -> bool:
        """Whether there are mazes below `area` still to run, and a part of the time left is enough."""
        shard = backlog.peek()
        if not shard or shard.size.area >= area or self._grids_below(area) >= _TOO_MANY_GRIDS:
            return False
        left = self._grids_below(area) - backlog.grids_taken
        in_time = left * backlog.seconds_per_grid < part * self.budget.seconds_left()
        return in_time and left <= self.budget.cases_left()

    def _count_grids_below(self, area: int) -> int:
        listing, total = self.space.listing, 0
        for size in listing.up_to(area - 1):
            if total > _TOO_MANY_GRIDS or listing.why_not_listable(size):
                return _TOO_MANY_GRIDS
            total += listing.count(size)
        return total
