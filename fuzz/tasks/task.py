"""A task is a small part of a search that any worker can run. Tasks and their results are plain data."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mazefuzz.fuzz.space.listing import Shard
from mazefuzz.fuzz.tasks.size_costs import LARGEST_BAND, SizeCosts, band_of
from mazefuzz.fuzz.tasks.worker import Worker
from mazefuzz.fuzz.trial import Fault, Origin, Proposal, Trial, Verdict, not_passed
from mazefuzz.maze.input import Case, case_area
from mazefuzz.maze.outcome import Kind
from mazefuzz.maze.system.jit import around_compiling

_PASSES_KEPT = 128
"""The coordinator needs only a sample. Sending every pass would limit how many workers it can feed."""


class Allowance(NamedTuple):
    """What one task may spend, and what the coordinator knew when it made the task."""

    cases: int
    seconds: float
    """No further batch starts after this time."""
    budget_left: float
    fast_path: str
    usual_seconds: dict[int, float]
    size_chances: tuple[float, ...]
    """For each band of sizes, the chance with which a random maze is kept."""
    known_faults: frozenset[Fault]
    """The task ends early at any other fault, so that the coordinator learns of that at once."""


class Covered(NamedTuple):
    """A shard in which every maze was run."""

    shard: Shard
    mazes: int
    """The number of them that are legal."""
    fast_path: str
    """The name of the fast path that ran it. It is empty for fresh processes."""


@dataclass
class Counts:
    proposed: int = 0
    unknown: int = 0
    illegal: int = 0
    cases: int = 0
    """Those that were run."""
    by_size: Counter[tuple[int, int, int]] = field(default_factory=Counter)
    """By height, width and area."""

    def record(self, trials: list[Trial]) -> None:
        self.proposed += len(trials)
        if not_run := [trial.verdict for trial in not_passed(trials) if not trial.was_run]:
            self.unknown += not_run.count(Verdict.UNKNOWN)
            self.illegal += not_run.count(Verdict.ILLEGAL)
            trials = [trial for trial in trials if trial.was_run]
        self.cases += len(trials)
        self.by_size.update([(each.height, each.width, each.area) for trial in trials for each in trial.case])

    def add(self, other: "Counts") -> None:
        self.proposed += other.proposed
        self.unknown += other.unknown
        self.illegal += other.illegal
        self.cases += other.cases
        self.by_size.update(other.by_size)


@dataclass
class TaskResult:
    counts: Counts = field(default_factory=Counts)
    suspects: list[Trial] = field(default_factory=list)
    """Every Trial that failed or got no verdict."""
    passes: list[Trial] = field(default_factory=list)
    """A sample."""
    covered: list[Covered] = field(default_factory=list)
    spent: float = 0.0
    """In seconds, or in effort."""
    size_costs: SizeCosts = field(default_factory=SizeCosts)
    usual_seconds: dict[int, float] = field(default_factory=dict)
    audited: int = 0
    why_no_fast_path: str = ""
    """It is set if the task was to use a fast path, and the worker has dropped it."""
    unanswered: list[Case] = field(default_factory=list)
    interrupted: bool = False


@dataclass(frozen=True)
class SearchTask:
    source: str
    allowance: Allowance

    def propose(self, task_run: "TaskRun") -> None:
        """Makes its cases, and passes them to `task_run.run`."""
        raise NotImplementedError

    def run(self, worker: Worker) -> TaskResult:
        task_run = TaskRun(worker, self)
        try:
            with around_compiling(worker.budget.paused):
                self.propose(task_run)
        except KeyboardInterrupt:
            task_run.result.interrupted = True  # What it has found so far must not be lost.
        return task_run.finish()


class TaskRun:
    """One task while it runs on a worker."""

    def __init__(self, worker: Worker, task: SearchTask) -> None:
        self.worker = worker
        self.result = TaskResult()
        self.origin = Origin(task.source)
        self.has_new_fault = False
        self.allowance = task.allowance
        self._spent_before = self._spent()
        self._audited_before = worker.evaluator.auditor.reruns
        timeouts = worker.evaluator.timeouts
        timeouts.usual = task.allowance.usual_seconds | timeouts.usual
        worker.budget.end_in(task.allowance.budget_left)

    @property
    def is_late(self) -> bool:
        return self._spent() - self._spent_before > self.allowance.seconds

    @property
    def has_lost_fast_path(self) -> bool:
        return bool(self.allowance.fast_path) and not self.worker.solver.fast_path

    @property
    def should_stop(self) -> bool:
        return self.has_new_fault or self.is_late or self.has_lost_fast_path

    def run(self, cases: Sequence[Case], origin: Origin | None = None) -> list[Trial]:
        """Returns Trials for the first cases, at least one."""
        fresh, spent_before = not self.allowance.fast_path, self._spent()
        trials = self.worker.evaluator.run(Proposal(cases, origin or self.origin, fresh=fresh))
        spent = self._spent() - spent_before
        if trials[-1].suspected and self.worker.budget.timed:
            spent += self.worker.solver.time_limit  # Deciding the overrun may take this long.
        self.result.size_costs.record(band_of(trials[-1].area), spent, len(trials))
        self.result.counts.record(trials)
        others = not_passed(trials)
        passes = [trial for trial in trials if trial.verdict is Verdict.PASSED] if others else trials
        self.result.passes += _evenly_spaced(passes)
        # The smallest comes first, so that it is the one that gets confirmed.
        for trial in sorted(others, key=lambda trial: trial.area):
            if trial.verdict != Verdict.ILLEGAL:
                self._record_suspect(trial)
        return trials

    def run_by_size(self, cases: list[Case], largest_first: bool) -> None:
        """Runs random cases in batches of similar size, until the task should stop."""
        for batch in _batches(_without_likely_loops(cases, self.worker), largest_first):
            self.run(batch)
            if self.should_stop:
                return

    def _spent(self) -> float:
        """It leaves out audits. The first ones take long, whichever source and size they fall to."""
        budget = self.worker.budget
        return budget.spent() - (self.worker.evaluator.auditor.log.seconds if budget.timed else 0)

    def _record_suspect(self, trial: Trial) -> None:
        if trial.kind == Kind.TIMEOUT and not self.worker.solver.builtin:
            # This machine may be busy or slow. The coordinator decides, while the workers are idle.
            trial = trial.undecided(suspected=trial.fault)
        self.result.suspects.append(trial)
        if trial.fault and trial.fault not in self.allowance.known_faults:
            self.has_new_fault = True
            if not trial.fresh:
                self._confirm_last_suspect()

    def _confirm_last_suspect(self) -> None:
        confirmed = self.worker.confirm_if_new(self.result.suspects[-1], runs=1)
        if confirmed.verdict != Verdict.PASSED:
            self.result.suspects[-1] = confirmed

    def finish(self) -> TaskResult:
        worker, result = self.worker, self.result
        result.passes = _evenly_spaced(result.passes)
        result.spent = self._spent() - self._spent_before
        result.usual_seconds = dict(worker.evaluator.timeouts.usual)
        result.audited = worker.evaluator.auditor.reruns - self._audited_before
        result.unanswered = worker.oracle.unanswered()
        if self.has_lost_fast_path:
            result.why_no_fast_path = worker.solver.why_no_fast_path or "a worker could not build it"
        return result


def _evenly_spaced(trials: list[Trial]) -> list[Trial]:
    return trials[:: 1 + len(trials) // _PASSES_KEPT]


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
