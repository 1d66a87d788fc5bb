"""Runs saved mazes as a judge would, without searching or shrinking."""

import math
from collections.abc import Sequence
from dataclasses import replace

from mazefuzz.fuzz.budget import Budget
from mazefuzz.fuzz.confirming import confirm
from mazefuzz.fuzz.corpus import Entry
from mazefuzz.fuzz.findings import write_up
from mazefuzz.fuzz.judge import vouch
from mazefuzz.fuzz.result import Run
from mazefuzz.fuzz.solver import Solver
from mazefuzz.fuzz.trials import Trials
from mazefuzz.maze.problem import Problem


def replay(solver: Solver, problem: Problem, entries: Sequence[Entry]) -> Run:
    budget = Budget(math.inf, None)
    trials = Trials(solver, budget)
    run = Run(solver=solver.name, problem=problem)
    try:
        for entry in entries:
            trial = trials.in_earnest(entry.case)
            for maze, answer in zip(entry.case, trial.expected, strict=True):
                vouch(maze, answer)
            run.cases += 1
            run.notes += filter(None, [entry.disagreement(trial.expected)])
            if trial.signature and (confirmation := confirm(trials, trial, 3)).trial.signature:
                finding = write_up(solver, confirmation, "unfinished")
                run.findings.append(replace(finding, phase="corpus", files=(str(entry.path),)))
    except KeyboardInterrupt:
        run.interrupted = True
        run.coverage.not_tried.append(f"{len(entries) - run.cases} saved mazes")
    run.coverage.by_phase["corpus"] = run.cases
    run.seconds = budget.elapsed()
    return run
