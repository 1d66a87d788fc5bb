"""What a case costs in each band of sizes, so that random mazes avoid the sizes that are too slow."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field

from mazefuzz.fuzz.evaluation.audit import FAST_PATH_AREA
from mazefuzz.fuzz.trial import TINY_AREA

_BAND_LIMITS = (TINY_AREA, 130, 320, 900, FAST_PATH_AREA)
LARGEST_BAND = len(_BAND_LIMITS)
_BANDS_AHEAD = 2
"""Only this many bands above the largest measured one are tried, since the solver may be a brute force."""
_CHANCE_TO_GO_ON = 0.25
"""If a band's chance is below this, the larger bands are not tried."""
_AFFORDABLE_FACTOR = 12
"""A case is affordable if it costs at most this many times as much as one of the cheapest band."""


def band_of(area: int) -> int:
    return bisect_left(_BAND_LIMITS, area)


@dataclass
class SizeCosts:
    spent: dict[int, float] = field(default_factory=dict)
    """By band, in seconds or in effort. It includes the reference and the other judges."""
    cases: Counter[int] = field(default_factory=Counter)

    def record(self, band: int, spent: float, cases: int) -> None:
        self.spent[band] = self.spent.get(band, 0.0) + spent
        self.cases[band] += cases

    def add(self, other: "SizeCosts") -> None:
        for band, spent in other.spent.items():
            self.record(band, spent, other.cases[band])

    def chances(self, negligible: float) -> tuple[float, ...]:
        """For each band, the chance with which a maze of that size should be kept."""
        costs = {band: spent / self.cases[band] for band, spent in self.spent.items()}
        affordable = max(negligible, _AFFORDABLE_FACTOR * min(costs.values(), default=0))
        chances, chance = [], 1.0
        for band in range(LARGEST_BAND + 1):
            if band > max(costs, default=0) + _BANDS_AHEAD or chance < _CHANCE_TO_GO_ON:
                chance = 0
            elif costs.get(band, 0) > affordable:
                chance = min(chance, (affordable / costs[band]) ** 2)
            chances.append(chance)
        return tuple(chances)
