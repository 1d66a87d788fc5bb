"""Opens a solver, and makes sure that it starts, reads its input and prints an answer that can be read."""

from functools import partial
from pathlib import Path

from mazefuzz.fuzz.mazes import maze_samples
from mazefuzz.fuzz.programs.probe_samples import Answerer, distinctive_samples, real_sized_sample, tiny_case
from mazefuzz.fuzz.programs.spec import SolverSpec
from mazefuzz.fuzz.solver import Solver
from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.outcome import Route
from mazefuzz.maze.problem import Problem
from mazefuzz.runner.autodetect.detection import set_up
from mazefuzz.runner.autodetect.sample_probe import SampleProbe, SampleRun, Samples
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
    probe = SampleProbe(spec.name, partial(spec.plan, problem), problem, samples)
    program, options = set_up(probe, options)
    if _swaps_coordinates(probe, program):
        program.close()
        raise InputError(
            f"the paths of {spec.name} would be right with x and y swapped. Give each cell as (row, column),"
            " which is (y, x)"
        )
    return program, options


def _swaps_coordinates(probe: SampleProbe, program: Program) -> bool:
    def is_right_if_swapped(run: SampleRun) -> bool:
        return maze_samples.is_right(run.sample, tuple(map(maze_samples.swapped, run.outcome.answers)))

    last = probe.last_run
    has_paths = last and any(isinstance(answer, Route) and answer.cells for answer in last.outcome.answers)
    if not (last and has_paths and is_right_if_swapped(last)):
        return False
    runs = [probe.run(program, sample) for sample in probe.samples.solvable]
    is_right = all(maze_samples.is_right(run.sample, run.outcome.answers) for run in runs)
    return not is_right and all(map(is_right_if_swapped, runs))


def files_of(solver: Solver, problem: Problem, installed: bool = False) -> set[Path]:
    """Every file of the user's that it is known to load."""
    if not isinstance(solver, Program):
        return set()
    return loaded_files(
        solver.plan, [sample.case for sample in distinctive_samples(problem, None)], installed
    )
