"""Runs shards and batches on this machine, for any number of threads. A cluster has one on each worker."""

import queue
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from mazefuzz.fuzz.subjects.spec import SolverSpec
from mazefuzz.fuzz.sweep.shards import Shard, Tally
from mazefuzz.fuzz.sweep.workers import MazeByMaze, run_compiled
from mazefuzz.maze.grid import Case
from mazefuzz.maze.outcome import Outcome
from mazefuzz.maze.problem import Problem
from mazefuzz.runner.options import RunOptions


class Station:
    def __init__(self, spec: SolverSpec, problem: Problem, options: RunOptions) -> None:
        self._spec = spec
        self._problem = problem
        self._options = options
        self._idle: queue.SimpleQueue[MazeByMaze] = queue.SimpleQueue()
        self._opened: list[MazeByMaze] = []
        self._building = threading.Lock()

    @contextmanager
    def _borrowed(self) -> Iterator[MazeByMaze]:
        try:
            worker = self._idle.get_nowait()
        except queue.Empty:
            with self._building:
                worker = MazeByMaze(self._spec.open(self._problem, self._options), self._problem)
                self._opened.append(worker)
        try:
            yield worker
        finally:
            self._idle.put(worker)

    def run_shard(self, shard: Shard, compiled: bool, fresh: bool) -> Tally:
        if compiled:
            return run_compiled(self._spec.target, self._problem, shard)
        with self._borrowed() as worker:
            return worker.run(shard, fresh)

    def run_cases(
        self, cases: Sequence[Case], fresh: bool, seconds: float, patience: float
    ) -> list[Outcome | None]:
        with self._borrowed() as worker:
            return worker.solver.run(cases, fresh, seconds, patience)

    def close(self) -> None:
        for worker in self._opened:
            worker.solver.close()
