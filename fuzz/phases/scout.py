"""Looks through every small maze faster than any solver could, and runs a few of each situation."""

from collections import Counter

import numpy as np

from mazefuzz.fuzz.building import space
from mazefuzz.fuzz.building.situations import situations
from mazefuzz.fuzz.investigation import Investigation
from mazefuzz.fuzz.phases.closer import unproven_leads
from mazefuzz.fuzz.phases.phase import Phase
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.problem import Size

_SEEN_PER_CASE = 200
_IDLE_PART = 0.15
"""Of its weight, for finding faults while there is none to make smaller."""
_MOST_SEEN = 8_000_000
_CHUNKS_SAMPLED = (1, 3, 20)
"""A situation is run the first time that a chunk has it, the third and the twentieth."""


class Scout(Phase):
    name = "scout"
    weight = 0.6
    looks_for_faults = False

    def __init__(self, investigation: Investigation, seed: int) -> None:
        super().__init__(investigation, seed)
        self._upcoming = space.smallest_first(self.sizes)
        self._met: Counter[tuple[Size, int]] = Counter()
        self._chosen: list[Maze] = []
        self._area = self._seen = 0

    def share(self) -> float:
        wanted = any(lead.best.area > self._area for lead in unproven_leads(self.investigation))
        return super().share() * (1 if wanted else _IDLE_PART * self.investigation.ledger.is_open)

    def step(self, count: int) -> None:
        looked = 0
        while (
            len(self._chosen) < count
            and looked < _SEEN_PER_CASE * count
            and (chunk := next(self._upcoming, None))
        ):
            looked += self._look_through(*chunk)
        batch, self._chosen = self._chosen[:count], self._chosen[count:]
        self.probe(batch)
        self._seen += looked
        self.is_done = not (batch or looked) or self._seen > _MOST_SEEN

    def _look_through(self, size: Size, grids: bytes) -> int:
        area = size.area
        self._area = self._chosen[0].area if self._chosen else area
        if area >= self.investigation.searched_below:
            keys, firsts = np.unique(situations(grids, area, size.width), return_index=True)
            for key, first in zip(keys.tolist(), firsts.tolist(), strict=True):
                self._met[size, key] += 1
                if self._met[size, key] in _CHUNKS_SAMPLED:
                    self._chosen += space.mazes_from(
                        self.problem, size, grids[first * area : (first + 1) * area]
                    )
        return len(grids) // area

    def left_out(self) -> str:
        return ""
