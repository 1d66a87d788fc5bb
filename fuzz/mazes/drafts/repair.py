"""Changes a draft so that it has a legal number of each mark and keeps the problem's promises."""

from collections import Counter

import numpy as np

from mazefuzz.fuzz.mazes.drafts.distances import distances, route, without_walls
from mazefuzz.fuzz.mazes.drafts.draft import Draft
from mazefuzz.fuzz.mazes.drafts.quarter_layout import divide_into_quarters
from mazefuzz.inputs.generate.choices import Choices
from mazefuzz.maze.legality import reachable_cells
from mazefuzz.maze.maze_problem import QUARTERS, MazeProblem
from mazefuzz.maze.quarters import has_few_key_sets
from mazefuzz.maze.tiles import COLOUR, DOOR, DOORS, EXIT, FLOOR, KEY, KEYS, ROLE, START

_CELLS_SEARCHED_FOR_ROOM = 99


def fewest_marks(problem: MazeProblem) -> list[int]:
    """Returns the marks that even the simplest legal maze has."""
    marks = list(problem.required_marks)
    if problem.goal == "all-keys" and KEY not in marks:
        marks.append(KEY)
    if "keys-have-doors" in problem.assumed and not problem.each_door.low:
        marks += [DOOR + COLOUR[tile] for tile in set(marks) if tile in KEYS]
    if "doors-have-keys" in problem.assumed:
        marks += {KEY + COLOUR[tile] for tile in marks if tile in DOORS} - set(marks)
    return marks


def repair(draft: Draft, choices: Choices) -> None:
    problem = draft.problem
    _repair_counts(draft, choices)
    if problem.corners:
        clear_corners(draft)
    if "not-all-wall" in problem.assumed and not any(draft.cells):
        draft.cells[choices.below(len(draft.cells))] = FLOOR
    if QUARTERS in problem.assumed:
        divide_into_quarters(draft, choices)
    if "solvable" in problem.assumed and problem.is_plain:
        _bring_within_reach(draft, choices)
    if QUARTERS in problem.assumed:
        _thin_out_keys(draft)


def clear_corners(draft: Draft) -> None:
    """Makes the first and the last cell floor. A mark on one of them moves to the first free cell."""
    cells, terrain = draft.cells, draft.problem.terrain
    displaced = [cells[corner] for corner in {0, len(cells) - 1} if cells[corner] not in terrain]
    cells[0] = cells[-1] = FLOOR
    candidates = range(1, min(len(cells) - 1, _CELLS_SEARCHED_FOR_ROOM))
    free = [cell for cell in candidates if cells[cell] in terrain]
    for cell, mark in zip(free, displaced, strict=False):
        cells[cell] = mark


def dig_route(draft: Draft, *, start: int, goal: int) -> None:
    """Clears a route to the goal from the nearest cell that the start can reach."""
    reached = np.flatnonzero(distances(draft, start) >= 0)
    if not len(reached) or goal < 0:
        return
    rows, columns = np.divmod(reached, draft.width)
    goal_row, goal_column = divmod(goal, draft.width)
    gaps = abs(rows - goal_row) + abs(columns - goal_column)
    # If no wall is in the way, something else is, such as a door. Then the whole route is cleared.
    origin = int(reached[gaps.argmin()]) if gaps.min() else start
    for cell in route(without_walls(draft), origin, goal):
        if draft.cells[cell] not in (START, EXIT):
            draft.cells[cell] = FLOOR


def with_first_letters(cells: bytearray) -> bytearray:
    """Returns the cells with the colours of keys and doors renumbered from 0, without gaps."""
    table = bytearray(range(256))
    colours = sorted({COLOUR[tile] for tile in set(cells) if ROLE[tile] in (KEY, DOOR)})
    for new, old in enumerate(colours):
        table[KEY + old], table[DOOR + old] = KEY + new, DOOR + new
    return cells.translate(table)


def _bring_within_reach(draft: Draft, choices: Choices) -> None:
    """Removes the doors that are in the way, and moves the marks that are still unreachable."""
    if START not in draft.cells:
        return
    while True:
        reached = reachable_cells(draft.width, bytes(draft.cells))
        unreachable = [cell for cell in draft.marks() if cell not in reached]
        doors = [cell for cell in unreachable if draft.cells[cell] in DOORS]
        in_the_way = [cell for cell in doors if not reached.isdisjoint(draft.neighbours(cell))]
        if len(doors) == len(unreachable):
            return
        if not in_the_way:
            break
        draft.cells[choices.pick(in_the_way)] = FLOOR
    spare = [cell for cell in sorted(reached) if draft.cells[cell] == FLOOR]
    for cell in unreachable:
        if spare and draft.cells[cell] not in DOORS:
            draft.cells[spare.pop(choices.below(len(spare)))] = draft.cells[cell]
        draft.cells[cell] = FLOOR
    _repair_counts(draft, choices)


def _thin_out_keys(draft: Draft) -> None:
    """Removes the last keys and their doors, until few enough different sets of keys can be held."""
    while START in draft.cells and not has_few_key_sets(draft.width, bytes(draft.cells)):
        last = max(set(draft.cells).intersection(KEYS))
        for tile in (last, DOOR + COLOUR[last]):
            draft.replace_tile(tile, FLOOR)


def _repair_counts(draft: Draft, choices: Choices) -> None:
    problem, cells = draft.problem, draft.cells
    if "doors-have-keys" in problem.assumed:
        for tile in set(cells).intersection(DOORS):
            if KEY + COLOUR[tile] not in cells:
                draft.replace_tile(tile, FLOOR)
    if "first-letters" in problem.assumed:
        cells[:] = with_first_letters(cells)
    counts = Counter(cells.translate(None, problem.terrain))
    for tile, count in counts.items():
        allowed = problem.marks[tile].counts(count) if tile in problem.mark_counts else range(1)
        if allowed and count > allowed[-1]:
            draft.replace_tile(tile, FLOOR, count=count - allowed[-1])
    wanted = Counter(fewest_marks(problem))
    if "keys-have-doors" in problem.assumed:
        wanted |= Counter(DOOR + COLOUR[tile] for tile in counts if tile in KEYS)
    for tile in sorted((wanted - counts).elements()):
        if (cell := draft.free_cell(choices.below(len(cells)))) is not None:
            cells[cell] = tile
