"""The messages between the harness, which is mazefuzz's main process, and a supervisor process.

The harness sends one Launch and then any number of Requests. It gets a Reply to each Request.
"""

import os
import pickle
from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import partial
from typing import IO, NamedTuple

INPUT_PLACEHOLDER = "{input}"
MEGABYTE = 2**20
INPUT_UNREAD = "without reading its input"
STACK_OVERFLOW = "by overflowing its stack"


class Files(NamedTuple):
    """The files of fixed names that a program opens. Each name is relative to its working folder."""

    input: str | None
    output: str | None
    copies: Mapping[str, bytes]


class Launch(NamedTuple):
    """How to start a program."""

    fresh: list[str]
    """The command that runs one case."""
    warm: list[str]
    """The command of a server that runs many cases (see warm_server.py), or empty."""
    explain: list[str]
    """The command of a build that reports a stack overflow, or empty."""
    environment: dict[str, str]
    memory_bytes: int
    stack_bytes: int
    files: Files
    answer_pattern: bytes
    """A regular expression, or empty. Once the output matches it, the program may be stopped."""
    terminal: bool = False
    """Standard output is a pseudo-terminal, so the program flushes each line, as it would for a person."""
    heap_bytes: int = 0
    """The heap size that the program's runtime is given, or 0 if it is given none."""
    stop_signals: Sequence[int] = ()
    """These are sent in turn before a fresh process is killed at a limit, so that it prints its stack."""
    stderr_bytes_kept: int = 2**13
    """This many bytes are kept from each end of standard error."""

    def with_python_path(self, first: Sequence[str]) -> "Launch":
        """Puts these folders at the front of the PYTHONPATH."""
        path = os.pathsep.join(filter(None, [*first, self.environment.get("PYTHONPATH")]))
        return self._replace(environment=self.environment | {"PYTHONPATH": path}) if path else self


class Request(NamedTuple):
    inputs: list[bytes]
    warm: bool
    seconds: float
    """The time limit for each case."""
    patience: float
    """No further case starts after this many seconds."""


class Stop(StrEnum):
    """Why a supervisor stopped waiting for a process that was still running."""

    CPU = "cpu"
    WALL = "wall"
    IDLE = "idle"
    MEMORY = "memory"
    OUTPUT = "output"
    # These two are not limits, and never appear in a Report.
    ANSWERED = "answered"
    REPLIED = "replied"


class Report(NamedTuple):
    """What the program did on one case."""

    status: int
    """The exit status, or minus the number of the signal that killed it."""
    limit: Stop | None
    """The limit that it hit."""
    seconds: float
    stdout: bytes
    stderr: bytes
    ending: str
    """A warm server's letter for how the case ended. Otherwise INPUT_UNREAD, STACK_OVERFLOW or empty."""
    peak_bytes: int
    """The peak of resident memory, or 0 if that is not known."""
    stderr_length: int
    """The number of bytes that it wrote there, of which `stderr` may hold only the two ends."""

    @property
    def has_failed(self) -> bool:
        return bool(self.status or self.limit)


report_from_tuple = partial(tuple.__new__, Report)
"""This is several times faster than calling Report. It is for the loops that run once for each case."""


class Reply(NamedTuple):
    reports: list[Report]
    """These may cover only the first inputs, since a batch ends at the first case that hits a limit."""
    error: str = ""
    """Why the program, or its warm server, cannot be used."""
    written: Mapping[str, bytes] = {}
    """The beginning of each file that the last case left, if it ran in a fresh process."""
    note: str = ""
    fatal_error: str = ""
    """Why no program can be run on this machine. The supervisor has ended."""


def write_reply(reply: Reply, stream: IO[bytes]) -> None:
    """Reports travel as plain tuples, which pickle several times faster than named ones."""
    _, *other_fields = reply
    pickle.dump((list(map(tuple, reply.reports)), other_fields), stream)
    stream.flush()


def read_reply(stream: IO[bytes]) -> Reply:
    reports, other_fields = pickle.load(stream)
    return Reply(list(map(report_from_tuple, reports)), *other_fields)
