"""Changes a draft to follow the habit `four-quarters`, and keeps as much of its terrain as possible."""

from mazefuzz.fuzz.mazes.drafts.draft import Draft
from mazefuzz.inputs.generate.choices import Choices
from mazefuzz.maze.quarters import room_and_walls
from mazefuzz.maze.tiles import FLOOR, PLAIN, START, WALL

_CENTRE_OF_ROOM = 4


def divide_into_quarters(draft: Draft, choices: Choices) -> None:
    """A mark that does not fit the new terrain moves to a free cell, as long as any are left."""
    if min(draft.height, draft.width) < 3:
        return
    room, walls = room_and_walls(draft.height, draft.width)
    old = draft.cells
    draft.cells = bytearray((WALL,)) * len(old)
    for cell in room:
        draft.cells[cell] = FLOOR
    corridors = _grow_corridors(draft, old, room, fixed={*room, *walls})
    draft.cells[room[_CENTRE_OF_ROOM]] = START
    for cell in corridors:
        draft.cells[cell] = FLOOR if old[cell] in (*PLAIN, START) else old[cell]
    free = [cell for cell in corridors if draft.cells[cell] == FLOOR]
    lost_marks = [tile for cell, tile in enumerate(old) if tile not in (*PLAIN, START, draft.cells[cell])]
    for mark in sorted(lost_marks)[: len(free)]:
        draft.cells[free.pop(choices.below(len(free)))] = mark


def _grow_corridors(draft: Draft, old: bytearray, room: list[int], fixed: set[int]) -> list[int]:
    """Opens the cells that were open in `old`, outwards from the room, and returns them.

    A cell is opened only if it touches exactly one open cell, so that there are no loops.
    When no such cell is left, it digs through a wall that has more of them behind it.
    """
    cells, opened = draft.cells, []

    def open_sides(cell: int) -> int:
        return sum([cells[near] for near in draft.sides(cell)])  # WALL is 0 and FLOOR is 1.

    def is_cut_off(cell: int) -> bool:
        return old[cell] != WALL and cells[cell] == WALL and cell not in fixed and not open_sides(cell)

    frontier = [near for cell in room for near in draft.sides(cell)]
    walls: list[int] = []
    while frontier or walls:
        is_digging = not frontier
        cell = walls.pop() if is_digging else frontier.pop()
        if cells[cell] != WALL or cell in fixed or open_sides(cell) != 1:
            continue
        if old[cell] == WALL and not is_digging:
            walls.append(cell)
        elif not is_digging or any(map(is_cut_off, draft.sides(cell))):
            cells[cell] = FLOOR
            opened.append(cell)
            frontier += draft.sides(cell)
    return opened
