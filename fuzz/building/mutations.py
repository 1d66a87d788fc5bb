"""Small random changes to a maze."""

from collections.abc import Callable
from random import Random

from mazefuzz.fuzz.building.draft import Draft
from mazefuzz.fuzz.building.finishing import finish
from mazefuzz.fuzz.building.sizes import Sizes
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.tiles import FLOOR, WALL

Mutation = Callable[[Draft, Random], None]


def _any(count: int, rng: Random) -> int:
    return int(rng.random() * count)


def toggle(draft: Draft, rng: Random) -> None:
    cell = _any(len(draft.cells), rng)
    if draft.cells[cell] <= FLOOR:
        draft.cells[cell] = FLOOR - draft.cells[cell]


def _any_mark(draft: Draft, rng: Random) -> int:
    marks = draft.marks() or [0]
    return marks[_any(len(marks), rng)]


def move_mark(draft: Draft, rng: Random) -> None:
    """A step, or a jump. A mark that is in the way changes places with it."""
    cells, mark = draft.cells, _any_mark(draft, rng)
    around = draft.neighbours(mark) if rng.random() < 0.5 else []
    target = around[_any(len(around), rng)] if around else _any(len(cells), rng)
    cells[mark], cells[target] = max(FLOOR, cells[target]), cells[mark]


def change_marks(draft: Draft, rng: Random) -> None:
    """One more, or one fewer. Where the rules forbid that, mending makes it a move."""
    if rng.random() < 0.4:
        draft.cells[_any_mark(draft, rng)] = FLOOR
    else:
        known = draft.cells[_any_mark(draft, rng)]
        fresh = rng.choice(list(draft.problem.mark_counts))
        draft.cells[_any(len(draft.cells), rng)] = known if rng.random() < 0.5 else fresh


def transpose(draft: Draft, rng: Random) -> None:
    draft.cells = bytearray().join([draft.cells[column :: draft.width] for column in range(draft.width)])
    draft.height, draft.width = draft.width, draft.height


def turn(draft: Draft, rng: Random) -> None:
    draft.cells.reverse()
    if rng.random() < 0.7:
        _rewrite_rows(draft, lambda rows: rows[::-1])


def _rewrite_rows(draft: Draft, change: Callable[[list[bytearray]], list[bytearray]]) -> None:
    rows = change([draft.cells[at : at + draft.width] for at in range(0, len(draft.cells), draft.width)])
    draft.cells, draft.height = bytearray().join(rows), len(rows)


def _along_either_axis(
    draft: Draft, rng: Random, change: Callable[[list[bytearray]], list[bytearray]]
) -> None:
    across = rng.random() < 0.5
    if across:
        transpose(draft, rng)
    _rewrite_rows(draft, change)
    if across:
        transpose(draft, rng)


def add_line(draft: Draft, rng: Random) -> None:
    def stretched(rows: list[bytearray]) -> list[bytearray]:
        at = _any(len(rows), rng)
        rows.insert(at + _any(2, rng), bytearray(FLOOR if tile else WALL for tile in rows[at]))
        return rows

    _along_either_axis(draft, rng, stretched)


def drop_line(draft: Draft, rng: Random) -> None:
    def squeezed(rows: list[bytearray]) -> list[bytearray]:
        if len(rows) > 1:
            at = _any(len(rows), rng)
            dropped = rows.pop(at)
            heir = rows[min(at, len(rows) - 1)]
            heir[:] = (
                gone if gone > FLOOR >= kept else kept for gone, kept in zip(dropped, heir, strict=True)
            )
        return rows

    _along_either_axis(draft, rng, squeezed)


IN_PLACE: tuple[Mutation, ...] = (toggle, toggle, toggle, move_mark, move_mark, move_mark, change_marks)
ANY: tuple[Mutation, ...] = (*IN_PLACE, transpose, turn, add_line, drop_line)


def mutate(
    maze: Maze, sizes: Sizes, rng: Random, menu: tuple[Mutation, ...], first: Mutation | None = None
) -> Maze | None:
    draft = Draft.of(maze)
    if first:
        first(draft, rng)
    for _ in range(_any(3, rng) + (first is None)):
        menu[_any(len(menu), rng)](draft, rng)
    mutant = finish(draft, rng)
    return mutant if mutant and (mutant.size == maze.size or sizes.fits(mutant.size)) else None
