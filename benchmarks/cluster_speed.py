"""Dask on loopback: two real workers against `--jobs 2`, and how well one coordinator feeds a hundred.

Two cores cannot do the work of a hundred. So those workers sleep for as long as each task would take,
while the client, the scheduler and the connections are the real ones.
"""

import asyncio
import faulthandler
import json
import logging
import re
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import replace
from pathlib import Path
from statistics import median
from unittest import mock

import dask
from distributed import LocalCluster, Scheduler, Worker

from mazefuzz.fuzz.space.listing import Shard
from mazefuzz.fuzz.tally import Tally
from mazefuzz.fuzz.tasks.task import SearchTask, TaskResult
from mazefuzz.maze.tiles import FLOOR

SOLVER = Path(__file__).parent.parent / "examples" / "correct.c"
SMALL_CHECK = "--budget", 10, "--max-size", "10x10"
ROUNDS, TIMEOUT = 3, 1200
LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
MANY, MAZES_PER_SECOND = 100, 50_000_000
"""Faster than any core that we have measured, so that 7×7 is soon over. It can only add to the overhead."""
UNWATCHED = {
    "distributed.admin.system-monitor.interval": "1h",
    "distributed.admin.tick.interval": "1h",
    "distributed.worker.profile.enabled": False,
}
"""A hundred workers that watch themselves in one process would fill its core."""


def mazefuzz(*arguments: object) -> tuple[dict, list[float]]:
    """The run, and each estimate that it gave of itself."""
    command = [sys.executable, "-m", "mazefuzz", *map(str, arguments), "--json"]
    with tempfile.TemporaryDirectory() as scratch:
        ran = subprocess.run(command, cwd=scratch, capture_output=True, text=True, timeout=TIMEOUT)
    assert ran.stdout, ran.stderr
    estimates = re.findall(r"about (\d+) (s|minutes)", ran.stderr)
    return json.loads(ran.stdout)["runs"][0], [int(n) * (1 if unit == "s" else 60) for n, unit in estimates]


def two_workers() -> None:
    print("| `correct.c` on 4×7 | seconds | first estimate over those |\n|---|---|---|")
    with LocalCluster(n_workers=2, threads_per_worker=1, **LOOPBACK) as cluster:
        ways = {"`--jobs 2`": ("--jobs", 2), "two workers": ("--scheduler", cluster.scheduler_address)}
        checks = [
            [mazefuzz("check", SOLVER, *SMALL_CHECK, *way)[0] for way in ways.values()] for _ in range(ROUNDS)
        ]
        rounds = [
            [mazefuzz("sweep", SOLVER, "--size", "4x7", *way) for way in ways.values()] for _ in range(ROUNDS)
        ]
    assert all(local["census"] == spread["census"] for (local, _), (spread, _) in rounds)
    for name, runs in zip(ways, zip(*rounds, strict=True), strict=True):
        errors = sorted(estimates[0] / run["seconds"] for run, estimates in runs)
        seconds = median(run["seconds"] for run, _ in runs)
        print(f"| {name} | {seconds:.1f} | {errors[0]:.1f} to {errors[-1]:.1f} |")
    ratio = median(spread["seconds"] / local["seconds"] for (local, _), (spread, _) in rounds)
    print(f"\nThe workers take {ratio:.2f}× the time (target 1.2).", flush=True)
    ratio = median(spread["cases"] / local["cases"] for local, spread in checks)
    print(f"In a check they run {ratio:.2f}× the cases (target 0.8).", flush=True)


def slept_through(solver: str, problem: object, shard: Shard) -> Tally:
    mazes = shard.length * shard.inventory.count(FLOOR)
    time.sleep(mazes / MAZES_PER_SECOND)
    return Tally(grids=mazes)


class SleepingSearcher:
    """It runs the first task, and answers each later one with that result, after the task's time."""

    def __init__(self) -> None:
        self.seconds, self._result, self._run = 0.0, None, SearchTask.run
        self._lock = threading.Lock()

    def run(self, task: SearchTask, worker: object) -> TaskResult:
        with self._lock:
            if self._result is None:
                allowance = task.allowance._replace(cases=2000, seconds=60)
                self._result = self._run(replace(task, allowance=allowance), worker)
        seconds = task.allowance.seconds / 2
        time.sleep(seconds)
        self.seconds += seconds
        return replace(self._result, spent=seconds)


async def many_workers() -> None:
    async with Scheduler(**LOOPBACK) as scheduler:
        workers = [
            await Worker(scheduler.address, nthreads=1, memory_limit=0, **LOOPBACK) for _ in range(MANY)
        ]
        with mock.patch("mazefuzz.fuzz.sweep.shard_task.run_compiled", slept_through):
            arguments = "sweep", "two-phase", "--size", "7x7", "--scheduler", scheduler.address
            run, _ = await asyncio.to_thread(mazefuzz, *arguments)
        searcher = SleepingSearcher()
        with mock.patch(
            "mazefuzz.fuzz.tasks.task.SearchTask.run", lambda task, worker: searcher.run(task, worker)
        ):
            arguments = "check", "three-leg", "--source", "random", "--max-size", "10x10", "--budget", 30
            search, _ = await asyncio.to_thread(mazefuzz, *arguments, "--scheduler", scheduler.address)
        logging.disable()  # A heartbeat that meets a closing connection logs a traceback.
        await asyncio.gather(*(worker.close() for worker in workers))
    gain = 25 * 24 * 23 * 22 * 2**21 / MAZES_PER_SECOND / run["seconds"]
    print(f"{MANY} sleeping workers got through 7×7 in {run['seconds']:.0f} s, {gain:.0f}× as fast as one.")
    print(f"A check kept {searcher.seconds / search['seconds']:.0f} of them busy.")


if __name__ == "__main__":
    faulthandler.dump_traceback_later(TIMEOUT, exit=True)
    logging.getLogger("distributed").setLevel(logging.ERROR)
    two_workers()
    with dask.config.set(UNWATCHED):
        asyncio.run(many_workers())
