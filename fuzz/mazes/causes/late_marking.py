"""Detects a search that marks cells when it pops them instead of when it pushes them.

The cost of such a search grows with the number of shortest paths, and not with that of cells or all paths.
"""

from collections.abc import Callable, Sequence

from mazefuzz.fuzz.mazes.generators.extreme_mazes import ACROSS, LONGEST, MOST_PATHS, STRAIGHT, Extreme
from mazefuzz.fuzz.mazes.records import log2_of_shortest_paths
from mazefuzz.fuzz.mazes.sizes import Sizes
from mazefuzz.fuzz.result import Cause
from mazefuzz.fuzz.trial import EXHAUSTION, Trial, Verdict
from mazefuzz.inputs.size import Size
from mazefuzz.maze.grid import Maze

_FEW, _MANY = 11, 32
"""These are base-2 logarithms of numbers of shortest paths."""
_COMB = Extreme("comb", "there and back")
_LEAST_OF_EACH = 2
_PROBES = (
    # A band of two rows has few shortest paths but countless others, so only backtracking is slow on it.
    (ACROSS, Size(2, 34)),
    (LONGEST, Size(28, 28)),
    (STRAIGHT, Size(28, 28)),
    (_COMB, Size(28, 28)),
    (ACROSS, Size(34, 2)),
    (ACROSS, Size(5, 5)),
    (ACROSS, Size(22, 22)),
    (MOST_PATHS, Size(20, 20)),
)
"""The sizes do not include the outer wall."""


def has_many_shortest_paths(maze: Maze) -> bool:
    """If it has few, a solver that is too slow on it has some other fault."""
    return log2_of_shortest_paths(maze) >= _FEW // 2


def follows_shortest_paths(
    sizes: Sizes, attempt: Callable[[Sequence[Maze]], list[Trial]], is_late: Callable[[], bool]
) -> Cause | None:
    """The solver must pass mazes with few shortest paths, and blow up on smaller mazes with many."""
    problem, walls = sizes.problem, 2 * sizes.problem.border
    if not problem.has_rules or not problem.counts_moves:
        return None
    quick = slow = 0
    for extreme, inside in _PROBES:
        maze = extreme.maze(problem, sizes.clamp(inside.height + walls, inside.width + walls))
        if maze is None:
            continue
        paths = log2_of_shortest_paths(maze)
        if _FEW < paths < _MANY:
            continue
        if is_late():
            return None
        (trial,) = attempt([maze])
        blows_up = trial.outcome.failure in EXHAUSTION
        if paths >= _MANY and blows_up:
            slow += 1
        elif paths <= _FEW and trial.verdict == Verdict.PASSED and not blows_up:
            quick += 1
        else:
            return None
    if min(quick, slow) < _LEAST_OF_EACH:
        return None
    sentence = (
        "Its cost grows with the number of shortest paths, as if it queued a cell once for each path."
        f" That matches all {quick + slow} mazes built to test this."
    )
    advice = (
        "Look for cells that are marked as visited when they are popped, instead of when they are pushed."
    )
    return Cause(name="marks-late", agreed=quick + slow, sentence=sentence, advice=advice)
