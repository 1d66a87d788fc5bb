"""Random mazes of several shapes. Each shape aims at one situation, and `finish` makes it legal."""

from collections.abc import Callable, Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np

from mazefuzz.fuzz.mazes.drafts.completion import finish
from mazefuzz.fuzz.mazes.drafts.distances import distances, route
from mazefuzz.fuzz.mazes.drafts.draft import Draft
from mazefuzz.fuzz.mazes.drafts.repair import fewest_marks
from mazefuzz.fuzz.mazes.generators.extreme_mazes import random_extreme
from mazefuzz.fuzz.mazes.generators.marks import choose_colours, choose_marks
from mazefuzz.fuzz.mazes.generators.terrains import mixed
from mazefuzz.fuzz.mazes.sizes import Sizes
from mazefuzz.fuzz.space.extremes import Recipe
from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.generate.choices import HEX_DIGITS, Choices, SeededChoices
from mazefuzz.inputs.size import Size
from mazefuzz.maze.grid import Maze, trusted_maze
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.tiles import DOOR, EXIT, FLOOR, KEY, PLAIN, START, WALL

Shape = Callable[[MazeProblem, Size, Choices], Draft]
_CROWDED_AREA = 36
_WALLS_IF_CROWDED = (8, 6, 5, 5, 4, 3, 2, 0)
_WALLS_IF_SPACIOUS = (7, 6, 5, 5, 5, 4, 4, 4, 4, 4, 3, 3, 2, 0)
"""In sixteenths. Above 40% of wall, a large grid seldom has a long route."""
_FAR_APART_PERCENT = 70
_THICKER_WALLS = (11, 9)
"""Where walls can be broken, jumped or paid for, it takes more of them to matter."""
_DIGITS_TO_TERRAIN = [
    bytes.maketrans(HEX_DIGITS, bytes([WALL] * walls + [FLOOR] * (16 - walls))) for walls in range(17)
]
_ATTEMPTS, _ATTEMPTS_WITH_THE_SHAPE = 25, 5
_ORDERS = {count: list(permutations(range(count))) for count in range(5)}
"""The orders in which up to four neighbours can be visited."""


class _Divided(NamedTuple):
    """A draft that a line of wall cuts in two, with the cells before, on and beyond that line."""

    draft: Draft
    near: list[int]
    line: list[int]
    far: list[int]


def _noise(problem: MazeProblem, size: Size, choices: Choices, walls_in_sixteen: int) -> Draft:
    height, width = problem.inside(size)
    digits = choices.for_terrain(height * width).digits(height * width)
    return Draft(problem, height, width, bytearray(digits.translate(_DIGITS_TO_TERRAIN[walls_in_sixteen])))


def _put(draft: Draft, mark: int, cells: list[int], choices: Choices) -> None:
    if free := [cell for cell in cells if draft.cells[cell] in PLAIN]:
        draft.cells[choices.pick(free)] = mark


def _with_random_marks(draft: Draft, choices: Choices) -> Draft:
    floor = np.flatnonzero(draft.grid).tolist()
    marks = choose_marks(draft.problem, len(floor), choices)[: len(floor)]
    for mark, cell in zip(marks, choices.sample(floor, len(marks)), strict=True):
        draft.cells[cell] = mark
    return draft


def _key_door_goal(problem: MazeProblem, choices: Choices) -> tuple[int, int, int]:
    """Returns the tiles for a key, its door and the goal, which is the exit or else another key."""
    first, second, *_ = (*choose_colours(problem, 2, choices), 0, 0)
    return KEY + first, DOOR + first, EXIT if problem.exit else KEY + second


def _wall_densities(problem: MazeProblem, area: int) -> tuple[int, ...]:
    """Returns the fractions of wall to choose from, in sixteenths."""
    densities = _WALLS_IF_CROWDED if area <= _CROWDED_AREA else _WALLS_IF_SPACIOUS
    return densities if problem.is_plain else densities + _THICKER_WALLS


def _with_far_ends(places: list[int], inside: Size, choices: Choices) -> list[int]:
    """Moves the first two marks to opposite sides. A long route gives a fault more chances to show."""
    rows, columns = ([choices.below(side), choices.below(side)] for side in inside)
    is_across = choices.below(inside.height + inside.width) < inside.width
    far, side = (columns, inside.width) if is_across else (rows, inside.height)
    far[:] = choices.sample([far[0] // 4, side - 1 - far[1] // 4], 2)
    ends = list(dict.fromkeys(row * inside.width + column for row, column in zip(rows, columns, strict=True)))
    others = [place for place in places[2:] + places[:2] if place not in ends]
    return [*ends, *others][: len(places)]


def scatter(problem: MazeProblem, size: Size, choices: Choices) -> Draft:
    """Scatters walls and marks at random."""
    # The marks are chosen before the cells, so that they keep their choices when the size shrinks.
    area = problem.inside(size).area
    marks = choose_marks(problem, area, choices)[:area]
    places = choices.sample(range(area), len(marks))
    if area > _CROWDED_AREA and len(marks) >= 2 and choices.percent(_FAR_APART_PERCENT):
        places = _with_far_ends(places, problem.inside(size), choices)
    if len(problem.terrain) > len(PLAIN) and choices.percent(75):
        kinds = choices.pick((2, 3, len(problem.terrain), len(problem.terrain)))
        tiles = choices.sample(problem.terrain, kinds)
        draft = Draft(problem, *problem.inside(size), bytearray(mixed(bytes(tiles), area, choices)))
    else:
        draft = _noise(problem, size, choices, choices.pick(_wall_densities(problem, area)))
    for mark, cell in zip(marks, places, strict=True):
        draft.cells[cell] = mark
    return draft


def carve_tree(draft: Draft, choices: Choices) -> None:
    """Digs corridors without loops through a draft of solid wall, depth first."""
    cells = draft.cells
    choices = choices.for_terrain(len(cells))
    stack = [choices.below(len(cells))]
    # Every cell takes one choice, even if it is not dug. So a smaller maze always takes fewer choices,
    # and Hypothesis can shrink to it.
    turns = choices.digits(len(cells))
    while stack:
        cell = stack.pop()
        if cells[cell] != WALL:
            continue
        around = draft.sides(cell)
        open_sides = sum([cells[near] for near in around])  # WALL is 0 and FLOOR is 1.
        if open_sides < 2:
            cells[cell] = FLOOR
            orders = _ORDERS[len(around)]
            order = orders[HEX_DIGITS.index(turns[cell]) * len(orders) // 16]
            stack += [around[at] for at in order]


def corridors(problem: MazeProblem, size: Size, choices: Choices) -> Draft:
    """A tree of corridors gets up to two more open cells, which can make loops."""
    draft = Draft.filled(problem, size, WALL)
    carve_tree(draft, choices)
    for _ in range(choices.below(3)):
        draft.cells[choices.below(len(draft.cells))] = FLOOR
    return _with_random_marks(draft, choices)


def rooms(problem: MazeProblem, size: Size, choices: Choices) -> Draft:
    """Divides the grid recursively with walls that have one gap each."""
    draft = Draft.filled(problem, size, FLOOR)
    terrain = choices.for_terrain(len(draft.cells))
    undivided = [draft.grid]
    while undivided:
        room = undivided.pop()
        room = room if room.shape[0] > room.shape[1] else room.T
        if len(room) >= terrain.pick((3, 5, 8)):
            line = terrain.between(1, len(room) - 2)
            room[line] = WALL
            room[line, terrain.below(room.shape[1])] = FLOOR
            undivided += [room[:line], room[line + 1 :]]
    return _with_random_marks(draft, choices)


def _divided(problem: MazeProblem, size: Size, choices: Choices) -> _Divided:
    draft = _noise(problem, size, choices, choices.pick((2, 1, 0)))
    lines = np.arange(len(draft.cells)).reshape(draft.height, draft.width)
    if draft.height < 3 or (draft.width >= 3 and choices.below(2)):
        lines = lines.T
    lines = lines[:: choices.pick((1, -1)), :: choices.pick((1, -1))]
    at = choices.between(1, len(lines) - 2) if len(lines) > 2 else len(lines) - 1
    draft.flat[lines[at]] = WALL
    return _Divided(
        draft, near=lines[:at].ravel().tolist(), line=lines[at].tolist(), far=lines[at + 1 :].ravel().tolist()
    )


def bottleneck(problem: MazeProblem, size: Size, choices: Choices) -> Draft:
    """The only way to the goal is through the door."""
    draft, near, line, far = _divided(problem, size, choices)
    key, door, goal = _key_door_goal(problem, choices)
    for mark, cells in ((START, near), (key, near), (door, line), (goal, far)):
        _put(draft, mark, cells, choices)
    return draft


def shortcut(problem: MazeProblem, size: Size, choices: Choices) -> Draft:
    """The door is a shortcut: the marks are near it, and the wall has a gap at its far end."""
    draft, near, line, far = _divided(problem, size, choices)
    key, door, goal = _key_door_goal(problem, choices)
    draft.cells[line[-1]] = FLOOR

    def nearest(cells: list[int]) -> list[int]:
        return sorted(cells, key=lambda cell: draft.manhattan(cell, line[0]))[:3]

    for mark, cells in ((START, nearest(near)), (key, nearest(near)), (door, line[:1]), (goal, nearest(far))):
        _put(draft, mark, cells, choices)
    return draft


def lost_key(problem: MazeProblem, size: Size, choices: Choices) -> Draft:
    """The key is behind its own door."""
    draft, near, line, far = _divided(problem, size, choices)
    key, door, goal = _key_door_goal(problem, choices)
    for mark, cells in ((START, near), (key, far), (door, line), (goal, choices.pick((near, far, far)))):
        _put(draft, mark, cells, choices)
    return draft


def key_chain(problem: MazeProblem, size: Size, choices: Choices) -> Draft:
    """Doors stand along the path to the goal, and each has its key somewhere before it."""
    draft = Draft.filled(problem, size, WALL)
    carve_tree(draft, choices)
    start = choices.pick(np.flatnonzero(draft.grid).tolist())
    path = route(draft, start, int(distances(draft, start).argmax()))
    colours = choose_colours(problem, choices.between(1, max(1, len(path) // 2)), choices)
    draft.cells[path[-1]] = EXIT if problem.exit or not colours else KEY + colours.pop()
    draft.cells[start] = START
    between = path[1:-1]
    gates = sorted(choices.sample(between, min(len(colours), len(between))), key=path.index)
    for gate, colour in zip(gates, colours, strict=False):
        if draft.cells[gate] != FLOOR:
            continue
        draft.cells[gate] = WALL  # For now, so that the key lands on this side of it.
        _put(draft, KEY + colour, np.flatnonzero(distances(draft, start) > 0).tolist(), choices)
        draft.cells[gate] = DOOR + colour
    return draft


def winding(problem: MazeProblem, size: Size, choices: Choices) -> Draft:
    """A small extreme maze with a few changes has a route that doubles back, or a mechanic at its limit."""
    extreme = random_extreme(problem, choices, unsolvable_percent=15)
    draft = next(extreme.drafts(problem, size, choices))
    for _ in range(choices.below(4)):
        cell = choices.below(len(draft.cells))
        if draft.cells[cell] in problem.terrain:
            draft.cells[cell] = choices.pick(problem.terrain)
    return draft


SHAPES: dict[str, Shape] = {
    "scatter": scatter,
    "corridors": corridors,
    "rooms": rooms,
    "bottleneck": bottleneck,
    "shortcut": shortcut,
    "lost-key": lost_key,
    "key-chain": key_chain,
    "winding": winding,
}
SHAPE_NAMES = tuple(SHAPES)


def suitable_shapes(problem: MazeProblem) -> tuple[str, ...]:
    """Returns the shapes that suit the problem, with `scatter` first. A repeated shape is more likely."""
    if problem.is_plain:
        return tuple(name for name in SHAPE_NAMES if name != "winding")
    return SHAPE_NAMES if problem.keys else ("scatter", "corridors", "rooms", "winding", "winding")


def _plain_room(problem: MazeProblem, size: Size, choices: Choices) -> Draft:
    draft = Draft.filled(problem, size, FLOOR)
    marks = fewest_marks(problem)
    if problem.start and START not in marks:
        marks.insert(0, START)
    for mark in marks:
        _put(draft, mark, list(range(len(draft.cells))), choices)
    return draft


def try_to_build(shape: str, problem: MazeProblem, size: Size, choices: Choices) -> Maze | None:
    """Falls back to an open room if the shape does not fit. Returns None if that is not legal either."""
    if shape == "scatter" and problem.has_fixed_marks:
        # This draft is always legal, and most of a run's mazes are made here.
        return trusted_maze(problem, *scatter(problem, size, choices).framed())
    for attempt in range(_ATTEMPTS):
        make_draft = SHAPES[shape] if attempt < _ATTEMPTS_WITH_THE_SHAPE else _plain_room
        if maze := finish(make_draft(problem, size, choices), choices):
            return maze
    return None


def build(shape: str, problem: MazeProblem, size: Size, choices: Choices, sizes: Sizes | None = None) -> Maze:
    """If no maze can be made at that size, it tries similar sizes within `sizes` or the problem's limits."""
    wanted = size
    for reach in range(2, _ATTEMPTS):
        if maze := try_to_build(shape, problem, size, choices):
            return maze
        height, width = (side + choices.between(-1, reach) for side in wanted)
        size = (sizes or Sizes(problem)).clamp(height, width)
    raise InputError(
        f"cannot make a {wanted} maze for {problem.name} that keeps its promises, within the limit of states"
    )


def draw_maze(choices: Choices, sizes: Sizes, least: Size, most: Size, shapes: Sequence[str]) -> Maze:
    """Makes one of `shapes` at a random size from `least` to `most`, moved to the nearest legal size."""
    size = sizes.clamp(choices.between(least.height, most.height), choices.between(least.width, most.width))
    return build(choices.pick(shapes), sizes.problem, size, choices, sizes)


def draw_small_maze(choices: Choices, sizes: Sizes, spread: int) -> Maze:
    """Each side is at most `spread` cells longer than its minimum."""
    return draw_maze(choices, sizes, *sizes.lowest(spread), suitable_shapes(sizes.problem))


def shape_recipe(shape: str, problem: MazeProblem, seed: int) -> Recipe:
    return Recipe(shape, lambda size: try_to_build(shape, problem, size, SeededChoices(seed)))
