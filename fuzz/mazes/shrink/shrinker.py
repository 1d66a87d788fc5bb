"""Applies the shrink passes until none of them makes the case smaller."""

from collections.abc import Callable, Iterator
from itertools import islice

from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.fuzz.mazes.drafts.completion import (
    boundary_step_limits,
    finish,
    is_affordable,
    is_solvable_if_promised,
)
from mazefuzz.fuzz.mazes.drafts.draft import Draft
from mazefuzz.fuzz.mazes.drafts.repair import clear_corners
from mazefuzz.fuzz.mazes.shrink.passes import PASSES, SMALL_AREA, Pass, drop_bands
from mazefuzz.fuzz.mazes.sizes import Recipe, Sizes
from mazefuzz.maze.geometry import rim
from mazefuzz.maze.grid import Case, Maze, case_order, legal_maze, with_numbers, with_step_limit
from mazefuzz.maze.problem import QUARTERS
from mazefuzz.maze.tiles import EXIT

Predicate = Callable[[Case], bool | None]
"""Whether a case still fails. None means that there is no time to find out, and stops the shrinker."""
_MOST_REMEMBERED = 100_000


class _OutOfTimeError(Exception):
    pass


class Shrinker:
    """`case` is always legal, has always failed, and only ever gets smaller."""

    def __init__(self, case: Case, recipe: Recipe | None = None) -> None:
        self.case = case
        self.is_local_minimum = False
        self._order = case_order(case)
        self._recipe = recipe
        self._tried: set[int] = set()
        self._still_fails: Predicate = lambda _: None
        self._stop: Callable[[], bool] = lambda: False

    def adopt(self, case: Case) -> None:
        """Continues from a failing case that was found elsewhere."""
        if case != self.case:
            self.case, self._order, self.is_local_minimum = case, case_order(case), False

    def run(self, still_fails: Predicate, stop: Callable[[], bool] = lambda: False) -> None:
        """It can be called again after it has stopped, and does not try the same case twice."""
        self._still_fails, self._stop = still_fails, stop
        try:
            if self._recipe:
                self._shrink_recipe(self._recipe)
                self._recipe = None
            while not self.is_local_minimum:
                before = self.case
                self._drop_mazes()
                for index in range(len(self.case)):
                    for shrink_pass in PASSES:
                        self._apply(shrink_pass, index)
                    self._lower_numbers(index)
                self.is_local_minimum = self.case is before
        except _OutOfTimeError:
            pass

    def _accept(self, case: Case) -> bool:
        """Takes the case if it is smaller and still fails."""
        order = case_order(case)
        *_, contents = order
        key = hash(tuple(contents))
        if order >= self._order or key in self._tried:
            return False
        fails = None if self._stop() else self._still_fails(case)
        if fails is None:
            raise _OutOfTimeError
        if fails:
            self.case, self._order = case, order
            return True
        if len(self._tried) > _MOST_REMEMBERED:
            self._tried.clear()
        self._tried.add(key)
        return False

    def _accept_at(self, index: int, maze: Maze) -> bool:
        """Tries `maze` in place of one maze of the case, and then in place of all of them.

        State that leaks from one maze may affect only a similar maze, so they have to shrink together.
        """
        case = self.case
        if self._accept((*case[:index], maze, *case[index + 1 :])):
            return True
        return len(case) > 1 and self._accept((maze,) * len(case))

    def _drop_mazes(self) -> None:
        for index in reversed(range(len(self.case))):
            if len(self.case) > 1:
                self._accept(self.case[:index] + self.case[index + 1 :])

    def _lower_numbers(self, index: int) -> None:
        for place, number in enumerate(self.case[index].problem.numbers):
            step = self.case[index].numbers[place] - number.low
            while step > 0:
                maze = self.case[index]
                lower = list(maze.numbers)
                lower[place] -= step
                if not self._accept_at(index, with_numbers(maze, lower)):
                    step //= 2

    def _apply(self, shrink_pass: Pass, index: int) -> None:
        """After a success the pass resumes where it was, since its earlier proposals were just rejected."""
        position = 0
        while True:
            maze = self.case[index]
            # A user's own maze may break the problem's habits, and its fault may need that.
            habits = bool(legal_maze(maze.problem, maze.height, maze.width, maze.tiles))
            for draft in islice(shrink_pass(Draft.of(maze)), position, None):
                if any(self._accept_at(index, smaller) for smaller in _legal_forms(draft, maze, habits)):
                    break
                position += 1
            else:
                return
            if shrink_pass is drop_bands:
                position = 0  # The widths of the bands depend on the size, which has just changed.

    def _shrink_recipe(self, recipe: Recipe) -> None:
        """Makes the same kind of maze at smaller sizes: both sides together, and then each alone."""
        self._bisect_size(recipe, scales_height=True, scales_width=True)
        self._bisect_size(recipe, scales_height=True, scales_width=False)
        self._bisect_size(recipe, scales_height=False, scales_width=True)

    def _bisect_size(self, recipe: Recipe, scales_height: bool, scales_width: bool) -> None:
        sizes, size = Sizes(self.case[0].problem), self.case[0].size
        longest = max(size.height if scales_height else 0, size.width if scales_width else 0)
        passing, failing = 0, longest
        while failing - passing > 1:
            # Most faults also show on much smaller mazes, so it takes bigger steps until one passes.
            side = (passing + failing) // 2 if passing else max(1, failing // 3)
            height = size.height * side // longest if scales_height else size.height
            width = size.width * side // longest if scales_width else size.width
            maze = recipe.make(sizes.clamp(height, width))
            # Several sides can be rounded to one legal size, which may already have been accepted.
            is_already_accepted = maze and maze.size == self.case[0].size and maze.size != size
            if is_already_accepted or (maze and self._accept((maze,))):
                failing = side
            else:
                passing = side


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
        if is_affordable(maze) and is_solvable_if_promised(maze):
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
