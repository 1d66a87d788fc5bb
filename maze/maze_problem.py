"""A problem whose input is a maze: its tiles, its limits and its rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from mazefuzz.inputs.layout import Field
from mazefuzz.inputs.size import Size
from mazefuzz.maze.geometry import SIDES, Step
from mazefuzz.maze.problem import NO_PATH, Problem
from mazefuzz.maze.tiles import DOOR, EXIT, FLOOR, KEY, OTHER, PLAIN, START, WALL

if TYPE_CHECKING:
    from mazefuzz.maze.rules.mechanic import Mechanic

SomeMechanic = TypeVar("SomeMechanic", bound="Mechanic")

UNLIMITED = 10**9
MAX_SIDE = 2000
UNKNOWN_TILE = 255
QUARTERS = "four-quarters"
SIZE_FIELDS = ("height", "width", "side")
PLACE_FIELDS = ("start_row", "start_column", "exit_row", "exit_column")


class Span(NamedTuple):
    """Whole numbers from `low` to `high`, both included."""

    low: int
    high: int

    def holds(self, value: int) -> bool:
        return self.low <= value <= self.high

    def clamp(self, value: int) -> int:
        return max(self.low, min(self.high, value))

    def __str__(self) -> str:
        if self.low == self.high:
            return f"exactly {self.low}"
        return f"at least {self.low}" if self.high == UNLIMITED else f"{self.low} to {self.high}"


class Other(NamedTuple):
    """A kind of cell from the key `others` of a problem file."""

    symbol: str
    allowed: Span


class Mark(NamedTuple):
    """A tile other than wall and floor."""

    key: str
    """The key of the problem file that defines the mark. Error messages name it."""
    tile: int
    symbol: str
    allowed: Span
    in_pairs: bool = False

    def counts(self, room: int) -> range:
        """Returns how many times the mark may occur, given `room` free cells."""
        step = 2 if self.in_pairs else 1
        return range(self.allowed.low, min(self.allowed.high, room) + 1, step)


class OwnRules(NamedTuple):
    """A user's subclass of `Rules`: its file, its name and the file's source code."""

    file: str
    name: str
    source: str


class Number(NamedTuple):
    """A number that comes with each grid. `high` may be "height", "width" or "cells"."""

    name: str
    low: int
    high: int | str

    def span(self, size: Size) -> Span:
        if isinstance(self.high, int):
            return Span(self.low, self.high)
        ends = {"height": size.height, "width": size.width, "cells": size.area}
        return Span(self.low, max(self.low, ends[self.high]))


@dataclass(frozen=True, repr=False, kw_only=True)
class MazeProblem(Problem):
    """Its input is one grid of tiles. The fields are keys of a problem file."""

    height: Span
    width: Span
    wall: str
    floor: str
    start: str = ""
    exit: str = ""
    keys: str = ""
    doors: str = ""
    walled: bool = False
    exits: Span = Span(1, 1)  # noqa: RUF009
    each_key: Span = Span(0, UNLIMITED)  # noqa: RUF009
    each_door: Span = Span(0, UNLIMITED)  # noqa: RUF009
    promises: tuple[str, ...] = ()
    habits: tuple[str, ...] = ()
    goal: str = "exit"
    step_limit: str = ""
    area: int = UNLIMITED
    square: bool = False
    corners: bool = False
    others: tuple[Other, ...] = ()
    numbers: tuple[Number, ...] = ()
    exit_in_wall: bool = False
    first_index: int = 1
    output: str = "{steps}"
    no_path: str = "-1"
    moves: str = "UDLR"
    shortest: bool = True
    longest_path: str = ""
    stretch: float = 1
    waypoints: bool = False
    own_rules: OwnRules | None = None
    mechanics: tuple["Mechanic", ...] = ()
    # The rest follow from the mechanics.
    has_corner_ends: bool = False
    steps: tuple[tuple[Step, float], ...] = tuple((step, 1) for step in SIDES)
    """Each move, with its cost."""
    costs: tuple[tuple[str, float], ...] = ()
    most_walls_passed: int = 2
    """How many of the two cells beside a diagonal step may be walls."""

    def __hash__(self) -> int:
        return hash(self.name)

    @cached_property
    def grid(self) -> Field:
        assert self.spec.layout.grid
        return self.spec.layout.grid

    @cached_property
    def side_names(self) -> tuple[str, str]:
        """The names of the height and the width in the layout."""
        height, width = map(str, self.grid.sizes)
        return height, width

    @cached_property
    def extra_fields(self) -> tuple[str, ...]:
        """The fields that cannot be worked out from the rows: all but the size."""
        layout = self.spec.layout
        known = (self.grid.name, layout.count_name, *self.side_names, *SIZE_FIELDS)
        return tuple(name for name in layout.fields if name not in known)

    @property
    def has_rules(self) -> bool:
        return self.goal != "none"

    @cached_property
    def has_route(self) -> bool:
        return "{moves}" in self.output or "{cells}" in self.output

    @property
    def noun(self) -> str:
        return "maze"

    @cached_property
    def is_plain(self) -> bool:
        """Whether the rules have only one start, side steps that cost 1, and keys that are kept."""
        return not self.own_rules and all(mechanic.is_plain for mechanic in self.mechanics)

    @cached_property
    def reads_cells(self) -> bool:
        """Whether each maze needs a Board of its own. See `Mechanic.reads_cells`."""
        return any(mechanic.reads_cells for mechanic in self.mechanics)

    @property
    def has_paths(self) -> bool:
        """Whether the answer is the cost of a path, which the oracles can check."""
        return self.goal not in ("none", "every-cell")

    @property
    def counts_moves(self) -> bool:
        """Whether the answer is a number of moves, and not some other cost."""
        return not self.costs and not self.own_rules and all(cost == 1 for _, cost in self.steps)

    @cached_property
    def has_real_costs(self) -> bool:
        return any(isinstance(cost, float) for _, cost in (*self.steps, *self.costs))

    @property
    def reach(self) -> int:
        """The most rows or columns that a move crosses."""
        return max(abs(part) for step, _ in self.steps for part in step)

    def mechanic(self, kind: type[SomeMechanic]) -> SomeMechanic | None:
        return next((mechanic for mechanic in self.mechanics if isinstance(mechanic, kind)), None)

    @property
    def colours(self) -> int:
        return len(self.keys)

    @property
    def border(self) -> int:
        """The thickness of the outer wall: 1, or 0 if there is none."""
        return int(self.walled)

    @cached_property
    def symbols(self) -> dict[int, str]:
        """The text of each tile that this problem has."""
        return {WALL: self.wall, FLOOR: self.floor} | {tile: mark.symbol for tile, mark in self.marks.items()}

    @cached_property
    def marks(self) -> dict[int, Mark]:
        marks = [Mark("start", START, self.start, Span(1, 1)), Mark("exit", EXIT, self.exit, self.exits)]
        marks += [
            Mark("others", tile, other.symbol, other.allowed) for tile, other in enumerate(self.others, OTHER)
        ]
        marks += [Mark("keys", KEY + colour, key, self.each_key) for colour, key in enumerate(self.keys)]
        marks += [
            Mark("doors", DOOR + colour, door, self.each_door) for colour, door in enumerate(self.doors)
        ]
        marks += [mark for mechanic in self.mechanics for mark in mechanic.marks(self)]
        return {mark.tile: mark for mark in marks if mark.symbol}

    @cached_property
    def terrain(self) -> bytes:
        """Wall, floor, and the tiles that differ from them only in cost. Any number of each is legal."""
        costs = dict(self.costs)
        priced = [mark for mark in self.marks.values() if mark.key == "others" and mark.symbol in costs]
        return PLAIN + bytes(mark.tile for mark in priced if mark.allowed == (0, UNLIMITED))

    @cached_property
    def placed_marks(self) -> bytes:
        """The marks that the input gives by coordinates. They stand on floor, and cost the same."""
        named = (START, "start_row"), (EXIT, "exit_row")
        return bytes(tile for tile, name in named if name in self.spec.layout.fields and tile in self.marks)

    @cached_property
    def written_symbols(self) -> list[str]:
        """The symbols that can appear in the rows of an input."""
        return [symbol for tile, symbol in self.symbols.items() if tile not in self.placed_marks]

    @property
    def has_walls(self) -> bool:
        """Whether walls block the way. A wall that has a cost is just the most expensive cell."""
        return self.wall not in dict(self.costs)

    @cached_property
    def is_wide(self) -> bool:
        """Whether some symbol is longer than one character."""
        return any(len(symbol) > 1 for symbol in self.symbols.values())

    @cached_property
    def is_numeric(self) -> bool:
        return all(symbol.lstrip("-").isdigit() for symbol in self.written_symbols)

    @cached_property
    def mark_counts(self) -> dict[int, Span]:
        """How often each mark may occur inside the outer wall."""
        inside = [mark for mark in self.marks.values() if mark.tile != EXIT or not self.exit_in_wall]
        return {mark.tile: mark.allowed for mark in inside}

    @cached_property
    def required_marks(self) -> tuple[int, ...]:
        return tuple(tile for tile, count in self.mark_counts.items() for _ in range(count.low))

    @cached_property
    def has_fixed_marks(self) -> bool:
        """Whether every maze has exactly the required marks, and every placement of them is legal."""
        has_exact_counts = all(count.low == count.high for count in self.mark_counts.values())
        restricts_places = self.assumed or self.corners or self.exit_in_wall
        has_numbers = self.step_limit or self.numbers
        if restricts_places or has_numbers or self.reads_cells:
            return False
        return has_exact_counts and self.colours <= 1

    @cached_property
    def assumed(self) -> frozenset[str]:
        """The promises and the habits. Every generated maze satisfies all of them."""
        return frozenset(self.promises + self.habits)

    @cached_property
    def to_text(self) -> bytes:
        """A `bytes.translate` table from tiles to characters. Wide symbols map to their sort rank."""
        if self.is_wide:
            ranked = sorted(self.symbols, key=lambda tile: (len(self.symbols[tile]), self.symbols[tile]))
            return bytes(ranked.index(tile) if tile in ranked else UNKNOWN_TILE for tile in range(256))
        return bytes(ord(self.symbols.get(tile, "?")) for tile in range(256))

    @cached_property
    def to_tiles(self) -> bytes:
        """A `bytes.translate` table from characters to tiles."""
        tiles = {ord(symbol): tile for tile, symbol in self.symbols.items() if len(symbol) == 1}
        return bytes(tiles.get(code, UNKNOWN_TILE) for code in range(256))

    @cached_property
    def other_case(self) -> dict[int, int]:
        """A `str.translate` table that corrects the case of letters. It is empty if case matters."""
        letters = [symbol for symbol in self.symbols.values() if symbol.isalpha()]
        if any(letter.swapcase() in letters for letter in letters):
            return {}
        return {ord(letter.swapcase()): ord(letter) for letter in letters}

    def spell(self, tiles: bytes) -> Sequence[str]:
        """Returns the symbol of each tile."""
        if self.is_wide:
            return list(map(self.symbols.__getitem__, tiles))
        return tiles.translate(self.to_text).decode()

    def as_written(self, tiles: bytes) -> Sequence[str]:
        """Like `spell`, but a mark that is given by coordinates shows as floor."""
        for tile in self.placed_marks:
            tiles = tiles.replace(bytes((tile,)), bytes((FLOOR,)))
        return self.spell(tiles)

    def tiles_of(self, cells: Sequence[str]) -> bytes:
        if isinstance(cells, str):
            # Each character that is not ASCII becomes one byte that is no symbol.
            plain = cells.encode() if cells.isascii() else bytes(min(ord(cell), 255) for cell in cells)
            return plain.translate(self.to_tiles)
        tiles = {symbol: tile for tile, symbol in self.symbols.items()}
        return bytes(tiles.get(cell, UNKNOWN_TILE) for cell in cells)

    def allows(self, size: Size) -> bool:
        in_range = self.height.holds(size.height) and self.width.holds(size.width) and size.area <= self.area
        return in_range and (size.height == size.width or not self.square)

    def without_quarters(self) -> "MazeProblem":
        """Drops the habit `four-quarters`, for a job where such mazes are too large or too rare."""
        habits = tuple(habit for habit in self.habits if habit != QUARTERS)
        return self if habits == self.habits else replace(self, habits=habits)

    def largest(self, bound: Size | None = None) -> Size:
        height, width = bound or (UNLIMITED, UNLIMITED)
        return Size(min(height, self.height.high), min(width, self.width.high))

    def inside(self, size: Size) -> Size:
        """The part of a grid that the outer wall leaves free."""
        return Size(size.height - 2, size.width - 2) if self.walled else size

    def free_cells(self, size: Size) -> int:
        """Counts the cells that are neither outer wall nor a fixed corner."""
        area = self.inside(size).area
        return max(0, area - 2) if self.corners else area

    def within_limit(self, steps: float, limit: int | None) -> float:
        """Returns the answer, given the length of the shortest path and the maze's step limit."""
        if limit is None:
            return steps
        is_in_time = steps <= limit if self.step_limit == "at-most" else steps < limit
        return steps if is_in_time else NO_PATH
