"""Runs shards and batches on Dask workers, each of which builds the solver for itself."""

import math
import uuid
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import Any

from mazefuzz.fuzz.subjects.solver import Solver
from mazefuzz.fuzz.subjects.spec import SolverSpec
from mazefuzz.fuzz.sweep.shards import Shard, Tally
from mazefuzz.fuzz.sweep.station import Station
from mazefuzz.maze.errors import InputError
from mazefuzz.maze.grid import Case
from mazefuzz.maze.outcome import Outcome
from mazefuzz.maze.problem import Problem
from mazefuzz.runner.cache import cached_folder, digest
from mazefuzz.runner.options import RunOptions
from mazefuzz.runner.sources import write_layout

try:
    import distributed as _distributed
except ImportError:
    raise InputError("--scheduler needs Dask: in a clone of mazefuzz, run pip install '.[dask]'") from None

dask: Any = _distributed
_CONNECT_SECONDS = 10
_WORKER_SECONDS = 30
_LOCAL_BATCH = 16


class _Outpost(dask.WorkerPlugin):  # type: ignore[misc]
    """Dask hands it to every worker, those that join later included."""

    def __init__(self, spec: SolverSpec, problem: Problem, options: RunOptions) -> None:
        self._spec, self._files = spec.packed(options)
        self._problem = problem
        self._options = options

    def setup(self, worker: object) -> None:
        def unpack(folder: Path) -> None:
            write_layout(folder, self._files)
            for name in self._files:
                (folder / name).chmod(0o755)

        folder = cached_folder(digest("sent", self._files), unpack) if self._files else self._spec.folder
        spec = replace(self._spec, folder=folder)
        self.station = Station(spec, self._problem, self._options)

    def teardown(self, worker: object) -> None:
        self.station.close()


class _Call:
    """Hides the arguments from Dask, which would search them for tasks, at a cost for each maze."""

    def __init__(self, *arguments: Any) -> None:
        self._arguments = arguments

    def __call__(self) -> Any:
        outpost, method, *arguments = self._arguments
        return getattr(dask.get_worker().plugins[outpost].station, method)(*arguments)


class Cluster:
    def __init__(self, address: str, spec: SolverSpec, problem: Problem, options: RunOptions) -> None:
        outpost = _Outpost(spec, problem, options)
        self._name = f"mazefuzz-{uuid.uuid4().hex}"
        try:
            self._client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        try:
            self._client.wait_for_workers(1, timeout=_WORKER_SECONDS)
            self._client.register_plugin(outpost, name=self._name)
        except Exception as error:
            self._client.close()
            raise InputError(
                f"the cluster at {address} needs a worker with mazefuzz installed: {error}"
            ) from None
        self.width: int = sum(self._client.nthreads().values())
        self._executor = self._client.get_executor(pure=False)

    def call(self, method: str, *arguments: object) -> Future[Any]:
        future: Future[Any] = self._executor.submit(_Call(self._name, method, *arguments))
        return future

    def submit(self, shard: Shard, compiled: bool) -> Future[Tally]:
        return self.call("run_shard", shard, compiled)

    def close(self) -> None:
        try:
            self._executor.shutdown(wait=False)
            if self._client.status == "running":
                self._client.unregister_worker_plugin(self._name)
        finally:
            self._client.close()


class SpreadSolver:
    """Big batches go to the cluster. Single cases, and so all shrinking and confirming, stay here."""

    def __init__(self, local: Solver, cluster: Cluster) -> None:
        self.name, self.fingerprint, self.counts_work = local.name, local.fingerprint, local.counts_work
        self.time_limit, self.least_limit, self.notes = local.time_limit, local.least_limit, local.notes
        self.builtin, self.largest = local.builtin, local.largest
        self._local = local
        self._cluster = cluster

    @property
    def fast_path(self) -> str:
        return self._local.fast_path

    def start(self) -> None:
        self._local.start()

    def run(
        self, cases: Sequence[Case], fresh: bool, seconds: float, patience: float = math.inf
    ) -> list[Outcome | None]:
        if len(cases) < (_LOCAL_BATCH if self.fast_path or self.builtin else 2):
            return self._local.run(cases, fresh, seconds, patience)
        parts = min(self._cluster.width, len(cases))
        fresh = fresh or not self.fast_path
        futures = [
            self._cluster.call("run_cases", cases[part::parts], fresh, seconds, patience)
            for part in range(parts)
        ]
        outcomes: list[Outcome | None] = [None] * len(cases)
        for part, future in enumerate(futures):
            outcomes[part::parts] = future.result()
        return outcomes

    def drop_fast_path(self, reason: str) -> None:
        self._local.drop_fast_path(reason)

    def close(self) -> None:
        self._local.close()
