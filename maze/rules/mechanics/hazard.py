"""A hazard, such as fire or monsters. It spreads one cell per unit of time, and only walls stop it."""

import math
from collections.abc import Iterable

from mazefuzz.maze.code_spans import code
from mazefuzz.maze.key_types import Cell, Counts, counts_of
from mazefuzz.maze.maze_problem import Mark, MazeProblem
from mazefuzz.maze.rules.board import Board
from mazefuzz.maze.rules.mechanic import KeyErrors, Mechanic, PathTiles
from mazefuzz.maze.rules.mechanics.costs import Costs
from mazefuzz.maze.tiles import HAZARD


class Hazard(Mechanic, frozen=True, kw_only=True):
    hazard: Cell
    hazards: Counts = (0, math.inf)

    def marks(self, problem: MazeProblem) -> Iterable[Mark]:
        return [Mark("hazard", HAZARD, self.hazard, counts_of("hazards", self.hazards))]

    def key_errors(self, problem: MazeProblem) -> KeyErrors:
        costs = problem.mechanic(Costs)
        if costs and costs.pays_for_start:
            yield "pays_for_start", "would give the hazard a head start, since cost is its time"

    def apply_to(self, board: Board) -> None:
        board.hazard = Board.bare(board.problem, board.size)
        for tile, rule in board.hazard.tile_rules.items():
            rule.is_start = tile == HAZARD
            rule.is_goal = False

    def counts(self, tiles: bytes, path_tiles: PathTiles) -> dict[str, int]:
        return {f"cells of {self.hazard}": tiles.count(HAZARD)}

    def label(self, problem: MazeProblem) -> str:
        return "spreading hazard"

    def sentence(self, problem: MazeProblem) -> str:
        return (
            f"Each {code(self.hazard)} spreads one cell to every side for each unit that you spend,"
            f" but not onto {code(problem.wall)}."
            " You must reach a cell strictly before it does."
        )
