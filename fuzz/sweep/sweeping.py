"""One sweep from plan to census."""

import math
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path

from mazefuzz.fuzz.budget import Budget
from mazefuzz.fuzz.building import space
from mazefuzz.fuzz.building.sizes import Sizes
from mazefuzz.fuzz.confirming import THOROUGH, Confirmation, confirm
from mazefuzz.fuzz.findings import write_up
from mazefuzz.fuzz.result import Run
from mazefuzz.fuzz.search import Listener, Progress
from mazefuzz.fuzz.solver import Solver
from mazefuzz.fuzz.sweep.checkpoint import Checkpoint
from mazefuzz.fuzz.sweep.pools import Pool, completions
from mazefuzz.fuzz.sweep.shards import Shard, Tally, list_shards, total_census
from mazefuzz.fuzz.trials import Trials
from mazefuzz.fuzz.verdict import Signature
from mazefuzz.maze.errors import HarnessError, InputError
from mazefuzz.maze.grid import case_order
from mazefuzz.maze.outcome import Kind, Outcome
from mazefuzz.maze.problem import Problem, Size
from mazefuzz.runner.cache import digest

_SHARD_SECONDS = 0.4
_PROBE_SECONDS = 0.05
_LEAST_COMPILED_SHARD = 2**20
"""On a cluster, a shorter one would be timed as mostly latency."""
_SAVE_SECONDS = 1.0


def choose_sizes(problem: Problem, size: Size | None, up_to: int | None) -> list[Size]:
    sizes = Sizes(problem)
    chosen = [size] if size and sizes.fits(size) else []
    for each in chosen or sizes.up_to(up_to or 0):
        if problem.inside(each).area > space.MAX_CELLS:
            raise InputError(
                f"{each} has too many mazes: a sweep stops at {space.MAX_CELLS} cells inside the wall"
            )
    chosen = chosen or list(sizes.up_to(up_to or 0))
    if not chosen:
        wanted = f"size {size}" if size else f"up to {up_to} cells"
        raise InputError(f"{problem.name} has no legal maze of {wanted}; a smallest one is {sizes.smallest}")
    return chosen


class Sweep:
    def __init__(
        self, solver: Solver, problem: Problem, sizes: Sequence[Size], pool: Pool, compiled: bool
    ) -> None:
        """`solver` confirms the findings here, whatever the pool is."""
        self._solver = solver
        self._problem = problem
        self._sizes = sizes
        self._pool = pool
        self._compiled = compiled
        self._total = sum(space.count_grids(problem, size) for size in sizes)

    def run(self, path: Path, settings: object, announce: Callable[[str], None], listener: Listener) -> Run:
        identity = {
            "solver": digest(self._solver.fingerprint, self._compiled),
            "problem": digest(asdict(replace(self._problem, title="", samples=()))),
            "size": " ".join(map(str, self._sizes)),
            "limit or build setting": digest(settings),
        }
        saved = Checkpoint.load(path, identity, self._problem) if path.exists() else None
        shard_length, rate = self._probe()
        state = saved or Checkpoint(identity, shard_length)
        left = self._total - state.tally.grids
        resumed = f", of which {left:,} are left" if saved else ""
        noun = "grids" if self._problem.step_limit or "solvable" in self._problem.assumed else "mazes"
        announce(
            f"{self._total:,} {noun}{resumed}: about {_duration(left / rate)} ({self._pool.width} jobs)."
        )
        started, before = time.monotonic(), _mazes(state.tally)
        interrupted = not self._work(state, path, listener)
        run = Run(solver=self._solver.name, problem=self._problem, interrupted=interrupted)
        run.cases, run.seconds = _mazes(state.tally) - before, time.monotonic() - started
        if interrupted:
            run.notes.append(f"The same command resumes from {path}.")
        elif state.tally.grids != self._total:
            raise HarnessError(
                f"the sweep ran {state.tally.grids:,} mazes, but the formula gives {self._total:,}"
            )
        return self._conclude(run, state.tally)

    def _probe(self) -> tuple[int, float]:
        """Times a typical shard. Returns a good length for shards, and the grids a second."""
        shards = list_shards(self._problem, self._sizes[-1:], 2**62, self._compiled)
        typical = max(
            (shard for shard, _ in zip(shards, range(2000), strict=False)), key=lambda shard: shard.length
        )
        least = _LEAST_COMPILED_SHARD if self._compiled else 16
        length = 1
        while True:
            shard = typical._replace(first=(typical.length - length) // 2, length=length)
            started = time.monotonic()
            grids = self._pool.submit(shard, self._compiled).result().grids
            seconds = time.monotonic() - started
            # The first run pays for starting or compiling.
            if length == typical.length or (length > 1 and seconds > _PROBE_SECONDS):
                seconds = min(seconds, _PROBE_SECONDS) if length == 1 else seconds
                return max(least, int(length * _SHARD_SECONDS / seconds)), grids / seconds * self._pool.width
            length = min(max(least, 4 * length), typical.length)

    def _work(self, state: Checkpoint, path: Path, listener: Listener) -> bool:
        shards = enumerate(list_shards(self._problem, self._sizes, state.shard_length, self._compiled))
        todo: Iterator[tuple[int, Shard]] = (
            (number, shard) for number, shard in shards if not state.has(number)
        )
        last_save = time.monotonic()
        try:
            for number, tally in completions(
                lambda shard: self._pool.submit(shard, self._compiled), todo, 3 * self._pool.width
            ):
                with _uninterrupted():
                    state.add(number, tally)
                done = state.tally
                listener(
                    Progress(
                        self._solver.name,
                        "sweeping",
                        done.grids / self._total,
                        done.grids,
                        len(done.smallest),
                    )
                )
                if time.monotonic() - last_save > _SAVE_SECONDS:
                    state.save(path)
                    last_save = time.monotonic()
        except KeyboardInterrupt:
            state.save(path)
            return False
        if path.exists():
            state.save(path)
        return True

    def _conclude(self, run: Run, tally: Tally) -> Run:
        run.census_by_size = {size: tally.census[size] for size in self._sizes if size in tally.census}
        run.census = total_census(list(tally.census.values()))
        run.coverage.by_phase["sweep"] = run.cases
        run.coverage.largest = self._sizes[-1]
        run.notes += tally.notes
        if tally.cut_short:
            run.notes.append(
                f"{tally.cut_short:,} timeouts overran a short limit twice, and were not run to the full one."
            )
        trials = Trials(self._solver, Budget(math.inf, None))
        for signature, maze in sorted(tally.smallest.items(), key=lambda pair: case_order((pair[1],))):
            trial = trials.in_earnest((maze,))
            confirmation = confirm(trials, trial, THOROUGH) if trial.signature else Confirmation(trial)
            if confirmation.trial.signature is None:
                if self._compiled:
                    raise HarnessError("the compiled sweep and the solver disagree on this maze", str(maze))
                lapse = Outcome(failure=Kind.FLAKY, detail=f"the sweep saw {signature.kind}")
                confirmation = Confirmation(
                    trial._replace(signature=Signature(Kind.FLAKY), outcome=lapse), 1, 2
                )
            smaller = set(Sizes(self._problem).up_to(maze.area - 1))
            undecided = tally.notes or (tally.cut_short and signature.kind != Kind.TIMEOUT) or run.interrupted
            covered = smaller <= set(self._sizes) and not (
                smaller and (undecided or self._problem.step_limit)
            )
            proven = covered and confirmation.trial.signature == signature
            finding = write_up(self._solver, confirmation, "proven" if proven else "unfinished")
            run.findings.append(replace(finding, phase="sweep"))
        return run


def _mazes(tally: Tally) -> int:
    return sum(census.mazes for census in tally.census.values())


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C between counting a shard and marking it done would count it twice."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    arrived: list[int] = []
    handlers = {
        each: signal.signal(each, lambda number, _: arrived.append(number))
        for each in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for each, handler in handlers.items():
            signal.signal(each, handler)
    if arrived:
        signal.raise_signal(arrived[0])


def _duration(seconds: float) -> str:
    for unit, length in (("years", 31_557_600), ("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{math.ceil(seconds)} s"
