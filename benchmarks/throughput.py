"""A whole `check` against a bare loop that only starts the program on a ready maze.

Both run on one core, on mazes up to 10×10. The check includes generating and judging.
"""

import argparse
import faulthandler
import os
import subprocess
import time
from pathlib import Path
from statistics import median

from mazefuzz import check
from mazefuzz.fuzz.mazes.generators.shapes import build
from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.inputs.size import Size
from mazefuzz.maze.input import input_text
from mazefuzz.maze.problem_file.loader import load_problem
from mazefuzz.runner.languages import language_of, load_languages
from mazefuzz.runner.options import RunOptions
from mazefuzz.runner.plans.from_source import plan_source

EXAMPLES = Path(__file__).parent.parent / "examples"
TARGETS = {"cpp": 40, "c": 40, "rs": 20, "go": 10, "js": 50, "ts": 50, "py": 250, "java": 400}
TIMEOUT = 1800


def bare_command(source: Path) -> list[str]:
    language = language_of(source, load_languages({}))
    return plan_source(source, language, load_problem("nc15136"), RunOptions()).launch.fresh


def bare_rate(command: list[str], seconds: float) -> float:
    maze = input_text((build("scatter", load_problem("nc15136"), Size(8, 8), SeededChoices(0)),)).encode()
    started, runs = time.perf_counter(), 0
    while time.perf_counter() - started < seconds:
        subprocess.run(command, input=maze, stdout=subprocess.PIPE, check=True)
        runs += 1
    return runs / (time.perf_counter() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suffixes", nargs="*", default=list(TARGETS))
    parser.add_argument("--budget", type=float, default=5)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    faulthandler.dump_traceback_later(TIMEOUT, exit=True)
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    print("| solver | bare loop, /s | check, /s | ratio | target |\n|---|---|---|---|---|")
    for suffix in arguments.suffixes:
        source, rounds = EXAMPLES / f"correct.{suffix}", []
        command = bare_command(source)
        for seed in range(arguments.rounds):
            bare = bare_rate(command, arguments.budget / 3)
            (run,) = check(source, budget=arguments.budget, seed=seed, max_size="10x10", jobs=1).runs
            assert not run.findings
            rounds.append((bare, run.cases / run.seconds, run.cases / run.seconds / bare))
        bare, ours, ratio = map(median, zip(*rounds, strict=True))
        print(
            f"| {source.name} | {bare:,.0f} | {ours:,.0f} | {ratio:.0f}× | {TARGETS[suffix]}× |", flush=True
        )


if __name__ == "__main__":
    main()
