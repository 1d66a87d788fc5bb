"""A user's generator: a program that gets a seed as its argument, or a function that is called with it."""

import json
import os
import subprocess
import tempfile
import threading

from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.system.files import MAX_FILE_BYTES, as_text
from mazefuzz.runner.classifier import last_line_of
from mazefuzz.runner.plans.from_function import call_text
from mazefuzz.runner.program import Program

_SECONDS = 20.0


class Generator:
    def __init__(self, program: Program) -> None:
        self._program = program

    def __call__(self, seed: int) -> str:
        """Returns the text of one input."""
        text = self._returned(seed) if self._program.plan.is_called else self._printed(seed)
        if not text.strip():
            raise self._error(seed, "it made no input")
        return text.replace("\r\n", "\n").removesuffix("\n") + "\n"

    def _printed(self, seed: int) -> str:
        launch = self._program.plan.launch
        with tempfile.TemporaryDirectory(prefix="mazefuzz-") as folder, tempfile.TemporaryFile() as errors:
            command = [*launch.fresh, str(seed)]
            environment = os.environ | launch.environment
            with subprocess.Popen(
                command,
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=errors,
            ) as process:
                assert process.stdout
                timer = threading.Timer(_SECONDS, process.kill)
                timer.start()
                try:
                    output = process.stdout.read(MAX_FILE_BYTES + 1)
                    if len(output) > MAX_FILE_BYTES:
                        raise self._error(seed, f"it printed more than {MAX_FILE_BYTES >> 20} MB")
                    status = process.wait()
                finally:
                    is_late = timer.finished.is_set()
                    timer.cancel()
                    process.kill()
            errors.seek(0)
            if status:
                cause = f"it did not end within {_SECONDS:g} s" if is_late else f"exit status {status}"
                raise self._error(seed, cause, errors.read())
        return as_text(output)

    def _returned(self, seed: int) -> str:
        (report,) = self._program.run_inputs([call_text([seed]).encode()], fresh=False, seconds=_SECONDS)
        assert report
        if report.has_failed:
            raise self._error(seed, "it ran into a limit" if report.limit else "it crashed", report.stderr)
        value = json.loads(report.stdout)
        if not isinstance(value, str):
            raise self._error(seed, "it must return the text of an input")
        return value

    def _error(self, seed: int, cause: str, stderr: bytes = b"") -> InputError:
        detail = f": {line}" if (line := last_line_of(stderr)) else ""
        return InputError(f"the generator {self._program.name} fails on the seed {seed} ({cause}){detail}")
