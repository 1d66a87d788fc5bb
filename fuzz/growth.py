"""The law that a solver's measured costs follow."""

import math
from statistics import linear_regression
from typing import NamedTuple

from mazefuzz.maze.problem import Size

SUPERLINEAR = 1.35
_EXPONENTIAL_DEGREE = 3.4
_FITTED_POINTS = 6


class Point(NamedTuple):
    size: Size
    cost: float


class Growth(NamedTuple):
    family: str
    unit: str
    """"seconds", or "work" for a solver that counts its own."""
    points: tuple[Point, ...]

    def _rising(self) -> list[Point]:
        """The last points that stand clear of start-up cost and noise, with start-up taken off."""
        base = min((point.cost for point in self.points), default=0.0)
        noise = max(base / 2, 2e-4 if self.unit == "seconds" else 0)
        rising: list[Point] = []
        for size, cost in reversed(self.points):
            if cost - base <= noise or len(rising) == _FITTED_POINTS:
                break
            rising.append(Point(size, cost - base))
        steep_pair = len(rising) == 2 and rising[0].cost > 8 * rising[1].cost
        return rising[::-1] if len(rising) > 2 or steep_pair else []

    @property
    def degree(self) -> float:
        """The power of the number of cells that the cost follows; 0 if it is too small to tell."""
        rising = self._rising()
        if not rising:
            return 0.0
        areas = [math.log(point.size.area) for point in rising]
        return linear_regression(areas, [math.log(point.cost) for point in rising]).slope

    @property
    def factor_per_line(self) -> float:
        rising = self._rising()
        lines = [float(sum(point.size)) for point in rising]
        return math.exp(linear_regression(lines, [math.log(point.cost) for point in rising]).slope)

    def predict(self, size: Size) -> float:
        last = self.points[-1]
        if self.degree > _EXPONENTIAL_DEGREE:
            return last.cost * math.exp(
                min(50, math.log(self.factor_per_line) * (sum(size) - sum(last.size)))
            )
        return last.cost * math.pow(size.area / last.size.area, self.degree)

    @property
    def law(self) -> str:
        degree = self.degree
        if degree > _EXPONENTIAL_DEGREE:
            factor = self.factor_per_line
            change = (
                "doubles" if 1.7 < factor < 2.4 else f"grows {factor:.2g}-fold" if factor < 99 else "explodes"
            )
            return f"{change} with each row or column"
        laws = (
            (0.4, "is too small to show a trend"),
            (SUPERLINEAR, "is about linear in the cells"),
            (1.7, "grows about as cells^1.5"),
            (2.5, "is about quadratic in the cells"),
        )
        return next((law for bound, law in laws if degree < bound), "is about cubic in the cells")

    @property
    def sentence(self) -> str:
        what = "time" if self.unit == "seconds" else "work"
        return f"Its {what} {self.law} ({self.family}, measured up to {self.points[-1].size})."
