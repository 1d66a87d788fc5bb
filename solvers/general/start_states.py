"""What the compiled searches work out from a maze's tiles before they begin."""

import numpy as np

from mazefuzz.maze.system.jit import Bytes, Ints, Longs, inlined
from mazefuzz.maze.tiles import WALL
from mazefuzz.solvers.frame import framed
from mazefuzz.solvers.general import tables


@inlined
def framed_grid(tiles: bytes, settings: Longs, frame_tile: int) -> Bytes:
    return framed(tiles, settings[tables.HEIGHT], settings[tables.WIDTH], settings[tables.MARGIN], frame_tile)


@inlined
def link_portals(grid: Bytes, tile_rules: Longs) -> Ints:
    """Returns, for each portal, the next cell with the same tile. The last one links back to the first."""
    next_portal = np.empty(len(grid), np.int32)
    firsts = np.full(len(tile_rules), -1, np.int32)
    lasts = firsts.copy()
    for cell in range(len(grid)):
        tile = grid[cell]
        if tile_rules[tile, tables.LINK]:
            if firsts[tile] < 0:
                firsts[tile] = lasts[tile] = cell
            next_portal[lasts[tile]] = cell
            next_portal[cell] = firsts[tile]
            lasts[tile] = cell
    return next_portal


@inlined
def find_ends(
    grid: Bytes, settings: Longs, tile_rules: Longs, ends: Longs, starts: Ints
) -> tuple[int, Bytes, int]:
    """Fills `starts`. Returns their count, whether each cell is a goal, and the flags to collect, or 0."""
    is_goal = np.zeros(len(grid), np.uint8)
    count = wanted = 0
    for end in ends:
        if end < 0:
            starts[count] = -end
            count += 1
        else:
            is_goal[end] = 1
    for cell in range(len(grid)):
        role = tile_rules[grid[cell], tables.ROLE]
        if role:
            is_goal[cell] |= role & tables.IS_GOAL
            if role & tables.IS_WANTED:
                wanted |= tile_rules[grid[cell], tables.UNLESS]
            if role & tables.IS_START:
                starts[count] = cell
                count += 1
    if not settings[tables.START_CAN_BE_GOAL]:
        for cell in starts[:count]:
            is_goal[cell] = 0
    if settings[tables.FIRST_START_ONLY]:
        count = min(count, 1)
    return count, is_goal, wanted


@inlined
def count_open(grid: Bytes, tile_rules: Longs) -> int:
    count = 0
    for cell in range(len(grid)):
        count += tile_rules[grid[cell], tables.IS_OPEN]
    return count


@inlined
def walls_passed(grid: Bytes, cell: int, moves: Longs, move: int) -> int:
    one, other = grid[cell + moves[move, tables.ONE_SIDE]], grid[cell + moves[move, tables.OTHER_SIDE]]
    return int(one == WALL) + int(other == WALL)
