"""From what the user named to a solver that is known to start, read its input and be understood."""

from functools import partial
from pathlib import Path

from mazefuzz.fuzz.subjects.samples import Answerer, real_sized_sample, telling_samples, tiny_case
from mazefuzz.fuzz.subjects.solver import Solver
from mazefuzz.fuzz.subjects.spec import SolverSpec
from mazefuzz.maze.problem import Problem
from mazefuzz.runner.options import RunOptions
from mazefuzz.runner.program import Program
from mazefuzz.runner.rehearsal import Rehearsal, Samples
from mazefuzz.runner.setting_up import set_up
from mazefuzz.runner.tracing import loaded_files


def prepare(
    spec: SolverSpec, problem: Problem, options: RunOptions, jobs: int, answers: Answerer | None
) -> tuple[Solver, RunOptions]:
    """With the options that it turned out to need. The caller closes it.

    `answers` serves a problem with no rules. Without it, any answer will do.
    """
    if spec.form == "builtin":
        return spec.open(problem, options), options
    samples = Samples(
        telling_samples(problem, answers), tiny_case(problem), partial(real_sized_sample, problem)
    )
    return set_up(Rehearsal(spec.name, partial(spec.plan, problem), problem, samples, jobs), options)


def files_of(solver: Solver, problem: Problem, installed: bool = False) -> set[Path]:
    """Every file of the user's that it is known to load."""
    if not isinstance(solver, Program):
        return set()
    return loaded_files(solver.plan, [sample.case for sample in telling_samples(problem, None)], installed)
