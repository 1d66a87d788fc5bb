"""What the search needs of a solver."""

import math
from collections.abc import Sequence
from typing import Protocol

from mazefuzz.inputs.size import Size
from mazefuzz.maze.input import Case
from mazefuzz.maze.outcome import Examination, Outcome


class Solver(Protocol):
    name: str
    fingerprint: str
    """It changes whenever the solver does."""
    counts_work: bool
    """Its costs are a count that repeats exactly, and not seconds."""
    time_limit: float
    least_limit: float
    """The least time that a case is given: enough for the language to start."""
    takes_sequences: bool
    """One run of it can be given several mazes."""
    notes: list[str]
    builtin: bool
    largest: Size | None
    """It gets no larger maze unless the user asks."""

    why_no_fast_path: str
    """The reason, if its fast path was dropped."""

    @property
    def fast_path(self) -> str:
        """The name of its warm server. It is empty if each case gets a process."""

    def start(self) -> None:
        """Starts processes and loads code, so that the first case is not slow."""

    def run(
        self,
        cases: Sequence[Case],
        fresh: bool,
        seconds: float,
        patience: float = math.inf,
    ) -> list[Outcome | None]:
        """Gives each case `seconds`. It stops after a case hits a limit, or after `patience` seconds.

        A case that was not run has None.
        """

    def cases_before(self, case: Case) -> list[Case] | None:
        """The cases that its warm server ran before `case`, or None if it keeps no state between cases."""

    def examine(self, case: Case, outcome: Outcome) -> Examination:
        """Runs a failing case again, to find the line at which it fails."""

    def drop_fast_path(self, reason: str) -> None: ...

    def close(self) -> None: ...
