"""What one run of a solver comes to."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    WRONG_ANSWER = "wrong-answer"
    HANG = "hang"
    TIMEOUT = "timeout"
    MEMORY = "memory"
    CRASH = "crash"
    BAD_OUTPUT = "bad-output"
    FLAKY = "flaky"


class Outcome(NamedTuple):
    """An answer for each maze of the case, or a way of failing to give them."""

    answers: tuple[int, ...] = ()
    cost: float = 0.0
    """Seconds, or the solver's own count of work if it keeps one."""
    failure: Kind | None = None
    cause: str = ""
    """What tells failures of one kind apart: the signal or the exception, say."""
    detail: str = ""
    stdout: str = ""
    stderr: str = ""
    ending: str = ""
    """On a fast path, which way of exiting it took."""
