"""From what the user named to a solver that is known to start, read its input and be understood."""

from functools import partial
from pathlib import Path

from mazefuzz.fuzz.evaluation.truth import check_samples
from mazefuzz.fuzz.subjects.samples import real_sized_sample, telling_samples, tiny_case
from mazefuzz.fuzz.subjects.solver import Solver
from mazefuzz.fuzz.subjects.spec import SolverSpec
from mazefuzz.maze.problem import Problem
from mazefuzz.runner.options import RunOptions
from mazefuzz.runner.program import Program
from mazefuzz.runner.setting_up import Samples, SetUp
from mazefuzz.runner.tracing import loaded_files


def prepare(
    spec: SolverSpec, problem: Problem, options: RunOptions, jobs: int = 1
) -> tuple[Solver, RunOptions]:
    """With the options that it turned out to need. The caller closes it."""
    check_samples(problem)
    if spec.form == "builtin":
        return spec.open(problem, options), options
    samples = Samples(telling_samples(problem), tiny_case(problem), partial(real_sized_sample, problem))
    return SetUp(spec.name, partial(spec.plan, problem), problem, samples, jobs).open(options)


def files_of(solver: Solver, problem: Problem) -> set[Path]:
    """Every file of the user's that it is known to load."""
    if not isinstance(solver, Program):
        return set()
    return loaded_files(solver.plan, [sample.case for sample in telling_samples(problem)])
