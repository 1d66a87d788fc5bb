"""The extreme mazes of a problem, in the form that the search needs."""

import re
from collections.abc import Mapping

from mazefuzz.fuzz.mazes import records
from mazefuzz.fuzz.mazes.generators import extreme_mazes as kinds
from mazefuzz.fuzz.mazes.generators.extreme_mazes import Extreme
from mazefuzz.fuzz.mazes.generators.shapes import shape_recipe, suitable_shapes
from mazefuzz.fuzz.mazes.sizes import Sizes
from mazefuzz.fuzz.space.extremes import Extremes, Recipe, Record
from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.inputs.size import Size
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.input import Input

_SHAPE_PERCENT, _UNSOLVABLE_PERCENT = 25, 30


class MazeExtremes(Extremes[Extreme]):
    growing = (kinds.LONGEST, kinds.MOST_STATES, kinds.RUBBLE)

    def __init__(self, sizes: Sizes) -> None:
        self._sizes, self._problem = sizes, sizes.problem

    def recipe(self, kind: Extreme, seed: int) -> Recipe:
        return kind.recipe(self._problem, seed)

    def plan(self) -> list[tuple[Extreme, Size]]:
        return kinds.plan(self._sizes)

    def random_recipe(self, choices: SeededChoices, seed: int) -> Recipe:
        if choices.percent(_SHAPE_PERCENT):
            return shape_recipe(choices.pick(suitable_shapes(self._problem)), self._problem, seed)
        return self.recipe(kinds.random_extreme(self._problem, choices, _UNSOLVABLE_PERCENT), seed)

    def tests(self) -> dict[str, tuple[Extreme, Size]]:
        sizes, full = self._sizes, self._sizes.largest
        planned = {
            "smallest": (kinds.ACROSS, sizes.smallest),
            "widest": (kinds.ACROSS, sizes.clamp(0, sizes.box.width)),
            "tallest": (kinds.ACROSS, sizes.clamp(sizes.box.height, 0)),
            "longest-answer": (kinds.LONGEST, full),
            "longest-unsolvable": (kinds.LONGEST.made_unsolvable, full),
            "most-states": (kinds.MOST_STATES, full),
            "most-states-unsolvable": (kinds.MOST_STATES.made_unsolvable, full),
            "widest-frontier": (kinds.WIDEST, full),
            "most-paths": (kinds.MOST_PATHS, full),
            "rubble": (kinds.RUBBLE, full),
            "snake": (kinds.STRAIGHT, full),
        }
        for kind in kinds.challenging(self._problem):
            planned[re.sub(r"[^A-Za-z0-9]+", "-", self.recipe(kind, 0).name)] = kind, full
        return planned

    def fills_a_queue(self, kind: Extreme) -> bool:
        return kind == kinds.MOST_STATES.made_unsolvable.under(self._problem)

    def measure(self, given: Input) -> Mapping[str, int]:
        assert isinstance(given, Maze)
        if not self._problem.has_rules:
            return {}
        if self._problem.is_plain:
            return dict(zip(records.MEASURES, records.measure(given), strict=True))
        return records.measure_mechanics(given)

    def records(self, best: Mapping[str, int]) -> list[Record]:
        if not (best and self._problem.is_plain):
            return []
        return list(map(Record, best, best.values(), records.bounds(self._problem, self._sizes.largest)))
