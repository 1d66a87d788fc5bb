"""Converts a Board to the arrays that the compiled searches read.

The searches work on a flat grid with a frame around it, so that no move needs a bounds check.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazefuzz.inputs.size import Size
from mazefuzz.maze.geometry import DIAGONALS
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.rules.board import Board, Link, TileRule
from mazefuzz.maze.system.jit import Longs

BLOCKED = 2**32
"""The cost of a tile that cannot be entered. It exceeds every label, which saves the search a branch."""
_MAX_LAYERS = 2**16

# The columns of `Arrays.tile_rules`. TileRule explains them.
IS_OPEN, CHANGE, UNLESS, LINK, ROLE, FLIPS = range(6)
# The values of the column LINK, as plain integers for compiled code.
FORCED, OPTIONAL = int(Link.FORCED), int(Link.OPTIONAL)
# The bits of the column ROLE.
IS_GOAL, IS_START, IS_WANTED = 1, 2, 4
# The columns of `Arrays.moves`: the offsets of the cell that a move enters, and of the two beside a diagonal.
OFFSET, ONE_SIDE, OTHER_SIDE = range(3)
# The indices of `Arrays.settings`. Most are fields of the Board.
HEIGHT, WIDTH, MARGIN = range(3)
HELD, GUARDS, MAX_LAYERS, MORE_IS_BETTER = range(3, 7)
START_CAN_BE_GOAL, LEAVING_COST, VISITS_ALL, MOST_WALLS_PASSED = range(7, 11)
LINK_COST, HAS_LINKS, HAZARD_DELAY, FIRST_START_ONLY, HAS_WHOLE_COSTS = range(11, 16)


Costs = NDArray[Any]
"""Of whole or of real numbers. Numba compiles a search once for each."""


class Arrays(NamedTuple):
    """Pass these as separate arguments: arrays enter compiled code far faster than a tuple does."""

    settings: Longs
    tile_rules: Longs
    """One row for each tile. The last row is for the frame."""
    moves: Longs
    costs: Costs
    """For each move and each tile that it enters. The last row is for starting on the tile."""
    ends: Longs
    """The cells that are starts (negated) or goals by their position, whatever their tile is."""


class Tables(NamedTuple):
    tiles: bytes
    """The tiles to search, or empty if they are the maze's own."""
    arrays: Arrays
    hazard: "Tables | None"
    board: Board

    @property
    def margin(self) -> int:
        """The thickness of the frame."""
        return int(self.arrays.settings[MARGIN])


def tables_of(maze: Maze) -> Tables:
    tiles = maze.tiles if maze.problem.reads_cells else b""
    return _tables_for(maze.problem, maze.height, maze.width, maze.numbers, tiles)


@lru_cache(maxsize=4096)
def _tables_for(
    problem: MazeProblem, height: int, width: int, numbers: tuple[int, ...], tiles: bytes
) -> Tables:
    return tabulate(Board.of(problem, Size(height, width), numbers, tiles))


def tabulate(board: Board) -> Tables:
    margin = board.problem.reach
    width = board.size.width
    stride = width + 2 * margin
    frame_tile = max(board.tile_rules) + 1
    rules = [board.tile_rules.get(tile, TileRule(cost=None)) for tile in range(frame_tile + 1)]
    moves = [
        (down * stride + right, *((down * stride, right) if (down, right) in DIAGONALS else (0, 0)))
        for down, right in board.moves
    ]
    costs = [
        [BLOCKED if rule.cost is None else factor * rule.cost for rule in rules]
        for factor in (*board.moves.values(), board.pays_for_start)
    ]
    rows, columns = np.divmod(np.array([*board.starts, *board.goals], np.int64), width)
    ends = (rows + margin) * stride + columns + margin
    ends[: len(board.starts)] *= -1
    arrays = Arrays(
        settings=_settings(board, margin),
        tile_rules=np.array([_row(rule) for rule in rules], np.int64),
        moves=np.array(moves, np.int64).reshape(-1, 3),
        costs=np.array(costs, np.float64 if board.problem.has_real_costs else np.int64),
        ends=ends,
    )
    hazard = tabulate(board.hazard) if board.hazard else None
    return Tables(tiles=board.tiles, arrays=arrays, hazard=hazard, board=board)


def _settings(board: Board, margin: int) -> Longs:
    values = {
        HEIGHT: board.size.height,
        WIDTH: board.size.width,
        MARGIN: margin,
        HELD: board.held,
        GUARDS: board.guards,
        MAX_LAYERS: min(board.max_inventories, _MAX_LAYERS),
        MORE_IS_BETTER: board.more_is_better,
        START_CAN_BE_GOAL: board.start_can_be_goal,
        LEAVING_COST: board.leaving_cost,
        VISITS_ALL: board.visits_all,
        LINK_COST: board.link_cost,
        HAS_LINKS: any(rule.link != Link.NONE for rule in board.tile_rules.values()),
        HAZARD_DELAY: board.hazard_delay,
        FIRST_START_ONLY: board.first_start_only,
        MOST_WALLS_PASSED: board.most_walls_passed,
        HAS_WHOLE_COSTS: not board.problem.has_real_costs,
    }
    return np.array([values[index] for index in range(len(values))], np.int64)


def _row(rule: TileRule) -> tuple[int, ...]:
    role = IS_GOAL * rule.is_goal | IS_START * rule.is_start | IS_WANTED * rule.is_wanted
    return rule.cost is not None, rule.change, rule.unless, rule.link, role, rule.flips
