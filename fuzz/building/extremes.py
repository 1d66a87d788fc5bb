"""Extreme mazes: a terrain, with the marks placed to make it as bad as it can be."""

from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from mazefuzz.fuzz.building.choices import Choices, SeededChoices
from mazefuzz.fuzz.building.distances import distances, route
from mazefuzz.fuzz.building.draft import Draft
from mazefuzz.fuzz.building.finishing import finish
from mazefuzz.fuzz.building.quarters import lay_quarters
from mazefuzz.fuzz.building.sizes import Recipe, Sizes
from mazefuzz.fuzz.building.terrains import TERRAINS
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.problem import QUARTERS, Problem, Size
from mazefuzz.maze.quarters import room_and_walls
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
        name = f"{self.terrain.replace('_', '-')}, {self.layout}{', unsolvable' if self.unsolvable else ''}"
        return Recipe(name, lambda size: self._build(problem, size, SeededChoices(seed)))

    @property
    def twin(self) -> "Extreme":
        return self._replace(unsolvable=True)

    def _build(self, problem: Problem, size: Size, choices: Choices) -> Maze | None:
        height, width = problem.inside(size)
        turned = choices.below(2)
        grid = TERRAINS[self.terrain](*((width, height) if turned else (height, width)), choices)
        grid = (grid.T if turned else grid)[:: choices.pick((1, -1)), :: choices.pick((1, -1))]
        terrain = Draft.from_grid(problem, grid)
        if QUARTERS in problem.assumed:
            way = _longest_way_through_quarters(terrain, choices)
        else:
            way = _longest_way(terrain, from_centre=self.layout == "from the centre")
        # As many colours as there is room for, and as the judges can afford.
        for colours in range(min(problem.colours, len(way) // 2), -1, -1):
            keys = [KEY + colour for colour in range(colours)]
            doors = [DOOR + colour if problem.doors else FLOOR for colour in range(colours)]
            far, near = LAYOUTS[self.layout](keys, doors, [EXIT] if problem.exit else [])
            if len(far) + len(near) <= len(way) and (
                maze := finish(self._furnish(terrain, way, far, near), choices)
            ):
                return maze
        return None

    def _furnish(self, terrain: Draft, way: list[int], far: list[int], near: list[int]) -> Draft:
        draft = terrain.copy()
        for cell, mark in (*zip(way, near, strict=False), *zip(reversed(way), far, strict=False)):
            if mark != START or START not in terrain.cells:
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


LONGEST = Extreme("zigzag", "there and back")
MOST_STATES = Extreme("room", "keys first")
WIDEST = Extreme("h_tree", "from the centre")
MOST_PATHS = Extreme("braid", "keys first")
RUBBLE = Extreme("rubble", "there and back")
STRAIGHT = Extreme("snake", "keys last")
ACROSS = Extreme("room", "there and back")


def plan(sizes: Sizes) -> Iterator[tuple[Extreme, Size]]:
    """The most telling first, since a slow solver gets through few."""
    clamp, full = sizes.clamp, sizes.largest
    # A rehearsal shows a steep cost at a fraction of the price, and teaches the short limit.
    yield from ((extreme, clamp(side, side)) for side in (20, 70) for extreme in (LONGEST, MOST_STATES.twin))
    thin = (clamp(0, sizes.box.width), clamp(sizes.box.height, 0))
    yield from ((ACROSS, size) for size in thin)
    yield from ((extreme, full) for extreme in (LONGEST, MOST_STATES, WIDEST, MOST_STATES.twin, STRAIGHT))
    yield from ((MOST_STATES.twin, size) for size in thin)
    rest = (MOST_PATHS, RUBBLE, ACROSS, Extreme("room", "keys last"))
    yield from ((extreme, full) for extreme in rest)
    yield from ((extreme.twin, full) for extreme in (LONGEST, WIDEST, STRAIGHT, *rest))
    for side in (64, 128, 256):
        yield from ((MOST_STATES, clamp(side + more, side + more)) for more in (0, 1, 2, 3))


def _longest_way(terrain: Draft, from_centre: bool) -> list[int]:
    centre = terrain.height // 2 * terrain.width + terrain.width // 2
    if from_centre or FLOOR not in terrain.cells:
        terrain.cells[centre] = FLOOR
    origin = terrain.free_cell(centre) or 0
    if not from_centre:
        origin = int(np.argmax(distances(terrain, origin)))
    return route(terrain, origin, int(np.argmax(distances(terrain, origin))))


def _longest_way_through_quarters(terrain: Draft, choices: Choices) -> list[int]:
    """The terrain gets its start, and the way leaves out the room."""
    lay_quarters(terrain, choices)
    room = room_and_walls(terrain.height, terrain.width)[0]
    return [cell for cell in _longest_way(terrain, from_centre=False) if cell not in room]
