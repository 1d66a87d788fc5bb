"""A short time limit, learnt from how long the solver takes on mazes of each size."""

from mazefuzz.maze.grid import Case, case_area
from mazefuzz.solvers.state_search import explore

_SLACK = 10


def bulk(case: Case) -> int:
    """What a sound solver's time follows: the cells, once for each set of keys that turns up."""
    if case[0].problem.colours <= 1:
        return case_area(case)
    return sum(maze.area * len(explore(maze).key_sets) for maze in case)


class Pace:
    def __init__(self, least: float, full: float) -> None:
        self._least = least
        self._full = full
        self._usual: dict[int, float] = {}

    def learn(self, area: int, seconds: float) -> None:
        """Rises at once and falls slowly."""
        band = area.bit_length()
        self._usual[band] = max(seconds, 0.8 * self._usual.get(band, 0.0))

    def limit(self, area: int) -> float:
        if not self._usual:
            return min(self._full, 4 * self._least)
        band = area.bit_length()
        nearest = max((known for known in self._usual if known <= band), default=min(self._usual))
        start_up = min(self._usual.values())
        usual = start_up + (self._usual[nearest] - start_up) * 2.0 ** (band - nearest)
        return min(self._full, self._least + _SLACK * usual)
