"""Inputs whose sizes and numbers are at their limits. A kind of extreme is the name of a pattern."""

from collections.abc import Callable

from mazefuzz.fuzz.space.extremes import Extremes, Recipe
from mazefuzz.fuzz.space.space import Space
from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.inputs.generate.patterns import PATTERNS
from mazefuzz.inputs.size import Size
from mazefuzz.maze.input import Input

_WARM_UP_SIDES = (20, 70, 300)
_FIRST_PATTERNS = ("highest", "scattered", "lowest", "snake")


class FieldExtremes(Extremes[str]):
    growing = ("scattered", "lowest", "snake")

    def __init__(self, space: Space, make: Callable[[str, Size, SeededChoices], Input | None]) -> None:
        self._space, self._make = space, make

    def recipe(self, kind: str, seed: int) -> Recipe:
        return Recipe(kind, lambda size: self._make(kind, size, SeededChoices(seed)))

    def plan(self) -> list[tuple[str, Size]]:
        # Smaller versions show a steep cost much sooner, and calibrate the short time limit.
        sizes = [self._space.clamp(side, side) for side in _WARM_UP_SIDES] + self._full_sizes()
        planned = [(pattern, size) for size in sizes for pattern in _FIRST_PATTERNS]
        planned += [(pattern, self._space.largest) for pattern in PATTERNS]
        return list(dict.fromkeys(planned))

    def random_recipe(self, choices: SeededChoices, seed: int) -> Recipe:
        return self.recipe(choices.pick(list(PATTERNS)), seed)

    def tests(self) -> dict[str, tuple[str, Size]]:
        largest, widest, tallest = self._full_sizes()
        named = {
            "smallest": ("lowest", self._space.smallest),
            "widest": ("scattered", widest),
            "tallest": ("scattered", tallest),
        }
        return named | {pattern: (pattern, largest) for pattern in PATTERNS}

    def _full_sizes(self) -> list[Size]:
        space = self._space
        return [space.largest, space.clamp(0, space.box.width), space.clamp(space.box.height, 0)]
