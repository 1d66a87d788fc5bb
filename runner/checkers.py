"""A user's validator and checker, each a program or a function."""

import json
import os
import re
import select
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path
from typing import BinaryIO, NamedTuple

from mazefuzz.inputs.errors import InputError
from mazefuzz.runner.classifier import SHORT_EXCERPT, excerpt, last_line_of
from mazefuzz.runner.hints.startup_errors import startup_error
from mazefuzz.runner.plans.from_function import call_text
from mazefuzz.runner.process.messages import Report
from mazefuzz.runner.program import Program

_SECONDS = 20.0
_PARTLY_RIGHT = re.compile(rb"(?m)^partially correct \(\d+\)")
_EXCEPTION_LINE = re.compile(r"[\w.]+(?:Error|Exception)\b")


class _Convention(NamedTuple):
    """How a checker program is called, and what its exit status means."""

    arguments: tuple[str, ...]
    accepting: tuple[int, ...]
    rejecting: tuple[int, ...]


_KATTIS = _Convention(arguments=("input", "answer", "feedback/"), accepting=(42,), rejecting=(43,))
_TESTLIB = _Convention(
    arguments=("input", "output", "answer"),
    accepting=(0, *_KATTIS.accepting),
    # These are wrong answer, presentation error, extra output, points and early end of file.
    rejecting=(1, 2, 4, 7, 8, *_KATTIS.rejecting),
)


class _Texts(NamedTuple):
    """What a checker is given. A program gets each text in a file of the field's name."""

    input: str
    output: str
    answer: str

    def describe(self) -> str:
        output = repr(excerpt(self.output.strip(), SHORT_EXCERPT))
        answer = repr(excerpt(self.answer.strip(), SHORT_EXCERPT))
        if not self.answer.strip():
            answer = "empty, as there is no --reference"
        return f"{self.input}where the output is {output}, and the answer is {answer}"


class _UserCheck:
    """What validators and checkers share. A crash is not a rejection, since the bug may be in the check."""

    role: str
    rejecting_exceptions: tuple[str, ...]
    """The exceptions that it raises on purpose."""

    def __init__(self, program: Program) -> None:
        self.name = program.name
        self._program = program
        self._has_returned_true = False

    def _raise_if_crashed(self, status: int, stderr: bytes, shown_input: str) -> None:
        last_line = last_line_of(stderr)
        has_raised = _EXCEPTION_LINE.match(last_line) and not last_line.startswith(self.rejecting_exceptions)
        if status and (has_raised or status == -signal.SIGSEGV):
            cause = startup_error(stderr.decode(errors="replace")) or last_line or "SIGSEGV"
            raise InputError(f"the {self.role} {self.name} gives no verdict: {cause}, on\n{shown_input}")

    def _rejection_in(self, report: Report, shown_input: str) -> str:
        if report.limit:
            raise InputError(
                f"the {self.role} {self.name} gives no verdict: it ran into a limit on\n{shown_input}"
            )
        self._raise_if_crashed(report.status, report.stderr, shown_input)
        if report.status not in _TESTLIB.accepting:
            return last_line_of(report.stderr) or f"exit status {report.status}"
        if self._program.plan.is_called and report.stdout:
            return self._rejection_in_value(json.loads(report.stdout))
        return ""

    def _rejection_in_value(self, returned: object) -> str:
        """A function returns a reason, a truth value, or a truth value followed by reasons.

        None accepts, unless the function has accepted with a true value before, as `re.match` does.
        """
        value, *reasons = returned if isinstance(returned, list) and returned else [returned]
        if isinstance(value, str):
            return value
        self._has_returned_true |= bool(value)
        if value or (value is None and not self._has_returned_true):
            return ""
        return " ".join(map(str, reasons)) or f"it returned {value}"


class Validator(_UserCheck):
    role = "validator"
    rejecting_exceptions = ("AssertionError", "ValueError")

    def rejections(self, inputs: list[str], patience: float) -> list[str]:
        """Returns why each input is illegal, or an empty string for a legal one.

        It stops after `patience` seconds, so the list may cover only the first inputs.
        """
        texts = [call_text([each]) for each in inputs] if self._program.plan.is_called else inputs
        data = [text.encode() for text in texts]
        reports = self._program.run_inputs(data, fresh=False, seconds=_SECONDS, patience=patience)
        rejections = []
        for text, report in zip(inputs, reports, strict=True):
            if report is None:
                break
            rejections.append(self._rejection_in(report, text))
        return rejections


class Checker(_UserCheck):
    role = "checker"
    rejecting_exceptions = ("AssertionError",)

    def __init__(self, program: Program) -> None:
        super().__init__(program)
        self._convention: _Convention | None = None

    def rejection(self, given: str, output: str, answer: str) -> str:
        """Returns why the output is wrong, or an empty string if it is accepted."""
        texts = _Texts(given, output, answer)
        return self._ask_function(texts) if self._program.plan.is_called else self._ask_program(texts)

    def _ask_function(self, texts: _Texts) -> str:
        call = call_text(list(texts)).encode()
        (report,) = self._program.run_inputs([call], fresh=False, seconds=_SECONDS)
        assert report
        return self._rejection_in(report, texts.describe())

    def _ask_program(self, texts: _Texts) -> str:
        with tempfile.TemporaryDirectory(prefix="mazefuzz-") as scratch:
            folder = Path(scratch)
            for name, text in texts._asdict().items():
                (folder / name).write_text(text, encoding="utf-8")
            convention = self._convention = self._convention or self._detect_convention(folder)
            stdin_path = folder / "output" if convention is _KATTIS else Path(os.devnull)
            with stdin_path.open("rb") as stdin:
                done = self._run(folder, convention, stdin)
            feedback_path = folder / "feedback" / "judgemessage.txt"
            feedback = feedback_path.read_bytes() if feedback_path.is_file() else b""

        status = done.returncode
        self._raise_if_crashed(status, done.stderr, texts.describe())
        message = last_line_of(feedback) or last_line_of(done.stderr) or last_line_of(done.stdout)
        # Testlib exits with the score of a partly right output, which may be 0.
        if _PARTLY_RIGHT.search(done.stderr):
            return message
        if status in convention.accepting:
            return ""
        if status in convention.rejecting:
            return message or f"exit status {status}"
        cause = f"exit status {status}: {message}" if message else f"exit status {status}"
        raise InputError(f"the checker {self.name} failed ({cause}) on\n{texts.input}")

    def _detect_convention(self, folder: Path) -> _Convention:
        """A Kattis checker reads the output from standard input, and ends with one of two statuses."""
        # A pipe shows what was read even if the checker opens /dev/stdin again.
        read_end, write_end = os.pipe()
        with os.fdopen(write_end, "wb") as stream:
            bytes_offered = stream.write((folder / "output").read_bytes()[: select.PIPE_BUF])
        with os.fdopen(read_end, "rb") as stdin:
            status = self._run(folder, _KATTIS, stdin).returncode
            has_read_stdin = len(stdin.read()) < bytes_offered
        has_kattis_status = status in (*_KATTIS.accepting, *_KATTIS.rejecting)
        return _KATTIS if has_read_stdin and has_kattis_status else _TESTLIB

    def _run(
        self, folder: Path, convention: _Convention, stdin: BinaryIO
    ) -> "subprocess.CompletedProcess[bytes]":
        launch = self._program.plan.launch
        shutil.rmtree(folder / "feedback", ignore_errors=True)
        (folder / "feedback").mkdir()
        try:
            return subprocess.run(
                [*launch.fresh, *(f"{folder}/{name}" for name in convention.arguments)],
                cwd=folder,
                env=os.environ | launch.environment,
                stdin=stdin,
                capture_output=True,
                timeout=_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise InputError(f"the checker {self.name} gives no verdict within {_SECONDS:g} s") from None
