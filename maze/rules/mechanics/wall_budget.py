"""A budget of walls to break. Each step onto a wall takes one from it."""

from collections.abc import Mapping
from typing import Annotated

from mazefuzz.inputs.size import Size
from mazefuzz.maze.maze_problem import UNLIMITED, MazeProblem
from mazefuzz.maze.rules.board import Board
from mazefuzz.maze.rules.mechanic import KeyErrors, Mechanic, PathTiles
from mazefuzz.maze.rules.mechanics.keys import Keys
from mazefuzz.maze.system.toml import wanted
from mazefuzz.maze.tiles import DOORS, KEYS, WALL


def most_walls_needed(problem: MazeProblem, size: Size, tiles: bytes) -> int:
    """A budget above this never runs out on a best route, so a search need not count walls.

    A best route enters a cell again only after a key or a door has changed the inventory.
    """
    if problem.own_rules:
        return UNLIMITED  # Own rules may remember anything, so there is no bound.
    keys = problem.mechanic(Keys)
    if keys and keys.keys_used_up:
        inventory_changes = sum(tiles.count(tile) for tile in (*KEYS, *DOORS))
    else:
        inventory_changes = problem.colours
    return size.area * (inventory_changes + 1)


class WallBudget(Mechanic, frozen=True, kw_only=True):
    walls_to_break: Annotated[int | str, wanted("a count, or the name of one of the `numbers`")]

    def budget(self, numbers: Mapping[str, int]) -> int:
        return self.walls_to_break if isinstance(self.walls_to_break, int) else numbers[self.walls_to_break]

    def key_errors(self, problem: MazeProblem) -> KeyErrors:
        lowest = {number.name: number.low for number in problem.numbers}
        if isinstance(self.walls_to_break, str) and self.walls_to_break not in lowest:
            yield "walls_to_break", f"{self.walls_to_break!r} is not one of the `numbers`"
        elif self.budget(lowest) < 0:
            yield "walls_to_break", "cannot be below 0"
        if problem.has_corner_ends and not problem.corners:
            yield "walls_to_break", "needs `corners = true`, or else the start might be a wall"

    def apply_to(self, board: Board, extra_walls: int = 0) -> None:
        budget = max(0, self.budget(board.numbers) + extra_walls)
        wall = board.tile_rules[WALL]
        if wall.cost is None:
            wall.cost = 1
        can_run_out = budget <= most_walls_needed(board.problem, board.size, board.tiles)
        wall.change = -board.new_counter(budget, budget) if can_run_out else 0
        board.more_is_better = not board.problem.keys

    def counts(self, tiles: bytes, path_tiles: PathTiles) -> dict[str, int]:
        return {"walls broken": path_tiles().count(WALL)}

    def label(self, problem: MazeProblem) -> str:
        return f"break {self.walls_to_break} wall{'' if self.walls_to_break == 1 else 's'}"

    def sentence(self, problem: MazeProblem) -> str:
        return f"At most {self.walls_to_break} of your moves may end on a wall."
