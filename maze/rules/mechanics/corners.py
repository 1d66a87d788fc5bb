"""The start is the top left corner, and the exit is the bottom right. No tile shows them."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from mazefuzz.maze.legality import corner_cells
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.rules.board import Board
from mazefuzz.maze.rules.mechanic import KeyErrors, Mechanic
from mazefuzz.maze.system.toml import wanted


class Corners(Mechanic, frozen=True, kw_only=True):
    ends: Annotated[Literal["corners"], wanted('"corners"')]

    def implies(self, given: Mapping[str, Any]) -> dict[str, Any]:
        return {"goal": given.get("goal", "exit"), "has_corner_ends": True}

    def key_errors(self, problem: MazeProblem) -> KeyErrors:
        if problem.start or problem.exit:
            yield "ends", "are the corners, so there can be no `start` or `exit`"
        has_marks = bool(problem.mark_counts.keys() - set(problem.terrain))
        if has_marks and not problem.corners:
            yield "ends", "need `corners = true` where a mark could stand on one"

    def apply_to(self, board: Board) -> None:
        first, last = corner_cells(board.problem, *board.size)
        board.starts.append(first)
        if board.problem.goal == "exit":
            board.goals.append(last)

    def label(self, problem: MazeProblem) -> str:
        return "corner to corner" if problem.goal == "exit" else "from a corner"

    def sentence(self, problem: MazeProblem) -> str:
        if problem.corners or not problem.has_walls:
            return ""
        return "A corner may be a wall, and then there is no path."
