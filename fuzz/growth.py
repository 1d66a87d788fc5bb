"""The law that a solver's measured costs follow, stated only where the measurement carries it."""

import math
from statistics import linear_regression
from typing import NamedTuple

from mazefuzz.maze.problem import Size

SUPERLINEAR = 1.65
_LINEAR = (0.7, 1.3)
_EXPONENTIAL = 3.4
_FITTED_POINTS = 8
_NOISE_SECONDS = 2e-4
_LEAST_RANGE = 8
"""Caches and hash tables alone can make a state several times dearer, but not this much."""


class Point(NamedTuple):
    size: Size
    cost: float


class _Rung(NamedTuple):
    size: Size
    states: int
    cost: float
    """Without start-up."""


def _slope(rungs: list[_Rung], along: list[float]) -> float:
    if len(set(along)) < 2:
        return 0.0
    return linear_regression(along, [math.log(rung.cost) for rung in rungs]).slope


class Growth(NamedTuple):
    family: str
    unit: str
    """"seconds", or "work" for a solver that counts its own."""
    points: tuple[Point, ...]
    states: tuple[int, ...] = ()
    """For each point, those that the true search visits."""
    keys: tuple[int, ...] = ()
    """For each point, the colours of key in its maze."""

    def _rising(self, same_keys: bool) -> list[_Rung]:
        """The last points that stand well clear of start-up and noise."""
        start_up = min((point.cost for point in self.points), default=0.0)
        noise = max(start_up, _NOISE_SECONDS if self.unit == "seconds" else 0)
        rungs: list[_Rung] = []
        for point, states, keys in reversed(list(zip(self.points, self.states, self.keys, strict=True))):
            # Another key doubles the work of a plain search that fills its whole table.
            if point.cost - start_up <= noise or (same_keys and keys != self.keys[-1]):
                break
            rungs.insert(0, _Rung(point.size, states, point.cost - start_up))
        return rungs[-_FITTED_POINTS:]

    @property
    def trend(self) -> float:
        """The power of the cells that the last costs follow. A guess to steer by, and no claim."""
        rungs = self._rising(same_keys=False)[-4:]
        return _slope(rungs, [math.log(rung.size.area) for rung in rungs])

    @property
    def looks_steep(self) -> bool:
        """Against the states too, and with no new key to account for it."""
        rungs = self._rising(same_keys=True)[-4:]
        return min(self.trend, _slope(rungs, [math.log(rung.states) for rung in rungs])) > SUPERLINEAR

    def predict(self, size: Size) -> float:
        last = self.points[-1]
        if self.trend > _EXPONENTIAL:
            return last.cost * math.exp(min(50, self._log_factor_per_line * (sum(size) - sum(last.size))))
        return last.cost * math.pow(size.area / last.size.area, self.trend)

    @property
    def degree(self) -> float:
        """The power of the number of states that the cost follows; 0 if the measurement cannot say."""
        rungs = self._rising(same_keys=True)
        if len(rungs) < 3:
            return 0.0
        # A sound solver's cost may follow the cells as well as the states, so the kinder count holds.
        degree = min(
            _slope(rungs, [math.log(rung.states) for rung in rungs]),
            _slope(rungs, [math.log(rung.size.area) for rung in rungs]),
        )
        widening = max(rungs[-1].states / rungs[0].states, rungs[-1].size.area / rungs[0].size.area)
        if _LINEAR[0] <= degree <= _LINEAR[1] and widening >= _LEAST_RANGE:
            return degree
        # The next to last point must bear it out too, so that one stall of the machine makes no law.
        dearer = min(rung.cost for rung in rungs[-2:]) / rungs[0].cost / widening
        return degree if degree > SUPERLINEAR and dearer >= _LEAST_RANGE / 2 else 0.0

    @property
    def _log_factor_per_line(self) -> float:
        rungs = self._rising(same_keys=False)[-6:]
        return _slope(rungs, [float(sum(rung.size)) for rung in rungs])

    @property
    def law(self) -> str:
        degree = self.degree
        if degree > _EXPONENTIAL:
            factor = math.exp(self._log_factor_per_line)
            change = "doubles" if 1.7 < factor < 2.4 else f"grows {factor:.2g}-fold"
            return f"{change if factor < 99 else 'explodes'} with each row or column"
        if not degree:
            return "shows no clear trend"
        name = "linear" if degree < SUPERLINEAR else "quadratic" if degree < 2.5 else "cubic"
        return f"is about {name} in the states"

    @property
    def sentence(self) -> str:
        what = "time" if self.unit == "seconds" else "work"
        return f"Its {what} {self.law} ({self.family}, measured up to {self.points[-1].size})."
