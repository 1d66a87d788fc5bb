"""The `sweep` command."""

import math
import re
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import NamedTuple

from mazefuzz.cli.job_builder import single_job
from mazefuzz.cli.job_runner import run_jobs
from mazefuzz.cli.options import Common, Search
from mazefuzz.cli.out_folder import DEFAULT_OUT, withdrawing_earlier_pass
from mazefuzz.fuzz.mazes.compiled_sweep import is_compiled
from mazefuzz.fuzz.result import Run
from mazefuzz.fuzz.settings import Listener
from mazefuzz.fuzz.space_table import space_of
from mazefuzz.fuzz.sweep.coordinator import SWEEP_SETTINGS, Sweep
from mazefuzz.fuzz.sweep.estimate import Estimate
from mazefuzz.fuzz.sweep.identity import identify
from mazefuzz.inputs.errors import InputError, StaleReferenceError
from mazefuzz.inputs.plurals import counted
from mazefuzz.inputs.size import Extent, Size
from mazefuzz.jobs import Job, concluded, parse_size
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.problem import Problem
from mazefuzz.maze.system.files import require_writable
from mazefuzz.open_run import OpenRun, open_run
from mazefuzz.runner.build.cache import digest
from mazefuzz.runner.plans.loaded_files import contents_digest


class SweepOptions(NamedTuple):
    size: str | None
    up_to: int | None
    checkpoint: Path | None
    trust_checkpoint: bool
    scheduler: str | None


def sweep(arguments: list[str], common: Common, options: SweepOptions) -> int:
    with withdrawing_earlier_pass(arguments[:1], common):
        job, common = single_job(
            arguments,
            common,
            Search(seed=0, scheduler=options.scheduler, max_size=options.size if common.sample else None),
        )
        if job.saved or (options.size is None) == (options.up_to is None):
            raise InputError("sweep takes one solver, and either --size HxW or --up-to AREA")
        if job.problem.has_generator:
            raise InputError("a sweep lists every input itself, so it takes no --generator")
        size = parse_size(options.size) if options.size else None
        sizes = _choose_sizes(_without_quarters(job.problem), size, options.up_to)
        if options.checkpoint:
            require_writable(options.checkpoint.parent)
        checkpoint = options.checkpoint or (common.out or DEFAULT_OUT) / _checkpoint_name(job, sizes)

        def work(job: Job, listener: Listener) -> Run:
            try:
                run = _run_sweep(job, sizes, checkpoint, options.trust_checkpoint, listener)
            except StaleReferenceError:
                checkpoint.unlink(missing_ok=True)  # Its counts rest on wrong answers.
                job = job.with_fresh_reference()
                run = _run_sweep(job, sizes, checkpoint, options.trust_checkpoint, listener)
            if not options.checkpoint and not run.interrupted:
                checkpoint.unlink(missing_ok=True)
            return concluded(run, job)

        return run_jobs([job], work, common)


def _checkpoint_name(job: Job, sizes: list[Extent]) -> str:
    label = re.sub(r"\W+", "-", job.spec.name)[-40:]
    return f"sweep-{label}-{digest(job.spec.name, job.problem.name, sizes)[:8]}.checkpoint"


def _run_sweep(job: Job, sizes: list[Extent], checkpoint: Path, is_trusted: bool, listener: Listener) -> Run:
    problem = _without_quarters(job.problem)
    is_builtin_alone = job.spec.form == "builtin" and not any(job.judge_specs)
    compiled = is_builtin_alone and is_compiled(job.spec.target, problem, sizes)
    with ExitStack() as stack:
        opened = open_run(stack, job.run_spec)
        pool = opened.open_pool(stack, problem, SWEEP_SETTINGS, job.workers, job.scheduler)
        coordinator = Sweep(opened.solver, opened.judges.oracle, problem, sizes, pool, compiled)
        identity = identify(_fingerprints(opened), problem, sizes, job.options)
        run = coordinator.run(checkpoint, identity, is_trusted, partial(_announce, problem), listener)
    if run.census and not run.census.mazes and not run.interrupted:
        run.note("No grid of these sizes is legal, so nothing was run.")
    if problem is not job.problem:
        run.note("A sweep runs every legal maze, also those that are unlike the real inputs.")
    return run


def _fingerprints(opened: OpenRun) -> dict[str, str]:
    """A fingerprint for the solver and for each judge. It covers every file that the program loads."""
    programs = dict([(opened.run_spec.spec, opened.solver), *opened.judges.programs])
    files = opened.files()
    roles = {"solver": opened.run_spec.spec, **opened.run_spec.judge_specs._asdict()}
    return {
        role: digest(programs[spec].fingerprint, contents_digest(files[spec]))
        for role, spec in roles.items()
        if spec
    }


def _without_quarters(problem: Problem) -> Problem:
    return problem.without_quarters() if isinstance(problem, MazeProblem) else problem


def _choose_sizes(problem: Problem, size: Size | None, up_to: int | None) -> list[Extent]:
    space = space_of(problem)
    chosen = []
    for each in space.listing.with_grid(size) if size else space.listing.up_to(up_to or 0):
        if obstacle := space.listing.why_not_listable(each):
            raise InputError(f"cannot sweep {problem.name}: {obstacle}")
        chosen.append(each)
    if not chosen:
        wanted = f"size {size}" if size else f"up to {up_to} cells"
        raise InputError(
            f"{problem.name} has no legal {problem.noun} of {wanted}; a smallest one is {space.smallest}"
        )
    return chosen


def _announce(problem: Problem, estimate: Estimate) -> None:
    noun = "candidate"
    if isinstance(problem, MazeProblem):
        is_filtered = problem.spec.where or not problem.assumed.isdisjoint(("solvable", "not-all-wall"))
        # One grid may then make several mazes, or none.
        counts_grids = problem.step_limit or problem.numbers or problem.exit_in_wall or is_filtered
        noun = "grid" if counts_grids else "maze"
    resumed = f", with {estimate.left:,} left" if estimate.left < estimate.grids else ""
    duration, jobs = _duration(estimate.seconds), counted(estimate.jobs, "job")
    text = f"{counted(estimate.grids, noun)}{resumed}: about {duration} ({jobs})."
    print(text, file=sys.stderr, flush=True)


def _duration(seconds: float) -> str:
    for unit, length in (("years", 31_557_600), ("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{math.ceil(seconds)} s"
