"""Finding and running a compiler."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from mazefuzz.maze.errors import InputError
from mazefuzz.runner.janitor import if_killed
from mazefuzz.runner.languages import Language, fill

UTF8_LOCALE = {"LC_ALL": "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"}
_BUILD_SECONDS = 300


def find_tool(language: Language, path: Path) -> str:
    name = fill(language.tool, {"python": sys.executable})
    if tool := shutil.which(name):
        return str(Path(tool).absolute())
    raise InputError(f"{path} needs {name}, which is not on the PATH: install {language.install or name}")


def version_of(tool: str, language: Language) -> str:
    return run_tool([tool, language.version])[1]


def run_tool(command: list[str], folder: Path | None = None) -> tuple[int, str]:
    """Its status and all that it printed. Its temporary files go in `folder`, and so go with it."""
    try:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=os.environ | UTF8_LOCALE | ({"TMPDIR": str(folder)} if folder else {}),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    except OSError as error:
        raise InputError(f"cannot start {command[0]}: {error.strerror}") from None
    with process, if_killed('kill -s KILL -- "-$1"', process.pid):
        try:
            output = process.communicate(timeout=_BUILD_SECONDS)[0]
        except BaseException as error:
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
            if isinstance(error, subprocess.TimeoutExpired):
                raise InputError(f"{command[0]} did not finish within {_BUILD_SECONDS} s") from None
            raise
    return process.returncode, output.decode(errors="replace")
