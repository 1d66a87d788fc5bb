"""The compiled search of any Board. It knows no mechanic, only the tables that the mechanics fill.

States with the current cost wait in one queue, states that cost 1 more in a second, and all others in a heap.
So it is a breadth-first search if every move costs 1, a 0-1 search if some are free, and otherwise Dijkstra.
The main loop is one long function because calls between its parts would slow it down.
"""

import heapq
from typing import NamedTuple

import numpy as np

from mazefuzz.maze.system.jit import Ints, Longs, compiled_meanwhile, signed, unsigned
from mazefuzz.solvers.general import tables
from mazefuzz.solvers.general.layers import FULL, UNKNOWN, layer_after, new_layers
from mazefuzz.solvers.general.start_states import (
    count_open,
    find_ends,
    framed_grid,
    link_portals,
    walls_passed,
)
from mazefuzz.solvers.general.tables import Costs
from mazefuzz.solvers.state_limit import OVERFLOW

# What the caller needs. For ANSWER, the search skips a state if it has been there with a better inventory.
ANSWER, STATES, PATHS = range(3)
_MAX_COST = 2**30
_JUMPED = 0
"""Stands in `Layers.transitions` for an optional portal whose jumps have been offered."""


class Found(NamedTuple):
    steps: float
    """The answer, or -1, or OVERFLOW."""
    goal: int
    """The state that gave the answer, or -1."""
    states: int
    labels: Costs
    parents: Ints
    """For each state, the state before it. Only a search for PATHS fills this."""
    origins: Longs
    """See `Layers.origins`."""


@compiled_meanwhile
def search(
    tiles: bytes,
    settings: Longs,
    tile_rules: Longs,
    moves: Longs,
    costs: Costs,
    ends: Longs,
    hazard: Costs,
    limit: int,
    needs: int,
) -> Found:
    """`hazard` has the hazard's arrival time at each cell, or is empty. The labels get its type."""
    grid = framed_grid(tiles, settings, len(tile_rules) - 1)
    size, link_cost = len(grid), settings[tables.LINK_COST]
    layers = new_layers(size, settings, len(tile_rules), hazard, limit)
    labels, inventories, transitions = layers.labels, layers.inventories, layers.transitions
    # An array that is not needed is an empty slice, which has the right type and needs no allocation.
    next_portal = link_portals(grid, tile_rules) if settings[tables.HAS_LINKS] else layers.slots[:0]
    parents = np.empty(len(labels), np.int32) if needs == PATHS else layers.slots[:0]
    prunes = settings[tables.MORE_IS_BETTER] and needs == ANSWER
    best_held = np.full(size, -1, np.int64) if prunes else ends[:0]
    queue, next_queue = np.empty(len(labels), np.int32), np.empty(len(labels), np.int32)
    level = last_level = 0 * costs[0, 0]
    heap = [(level, 0)][:0]  # Numba needs the example to infer the type.
    # Between two levels that are 1 apart, there may be others if costs are real.
    next_queue_cost = 1 if settings[tables.HAS_WHOLE_COSTS] else -1
    most_walls = settings[tables.MOST_WALLS_PASSED]
    queue_length = next_length = visited = 0

    def offer(state: int, cost: float, parent: int) -> None:
        nonlocal queue_length, next_length
        if level + cost < labels[unsigned(state)]:
            labels[unsigned(state)] = level + cost
            if cost == next_queue_cost:
                next_queue[unsigned(next_length)] = state
                next_length += 1
            elif cost == 0:
                queue[unsigned(queue_length)] = state
                queue_length += 1
            else:
                heapq.heappush(heap, (level + cost, state))
            if needs == PATHS:
                parents[unsigned(state)] = parent

    # `next_queue` doubles as the list of starts. An offer only overwrites a start that has been read.
    start_count, is_goal, wanted = find_ends(grid, settings, tile_rules, ends, next_queue)
    for index in range(start_count):
        start = signed(next_queue[index])
        offer(start, costs[-1, grid[start]], -1)

    answer, goal = level - 1, -1
    while True:
        head = 0
        while head < queue_length and answer == -1:
            state = signed(queue[unsigned(head)])
            head += 1
            if labels[unsigned(state)] != level:
                continue  # A cheaper way to this state was found after it was queued.
            layer = 0 if state < size else signed(np.uint32(state) // np.uint32(size))
            base = layer * size
            cell, held = state - base, inventories[unsigned(layer)]
            if prunes:
                if held <= best_held[unsigned(cell)]:
                    continue
                best_held[unsigned(cell)] = held
            visited += 1
            last_level = level
            if is_goal[unsigned(cell)] or (wanted and (held & wanted) == wanted):
                answer, goal = level + settings[tables.LEAVING_COST], state
                break
            for move in range(len(moves)):
                near = cell + moves[move, tables.OFFSET]
                tile = grid[unsigned(near)]
                if most_walls < 2 and walls_passed(grid, cell, moves, move) > most_walls:
                    continue
                cost, target = costs[unsigned(move), tile], base + near
                if tile_rules[tile, tables.CHANGE]:
                    next_layer = transitions[unsigned(layer), tile]
                    if next_layer == UNKNOWN:
                        next_layer = layer_after(layers, layer, near, tile, tile_rules, settings, hazard)
                    if next_layer < 0:
                        if next_layer == FULL:
                            answer = OVERFLOW
                        continue
                    target = next_layer * size + near
                elif len(next_portal) and tile_rules[tile, tables.LINK] == tables.FORCED:
                    if len(hazard) and level + cost >= hazard[near] + settings[tables.HAZARD_DELAY]:
                        continue
                    target, cost = base + next_portal[near], cost + link_cost
                offer(target, cost, state)
            tile = grid[unsigned(cell)]
            may_jump = len(next_portal) > 0 and tile_rules[tile, tables.LINK] == tables.OPTIONAL
            if may_jump and transitions[layer, tile] != _JUMPED:
                # The first portal of a letter to be reached is the nearest, so no later jump can be better.
                transitions[layer, tile] = _JUMPED
                twin = signed(next_portal[cell])
                while twin != cell:
                    offer(base + twin, link_cost, state)
                    twin = signed(next_portal[twin])
        if level > _MAX_COST:
            answer = OVERFLOW
        if answer != -1 or not (next_length or len(heap)):
            break
        level = level + 1 if next_length else heap[0][0]
        queue, next_queue = next_queue, queue
        queue_length, next_length = next_length, 0
        while len(heap) and heap[0][0] == level:
            queue[queue_length] = heapq.heappop(heap)[1]
            queue_length += 1

    if settings[tables.VISITS_ALL] and answer == -1 and visited == count_open(grid, tile_rules):
        answer = last_level
    layer_count = layers.used[0]
    return Found(
        steps=answer,
        goal=goal,
        states=visited,
        labels=labels[: layer_count * size],
        parents=parents,
        origins=layers.origins[:layer_count],
    )


@compiled_meanwhile
def answer_of(
    tiles: bytes,
    settings: Longs,
    tile_rules: Longs,
    moves: Longs,
    costs: Costs,
    ends: Longs,
    hazard: Costs,
    limit: int,
) -> float:
    """Returns only the answer, which saves the cost of passing arrays back to Python."""
    return search(tiles, settings, tile_rules, moves, costs, ends, hazard, limit, signed(ANSWER)).steps
