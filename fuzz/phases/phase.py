"""What all phases have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from random import Random

from mazefuzz.fuzz.building.recipe import Recipe
from mazefuzz.fuzz.investigation import Investigation
from mazefuzz.fuzz.verdict import Trial
from mazefuzz.maze.grid import Maze


class Phase(ABC):
    name: str
    weight: float
    """Its share of the budget, relative to the other phases."""
    looks_for_faults = True
    """False for a phase that goes on under --fail-fast, since it makes findings smaller."""

    def __init__(self, investigation: Investigation, seed: int) -> None:
        self.investigation = investigation
        self.problem = investigation.problem
        self.sizes = investigation.sizes
        self.rng = Random(f"{seed} {self.name}")
        self.is_done = False

    def share(self) -> float:
        """Its weight just now; 0 if it has nothing to do."""
        return 0 if self.is_done else self.weight

    @abstractmethod
    def step(self, count: int) -> None:
        """Run about `count` small cases, or the like."""

    def left_out(self) -> str:
        """What the budget did not stretch to, if anything."""
        return "" if self.name in self.investigation.coverage.by_phase else f"the {self.name} phase"

    def probe(self, mazes: Iterable[Maze | None], recipe: Recipe | None = None) -> list[Trial]:
        return self.investigation.probe(self.name, [(maze,) for maze in mazes if maze], recipe)
