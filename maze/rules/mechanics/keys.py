"""A door needs its key. Either keys are kept, or each key is picked up once and opens one door for good."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from mazefuzz.maze.code_spans import code
from mazefuzz.maze.key_types import Flag
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.rules.board import Board
from mazefuzz.maze.rules.mechanic import KeyErrors, Mechanic, PathTiles
from mazefuzz.maze.tiles import COLOUR, DOOR, DOORS, KEY, KEYS, ROLE

_FIRST_SPARE_TILE = 128


class Keys(Mechanic, frozen=True, kw_only=True):
    keys_used_up: Flag = False

    @classmethod
    def is_in(cls, table: Mapping[str, Any]) -> bool:
        return bool(table.get("keys")) or super().is_in(table)

    @property
    def is_plain(self) -> bool:
        return not self.keys_used_up

    @property
    def reads_cells(self) -> bool:
        return self.keys_used_up

    def key_errors(self, problem: MazeProblem) -> KeyErrors:
        if self.keys_used_up and not problem.doors:
            yield "keys_used_up", "has no meaning without doors"

    def apply_to(self, board: Board) -> None:
        if self.keys_used_up:
            _add_single_use_keys(board)
        else:
            _add_kept_keys(board)

    def counts(self, tiles: bytes, path_tiles: PathTiles) -> dict[str, int]:
        return {} if self.is_plain else {"doors passed": sum(map(path_tiles().count, DOORS))}

    def label(self, problem: MazeProblem) -> str:
        keys = "a key" if problem.colours == 1 else f"{problem.colours} keys"
        return f"{keys}, used up" if self.keys_used_up else keys

    def sentence(self, problem: MazeProblem) -> str:
        picking = f"You pick up a key ({code(problem.keys)}) by entering its cell"
        if not problem.doors:
            return f"{picking}."
        if self.keys_used_up:
            return (
                f"{picking}, once. A door ({code(problem.doors)}) takes one of its keys, and then stays open."
            )
        return f"{picking}, and keep it. You may enter a door ({code(problem.doors)}) only with its key."


def _add_kept_keys(board: Board) -> None:
    # A door subtracts from a counter that is always 0. So it blocks the way `unless` its key is held.
    empty_counter = board.new_counter(0, 0)
    for tile in sorted(board.tile_rules.keys() & KEYS):
        key = board.tile_rules[tile]
        key.change = key.unless = board.new_flag()
        key.is_wanted = board.problem.goal == "all-keys"
        if door := board.tile_rules.get(DOOR + COLOUR[tile]):
            door.change, door.unless = -empty_counter, key.unless


def _add_single_use_keys(board: Board) -> None:
    """Each key and each door becomes a tile of its own, with a flag for having been taken or opened."""
    tiles = bytearray(board.tiles)
    cells = [cell for cell, tile in enumerate(tiles) if ROLE[tile] in (KEY, DOOR)]
    colours = sorted({COLOUR[tiles[cell]] for cell in cells})
    in_hand = {colour: board.new_counter(0, tiles.count(KEY + colour)) for colour in colours}
    for spare, cell in enumerate(cells, _FIRST_SPARE_TILE):
        tile, flag = tiles[cell], board.new_flag()
        is_key = ROLE[tile] == KEY
        one_key = in_hand[COLOUR[tile]]
        change = flag + one_key if is_key else flag - one_key
        is_wanted = is_key and board.problem.goal == "all-keys"
        board.tile_rules[spare] = replace(
            board.tile_rules[tile], change=change, unless=flag, is_wanted=is_wanted
        )
        tiles[cell] = spare
    board.tiles = bytes(tiles)
