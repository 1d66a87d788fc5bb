"""Turns what a program did into an Outcome."""

import math
import re
import signal
from collections.abc import Callable
from typing import NamedTuple

from mazefuzz.maze.outcome import Answers, Kind, Outcome
from mazefuzz.runner.process.messages import MEGABYTE, STACK_OVERFLOW, Report, Stop


class Failure(NamedTuple):
    """The fields of an Outcome that say how a run failed."""

    kind: Kind
    cause: str = ""
    detail: str = ""


class ThrownException(NamedTuple):
    name: str
    message: str


ELISION = "\n[…]\n"
SHORT_EXCERPT = 200
_LONG_EXCERPT = 1500
_SLOW_STDERR_BYTES_PER_SECOND = MEGABYTE // 4
"""A program that flushes each number that it prints can write only a few times this much."""
_LIMIT_FAILURES = {
    Stop.CPU: Failure(Kind.TIMEOUT, detail="it was still computing"),
    Stop.WALL: Failure(Kind.TIMEOUT, detail="it was still running"),
    Stop.IDLE: Failure(Kind.TIMEOUT, detail="it was waiting, without using the CPU"),
    Stop.MEMORY: Failure(Kind.MEMORY, detail="it went over the memory limit"),
    Stop.OUTPUT: Failure(Kind.BAD_OUTPUT, "endless", "it was stopped at the output limit"),
}
_OUT_OF_MEMORY = re.compile(
    r"OutOfMemoryError(?:: [A-Za-z ]*[a-z])?|JavaScript heap out of memory"
    r"|MemoryError|std::bad_alloc|memory allocation of \d+ bytes"
)
_OUT_OF_HEAP = re.compile(r"Java heap space|GC overhead limit|JavaScript heap")
_EXCEPTIONS = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        # Python
        r"^Traceback \(most recent call last\):\n(?: .*\n)+([\w.]+).*(?![\s\S]*^Traceback)",
        # Java and Kotlin
        r'^Exception in thread "[^"]*" ([\w.$]+).*',
        # C++, with libstdc++ and with libc++
        r"^terminate called after throwing an instance of '([^']+)'(?:\n  what\(\):  .+)?",
        r"terminating (?:with|due to) uncaught exception of type (.+?)(?:: .*)?$",
        # Go
        r"^(panic: )(?:runtime error: )?([A-Za-z ]*[a-z]).*",
        r"^fatal error: ([a-z ]+).*",
        # Rust
        r"^thread '.*' .*(panic)ked at .*\n?.*",
        # JavaScript
        r"^(\w*Error)\b.*(?=\n\s+at )",
    )
]
"""The groups of each pattern make up the exception's name, and the last line of a match is its message."""
_ASAN = re.compile(r"AddressSanitizer: ([\w-]+)")
_UBSAN = re.compile(r"(?<![^/\n])(?P<place>[^/\n]+:\d+):\d+: runtime error: (?P<message>.*)")
_USER_FRAME = re.compile(r"^\s*#\d+ .*?(?:^|[ /])source/(?:.*/)?([^/\n]+?:\d+)", re.MULTILINE)


def classify(
    report: Report,
    read: Callable[[bytes, int], Answers | None],
    answer_count: int,
    memory_limit: int,
    heap_limit: int = 0,
) -> Outcome:
    """The limits are in bytes, and serve only to describe a failure."""
    if not report.status and not report.limit:
        answers = read(report.stdout, answer_count)
        if answers is not None:
            return Outcome(answers, report.seconds, ending=report.ending)

    stdout = report.stdout.decode(errors="backslashreplace")
    stderr = report.stderr.decode(errors="backslashreplace")
    if report.limit:
        failure = _LIMIT_FAILURES[report.limit]
    else:
        failure = crash_of(report.status, stderr, report.ending) or _unreadable(report.stdout)
    detail = failure.detail
    if failure.kind == Kind.MEMORY:
        detail += _memory_figures(failure, report, memory_limit, heap_limit)
    is_slowed_by_stderr = report.stderr_length > _SLOW_STDERR_BYTES_PER_SECOND * max(report.seconds, 1)
    if failure.kind == Kind.TIMEOUT and is_slowed_by_stderr:
        detail += f", slowed by {report.stderr_length / MEGABYTE:.1f} MB of debug output on standard error"
    return Outcome(
        cost=report.seconds,
        failure=failure.kind,
        cause=failure.cause,
        detail=detail,
        stdout=excerpt(stdout, SHORT_EXCERPT),
        stderr=excerpt(stderr),
    )


def _memory_figures(failure: Failure, report: Report, memory_limit: int, heap_limit: int) -> str:
    """Returns the words that end the failure's detail."""
    if _OUT_OF_HEAP.search(failure.detail):
        # The limit on the whole process played no part.
        return f" with a heap of {heap_limit // MEGABYTE} MB" if heap_limit else ""
    used, allowed = math.ceil(report.peak_bytes / MEGABYTE), memory_limit // MEGABYTE
    if report.limit:
        reached = f", and had reached {used} MB" if report.peak_bytes > memory_limit else ""
        return f" of {allowed} MB{reached}"
    reached = f" at {used} MB" if used else ""
    return f"{reached}, under a limit of {allowed} MB"


def excerpt(text: str, length: int = _LONG_EXCERPT) -> str:
    """Shortens a long text by leaving out its middle."""
    return text if len(text) <= length else f"{text[: length // 2]}{ELISION}{text[-length // 2 :]}"


def last_line_of(printed: bytes) -> str:
    lines = printed.decode(errors="backslashreplace").strip().splitlines()
    return excerpt(lines[-1], SHORT_EXCERPT) if lines else ""


def exception_in(stderr: str) -> ThrownException | None:
    for pattern in _EXCEPTIONS:
        if match := pattern.search(stderr):
            message = match[0].splitlines()[-1].removeprefix("  what():  ")
            return ThrownException("".join(match.groups()), message[:SHORT_EXCERPT])
    return None


def crash_of(status: int, stderr: str, ending: str = "") -> Failure | None:
    """Returns None if the program ended normally."""
    if status and (ubsan := _UBSAN.search(stderr)):
        return Failure(Kind.CRASH, f"undefined behaviour at {ubsan['place']}", ubsan["message"])
    if status and (asan := _ASAN.search(stderr)):
        frame = _USER_FRAME.search(stderr)
        cause = f"{asan[1]} at {frame[1]}" if frame else asan[1]
        return Failure(Kind.CRASH, cause, "AddressSanitizer reported it")
    if memory_error := _OUT_OF_MEMORY.search(stderr):
        return Failure(Kind.MEMORY, detail=f"it ran out of memory ({memory_error[0]})")
    # An exception in a thread leaves the exit status at 0.
    if exception := exception_in(stderr):
        return Failure(Kind.CRASH, exception.name, exception.message)
    if status < 0:
        name = _signal_name(-status)
        if ending == STACK_OVERFLOW or "has overflowed its stack" in stderr:
            return Failure(Kind.CRASH, name, "stack overflow, from deep recursion or a large local array")
        return Failure(Kind.CRASH, name, signal.strsignal(-status) or "")
    return Failure(Kind.CRASH, f"exit status {status}") if status else None


def _signal_name(number: int) -> str:
    try:
        return signal.Signals(number).name
    except ValueError:
        return f"signal {number}"


def _unreadable(output: bytes) -> Failure:
    if output.strip():
        return Failure(Kind.BAD_OUTPUT, "malformed", "it is not in the problem's output format")
    return Failure(Kind.BAD_OUTPUT, "empty", "it printed nothing")
