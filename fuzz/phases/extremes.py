"""Mazes at the problem's limits, the most telling first, since a slow solver gets through few."""

from collections.abc import Iterator

from mazefuzz.fuzz.building.extremes import LAYOUTS, Extreme
from mazefuzz.fuzz.building.recipe import Recipe
from mazefuzz.fuzz.building.records import MEASURES, bounds, measure
from mazefuzz.fuzz.building.shapes import SHAPES
from mazefuzz.fuzz.building.terrains import TERRAINS
from mazefuzz.fuzz.investigation import Investigation
from mazefuzz.fuzz.phases.phase import Phase
from mazefuzz.fuzz.phases.sampling import shape_recipe
from mazefuzz.fuzz.result import Record
from mazefuzz.maze.problem import Size

LONGEST = Extreme("zigzag", "there and back")
MOST_STATES = Extreme("room", "keys first")
WIDEST = Extreme("h_tree", "from the centre")
MOST_PATHS = Extreme("braid", "keys first")
RUBBLE = Extreme("rubble", "there and back")
STRAIGHT = Extreme("snake", "keys last")
_MOST_RANDOM = 600
_ROUND_NUMBERS = (8, 10, 16, 32, 50, 64, 100, 128, 200, 256, 512)


def twin(extreme: Extreme) -> Extreme:
    return extreme._replace(unsolvable=True)


class Extremes(Phase):
    name = "extremes"
    weight = 0.4

    def __init__(self, investigation: Investigation, seed: int) -> None:
        super().__init__(investigation, seed)
        self._planned = list(dict.fromkeys(self._plan()))[::-1]
        self._random_left = min(_MOST_RANDOM, self.sizes.largest.area // 8)
        self._best = [0] * len(MEASURES)

    def _plan(self) -> Iterator[tuple[Extreme, Size]]:
        clamp, full = self.sizes.clamp, self.sizes.largest
        # A rehearsal at modest sizes shows exponential and quadratic costs at a fraction of the price.
        for side in (20, 70):
            yield from ((extreme, clamp(side, side)) for extreme in (LONGEST, MOST_STATES, twin(MOST_STATES)))
        thin = (clamp(0, full.width), clamp(full.height, 0))
        yield from ((Extreme("room", "there and back"), size) for size in thin)
        yield from (
            (extreme, full) for extreme in (LONGEST, MOST_STATES, WIDEST, twin(MOST_STATES), STRAIGHT)
        )
        yield from ((twin(MOST_STATES), size) for size in thin)
        rest = (MOST_PATHS, RUBBLE, Extreme("room", "there and back"), Extreme("room", "keys last"))
        yield from ((extreme, full) for extreme in (*rest, *map(twin, (LONGEST, WIDEST, STRAIGHT, *rest))))
        for side in (64, 128, 256):
            yield from ((MOST_STATES, clamp(side + more, side + more)) for more in (0, 1, 2, 3))

    def _random(self) -> tuple[Recipe, Size]:
        rng, seed = self.rng, self.rng.getrandbits(64)
        sides = [
            rng.choice([0, limit, *(number for number in _ROUND_NUMBERS if number <= limit)])
            + rng.randint(-1, 3)
            for limit in self.sizes.largest
        ]
        size = self.sizes.clamp(sides[0], sides[rng.random() < 0.7])
        if rng.random() < 0.25:
            return shape_recipe(rng.choice(list(SHAPES)), self.problem, seed), size
        extreme = Extreme(rng.choice(list(TERRAINS)), rng.choice(list(LAYOUTS)), rng.random() < 0.3)
        return extreme.recipe(self.problem, seed), size

    def share(self) -> float:
        return super().share() * (1 if self._planned else 0.5)

    def step(self, count: int) -> None:
        if planned := bool(self._planned):
            extreme, size = self._planned[-1]
            recipe = extreme.recipe(self.problem, self.rng.getrandbits(64))
        else:
            recipe, size = self._random()
            self._random_left -= 1
        maze = recipe.make(size)
        trials = self.probe([maze], recipe)
        if planned and (trials or not maze):
            self._planned.pop()
        if planned and maze and trials and trials[0].kind != "timeout":
            self._best = list(map(max, self._best, measure(maze)))
            most = bounds(self.problem, self.sizes.largest)
            self.investigation.coverage.records = list(map(Record, MEASURES, self._best, most))
        self.is_done = not self._planned and self._random_left <= 0

    def left_out(self) -> str:
        if not self._planned:
            return ""
        extreme, size = self._planned[-1]
        return (
            f"{len(self._planned)} planned extremes, from {size} ({extreme.recipe(self.problem, 0).name}) on"
        )
