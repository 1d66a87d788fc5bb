"""The graph of states in plain Python. A user's own rules are a subclass."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from mazefuzz.maze.geometry import DIAGONALS, Cell
from mazefuzz.maze.rules.board import Board, Link, TileRule
from mazefuzz.maze.tiles import WALL


class State(NamedTuple):
    """A cell, counted from 0, and everything else that the rest of the path depends on."""

    row: int
    column: int
    memory: Hashable = None
    """For your own rules to use: for example, the direction that the walker faces."""
    held: int = 0
    """For the problem file's mechanics: the keys held, and the walls broken."""

    @property
    def cell(self) -> Cell:
        return self.row, self.column


class Rules:
    """Defines the start states, the moves from a state with their costs, and the goal.

    By default, the three methods do what the problem file says. Override those that differ.
    """

    height: int
    width: int
    numbers: dict[str, int]
    """The numbers that came with the grid, by name."""

    def __init__(self, board: Board, tiles: bytes) -> None:
        self.height, self.width = board.size
        self.numbers = board.numbers
        self._board = board
        self._symbols: Sequence[str] = board.problem.as_written(tiles)
        self._tiles = board.tiles or tiles

    def starts(self) -> Iterable[State]:
        return [State(*cell) for cell in self._starts]

    def moves(self, state: State) -> Iterable[tuple[State, float]]:
        """Yields each state that is one move away, with the move's cost, which is at least 0."""
        board = self._board
        for (down, right), cost in board.moves.items():
            row, column = state.row + down, state.column + right
            rule = self._rule_at(row, column)
            if rule.cost is None or ((down, right) in DIAGONALS and self._is_too_narrow(state, row, column)):
                continue
            # A State stores the difference from the first inventory, so that a user's start can leave it 0.
            held = board.after_entering(rule, state.held + board.held)
            if held is None:
                continue
            entered = State(row, column, state.memory, held - board.held)
            if rule.link == Link.FORCED:
                yield from self._jumps(entered, cost * rule.cost)
            else:
                yield entered, cost * rule.cost
        if self._rule_at(state.row, state.column).link == Link.OPTIONAL:
            yield from self._jumps(state, 0)

    def is_goal(self, state: State) -> bool:
        if self._wanted:
            held = state.held + self._board.held
            return (held & self._wanted) == self._wanted
        return (state.row, state.column) in self._goals

    def symbol(self, row: int, column: int) -> str:
        """Returns the cell as the input has it, or "" outside the grid."""
        is_inside = 0 <= row < self.height and 0 <= column < self.width
        return self._symbols[row * self.width + column] if is_inside else ""

    def is_open(self, row: int, column: int) -> bool:
        """Whether the cell is inside the grid and is not a wall. A wall that has a cost is open."""
        problem = self._board.problem
        symbol = self.symbol(row, column)
        is_wall = symbol == problem.wall and problem.has_walls
        return bool(symbol) and not is_wall

    def _is_too_narrow(self, state: State, row: int, column: int) -> bool:
        beside = (self._tiles[state.row * self.width + column], self._tiles[row * self.width + state.column])
        return beside.count(WALL) > self._board.most_walls_passed

    def _rule_at(self, row: int, column: int) -> TileRule:
        is_inside = 0 <= row < self.height and 0 <= column < self.width
        if not is_inside:
            return TileRule(cost=None)
        return self._board.tile_rules[self._tiles[row * self.width + column]]

    def _cells_of(self, tiles: Iterable[int]) -> Iterator[Cell]:
        for tile in tiles:
            at = -1
            while (at := self._tiles.find(tile, at + 1)) >= 0:
                yield divmod(at, self.width)

    def _jumps(self, state: State, spent: float) -> Iterator[tuple[State, float]]:
        portal = self._tiles[state.row * self.width + state.column]
        for row, column in self._cells_of([portal]):
            if (row, column) != state.cell:
                yield state._replace(row=row, column=column), spent + self._board.link_cost

    @cached_property
    def _starts(self) -> list[Cell]:
        by_tile = self._cells_of(tile for tile, rule in self._board.tile_rules.items() if rule.is_start)
        cells = [*by_tile, *(divmod(cell, self.width) for cell in self._board.starts)]
        return [cell for cell in cells if self._rule_at(*cell).cost is not None]

    @cached_property
    def _goals(self) -> set[Cell]:
        by_tile = self._cells_of(tile for tile, rule in self._board.tile_rules.items() if rule.is_goal)
        cells = {*by_tile, *(divmod(cell, self.width) for cell in self._board.goals)}
        return cells if self._board.start_can_be_goal else cells - set(self._starts)

    @cached_property
    def _wanted(self) -> int:
        tile_rules = self._board.tile_rules
        return sum(tile_rules[tile].unless for tile in set(self._tiles) if tile_rules[tile].is_wanted)
