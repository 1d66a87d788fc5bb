"""What a search may spend: wall time, or a number of cases when it has to repeat exactly."""

import math
import time

_SHRINK_EFFORT = 60_000


class Budget:
    """With a number of cases, the clock counts effort: about one unit for each small maze run."""

    def __init__(self, seconds: float, cases: int | None) -> None:
        self.cases = cases
        self.timed = cases is None
        self.searched = 0
        self.effort = 0.0
        self._seconds = seconds
        self._started = time.monotonic()

    def elapsed(self) -> float:
        return time.monotonic() - self._started

    def clock(self) -> float:
        return self.elapsed() if self.timed else self.effort

    def share(self, fraction: float) -> float:
        """A part of the whole, on the clock."""
        return fraction * (self._seconds if self.timed else _SHRINK_EFFORT)

    def until(self, fraction: float) -> float:
        """The clock's reading after a share from now, or at the end of the budget."""
        return self.clock() + min(self.share(fraction), self.seconds_left())

    def seconds_left(self) -> float:
        return self._seconds - self.elapsed() if self.timed else math.inf

    def cases_left(self) -> int:
        return 2**62 if self.cases is None else self.cases - self.searched

    def is_spent(self) -> bool:
        return self.seconds_left() <= 0 or self.cases_left() <= 0
