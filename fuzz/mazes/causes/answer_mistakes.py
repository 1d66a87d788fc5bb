"""Mistakes whose output follows from the true answer, so that they apply to any rules and any size."""

from collections.abc import Callable, Iterator

from mazefuzz.fuzz.mazes.causes.mistake import HUGE, LARGEST_SEARCHED, Mistake, Model
from mazefuzz.maze.grid import Maze, with_step_limit
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.outcome import Answer, Route
from mazefuzz.maze.problem import NO_PATH
from mazefuzz.oracles import path_checker
from mazefuzz.solvers import exact

_ILLEGAL_PATH = -2
"""No model predicts this answer."""


def mistakes(problem: MazeProblem) -> Iterator[Mistake]:
    for change, behaviour in (
        (1, "one too many, as if it counted cells instead of steps"),
        (-1, "one too few, as if it counted steps instead of cells"),
    ):
        yield Mistake(
            cause="off-by-one",
            behaviour=f"counts {behaviour}",
            look_for="a wrong initial distance at the start, or a +1 or -1 where the answer is printed",
            models=[_off_by(change)],
        )
    if problem.step_limit:
        yield Mistake(
            cause="off-by-one",
            behaviour="is off by one at the step limit",
            look_for="a mix-up of `<` and `<=` where the steps are compared with the limit",
            models=[_limit_moved_by(1), _limit_moved_by(-1)],
        )
    for bits in (8, 16):
        yield Mistake(
            cause="overflow",
            behaviour=f"stores its distances in {bits} bits",
            look_for="a `char` or `short` that holds a distance",
            models=[_wrapped(bits, lowest) for lowest in (0, -(2 ** (bits - 1)))],
        )
    bounds: dict[str, Callable[[Maze], int]] = {}
    if not problem.has_corner_ends:  # Between corners, this cap looks the same as a missing move.
        bounds["height plus its width"] = lambda maze: maze.height + maze.width
    if problem.keys or not problem.counts_moves:  # Otherwise these caps are correct.
        bounds["number of open cells"] = lambda maze: maze.open_cells
        bounds["number of cells"] = lambda maze: maze.area
    for name, bound in bounds.items():
        yield Mistake(
            cause="gives-up-early",
            behaviour=f"assumes that no path is longer than the maze's {name}",
            look_for="a cap on the steps, or an infinity value that a real answer can reach",
            models=[_capped(bound, slack) for slack in (-2, -1, 0, 1)],
        )
    yield Mistake(
        cause="prints-infinity",
        behaviour="prints its infinity value, or a sum of them, when there is no path",
        look_for="a check for an unreachable goal that is missing or uses `==`",
        models=[lambda _, true: true],
        read_output=lambda _, given: NO_PATH if float(given) >= HUGE else float(given),
    )
    if "{moves}" in problem.output:
        yield Mistake(
            cause="path-backwards",
            behaviour="prints the moves of its path in reverse order",
            look_for="a path that is traced back from the goal and never reversed",
            models=[lambda maze, true: true if maze.area <= LARGEST_SEARCHED else None],
            read_output=_read_backwards,
            affects_path_only=True,
        )


def _off_by(change: int) -> Model:
    return lambda _, true: true if true == NO_PATH else true + change


def _wrapped(bits: int, lowest: int) -> Model:
    return lambda _, true: true if true == NO_PATH else (true - lowest) % 2**bits + lowest


def _capped(bound: Callable[[Maze], int], slack: int) -> Model:
    return lambda maze, true: true if true <= bound(maze) + slack else NO_PATH


def _limit_moved_by(change: int) -> Model:
    def model(maze: Maze, _: float) -> float | None:
        moved = with_step_limit(maze, (maze.step_limit or 0) + change)
        return exact.solve(moved) if maze.area <= LARGEST_SEARCHED else None

    return model


def _read_backwards(maze: Maze, given: Answer) -> float:
    """Returns the cost of the printed moves, taken in reverse order."""
    if not isinstance(given, Route):
        return float(given)
    reversed_route = Route.of(given, moves=given.moves[::-1])
    complaint, cost = path_checker.walk(maze, path_checker.cells_of(maze, reversed_route))
    return _ILLEGAL_PATH if complaint else cost
