"""Time for each cell, and peak memory, at ten times the maze, the corpus and the budget.

Each is measured in a process of its own, after a short run that loads all the compiled code.
"""

import faulthandler
import resource
import tempfile
import time
import timeit
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from mazefuzz import Maze, check
from mazefuzz.fuzz import corpus
from mazefuzz.fuzz.mazes.drafts.draft import Draft
from mazefuzz.fuzz.mazes.exact_oracle import confirm_answer, true_answer
from mazefuzz.fuzz.mazes.generators.extreme_mazes import LONGEST
from mazefuzz.fuzz.mazes.generators.shapes import build
from mazefuzz.fuzz.mazes.shrink.passes import drop_bands
from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.inputs.size import Size
from mazefuzz.maze.input import input_text
from mazefuzz.maze.problem_file.loader import load_problem

SOLVER = Path(__file__).parent.parent / "examples" / "correct.cpp"
PROBLEM = load_problem("nc15136")
SMALL = Size(10, 10)
TIMEOUT = 600

Measure = Callable[[int], float]
"""From a scale to seconds for each unit of work."""


def one_maze(side: int) -> float:
    """All that the harness does with a big maze: build, write, read, judge, certify and cut."""

    def handle() -> None:
        maze = LONGEST.recipe(PROBLEM, 0).make(Size(side, side))
        confirm_answer(Maze.parse(input_text((maze,))), true_answer(maze))
        next(drop_bands(Draft.of(maze)))

    return min(timeit.repeat(handle, number=1, repeat=7)) / side**2


def saved_mazes(count: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(count):
            maze = build("scatter", PROBLEM, SMALL, SeededChoices(seed))
            corpus.save(Path(folder), (maze,), (true_answer(maze),))
        started = time.perf_counter()
        (run,) = check(SOLVER, corpus=folder, cases=1, seed=0, jobs=1).runs
        return (time.perf_counter() - started) / (run.coverage.by_phase["corpus"] * SMALL.area)


def search(budget: int, **options: object) -> float:
    (run,) = check(SOLVER, budget=budget, seed=0, jobs=1, **options).runs
    return run.seconds / run.cases


ROWS: list[tuple[str, str, Measure, int, int]] = [
    ("a maze of {0}×{0}", "cell", one_maze, 158, 500),
    ("{:,} saved mazes", "cell", saved_mazes, 1000, 10_000),
    ("`--budget {}`", "case", search, 10, 100),
    ("`--budget {} --reference`", "case", partial(search, reference=SOLVER), 10, 100),
]


def measured(measure: Measure, scale: int) -> tuple[float, float]:
    """Microseconds for each unit, and the peak of megabytes."""
    faulthandler.dump_traceback_later(TIMEOUT, exit=True)
    check(SOLVER, budget=1, max_size=SMALL, jobs=1)
    return measure(scale) * 1e6, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    print("| from | to | µs | ratio | peak MB | ratio |\n|---|---|---|---|---|---|")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for label, unit, measure, *scales in ROWS:
            (small, small_peak), (big, big_peak) = pool.map(partial(measured, measure), scales)
            times = f"{small:.3g} and {big:.3g} a {unit} | {big / small:.2f}×"
            peaks = f"{small_peak:.0f} and {big_peak:.0f} | {big_peak / small_peak:.2f}×"
            print(f"| {' | '.join(map(label.format, scales))} | {times} | {peaks} |", flush=True)


if __name__ == "__main__":
    main()
