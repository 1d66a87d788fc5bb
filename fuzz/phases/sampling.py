"""Random mazes, cheap enough to keep the fastest solver busy."""

from random import Random

from mazefuzz.fuzz.building.finishing import fewest_marks, finish_fixed, has_fixed_marks
from mazefuzz.fuzz.building.recipe import Recipe
from mazefuzz.fuzz.building.shapes import SHAPES, WALL_SHARES, build, noise, strew
from mazefuzz.fuzz.phases.phase import Phase
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.problem import Problem, Size


def scattered(problem: Problem, size: Size, rng: Random, count: int) -> list[Maze]:
    if not has_fixed_marks(problem):
        return [build("scatter", problem, size, rng) for _ in range(count)]
    marks = fewest_marks(problem)
    return [
        finish_fixed(strew(noise(problem, size, rng, rng.choice(WALL_SHARES)), marks, rng))
        for _ in range(count)
    ]


class Dense(Phase):
    """Small mazes, where few cells leave the marks no choice but to interact."""

    name = "dense"
    weight = 0.12

    def step(self, count: int) -> None:
        rng = self.rng
        mazes: list[Maze] = []
        while len(mazes) < count:
            size = self.sizes.random(rng, rng.choice((2, 3, 4, 6)))
            mazes += scattered(self.problem, size, rng, 1 + count // 16)
            if rng.random() < 1 / (1 + count // 64):
                mazes.append(build(rng.choice(list(SHAPES)), self.problem, size, rng))
        self.probe(mazes)


class Shaped(Phase):
    """Mazes of every shape at sizes between the small ones and the extremes."""

    name = "shaped"
    weight = 0.06

    def step(self, count: int) -> None:
        size = self.sizes.random(self.rng, self.rng.choice((6, 10, 16, 32)))
        batch = 1 + count * 36 // max(36, size.area)
        self.probe(build(self.rng.choice(list(SHAPES)), self.problem, size, self.rng) for _ in range(batch))


def shape_recipe(shape: str, problem: Problem, seed: int) -> Recipe:
    return Recipe(shape, lambda size: build(shape, problem, size, Random(seed)))
