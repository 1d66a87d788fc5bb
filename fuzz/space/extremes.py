"""Inputs at a problem's limits, which can be made again at any size."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.inputs.size import Size
from mazefuzz.maze.input import Input

Kind = TypeVar("Kind", bound=Hashable)


class Recipe(NamedTuple):
    """How an input was made, so that it can be made again at another size."""

    name: str
    make: Callable[[Size], Input | None]


class Record(NamedTuple):
    """The largest value of one measure among the mazes run, and a bound that no maze can exceed."""

    measure: str
    reached: int
    bound: int


class Extremes(ABC, Generic[Kind]):
    growing: Sequence[Kind]
    """The kinds on which a solver's cost is measured at growing sizes."""

    @abstractmethod
    def recipe(self, kind: Kind, seed: int) -> Recipe: ...

    @abstractmethod
    def plan(self) -> list[tuple[Kind, Size]]:
        """Returns what to try. The most useful come first, since a slow solver gets through only a few."""

    @abstractmethod
    def random_recipe(self, choices: SeededChoices, seed: int) -> Recipe: ...

    @abstractmethod
    def tests(self) -> dict[str, tuple[Kind, Size]]:
        """Those that belong in an exported test set, by name."""

    def fills_a_queue(self, kind: Kind) -> bool:
        return False

    def measure(self, given: Input) -> Mapping[str, int]:
        """How extreme an input is, by the name of each measure."""
        return {}

    def records(self, best: Mapping[str, int]) -> list[Record]:
        """Compares the best of each measure with its bound. It is empty if no bounds are known."""
        return []
