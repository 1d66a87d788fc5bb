"""Runs a shard of a sweep of a built-in solver, compiled from end to end."""

from collections.abc import Sequence
from typing import NamedTuple

from mazefuzz.fuzz.mazes import enumeration, sweep_kernel
from mazefuzz.fuzz.mazes.drafts.draft import Draft, with_exit
from mazefuzz.fuzz.result import Census
from mazefuzz.fuzz.space.listing import Shard
from mazefuzz.fuzz.tally import Tally
from mazefuzz.fuzz.trial import TINY_AREA, Fault
from mazefuzz.inputs.size import Extent, Size, as_size
from mazefuzz.maze.grid import Maze, trusted_maze
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.outcome import Kind
from mazefuzz.maze.problem import Problem
from mazefuzz.maze.system.jit import Bytes
from mazefuzz.maze.tiles import EXIT, FLOOR
from mazefuzz.oracles.bitboard import MOST_BITS
from mazefuzz.solvers import three_leg
from mazefuzz.solvers.two_phase.bits import Workspace
from mazefuzz.solvers.two_phase.compiled import CompiledTwoPhase
from mazefuzz.solvers.two_phase.port import PANIC, Allowance

_COMPILED = {
    "two-phase": sweep_kernel.TWO_PHASE,
    "exact": sweep_kernel.EXACT,
    "three-leg": sweep_kernel.THREE_LEG,
}
_WRONG_ANSWERS = ("too-long", "too-short", "wrongly-unsolvable", "wrongly-solvable")


class _Counts(NamedTuple):
    """What `sweep_boards` returns."""

    boards_left: int
    mazes: int
    unsolvable: int
    answer_sum: int
    hang_condition_broken: int
    return_charge_won: int


def is_compiled(builtin: str, problem: Problem, sizes: Sequence[Extent]) -> bool:
    """Whether the kernel can run this sweep."""
    if not isinstance(problem, MazeProblem) or problem.spec.where:
        return False
    has_one_key_colour = problem.is_plain and problem.colours == 1
    has_one_inner_exit = problem.exit and problem.exits == (1, 1) and not problem.exit_in_wall
    fits_in_a_word = all(
        height * (width + 1) <= MOST_BITS for height, width in map(problem.inside, map(as_size, sizes))
    )
    has_conditions = problem.step_limit or problem.assumed or problem.numbers or problem.corners
    is_supported = has_one_key_colour and has_one_inner_exit and fits_in_a_word and not has_conditions
    return builtin in _COMPILED and bool(is_supported)


def without_exit(shard: Shard) -> Shard:
    """The kernel takes one arrangement for every maze with the exit on one of its floor cells."""
    inventory = bytes(sorted(shard.inventory.replace(bytes((EXIT,)), bytes((FLOOR,)))))
    return Shard(shard.size, inventory, 0, enumeration.count_arrangements(inventory))


def mazes_in(shard_without_exit: Shard) -> int:
    return shard_without_exit.length * shard_without_exit.inventory.count(FLOOR)


def run_compiled(solver: str, problem: Problem, shard: Shard) -> Tally:
    assert isinstance(problem, MazeProblem)
    inside = problem.inside(as_size(shard.size))
    with_claims = solver == "two-phase" and problem.walled and not three_leg.refusal(problem)
    failures = sweep_kernel.Failures.none(inside, problem.to_text)
    parts = _sweep(solver, problem, shard, with_claims, failures)
    census = Census(
        mazes=sum(part.mazes for part in parts),
        unsolvable=sum(part.unsolvable for part in parts),
        answer_sum=sum(part.answer_sum for part in parts),
    )
    if with_claims:
        census.claims = {
            "hang-condition-is-exact": sum(part.hang_condition_broken for part in parts),
            "return-charge-never-wins": sum(part.return_charge_won for part in parts),
        }
    tally = Tally({shard.size: census}, grids=census.mazes)
    for row, fault in enumerate(_faults(as_size(shard.size))):
        if count := int(failures.counts[row]):
            census.failures[fault.kind] = census.failures.get(fault.kind, 0) + count
            tiles = failures.firsts[row].tobytes().translate(problem.to_tiles)
            tally.counterexample(fault, _maze(problem, inside, tiles))
    return tally


def _sweep(
    solver: str, problem: MazeProblem, shard: Shard, with_claims: bool, failures: sweep_kernel.Failures
) -> list[_Counts]:
    """Calls the kernel until the shard is done, and returns the counts of each call."""
    inside = problem.inside(as_size(shard.size))
    cells = enumeration.arrangement(shard.inventory, shard.first)
    layout = sweep_kernel.Layout.of(inside, problem.walled)
    scratch = sweep_kernel.Scratch.of(layout)
    workspace = Workspace.within(Allowance.of(problem))

    def run(code: int, boards: int) -> _Counts:
        counts = sweep_kernel.sweep_boards(
            code, cells, boards, layout, scratch, workspace, with_claims, failures
        )
        return _Counts(*counts)

    parts, left = [], shard.length
    while left:
        parts.append(run(_COMPILED[solver], left))
        left = parts[-1].boards_left
        if left:
            # The kernel stopped at a board on which two-phase may reach a time or memory limit.
            scratch.answers[layout.pitch + layout.bits] = _two_phase_at_each_exit(problem, inside, cells)
            parts.append(run(sweep_kernel.GIVEN, 1))
            left -= 1
    return parts


def _faults(size: Size) -> list[Fault]:
    """Returns the Fault for each row of the kernel's table of failures."""
    timeout = Fault(Kind.TIMEOUT, "tiny" if size.area <= TINY_AREA else "big")
    stops = Fault(Kind.HANG), Fault(Kind.CRASH, PANIC.cause), Fault(Kind.MEMORY), timeout
    return [*stops, *(Fault(Kind.WRONG_ANSWER, variant) for variant in _WRONG_ANSWERS)]


def _two_phase_at_each_exit(problem: MazeProblem, inside: Size, cells: Bytes) -> list[int]:
    """Runs the slower solver that counts its work, with the exit on each floor cell. Other cells get 0."""
    solver, board = CompiledTwoPhase(problem), cells.tobytes()
    return [
        solver.run(_maze(problem, inside, with_exit(board, cell)))[0] if tile == FLOOR else 0
        for cell, tile in enumerate(board)
    ]


def _maze(problem: MazeProblem, inside: Size, cells: bytes) -> Maze:
    return trusted_maze(problem, *Draft(problem, *inside, bytearray(cells)).framed())
