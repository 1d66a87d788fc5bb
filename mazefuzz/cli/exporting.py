"""The `export` command."""

import re
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from mazefuzz import judge_data
from mazefuzz.cli.checking import make_job, named_solvers, with_defaults
from mazefuzz.cli.options import Common, Search
from mazefuzz.config import find_config
from mazefuzz.fuzz import engine
from mazefuzz.fuzz.building.sizes import Sizes, within
from mazefuzz.fuzz.evaluation.truth import check_samples
from mazefuzz.fuzz.subjects.spec import SolverSpec
from mazefuzz.jobs import Job, choose_seed
from mazefuzz.maze.errors import InputError
from mazefuzz.maze.files import write_atomically
from mazefuzz.preparing import prepare
from mazefuzz.reports import package
from mazefuzz.reports.wording import as_line, counted
from mazefuzz.runner.layout import lay_out
from mazefuzz.runner.sources import read_sources, relative_layout


def export(folder: Path, solvers: list[str], as_package: bool, common: Common, search: Search) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} is not an empty folder, and nothing in it will be overwritten")
    config = find_config(Path.cwd())
    common, search = with_defaults(common, config), with_defaults(search, config)
    search = replace(search, seed=choose_seed(search.seed), fail_fast=True)
    base = make_job(SolverSpec.parse("exact"), common, search, config)
    problem = within(base.problem, base.settings.max_size)
    seed, sizes = base.settings.seed, Sizes(problem, base.settings.max_size)
    check_samples(problem)
    jobs = [replace(base, spec=spec) for spec in named_solvers(solvers, common)]
    files: dict[str, str | bytes] = {}
    with ExitStack() as stack:
        opened = [
            stack.enter_context(closing(prepare(job.spec, base.problem, job.options, job.workers)[0]))
            for job in jobs
        ]
        runs = []
        for solver in opened:
            runs.append(engine.Search(solver, problem, base.settings).run())
            if runs[-1].interrupted:
                raise KeyboardInterrupt
        wrong = [(solver, run.findings) for solver, run in zip(opened, runs, strict=True) if run.findings]
        tests = (
            judge_data.samples(sizes, seed)
            + judge_data.fewest_defeating(wrong)
            + judge_data.extremes(sizes, seed)
        )
        tests = judge_data.distinct(tests)
        for index, (job, solver) in enumerate(zip(jobs, opened, strict=True), 1):
            kind = judge_data.first_failure(solver, [test.case for test in tests])
            print(f"{as_line(solver.name)}: {f'defeated ({kind})' if kind else 'passes every test'}")
            if as_package and kind in package.SUBMISSION_FOLDERS:
                files |= _submission(job, f"submissions/{package.SUBMISSION_FOLDERS[kind]}/solver{index}")
    files |= package.kattis_package(problem, tests) if as_package else package.pairs(problem, tests)
    for name, content in files.items():
        write_atomically(folder / name, content)
    print(f"Wrote {counted(len(tests), 'test')} to {as_line(str(folder))}. Seed {seed}.")
    if as_package and not re.fullmatch(r"[a-z0-9]+", folder.resolve().name):
        print("Kattis tools want the folder's name to be only lower-case letters and digits.")


def _submission(job: Job, stem: str) -> dict[str, bytes]:
    """Only a source that runs by itself can be submitted."""
    language = job.spec.language(job.options) if job.spec.form == "file" and not job.problem.method else None
    if language is None:
        return {}
    path = job.spec.folder / job.spec.target
    layout = lay_out(relative_layout(read_sources(path, language)), path, language).files
    if len(layout) == 1 and not language.file_name:
        return {stem + Path(name).suffix: content for name, content in layout.items()}
    return {f"{stem}/{name}": content for name, content in layout.items()}
