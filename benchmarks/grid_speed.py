"""`exact` against the plain `g++ -O2` solution of each grid problem, on its largest inputs.

Both times are of the search alone, without reading. Targets: at most 1.5×, and 1 GB.
"""

import faulthandler
import re
import subprocess
import sys
import tempfile
import timeit
from dataclasses import replace
from functools import partial
from pathlib import Path

from catalogue import GRIDS

from mazefuzz.fuzz.mazes.generators.extreme_mazes import LONGEST, MOST_STATES, RUBBLE, challenging
from mazefuzz.fuzz.mazes.sizes import Sizes
from mazefuzz.fuzz.programs.spec import SolverSpec
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.input import input_text
from mazefuzz.maze.problem_file.loader import builtin_problems
from mazefuzz.runner.options import RunOptions
from mazefuzz.solvers import exact

STOPWATCH = """#include <chrono>
#include <cstdio>
struct Stopwatch {
    std::chrono::steady_clock::time_point started = std::chrono::steady_clock::now();
    ~Stopwatch() {
        std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;
        fprintf(stderr, "%.9f\\n", taken.count());
    }
};
"""
# The peak that `wait4` reports includes the parent's.
MEASURED = """import atexit, sys
from mazefuzz.cli.app import main
atexit.register(lambda: print(open("/proc/self/status").read(), file=sys.stderr))
main()"""
REPEATS, SECONDS = 5, 120


def plain_seconds(command: list[str], maze: Maze) -> float:
    """Where an input may hold several mazes it gets this one many times, so that its caches are warm too."""
    problem = maze.problem
    text = input_text((maze,) * (20 if problem.cases != "one" or problem.method else 1))
    runs = (
        subprocess.run(command, input=text, capture_output=True, text=True, check=True, timeout=SECONDS)
        for _ in range(REPEATS)
    )
    return min(float(seconds) for run in runs for seconds in run.stderr.split())


def peak_megabytes(maze: Maze, scratch: Path) -> float:
    """Of a whole `mazefuzz solve`."""
    (path := scratch / "largest.in").write_text(input_text((maze,)))
    command = [sys.executable, "-c", MEASURED, "solve", "--problem", maze.problem.name, path]
    status = subprocess.run(command, capture_output=True, text=True, check=True, timeout=SECONDS).stderr
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def main() -> None:
    faulthandler.dump_traceback_later(1800, exit=True)
    print("| problem | the input that is hardest for C++ | C++ ms | exact ms | ratio | on all | MB |")
    for problem in builtin_problems():
        source = GRIDS / f"{problem.name}.cpp"
        if not source.exists() or not re.search(sys.argv[1] if sys.argv[1:] else "", problem.name):
            continue
        with tempfile.TemporaryDirectory() as scratch:
            timed = Path(scratch, source.name)
            timed.write_text(STOPWATCH + source.read_text().replace("// The search.", "Stopwatch stopwatch;"))
            without_sanitizers = replace(problem, judge="")
            plan = SolverSpec.parse(timed).plan(without_sanitizers, RunOptions(fast=False))
            command = list(plan.launch.fresh)
            rows = []
            for extreme in dict.fromkeys(
                (LONGEST, MOST_STATES, MOST_STATES.made_unsolvable, RUBBLE, *challenging(problem))
            ):
                recipe = extreme.recipe(problem, 1)
                maze = recipe.make(Sizes(problem).largest)
                solve, number = partial(exact.solve, maze), max(1, 20_000 // maze.area)
                ours = min(timeit.repeat(solve, number=number, repeat=REPEATS)) / number
                rows.append((plain_seconds(command, maze), ours, recipe.name, maze))
            theirs, ours, name, maze = max(rows, key=lambda row: row[0])
            on_all = sum(row[1] for row in rows) / sum(row[0] for row in rows)
            figures = f"{theirs * 1e3:.3g} | {ours * 1e3:.3g} | {ours / theirs:.2f} | {on_all:.2f}"
            print(
                f"| {problem.name} | {name} | {figures} | {peak_megabytes(maze, Path(scratch)):.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
