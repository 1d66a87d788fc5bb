"""The Board: a problem's rules for one maze size, as plain data.

Mechanics write the Board. `Rules` and the compiled searches read it.

The inventory is everything that a walker holds, such as keys and a budget of walls. It is one integer, in
which mechanics reserve bits for flags and counters. The code calls a value of it `held`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Protocol

from mazefuzz.inputs.errors import TooManyStatesError
from mazefuzz.inputs.size import Size
from mazefuzz.maze.geometry import SIDES, Step
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.tiles import EXIT, START, WALL

_MAX_BITS = 62


class Grid(Protocol):
    """A Maze, or a grid that the parser has not yet made into one."""

    @property
    def height(self) -> int: ...
    @property
    def width(self) -> int: ...
    @property
    def tiles(self) -> bytes: ...
    @property
    def numbers(self) -> Sequence[int]: ...


class Link(IntEnum):
    """Whether a cell is a portal to the other cells that have the same tile."""

    NONE = 0
    FORCED = 1
    OPTIONAL = 2


@dataclass(slots=True)
class TileRule:
    """What happens when a walker enters a cell with this tile."""

    cost: float | None = 1
    """Multiplies the cost of the move. None means that the tile cannot be entered."""
    is_start: bool = False
    is_goal: bool = False
    change: int = 0
    """Is added to the inventory. The tile cannot be entered if a counter would fall below 0."""
    unless: int = 0
    """If the inventory has this flag, `change` is not added."""
    is_wanted: bool = False
    """If the maze has any wanted tiles, the goal is to hold the `unless` flag of each."""
    link: Link = Link.NONE
    flips: int = 0
    """Flags that the tile toggles. No mechanic uses this, but the models of some mistakes do."""


@dataclass(slots=True)
class Board:
    problem: MazeProblem
    size: Size
    numbers: dict[str, int]
    tiles: bytes
    """The maze's tiles if a mechanic `reads_cells`, or else empty. Such a mechanic may rewrite them."""
    tile_rules: dict[int, TileRule]
    moves: dict[Step, float] = field(default_factory=lambda: dict.fromkeys(SIDES, 1))
    most_walls_passed: int = 2
    """How many of the two cells beside a diagonal step may be walls."""
    starts: list[int] = field(default_factory=list)
    goals: list[int] = field(default_factory=list)
    """`starts` and `goals` list the cells that have this role by position, whatever their tile is."""
    start_can_be_goal: bool = True
    pays_for_start: bool = False
    leaving_cost: int = 0
    link_cost: int = 0
    visits_all: bool = False
    """Whether the goal is to reach every cell that can be entered."""
    hazard: "Board | None" = None
    """The rules by which a hazard spreads. The walker must enter a cell before the hazard does."""
    hazard_delay: int = 0
    """Is added to the hazard's arrival times."""
    held: int = 0
    """The inventory at the start."""
    guards: int = 0
    """One bit above each counter. It is set at first, and is cleared if the counter falls below 0."""
    max_inventories: int = 1
    """An upper bound on the number of different inventories."""
    more_is_better: bool = False
    """Whether a numerically larger inventory allows everything that a smaller one does."""
    first_start_only: bool = False
    """This is a mistake. Only the models of causes set it."""
    _bits: int = 0

    @classmethod
    def bare(
        cls, problem: MazeProblem, size: Size, numbers: Sequence[int] = (), tiles: bytes = b""
    ) -> "Board":
        """Returns the Board without mechanics: side steps from a start to an exit, around the walls."""
        tile_rules = {
            tile: TileRule(cost=None if tile == WALL else 1, is_start=tile == START, is_goal=tile == EXIT)
            for tile in problem.symbols
        }
        named = {number.name: value for number, value in zip(problem.numbers, numbers, strict=False)}
        return cls(problem=problem, size=size, numbers=named, tiles=tiles, tile_rules=tile_rules)

    @classmethod
    def of(cls, problem: MazeProblem, size: Size, numbers: Sequence[int], tiles: bytes) -> "Board":
        board = cls.bare(problem, size, numbers, tiles if problem.reads_cells else b"")
        for mechanic in problem.mechanics:
            mechanic.apply_to(board)
        return board

    def new_flag(self) -> int:
        """Reserves a flag that is not set at the start, and returns its bit."""
        self.max_inventories *= 2
        return self._reserve(1)

    def new_counter(self, value: int, most: int) -> int:
        """Reserves a counter from 0 to `most` that starts at `value`. Returns the change that adds 1."""
        one = self._reserve(most.bit_length())
        guard = self._reserve(1)
        self.held += guard + value * one
        self.guards |= guard
        # A counter rises only together with a flag, and `new_flag` has already counted those.
        self.max_inventories *= value + 1
        return one

    def after_entering(self, rule: TileRule, held: int) -> int | None:
        """Returns the new inventory, or None if the tile cannot be entered with this one."""
        if held & rule.unless:
            return held
        held += rule.change
        has_negative_counter = (held & self.guards) != self.guards
        return None if has_negative_counter else held

    def _reserve(self, bits: int) -> int:
        lowest = 1 << self._bits
        self._bits += bits
        if self._bits > _MAX_BITS:
            raise TooManyStatesError(f"what can be held in this maze needs more than {_MAX_BITS} bits")
        return lowest
