"""The cases that a warm server has run, for a program whose state is kept from one to the next."""

from collections import deque
from collections.abc import Sequence

from mazefuzz.maze.input import Case
from mazefuzz.maze.outcome import Outcome

CASES_PER_SERVER = 10_000
"""Such a server is restarted after this many cases, so the history holds all that can affect a case."""


class History:
    def __init__(self) -> None:
        # A case is looked up only after the rest of its batch has run, so twice as many are kept.
        self._runs: deque[tuple[Case, bool]] = deque(maxlen=2 * CASES_PER_SERVER)

    def record(self, cases: Sequence[Case], outcomes: Sequence[Outcome | None]) -> None:
        for case, outcome in zip(cases, outcomes, strict=True):
            if outcome:
                has_answered = not outcome.failure
                self._runs.append((case, has_answered))

    def before(self, case: Case) -> list[Case]:
        """Returns the cases that the server answered before it last ran `case`."""
        runs = list(self._runs)
        last = max((index for index, (each, _) in enumerate(runs) if each is case), default=0)
        return [each for each, has_answered in runs[:last][-CASES_PER_SERVER:] if has_answered]
