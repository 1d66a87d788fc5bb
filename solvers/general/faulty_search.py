"""A search of a Board as contestants write it, with switches for the mistakes that they make.

The diagnosis of a wrong answer looks for the switches under which this search gives the same answer.
"""

import heapq
from typing import NamedTuple

import numpy as np

from mazefuzz.maze.system.jit import Bytes, Longs, compiled, inlined, signed
from mazefuzz.maze.tiles import FLOOR, WALL
from mazefuzz.solvers.general import tables
from mazefuzz.solvers.general.layers import UNREACHED
from mazefuzz.solvers.general.start_states import (
    count_open,
    find_ends,
    framed_grid,
    link_portals,
    walls_passed,
)
from mazefuzz.solvers.general.tables import Costs

# The values of `Behaviour.order`, `remembers`, `shares_with` and `goal_needs`.
CHEAPEST, QUEUE, STACK, FREE_MOVES_FIRST, HOLDERS_FIRST = range(5)
STATE, CELL, COUNT_OF_KEYS = range(3)
NOBODY, SIBLINGS, EVERYONE = range(3)
NOTHING, EVERY_KEY, NO_WALL_LEFT = range(3)

TOO_LONG = -(2**40)
"""Is returned in place of an answer if the search gave up."""
_MAX_PUSHES = 100_000


class Behaviour(NamedTuple):
    """The defaults give a correct search."""

    order: int = CHEAPEST
    """Which waiting state is taken next."""
    remembers: int = STATE
    """What the set of visited states is keyed by."""
    improves: bool = True
    """Whether a state is queued again when a cheaper way to it is found."""
    allows_ties: bool = False
    """Whether it is also queued again at the same cost, if the inventory differs."""
    shares_with: int = NOBODY
    """Which other states also get what one state picks up or spends."""
    restarts_at_keys: bool = False
    """Whether picking up a key empties the queue."""
    ends_turn_at_keys: bool = False
    """Whether such a restart also skips the remaining moves of the current state."""
    goal_needs: int = NOTHING
    takes_last_goal: bool = False
    marks_start: bool = True
    checks_start: bool = True
    """Whether it checks that the start is not a wall."""
    wraps: bool = False
    """Whether a step off the top or the left comes back on the other side, like a negative index."""
    fears_unreached: bool = False
    """Whether it treats a cell that the hazard never reaches as already reached."""
    needs_every_cell: bool = True


@inlined
def _remembered(held: int, remembers: int) -> int:
    """Returns what the visited set keeps of the inventory."""
    if remembers == STATE:
        return held
    bit_count = 0
    rest = held if remembers == COUNT_OF_KEYS else 0
    while rest:
        rest &= rest - 1
        bit_count += 1
    return bit_count


@inlined
def _priority(
    order: int, pushes: int, cost: float, is_free: bool, holds_something: bool
) -> tuple[float, int]:
    """The lowest is taken first. With it, one heap can act as a queue, a stack or a deque."""
    goes_to_front = (
        order == STACK
        or (order == FREE_MOVES_FIRST and is_free)
        or (order == HOLDERS_FIRST and holds_something)
    )
    rank = cost if order == CHEAPEST else 0 * cost
    position = -pushes if goes_to_front else pushes
    return rank, position


@inlined
def _wrapped(cell: int, settings: Longs) -> int:
    height, width, margin = settings[tables.HEIGHT], settings[tables.WIDTH], settings[tables.MARGIN]
    stride = width + 2 * margin
    row, column = divmod(cell, stride)
    down = height if row < margin else 0
    right = width if column < margin else 0
    return signed(cell + down * stride + right)


@inlined
def _is_done(held: int, is_goal: bool, wanted: int, goal_needs: int, wall_change: int, guards: int) -> bool:
    has_every_key = (held & wanted) == wanted
    if goal_needs == NOTHING:
        return is_goal or (wanted != 0 and has_every_key)
    if goal_needs == EVERY_KEY:
        return is_goal and has_every_key
    can_break_a_wall = ((held + wall_change) & guards) == guards
    return is_goal and not can_break_a_wall


@compiled
def search(
    tiles: bytes,
    settings: Longs,
    tile_rules: Longs,
    moves: Longs,
    costs: Costs,
    ends: Longs,
    hazard: Costs,
    behaviour: Behaviour,
) -> float:
    """Returns what such a program would print: an answer, or -1, or TOO_LONG."""
    grid: Bytes = framed_grid(tiles, settings, len(tile_rules) - 1)
    next_portal, starts = link_portals(grid, tile_rules), np.empty(len(grid), np.int32)
    start_count, is_goal, wanted = find_ends(grid, settings, tile_rules, ends, starts)
    guards, first_held = settings[tables.GUARDS], settings[tables.HELD]
    wall_change = tile_rules[WALL, tables.CHANGE]
    # Numba needs an example element to infer each of these types.
    free: float = 0 * costs[0, 0]
    highest_cost = free
    pending = [(free, 0, free, 0, 0)][:0]  # An entry is (rank, position, cost, cell, held).
    best, offered = {(-1, 0): free}, {(-1, 0): free}
    pushes = shared = visited = 0

    def offer(cell: int, held: int, cost: float, is_free: bool) -> bool:
        nonlocal pushes
        is_start = pushes < start_count
        visit = cell, _remembered(held, behaviour.remembers)
        is_new = visit not in best or (behaviour.improves and cost < best[visit])
        is_tie = behaviour.allows_ties and not is_new and cost == best[visit] and (cell, held) not in offered
        is_late = len(hazard) > 0 and cost >= hazard[cell] + settings[tables.HAZARD_DELAY]
        is_feared = behaviour.fears_unreached and not is_start and hazard[cell] == UNREACHED
        if is_late or is_feared or not (is_new or is_tie):
            return False
        if behaviour.marks_start or not is_start:
            best[visit] = offered[cell, held] = cost
        pushes += 1
        rank, position = _priority(behaviour.order, pushes, cost, is_free, held != first_held)
        heapq.heappush(pending, (rank, position, cost, cell, held))
        return True

    for index in range(start_count):
        start = signed(starts[index])
        if tile_rules[grid[start], tables.IS_OPEN]:
            offer(start, first_held, costs[-1, grid[start]], False)
        elif not behaviour.checks_start:
            offer(start, first_held, costs[-1, FLOOR], False)

    answer = free - 1
    while len(pending) and pushes < _MAX_PUSHES:
        _, _, cost, cell, held = heapq.heappop(pending)
        visit = cell, _remembered(held, behaviour.remembers)
        if visit in best and cost > best[visit]:
            continue
        highest_cost = max(highest_cost, cost)
        visited += 1
        is_open_goal = is_goal[cell] != 0 and tile_rules[grid[cell], tables.IS_OPEN] != 0
        is_done = _is_done(held, is_open_goal, wanted, behaviour.goal_needs, wall_change, guards)
        if is_done and visit in best:
            answer = cost + signed(settings[tables.LEAVING_COST])
            if not behaviour.takes_last_goal:
                return answer
        for move in range(len(moves)):
            near = cell + moves[move, tables.OFFSET]
            if behaviour.wraps:
                near = _wrapped(near, settings)
            tile = grid[near]
            new_held = held
            if not held & tile_rules[tile, tables.UNLESS]:
                new_held += tile_rules[tile, tables.CHANGE]
            if not tile_rules[tile, tables.IS_OPEN] or (new_held & guards) != guards:
                continue
            if walls_passed(grid, cell, moves, move) > settings[tables.MOST_WALLS_PASSED]:
                continue
            new_held ^= tile_rules[tile, tables.FLIPS]
            move_cost = costs[move, tile]
            if behaviour.shares_with == EVERYONE:
                shared |= new_held
                new_held = shared
            if tile_rules[tile, tables.LINK] == tables.FORCED:
                near = signed(next_portal[near])
                move_cost += settings[tables.LINK_COST]
            is_queued = offer(near, new_held, cost + move_cost, move_cost == 0)
            if not is_queued or new_held == held:
                continue
            if behaviour.restarts_at_keys:
                newest = [entry for entry in pending if abs(entry[1]) == pushes]
                pending[:] = newest
                if behaviour.ends_turn_at_keys:
                    break
            if behaviour.shares_with == SIBLINGS:
                held = new_held
        if tile_rules[grid[cell], tables.LINK] == tables.OPTIONAL:
            twin = signed(next_portal[cell])
            while twin != cell:
                offer(twin, held, cost + settings[tables.LINK_COST], False)
                twin = signed(next_portal[twin])
    if len(pending):
        return TOO_LONG
    if settings[tables.VISITS_ALL] and (
        visited == count_open(grid, tile_rules) or not behaviour.needs_every_cell
    ):
        return highest_cost
    return answer
