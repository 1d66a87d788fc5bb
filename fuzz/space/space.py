"""A Space is the legal inputs of a problem, within the user's bound on their size."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from mazefuzz.fuzz.space.extremes import Extremes
from mazefuzz.fuzz.space.listing import Listing
from mazefuzz.inputs.generate.choices import Choices, SeededChoices
from mazefuzz.inputs.size import Size
from mazefuzz.maze.input import Case, Input
from mazefuzz.maze.problem import Problem


class Maker(NamedTuple):
    """It makes random inputs of one kind."""

    make: Callable[[Size], Input]
    cost: float = 1.0
    """How long that takes, relative to the quickest kind."""


class ShrinkPass(NamedTuple):
    propose: Callable[[Input], Iterator[Iterable[Input]]]
    """For each change, it yields the legal inputs with that change. They need not be smaller."""
    restarts: bool = False
    """After a success it begins again, since its changes depend on the size."""


class Space(ABC):
    """A Size is the dial by which the search scales an input. For a maze it is exactly its size."""

    problem: Problem
    bound: Size | None
    least: Size
    """The least height and the least width. They may not be possible together."""
    box: Size
    """The greatest height and the greatest width. They may not be possible together either."""
    smallest: Size
    largest: Size
    listing: Listing
    extremes: Extremes[Any]
    shrink_passes: Sequence[ShrinkPass]
    candidates = 1
    """`most_promising` is worth this many inputs for each that it keeps."""

    @abstractmethod
    def clamp(self, height: int, width: int) -> Size:
        """Returns the nearest legal size."""

    @abstractmethod
    def contains(self, given: Input) -> bool:
        """Whether the search could have made this legal input itself."""

    @abstractmethod
    def maker(self, choices: SeededChoices, is_first_stage: bool) -> Maker:
        """Chooses a kind of input. In the first stage, it prefers those that find most per case."""

    @abstractmethod
    def draw(self, choices: Choices, least: Size, most: Size) -> Input:
        """Returns a random input of any kind, between these sizes if it can."""

    @abstractmethod
    def plain(self, size: Size, choices: SeededChoices) -> Input:
        """Returns an ordinary input, to try a program on."""

    @abstractmethod
    def neighbours(self, given: Input) -> list[Input]:
        """The legal inputs that differ from it in one cell, the most similar first."""

    def allows_together(self, case: Case) -> bool:
        """Whether these legal inputs may be the cases of one input."""
        return True

    def most_promising(self, cases: list[Case], count: int) -> list[Case]:
        return cases[:count]
