"""When a diagonal step is allowed. It passes between two cells, and either may be a wall."""

import math
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from mazefuzz.maze.costs import USUAL_TOLERANCE, cost_text
from mazefuzz.maze.geometry import DIAGONALS, SIDES
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.rules.board import Board
from mazefuzz.maze.rules.mechanic import KeyErrors, Mechanic
from mazefuzz.maze.rules.mechanics.movement import Movement
from mazefuzz.maze.rules.mechanics.wall_budget import WallBudget
from mazefuzz.maze.system.toml import wanted

_MOST_WALLS = {"past-one-wall": 1, "past-no-wall": 0}
_LABELS = {"always": "diagonals", "past-one-wall": "no squeezing", "past-no-wall": "no corner cutting"}
_CONDITIONS = {
    "past-one-wall": "A diagonal step may not pass between two walls.",
    "past-no-wall": "A diagonal step may not pass the corner of a wall.",
}


class Diagonals(Mechanic, frozen=True, kw_only=True):
    diagonals: Annotated[
        Literal["never", "always", "past-one-wall", "past-no-wall"],
        wanted('"never", "always", "past-one-wall" or "past-no-wall"'),
    ]

    @property
    def is_plain(self) -> bool:
        return self.diagonals == "never"

    def implies(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Unless `movement` has other costs, a step costs its length."""
        steps = dict(given.get("steps", ())) or dict.fromkeys(SIDES, 1) | dict.fromkeys(
            DIAGONALS, math.sqrt(2)
        )
        if self.diagonals == "never":
            steps = {step: cost for step, cost in steps.items() if step not in DIAGONALS}
        return {
            "steps": tuple(steps.items()),
            "most_walls_passed": _MOST_WALLS.get(self.diagonals, 2),
            "tolerance": given.get("tolerance", USUAL_TOLERANCE),
        }

    def key_errors(self, problem: MazeProblem) -> KeyErrors:
        has_diagonals = any(step in DIAGONALS for step, _ in problem.steps)
        if not problem.steps or (self.diagonals != "never" and not has_diagonals):
            yield "diagonals", "contradicts the moves in `movement`"
        if self.diagonals in _MOST_WALLS and (not problem.has_walls or problem.mechanic(WallBudget)):
            yield "diagonals", "needs walls that can be neither entered nor broken"
        if has_diagonals and "{moves}" in problem.output:
            yield "diagonals", "{moves} has no letter for them: print {cells}"

    def apply_to(self, board: Board) -> None:
        board.moves = dict(board.problem.steps)
        board.most_walls_passed = board.problem.most_walls_passed

    def label(self, problem: MazeProblem) -> str:
        return _LABELS.get(self.diagonals, "")

    def sentence(self, problem: MazeProblem) -> str:
        sentences = [_CONDITIONS.get(self.diagonals, "")]
        if self.diagonals != "never" and not problem.mechanic(Movement):
            sentences.insert(0, f"A step to the side costs 1, and a diagonal step {cost_text(math.sqrt(2))}.")
        return " ".join(filter(None, sentences))
