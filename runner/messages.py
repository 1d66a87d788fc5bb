"""What the harness and a supervisor process say to each other."""

from typing import NamedTuple

INPUT_PLACEHOLDER = "{input}"
MEGABYTE = 2**20


class Launch(NamedTuple):
    """How to start a program. Sent once."""

    fresh: list[str]
    warm: list[str]
    """A server that runs many cases, or empty. See docs/programs.md for its protocol."""
    environment: dict[str, str]
    memory_bytes: int
    stack_bytes: int


class Request(NamedTuple):
    inputs: list[bytes]
    warm: bool
    seconds: float
    """For each case."""
    patience: float
    """No case starts after this many seconds."""


Report = tuple[int, str, float, bytes, bytes]
"""Exit status or minus the signal; the limit that was hit; seconds; standard output and error.

A plain tuple, since tens of thousands are pickled a second.
"""


class Reply(NamedTuple):
    reports: list[Report]
    """For a prefix of the inputs: a batch ends at the first case that hits a limit."""
    trouble: str = ""
    """Why the program, or its warm server, cannot be used."""
