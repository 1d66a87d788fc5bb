"""Runs saved mazes as a judge would, without searching or shrinking."""

from collections.abc import Sequence
from dataclasses import replace

from mazefuzz.fuzz.budget import Budget
from mazefuzz.fuzz.corpus import Entry
from mazefuzz.fuzz.evaluation.evaluator import Evaluator
from mazefuzz.fuzz.evaluation.truth import Oracles, vouched_answers
from mazefuzz.fuzz.failures import Failures
from mazefuzz.fuzz.findings import write_up
from mazefuzz.fuzz.proof import Proof
from mazefuzz.fuzz.result import Run
from mazefuzz.fuzz.subjects.solver import Solver
from mazefuzz.fuzz.trial import Origin
from mazefuzz.maze.problem import Problem


def replay(solver: Solver, problem: Problem, entries: Sequence[Entry]) -> Run:
    evaluator, proof = Evaluator(solver, Oracles(), Budget()), Proof(problem, solver)
    run = Run(solver=solver.name, problem=problem, notes=list(solver.notes))
    try:
        for entry in entries:
            failures = Failures(evaluator)  # Each file that fails is a finding of its own.
            failures.hear([evaluator.decide(case, Origin("corpus")) for case in entry.cases_for(solver)])
            for failure in failures.by_fault.values():
                run.findings.append(replace(write_up(failure, solver, proof), files=(str(entry.path),)))
            run.cases += 1
            run.note(entry.disagreement(vouched_answers(entry.case)))
    except KeyboardInterrupt:
        run.interrupted = True
        run.coverage.not_tried.append(f"{len(entries) - run.cases} saved mazes")
    run.coverage.by_phase["corpus"] = run.cases
    run.seconds = evaluator.budget.elapsed()
    return run
