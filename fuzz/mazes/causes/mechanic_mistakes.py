"""Mistakes about sources, hazards, budgets, costs and portals."""

from collections.abc import Callable, Iterable, Iterator

from mazefuzz.fuzz.mazes.causes.mistake import (
    Mistake,
    Model,
    searching,
    set_on_board,
    set_on_tiles,
    with_tiles,
)
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.problem import NO_PATH
from mazefuzz.maze.rules.board import Board, Link
from mazefuzz.maze.rules.mechanics.portals import Portals
from mazefuzz.maze.rules.mechanics.starts import Starts
from mazefuzz.maze.rules.mechanics.wall_budget import WallBudget
from mazefuzz.maze.tiles import FLOOR, HAZARD, PORTAL, PORTALS, START, WALL


def mistakes(problem: MazeProblem) -> Iterator[Mistake]:
    if problem.mechanic(Starts):
        yield from _source_mistakes(problem)
    if HAZARD in problem.marks:
        yield from _hazard_mistakes(problem.symbols[HAZARD])
    if breaking := problem.mechanic(WallBudget):
        yield from _wall_budget_mistakes(breaking)
    if portals := problem.mechanic(Portals):
        yield from _portal_mistakes(portals)
    if problem.costs and problem.has_corner_ends and problem.goal == "exit" and not problem.walled:
        yield Mistake(
            cause="off-by-one",
            behaviour="pays for the cell that it leaves instead of the cell that it enters",
            look_for="a move that adds the cost of the wrong cell",
            models=[_pays_on_leaving],
        )


def _only_one(tile: int, pick: Callable[[bytes, int], int]) -> Model:
    """The search sees only the cell of that tile which `pick` finds, and takes the others for floor."""

    def misread(maze: Maze) -> Maze:
        tiles = bytearray(maze.tiles.replace(bytes((tile,)), bytes((FLOOR,))))
        if tile in maze.tiles:
            tiles[pick(maze.tiles, tile)] = tile
        return with_tiles(maze, bytes(tiles))

    return searching(misread=misread)


def _source_mistakes(problem: MazeProblem) -> Iterator[Mistake]:
    def others_stand_still(maze: Maze, true: float) -> float | None:
        """The other starts need not be reached, but they block the way."""
        first = maze.tiles.find(START) + 1
        rest = maze.tiles[first:].replace(bytes((START,)), bytes((WALL,)))
        return correct_search(with_tiles(maze, maze.tiles[:first] + rest), true)

    correct_search = searching()
    yield Mistake(
        cause="first-source-only",
        behaviour=f"starts from only one `{problem.start}`",
        look_for="a single variable for the start, or a scan that stops at the first start",
        models=[
            searching(set_on_board(first_start_only=True)),
            others_stand_still,
            _only_one(START, bytes.rfind),
        ],
    )
    yield Mistake(
        cause="no-source",
        behaviour=f"prints 0 whenever there is no `{problem.start}`",
        look_for="an early return for an empty queue",
        models=[lambda maze, true: true if START in maze.tiles else 0],
    )
    yield Mistake(
        cause="no-source",
        behaviour=f"reports failure whenever there is no `{problem.start}`, even with nothing to reach",
        look_for="a round counter that starts at -1",
        models=[lambda maze, true: true if START in maze.tiles else NO_PATH],
    )


def _hazard_mistakes(symbol: str) -> Iterator[Mistake]:
    yield Mistake(
        cause="ties-with-hazard",
        behaviour=f"may enter a cell at the same time as `{symbol}`",
        look_for="`<=` instead of `<` against the hazard's time, or a player that moves before the hazard",
        models=[searching(set_on_board(hazard_delay=1))],
    )
    yield Mistake(
        cause="first-source-only",
        behaviour=f"lets only one `{symbol}` spread",
        look_for="a single variable for the hazard, or a scan that stops at the first hazard",
        models=[searching(_first_hazard_only), _only_one(HAZARD, bytes.find), _only_one(HAZARD, bytes.rfind)],
    )
    yield Mistake(
        cause="fears-unreached",
        behaviour=f"avoids the cells that `{symbol}` never reaches",
        look_for="an arrival time of 0 or -1 for those cells, which compares as too early",
        models=[searching(fears_unreached=True)],
    )


def _first_hazard_only(board: Board) -> None:
    assert board.hazard
    board.hazard.first_start_only = True
    board.tile_rules[HAZARD].cost = None


def _wall_budget_mistakes(breaking: WallBudget) -> Iterator[Mistake]:
    def goes_straight(maze: Maze, true: float) -> float:
        moves = maze.height + maze.width - 2
        takes_shortcut = breaking.budget(maze.named_numbers) >= moves - 2
        if not takes_shortcut:
            return true
        return moves + Board.of(maze.problem, maze.size, maze.numbers, maze.tiles).pays_for_start

    look_for = "a mix-up of `<` and `<=` in the wall budget, or a check made after the wall is broken"
    yield Mistake(
        cause="off-by-one",
        behaviour="may break one wall more than allowed",
        look_for=look_for,
        models=[searching(lambda board: breaking.apply_to(board, 1))],
    )
    yield Mistake(
        cause="off-by-one",
        behaviour="may break one wall fewer than allowed",
        look_for=look_for,
        models=[searching(lambda board: breaking.apply_to(board, -1))],
    )
    yield Mistake(
        cause="off-by-one",
        behaviour="goes straight to the goal even when the wall budget is one too small for that",
        look_for="a shortcut for large budgets: a straight route has height + width - 3 inner cells",
        models=[goes_straight],
    )


def _pays_on_leaving(maze: Maze, true: float) -> float:
    costs, symbols = dict(maze.problem.costs), maze.problem.symbols
    first, last = (costs.get(symbols[maze.tiles[end]], 1) for end in (0, -1))
    return true if true == NO_PATH else true + first - last


def _portal_mistakes(portals: Portals) -> Iterator[Mistake]:
    last = PORTAL + len(portals.letters) - 1
    ignored: dict[str, Iterable[int]] = {"any portal": PORTALS, f"`{portals.letters[-1]}`": [last]}
    for named, tiles in ignored.items():
        yield Mistake(
            cause="ignores-portals",
            behaviour=f"never jumps from {named}",
            look_for="a wrong range of letters in the check for a portal",
            models=[searching(set_on_tiles(tiles, link=Link.NONE))],
        )
    if portals.portals_forced:
        yield Mistake(
            cause="portal-is-optional",
            behaviour="can step on a portal without being moved",
            look_for="code that queues the portal's own cell as well as its partner",
            models=[searching(set_on_tiles(PORTALS, link=Link.OPTIONAL))],
        )
