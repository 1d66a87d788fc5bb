"""Writes up a Failure as a Finding."""

from mazefuzz.fuzz.failures import Failure
from mazefuzz.fuzz.proof import Proof
from mazefuzz.fuzz.result import Finding
from mazefuzz.fuzz.subjects.solver import Solver
from mazefuzz.maze.describing import describe
from mazefuzz.solvers import exact
from mazefuzz.solvers.two_phase_trace import trace


def write_up(failure: Failure, solver: Solver, proof: Proof, is_local_minimum: bool = False) -> Finding:
    trial = failure.witness
    assert trial.fault
    objection = proof.objection(trial)
    answers = zip(trial.case, trial.expected, strict=True)
    traced = solver.builtin and solver.name == "two-phase"
    sentence = describe(trial.case, trial.expected, trial.outcome, solver.time_limit)
    return Finding(
        kind=trial.fault.kind,
        variant=trial.fault.variant,
        mazes=trial.case,
        true_answers=trial.expected,
        given_answers=trial.outcome.answers,
        summary=f"{trial.flakiness} {sentence}".lstrip(),
        minimal="proven" if not objection else "local" if is_local_minimum else "unfinished",
        why_not_proven=objection,
        status="still-broken" if trial.fault.shared else "unexpected",
        judges=failure.judges,
        paths=tuple(tuple(exact.shortest_path(maze)) if answer >= 0 else () for maze, answer in answers),
        original=failure.origin.original,
        phase=failure.origin.source,
        found_after=failure.found_after,
        stdout=trial.outcome.stdout,
        stderr=trial.outcome.stderr,
        warnings=solver.warnings,
        trace=trace(trial.case[0]) if traced else (),
    )
