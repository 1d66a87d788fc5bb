"""A challenge changes an extreme maze so that one mechanic, such as a hazard, affects its answer or cost."""

from collections.abc import Callable
from functools import partial

import numpy as np

from mazefuzz.fuzz.mazes.drafts.distances import distances_to, without_walls
from mazefuzz.fuzz.mazes.drafts.draft import Draft
from mazefuzz.fuzz.mazes.generators.terrains import mixed
from mazefuzz.inputs.generate.choices import Choices
from mazefuzz.maze.maze_problem import UNLIMITED, MazeProblem
from mazefuzz.maze.rules.mechanics.wall_budget import WallBudget
from mazefuzz.maze.tiles import DOOR, DOORS, EXIT, FLOOR, HAZARD, KEY, KEYS, PLAIN, PORTALS, ROLE, START, WALL

Challenge = Callable[[Draft, list[int], Choices], None]
"""It gets a draft that has its start and goal, and the cells of a long path between them."""


def challenges(problem: MazeProblem) -> dict[str, Challenge]:
    """Returns the challenges that fit the problem, by name. Those that find the most faults come first."""
    found: dict[str, Challenge] = {}
    if not problem.has_rules or problem.is_plain:
        return found
    if problem.mechanic(WallBudget):
        found |= {"a decoy early and walls late": _walls_late, "solid wall": _solid_wall}
        found["the largest budget"] = lambda draft, *_: set_budget(draft, UNLIMITED)
    if HAZARD in problem.marks:
        hazard = problem.symbols[HAZARD]
        found |= {f"a tie with {hazard}": _tie, f"one step ahead of {hazard}": _chase}
    if problem.costs:
        found["mixed costs"] = _mix_costs
    # In a family of tiles, such as the portals, the last tile stands for all.
    unlimited = {ROLE[tile]: tile for tile, span in problem.mark_counts.items() if span.high == UNLIMITED}
    for role, tile in unlimited.items():
        # Where the wall is only the most expensive terrain, the challenge that is full of it is harder.
        is_cheaper_terrain = tile in problem.terrain and not problem.has_walls
        if role not in (KEY, DOOR, EXIT) and not is_cheaper_terrain:
            found[f"full of {problem.symbols[tile]}"] = partial(_fill, tile=tile)
            found[f"half full of {problem.symbols[tile]}"] = partial(_fill, tile=tile, only_far_half=True)
    if not problem.has_walls:
        found[f"full of {problem.wall}"] = partial(_fill, tile=WALL)
    if problem.marks.keys() & PORTALS:
        found |= {"a crowd of portals": _crowd_portals, "a chain of portals": _chain_portals}
    if START in problem.marks and not problem.marks[START].allowed.low:
        found["no source"] = _remove_starts
    return found


def budget_of(draft: Draft) -> int:
    """Returns the number of walls that may be broken in the draft."""
    breaking = draft.problem.mechanic(WallBudget)
    return breaking.budget(draft.numbers) if breaking else 0


def wall_in(draft: Draft, cell: int, thickness: int) -> None:
    """Surrounds the cell with `thickness` layers of wall. Starts, exits, keys and doors stay."""
    cells = draft.flat
    if thickness == 1:
        near = np.array(draft.neighbours(cell), np.int64)
    else:
        distance = distances_to(without_walls(draft), cell)
        near = np.flatnonzero((distance > 0) & (distance <= thickness))
    ends = [START, EXIT, *KEYS, *DOORS]
    cells[near[~np.isin(cells[near], ends)]] = WALL


def set_budget(draft: Draft, walls: int) -> None:
    """Sets the wall budget as close to `walls` as is legal, if the input includes a budget."""
    breaking = draft.problem.mechanic(WallBudget)
    for number in draft.problem.numbers:
        if breaking and number.name == breaking.walls_to_break:
            draft.numbers[number.name] = number.span(draft.maze_size).clamp(walls)


def _walls_late(draft: Draft, path: list[int], choices: Choices) -> None:
    """Reaching the goal needs the whole budget, and a wall near the start tempts a search to spend it."""
    wall_in(draft, path[-1], budget_of(draft))
    off_the_path = [
        cell for cell in draft.neighbours(path[0]) if cell not in path[:2] and draft.cells[cell] == FLOOR
    ]
    if off_the_path:
        draft.cells[off_the_path[0]] = WALL


def _solid_wall(draft: Draft, path: list[int], choices: Choices) -> None:
    """Fills the maze with wall. The budget is just enough to go straight, or one too small."""
    wall_in(draft, path[-1], len(draft.cells))
    straight_moves = int(distances_to(without_walls(draft), path[-1])[path[0]])
    set_budget(draft, straight_moves - 1 - choices.below(2))


def _move_start(draft: Draft, cell: int) -> None:
    if START in draft.cells and draft.cells[cell] == FLOOR:
        _remove_starts(draft)
        draft.cells[cell] = START


def _tie(draft: Draft, path: list[int], choices: Choices) -> None:
    """Puts the hazard and the start equally far from the goal."""
    distance = distances_to(draft, path[-1])
    # The hazard must be off the path, and no farther away than the path is long.
    distance[path] = -1
    distance[distance >= len(path)] = -1
    far = int(distance.argmax())
    if distance[far] > 0 and draft.cells[far] == FLOOR:
        draft.cells[far] = HAZARD
        _move_start(draft, path[-1 - distance[far]])


def _chase(draft: Draft, path: list[int], choices: Choices) -> None:
    """Puts the hazard one step behind the start."""
    if len(path) > 2:
        _move_start(draft, path[1])
        if draft.cells[path[0]] == FLOOR:
            draft.cells[path[0]] = HAZARD


def _fill(draft: Draft, path: list[int], choices: Choices, tile: int, only_far_half: bool = False) -> None:
    """Fills the floor with `tile`: all that leads to the goal, or only the half that is far from it."""
    distance = distances_to(draft, path[-1])
    least_distance = distance.max() // 2 if only_far_half else 0
    draft.flat[(draft.flat == FLOOR) & (distance >= least_distance)] = tile
    if tile == HAZARD:
        _move_start(draft, path[len(path) * 3 // 4])


def _mix_costs(draft: Draft, path: list[int], choices: Choices) -> None:
    """Gives each floor cell a random terrain. That includes the wall if it only has a cost."""
    problem = draft.problem
    passable = problem.terrain[1:] if problem.has_walls else problem.terrain
    noise = np.frombuffer(mixed(passable, len(draft.cells), choices), np.uint8)
    cells = draft.flat
    cells[cells == FLOOR] = noise[cells == FLOOR]


def _crowd_portals(draft: Draft, path: list[int], choices: Choices) -> None:
    """Puts two portals of each letter near the start. A search that does not mark them blows up."""
    letters = 2 * sorted(draft.problem.marks.keys() & PORTALS)
    distance = distances_to(without_walls(draft), path[0])
    distance[path] = -1
    near = np.flatnonzero((distance > 0) & (distance <= len(letters)))
    nearest_first = near[distance[near].argsort(kind="stable")].tolist()
    for cell, letter in zip(nearest_first, choices.sample(letters, len(letters)), strict=False):
        if draft.cells[cell] in PLAIN:
            draft.cells[cell] = letter


def _chain_portals(draft: Draft, path: list[int], choices: Choices) -> None:
    """Blocks the path once for each letter, with a pair of portals around the wall."""
    letters = sorted(draft.problem.marks.keys() & PORTALS)
    gap = max(4, len(path) // (len(letters) + 1))
    for letter, at in zip(letters[::-1], range(gap - 1, len(path) - 3, gap), strict=False):
        if all(draft.cells[cell] in PLAIN for cell in path[at : at + 3]):
            for cell, tile in zip(path[at : at + 3], (letter, WALL, letter), strict=True):
                draft.cells[cell] = tile


def _remove_starts(draft: Draft, *_: object) -> None:
    draft.replace_tile(START, FLOOR)
