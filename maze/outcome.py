"""The result of one run of a solver."""

from collections.abc import Sequence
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


class Route(float):
    """A path's length that also carries the path, as `cells` or as `moves` (indices into SIDES)."""

    cells: Sequence[tuple[int, int]] = ()
    moves: Sequence[int] = ()
    is_stated: bool = True
    """Whether the solver printed the length. If not, the length is just the number of moves."""
    first_index: int = 1
    """The number that the solver gives to the first row and the first column."""
    text: str = ""
    """The text that the solver printed."""

    @classmethod
    def of(cls, length: float, **parts: object) -> "Route":
        route = cls(length)
        vars(route).update(parts)
        return route


Answer = float | str
Answers = tuple[Answer, ...]
"""One answer for each maze of a case. Output that only a reference or checker understands is one string."""


class SourceLine(NamedTuple):
    file: str
    """The path as the user wrote it."""
    number: int
    text: str


class TraceStep(NamedTuple):
    """One step of a built-in solver's search. An entry is a row, a column and a number of steps."""

    search: str
    taken: tuple[int, int, int]
    queue: tuple[tuple[int, int, int], ...]
    """The front of the queue, after the step."""
    queue_length: int
    names: tuple[str, ...]
    """What the sentences call the entries in `queue`."""
    waiting: tuple[tuple[int, int, int], ...]
    """The row and column of each cell that is in the whole queue, and how many times it is."""
    sentence: str


class Examination(NamedTuple):
    """What was learned by debugging one failing run. A field is empty if nothing is known."""

    line: SourceLine | None = None
    """The line where the program crashed or was stopped."""
    sanitizer: str = ""
    """The one useful line of the sanitizer's report."""
    warnings: str = ""
    """The compiler warnings that are relevant to the failure."""
    remark: str = ""
    """An explanation, if the cause is in the language's runtime and not in the program."""
    trace: tuple[TraceStep, ...] = ()


class Outcome(NamedTuple):
    """An answer for each maze of the case, or the way in which the solver failed to answer."""

    answers: Answers = ()
    cost: float = 0.0
    """Seconds, or the solver's own count of work if it keeps one."""
    failure: Kind | None = None
    cause: str = ""
    """Distinguishes failures of the same kind: for example, the signal or the exception."""
    detail: str = ""
    stdout: str = ""
    stderr: str = ""
    ending: str = ""
    """How the program exited, if it ran on a fast path."""

    @property
    def is_silent(self) -> bool:
        """Whether it exited normally and printed nothing. Without rules, that counts as an answer."""
        return self.failure == Kind.BAD_OUTPUT and self.cause == "empty"


def size_of(answer: Answer) -> int:
    """The number itself without its fraction, or the length of a text."""
    return len(answer) if isinstance(answer, str) else int(answer)
