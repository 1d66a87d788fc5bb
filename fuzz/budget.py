"""What a run may spend: wall time, or a number of cases when it has to repeat exactly."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Clock = Callable[[], float]
_EFFORT_IN_ALL = 60_000


class BudgetSpent(BaseException):
    """Ends a source's turn wherever it is. Not an Exception, so that Hypothesis lets it through."""


class Budget:
    """A budget has no end until `start` is called.

    With a number of cases it counts effort in place of seconds. A small maze is one unit of effort.
    """

    def __init__(
        self, seconds: float = math.inf, cases: int | None = None, clock: Clock = time.monotonic
    ) -> None:
        self.clock = clock
        self.timed = cases is None
        self._cases = cases
        self._whole = seconds if self.timed else _EFFORT_IN_ALL
        self.cases_run = 0
        self._effort = self._set_aside = 0.0
        self._created = clock()
        self._end = math.inf

    def reset_clock(self) -> None:
        """Elapsed time counts from now, so that it leaves out building the solver."""
        self._created = self.clock()

    def start(self) -> None:
        self.cases_run = 0
        if self.timed:
            self._end = self.spent() + self._whole

    def end_in(self, seconds: float) -> None:
        if self.timed:
            self._end = self.spent() + seconds

    def extend(self, seconds: float) -> None:
        if self.timed:
            self._end += seconds

    @contextmanager
    def paused(self) -> Iterator[None]:
        """The time inside the block, such as for compiling, is given back afterwards. Blocks may nest."""
        before = self.elapsed()
        yield
        self._created = self.clock() - before

    def set_aside(self, fraction: float) -> None:
        """Ends the budget early by that share. It replaces any earlier call, so 0 gives the share back."""
        self._end += self._set_aside - self.share(fraction)
        self._set_aside = self.share(fraction)

    def shorten(self, fraction: float) -> None:
        """Makes the budget end at most that share from now."""
        self._end = min(self._end, self.spent() + self.share(fraction))

    def count(self, cases: int = 0, effort: float = 0.0) -> None:
        self.cases_run += cases
        self._effort += effort

    def elapsed(self) -> float:
        return self.clock() - self._created

    def spent(self) -> float:
        """In seconds, or in effort."""
        return self.elapsed() if self.timed else self._effort

    def share(self, fraction: float) -> float:
        """A share of the budget, in the unit of `spent`."""
        return fraction * self._whole

    def alarm(self, fraction: float) -> Callable[[], bool]:
        """Returns a function that tells whether that share has been spent since this call."""
        until = self.spent() + self.share(fraction)
        return lambda: self.spent() >= until

    def seconds(self, fraction: float) -> float:
        """A share of the budget in seconds. It is infinite if the budget is a number of cases."""
        return self.share(fraction) if self.timed else math.inf

    def seconds_left(self) -> float:
        return self._end - self.spent() if self.timed else math.inf

    def cases_left(self) -> int:
        return 2**62 if self._cases is None else self._cases - self.cases_run

    def is_spent(self) -> bool:
        return self.spent() >= self._end

    def done(self) -> float:
        """The share of the budget that has been used, from 0 to 1."""
        left = self.cases_left() / self._cases if self._cases else self.seconds_left() / self._whole
        return min(1.0, max(0.0, 1 - left))
