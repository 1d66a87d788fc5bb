"""Fits a law to a solver's measured costs. The law is stated only if the measurements clearly support it."""

import math
from statistics import linear_regression
from typing import NamedTuple

from mazefuzz.inputs.size import Size

SUPERLINEAR = 1.65
_LINEAR = (0.7, 1.3)
_EXPONENTIAL = 3.4
_FITTED_POINTS = 8
_NOISE_SECONDS = 2e-4
_LEAST_RANGE = 8
"""Caches and hash tables alone can make a state several times more expensive, but not by this factor."""


class Point(NamedTuple):
    size: Size
    cost: float


class _Measurement(NamedTuple):
    size: Size
    states: int
    cost: float
    """Without the time that the solver takes to start."""


def _slope(measured: list[_Measurement], along: list[float]) -> float:
    if len(set(along)) < 2:
        return 0.0
    return linear_regression(along, [math.log(point.cost) for point in measured]).slope


class Growth(NamedTuple):
    family: str
    unit: str
    """"seconds", or "work" for a solver that counts its own."""
    points: tuple[Point, ...]
    states: tuple[int, ...] = ()
    """For each point, the number of states that a correct search visits."""
    keys: tuple[int, ...] = ()
    """For each point, the colours of key in its maze."""

    def _above_noise(self, same_keys: bool) -> list[_Measurement]:
        """The last points whose cost is well above start-up and noise."""
        start_up = min((point.cost for point in self.points), default=0.0)
        noise = max(start_up, _NOISE_SECONDS if self.unit == "seconds" else 0)
        measured: list[_Measurement] = []
        for point, states, keys in reversed(list(zip(self.points, self.states, self.keys, strict=True))):
            # Another key doubles the work of a plain search that fills its whole table.
            if point.cost - start_up <= noise or (same_keys and keys != self.keys[-1]):
                break
            measured.insert(0, _Measurement(point.size, states, point.cost - start_up))
        return measured[-_FITTED_POINTS:]

    @property
    def trend(self) -> float:
        """The exponent of the area that the last costs follow. It only steers the search."""
        measured = self._above_noise(same_keys=False)[-4:]
        return _slope(measured, [math.log(point.size.area) for point in measured])

    @property
    def looks_steep(self) -> bool:
        """Whether the cost grows much faster than the area and the states, with no new key to explain it."""
        measured = self._above_noise(same_keys=True)[-4:]
        return min(self.trend, _slope(measured, [math.log(point.states) for point in measured])) > SUPERLINEAR

    def predict(self, size: Size) -> float:
        last = self.points[-1]
        if self.trend > _EXPONENTIAL:
            return last.cost * math.exp(min(50, self._log_factor_per_line * (sum(size) - sum(last.size))))
        return last.cost * math.pow(size.area / last.size.area, self.trend)

    @property
    def degree(self) -> float:
        """The power of the number of states that the cost follows; 0 if the measurement cannot say."""
        measured = self._above_noise(same_keys=True)
        if len(measured) < 3:
            return 0.0
        # A good solver's cost may follow the cells or the states, so the lower exponent counts.
        degree = min(
            _slope(measured, [math.log(point.states) for point in measured]),
            _slope(measured, [math.log(point.size.area) for point in measured]),
        )
        size_ratio = max(
            measured[-1].states / measured[0].states, measured[-1].size.area / measured[0].size.area
        )
        if _LINEAR[0] <= degree <= _LINEAR[1] and size_ratio >= _LEAST_RANGE:
            return degree
        # The next to last point must agree, so that one stall of the machine is not taken for a law.
        cost_ratio = min(point.cost for point in measured[-2:]) / measured[0].cost / size_ratio
        return degree if degree > SUPERLINEAR and cost_ratio >= _LEAST_RANGE / 2 else 0.0

    @property
    def _log_factor_per_line(self) -> float:
        measured = self._above_noise(same_keys=False)[-6:]
        return _slope(measured, [float(sum(point.size)) for point in measured])

    @property
    def law(self) -> str:
        degree = self.degree
        if degree > _EXPONENTIAL:
            factor = math.exp(self._log_factor_per_line)
            if factor >= 99:
                return "explodes with each row or column"
            change = "doubles" if 1.7 < factor < 2.4 else f"grows {factor:.2g}-fold"
            return f"{change} with each row or column"
        if not degree:
            return "shows no clear trend"
        if degree < SUPERLINEAR:
            return "is about linear in the states"
        return "is about quadratic in the states" if degree < 2.5 else "is about cubic in the states"

    @property
    def sentence(self) -> str:
        what = "time" if self.unit == "seconds" else "work"
        return f"Its {what} {self.law} ({self.family}, measured up to {self.points[-1].size})."
