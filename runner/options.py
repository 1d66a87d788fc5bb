"""The user's options for how programs are built and run."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mazefuzz.inputs.errors import InputError

_LONGEST_NAME = 199


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    time_limit: float | None = None
    memory_limit: int | None = None
    fast: bool = True
    fast_reference: bool = True
    sanitize: bool = False
    prefers_sanitizers: bool = False
    """No answer is judged, so the sanitizers are used wherever they are installed."""
    flags: str | None = None
    languages: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    line_endings: str = "lf"
    input_as_argument: bool = False
    answer_pattern: str | None = None
    input_file: str | None = None
    output_file: str | None = None
    input_beside: bool = False
    """The script looks for its input file beside itself, so a copy of it runs from its working folder."""
    ignore_main: bool = False
    """The problem's method is called even though the source reads its own input."""
    as_text: bool = False
    """A checker reads the output, so it is taken as it is."""
    is_trusted: bool = False
    """The program is a reference, a checker or a validator."""
    python_path: tuple[str, ...] = ()
    """Folders that Python searches before its installed packages."""

    def __post_init__(self) -> None:
        for flag, name in (("--input-file", self.input_file), ("--output-file", self.output_file)):
            if name is not None and not is_local_name(name):
                raise InputError(
                    f"{flag}: {name!r} must be a file name relative to the program's working folder"
                )
        if self.input_file and self.output_file and Path(self.input_file) == Path(self.output_file):
            raise InputError("--input-file and --output-file must be different files")


def is_local_name(name: str) -> bool:
    """Tells whether this can be the name of a file, relative to a program's working folder."""
    path = Path(name)
    is_relative_file = not path.is_absolute() and path.name not in ("", "..")
    return is_relative_file and "\0" not in name and len(name) <= _LONGEST_NAME
