"""A cost for entering each kind of cell. A wall that has one can be entered."""

from collections.abc import Mapping
from typing import Annotated, Any

from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.code_spans import code
from mazefuzz.maze.key_types import Cell, Flag, letters_of
from mazefuzz.maze.maze_problem import UNLIMITED, MazeProblem, Other, Span
from mazefuzz.maze.rules.board import Board
from mazefuzz.maze.rules.mechanic import MAX_COST, KeyErrors, Mechanic
from mazefuzz.maze.system.toml import wanted

_WANTED = 'a table such as { x = 2 }, or digits that cost what they show, such as "1-9"'


class Costs(Mechanic, frozen=True, kw_only=True):
    costs: Annotated[dict[Cell, int | float] | str, wanted(_WANTED)] = ""
    pays_for_start: Flag = False

    def implies(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """A symbol that only `costs` names may occur any number of times.

        If the file names no floor, the cheapest such symbol is the floor. The most expensive is the wall.
        """
        costs = self._by_symbol()
        others = given.get("others", ())
        named = {given.get(key) for key in ("wall", "floor", "start", "exit", "hazard")}
        named.update(other.symbol for other in others)
        for key in ("keys", "doors", "portals"):
            named.update(letters_of(given.get(key, "")))
        unnamed = sorted(costs.keys() - named, key=lambda symbol: (costs[symbol], symbol))
        implied: dict[str, Any] = {"costs": tuple(costs.items())}
        if "floor" not in given and unnamed:
            implied["floor"] = unnamed.pop(0)
        if "wall" not in given and unnamed:
            implied["wall"] = unnamed.pop()
        implied["others"] = (*others, *(Other(symbol, Span(0, UNLIMITED)) for symbol in unnamed))
        return implied

    def _by_symbol(self) -> Mapping[str, float]:
        if not isinstance(self.costs, str):
            return self.costs
        digits = letters_of(self.costs)
        if not set(digits) <= set("0123456789"):
            raise InputError(f"costs: must be {_WANTED}, not {self.costs!r}")
        return {digit: int(digit) for digit in digits}

    def key_errors(self, problem: MazeProblem) -> KeyErrors:
        if not all(0 <= cost <= MAX_COST for _, cost in problem.costs):
            yield "costs", f"each must be from 0 to {MAX_COST}"

    def apply_to(self, board: Board) -> None:
        costs = dict(board.problem.costs)
        board.pays_for_start = self.pays_for_start
        for tile, symbol in board.problem.symbols.items():
            board.tile_rules[tile].cost = costs.get(symbol, board.tile_rules[tile].cost)

    def label(self, problem: MazeProblem) -> str:
        return "cell costs" if problem.costs else ""

    def sentence(self, problem: MazeProblem) -> str:
        if not problem.costs:
            if self.pays_for_start:
                return "A path's length is the number of its cells, the first included."
            return ""
        written = [(symbol, cost) for symbol, cost in problem.costs if symbol in problem.written_symbols]
        if isinstance(self.costs, str):
            costs = "a digit costs what it shows"
        else:
            costs = ", ".join(f"{code(symbol)} costs {cost}" for symbol, cost in written)
        enterable_count = len(problem.written_symbols) - (1 if problem.has_walls else 0)
        if len(written) < enterable_count:
            costs += ", and any other cell 1"
        if problem.steps != MazeProblem.steps:
            costs += ", times the cost of the move"
        start = "paid for too" if self.pays_for_start else "free"
        return f"Entering {costs}. The start is {start}."
