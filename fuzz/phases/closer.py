"""Escapes the shrinker's local minima: wanders among failing mazes, and tries every smaller size afresh."""

from collections import Counter

from mazefuzz.fuzz.building.mutations import ANY, drop_line, mutate
from mazefuzz.fuzz.investigation import Investigation
from mazefuzz.fuzz.lead import Lead
from mazefuzz.fuzz.phases.phase import Phase
from mazefuzz.fuzz.phases.sampling import scattered
from mazefuzz.fuzz.verdict import Signature
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.outcome import Kind

_LARGEST_AREA = 200
_HERD = 256
_PATIENCE = 60_000
"""Cases without a smaller maze, after which a finding is left as it is."""


def unproven_leads(investigation: Investigation) -> list[Lead]:
    """Those that are small, cheap to run, and might still get smaller."""
    least = max(investigation.searched_below, investigation.sizes.smallest.area)
    return [
        lead
        for lead in investigation.ledger.leads.values()
        if len(lead.best.case) == 1
        and least < lead.best.area <= _LARGEST_AREA
        and lead.signature.kind not in (Kind.FLAKY, Kind.MEMORY)
        and lead.limit is None
    ]


class Closer(Phase):
    name = "closer"
    weight = 0.3
    looks_for_faults = False

    def __init__(self, investigation: Investigation, seed: int) -> None:
        super().__init__(investigation, seed)
        self._herds: dict[Signature, list[Maze]] = {}
        self._fruitless: Counter[tuple[Signature, int]] = Counter()

    def _open_leads(self) -> list[Lead]:
        leads = unproven_leads(self.investigation)
        return [lead for lead in leads if self._fruitless[lead.signature, lead.best.area] < _PATIENCE]

    def share(self) -> float:
        return self.weight if self._open_leads() else 0

    def step(self, count: int) -> None:
        rng = self.rng
        lead = rng.choice(self._open_leads())
        area = lead.best.area
        herd = self._herds.setdefault(lead.signature, [])
        herd[:] = [maze for maze in herd[-_HERD:] if maze.area <= 1.5 * area] + [lead.best.case[0]]
        smaller = list(self.sizes.up_to(area - 1))[-8:]
        mazes: list[Maze | None] = []
        for _ in range(count):
            way = rng.random()
            if way < 0.2:
                mazes += scattered(self.problem, rng.choice(smaller), rng, 1) if smaller else []
                continue
            mutant = mutate(rng.choice(herd), self.sizes, rng, ANY, drop_line if way < 0.6 else None)
            # Each timeout costs its short limit, so only those that would be progress are tried.
            if mutant and mutant.area <= (area - 1 if lead.signature.kind == Kind.TIMEOUT else 1.5 * area):
                mazes.append(mutant)
        herd += (trial.case[0] for trial in self.probe(mazes) if trial.signature == lead.signature)
        self._fruitless[lead.signature, area] += count

    def left_out(self) -> str:
        return ""
