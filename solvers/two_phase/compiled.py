"""A compiled copy of `port`, which handles the same queue entries in the same order. Read `port` first.

Tests check that the two give the same outcome and the same count of work. A queue entry is one integer: the
steps in the high bits, and the cell in the low bits. A stop is a negative code that ends the run.
"""

import numpy as np

from mazefuzz.maze.grid import Maze
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.outcome import Outcome
from mazefuzz.maze.system.jit import Bytes, Longs, compiled, inlined, unsigned
from mazefuzz.maze.tiles import DOOR, EXIT, KEY, START, WALL
from mazefuzz.solvers.frame import find, framed
from mazefuzz.solvers.two_phase.port import (
    ARRAY_SIDE,
    BLOW_UP,
    FAR,
    HANG,
    NESTED_WORK,
    PANIC,
    TOO_SLOW,
    Allowance,
)

HUNG, PANICKED, BLEW_UP, TIMED_OUT = -2, -3, -4, -5
STOPS = {HUNG: HANG, PANICKED: PANIC, BLEW_UP: BLOW_UP, TIMED_OUT: TOO_SLOW}
OUTSIDE = 255
"""A board cell below or right of the maze, which the original's bounds let it read."""
_SPARE_ENTRIES = 8
_CELL_BITS = 24
_CELL_MASK = (1 << _CELL_BITS) - 1


class CompiledTwoPhase:
    """It reuses its queues between mazes, so only one thread may use it."""

    def __init__(self, problem: MazeProblem) -> None:
        self._allowance = Allowance.of(problem)
        # These are two ring buffers: one for a search, and one for the search nested in it.
        power_of_two = 1 << (self._allowance.queue + _SPARE_ENTRIES).bit_length()
        self._queues = np.empty((2, power_of_two), np.int64)

    def __call__(self, maze: Maze) -> Outcome:
        answer, work = self.run(maze)
        return STOPS[answer]._replace(cost=work) if answer in STOPS else Outcome(answers=(answer,), cost=work)

    def run(self, maze: Maze) -> tuple[int, int]:
        """Returns the answer or the stop, and the work."""
        return _run(maze.tiles, maze.height, maze.width, self._queues, *self._allowance)


@inlined
def _mark_outside(board: Bytes, height: int, width: int) -> None:
    stride = width + 2
    for row in range(1, height + 1):
        board[row * stride + width + 1] = OUTSIDE if width < ARRAY_SIDE else WALL
    for column in range(1, width + 1):
        board[(height + 1) * stride + column] = OUTSIDE if height < ARRAY_SIDE else WALL


@inlined
def combine(keyless: int, keyed: int) -> int:
    """Returns the result of the whole program, given the result or stop of each of its two searches."""
    if keyless < -1:
        return keyless
    return keyed if keyless == -1 or keyed < keyless else keyless


@inlined
def _slot(queue: Longs, position: int) -> int:
    return unsigned(position & (len(queue) - 1))


@inlined
def _expand(unvisited: Bytes, stride: int, entry: int, queue: Longs, tail: int) -> int:
    """Queues the entry's neighbours. Returns the new tail, negated if a step left the maze."""
    for move in (1, stride, -1, -stride):
        near = entry + move
        # Always writing, but only sometimes advancing, avoids a branch that cannot be predicted.
        queue[_slot(queue, tail)] = near + (1 << _CELL_BITS)
        free = unvisited[np.uint64(near & _CELL_MASK)]
        if free == OUTSIDE:
            return -tail
        tail += free
    return tail


@inlined
def _unmark(board: Bytes, unvisited: Bytes, blocked: int) -> None:
    for cell in range(len(board)):
        tile = board[cell]
        unvisited[cell] = OUTSIDE if tile == OUTSIDE else (tile != WALL) & (tile != blocked)


@inlined
def _walk(
    board: Bytes,
    stride: int,
    start: int,
    goal: int,
    blocked: int,
    unvisited: Bytes,
    queue: Longs,
    limits: tuple[int, int],
    work: int,
) -> tuple[int, int]:
    """Returns the steps to `goal` (or -1, or a stop), and the work so far."""
    max_work, max_queue = limits
    _unmark(board, unvisited, blocked)
    queue[0] = start
    head, tail = 0, 1
    result = -1
    while head < tail:
        if tail - head > max_queue:
            return BLEW_UP, work + tail - 1
        if work + tail - 1 > max_work:
            return TIMED_OUT, work + tail - 1
        entry = queue[_slot(queue, head)]
        head += 1
        cell = np.uint64(entry & _CELL_MASK)
        unvisited[cell] = 0
        if board[cell] == goal:
            result = entry >> _CELL_BITS
            break
        tail = _expand(unvisited, stride, entry, queue, tail)
        if tail < 0:
            return PANICKED, work - tail - 1
    return result, work + tail - 1


@inlined
def _with_key(
    board: Bytes,
    stride: int,
    start: int,
    unvisited: Bytes,
    nested: Bytes,
    queue: Longs,
    nested_queue: Longs,
    limits: tuple[int, int],
    work: int,
) -> tuple[int, int]:
    """Runs the second search. Returns its result, and the work so far."""
    max_work, max_queue = limits
    _unmark(board, unvisited, WALL)
    queue[0] = start
    head, tail = 0, 1
    key = searched_from = -1
    onward = onward_work = requeued_in_a_row = 0
    while head < tail:
        if tail - head > max_queue:
            return BLEW_UP, work
        if work > max_work:
            return TIMED_OUT, work
        entry = queue[_slot(queue, head)]
        head += 1
        cell = np.uint64(entry & _CELL_MASK)
        unvisited[cell] = 0
        tile = board[cell]
        if tile == DOOR and key < 0:
            if head == tail:
                break
            queue[_slot(queue, tail)] = entry
            tail += 1
            work += 1
            requeued_in_a_row += 1
            if requeued_in_a_row > tail - head:
                return HUNG, work
            continue
        requeued_in_a_row = 0
        if tile == DOOR:
            work += NESTED_WORK
            # The nested search depends on the key's cell alone, so a repeat is only counted.
            if searched_from != key & _CELL_MASK:
                searched_from = key & _CELL_MASK
                onward, after = _walk(
                    board, stride, searched_from, DOOR, WALL, nested, nested_queue, limits, work
                )
                if onward < -1:
                    return onward, after
                onward_work, work = after - work, after
            else:
                work += onward_work
            key_steps = key >> _CELL_BITS
            go_on = key_steps + (FAR if onward == -1 else onward)
            go_back = 2 * key_steps + (entry >> _CELL_BITS)
            entry = (min(go_on, go_back) << _CELL_BITS) | (entry & _CELL_MASK)
        elif tile == KEY:
            key = entry
        elif tile == EXIT:
            return entry >> _CELL_BITS, work
        new_tail = _expand(unvisited, stride, entry, queue, tail)
        work += abs(new_tail) - tail
        if new_tail < 0:
            return PANICKED, work
        tail = new_tail
    return -1, work


@compiled
def _run(
    tiles: bytes, height: int, width: int, queues: Longs, max_work: int, max_queue: int
) -> tuple[int, int]:
    limits = max_work, max_queue
    board = framed(tiles, height, width)
    _mark_outside(board, height, width)
    stride, start = width + 2, find(board, START)
    unvisited, nested = np.empty_like(board), np.empty_like(board)
    keyless, work = _walk(board, stride, start, EXIT, DOOR, unvisited, queues[0], limits, 0)
    if keyless < -1:
        return keyless, work
    keyed, work = _with_key(board, stride, start, unvisited, nested, queues[0], queues[1], limits, work)
    return combine(keyless, keyed), work
