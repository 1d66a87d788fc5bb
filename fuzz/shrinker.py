"""Applies the shrink passes until none of them makes the case smaller."""

from collections.abc import Callable
from itertools import islice
from math import isqrt

from mazefuzz.fuzz.space.extremes import Recipe
from mazefuzz.fuzz.space.space import ShrinkPass
from mazefuzz.fuzz.space_table import space_of
from mazefuzz.inputs.size import Size
from mazefuzz.maze.input import Case, Input, case_order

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
        self._space = space_of(case[0].problem)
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
                self._drop_inputs()
                for index in range(len(self.case)):
                    for shrink_pass in self._space.shrink_passes:
                        self._apply(shrink_pass, index)
                self.is_local_minimum = self.case is before
        except _OutOfTimeError:
            pass

    def _accept(self, case: Case) -> bool:
        """Takes the case if it is smaller and still fails."""
        order = case_order(case)
        *_, contents = order
        key = hash(tuple(contents))
        if order >= self._order or key in self._tried or not self._space.allows_together(case):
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

    def _accept_at(self, index: int, smaller: Input) -> bool:
        """Tries `smaller` in place of one input of the case, and then in place of all of them.

        State that leaks from one input may affect only a similar one, so they have to shrink together.
        """
        case = self.case
        if self._accept((*case[:index], smaller, *case[index + 1 :])):
            return True
        return len(case) > 1 and self._accept((smaller,) * len(case))

    def _drop_inputs(self) -> None:
        for index in reversed(range(len(self.case))):
            if len(self.case) > 1:
                self._accept(self.case[:index] + self.case[index + 1 :])

    def _apply(self, shrink_pass: ShrinkPass, index: int) -> None:
        """After a success the pass resumes where it was, since its earlier proposals were just rejected."""
        position = 0
        while True:
            for forms in islice(shrink_pass.propose(self.case[index]), position, None):
                if any(self._accept_at(index, smaller) for smaller in forms):
                    break
                position += 1
            else:
                return
            if shrink_pass.restarts:
                position = 0

    def _shrink_recipe(self, recipe: Recipe) -> None:
        """Makes the same kind of input at smaller sizes: both sides together, and then each alone."""
        self._bisect_size(recipe, scales_height=True, scales_width=True)
        self._bisect_size(recipe, scales_height=True, scales_width=False)
        self._bisect_size(recipe, scales_height=False, scales_width=True)

    def _dial(self) -> Size:
        """About the size at which a recipe makes the first input."""
        first = self.case[0]
        return Size(first.height, first.width) if first.height else Size(isqrt(first.area), isqrt(first.area))

    def _bisect_size(self, recipe: Recipe, scales_height: bool, scales_width: bool) -> None:
        size = self._dial()
        longest = max(size.height if scales_height else 0, size.width if scales_width else 0)
        passing, failing = 0, longest
        while failing - passing > 1:
            # Most faults also show on much smaller inputs, so it takes bigger steps until one passes.
            side = (passing + failing) // 2 if passing else max(1, failing // 3)
            height = size.height * side // longest if scales_height else size.height
            width = size.width * side // longest if scales_width else size.width
            made = recipe.make(self._space.clamp(height, width))
            # Several sides can be rounded to one legal size, which may already have been accepted.
            is_already_accepted = made and made.size == self.case[0].size and self._dial() != size
            if is_already_accepted or (made and self._accept((made,))):
                failing = side
            else:
                passing = side
