"""Runs the Jobs of one command: it shows progress, saves findings, writes reports and gives the status."""

import sys
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Literal

from rich.text import Text

from mazefuzz.cli.consoles import consoles
from mazefuzz.cli.exit_status import ExitStatus
from mazefuzz.cli.job_task import JobEnding, JobTask, Work
from mazefuzz.cli.options import Common
from mazefuzz.cli.out_folder import DEFAULT_OUT, LastResult
from mazefuzz.cli.progress import counting_progress
from mazefuzz.fuzz.parallel.executor import Executor
from mazefuzz.fuzz.parallel.processes import ProcessPool
from mazefuzz.fuzz.result import Result, Run
from mazefuzz.inputs.errors import InputError
from mazefuzz.jobs import Job
from mazefuzz.repeat_command import add_repeat_commands
from mazefuzz.report_files import OWN_PAGES, PAGE, write_own_pages, write_reports
from mazefuzz.reports.escaping import as_line, as_text
from mazefuzz.reports.github import render_annotations
from mazefuzz.reports.json_report import render_json
from mazefuzz.reports.text import terminal
from mazefuzz.saver import require_folders
from mazefuzz.student_command import for_student

Layout = Literal["single", "class", "tour"]
"""A class and the tour get one table at the end. Otherwise each run is shown when it ends."""


def run_jobs(
    jobs: Sequence[Job],
    work: Work,
    common: Common,
    default_out: Path | None = DEFAULT_OUT,
    layout: Layout = "single",
) -> int:
    """Returns the exit status. If one solver cannot be built, the others still run."""
    require_folders([common.out, *(job.corpus for job in jobs)])
    runner = _JobRunner(common, common.out or default_out, layout, seed=jobs[0].settings.seed)
    if layout != "single" and len(jobs) > 1 and jobs[0].workers > 1 and not jobs[0].scheduler:
        runner.run_side_by_side(jobs, work)
    else:
        runner.run_in_turn(jobs, work)
    runner.report()
    return runner.exit_status()


class _JobRunner:
    def __init__(self, common: Common, out: Path | None, layout: Layout, seed: int) -> None:
        self.result = Result(seed=seed)
        self._common = common
        self._out = out
        self._layout = layout
        self._last_result = LastResult(out)
        self._output, self._error = consoles()
        self._write_errors: list[str] = []
        self._runs_for_students: list[Run] = []

    def run_in_turn(self, jobs: Sequence[Job], work: Work) -> None:
        for job in jobs:
            self._record(job, JobTask(job, work, self._out).run(self._error))
            if self.result.interrupted:
                return

    def run_side_by_side(self, jobs: Sequence[Job], work: Work) -> None:
        """Gives whole jobs to the workers, so that they also build, shrink and explain in parallel."""
        cores = jobs[0].workers
        size = min(cores, len(jobs))
        tasks = [JobTask(replace(job, jobs=cores // size), work, self._out) for job in jobs]
        endings: dict[int, JobEnding] = {}
        with closing(ProcessPool(None, size)) as pool, counting_progress(self._error, len(jobs)) as advance:
            try:
                for task, ending in Executor[JobTask](None, pool, is_long=True).run_all(tasks):
                    endings[id(task)] = ending
                    advance()
            except KeyboardInterrupt:
                unfinished = [task for task in tasks if id(task) not in endings]
                endings |= {id(task): JobEnding.interrupted(task.job) for task in unfinished[:size]}
        for task in tasks:
            if id(task) in endings:
                self._record(task.job, endings[id(task)])

    def _record(self, job: Job, ending: JobEnding) -> None:
        common, run = self._common, ending.run_or_error
        if isinstance(run, Exception):
            self.result.not_run[job.spec.name] = str(run)
            if isinstance(run, InputError):
                return
            if common.out:
                self._write_reports(common.out, says_where=False)
            raise run
        if ending.write_error:
            self._write_errors.append(ending.write_error)
        add_repeat_commands(run, job, common.languages)
        run.mended = self._last_result.fixed_in(run)
        self.result.runs.append(run)
        if self._layout == "class":
            self._runs_for_students.append(for_student(run, job))
        if not common.json and (common.verbose or self._layout == "single"):
            if len(self.result.runs) > 1:
                self._output.print()
            terminal.show_run(self._output, run, job.settings.seed, common.verbose)

    def report(self) -> None:
        common, result, out = self._common, self.result, self._out
        has_table = self._has_table()
        shows_result = has_table or bool(result.runs)
        result.error = next(iter([*result.not_run.values(), *self._write_errors]), "")
        if shows_result or common.json:
            self._show_result()
        if common.annotate:
            print(render_annotations(result), end="", file=sys.stderr if common.json else sys.stdout)
        # A clean run leaves no folder behind, but it replaces older reports.
        wants_reports = bool(common.out or result.findings or has_table)
        replaces_reports = shows_result or self._last_result.passed
        if out and (wants_reports or (replaces_reports and out.is_dir())):
            self._write_reports(out, says_where=wants_reports and shows_result and not common.json)
        table_is_enough = has_table and not (common.verbose or common.json)
        build_errors = [] if table_is_enough else list(result.not_run.values())
        for message in dict.fromkeys(build_errors + self._write_errors):
            self._error.print(Text(f"mazefuzz: {as_text(message)}"), soft_wrap=True)

    def exit_status(self) -> ExitStatus:
        if self.result.interrupted:
            return ExitStatus.INTERRUPTED
        if self.result.not_run or self._write_errors:
            return ExitStatus.NOT_CHECKED
        if any(run.fails for run in self.result.runs):
            return ExitStatus.FOUND_A_FAULT
        if any(run.errors for run in self.result.runs):
            return ExitStatus.NOT_CHECKED
        return ExitStatus.PASSED if self.result.ok else ExitStatus.ONLY_QUESTIONS

    def _has_table(self) -> bool:
        """A class whose solvers all stop with the same error gets that error in place of a table."""
        distinct_errors = set(self.result.not_run.values())
        return self._layout == "class" and len(distinct_errors) + len(self.result.runs) > 1

    def _show_result(self) -> None:
        if self._common.json:
            print(render_json(self.result), end="")
        elif self._layout == "class":
            terminal.show_class(self._output, self.result)
        elif self._layout == "tour":
            terminal.show_tour(self._output, self.result)

    def _write_reports(self, out: Path, says_where: bool) -> None:
        try:
            for_students = replace(self.result, runs=self._runs_for_students)
            own_pages = write_own_pages(for_students, out) if self._has_table() else {}
            for notice in write_reports(self.result, out, own_pages):
                self._error.print(Text(f"mazefuzz: {as_line(notice)}"), soft_wrap=True)
            where = f"Report: {PAGE.path_in(out)}"
            if own_pages:
                where += f", and a page for each solver in {out / OWN_PAGES}"
        except InputError as error:
            if not self._write_errors:  # Otherwise it would be the same cause again.
                self._write_errors.append(str(error))
            return
        if says_where:
            self._output.print(Text(as_line(where)), soft_wrap=True)
