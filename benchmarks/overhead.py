"""What the harness costs: its own CPU time for a case, a reference beside the solver, and a second core.

Each figure is of a whole `check` on mazes up to 10×10, and is the median of its rounds.
"""

import argparse
import faulthandler
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median

import psutil

from mazefuzz.fuzz.programs.spec import SolverSpec
from mazefuzz.fuzz.result import Run
from mazefuzz.fuzz.settings import Listener, Progress, Settings
from mazefuzz.inputs.size import Size
from mazefuzz.jobs import Job, parse_judge_specs, run_check
from mazefuzz.maze.problem_file.loader import load_problem
from mazefuzz.runner.options import RunOptions

EXAMPLES = Path(__file__).parent.parent / "examples"
TIMEOUT = 1800
CORES = sorted(os.sched_getaffinity(0))
SMALL_SOURCES = ("random", "exhaustive", "hypothesis")


class CpuMeter:
    """Books the harness's CPU time to the source whose turn it is. Its children are the supervisors."""

    def __init__(self) -> None:
        self.by_source: Counter[str] = Counter()
        self.supervisors = 0.0
        self._source, self._since = "", 0.0

    def record(self, progress: Progress) -> None:
        if self._source:
            self.by_source[self._source] += time.process_time() - self._since
        if not self._source or progress.activity == "confirming":
            so_far = sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())
            self.supervisors = so_far - self.supervisors
        self._source, self._since = progress.activity, time.process_time()


def run(
    source: Path,
    settings: Settings,
    cores: int = 1,
    reference: Path | None = None,
    fast: bool = True,
    listener: Listener = Listener(),  # noqa: B008 (immutable)
) -> Run:
    os.sched_setaffinity(0, CORES[:cores])
    job = Job(
        spec=SolverSpec.parse(source),
        problem=load_problem("nc15136"),
        settings=settings,
        options=RunOptions(fast=fast),
        jobs=cores,
        judge_specs=parse_judge_specs(reference),
    )
    done = run_check(job, listener)
    assert not done.findings and bool(done.fast_path) == fast
    return done


def rate(done: Run) -> float:
    return done.cases / done.seconds


def own_cost(rounds: list[Settings]) -> None:
    costs = []
    for settings in rounds:
        meter = CpuMeter()
        done = run(EXAMPLES / "correct.cpp", settings, listener=Listener(meter.record))
        cost = {name: meter.by_source[name] / done.coverage.by_phase[name] for name in SMALL_SOURCES}
        cost["all sources"] = meter.by_source.total() / done.cases
        cost["the supervisor"] = meter.supervisors / done.cases
        cost["in all"] = cost["all sources"] + cost["the supervisor"]
        costs.append(cost)
    print("| µs of the harness's CPU time | a case |\n|---|---|")
    for name in costs[0]:
        print(f"| {name} | {median(cost[name] for cost in costs) * 1e6:.1f} |")


def compared(rounds: list[Settings]) -> None:
    print("\n| solver | /s | with itself as the reference (target 0.4) | on two cores (target 1.8) |")
    print("|---|---|---|---|")
    for name, fast in ("correct.cpp", True), ("correct.py", True), ("correct.cpp", False):
        source, figures = EXAMPLES / name, []
        for settings in rounds:
            alone = rate(run(source, settings, fast=fast))
            referred = rate(run(source, settings, reference=source, fast=fast))
            figures.append((alone, referred / alone, rate(run(source, settings, 2, fast=fast)) / alone))
        alone, referred, two_cores = map(median, zip(*figures, strict=True))
        label = name if fast else f"{name}, a process for each case"
        print(f"| {label} | {alone:,.0f} | {referred:.2f}× | {two_cores:.2f}× |", flush=True)


def a_class() -> None:
    """Four right solvers with the default budget would take minutes, so each gets a quarter of that."""
    seconds = []
    for cores in (1, 2):
        os.sched_setaffinity(0, CORES[:cores])
        solvers = [EXAMPLES / f"correct.{suffix}" for suffix in ("c", "cpp", "py", "js")]
        options = ["--budget", "5", "--max-size", "10x10"]
        command = [sys.executable, "-m", "mazefuzz", "check", *solvers, *options]
        with tempfile.TemporaryDirectory() as scratch:
            started = time.monotonic()
            subprocess.run(command, cwd=scratch, check=True, capture_output=True, timeout=TIMEOUT)
            seconds.append(time.monotonic() - started)
    print(f"\nA class of four takes {seconds[0]:.1f} s on one core, and {seconds[1]:.1f} s on two.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--budget", type=float, default=10)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    faulthandler.dump_traceback_later(TIMEOUT, exit=True)
    run(EXAMPLES / "correct.cpp", Settings(seed=0, budget=1))  # Imports and compiles.
    bound = Size(10, 10)
    rounds = [
        Settings(seed=seed, budget=arguments.budget, max_size=bound) for seed in range(arguments.rounds)
    ]
    own_cost(rounds)
    compared(rounds)
    a_class()


if __name__ == "__main__":
    main()
