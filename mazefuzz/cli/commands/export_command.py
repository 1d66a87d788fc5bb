"""The `export` command."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from mazefuzz import exported_tests
from mazefuzz.cli.job_builder import make_job, named_solvers, with_defaults
from mazefuzz.cli.options import Common, Search
from mazefuzz.config import config_for
from mazefuzz.fuzz import engine
from mazefuzz.fuzz.evaluation.oracle import Oracle
from mazefuzz.fuzz.programs.judges import Judges, open_judges
from mazefuzz.fuzz.programs.preparation import prepare
from mazefuzz.fuzz.programs.spec import SolverSpec
from mazefuzz.fuzz.result import Finding
from mazefuzz.fuzz.solver import Solver
from mazefuzz.fuzz.space_table import fitted, space_of
from mazefuzz.inputs.errors import InputError, StaleReferenceError
from mazefuzz.inputs.plurals import counted
from mazefuzz.jobs import Job, choose_seed
from mazefuzz.maze import moving_ai
from mazefuzz.maze.grid import mazes_of
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.outcome import Kind
from mazefuzz.maze.problem import Problem
from mazefuzz.maze.system.files import write_atomically
from mazefuzz.report_files import distinct_names
from mazefuzz.reports.escaping import as_line
from mazefuzz.reports.package import kattis
from mazefuzz.runner.build.layout import make_layout
from mazefuzz.runner.build.source_files import read_sources, relative_layout
from mazefuzz.runner.drivers.leetcode import Signature


class _Searched(NamedTuple):
    solver: Solver
    findings: list[Finding]


def export(folder: Path, solvers: list[str], form: str, common: Common, search: Search) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} is not an empty folder, and nothing in it will be overwritten")
    config = config_for(solvers[:1], common.problem)
    common, search = with_defaults(common, config), with_defaults(search, config)
    search = replace(search, seed=choose_seed(search.seed), fail_fast=True)
    specs = named_solvers(solvers, common, config)
    job = make_job(specs[0] if specs else SolverSpec.parse("exact"), common, search, config)
    try:
        _write_tests(folder, specs, form, job)
    except StaleReferenceError:
        _write_tests(folder, specs, form, job.with_fresh_reference())


def _write_tests(folder: Path, specs: list[SolverSpec], form: str, job: Job) -> None:
    as_package = form == "kattis"
    problem, seed = fitted(job.problem, job.settings.max_size), job.settings.seed
    if job.options.prefers_sanitizers:
        raise InputError(f"{problem.name} has no rules of its own: name a trusted solver with --reference")
    if as_package and not problem.spec.layout.body:
        raise InputError("a package needs a validator, and so a --layout. Give one, or use --format pairs")
    if form == "movingai":
        moving_ai.require_suitable(problem)
    space = space_of(problem, job.settings.max_size)
    with ExitStack() as stack:
        options = job.judge_specs.for_solver(job.options)
        judges = open_judges(stack, job.judge_specs, job.problem, options)
        oracle = judges.oracle
        searched = [_search(stack, spec, job, problem, judges) for spec in specs]
        wrong = [(each.solver, each.findings) for each in searched if each.findings]
        planned = [
            *exported_tests.samples(space, seed),
            *exported_tests.fewest_defeating(wrong, oracle),
            *exported_tests.extremes(space, seed),
            *(exported_tests.generated(problem, judges.generator, seed) if judges.generator else ()),
        ]
        tests = exported_tests.with_answers(planned, oracle)
        verdicts = [_announce_verdict(each.solver, oracle, tests) for each in searched]
        if errors := oracle.errors():
            raise InputError(errors[0])  # The reference would be the package's accepted solution.
        notes = [*job.assumed, *job.notes, *oracle.notes()]

    files: dict[str, str | bytes] = {}
    if as_package:
        files |= _submissions(specs, verdicts, job)
        files |= kattis.kattis_package(problem, tests, has_checker=bool(job.judge_specs.checker))
        notes += _package_notes(job, folder)
    elif form == "movingai":
        for number, test in enumerate(tests, 1):
            files |= moving_ai.files_for(
                kattis.stem_of(number, test), mazes_of(test.case)[0], float(test.answers[0])
            )
    else:
        files |= kattis.pairs(problem, tests)
    for name, content in files.items():
        write_atomically(folder / name, content)
    print(f"Wrote {counted(len(tests), 'test')} to {as_line(str(folder))}. Seed {seed}.")
    for note in notes:
        print(as_line(note))


def _search(stack: ExitStack, spec: SolverSpec, job: Job, problem: Problem, judges: Judges) -> _Searched:
    """The solver stays open until `stack` closes."""
    options = job.judge_specs.for_solver(job.options)
    solver, _ = prepare(spec, job.problem, options, judges.answers)
    stack.callback(solver.close)
    run = engine.Search(solver, problem, job.settings, oracle=judges.oracle, generator=judges.generator).run()
    if run.interrupted:
        raise KeyboardInterrupt
    return _Searched(solver, [finding for finding in run.findings if not finding.questions])


def _announce_verdict(solver: Solver, oracle: Oracle, tests: list[kattis.Test]) -> Kind | None:
    """Prints the first test that the solver fails, and returns how it fails."""
    failure = exported_tests.first_failure(solver, oracle, [test.case for test in tests])
    if failure is None:
        print(f"{as_line(solver.name)}: passes every test")
        return None
    index, kind = failure
    print(f"{as_line(solver.name)}: defeated by {kattis.stem_of(index + 1, tests[index])} ({kind})")
    return kind


def _submissions(specs: list[SolverSpec], verdicts: list[Kind | None], job: Job) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    names = distinct_names([os.path.splitext(spec.name)[0] for spec in specs])  # noqa: PTH122
    for name, spec, kind in zip(names, specs, verdicts, strict=True):
        if kind in kattis.SUBMISSION_FOLDERS:
            files |= _submission(spec, job, f"submissions/{kattis.SUBMISSION_FOLDERS[kind]}/{name}")
    if reference := job.judge_specs.reference:
        files |= _submission(reference, job, f"submissions/accepted/trusted-{Path(reference.target).stem}")
    return files


def _package_notes(job: Job, folder: Path) -> Iterator[str]:
    if isinstance(job.problem, MazeProblem) and job.problem.own_rules and not job.judge_specs.reference:
        yield "A judge cannot run your rules, so the only accepted solutions are those that you gave."
    if isinstance(job.problem, MazeProblem) and job.problem.stretch > 1 and not job.problem.has_route:
        yield "The package accepts only the least cost. To allow the stretch, put {cells} in `output`."
    if job.problem.path_rules:
        yield "The package accepts only the reference's paths. For any path, use the file that `init` prints."
    if job.judge_specs.checker:
        yield "Put your checker in output_validators/, in Kattis's convention."
    if job.judge_specs.validator:
        yield "The package's input validator knows the format, but not your validator's rules."
    if not re.fullmatch(r"[a-z0-9]+", folder.resolve().name):
        yield "Kattis tools want the folder's name to be only lower-case letters and digits."


def _submission(spec: SolverSpec, job: Job, stem: str) -> dict[str, bytes]:
    """Only a source that runs by itself can be submitted."""
    language = spec.language(job.options) if spec.form == "file" and not job.problem.method else None
    if language is None:
        return {}
    path = spec.folder / spec.target
    layout = make_layout(relative_layout(read_sources(path, language)), path, language, Signature()).files
    if len(layout) == 1 and not language.file_name:
        return {stem + Path(name).suffix: content for name, content in layout.items()}
    return {f"{stem}/{name}": content for name, content in layout.items()}
