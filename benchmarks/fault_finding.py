"""The fault benchmark: how many faults each tool finds, how soon, and how small it makes them.

`run` appends a line of JSON for each attempt, `table` sums such lines up, and `record` stores a
counterexample and the true smallest area for each written fault that lacks them.
"""

import argparse
import faulthandler
import gzip
import json
import math
import tempfile
from collections import Counter, defaultdict
from contextlib import closing
from itertools import product
from pathlib import Path
from statistics import median

import catalogue
import rivals
from catalogue import Subject
from rivals import Score

from mazefuzz.fuzz.engine import Search
from mazefuzz.fuzz.mazes.enumeration import count_grids
from mazefuzz.fuzz.mazes.sizes import Sizes
from mazefuzz.fuzz.programs.spec import SolverSpec
from mazefuzz.fuzz.result import Run
from mazefuzz.fuzz.settings import Listener, Progress, Settings
from mazefuzz.fuzz.sources.table import SOURCES
from mazefuzz.inputs.size import Size
from mazefuzz.maze.geometry import rim
from mazefuzz.maze.input import case_area, input_text
from mazefuzz.maze.problem import Problem
from mazefuzz.maze.problem_file.loader import load_problem
from mazefuzz.runner.options import RunOptions
from mazefuzz.runner.plans.from_source import plan_source

RIVALS = {"shell-loop": rivals.shell_loop, "plain-hypothesis": rivals.plain_hypothesis}
KINDS = ("logic", "size", "cost", "mutant")
PROVABLE_AREA, PROVABLE_MAZES = 30, 10**6


def all_subjects() -> list[Subject]:
    return [*catalogue.everything(), *catalogue.mid_sized_faults()]


def examine(
    subject: Subject, path: Path, settings: Settings, enough: float = 0, cases: float = math.inf
) -> Run:
    """An ordinary search, cut off once it has a finding whose area is down to `enough`."""

    def listener(progress: Progress) -> None:
        if (0 < progress.smallest <= enough or progress.cases > cases) and progress.activity != "confirming":
            raise KeyboardInterrupt

    problem = load_problem(subject.problem)
    with closing(SolverSpec.parse(path).open(problem, RunOptions())) as solver:
        return Search(solver, problem, settings, Listener(listener)).run()


def attempt(subject: Subject, path: Path, tool: str, seed: int, budget: float) -> Score:
    if tool in RIVALS:
        language = SolverSpec.parse(path).language(RunOptions())
        return RIVALS[tool](
            plan_source(path, language, load_problem(subject.problem), RunOptions()), seed, budget
        )
    without = tool.split("-")[1:] if tool.startswith("without-") else []
    settings = Settings(seed=seed, budget=budget, without=without)
    run = examine(subject, path, settings, subject.true_smallest() or math.inf)
    if not run.findings:
        return Score()
    first = min(run.findings, key=lambda finding: finding.found_after)
    area = min(case_area(finding.mazes) for finding in run.findings)
    return Score(first.found_after, area, first.phase, run.seconds)


def mazes_to_a_grid(problem: Problem, size: Size) -> int:
    """At most: it comes with each of its numbers, and each place for an exit in the outer wall."""
    numbers = math.prod(span.high - span.low + 1 for span in (each.span(size) for each in problem.numbers))
    return numbers * (len(rim(*size)) if problem.exit_in_wall else 1)


def record(subject: Subject, path: Path) -> None:
    is_logic = subject.kind == "logic"
    settings = Settings(seed=100, budget=20 if is_logic else 60, fail_fast=not is_logic)
    findings = examine(subject, path, settings, 0 if is_logic else math.inf).findings
    if not findings:
        return print(subject.name, "shows no fault", flush=True)
    finding = min(findings, key=lambda each: case_area(each.mazes))
    # A cost fault is shrunk to just over the limit, which a faster machine would let through.
    counterexample = finding.original if subject.kind == "cost" else finding.mazes
    subject.counterexample_path.parent.mkdir(exist_ok=True)
    subject.counterexample_path.write_bytes(gzip.compress(input_text(counterexample).encode(), mtime=0))
    problem, area = load_problem(subject.problem), case_area(finding.mazes)
    sizes = Sizes(problem).up_to(area - 1 if area <= PROVABLE_AREA else 0)
    below = sum(count_grids(problem, size) * mazes_to_a_grid(problem, size) for size in sizes)
    if area <= PROVABLE_AREA and below <= PROVABLE_MAZES and len(finding.mazes) == 1:
        # Enumeration alone, through every smaller maze.
        alone = Settings(
            seed=0, budget=3600, without=[each.name for each in SOURCES if each.name != "exhaustive"]
        )
        smaller = examine(subject, path, alone, math.inf, below).findings if below else []
        area = min([area, *(each.maze.area for each in smaller)])
        known = json.loads(catalogue.SMALLEST.read_text()) | {subject.name: area}
        catalogue.SMALLEST.write_text(json.dumps(known, indent=1, sort_keys=True) + "\n")
    print(subject.name, finding.label, area, flush=True)


def table(rows: list[dict], within: float) -> None:
    subjects = {subject.name: subject for subject in all_subjects()}
    groups = defaultdict(list)
    for row in rows:
        groups[row["tool"], subjects[row["name"]].group].append(row)
    print(f"| tool | {' | '.join(KINDS)} | median s | slowest s | smallest | false alarms | all s |")
    for (tool, group), attempts in groups.items():
        found = [row for row in attempts if row["seconds"] <= within]
        tried, hit = (Counter(subjects[row["name"]].kind for row in part) for part in (attempts, found))
        exact = [row["area"] == least for row in found if (least := subjects[row["name"]].true_smallest())]
        times = [row["seconds"] for row in found] or [math.nan]
        shares = " | ".join(f"{hit[kind]}/{tried[kind]}" for kind in KINDS)
        alarms = "/".join(str(part["correct"] + part["harmless"]) for part in (hit, tried))
        spent = sum(min(row["ended"], within) for row in attempts)
        print(
            f"| {tool}, {group} | {shares} | {median(times):.2f} | {max(times):.1f}"
            f" | {sum(exact)}/{len(exact)} | {alarms} | {spent:.0f} |"
        )
    for (tool, _), attempts in groups.items():
        if tool not in RIVALS:
            missed = {
                row["name"]
                for row in attempts
                if row["seconds"] > within and subjects[row["name"]].kind in KINDS
            }
            print(
                tool,
                "first found by",
                dict(Counter(row["phase"] for row in attempts if row["phase"])),
                "missed",
                sorted(missed),
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["run", "table", "record"])
    parser.add_argument("--results", type=Path, default=Path("fault-results.jsonl"))
    parser.add_argument("--tools", nargs="+", default=["mazefuzz", *RIVALS], help="or without-SOURCE")
    parser.add_argument("--only", nargs="+", help="kinds, problems, groups or names")
    parser.add_argument("--skip", nargs="+", default=[], help="kinds")
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2, 3])
    parser.add_argument("--budget", type=float, default=20)
    arguments = parser.parse_args()
    faulthandler.dump_traceback_later(4 * 3600, exit=True)
    if arguments.action == "table":
        return table(
            [json.loads(line) for line in arguments.results.read_text().splitlines()], arguments.budget
        )
    chosen = [
        each
        for each in all_subjects()
        if (not arguments.only or each.is_among(arguments.only)) and each.kind not in arguments.skip
    ]
    with tempfile.TemporaryDirectory() as scratch:
        paths = {subject: subject.write(Path(scratch)) for subject in chosen}
        if arguments.action == "record":
            for subject in chosen:
                if subject.kind in KINDS[:3] and not subject.counterexample_path.exists():
                    record(subject, paths[subject])
            return None
        for seed, tool, subject in product(arguments.seeds, arguments.tools, chosen):
            if tool not in RIVALS or subject.problem == "nc15136":
                score = attempt(subject, paths[subject], tool, seed, arguments.budget)
                with arguments.results.open("a") as results:
                    print(
                        json.dumps({"tool": tool, "name": subject.name, "seed": seed} | score._asdict()),
                        file=results,
                    )


if __name__ == "__main__":
    main()
