"""The compiled sweep of the built-in solvers, for mazes with one exit and one colour of key.

To each of these solvers the exit is only a place to stop. So one search of a board without an exit
gives the outcome of every maze that has the exit on one of its floor cells, and each is judged.
"""

from typing import NamedTuple

import numpy as np

from mazefuzz.fuzz.mazes.enumeration import advance
from mazefuzz.inputs.size import Size
from mazefuzz.maze.system.jit import Bytes, Ints, Longs, compiled_in_place, inlined, signed, unsigned
from mazefuzz.maze.tiles import DOOR, EXIT, FLOOR, KEY, START, WALL
from mazefuzz.oracles.bitboard import first_arrivals, hanging_exits
from mazefuzz.solvers.keys.state_search import flood
from mazefuzz.solvers.three_leg import answer_everywhere
from mazefuzz.solvers.two_phase.bits import BitBoard, Workspace, answer_at_exits
from mazefuzz.solvers.two_phase.compiled import HUNG

TWO_PHASE, EXACT, THREE_LEG, GIVEN = range(4)
"""Where the answers come from. With GIVEN, the caller has put them in `Scratch.answers`."""
# These are rows of the table of failures. Rows 0 to 3 are for two-phase's failure codes, -2 to -5.
TOO_LONG, TOO_SHORT, WRONGLY_UNSOLVABLE, WRONGLY_SOLVABLE, FAILURE_ROWS = range(4, 9)


class Layout(NamedTuple):
    """Maps the cells of an arrangement to the bits of a word, and to the bytes of a walled board."""

    pitch: int
    """The distance between rows, which are separated by one wall."""
    bits: Bytes
    """The bit of each cell. Its byte on the board is one row further on."""
    brink: int
    """The bits of the last row and column, or 0 if there is an outer wall."""
    board: Bytes

    @classmethod
    def of(cls, inside: Size, walled: bool) -> "Layout":
        pitch = inside.width + 1
        bits = np.arange(inside.height * pitch, dtype=np.uint8).reshape(-1, pitch)[:, :-1]
        brink = 0 if walled else sum(1 << int(bit) for bit in {*bits[-1], *bits[:, -1]})
        return cls(pitch, bits.flatten(), brink, np.full((inside.height + 2) * pitch, WALL, np.uint8))


class Scratch(NamedTuple):
    """Memory for the kernel, which cannot allocate any. Each row can hold two layers of any board."""

    answers: Ints
    """For each cell of the board, the solver's answer with the exit there."""
    bytes: Bytes
    ints: Ints
    longs: Longs

    @classmethod
    def of(cls, layout: Layout) -> "Scratch":
        shape = 4, 2 * len(layout.board)
        rows = np.zeros(shape, np.uint8), np.zeros(shape, np.int32), np.zeros(shape, np.int64)
        return cls(np.zeros(len(layout.board), np.int32), *rows)


class Failures(NamedTuple):
    counts: Longs
    firsts: Bytes
    """For each row, the text of the failing maze that comes first in sorted order."""
    to_text: Bytes

    @classmethod
    def none(cls, inside: Size, to_text: bytes) -> "Failures":
        after_any_text = np.full((FAILURE_ROWS, inside.area), 255, np.uint8)
        return cls(np.zeros(FAILURE_ROWS, np.int64), after_any_text, np.frombuffer(to_text, np.uint8))


@inlined
def _failure_row(given: int, true: int) -> int:
    if given < -1:
        return -2 - given
    if given == -1 or true == -1:
        return WRONGLY_UNSOLVABLE if given == -1 else WRONGLY_SOLVABLE
    return TOO_LONG if given > true else TOO_SHORT


@compiled_in_place
def _record(failures: Failures, row: int, cells: Bytes, bits: Bytes, exit_bit: int) -> None:
    """Counts a failure, and keeps the maze's text if it comes before the one that is stored."""
    failures.counts[row] += 1
    first, is_earlier = failures.firsts[row], False
    for cell in range(len(cells)):
        symbol = failures.to_text[EXIT if bits[cell] == exit_bit else cells[cell]]
        if symbol > first[cell] and not is_earlier:
            return
        is_earlier |= symbol < first[cell]
        first[cell] = symbol


@inlined
def _exact(board: Bytes, stride: int, start: int, scratch: Scratch) -> None:
    marks, slots, states, level_ends = scratch.ints[0], scratch.ints[1][:4], scratch.ints[2], scratch.ints[3]
    answers, layers, key_sets = scratch.answers, scratch.bytes[0], scratch.longs[0][:2]
    count = 0
    for cell in range(len(board)):
        answers[cell] = -1
        marks[count] = cell
        count += board[cell] > EXIT
    _, levels, _ = flood(board, marks[:count], stride, start, -1, layers, key_sets, slots, states, level_ends)
    for level in range(levels - 1, 0, -1):
        for index in range(level_ends[level - 1], level_ends[level]):
            state = states[index]
            cell = state - len(board) if state >= len(board) else state
            answers[cell] = level


@compiled_in_place
def _answer_on_bytes(solver: int, cells: Bytes, layout: Layout, start: int, scratch: Scratch) -> None:
    pitch, bits, _, board = layout
    for cell in range(len(cells)):
        board[pitch + bits[cell]] = cells[cell]
    if solver == THREE_LEG:
        answer_everywhere(board, pitch, pitch + start, scratch.answers, scratch.ints[0], scratch.ints[1])
    else:
        _exact(board, pitch, pitch + start, scratch)


@compiled_in_place
def sweep_boards(
    solver: int,
    cells: Bytes,
    boards: int,
    layout: Layout,
    scratch: Scratch,
    workspace: Workspace,
    with_claims: bool,
    failures: Failures,
) -> tuple[int, int, int, int, int, int]:
    """Judges `boards` arrangements from `cells` on. It stops early at one where two-phase may reach a limit.

    It returns the fields of `compiled_sweep._Counts`. This is the hot loop of a sweep, so it is one function.
    """
    pitch, bits, brink, _ = layout
    floor_bits, floor_before, by_answer = scratch.bytes[1], scratch.bytes[2], scratch.longs[1]
    answers = scratch.answers[pitch:]
    mazes = unsolvable = answer_sum = hang_condition_broken = return_charge_won = 0
    floor = keys = doors = start = changed = 0
    while boards:
        # The bitboards are rebuilt only from the first cell that changed.
        kept, exit_count = (1 << bits[changed]) - 1, signed(floor_before[changed])
        floor, keys, doors = floor & kept, keys & kept, doors & kept
        for cell in range(unsigned(changed), unsigned(len(cells))):
            tile, bit = cells[cell], signed(bits[cell])
            floor_before[cell], floor_bits[unsigned(exit_count)] = exit_count, bit
            exit_count += tile == FLOOR
            floor |= (tile == FLOOR) << bit
            keys |= (tile == KEY) << bit
            doors |= (tile == DOOR) << bit
            start = bit if tile == START else start
        exits, passable = floor_bits[:exit_count], floor | 1 << start | keys | doors

        if solver == TWO_PHASE:
            board = BitBoard(pitch, start, passable, keys, doors, brink)
            gave_up, return_won = answer_at_exits(board, exits, answers, workspace)
            return_charge_won += exit_count * return_won
            if gave_up:
                break
        elif solver != GIVEN:
            _answer_on_bytes(solver, cells, layout, start, scratch)

        # `by_answer[n + 1]` gets the exits for which n is the true answer.
        depth, reached = first_arrivals(passable, 1 << start, keys, doors, pitch, by_answer[1:])
        by_answer[0] = ~reached
        hung = 0
        for index in range(exit_count):
            bit = exits[index]
            true = given = signed(answers[bit])
            is_out_of_range = unsigned(given + 1) > unsigned(depth)
            if is_out_of_range or not (by_answer[unsigned(given + 1)] >> bit) & 1:
                true = -1
                while not (by_answer[true + 1] >> bit) & 1:
                    true += 1
                hung |= (given == HUNG) << bit
                _record(failures, _failure_row(given, true), cells, bits, bit)
            unsolvable += true < 0
            answer_sum += max(0, true)
        if with_claims:
            # If the key is reachable, the hang condition is false wherever the exit is.
            hanging = 0 if reached & keys else hanging_exits(passable, 1 << start, keys, doors, pitch)
            contradicting = hung ^ (floor & hanging)
            while contradicting:
                contradicting &= contradicting - 1
                hang_condition_broken += 1
        mazes += exit_count
        boards -= 1
        changed = advance(cells)
    return boards, mazes, unsolvable, answer_sum, hang_condition_broken, return_charge_won
