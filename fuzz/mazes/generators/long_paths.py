"""Orients and opens a terrain so that it has the longest path between the problem's start and goal."""

from typing import NamedTuple

import numpy as np

from mazefuzz.fuzz.mazes.drafts.distances import distances, distances_to, route
from mazefuzz.fuzz.mazes.drafts.draft import Draft
from mazefuzz.fuzz.mazes.drafts.quarter_layout import divide_into_quarters
from mazefuzz.fuzz.mazes.drafts.repair import dig_route
from mazefuzz.fuzz.mazes.generators.terrains import Terrain
from mazefuzz.inputs.generate.choices import Choices
from mazefuzz.inputs.size import Size
from mazefuzz.maze.geometry import rim
from mazefuzz.maze.maze_problem import QUARTERS, MazeProblem
from mazefuzz.maze.quarters import room_and_walls
from mazefuzz.maze.tiles import FLOOR, WALL


class LongPath(NamedTuple):
    draft: Draft
    """It has only terrain, and no marks yet."""
    cells: list[int]
    """They lead from the start to the goal."""


def long_path(
    problem: MazeProblem, size: Size, terrain: Terrain, from_centre: bool, choices: Choices
) -> LongPath:
    inside = problem.inside(size)
    if problem.goal == "border" and min(inside) > 2 and not problem.has_corner_ends:
        inner = _randomly_oriented(problem, Size(inside.height - 2, inside.width - 2), terrain, choices)
        return _to_a_gap(inner, from_centre)
    draft = _randomly_oriented(problem, inside, terrain, choices)
    if problem.has_corner_ends:
        return _between_corners(draft)
    if QUARTERS in problem.assumed:
        divide_into_quarters(draft, choices)
        room, _ = room_and_walls(draft.height, draft.width)
        return LongPath(draft, [cell for cell in _longest(draft, from_centre=False) if cell not in room])
    find_path = _longest_to_the_rim if problem.exit_in_wall else _longest
    return LongPath(draft, find_path(draft, from_centre))


def _randomly_oriented(problem: MazeProblem, size: Size, terrain: Terrain, choices: Choices) -> Draft:
    if choices.below(2):
        grid = terrain(size.width, size.height, choices).T
    else:
        grid = terrain(size.height, size.width, choices)
    row_step, column_step = choices.pick((1, -1)), choices.pick((1, -1))
    return Draft.from_grid(problem, grid[::row_step, ::column_step])


def _central_floor(draft: Draft, opens_centre: bool) -> int:
    centre = draft.height // 2 * draft.width + draft.width // 2
    if opens_centre or FLOOR not in draft.cells:
        draft.cells[centre] = FLOOR
    return draft.free_cell(centre) or 0


def _longest(draft: Draft, from_centre: bool) -> list[int]:
    centre = _central_floor(draft, opens_centre=from_centre)
    start = centre if from_centre else int(distances_to(draft, centre).argmax())
    return route(draft, start, int(distances(draft, start).argmax()))


def _longest_to_the_rim(draft: Draft, from_centre: bool) -> list[int]:
    centre = _central_floor(draft, opens_centre=from_centre)
    distance = distances(draft, centre)
    edge = rim(draft.height, draft.width)
    goal = edge[distance[edge].argmax()]
    if distance[goal] < 0:
        dig_route(draft, start=centre, goal=goal)
    start = centre if from_centre else int(distances_to(draft, goal).argmax())
    return route(draft, start, goal) or [goal]


def _between_corners(terrain: Draft) -> LongPath:
    """Uses the terrain or its mirror image, whichever has the longer path between its corners."""
    candidates = []
    for grid in (terrain.grid, terrain.grid[::-1]):
        draft = Draft.from_grid(terrain.problem, grid)
        first, last = 0, len(draft.cells) - 1
        draft.cells[first] = draft.cells[last] = FLOOR
        path = route(draft, first, last)
        if not path:
            # Digging from both ends joins a walled-in corner to the terrain by the shortest cut.
            dig_route(draft, start=last, goal=draft.free_cell(last // 2) or first)
            dig_route(draft, start=first, goal=last)
            path = route(draft, first, last) or [first, last]
        candidates.append(LongPath(draft, path))
    return max(candidates, key=lambda candidate: len(candidate.cells))


def _to_a_gap(inner: Draft, from_centre: bool) -> LongPath:
    """Surrounds the terrain with a ring of wall, which has one gap at the end of the path."""
    inner_path = [divmod(cell, inner.width) for cell in _longest_to_the_rim(inner, from_centre)]
    draft = Draft.from_grid(inner.problem, np.pad(inner.grid, 1, constant_values=WALL))
    path = [(row + 1) * draft.width + column + 1 for row, column in inner_path]
    gap = min(set(draft.sides(path[-1])).intersection(rim(draft.height, draft.width)))
    draft.cells[gap] = FLOOR
    return LongPath(draft, [*path, gap])
