"""Random mazes of several shapes. Each aims at a situation, and `finish` makes it legal."""

from collections.abc import Callable
from functools import cache
from random import Random

import numpy as np

from mazefuzz.fuzz.building.distances import distances, route
from mazefuzz.fuzz.building.draft import Draft
from mazefuzz.fuzz.building.finishing import choose_colours, choose_marks, fewest_marks, finish
from mazefuzz.maze.errors import InputError
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.problem import Problem, Size
from mazefuzz.maze.tiles import DOOR, EXIT, FLOOR, KEY, START, WALL

Shape = Callable[[Problem, Size, Random], Draft]
WALL_SHARES = (0, 10, 20, 25, 30, 35, 40, 50)


@cache
def _noise_table(wall_percent: int) -> bytes:
    return bytes(WALL if value * 100 < wall_percent * 256 else FLOOR for value in range(256))


def noise(problem: Problem, size: Size, rng: Random, wall_percent: int) -> Draft:
    height, width = problem.inside(size)
    cells = bytearray(rng.randbytes(height * width).translate(_noise_table(wall_percent)))
    return Draft(problem, height, width, cells)


def strew(draft: Draft, marks: list[int], rng: Random) -> Draft:
    """Put each mark on a random cell that has none yet."""
    cells = draft.cells
    for mark in marks:
        cell = int(rng.random() * len(cells))
        while cells[cell] > FLOOR:
            cell = int(rng.random() * len(cells))
        cells[cell] = mark
    return draft


def _put(draft: Draft, mark: int, cells: list[int], rng: Random) -> None:
    if free := [cell for cell in cells if draft.cells[cell] <= FLOOR]:
        draft.cells[rng.choice(free)] = mark


def _furnish(draft: Draft, rng: Random) -> Draft:
    floor = np.flatnonzero(draft.grid).tolist()
    marks = choose_marks(draft.problem, len(floor), rng)[: len(floor)]
    for mark, cell in zip(marks, rng.sample(floor, len(marks)), strict=True):
        draft.cells[cell] = mark
    return draft


def _key_door_goal(problem: Problem, rng: Random) -> tuple[int, int, int]:
    """The tiles for a key, its door, and what lies beyond: the exit, or another key."""
    first, second, *_ = (*choose_colours(problem, 2, rng), 0, 0)
    return KEY + first, DOOR + first, EXIT if problem.exit else KEY + second


def scatter(problem: Problem, size: Size, rng: Random) -> Draft:
    draft = noise(problem, size, rng, rng.choice(WALL_SHARES))
    return strew(draft, choose_marks(problem, len(draft.cells), rng)[: len(draft.cells)], rng)


def carve_tree(draft: Draft, rng: Random) -> None:
    """Dig corridors through a draft of wall, depth first, never into one another."""
    cells = draft.cells
    stack = [rng.randrange(len(cells))]
    while stack:
        cell = stack.pop()
        around = draft.neighbours(cell)
        if cells[cell] == WALL and sum([cells[near] for near in around]) <= FLOOR:
            cells[cell] = FLOOR
            rng.shuffle(around)
            stack += around


def corridors(problem: Problem, size: Size, rng: Random) -> Draft:
    draft = Draft.filled(problem, size, WALL)
    carve_tree(draft, rng)
    for _ in range(rng.randrange(3)):
        draft.cells[rng.randrange(len(draft.cells))] = FLOOR
    return _furnish(draft, rng)


def rooms(problem: Problem, size: Size, rng: Random) -> Draft:
    draft = Draft.filled(problem, size, FLOOR)
    undivided = [draft.grid]
    while undivided:
        room = undivided.pop()
        room = room if room.shape[0] > room.shape[1] else room.T
        if len(room) >= rng.choice((3, 5, 8)):
            line = rng.randrange(1, len(room) - 1)
            room[line] = WALL
            room[line, rng.randrange(room.shape[1])] = FLOOR
            undivided += [room[:line], room[line + 1 :]]
    return _furnish(draft, rng)


def _divided(problem: Problem, size: Size, rng: Random) -> tuple[Draft, list[int], list[int], list[int]]:
    """A draft cut in two by a line of wall: the cells before the line, on it and beyond it."""
    draft = noise(problem, size, rng, rng.choice((0, 5, 15)))
    lines = np.arange(len(draft.cells)).reshape(draft.height, draft.width)
    if draft.height < 3 or (draft.width >= 3 and rng.random() < 0.5):
        lines = lines.T
    lines = lines[:: rng.choice((1, -1)), :: rng.choice((1, -1))]
    at = rng.randrange(1, len(lines) - 1) if len(lines) > 2 else len(lines) - 1
    draft.grid.reshape(-1)[lines[at]] = WALL
    return draft, lines[:at].ravel().tolist(), lines[at].tolist(), lines[at + 1 :].ravel().tolist()


def bottleneck(problem: Problem, size: Size, rng: Random) -> Draft:
    draft, near, line, far = _divided(problem, size, rng)
    key, door, goal = _key_door_goal(problem, rng)
    for mark, cells in ((START, near), (key, near), (door, line), (goal, far)):
        _put(draft, mark, cells, rng)
    return draft


def shortcut(problem: Problem, size: Size, rng: Random) -> Draft:
    """The door is at one end of the line, with the marks near it, and a gap is at the other."""
    draft, near, line, far = _divided(problem, size, rng)
    key, door, goal = _key_door_goal(problem, rng)
    draft.cells[line[-1]] = FLOOR

    def nearest(cells: list[int]) -> list[int]:
        row, column = divmod(line[0], draft.width)
        return sorted(cells, key=lambda at: abs(at // draft.width - row) + abs(at % draft.width - column))[:3]

    for mark, cells in ((START, nearest(near)), (key, nearest(near)), (door, line[:1]), (goal, nearest(far))):
        _put(draft, mark, cells, rng)
    return draft


def lost_key(problem: Problem, size: Size, rng: Random) -> Draft:
    draft, near, line, far = _divided(problem, size, rng)
    key, door, goal = _key_door_goal(problem, rng)
    for mark, cells in ((START, near), (key, far), (door, line), (goal, rng.choice((near, far, far)))):
        _put(draft, mark, cells, rng)
    return draft


def key_chain(problem: Problem, size: Size, rng: Random) -> Draft:
    """Doors along the way to the goal, each with its key somewhere before it."""
    draft = Draft.filled(problem, size, WALL)
    carve_tree(draft, rng)
    start = rng.choice(np.flatnonzero(draft.grid).tolist())
    way = route(draft, start, int(distances(draft, start).argmax()))
    colours = choose_colours(problem, rng.randint(1, max(1, len(way) // 2)), rng)
    draft.cells[way[-1]] = EXIT if problem.exit else KEY + colours.pop()
    draft.cells[start] = START
    gates = sorted(rng.sample(way[1:-1], min(len(colours), len(way[1:-1]))), key=way.index)
    for gate, colour in zip(gates, colours, strict=False):
        if draft.cells[gate] != FLOOR:
            continue
        draft.cells[gate] = WALL
        _put(draft, KEY + colour, np.flatnonzero(distances(draft, start) > 0).tolist(), rng)
        draft.cells[gate] = DOOR + colour
    return draft


SHAPES: dict[str, Shape] = {
    "scatter": scatter,
    "corridors": corridors,
    "rooms": rooms,
    "bottleneck": bottleneck,
    "shortcut": shortcut,
    "lost-key": lost_key,
    "key-chain": key_chain,
}


def build(shape: str, problem: Problem, size: Size, rng: Random) -> Maze:
    """Where a size has no room for the shape, the result is a plain room."""
    for attempt in range(100):
        if attempt < 5:
            draft = SHAPES[shape](problem, size, rng)
        else:
            draft = strew(Draft.filled(problem, size, FLOOR), fewest_marks(problem), rng)
        if maze := finish(draft, rng):
            return maze
    raise InputError(f"cannot make a {size} maze for {problem.name} within the limit of states")
