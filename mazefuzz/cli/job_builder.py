"""Makes Jobs from the command line and from pyproject.toml."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from mazefuzz.cli.options import Common, Search
from mazefuzz.cli.problem_argument import read_problem_argument
from mazefuzz.config import DEFAULT_PROBLEM, Config, config_for
from mazefuzz.described.inference import Description
from mazefuzz.fuzz.mazes.builtin_solvers import BUILTINS
from mazefuzz.fuzz.programs.spec import SolverSpec, sources_in
from mazefuzz.fuzz.settings import DEFAULT_BUDGET, FIX_IF_QUICK, Settings
from mazefuzz.fuzz.sources.table import sources_other_than
from mazefuzz.inputs.errors import InputError
from mazefuzz.jobs import Job, choose_seed, described, parse_judge_specs, parse_size
from mazefuzz.maze.problem_file.loader import load_problem, read_toml
from mazefuzz.maze.text.answer_readers import LAST_NUMBER
from mazefuzz.runner.options import RunOptions

Options = TypeVar("Options", Common, Search)


def with_defaults(given: Options, config: Config) -> Options:
    """Fills the options that the command line left out from pyproject.toml."""
    unset = {name for name, value in vars(given).items() if value is None or value is False}
    if isinstance(given, Search) and given.budget is not None:
        unset.discard("cases")
    if isinstance(given, Common) and (given.problem or given.sample or given.layout):
        unset -= {"problem", "sample", "layout", "where", "generator", "tolerance"}
    return replace(given, **{name: value for name, value in config.options.items() if name in unset})


def make_job(spec: SolverSpec, common: Common, search: Search, config: Config) -> Job:
    settings = Settings(
        seed=choose_seed(search.seed),
        budget=DEFAULT_BUDGET if search.budget is None else search.budget,
        cases=search.cases,
        max_size=parse_size(search.max_size) if search.max_size else None,
        fail_fast=search.fail_fast,
        fix=FIX_IF_QUICK,
        without=sources_other_than(search.source or []),
    )
    options = RunOptions(
        time_limit=common.time_limit,
        memory_limit=common.memory_limit,
        fast=not common.no_fast,
        sanitize=common.sanitize,
        flags=common.flags,
        line_endings=common.line_endings,
        languages=_languages(common, config),
        input_as_argument=common.input_as_argument,
        input_file=common.input_file,
        output_file=common.output_file,
        answer_pattern=LAST_NUMBER if common.last_number else common.answer_pattern,
    )
    judge_specs = parse_judge_specs(common.reference, common.checker, common.validator, common.generator)
    job = Job(
        spec=spec,
        problem=load_problem(common.problem or DEFAULT_PROBLEM),
        judge_specs=judge_specs.with_each(lambda judge: judge.seen_from(spec.folder)),
        problem_argument=common.problem,
        corpus=common.corpus,
        settings=settings,
        options=options,
        jobs=common.jobs,
        scheduler=search.scheduler,
        expect=[*(common.expect or []), *config.expect.get(spec.name, [])],
    )
    description = Description(common.sample or [], common.layout, common.where or [], common.tolerance)
    return described(job, description, names_a_problem=bool(common.problem))


def is_folder(solver: str) -> bool:
    # Path.is_dir raises on a name that is too long.
    return solver not in BUILTINS and os.path.isdir(solver)  # noqa: PTH112


def named_solvers(solvers: list[str], common: Common, config: Config) -> list[SolverSpec]:
    """The solvers on the command line. A folder means every source file in it."""
    specs: list[SolverSpec] = []
    for solver in solvers:
        names = sources_in(Path(solver), _languages(common, config)) if is_folder(solver) else [solver]
        specs += [SolverSpec.parse(str(name)) for name in names]
    return specs + [SolverSpec.of_command(command) for command in common.cmd or []]


def _languages(common: Common, config: Config) -> dict[str, Any]:
    return config.languages | (read_toml(common.languages) if common.languages else {})


def configured_jobs(
    common: Common, search: Search, config: Config, specs: list[SolverSpec] | None = None
) -> list[Job]:
    """A Job for each of `specs`, or else for each solver in pyproject.toml. They share one seed."""
    search = replace(search, seed=choose_seed(search.seed))
    specs = specs or [SolverSpec.parse(solver, config.folder) for solver in config.solvers]
    return [make_job(spec, common, search, config).with_corpus(common.corpus) for spec in specs]


def single_job(arguments: list[str], common: Common, search: Search) -> tuple[Job, Common]:
    """For the commands that take one solver and then paths. The paths become the job's saved inputs."""
    config = config_for([] if common.cmd else arguments[:1], common.problem)
    common = with_defaults(common, config)
    match common.cmd or [], arguments:
        case [command], names:
            spec = SolverSpec.of_command(command)
        case [], [solver, *names]:
            spec = SolverSpec.parse(solver)
        case _:
            raise InputError("name one solver, or give one --cmd")
    paths = [Path(name) for name in names]
    if not (common.sample or common.layout or common.generator):
        problem = read_problem_argument(common.problem, paths)
        common = replace(common, problem=problem if problem != DEFAULT_PROBLEM else common.problem)
    job = make_job(spec, common, with_defaults(search, config), config)
    return replace(job, saved=paths), common
