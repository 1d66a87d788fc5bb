"""Opens a solver, and makes sure that it starts, reads its input and prints an answer that can be read."""

from functools import partial
from pathlib import Path

from mazefuzz.fuzz.programs.probe_samples import Answerer, distinctive_samples, real_sized_sample, tiny_case
from mazefuzz.fuzz.programs.spec import SolverSpec
from mazefuzz.fuzz.solver import Solver
from mazefuzz.maze.problem import Problem
from mazefuzz.runner.autodetect.detection import set_up
from mazefuzz.runner.autodetect.sample_probe import SampleProbe, Samples
from mazefuzz.runner.options import RunOptions
from mazefuzz.runner.plans.loaded_files import loaded_files
from mazefuzz.runner.program import Program


def prepare(
    spec: SolverSpec, problem: Problem, options: RunOptions, answers: Answerer | None
) -> tuple[Solver, RunOptions]:
    """Returns the solver, and the options that it turned out to need. The caller closes it.

    `answers` gives the samples' answers for a problem with no rules. Without it, any answer is accepted.
    """
    if spec.form == "builtin":
        return spec.open(problem, options), options
    samples = Samples(
        distinctive_samples(problem, answers), tiny_case(problem), partial(real_sized_sample, problem)
    )
    return set_up(SampleProbe(spec.name, partial(spec.plan, problem), problem, samples), options)


def files_of(solver: Solver, problem: Problem, installed: bool = False) -> set[Path]:
    """Every file of the user's that it is known to load."""
    if not isinstance(solver, Program):
        return set()
    return loaded_files(
        solver.plan, [sample.case for sample in distinctive_samples(problem, None)], installed
    )
