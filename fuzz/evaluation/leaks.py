"""Turns a failure that needs earlier calls into a sequence of calls that fails in a fresh process."""

from collections.abc import Callable, Iterator

from mazefuzz.fuzz.trial import Trial
from mazefuzz.maze.input import Case

Attempt = Callable[[Case], Trial | None]
"""Runs a sequence, and gives its Trial if it fails."""


def failing_sequence(
    earlier: list[Case], last: Case, attempt: Attempt, is_late: Callable[[], bool]
) -> Trial | None:
    calls = tuple(maze for case in earlier for maze in case)
    # The same call twice is the commonest way, and needs no history.
    for before in (last, *_longer_and_longer_ends(calls)):
        if trial := attempt(before + last):
            return _with_fewer_calls(trial, attempt, is_late)
    return None


def _longer_and_longer_ends(calls: Case) -> Iterator[Case]:
    length = 1
    while length < len(calls):
        yield calls[-length:]
        length *= 8
    if calls:
        yield calls


def _with_fewer_calls(trial: Trial, attempt: Attempt, is_late: Callable[[], bool]) -> Trial:
    """Leaves out ever shorter stretches of the calls before the last."""
    stretch = len(trial.case) // 2
    while stretch:
        start = 0
        while start < len(trial.case) - 1 and not is_late():
            end = min(start + stretch, len(trial.case) - 1)
            if shorter := attempt(trial.case[:start] + trial.case[end:]):
                trial = shorter
            else:
                start = end
        stretch //= 2
    return trial
