"""Small random changes to a maze."""

from collections.abc import Callable

from mazefuzz.fuzz.mazes.drafts.completion import finish
from mazefuzz.fuzz.mazes.drafts.draft import Draft
from mazefuzz.fuzz.mazes.sizes import Sizes
from mazefuzz.inputs.generate.choices import Choices
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.tiles import FLOOR, PORTALS, WALL

Mutation = Callable[[Draft, Choices], None]


def change_terrain(draft: Draft, choices: Choices) -> None:
    cell = choices.below(len(draft.cells))
    if draft.cells[cell] in draft.problem.terrain:
        others = draft.problem.terrain.replace(draft.cells[cell : cell + 1], b"")
        draft.cells[cell] = choices.pick(others) if len(others) > 1 else others[0]


def _any_mark(draft: Draft, choices: Choices) -> int:
    return choices.pick(draft.marks() or [0])


def move_mark(draft: Draft, choices: Choices) -> None:
    """Moves a mark by one step or to any cell. It swaps places with whatever is there, except a wall."""
    cells, mark = draft.cells, _any_mark(draft, choices)
    around = draft.neighbours(mark) if choices.percent(50) else []
    target = choices.pick(around) if around else choices.below(len(cells))
    left_behind = FLOOR if cells[target] == WALL else cells[target]
    cells[mark], cells[target] = left_behind, cells[mark]


def change_marks(draft: Draft, choices: Choices) -> None:
    """Adds or removes a mark. If the rules forbid that, the repair in effect turns it into a move."""
    if choices.percent(40):
        draft.cells[_any_mark(draft, choices)] = FLOOR
    else:
        existing = draft.cells[_any_mark(draft, choices)]
        any_kind = choices.pick(list(draft.problem.mark_counts) or [WALL])
        tile = existing if choices.percent(50) else any_kind
        needs_partner = tile in PORTALS and tile not in draft.cells
        for _ in range(2 if needs_partner else 1):
            draft.cells[choices.below(len(draft.cells))] = tile


def transpose(draft: Draft, choices: Choices) -> None:
    draft.cells = bytearray().join([draft.cells[column :: draft.width] for column in range(draft.width)])
    draft.height, draft.width = draft.width, draft.height


def rotate_or_mirror(draft: Draft, choices: Choices) -> None:
    draft.cells.reverse()
    if choices.percent(70):
        _rewrite_rows(draft, lambda rows: rows[::-1])


def _rewrite_rows(draft: Draft, change: Callable[[list[bytearray]], list[bytearray]]) -> None:
    rows = change([draft.cells[at : at + draft.width] for at in range(0, len(draft.cells), draft.width)])
    draft.cells, draft.height = bytearray().join(rows), len(rows)


def _along_either_axis(
    draft: Draft, choices: Choices, change: Callable[[list[bytearray]], list[bytearray]]
) -> None:
    across = choices.percent(50)
    if across:
        transpose(draft, choices)
    _rewrite_rows(draft, change)
    if across:
        transpose(draft, choices)


def add_line(draft: Draft, choices: Choices) -> None:
    def stretched(rows: list[bytearray]) -> list[bytearray]:
        at = choices.below(len(rows))
        without_marks = bytearray(WALL if tile == WALL else FLOOR for tile in rows[at])
        rows.insert(at + choices.below(2), without_marks)
        return rows

    _along_either_axis(draft, choices, stretched)


def drop_line(draft: Draft, choices: Choices) -> None:
    def squeezed(rows: list[bytearray]) -> list[bytearray]:
        if len(rows) > 1:
            at = choices.below(len(rows))
            dropped = rows.pop(at)
            neighbour = rows[min(at, len(rows) - 1)]
            terrain = draft.problem.terrain
            for column, tile in enumerate(dropped):
                if tile not in terrain and neighbour[column] in terrain:
                    neighbour[column] = tile  # The mark survives if there is room for it.
        return rows

    _along_either_axis(draft, choices, squeezed)


_MUTATIONS: tuple[Mutation, ...] = (
    *(change_terrain, move_mark) * 3,
    change_marks,
    transpose,
    rotate_or_mirror,
    add_line,
    drop_line,
)


def mutate(maze: Maze, sizes: Sizes, choices: Choices) -> Maze | None:
    """Applies one to three mutations. Returns None if the result is illegal or too big."""
    draft = Draft.of(maze)
    if maze.numbers:
        draft.numbers = {
            name: value + choices.pick((0, 0, 0, 0, 1, -1)) for name, value in maze.named_numbers.items()
        }
    for _ in range(choices.between(1, 3)):
        choices.pick(_MUTATIONS)(draft, choices)
    mutant = finish(draft, choices)
    if mutant is None:
        return None
    return mutant if mutant.size == maze.size or sizes.fits(mutant.size) else None
