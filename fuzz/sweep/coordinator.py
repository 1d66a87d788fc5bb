"""Runs one sweep from start to end: it hands out shards, saves progress, and writes up the census."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from mazefuzz.fuzz.budget import Budget
from mazefuzz.fuzz.evaluation.evaluator import Evaluator
from mazefuzz.fuzz.evaluation.oracle import Oracle
from mazefuzz.fuzz.failures import Failures
from mazefuzz.fuzz.mazes.compiled_sweep import mazes_in, without_exit
from mazefuzz.fuzz.parallel.executor import Executor, Pool
from mazefuzz.fuzz.proof import Proof
from mazefuzz.fuzz.recording.findings import write_up
from mazefuzz.fuzz.result import Finding, Run
from mazefuzz.fuzz.settings import Listener, Progress, Settings
from mazefuzz.fuzz.solver import Solver
from mazefuzz.fuzz.space.listing import Shard, cut_into
from mazefuzz.fuzz.space_table import space_of
from mazefuzz.fuzz.sweep.checkpoint import Checkpoint, refusal
from mazefuzz.fuzz.sweep.estimate import Estimate, Forecast, Speed, probe
from mazefuzz.fuzz.sweep.identity import Identity
from mazefuzz.fuzz.sweep.shard_task import SWEEP, ShardTask
from mazefuzz.fuzz.tally import Tally, total_census
from mazefuzz.fuzz.tasks.task import Covered
from mazefuzz.fuzz.tasks.worker import Worker
from mazefuzz.fuzz.trial import Fault, Trial, Verdict
from mazefuzz.inputs.errors import HarnessError, InputError
from mazefuzz.inputs.plurals import counted
from mazefuzz.inputs.size import Extent
from mazefuzz.maze.input import Case
from mazefuzz.maze.outcome import Kind, Outcome
from mazefuzz.maze.problem import Problem

SWEEP_SETTINGS = Settings(seed=0, budget=math.inf)
_SAVE_SECONDS = 1.0
_WHOLE_INVENTORY = 2**62


class Sweep:
    def __init__(
        self,
        solver: Solver,
        oracle: Oracle,
        problem: Problem,
        sizes: Sequence[Extent],
        pool: Pool | None,
        compiled: bool,
    ) -> None:
        """The workers of `pool` must have the same solver, oracle and problem, and `SWEEP_SETTINGS`."""
        self._solver = solver
        self._oracle = oracle
        self._problem = problem
        self._sizes = sizes
        self._executor: Executor[ShardTask] = Executor(Worker(solver, oracle, problem, SWEEP_SETTINGS), pool)
        self._compiled = compiled
        self._listing = space_of(problem).listing
        self._total = sum(map(self._listing.count, sizes))
        self._fell_back: list[str] = []
        """Why the fast path was dropped, if it was."""
        self._sequences: list[Case] = []
        self._audited_in_probes = 0

    @property
    def _is_fresh(self) -> bool:
        return bool(self._fell_back) or not self._solver.fast_path

    def run(
        self,
        path: Path,
        identity: Identity,
        trust: bool,
        announce: Callable[[Estimate], None],
        listener: Listener,
    ) -> Run:
        saved = self._resumed(path, identity, trust) if path.exists() else None
        if saved and saved.is_fresh and self._solver.fast_path:
            self._solver.drop_fast_path("the sweep had done so before it was stopped")
        self._executor.start_pool()
        speed, jobs = self._probe(), self._executor.width
        shard_length = speed.shard_length(self._total, jobs)
        state = saved or self._new_checkpoint(identity, shard_length)
        started, before = time.monotonic(), _mazes_counted(state.tally)
        state, interrupted = self._work(state, path, listener, self._forecast(state, speed, announce))
        if self._fell_back and not state.is_fresh and not interrupted:
            # What the fast path has counted so far cannot be trusted.
            speed, before = self._probe(), 0
            state = self._new_checkpoint(identity, speed.shard_length(self._total, jobs))
            state, interrupted = self._work(state, path, listener, self._forecast(state, speed, announce))
        run = Run(solver=self._solver.name, problem=self._problem, interrupted=interrupted)
        run.cases, run.seconds = _mazes_counted(state.tally) - before, time.monotonic() - started
        if interrupted:
            run.notes.append(f"The same command resumes from {path}.")
        elif state.tally.grids != self._total:
            raise HarnessError(f"the sweep ran {state.tally.grids:,} mazes of {self._total:,}")
        return self._conclude(run, state)

    def _shards(self, sizes: Sequence[Extent], length: int) -> Iterator[Shard]:
        whole = (shard for size in sizes for shard in self._listing.shards(size))
        return cut_into(map(without_exit, whole) if self._compiled else whole, length)

    def _new_checkpoint(self, identity: Identity, shard_length: int) -> Checkpoint:
        return Checkpoint(identity, shard_length, Tally(sequences=self._sequences), is_fresh=self._is_fresh)

    def _has_fallen_back(self, tally: Tally) -> bool:
        """Notes it, if a worker has dropped its fast path."""
        if tally.fell_back:
            self._fell_back = tally.fell_back
            self._sequences = tally.sequences or self._sequences
        return bool(tally.fell_back)

    def _resumed(self, path: Path, identity: Identity, trust: bool) -> Checkpoint:
        saved = Checkpoint.load(path, identity, self._problem, trust, self._is_fresh)
        shards = self._shards(self._sizes, saved.shard_length)
        started = islice(enumerate(shards), max(saved.beyond, default=saved.frontier) + 1)
        done = (shard for number, shard in started if saved.has(number))
        if sum(mazes_in(shard) if self._compiled else shard.length for shard in done) != saved.tally.grids:
            raise refusal(path, "its counts do not fit the mazes of this sweep")
        return saved

    def _probe(self) -> Speed:
        shards = self._shards(self._sizes[-1:], _WHOLE_INVENTORY)
        typical = max(islice(shards, 2000), key=lambda shard: shard.length)

        def run(length: int) -> int:
            shard = typical._replace(first=(typical.length - length) // 2, length=length)
            tally: Tally = self._executor.run_here(self._task(0, shard))
            self._audited_in_probes += tally.audited
            return run(length) if self._has_fallen_back(tally) else tally.grids

        return probe(run, typical.length)

    def _task(self, number: int, shard: Shard) -> ShardTask:
        return ShardTask(number, shard, is_compiled=self._compiled, fresh=self._is_fresh)

    def _forecast(self, state: Checkpoint, speed: Speed, announce: Callable[[Estimate], None]) -> Forecast:
        left, jobs = self._total - state.tally.grids, self._executor.width
        return Forecast(Estimate(self._total, left, left / speed.grids / jobs, jobs), announce)

    def _work(
        self, start: Checkpoint, path: Path, listener: Listener, forecast: Forecast
    ) -> tuple[Checkpoint, bool]:
        """Runs the shards that are left. Returns the state reached, and whether it was interrupted."""
        shards = enumerate(self._shards(self._sizes, start.shard_length))
        tasks = (self._task(number, shard) for number, shard in shards if not start.has(number))
        state, last_save = start, time.monotonic()
        if self._fell_back and not start.is_fresh:
            return start, False
        try:
            for task, tally in self._executor.run_all(tasks):
                if self._has_fallen_back(tally):
                    return state, False
                state = state.with_shard(task.number, tally)
                grids = state.tally.grids
                listener.on_progress(Progress("sweeping", done=grids / self._total, cases=grids))
                forecast.record(self._total - grids)
                if time.monotonic() - last_save > _SAVE_SECONDS:
                    state.save(path)
                    last_save = time.monotonic()
        except KeyboardInterrupt:
            state.save(path)
            return state, True
        except InputError:
            if state is not start:
                state.save(path)
            raise
        if path.exists():
            state.save(path)
        return state, False

    def _conclude(self, run: Run, state: Checkpoint) -> Run:
        tally = state.tally
        run.census_by_size = {size: tally.census[size] for size in self._sizes if size in tally.census}
        run.census = total_census(list(tally.census.values()))
        run.coverage.by_phase["sweep"] = run.cases
        run.coverage.largest = self._sizes[-1]
        run.fast_path = "" if state.is_fresh else self._solver.fast_path
        run.coverage.audited = tally.audited + self._audited_in_probes
        run.notes += dict.fromkeys([*self._solver.notes, *self._fell_back, *tally.fell_back])
        for doubt in dict.fromkeys(state.trusted):
            run.note(f"The checkpoint was resumed on trust: {doubt}. The census and any proof rest on it.")
        if reason := next(filter(None, map(self._listing.why_incomplete, self._sizes)), ""):
            run.note(f"Only the lowest numbers were run: {reason}.")
        run.coverage.undecided = tally.cut_short + tally.unknown + tally.undecided
        if tally.cut_short:
            run.note("The census counts those as timeouts. Delete the checkpoint to have them decided.")
        if tally.unknown:
            inputs = counted(tally.unknown, "input")
            remarks = run.errors if self._oracle.knows_what_is_legal else run.notes
            remarks.append(f"The reference gave no answer on {inputs}, which the census leaves out.")
        run.findings = self._findings(tally, self._proof(run, tally))
        return run

    def _proof(self, run: Run, tally: Tally) -> Proof:
        proof = Proof(self._problem, self._solver)
        has_gaps = run.interrupted or tally.fell_back or run.coverage.undecided
        if not has_gaps:
            for shard in (shard for size in tally.census for shard in self._listing.shards(size)):
                proof.cover(Covered(shard, mazes=shard.length, fast_path=run.fast_path))
        return proof

    def _findings(self, tally: Tally, proof: Proof) -> list[Finding]:
        """Confirms the smallest failure of each kind."""
        evaluator = Evaluator(self._solver, self._oracle, Budget())
        failures = Failures(evaluator)
        for fault, maze in tally.smallest.items():
            trial = evaluator.decide((maze,), SWEEP)
            if trial.fault != fault and self._compiled:
                raise HarnessError("the compiled sweep and the solver disagree on this maze", str(maze))
            proof.record([trial])
            may_be_only_slow = tally.cut_short and fault.kind == Kind.TIMEOUT
            if trial.fault:
                failures.record([trial])
            elif not may_be_only_slow:
                failures.record([_as_flaky(trial, fault)])
        failures.record([evaluator.decide(sequence, SWEEP) for sequence in tally.sequences])
        failures.finish()
        ordered = sorted(failures.by_fault.values(), key=lambda failure: failure.counterexample.order)
        return [write_up(failure, self._solver, proof) for failure in ordered]


def _as_flaky(passed: Trial, seen: Fault) -> Trial:
    outcome = Outcome(failure=Kind.FLAKY, detail=f"the sweep saw {seen.kind}")
    return passed._replace(verdict=Verdict.FAILED, fault=Fault(Kind.FLAKY), outcome=outcome)


def _mazes_counted(tally: Tally) -> int:
    return sum(census.mazes for census in tally.census.values())
