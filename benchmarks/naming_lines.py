"""Is the right line named? For each fault whose stored counterexample crashes, and for some endless loops."""

import argparse
import faulthandler
import tempfile
import time
import tomllib
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import catalogue
from catalogue import Subject

from mazefuzz.fuzz.programs.spec import SolverSpec
from mazefuzz.maze.outcome import Kind
from mazefuzz.maze.problem_file.loader import load_problem
from mazefuzz.maze.text.reader import parse_case
from mazefuzz.runner.options import RunOptions

LOOP_MAZE = "4 12\nWWWWWWWWWWWW\nWE.W.S..W.KW\nW..D..W....W\nWWWWWWWWWWWW\n"
OPTIONS = RunOptions(fast=False, time_limit=1)


class Task(NamedTuple):
    subject: Subject
    text: str
    kind: Kind
    right: Collection[int]


def number_of(piece: str, source: str) -> int:
    (number,) = (number for number, line in enumerate(source.splitlines(), 1) if piece in line)
    return number


def tasks() -> Iterator[Task]:
    table = tomllib.loads((catalogue.FOLDER / "lines.toml").read_text())
    for subject in catalogue.everything():
        if subject.counterexample_path.exists():
            right = [number_of(piece, subject.source) for piece in table["crashes"].get(subject.name, [])]
            yield Task(subject, subject.counterexample(), Kind.CRASH, right)
    for name, entry in table["loops"].items():
        suffix, source = Path(entry["base"]).suffix, catalogue.edited_source(name, entry)
        inside = range(number_of(entry["first"], source), number_of(entry["last"], source) + 1)
        yield Task(Subject(name, "loop", "nc15136", suffix, source), LOOP_MAZE, Kind.TIMEOUT, inside)


def judge(task: Task, folder: Path) -> str | None:
    """None for a counterexample that does not crash."""
    subject, problem = task.subject, load_problem(task.subject.problem)
    case = parse_case(task.text, problem, subject.name)
    with closing(SolverSpec.parse(subject.write(folder)).open(problem, OPTIONS)) as solver:
        (outcome,) = solver.run([case], True, solver.time_limit)
        if not outcome or (task.kind == Kind.CRASH and outcome.failure != Kind.CRASH):
            return None
        started = time.monotonic()
        line = solver.examine(case, outcome).line
    seconds = time.monotonic() - started
    verdict = "none" if not line else "right" if line.number in task.right else "wrong"
    named = f"{line.number}: {line.text.strip()[:70]}" if line else ""
    failure = outcome.cause or outcome.failure
    print(f"{verdict:6}{subject.name:36}{failure!s:16.15}{seconds:4.1f} s  {named}", flush=True)
    return verdict


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--listed", action="store_true", help="skip the subjects that lines.toml leaves out")
    listed = parser.parse_args().listed
    faulthandler.dump_traceback_later(3600, exit=True)
    with tempfile.TemporaryDirectory() as scratch:
        tally = Counter(judge(task, Path(scratch)) for task in tasks() if task.right or not listed)
    print(", ".join(f"{tally[verdict]} {verdict}" for verdict in ("right", "wrong", "none")))


if __name__ == "__main__":
    main()
