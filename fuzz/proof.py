"""Decides whether a finding is `proven`: every legal maze of smaller area ran, and none fails that way."""

from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import replace

from mazefuzz.fuzz.mazes import enumeration
from mazefuzz.fuzz.mazes.shards import Shard
from mazefuzz.fuzz.mazes.sizes import Sizes
from mazefuzz.fuzz.solver import Solver
from mazefuzz.fuzz.tasks.task import Covered
from mazefuzz.fuzz.trial import Fault, Trial, Verdict
from mazefuzz.maze.grid import Case
from mazefuzz.maze.outcome import Kind
from mazefuzz.maze.problem import Problem, Size


class Proof:
    def __init__(self, problem: Problem, solver: Solver) -> None:
        self._problem = problem
        self._solver = solver
        self._shards: defaultdict[tuple[str, Size, bytes], list[Shard]] = defaultdict(list)
        """Those that are done, by fast path, size and inventory. They are sorted, and do not overlap."""
        self._grids: Counter[tuple[str, Size]] = Counter()
        self._mazes: Counter[tuple[str, Size]] = Counter()
        self._undecided: set[Case] = set()
        self._unknown_areas: set[int] = set()
        self._least_area: dict[tuple[Fault, bool], int] = {}
        """The least area that has shown each fault, by whether that was in a fresh process."""

    def record(self, trials: list[Trial]) -> None:
        for trial in trials:
            if len(trial.case) > 1:
                continue
            if trial.verdict == Verdict.UNKNOWN:
                self._unknown_areas.add(trial.area)
            elif trial.verdict == Verdict.UNDECIDED:
                self._undecided.add(trial.case)
            elif self._undecided:
                self._undecided.discard(trial.case)
            if trial.fault:
                key = trial.fault, trial.fresh
                self._least_area[key] = min(trial.area, self._least_area.get(key, trial.area))

    def cover(self, part: Covered) -> None:
        """A shard that overlaps a known one is not counted, so a repeated shard cannot hide a lost one."""
        shard = part.shard
        known = self._shards[part.fast_path, shard.size, shard.inventory]
        place = bisect_left(known, shard)
        if not any(shard.overlaps(other) for other in known[max(0, place - 1) : place + 1]):
            known.insert(place, shard)
            self._grids[part.fast_path, shard.size] += shard.length
            self._mazes[part.fast_path, shard.size] += part.mazes

    def why_not_proven(self, counterexample: Trial) -> str:
        """Returns the reason, or an empty string if the counterexample is proven to be the smallest."""
        assert counterexample.fault
        if counterexample.kind == Kind.FLAKY:
            return "one run of a maze says nothing of a flaky solver"
        if len(counterexample.case) > 1:
            return "sequences of mazes are too many to run"
        if self._least_shown(counterexample.fault) < counterexample.area:
            return "a smaller maze failed alike, but was not confirmed"
        if any(maze.area < counterexample.area for (maze,) in self._undecided):
            return "a smaller maze got no verdict"
        if any(area < counterexample.area for area in self._unknown_areas):
            return "the reference gave no answer on a smaller input"
        smaller = False
        for size in Sizes(replace(self._problem, habits=())).up_to(counterexample.area - 1):
            if self._mazes_run(size, fresh=counterexample.kind == Kind.MEMORY) is None:
                return f"not every {size} maze was run"
            if not enumeration.lists_every_number(self._problem, size):
                return f"a {size} grid comes with too many numbers to try them all"
            smaller = True
        if smaller and self._problem.step_limit:
            return "a smaller grid has countless step limits, and two were tried"
        if smaller and self._problem.habits:
            return "smaller mazes that break the problem's habits were not run"
        return ""

    def extent(self, sizes: Sizes) -> tuple[int, int]:
        """The area up to which every maze within `sizes` got a verdict, and how many they are."""
        doubts = {maze.area for (maze,) in self._undecided} | self._unknown_areas
        reached = mazes = 0
        for area in range(sizes.smallest.area, min(doubts, default=sizes.largest.area + 1)):
            of_this_area = 0
            for size in sizes.with_area(area):
                count = self._mazes_run(size)
                if count is None or not enumeration.lists_every_number(self._problem, size):
                    return reached, mazes
                of_this_area += count
            if sizes.with_area(area):
                reached, mazes = area, mazes + of_this_area
        return reached, mazes

    def is_exhausted(self, sizes: Sizes) -> bool:
        """Whether every input that a search within `sizes` could make got a verdict."""
        endless = self._solver.takes_sequences or self._problem.step_limit
        return not endless and self.extent(sizes)[0] == sizes.largest.area

    def _least_shown(self, fault: Fault) -> float:
        """The least area that has shown the fault. Results from a dropped fast path do not count."""
        ways = (True, False) if self._solver.fast_path else (True,)
        return min(self._least_area.get((fault, fresh), float("inf")) for fresh in ways)

    def _mazes_run(self, size: Size, fresh: bool = False) -> int | None:
        """The number of legal mazes run, or None unless that is all of this size.

        With `fresh`, only fresh processes count, since a fast path does not see a brief peak of memory.
        """
        for path in ("",) if fresh else (self._solver.fast_path, ""):
            grids = self._grids[path, size]
            # The formula is slow on big sizes, of which nothing has been run.
            if grids and grids == enumeration.count_grids(self._problem, size):
                return self._mazes[path, size]
        return None
