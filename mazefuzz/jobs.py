"""A Job is one solver to check. The command line, the Python API and the pytest plugin all run Jobs."""

import math
import os
import re
import secrets
import sys
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

from mazefuzz.comparison import compare
from mazefuzz.described.inference import Description, inferred_problem, refined_problem, stated_problem
from mazefuzz.described.summary import open_points, sentences
from mazefuzz.fix_step import add_fix, usable_policy
from mazefuzz.fuzz import corpus
from mazefuzz.fuzz.budget import Budget
from mazefuzz.fuzz.engine import Search
from mazefuzz.fuzz.evaluation.evaluator import Evaluator
from mazefuzz.fuzz.evaluation.oracle import Oracle
from mazefuzz.fuzz.evaluation.stored_answers import StoredAnswers
from mazefuzz.fuzz.mazes.builtin_solvers import BUILTINS
from mazefuzz.fuzz.programs.judges import JudgeSpecs
from mazefuzz.fuzz.programs.run_spec import RunSpec
from mazefuzz.fuzz.programs.spec import SolverLike, SolverSpec
from mazefuzz.fuzz.result import Run
from mazefuzz.fuzz.settings import NO_FIX, Listener, Settings
from mazefuzz.fuzz.solver import Solver
from mazefuzz.fuzz.space_table import fitted
from mazefuzz.fuzz.trial import Limit, Origin, Proposal, Verdict
from mazefuzz.inputs.errors import InputError, StaleReferenceError
from mazefuzz.inputs.size import Size
from mazefuzz.maze.input import Case
from mazefuzz.maze.outcome import Kind
from mazefuzz.maze.problem import Problem
from mazefuzz.open_run import open_run
from mazefuzz.replay import replay
from mazefuzz.revisions import open_earlier
from mazefuzz.runner.options import RunOptions


@dataclass(frozen=True, kw_only=True)
class Job:
    spec: SolverSpec
    problem: Problem
    settings: Settings
    options: RunOptions = field(default_factory=RunOptions)
    jobs: int | None = None
    problem_argument: str | None = None
    """The problem as the user named it."""
    corpus: Path | None = None
    """The folder to which findings are added."""
    saved: Sequence[Path] = ()
    """Files and folders of mazes to run first, which the user has named."""
    recent: Path | None = None
    """The folder with the findings of earlier runs. It is used if the user has named no saved inputs."""
    expect: Sequence[str] = ()
    scheduler: str | None = None
    against: str | None = None
    judge_specs: JudgeSpecs = field(default_factory=JudgeSpecs)
    by_stored_answers: bool = False
    """For a replay: the answer file beside each input takes the place of a reference."""
    description: Description = field(default_factory=Description)
    assumed: Sequence[str] = ()
    """Sentences on what was inferred from the samples."""
    notes: Sequence[str] = ()
    """Notes from before the run."""

    def __post_init__(self) -> None:
        numbers = {
            "budget": self.settings.budget,
            "cases": self.settings.cases,
            "jobs": self.jobs,
            "time limit": self.options.time_limit,
            "memory limit": self.options.memory_limit,
        }
        for name, number in numbers.items():
            if number is not None and not 0 < number < math.inf:
                raise InputError(f"{name}: must be a number above 0, not {number}")
        for label in self.expect:
            kind, _, _variant = label.partition(":")
            if kind not in tuple(Kind):
                raise InputError(f"cannot expect {label!r}: the kinds are {', '.join(Kind)}")

    def with_corpus(self, folder: Path | None) -> "Job":
        """A corpus is made when the first finding is saved, so it need not be there."""
        if folder is None:
            return self
        if folder.exists() and corpus.input_files([folder]):
            return replace(self, corpus=folder, saved=[folder])
        return replace(
            self,
            corpus=folder,
            notes=[*self.notes, f"The corpus {folder} had no saved input before this run."],
        )

    def with_fresh_reference(self) -> "Job":
        note = "The reference gave different answers on its fast path, so it got a process for each case."
        return replace(self, options=replace(self.options, fast_reference=False), notes=[*self.notes, note])

    @property
    def run_spec(self) -> RunSpec:
        return RunSpec(self.spec, self.judge_specs, self.problem, self.options)

    @property
    def workers(self) -> int:
        if sys.platform == "win32":
            return 1  # A worker process inherits its socket, which Windows does not allow.
        usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return self.jobs or usable or 1


def choose_seed(seed: int | None) -> int:
    return secrets.randbelow(10**6) if seed is None else seed


def parse_size(size: str | tuple[int, int]) -> Size:
    text = size if isinstance(size, str) else "x".join(map(str, size))
    sides = re.fullmatch(r"\s*([1-9]\d{0,17})\s*[xX×]\s*([1-9]\d{0,17})\s*", text)
    if not sides:
        raise InputError(f"{size!r} is not a size: write the height and the width, as in 6x8")
    return Size(int(sides[1]), int(sides[2]))


def parse_judge_specs(
    reference: SolverLike | None = None,
    checker: SolverLike | None = None,
    validator: SolverLike | None = None,
    generator: SolverLike | None = None,
) -> JudgeSpecs:
    programs = (reference, checker, validator, generator)
    return JudgeSpecs(*(None if program is None else SolverSpec.parse(program) for program in programs))


def described(job: Job, description: Description, names_a_problem: bool) -> Job:
    """Gives the job the problem that the description stands for, or refines the problem that it has."""
    judge_specs, bound = job.judge_specs, job.settings.max_size
    if names_a_problem and (description.samples or description.layout is not None):
        raise InputError(f"give {'--sample' if description.samples else '--layout'} or --problem, not both")
    if description.tolerance is not None and not 0 <= description.tolerance < math.inf:
        raise InputError(f"tolerance: must be a number from 0, not {description.tolerance}")
    assumed: list[str] = []
    if description.samples or (judge_specs.generator and not names_a_problem):
        problem = inferred_problem(description, judge_specs, job.options, job.spec, bound)
        assumed = sentences(problem, description.layout is not None, description.tolerance is not None)
        assumed += [f"{point[0].upper()}{point[1:]}." for point in open_points(problem)]
    elif description.layout is not None:
        problem = stated_problem(description)
    else:
        problem = refined_problem(job.problem, description, has_generator=bool(judge_specs.generator))
    judges_answers = problem.has_rules or judge_specs.reference or judge_specs.checker
    options = replace(job.options, prefers_sanitizers=not judges_answers)
    settings = replace(
        job.settings, max_size=bound or (Size(*problem.max_size) if problem.max_size else None)
    )
    return replace(
        job, problem=problem, settings=settings, options=options, description=description, assumed=assumed
    )


def run_check(job: Job, listener: Listener) -> Run:
    try:
        return _run_check(job, listener)
    except StaleReferenceError:
        return _run_check(job.with_fresh_reference(), listener)


def _run_check(job: Job, listener: Listener) -> Run:
    problem = fitted(job.problem, job.settings.max_size)
    selection = _saved_inputs(job, problem)
    entries = selection.entries
    with ExitStack() as stack:
        opened = open_run(stack, job.run_spec)
        solver, oracle = opened.solver, opened.judges.oracle
        old = open_earlier(stack, opened, job.against, job.options) if job.against else None
        saved = [case for entry in entries for case in _cases_to_start_with(entry, solver, oracle)]
        fix = NO_FIX if job.expect else usable_policy(job.settings.fix, solver)
        settings = replace(job.settings, saved=saved, fix=fix)
        generator = opened.judges.generator
        pool = None if generator else opened.open_pool(stack, problem, settings, job.workers, job.scheduler)
        if old:
            run = compare(solver, old, problem, settings, listener, oracle, pool, generator)
        else:
            run = Search(
                solver, problem, settings, listener, oracle=oracle, pool=pool, generator=generator
            ).run()
        if fix.share and not run.interrupted:
            add_fix(run, opened, settings, listener)
        for entry in entries:
            run.note(entry.disagreement(opened.judges))
    if not run.cases and not run.interrupted:
        raise InputError(" ".join(["no input could be judged.", *run.notes, *run.errors]))
    _account_for(selection, job, run)
    if job.against and not old:
        run.note(f"It is not in {job.against}, so it was checked by itself.")
    if problem is not job.problem:
        run.note(f"No maze like the real inputs fits in {settings.max_size}, so any legal maze was tried.")
    run.notes += _notes_on_missing_faults(run, job.expect)
    return concluded(run, job)


def _cases_to_start_with(entry: corpus.Entry, solver: Solver, oracle: Oracle) -> Iterable[Case]:
    """Of the thousands of large mazes in a scenario file, the search gets only the first that fails."""
    if not entry.scenarios:
        return entry.cases_for(solver)
    evaluator = Evaluator(solver, oracle, Budget())
    for case in entry.cases_for(solver):
        (quick,) = evaluator.run(Proposal([case], Origin("corpus"), Limit.MEASURE))
        if quick.verdict != Verdict.PASSED and evaluator.decide(case, quick.origin).fault:
            return [case]
    return [entry.case]


def run_replay(job: Job) -> Run:
    selection = _saved_inputs(job, job.problem)
    if not selection.entries:
        folders = job.recent or ", ".join(map(str, job.saved))
        raise InputError(
            f"no {job.problem.name} {job.problem.noun}s (.in files) in {folders}. {selection.note()}".strip()
        )
    if job.by_stored_answers:
        if job.problem.has_rules or job.judge_specs.reference or job.judge_specs.checker:
            raise InputError("--stored-answers is for a problem with no rules, no reference and no checker")
        job = replace(job, options=replace(job.options, prefers_sanitizers=False))
    with ExitStack() as stack:
        opened = open_run(stack, replace(job, options=replace(job.options, fast=False)).run_spec)
        judges = opened.judges
        if job.by_stored_answers:
            answers = {entry.case: entry.stored_answers() for entry in selection.entries}
            judges = judges._replace(oracle=StoredAnswers(answers))
        run = replay(opened.solver, judges, job.problem, selection.entries)
    _account_for(selection, job, run)
    return concluded(run, job)


def _saved_inputs(job: Job, problem: Problem) -> corpus.Selection:
    if job.recent:
        return corpus.select_recent(job.recent, problem, job.settings.max_size)
    selection = corpus.select_named(job.saved, problem)
    if selection.broken:
        raise next(iter(selection.broken.values()))
    return selection


def _account_for(selection: corpus.Selection, job: Job, run: Run) -> None:
    """Says which saved inputs were left out. If that is all of a named corpus, the run is no pass."""
    run.note(selection.note())
    has_inputs = selection.entries or selection.left_out
    if job.saved and has_inputs and not run.coverage.by_phase.get("corpus") and not run.interrupted:
        named = ", ".join(map(str, job.saved))
        run.errors.append(f"None of the saved inputs in {named} could be run under {job.problem.name}.")


def concluded(run: Run, job: Job) -> Run:
    """Adds the job's notes, and marks the findings that the user expects."""
    run.notes[:0] = job.notes
    run.assumed = list(job.assumed)
    run.about = BUILTINS[job.spec.name].about if job.spec.form == "builtin" else ""
    if job.options.prefers_sanitizers:
        run.judges_answers = False
        run.note("Answers were not judged, only crashes, time and memory. To judge them, give --reference.")
    run.findings = [
        replace(finding, status="expected") if set(finding.labels) & set(job.expect) else finding
        for finding in run.findings
    ]
    return run


def _notes_on_missing_faults(run: Run, labels: Sequence[str]) -> list[str]:
    shown = {label for finding in run.findings for label in finding.labels}
    return [
        f"The expected fault {label!r} no longer shows. If it is fixed, stop expecting it."
        for label in labels
        if label not in shown and not run.interrupted
    ]
