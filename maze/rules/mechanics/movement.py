"""A table of moves with their costs. A move passes over whatever lies between its ends."""

import re
from collections.abc import Mapping
from itertools import product
from typing import Annotated, Any, NamedTuple

from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.geometry import DIAGONALS, SIDES, Step
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.rules.board import Board
from mazefuzz.maze.rules.mechanic import MAX_COST, KeyErrors, Mechanic
from mazefuzz.maze.system.toml import wanted


class _Family(NamedTuple):
    """The moves that one key of the `movement` table stands for."""

    description: str
    steps: tuple[Step, ...]


_NAMED = {
    "sides": _Family("a step to the side", SIDES),
    "diagonals": _Family("a diagonal step", DIAGONALS),
    "knight": _Family("a knight's jump", (*product((-1, 1), (-2, 2)), *product((-2, 2), (-1, 1)))),
}


def _family(name: str) -> _Family:
    if name in _NAMED:
        return _NAMED[name]
    if square := re.fullmatch(r"([3579])x\1", name):
        side = int(square[1])
        offsets = range(-(side // 2), side // 2 + 1)
        steps = tuple(step for step in product(offsets, offsets) if step != (0, 0))
        return _Family(f"a jump within the {side}×{side} square around you", steps)
    if offset := re.fullmatch(r"(-?[0-9]), ?(-?[0-9])", name):
        down, right = int(offset[1]), int(offset[2])
        if down or right:
            return _Family(f"a move of {down} down and {right} right", ((down, right),))
    known = ", ".join(_NAMED)
    raise InputError(f'movement: {name!r} is none of {known}, 3x3 to 9x9, or rows and columns as in "1,-2"')


class Movement(Mechanic, frozen=True, kw_only=True):
    movement: Annotated[
        dict[str, int | float], wanted("a table of costs, as in { sides = 1, diagonals = 1 }", min_length=1)
    ]

    def implies(self, given: Mapping[str, Any]) -> dict[str, Any]:
        costs: dict[Step, float] = {}
        for name, cost in self.movement.items():
            costs |= {step: min(cost, costs.get(step, cost)) for step in _family(name).steps}
        return {"steps": tuple(costs.items())}

    def key_errors(self, problem: MazeProblem) -> KeyErrors:
        if not all(0 <= cost <= MAX_COST for cost in self.movement.values()):
            yield "movement", f"each cost must be from 0 to {MAX_COST}"
        if "{moves}" in problem.output and not dict(problem.steps).keys() <= set(SIDES):
            yield "movement", "has moves for which {moves} has no letter: print {cells}"

    def apply_to(self, board: Board) -> None:
        board.moves = dict(board.problem.steps)

    def label(self, problem: MazeProblem) -> str:
        return f"{len(problem.steps)} moves"

    def sentence(self, problem: MazeProblem) -> str:
        moves = [f"{_family(name).description}, which costs {cost}" for name, cost in self.movement.items()]
        return f"A move is {', or '.join(moves)}."
