"""The starts spread, and the answer is the time at which the last cell is reached."""

from collections.abc import Mapping
from typing import Any

from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.rules.board import Board
from mazefuzz.maze.rules.mechanic import KeyErrors, Mechanic
from mazefuzz.maze.rules.mechanics.hazard import Hazard
from mazefuzz.maze.rules.mechanics.portals import Portals
from mazefuzz.maze.rules.mechanics.wall_budget import WallBudget


class EveryCell(Mechanic, frozen=True, kw_only=True):
    @classmethod
    def is_in(cls, table: Mapping[str, Any]) -> bool:
        return bool(table.get("goal") == "every-cell")

    def key_errors(self, problem: MazeProblem) -> KeyErrors:
        portals = problem.mechanic(Portals)
        needs_a_walker = {
            "keys": problem.keys,
            "walls_to_break": problem.mechanic(WallBudget),
            "hazard": problem.mechanic(Hazard),
            "portals_forced": portals and portals.portals_forced,
            "output": problem.has_route,
        }
        for key, is_given in needs_a_walker.items():
            if is_given:
                yield key, 'needs one walker with a route, but the goal "every-cell" spreads to all cells'
        times = {"movement": problem.steps, "costs": problem.costs}
        with_free_moves = [key for key, table in times.items() if 0 in dict(table).values()]
        if portals and portals.portal_cost == 0:
            with_free_moves.append("portal_cost")
        for key in with_free_moves:
            yield key, 'must be at least 1 when the goal is "every-cell": spreading takes time'

    def apply_to(self, board: Board) -> None:
        board.visits_all = True

    def label(self, problem: MazeProblem) -> str:
        return "reach every cell"

    def sentence(self, problem: MazeProblem) -> str:
        return ""
