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
    """It has no end until `start`. With a number of cases it counts effort: a unit for each small maze."""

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

    def zero(self) -> None:
        """Time counts from here, so that compiling is no part of a run."""
        self._created = self.clock()

    def start(self) -> None:
        self.cases_run = 0
        if self.timed:
            self._end = self.spent() + self._whole

    def extend(self, seconds: float) -> None:
        if self.timed:
            self._end += seconds

    @contextmanager
    def paused(self) -> Iterator[None]:
        """For compiling and importing, which are no part of a run."""
        started = self.clock()
        yield
        self._created += self.clock() - started

    def set_aside(self, fraction: float) -> None:
        """End that share early, in place of any earlier such wish. With 0 it is given back."""
        self._end += self._set_aside - self.share(fraction)
        self._set_aside = self.share(fraction)

    def shorten(self, fraction: float) -> None:
        """End no later than a share from now."""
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
        """A part of the whole, in the unit of `spent`."""
        return fraction * self._whole

    def alarm(self, fraction: float) -> Callable[[], bool]:
        """Tells whether a share has been spent since now."""
        until = self.spent() + self.share(fraction)
        return lambda: self.spent() >= until

    def seconds(self, fraction: float) -> float:
        """A part of the whole in seconds, which a number of cases does not bound."""
        return self.share(fraction) if self.timed else math.inf

    def seconds_left(self) -> float:
        return self._end - self.spent() if self.timed else math.inf

    def cases_left(self) -> int:
        return 2**62 if self._cases is None else self._cases - self.cases_run

    def is_spent(self) -> bool:
        return self.spent() >= self._end

    def done(self) -> float:
        """From 0 to 1."""
        left = self.cases_left() / self._cases if self._cases else self.seconds_left() / self._whole
        return min(1.0, max(0.0, 1 - left))
