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
    try:
        for entry in entries:
            failures = Failures(evaluator)  # Each file that fails is a finding of its own.
            trials = [evaluator.decide(case, Origin("replay")) for case in entry.cases_for(solver)]
            failures.record(trials)
            for failure in failures.by_fault.values():
                run.findings.append(replace(write_up(failure, solver, proof), files=(str(entry.path),)))
            for trial in trials:
                if trial.was_run:
                    judges.oracle.confirm(trial.case, trial.expected)
                else:
                    run.coverage.not_tried.append(str(entry.path))
            run.cases += any(trial.was_run for trial in trials)
            run.note(entry.disagreement(judges))
    except KeyboardInterrupt:
        run.interrupted = True
        run.coverage.not_tried.append(counted(len(entries) - run.cases, "saved maze"))
    run.notes += judges.oracle.notes()
    run.errors += judges.oracle.errors()
    run.coverage.by_phase["corpus"] = run.cases
    run.seconds = evaluator.budget.elapsed()
    return run
