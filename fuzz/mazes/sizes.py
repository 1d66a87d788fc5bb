"""The sizes of maze that a problem allows, within the user's bound."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from mazefuzz.fuzz.mazes.drafts.repair import fewest_marks
from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.size import Size
from mazefuzz.maze.maze_problem import QUARTERS, MazeProblem


def within(problem: MazeProblem, bound: Size | None) -> MazeProblem:
    """Returns the problem without the habit `four-quarters` if the bound leaves no room for it."""
    has_room = QUARTERS not in problem.assumed or Sizes(problem).fits(problem.largest(bound))
    return problem if has_room else problem.without_quarters()


@dataclass(frozen=True)
class Sizes:
    problem: MazeProblem
    bound: Size | None = None
    _nearest: dict[tuple[int, int], Size] = field(default_factory=dict, compare=False, repr=False)

    def __post_init__(self) -> None:
        if not self.fits(self.largest):
            smallest = Sizes(self.problem).smallest if self.bound else "larger"
            where = self.bound or "its limits"
            raise InputError(f"no {self.problem.name} maze fits in {where}; a smallest one is {smallest}")

    @cached_property
    def box(self) -> Size:
        """The greatest height and the greatest width. A limit on the area may not allow both together."""
        box = self.problem.largest(self.bound)
        return Size(min(box), min(box)) if self.problem.square else box

    @cached_property
    def largest(self) -> Size:
        """The size with the greatest area. Of several, it is the one nearest to a square."""
        box, area = self.box, self.problem.area
        if box.area <= area:
            return box
        heights = range(self.problem.height.low, box.height + 1)
        sizes = [Size(h, h if self.problem.square else min(box.width, area // h)) for h in heights]
        return max(filter(self.fits, sizes), key=lambda size: (size.area, min(size)), default=box)

    @cached_property
    def _fewest_marks(self) -> int:
        return len(fewest_marks(self.problem))

    @cached_property
    def _least_side(self) -> int:
        return 2 * self.problem.border + (3 if QUARTERS in self.problem.assumed else 1)

    def fits(self, size: Size) -> bool:
        problem, inside = self.problem, self.problem.inside(size)
        in_range = problem.allows(size) and size.height <= self.box.height and size.width <= self.box.width
        room = problem.free_cells(size)
        if QUARTERS in problem.assumed:
            # The room and the walls between the quarters hold no mark but the start.
            room = (inside.height - 1) * (inside.width - 1) - 3
        return in_range and min(size) >= self._least_side and room >= self._fewest_marks

    def clamp(self, height: int, width: int) -> Size:
        """Returns the nearest legal size."""
        if (height, width) not in self._nearest:
            self._nearest[height, width] = self._find_nearest(height, width)
        return self._nearest[height, width]

    def _find_nearest(self, height: int, width: int) -> Size:
        problem, box = self.problem, self.box
        least, _ = self.lowest(0)
        if problem.square:
            height = width = max(height, width)
        height, width = min(box.height, max(height, least.height)), min(box.width, max(width, least.width))
        while height * width > problem.area and (height, width) != least:
            cuts_height = height > least.height and (height >= width or width == least.width)
            if problem.square or cuts_height:
                height -= 1
            if problem.square or not cuts_height:
                width -= 1
        while not self.fits(Size(height, width)):
            if height * width > self.largest.area:
                return self.largest
            can_widen = width < box.width
            if problem.square or can_widen:
                width += 1
            if problem.square or not can_widen:
                height += 1
        return Size(height, width)

    def with_area(self, area: int) -> list[Size]:
        heights = range(1, min(area, self.box.height) + 1)
        sizes = [Size(height, area // height) for height in heights if area % height == 0]
        return list(filter(self.fits, sizes))

    def up_to(self, area: int) -> Iterator[Size]:
        """Yields the legal sizes in order of area."""
        least = self.problem.height.low * self.problem.width.low
        for each in range(least, min(area, self.largest.area) + 1):
            yield from self.with_area(each)

    @cached_property
    def smallest(self) -> Size:
        return next(self.up_to(self.largest.area))

    def lowest(self, spread: int) -> tuple[Size, Size]:
        """Returns the least height and width, and the size with `spread` more of each."""
        height, width = (
            max(side.low, self._least_side) for side in (self.problem.height, self.problem.width)
        )
        return Size(height, width), Size(height + spread, width + spread)
