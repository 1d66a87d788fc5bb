"""Extreme mazes: a terrain, with the marks placed to make it as bad as it can be."""

from collections.abc import Callable
from itertools import zip_longest
from random import Random
from typing import NamedTuple

import numpy as np

from mazefuzz.fuzz.building.distances import distances, route
from mazefuzz.fuzz.building.draft import Draft
from mazefuzz.fuzz.building.finishing import finish
from mazefuzz.fuzz.building.recipe import Recipe
from mazefuzz.fuzz.building.terrains import TERRAINS
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.problem import Problem, Size
from mazefuzz.maze.tiles import DOOR, EXIT, FLOOR, KEY, START, WALL

Ends = tuple[list[int], list[int]]
"""The marks for the two ends of the longest way, each from the very end inwards. The goal comes first."""


def there_and_back(keys: list[int], doors: list[int], goal: list[int]) -> Ends:
    """Each key lies at the other end from its door."""
    pairs = zip_longest([*keys, *goal], [FLOOR, *doors], fillvalue=FLOOR)
    stops = [[mark for mark in pair if mark != FLOOR] for pair in pairs][::-1]
    ends = [mark for stop in stops[::2] for mark in stop], [mark for stop in stops[1::2] for mark in stop]
    ends[len(stops) % 2].append(START)
    return ends


def keys_first(keys: list[int], doors: list[int], goal: list[int]) -> Ends:
    """Every set of keys gets to flood the whole maze."""
    near = [tile for key in (keys if goal else keys[:-1]) for tile in (FLOOR, key)]
    return (goal + doors if goal else doors[-1:] + keys[-1:] + doors[:-1]), [START, *near]


def keys_last(keys: list[int], doors: list[int], goal: list[int]) -> Ends:
    """A long way with no key in hand."""
    return doors + keys + goal, [START]


LAYOUTS: dict[str, Callable[[list[int], list[int], list[int]], Ends]] = {
    "there and back": there_and_back,
    "keys first": keys_first,
    "keys last": keys_last,
    "from the centre": keys_first,
}


class Extreme(NamedTuple):
    terrain: str
    layout: str
    unsolvable: bool = False

    def recipe(self, problem: Problem, seed: int) -> Recipe:
        name = f"{self.terrain.replace('_', '-')}, {self.layout}" + ", unsolvable" * self.unsolvable
        return Recipe(name, lambda size: self._build(problem, size, Random(seed)))

    def _build(self, problem: Problem, size: Size, rng: Random) -> Maze | None:
        height, width = problem.inside(size)
        turned = rng.random() < 0.5
        grid = TERRAINS[self.terrain](*((width, height) if turned else (height, width)), rng)
        grid = (grid.T if turned else grid)[:: rng.choice((1, -1)), :: rng.choice((1, -1))]
        terrain = Draft.from_grid(problem, grid)
        way = _longest_way(terrain, from_centre=self.layout == "from the centre")
        # As many colours as there is room for, and as the judges can afford.
        for colours in range(min(problem.colours, len(way) // 2), -1, -1):
            keys = [KEY + colour for colour in range(colours)]
            doors = [DOOR + colour if problem.doors else FLOOR for colour in range(colours)]
            far, near = LAYOUTS[self.layout](keys, doors, [EXIT] if problem.exit else [])
            if len(far) + len(near) <= len(way) and (
                maze := finish(self._furnish(terrain, way, far, near), rng)
            ):
                return maze
        return None

    def _furnish(self, terrain: Draft, way: list[int], far: list[int], near: list[int]) -> Draft:
        draft = terrain.copy()
        for cell, mark in (*zip(way, near, strict=False), *zip(reversed(way), far, strict=False)):
            draft.cells[cell] = mark
        # The goal can be reached only along the way, and so through its door; or not at all.
        for cell in draft.neighbours(way[-1]):
            if draft.cells[cell] == FLOOR and cell not in way[-2:]:
                draft.cells[cell] = WALL
        if self.unsolvable:
            # The end without the start is walled in, which leaves the rest to be searched in vain.
            lost = way[: len(near)] if START in far else way[-max(1, len(far)) :]
            for cell in (cell for end in lost for cell in draft.neighbours(end)):
                if draft.cells[cell] == FLOOR:
                    draft.cells[cell] = WALL
        return draft


def _longest_way(terrain: Draft, from_centre: bool) -> list[int]:
    centre = terrain.height // 2 * terrain.width + terrain.width // 2
    if from_centre or FLOOR not in terrain.cells:
        terrain.cells[centre] = FLOOR
    origin = terrain.free_cell(centre) or 0
    if not from_centre:
        origin = int(np.argmax(distances(terrain, origin)))
    return route(terrain, origin, int(np.argmax(distances(terrain, origin))))
