"""Traces which of the user's files a Python program reads as it runs, however it finds them."""

import hashlib
import os
import tempfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from mazefuzz.maze.input import Case
from mazefuzz.runner.build.cache import digest
from mazefuzz.runner.languages import GUESTS
from mazefuzz.runner.program import Plan, Program

_SECONDS = 2.0
_SYSTEM_FOLDERS = ("/dev", "/etc", "/proc", "/sys", "/usr/share")


def loaded_files(plan: Plan, cases: Sequence[Case], installed: bool = False) -> set[Path]:
    """Returns the program's sources, and the user's files that it read on `cases`.

    Files of installed packages are included only with `installed`.
    """
    with tempfile.NamedTemporaryFile(prefix="mazefuzz-") as trace:
        launch = plan.launch.with_python_path([str(GUESTS / "tracing")])
        launch = launch._replace(environment=launch.environment | {"MAZEFUZZ_TRACE": trace.name}, warm=[])
        with closing(Program("the solver", plan._replace(launch=launch))) as program:
            program.run(cases, fresh=True, seconds=min(plan.time_limit, _SECONDS))
        read = {_source_of(Path(os.fsdecode(name))) for name in trace.read().split(b"\0") if name}
    wanted = (path for path in read if installed or not _is_installed(path))
    return {*plan.sources, *filter(_is_user_file, wanted)}


def _source_of(path: Path) -> Path:
    is_cached = path.parent.name == "__pycache__"
    return path.parent.with_name(path.name.partition(".")[0] + ".py") if is_cached else path


def _is_installed(path: Path) -> bool:
    return any(part in ("site-packages", "dist-packages") for part in path.parts)


def _is_user_file(path: Path) -> bool:
    """The program's scratch files are gone by now, so they do not count."""
    return path.is_file() and not any(path.is_relative_to(other) for other in (GUESTS, *_SYSTEM_FOLDERS))


def contents_digest(files: set[Path]) -> str:
    """It depends on the files' names and contents, and not on their folders."""
    return digest(sorted((path.name, hashlib.sha256(path.read_bytes()).hexdigest()) for path in files))
