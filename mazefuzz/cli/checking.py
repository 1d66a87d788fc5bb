"""Turns the arguments of `check`, `shrink` and `replay` into jobs."""

from dataclasses import replace
from pathlib import Path

from mazefuzz.cli.options import Common, Search
from mazefuzz.cli.session import DEFAULT_OUT, DEFAULT_PROBLEM, carry_out, read_problem_argument
from mazefuzz.fuzz.result import Run
from mazefuzz.fuzz.search import Listener, Settings
from mazefuzz.fuzz.solver import BUILTINS, known_faults
from mazefuzz.fuzz.spec import SolverSpec
from mazefuzz.jobs import DEFAULT_BUDGET, Job, choose_seed, parse_size, run_check, run_replay
from mazefuzz.maze.errors import InputError
from mazefuzz.maze.problem_file import load_problem, read_toml
from mazefuzz.runner.options import RunOptions

_TOUR_PROBLEMS = ("nc15136", "nc15136-loose", "nc15136-unwalled")
_TOUR_SECONDS_FAULTY, _TOUR_SECONDS_SOUND = 4.0, 1.0


def make_job(spec: SolverSpec, common: Common, search: Search) -> Job:
    settings = Settings(
        seed=choose_seed(search.seed),
        budget=DEFAULT_BUDGET if search.budget is None else search.budget,
        cases=search.cases,
        max_size=parse_size(search.max_size) if search.max_size else None,
        fail_fast=search.fail_fast,
    )
    options = RunOptions(
        time_limit=common.time_limit,
        memory_limit=common.memory_limit,
        fast=not common.no_fast,
        sanitize=common.sanitize,
        flags=common.flags,
        line_endings=common.line_endings,
        languages=read_toml(common.languages) if common.languages else {},
    )
    problem = load_problem(common.problem or DEFAULT_PROBLEM)
    return Job(
        spec=spec,
        problem=problem,
        settings=settings,
        options=options,
        jobs=common.jobs,
        scheduler=search.scheduler,
    )


def split_solver(arguments: list[str], common: Common) -> tuple[SolverSpec, list[Path]]:
    if common.cmd:
        if len(common.cmd) > 1:
            raise InputError("only check takes more than one --cmd")
        return SolverSpec.of_command(common.cmd[0]), [Path(argument) for argument in arguments]
    if not arguments:
        raise InputError("name a solver")
    return SolverSpec.parse(arguments[0]), [Path(argument) for argument in arguments[1:]]


def check(solvers: list[str], common: Common, search: Search) -> int:
    search = replace(search, seed=choose_seed(search.seed))
    specs = [SolverSpec.parse(solver) for solver in solvers] + list(
        map(SolverSpec.of_command, common.cmd or [])
    )
    if not specs:
        return _tour(common, search)
    # Without a corpus the last findings come first, unless the run has to repeat exactly.
    folder = common.corpus or (None if search.cases or common.out else DEFAULT_OUT)
    saved = [folder] if folder and folder.exists() else []
    return carry_out(
        [replace(make_job(spec, common, search), saved=saved) for spec in specs], run_check, common
    )


def _tour(common: Common, search: Search) -> int:
    jobs = []
    for name, builtin in BUILTINS.items():
        for problem in [common.problem] if common.problem else _TOUR_PROBLEMS:
            job = make_job(SolverSpec.parse(name), replace(common, problem=problem), search)
            if not builtin.refusal(job.problem):
                faults = known_faults(name, job.problem)
                seconds = search.budget or (_TOUR_SECONDS_FAULTY if faults else _TOUR_SECONDS_SOUND)
                jobs.append(replace(job, settings=replace(job.settings, budget=seconds), expect=faults))
    return carry_out(jobs, _tour_stop, common)


def _tour_stop(job: Job, listener: Listener) -> Run:
    run = run_check(job, listener)
    run.notes.clear()  # A known fault that a short run misses has not been mended.
    return run


def shrink(arguments: list[str], common: Common, search: Search) -> int:
    spec, files = split_solver(arguments, common)
    if len(files) != 1 or files[0].is_dir():
        raise InputError("shrink takes a solver and one file")
    common = replace(common, problem=read_problem_argument(common.problem, files))
    job = make_job(spec, common, search)
    return carry_out(
        [replace(job, settings=replace(job.settings, only_shrink=True), saved=files)], _shrink, common
    )


def _shrink(job: Job, listener: Listener) -> Run:
    run = run_check(job, listener)
    if not run.findings and not run.interrupted:
        run.notes.append(f"It gets {job.saved[0]} right, so there is nothing to shrink.")
    return run


def replay(arguments: list[str], common: Common) -> int:
    spec, paths = split_solver(arguments, common)
    common = replace(common, problem=read_problem_argument(common.problem, paths))
    job = replace(make_job(spec, common, Search()), saved=paths or [common.corpus or DEFAULT_OUT])
    return carry_out([job], lambda job, _: run_replay(job), common, default_out=None)
