"""Runs saved mazes as a judge would, without searching or shrinking."""

from collections.abc import Sequence
from dataclasses import replace

from mazefuzz.fuzz.budget import Budget
from mazefuzz.fuzz.corpus import Entry
from mazefuzz.fuzz.evaluation.evaluator import Evaluator
from mazefuzz.fuzz.failures import Failures
from mazefuzz.fuzz.programs.judges import Judges
from mazefuzz.fuzz.proof import Proof
from mazefuzz.fuzz.recording.findings import write_up
from mazefuzz.fuzz.result import Run
from mazefuzz.fuzz.solver import Solver
from mazefuzz.fuzz.trial import Origin
from mazefuzz.inputs.plurals import counted
from mazefuzz.maze.problem import Problem


def replay(solver: Solver, judges: Judges, problem: Problem, entries: Sequence[Entry]) -> Run:
    evaluator, proof = Evaluator(solver, judges.oracle, Budget()), Proof(problem, solver)
    run = Run(solver=solver.name, problem=problem, notes=list(solver.notes))
    entries_left = len(entries)
    try:
        for entry in entries:
            failures = Failures(evaluator)  # Each file that fails is a finding of its own.
            cases_run = 0
            for case in entry.cases_for(solver):
                trial = evaluator.decide(case, Origin("replay"))
                failures.record([trial])
                if trial.was_run:
                    judges.oracle.confirm(trial.case, trial.expected)
                    cases_run += 1
                else:
                    run.coverage.not_tried.append(str(entry.path))
            for failure in failures.by_fault.values():
                run.findings.append(replace(write_up(failure, solver, proof), files=(str(entry.path),)))
            run.cases += cases_run if entry.scenarios else min(1, cases_run)
            entries_left -= 1
            run.note(entry.disagreement(judges))
    except KeyboardInterrupt:
        run.interrupted = True
        run.coverage.not_tried.append(counted(entries_left, "saved maze"))
    run.notes += judges.oracle.notes()
    run.errors += judges.oracle.errors()
    run.coverage.by_phase["corpus"] = run.cases
    run.seconds = evaluator.budget.elapsed()
    return run
