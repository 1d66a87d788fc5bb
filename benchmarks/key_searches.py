"""The searches for plain key mazes against the general ones, in `exact` and in an exported package.

Each figure is CPU time, the least of several runs. The two sides take turns, so that load affects both alike.
"""

import faulthandler
import io
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import replace
from functools import partial
from unittest import mock

from mazefuzz import check
from mazefuzz.fuzz.mazes.generators.extreme_mazes import MOST_STATES
from mazefuzz.fuzz.mazes.generators.shapes import draw_small_maze
from mazefuzz.fuzz.mazes.sizes import Sizes
from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.input import input_text
from mazefuzz.maze.problem_file.loader import load_problem
from mazefuzz.reports.package.kattis import kattis_package
from mazefuzz.solvers import exact

REPEATS = 5
TIMEOUT = 900
PROBLEMS = ("nc15136", "boj1194", "hdu1429", "hdu1885", "leetcode864")
Job = Callable[[], object]


def cpu_seconds(job: Job) -> float:
    started = time.process_time()
    job()
    return time.process_time() - started


def compare(name: str, special: Job, general: Job) -> None:
    runs = [(cpu_seconds(special), cpu_seconds(general)) for _ in range(REPEATS)]
    special_seconds, general_seconds = map(min, zip(*runs, strict=True))
    ratio = general_seconds / special_seconds
    print(f"| {name} | {special_seconds:.3g} | {general_seconds:.3g} | {ratio:.2f}× |", flush=True)


def compare_in_exact(name: str, job: Job) -> None:
    def with_general_search() -> None:
        with mock.patch.object(exact, "_uses_key_search", lambda problem: False):
            job()

    compare(name, job, with_general_search)


def exported_solution(maze: Maze, is_general: bool) -> Job:
    problem = replace(maze.problem)
    vars(problem)["is_plain"] = not is_general  # Overrides the cached property, on a copy.
    source = kattis_package(problem, [], has_checker=False)["submissions/accepted/reference.py"]

    def run() -> None:
        with (
            mock.patch.object(sys, "stdin", io.StringIO(input_text((maze,)))),
            redirect_stdout(io.StringIO()),
        ):
            exec(source, {})

    return run


def maze_with_most_states(name: str) -> Maze:
    problem = load_problem(name)
    return MOST_STATES.recipe(problem, 1).make(Sizes(problem).largest)


def main() -> None:
    faulthandler.dump_traceback_later(TIMEOUT, exit=True)
    print("| job | key search, s | general search, s | ratio |\n|---|---|---|---|")
    for name in PROBLEMS:
        maze = maze_with_most_states(name)
        compare_in_exact(f"`exact` on {name}, {maze.size}", partial(exact.solve, maze))
        compare(
            f"exported solution of {name}, {maze.size}",
            exported_solution(maze, is_general=False),
            exported_solution(maze, is_general=True),
        )
    choices, sizes = SeededChoices(1), Sizes(load_problem("nc15136"))
    small_mazes = [draw_small_maze(choices, sizes, 6) for _ in range(10_000)]
    compare_in_exact("`exact` on 10,000 small mazes", partial(exact.solve_each, small_mazes))
    # The solver is fast, so that the time of the harness shows.
    job = partial(check, "two-phase", cases=20_000, seed=1, jobs=1)
    compare_in_exact("`check two-phase --cases 20000`", job)


if __name__ == "__main__":
    main()
