"""Finds and runs a compiler."""

import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.system.cache_root import cache_root
from mazefuzz.maze.system.files import require_writable
from mazefuzz.runner.build.cleanup import if_killed
from mazefuzz.runner.languages import Language, fill

UTF8_LOCALE = {"LC_ALL": "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"}
_BUILD_SECONDS = 300


class ToolResult(NamedTuple):
    status: int
    printed: str
    """Standard output and standard error together."""


def find_tool(language: Language, path: Path) -> str:
    name = fill(language.tool, {"python": sys.executable})
    if tool := shutil.which(name):
        return str(Path(tool).absolute())
    raise InputError(f"{path} needs {name}, which is not on the PATH: install {language.install or name}")


def version_of(tool: str, language: Language) -> str:
    return run_tool([tool, language.version]).printed


def version_line(version: str) -> str:
    """Returns the line with the version number. The other lines may name the compiler's folder."""
    return next((line for line in version.splitlines() if re.search(r"\d\.\d", line)), "")


def search_paths(language: Language) -> dict[str, str]:
    return absolute_search_paths(language.search_paths)


def search_folders(language: Language) -> list[Path]:
    return [Path(entry) for value in search_paths(language).values() for entry in value.split(os.pathsep)]


def absolute_search_paths(names: Iterable[str]) -> dict[str, str]:
    """Returns these variables with their folders made absolute, since builds and programs run elsewhere."""
    variables = {}
    for name in names:
        if value := os.environ.get(name):
            folders = (str(Path(entry).absolute()) for entry in value.split(os.pathsep))
            variables[name] = os.pathsep.join(folders)
    return variables


def _base_environment(folder: Path | None) -> dict[str, str]:
    environment = os.environ | UTF8_LOCALE | ({"TMPDIR": str(folder)} if folder else {})
    try:
        require_writable(user_cache_path())
    except InputError:
        environment["XDG_CACHE_HOME"] = str(cache_root() / "tools")  # Go will not build without a cache.
    return environment


def run_tool(
    command: list[str],
    folder: Path | None = None,
    environment: Mapping[str, str] | None = None,
    stdin: bytes = b"",
) -> ToolResult:
    """The tool runs in `folder` and keeps its temporary files there, so that they are removed with it."""
    try:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env={**_base_environment(folder), **(environment or {})},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    except OSError as error:
        raise InputError(f"cannot start {command[0]}: {error.strerror}") from None
    with process, if_killed('kill -s KILL -- "-$1"', process.pid):
        try:
            output = process.communicate(stdin, timeout=_BUILD_SECONDS)[0]
        except BaseException as error:
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
            if isinstance(error, subprocess.TimeoutExpired):
                raise InputError(f"{command[0]} did not finish within {_BUILD_SECONDS} s") from None
            raise
    return ToolResult(process.returncode, output.decode(errors="replace"))
