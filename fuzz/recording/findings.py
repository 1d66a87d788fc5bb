"""Turns a Failure into a Finding, with all that the reports show."""

from mazefuzz.fuzz.failures import Failure
from mazefuzz.fuzz.proof import Proof
from mazefuzz.fuzz.result import Finding, Minimal
from mazefuzz.fuzz.solver import Solver
from mazefuzz.fuzz.trial import Trial
from mazefuzz.inputs.assumptions import Assumption, Question
from mazefuzz.maze.outcome import Examination


def write_up(
    failure: Failure, solver: Solver, proof: Proof, is_local_minimum: bool = False, interrupted: bool = False
) -> Finding:
    trial = failure.counterexample
    assert trial.fault
    why_not_proven = proof.why_not_proven(trial)
    minimal: Minimal = "local" if is_local_minimum else "unfinished"
    if not why_not_proven:
        minimal = "proven"
    examines = solver.builtin or not interrupted  # Examining a program can take seconds.
    examination = solver.examine(trial.case, trial.outcome) if examines else Examination()
    return Finding(
        kind=trial.fault.kind,
        variant=trial.fault.variant,
        mazes=trial.case,
        true_answers=trial.expected,
        given_answers=trial.outcome.answers,
        summary=f"{trial.flakiness} {failure.sentence} {examination.remark}".strip(),
        minimal=minimal,
        why_not_proven=why_not_proven,
        status="still-broken" if trial.fault.shared else "unexpected",
        questions=tuple(_question(trial, assumption) for assumption in trial.assumes),
        judges=failure.judges,
        paths=failure.paths,
        original=failure.origin.original,
        phase=failure.origin.source,
        found_after=failure.found_after,
        stdout=trial.outcome.stdout,
        stderr=trial.outcome.stderr,
        warnings=examination.warnings,
        sanitizer=examination.sanitizer,
        line=examination.line,
        trace=examination.trace,
    )


def _question(trial: Trial, assumption: Assumption) -> Question:
    values = tuple(each.values for each in trial.case)
    return trial.case[0].problem.assumptions.question(assumption, values, trial.expected)
