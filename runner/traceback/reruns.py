"""Builds and runs a program so that it prints its stack when it fails."""

import signal
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from mazefuzz.inputs.errors import InputError
from mazefuzz.runner.languages import Language
from mazefuzz.runner.process.messages import Launch, Request
from mazefuzz.runner.process.supervisor_client import SupervisorClient
from mazefuzz.runner.traceback.user_files import UserFiles

_STDERR_BYTES_KEPT = 2**17
"""This is enough for a whole report."""


class Build(NamedTuple):
    launch: Launch
    folder: Path | None = None
    warnings: Sequence[str] = ()


class Debugging(NamedTuple):
    """The part of a Plan that is needed to examine a failure."""

    language: Language = Language()
    files: UserFiles = UserFiles()
    folder: Path | None = None
    warnings: Sequence[str] = ()
    rebuild: Callable[[list[str]], Build] | None = None
    """Builds the same sources with more flags."""


class Rerun(NamedTuple):
    status: int
    is_stopped: bool
    """It was still running when it reached a limit."""
    stdout: str
    stderr: str
    folder: Path | None


class Rerunner:
    def __init__(self, launch: Launch, debugging: Debugging) -> None:
        self.plain = Build(launch, debugging.folder, debugging.warnings)
        self._language = debugging.language
        self._rebuild = debugging.rebuild
        self._builds: dict[tuple[str, ...], Build | None] = {}

    def build(self, flags: list[str]) -> Build | None:
        """Returns None if it cannot be built with these flags, as when the sanitizers are not installed."""
        if not flags or not self._rebuild:
            return self.plain
        key = tuple(flags)
        if key not in self._builds:
            try:
                self._builds[key] = self._rebuild(flags)
            except InputError:
                self._builds[key] = None
        return self._builds[key]

    def run(self, build: Build, data: bytes, seconds: float) -> Rerun:
        language = self._language
        command, *arguments = build.launch.fresh
        launch = build.launch._replace(
            fresh=[command, *language.debug_arguments, *arguments],
            warm=[],
            explain=[],
            environment=build.launch.environment | language.debug_environment,
            stop_signals=[signal.Signals[name] for name in language.stop_signals],
            stderr_bytes_kept=_STDERR_BYTES_KEPT,
        )
        with closing(SupervisorClient(launch)) as supervisor:
            reply = supervisor.serve(Request([data], warm=False, seconds=seconds, patience=0))
        if reply.error:
            raise InputError(reply.error)
        (report,) = reply.reports
        return Rerun(
            status=report.status,
            is_stopped=bool(report.limit and report.status),
            stdout=report.stdout.decode(errors="replace"),
            stderr=report.stderr.decode(errors="replace"),
            folder=build.folder,
        )
