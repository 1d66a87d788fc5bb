"""An A* search over (last key taken, keys held), for mazes with too many sets of keys for a layer each.

Corridors are collapsed to distances between marks, so a state costs a few bytes and not a whole layer.
"""

import heapq
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazefuzz.inputs.errors import TooManyStatesError
from mazefuzz.maze.geometry import Cell
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.system.jit import Bytes, Ints, Longs, compiled, inlined
from mazefuzz.maze.tiles import COLOUR, DOOR, EXIT, FLOOR, KEY, KEYS, ROLE, START, WALL
from mazefuzz.solvers.frame import sides, unframed
from mazefuzz.solvers.keys.dead_ends import forks
from mazefuzz.solvers.keys.tour_bound import FAR, TourBound, estimate, tour_bound
from mazefuzz.solvers.state_limit import OVERFLOW, STATE_LIMIT

LANDMARK_STATE_LIMIT = 2_000_000
MARK_LIMIT = 128


class _Graph(NamedTuple):
    """Its nodes are the marks, and the forks: the cells at which dead ends with keys branch off."""

    tiles: Longs
    direct: Longs
    """The steps between two nodes, over floor that has no other node on it."""
    bits: Longs
    """For each key, its bit in a set of keys. It is 0 for other nodes."""
    branching: Longs
    """For each node, the keys whose dead ends begin there."""
    peers: Longs
    """For each key, all keys whose dead ends begin at the same fork."""


def shortest_path(maze: Maze) -> list[Cell]:
    """Returns the cells of a shortest path, or [] if there is none."""
    grid = np.frombuffer(maze.tiles, np.uint8).reshape(maze.height, maze.width)
    board, stride = np.pad(grid, 1).reshape(-1), maze.width + 2
    marks = np.flatnonzero((board != WALL) & (board != FLOOR))
    if len(marks) > MARK_LIMIT:
        raise TooManyStatesError(
            f"this maze is past the limit of {STATE_LIMIT:,} states, and has over {MARK_LIMIT} marks"
        )
    all_keys = maze.problem.goal == "all-keys"
    node_cells, graph = _collapse(board, stride, marks, all_keys)
    stops = _search(graph, tour_bound(graph.tiles, graph.direct, all_keys), all_keys, LANDMARK_STATE_LIMIT)
    if not len(stops):
        return []
    if stops[0] == OVERFLOW:
        raise TooManyStatesError(
            f"this maze is past the limit of {LANDMARK_STATE_LIMIT:,} (key, keys held) states"
        )
    return [unframed(cell, maze.width) for cell in _path_through(board, stride, node_cells[stops].tolist())]


def _path_through(board: Bytes, stride: int, stops: list[int]) -> list[int]:
    """Joins the stops by shortest ways. The key at each stop opens its doors for the rest of the path."""
    path = stops[:1]
    passable = (board == FLOOR) | (board == START)
    for source, target in pairwise(stops):
        tile = board[source]
        if tile in KEYS:
            passable |= (board == tile) | (board == DOOR + COLOUR[tile])
        steps_left = _steps_from(board, stride, target, passable)
        while path[-1] != target:
            here = path[-1]
            closer = (
                here + move for move in sides(stride) if steps_left[here + move] == steps_left[here] - 1
            )
            path.append(next(near for near in closer if passable[near] or near == target))
    return path


def _collapse(board: Bytes, stride: int, marks: Longs, all_keys: bool) -> tuple[Longs, _Graph]:
    """Returns the cell of each node, and the graph. A key has a fork only if every key must be collected."""
    needed_keys = marks[np.isin(board[marks], KEYS) & all_keys]
    fork_cells = forks(board, stride, needed_keys)
    cells = np.union1d(marks, fork_cells)
    floor = board == FLOOR
    floor[cells] = False
    direct = np.array([_steps_from(board, stride, cell, floor)[cells] for cell in cells.tolist()], np.int64)
    tiles = board[cells].astype(np.int64)
    bits = np.array([1 << COLOUR[tile] if ROLE[tile] == KEY else 0 for tile in tiles], np.int64)
    branching, peers = np.zeros_like(bits), np.zeros_like(bits)
    key_nodes, fork_nodes = np.searchsorted(cells, needed_keys), np.searchsorted(cells, fork_cells)
    np.bitwise_or.at(branching, fork_nodes, bits[key_nodes])
    peers[key_nodes] = branching[fork_nodes]
    return cells, _Graph(tiles=tiles, direct=direct, bits=bits, branching=branching, peers=peers)


@compiled
def _steps_from(board: Bytes, stride: int, source: int, passable: NDArray[np.bool_]) -> Ints:
    """Returns the distance to each cell. A cell that is not `passable` can be reached, but not passed."""
    steps = np.full(len(board), FAR, np.int32)
    steps[source] = 0
    queue = [source]
    for cell in queue:
        for move in sides(stride):
            near = cell + move
            if board[near] != WALL and steps[near] == FAR:
                steps[near] = steps[cell] + 1
                if passable[near]:
                    queue.append(near)
    return steps


@inlined
def _is_passable(tile: int, held: int) -> bool:
    if ROLE[tile] in (KEY, DOOR):
        return (held >> COLOUR[tile]) & 1 == 1
    return tile in (START, FLOOR)


@inlined
def _reach(
    graph: _Graph, neighbours: list[Longs], source: int, held: int, steps: Longs, passed: Longs
) -> None:
    """Runs Dijkstra's algorithm from `source`, through open doors and keys that are already held.

    For each node, `steps` gets its distance, and `passed` gets the keys whose forks are on the way to it.
    """
    tiles, direct, branching = graph.tiles, graph.direct, graph.branching
    steps[:] = FAR
    steps[source], passed[source] = 0, branching[source]
    pending, count = np.full(len(tiles), source), 1
    while count:
        nearest = 0
        for index in range(count):
            if steps[pending[index]] < steps[pending[nearest]]:
                nearest = index
        here = pending[nearest]
        count -= 1
        pending[nearest] = pending[count]
        for other in neighbours[here]:
            if steps[here] + direct[here, other] < steps[other]:
                if steps[other] == FAR and _is_passable(tiles[other], held):
                    pending[count] = other
                    count += 1
                steps[other] = steps[here] + direct[here, other]
                passed[other] = passed[here] | branching[other]


@compiled
def _search(graph: _Graph, bound: TourBound, all_keys: bool, limit: int) -> Longs:
    """Returns the nodes at which a best walk starts, takes each key and ends; or []; or [OVERFLOW].

    A state is (node, keys held, key skipped). A walk may pass the fork of only one key that it could take,
    and must then take that key last. `dead_ends` explains why this loses no best walk.
    """
    tiles, direct, bits, peers = graph.tiles, graph.direct, graph.bits, graph.peers
    neighbours = [np.flatnonzero(direct[node] < FAR) for node in range(len(tiles))]
    wanted = bits.sum()  # If all keys are wanted, no two have the same colour.
    steps, passed = np.empty_like(tiles), np.empty_like(tiles)
    start = (np.flatnonzero(tiles == START)[0], 0, 0)
    known = {start: (0, start)}  # Maps a state to its steps and the state before it.
    heap = [(0, 0, start)]  # The steps are negated, so that the longer walk wins among equal estimates.
    while heap:
        _, negated_steps, state = heapq.heappop(heap)
        node, held, skipped = state
        walked = -negated_steps
        if walked > known[state][0]:
            continue
        is_goal = held == wanted if all_keys else tiles[node] == EXIT
        if is_goal:
            stops = [node]
            while state != start:
                state = known[state][1]
                stops.append(state[0])
            return np.array(stops[::-1])
        _reach(graph, neighbours, node, held, steps, passed)
        available = 0
        for other in range(len(tiles)):
            if steps[other] < FAR:
                available |= bits[other] & ~held
        for other in range(len(tiles)):
            is_new_key = (bits[other] & ~held) != 0
            if steps[other] == FAR or not (is_new_key or tiles[other] == EXIT):
                continue
            # The keys of one fork are taken in the order of their bits, so higher bits are not skipped.
            later = peers[other] & -bits[other]
            new_skipped = skipped | (passed[other] & available & ~later)
            new_held = held | bits[other]
            skips_several = (new_skipped & (new_skipped - 1)) != 0
            takes_skipped_too_soon = (new_skipped & new_held) != 0 and new_held != wanted
            if skips_several or takes_skipped_too_soon:
                continue
            following, new_walked = (other, new_held, new_skipped), walked + steps[other]
            if following not in known or new_walked < known[following][0]:
                known[following] = (new_walked, state)
                rest = estimate(bound, tiles, other, new_held) if all_keys else 0
                heapq.heappush(heap, (new_walked + rest, -new_walked, following))
        if len(known) > limit:
            return np.array([OVERFLOW])
    return np.empty(0, np.int64)
