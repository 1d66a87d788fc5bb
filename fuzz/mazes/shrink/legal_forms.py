"""Turns what the shrink passes propose into legal mazes."""

from collections.abc import Iterable, Iterator
from functools import partial

from mazefuzz.fuzz.mazes.drafts.completion import boundary_step_limits, finish, is_usable
from mazefuzz.fuzz.mazes.drafts.draft import Draft
from mazefuzz.fuzz.mazes.drafts.repair import clear_corners
from mazefuzz.fuzz.mazes.shrink.passes import PASSES, SMALL_AREA, Pass, drop_bands
from mazefuzz.fuzz.space.space import ShrinkPass
from mazefuzz.inputs.fields.domain import Domain
from mazefuzz.inputs.fields.numbers import Numbers
from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.maze.geometry import rim
from mazefuzz.maze.grid import Maze, legal_maze, with_numbers, with_step_limit
from mazefuzz.maze.input import Input
from mazefuzz.maze.maze_problem import QUARTERS
from mazefuzz.maze.tiles import EXIT


def _proposals(shrink_pass: Pass, maze: Input) -> Iterator[Iterable[Maze]]:
    assert isinstance(maze, Maze)
    # A user's own maze may break the problem's habits, and its fault may need that.
    habits = bool(legal_maze(maze.problem, maze.height, maze.width, maze.tiles))
    return (_legal_forms(draft, maze, habits) for draft in shrink_pass(Draft.of(maze)))


def _lower_numbers(maze: Input) -> Iterator[Iterable[Maze]]:
    assert isinstance(maze, Maze)
    for place, (number, value) in enumerate(zip(maze.problem.numbers, maze.numbers, strict=True)):
        for lower in Numbers().simpler(value - number.low, Domain(low=0)):
            numbers = [*maze.numbers[:place], number.low + lower, *maze.numbers[place + 1 :]]
            yield filter(is_usable, [with_numbers(maze, numbers)])


SHRINK_PASSES = (
    *(ShrinkPass(partial(_proposals, each), restarts=each is drop_bands) for each in PASSES),
    ShrinkPass(_lower_numbers, restarts=True),
)


def _legal_forms(draft: Draft, original: Maze, habits: bool) -> Iterator[Maze]:
    """Yields legal mazes with the draft's cells. With `habits`, they also follow the problem's habits."""
    problem = original.problem
    if not draft.cells:
        return
    if problem.corners:
        clear_corners(draft)
    for exit_cell in _exit_cells(draft, original) if problem.exit_in_wall else [-1]:
        maze = legal_maze(problem, *draft.framed(exit_cell), habits=habits)
        if maze is None and habits and QUARTERS in problem.assumed:
            # Nearly every cut moves the centre or disconnects some cells, so the draft needs repairs.
            maze = finish(draft, SeededChoices(0))
        if maze is not None:
            yield from _with_numbers_and_limits(maze, original)


def _with_numbers_and_limits(grid: Maze, original: Maze) -> Iterator[Maze]:
    # A number such as a wall budget may have to shrink together with the maze.
    one_lower = tuple(value - 1 for value in original.numbers)
    for numbers in dict.fromkeys((original.numbers, one_lower)):
        maze = with_numbers(grid, numbers)
        if is_usable(maze):
            limits = (*boundary_step_limits(maze), original.step_limit) if original.step_limit else (None,)
            yield from (with_step_limit(maze, limit) for limit in dict.fromkeys(limits))


def _exit_cells(draft: Draft, original: Maze) -> list[int]:
    """Returns the cells to try for an exit in the outer wall, which a draft does not include.

    First come the cells where the exit was, measured from either side. A small draft tries the whole wall.
    """
    height, width = draft.height + 2, draft.width + 2
    old_row, old_column = divmod(original.tiles.find(EXIT), original.width)
    rows = [row for row in (old_row, old_row + height - original.height) if 0 <= row < height]
    columns = [column for column in (old_column, old_column + width - original.width) if 0 <= column < width]
    cells = [row * width + column for row in rows for column in columns]
    if len(draft.cells) <= SMALL_AREA:
        cells += rim(height, width)
    return list(dict.fromkeys(cells))
