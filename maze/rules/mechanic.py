"""The base class of all mechanics."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from msgspec import Struct

from mazefuzz.maze.maze_problem import Mark, MazeProblem
from mazefuzz.maze.rules.board import Board

MAX_COST = 1000
PathTiles = Callable[[], bytes]
"""Returns the tiles along a best path. It is a function because finding the path takes a search."""
KeyErrors = Iterator[tuple[str, str]]
"""Pairs of a key of the problem file and what is wrong with it."""


class Mechanic(Struct, frozen=True, kw_only=True):
    """One rule beyond plain steps from a start to an exit. Its fields are keys of a problem file."""

    @classmethod
    def is_in(cls, table: Mapping[str, Any]) -> bool:
        """Whether the problem file with this table uses the mechanic."""
        return any(key in table for key in cls.__struct_fields__)

    @property
    def is_plain(self) -> bool:
        """Whether the searches in `solvers/keys`, which use no Board, already know this mechanic."""
        return False

    @property
    def reads_cells(self) -> bool:
        """Whether `apply_to` needs the maze's tiles. If so, mazes of one size cannot share a Board."""
        return False

    def implies(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Returns the fields of the MazeProblem that follow from the mechanic and from the `given` keys."""
        return {}

    def marks(self, problem: MazeProblem) -> Iterable[Mark]:
        """Returns the tiles that the mechanic adds to the alphabet, or whose counts it sets."""
        return ()

    def key_errors(self, problem: MazeProblem) -> KeyErrors:
        """Yields the conflicts between the mechanic and the rest of the problem."""
        return iter(())

    def apply_to(self, board: Board) -> None:
        """Writes the mechanic's rules into the Board."""

    def counts(self, tiles: bytes, path_tiles: PathTiles) -> dict[str, int]:
        """Measures how heavily a maze uses the mechanic. A report shows the largest values of a run."""
        return {}

    def label(self, problem: MazeProblem) -> str:
        """Returns a word or two for the table of problems."""
        raise NotImplementedError

    def sentence(self, problem: MazeProblem) -> str:
        """Describes the mechanic for a statement. Quote symbols with `code_spans.code`."""
        raise NotImplementedError
