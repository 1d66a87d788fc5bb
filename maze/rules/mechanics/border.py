"""The goal is any cell of the outer ring."""

from collections.abc import Mapping
from typing import Any

from mazefuzz.maze.geometry import rim
from mazefuzz.maze.key_types import Flag, Whole
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.rules.board import Board
from mazefuzz.maze.rules.mechanic import MAX_COST, KeyErrors, Mechanic


class Border(Mechanic, frozen=True, kw_only=True):
    leaving_cost: Whole = 0
    leaves_by_start: Flag = True

    @classmethod
    def is_in(cls, table: Mapping[str, Any]) -> bool:
        return table.get("goal") == "border" or super().is_in(table)

    def key_errors(self, problem: MazeProblem) -> KeyErrors:
        if problem.goal != "border":
            yield "leaving_cost, leaves_by_start", 'have a meaning only when the goal is "border"'
        if problem.walled:
            yield "walled", 'leaves no way out when the goal is "border"'
        if not 0 <= self.leaving_cost <= MAX_COST:
            yield "leaving_cost", f"must be from 0 to {MAX_COST}"

    def apply_to(self, board: Board) -> None:
        board.goals = rim(*board.size)
        board.leaving_cost = self.leaving_cost
        board.start_can_be_goal = self.leaves_by_start

    def label(self, problem: MazeProblem) -> str:
        return "reach the border"

    def sentence(self, problem: MazeProblem) -> str:
        leaving = f"Leaving from there costs {self.leaving_cost} more." if self.leaving_cost else ""
        return leaving if self.leaves_by_start else f"The start does not count as an exit. {leaving}".strip()
