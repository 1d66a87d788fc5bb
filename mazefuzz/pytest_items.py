"""The tests that `pytest --mazefuzz` adds: for each solver, one for each saved maze and a fuzz run."""

import io
import warnings
from collections.abc import Generator, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest
from rich.console import Console

from mazefuzz.cli.job_builder import configured_jobs, with_defaults
from mazefuzz.cli.options import Common, Search
from mazefuzz.cli.out_folder import DEFAULT_OUT
from mazefuzz.config import find_configs
from mazefuzz.fuzz import corpus
from mazefuzz.fuzz.result import Run
from mazefuzz.fuzz.settings import Listener
from mazefuzz.fuzz.trial import Trial
from mazefuzz.inputs.errors import HarnessError, InputError
from mazefuzz.jobs import Job, run_check, run_replay
from mazefuzz.repeat_command import add_repeat_commands
from mazefuzz.reports.text import terminal
from mazefuzz.saver import Saver, require_folders


class Guard:
    def __init__(self, config: pytest.Config) -> None:
        try:
            tables = find_configs(config.rootpath)
            if not any(table.solvers for table in tables):
                tables = find_configs(config.invocation_params.dir)
            if not any(table.solvers for table in tables):
                raise InputError('pyproject.toml needs a [tool.mazefuzz] table with solvers = ["sol.py"]')
            is_xdist_worker = hasattr(config, "workerinput")  # The workers already fill the cores.
            self.checks: list[tuple[str, Job, Common]] = []
            for number, table in enumerate(tables, 1):
                common = with_defaults(Common(jobs=1 if is_xdist_worker else None), table)
                for job in configured_jobs(common, with_defaults(Search(), table), table):
                    name = (
                        job.spec.name if len(tables) == 1 else f"{number}-{job.problem.name}-{job.spec.name}"
                    )
                    self.checks.append((name, job, common))
        except InputError as error:
            raise pytest.UsageError(f"mazefuzz: {error}") from None
        self.path = tables[0].folder / "pyproject.toml"

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        report = yield
        if isinstance(collector, pytest.Session):
            report.result.append(_Table.from_parent(collector, path=self.path, guard=self))
        return report


class _Table(pytest.File):
    def __init__(self, *, guard: Guard, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.guard = guard

    def collect(self) -> Iterator[pytest.Item]:
        for solver, job, common in self.guard.checks:
            selection = corpus.select_named(job.saved, job.problem)
            for path in sorted([*(entry.path for entry in selection.entries), *selection.broken]):
                name = f"corpus[{solver}-{path.relative_to(job.saved[0]).as_posix()}]"
                yield _Replay.from_parent(
                    self, name=name, job=replace(job, saved=[path.absolute()]), common=common
                )
            yield _Fuzz.from_parent(self, name=f"fuzz[{solver}]", job=job, common=common)


class _Check(pytest.Item):
    def __init__(self, *, job: Job, common: Common, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.job = job
        self.common = common

    def conclude(self, run: Run) -> None:
        if run.interrupted:
            raise KeyboardInterrupt
        add_repeat_commands(run, self.job)
        for note in (*run.assumed, *run.notes):
            warnings.warn(pytest.PytestWarning(note), stacklevel=1)
        if not run.ok:
            text = io.StringIO()
            console = Console(file=text, color_system=None)
            terminal.show_run(console, run, self.job.settings.seed, verbose=False)
            if not (run.fails or run.errors):
                pytest.xfail(text.getvalue())  # The statement may forbid every input that failed.
            pytest.fail(text.getvalue(), pytrace=False)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, InputError | HarnessError):
            return f"mazefuzz: {excinfo.value}"
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


class _Replay(_Check):
    def runtest(self) -> None:
        run = run_replay(self.job)
        self.conclude(run)
        if run.findings:
            pytest.xfail(f"a known fault: {run.findings[0].label}")


class _Fuzz(_Check):
    def runtest(self) -> None:
        folders = [self.common.out, self.common.corpus]
        require_folders(folders)
        saver = Saver(*folders) if any(folders) else Saver(DEFAULT_OUT)

        def keep_if_unexpected(counterexample: Trial) -> None:
            if counterexample.fault and not set(counterexample.fault.labels) & set(self.job.expect):
                saver.keep(counterexample)

        run = run_check(self.job, Listener(on_counterexample=keep_if_unexpected))
        if not run.ok:
            run.note(saver.finish(run))
        self.conclude(run)
