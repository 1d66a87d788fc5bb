"""Decides whether a finding is `proven`: every legal maze of smaller area ran, and none fails that way."""

import math
from bisect import bisect_left
from collections import Counter, defaultdict

from mazefuzz.fuzz.solver import Solver
from mazefuzz.fuzz.space.listing import Shard
from mazefuzz.fuzz.space.space import Space
from mazefuzz.fuzz.space_table import space_of
from mazefuzz.fuzz.tasks.task import Covered
from mazefuzz.fuzz.trial import Fault, Trial, Verdict
from mazefuzz.inputs.size import Extent
from mazefuzz.maze.input import Case, broken_assumptions
from mazefuzz.maze.outcome import Kind
from mazefuzz.maze.problem import Problem


class Proof:
    def __init__(self, problem: Problem, solver: Solver) -> None:
        self._problem = problem
        self._listing = space_of(problem).listing
        self._solver = solver
        self._shards: defaultdict[tuple[str, Extent, bytes], list[Shard]] = defaultdict(list)
        """Those that are done, by fast path, size and inventory. They are sorted, and do not overlap."""
        self._grids: Counter[tuple[str, Extent]] = Counter()
        self._mazes: Counter[tuple[str, Extent]] = Counter()
        self._least_question: float = math.inf
        self._undecided: set[Case] = set()
        self._unknown_areas: set[int] = set()
        self._least_area: dict[tuple[Fault, bool], int] = {}
        """The least area that has shown each fault, by whether that was in a fresh process."""

    def record(self, trials: list[Trial]) -> None:
        for trial in trials:
            if len(trial.case) > 1 or (trial.verdict != Verdict.PASSED and self._is_outside(trial)):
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

    def _is_outside(self, trial: Trial) -> bool:
        """A proof is about the inputs that keep every assumption."""
        if trial.fault and trial.assumes:
            self._least_question = min(self._least_question, trial.area)
        return bool(trial.assumes or broken_assumptions(trial.case))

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
        noun = self._problem.noun
        if counterexample.assumes:
            return "the statement may forbid this input"
        if counterexample.area > self._least_question:
            return "a smaller input fails too, if the statement allows it"
        if counterexample.kind == Kind.FLAKY:
            return "one run of an input says nothing of a flaky solver"
        if len(counterexample.case) > 1:
            return f"sequences of {noun}s are too many to run"
        if self._least_shown(counterexample.fault) < counterexample.area:
            return f"a smaller {noun} failed alike, but was not confirmed"
        if any(maze.area < counterexample.area for (maze,) in self._undecided):
            return f"a smaller {noun} got no verdict"
        if any(area < counterexample.area for area in self._unknown_areas):
            return "the reference gave no answer on a smaller input"
        listing, has_smaller = self._listing, False
        for size in listing.sizes_for_a_proof(counterexample.area):
            if self._mazes_run(size, fresh=counterexample.kind == Kind.MEMORY) is None:
                return listing.why_not_listable(size) or f"not every {size} {noun} was run"
            if reason := listing.why_incomplete(size):
                return reason
            has_smaller = True
        return listing.caveat if has_smaller or self._problem.has_generator else ""

    def extent(self, space: Space) -> tuple[int, int]:
        """The area up to which every input of the Space got a verdict, and how many they are."""
        listing = space.listing
        doubts = {each.area for (each,) in self._undecided} | self._unknown_areas
        reached = total = 0
        for area in range(listing.areas.start, min(doubts, default=listing.areas.stop)):
            sizes, of_this_area = listing.with_area(area), 0
            for size in sizes:
                count = self._mazes_run(size)
                if count is None or listing.why_incomplete(size):
                    return reached, total
                of_this_area += count
            if sizes:
                reached, total = area, total + of_this_area
        return reached, total

    def is_exhausted(self, space: Space) -> bool:
        """Whether every input that a search of the Space could make got a verdict."""
        is_endless = self._solver.takes_sequences or self._listing.is_endless
        return not is_endless and self.extent(space)[0] == space.listing.areas.stop - 1

    def _least_shown(self, fault: Fault) -> float:
        """The least area that has shown the fault. Results from a dropped fast path do not count."""
        ways = (True, False) if self._solver.fast_path else (True,)
        return min(self._least_area.get((fault, fresh), float("inf")) for fresh in ways)

    def _mazes_run(self, size: Extent, fresh: bool = False) -> int | None:
        """The number of legal mazes run, or None unless that is all of this size.

        With `fresh`, only fresh processes count, since a fast path does not see a brief peak of memory.
        """
        for path in ("",) if fresh else (self._solver.fast_path, ""):
            grids = self._grids[path, size]
            # The formula is slow on big sizes, of which nothing has been run.
            if grids and grids == self._listing.count(size):
                return self._mazes[path, size]
        return None
