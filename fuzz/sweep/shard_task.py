"""The task of a sweep: it runs every input of one shard, and counts the outcomes."""

from typing import NamedTuple

from mazefuzz.fuzz.mazes.compiled_sweep import run_compiled
from mazefuzz.fuzz.result import Census
from mazefuzz.fuzz.space.listing import Shard
from mazefuzz.fuzz.tally import Tally
from mazefuzz.fuzz.tasks.worker import Worker
from mazefuzz.fuzz.trial import EXHAUSTION, Origin, Proposal, Trial, Verdict
from mazefuzz.maze.problem import NO_PATH

SWEEP = Origin("sweep")
_BATCH_SIZE = 512
_CONFIRMING_RUNS = 3


class ShardTask(NamedTuple):
    number: int
    shard: Shard
    is_compiled: bool
    fresh: bool

    def run(self, worker: Worker) -> Tally:
        if self.is_compiled:
            return run_compiled(worker.solver.name, worker.problem, self.shard)
        return _run_each_input(worker, self.shard, self.fresh)


def _run_each_input(worker: Worker, shard: Shard, fresh: bool) -> Tally:
    """If the fast path is dropped meanwhile, the Tally has no counts, and says why."""
    solver, evaluator = worker.solver, worker.evaluator
    cases = list(zip(worker.space.listing.inputs(shard)))
    census = Census()
    tally = Tally(census={shard.size: census}, grids=shard.length)
    done, earlier_reruns = 0, evaluator.auditor.reruns
    while done < len(cases) and (fresh or solver.fast_path):
        trials = evaluator.run(Proposal(cases[done : done + _BATCH_SIZE], SWEEP, fresh=fresh))
        for trial in trials:
            _count(_decided(trial, worker), census, tally)
        done += len(trials)
    if not fresh and not solver.fast_path:
        reason = solver.notes[-1] if solver.notes else "A worker has no fast path."
        return Tally(fell_back=[reason], sequences=tally.sequences)
    tally.audited = evaluator.auditor.reruns - earlier_reruns
    return tally


def _decided(trial: Trial, worker: Worker) -> Trial:
    """A census needs a verdict for every input. Each fault is also confirmed when it first shows."""
    if trial.kind not in EXHAUSTION:
        trial = worker.confirm_if_new(trial, _CONFIRMING_RUNS)
    if trial.verdict in (Verdict.UNDECIDED, Verdict.UNKNOWN):
        return worker.evaluator.decide(trial.case, SWEEP)
    return trial


def _count(trial: Trial, census: Census, tally: Tally) -> None:
    if len(trial.case) > 1:
        tally.sequences.append(trial.case)
        return
    if trial.verdict == Verdict.UNKNOWN:
        tally.unknown += 1
    elif trial.verdict == Verdict.UNDECIDED:
        tally.undecided += 1
    if not trial.was_run:
        return
    (maze,), answer = trial.case, trial.expected[0]
    census.mazes += 1
    if answer == NO_PATH:
        census.unsolvable += 1
    elif not isinstance(answer, str):
        census.answer_sum += max(0, round(answer))
    if trial.fault:
        census.failures[trial.fault.kind] = census.failures.get(trial.fault.kind, 0) + 1
        tally.counterexample(trial.fault, maze)
