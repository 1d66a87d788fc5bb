"""The harness's own time for each cell at ten times the cells, and its memory over a long run."""

import timeit
from functools import partial

import psutil

from mazefuzz import Maze, check
from mazefuzz.fuzz.building.draft import Draft
from mazefuzz.fuzz.building.extremes import LONGEST
from mazefuzz.fuzz.engine import Search
from mazefuzz.fuzz.evaluation.truth import true_answer, vouch
from mazefuzz.fuzz.settings import Listener, Settings
from mazefuzz.fuzz.shrinking.passes import drop_bands
from mazefuzz.fuzz.subjects.solver import BuiltinSolver
from mazefuzz.maze.problem import Size
from mazefuzz.maze.problem_file import load_problem
from mazefuzz.maze.writing import input_text

LONG_RUN_SECONDS = 60


def handle(side: int) -> None:
    """All that the harness does with one big maze: build, write, read, judge, certify and cut."""
    maze = LONGEST.recipe(load_problem("nc15136"), 0).make(Size(side, side))
    vouch(Maze.parse(input_text((maze,))), true_answer(maze))
    next(drop_bands(Draft.of(maze)))


def main() -> None:
    check("exact", cases=1)
    small, big = (
        min(timeit.repeat(partial(handle, side), number=1, repeat=5)) / side**2 for side in (158, 500)
    )
    print(f"{small * 1e6:.2f} µs a cell at 158×158, {big * 1e6:.2f} at 500×500: {big / small:.2f}×")
    problem, peaks = load_problem("nc15136"), [0] * 10

    def watch(progress) -> None:
        tenth = min(9, int(progress.done * 10))
        peaks[tenth] = max(peaks[tenth], psutil.Process().memory_info().rss >> 20)

    settings = Settings(seed=0, budget=LONG_RUN_SECONDS)
    run = Search(BuiltinSolver("three-leg", problem), problem, settings, Listener(watch)).run()
    print(f"MB in each tenth of {run.cases:,} cases: {peaks}")


if __name__ == "__main__":
    main()
