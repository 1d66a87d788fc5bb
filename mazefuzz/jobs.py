"""What the command line, the Python API and the pytest plugin all ask for."""

import math
import os
import re
import secrets
from collections.abc import Collection, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from mazefuzz.comparing import compare
from mazefuzz.fuzz import corpus
from mazefuzz.fuzz.building.sizes import within
from mazefuzz.fuzz.engine import Search
from mazefuzz.fuzz.evaluation.truth import true_answer
from mazefuzz.fuzz.result import Run
from mazefuzz.fuzz.settings import Listener, Settings
from mazefuzz.fuzz.subjects.spec import SolverSpec
from mazefuzz.maze.errors import InputError
from mazefuzz.maze.outcome import Kind
from mazefuzz.maze.problem import Problem, Size
from mazefuzz.preparing import files_of, prepare
from mazefuzz.replay import replay
from mazefuzz.revisions import open_earlier
from mazefuzz.runner.options import RunOptions

if TYPE_CHECKING:
    from mazefuzz.fuzz.sweep.cluster import Cluster

DEFAULT_BUDGET = 20.0


@dataclass(frozen=True, kw_only=True)
class Job:
    spec: SolverSpec
    problem: Problem
    settings: Settings
    options: RunOptions = field(default_factory=RunOptions)
    jobs: int | None = None
    saved: Sequence[Path] = ()
    """Files and folders of mazes to run first."""
    expect: Sequence[str] = ()
    scheduler: str | None = None
    against: str | None = None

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
            if label.partition(":")[0] not in tuple(Kind):
                raise InputError(f"cannot expect {label!r}: the kinds are {', '.join(Kind)}")

    @property
    def workers(self) -> int:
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


def connect(job: Job, files: Collection[Path]) -> "Cluster":
    from mazefuzz.fuzz.sweep.cluster import Cluster

    return Cluster(job.scheduler or "", *job.spec.packed(files), job.problem, job.options)


def run_check(job: Job, listener: Listener) -> Run:
    problem = within(job.problem, job.settings.max_size)
    entries = corpus.load(job.saved, problem)
    with ExitStack() as stack:
        solver, options = prepare(job.spec, job.problem, job.options, job.workers)
        stack.callback(solver.close)
        old = None
        if job.against:
            old = open_earlier(solver, job.spec, job.against, job.problem, job.options, job.workers)
            stack.callback(old.close if old else lambda: None)
        if job.scheduler:
            from mazefuzz.fuzz.sweep.cluster import SpreadSolver

            cluster = connect(replace(job, options=options), files_of(solver, job.problem))
            solver = SpreadSolver(solver, stack.enter_context(closing(cluster)))
        saved = [case for entry in entries for case in entry.cases_for(solver)]
        settings = replace(job.settings, saved=saved)
        if old:
            run = compare(solver, old, problem, settings, listener)
        else:
            run = Search(solver, problem, settings, listener).run()
    if job.against and not old:
        run.note(f"It is not in {job.against}, so it was checked by itself.")
    if problem is not job.problem:
        run.note(f"No maze like the real inputs fits in {settings.max_size}, so any legal maze was tried.")
    for entry in entries:
        run.note(entry.disagreement(tuple(map(true_answer, entry.case))))
    run.notes += _vanished(run, job.expect)
    return mark_expected(run, job.expect)


def run_replay(job: Job) -> Run:
    entries = corpus.load(job.saved, job.problem)
    if not entries:
        raise InputError(f"no {job.problem.name} mazes (.in files) in {', '.join(map(str, job.saved))}")
    with closing(prepare(job.spec, job.problem, replace(job.options, fast=False))[0]) as solver:
        return mark_expected(replay(solver, job.problem, entries), job.expect)


def mark_expected(run: Run, labels: Sequence[str]) -> Run:
    run.findings = [
        replace(finding, status="expected") if set(finding.labels) & set(labels) else finding
        for finding in run.findings
    ]
    return run


def _vanished(run: Run, labels: Sequence[str]) -> list[str]:
    shown = {label for finding in run.findings for label in finding.labels}
    return [
        f"The expected fault {label!r} no longer shows. If it is mended, stop expecting it."
        for label in labels
        if label not in shown and not run.interrupted
    ]
