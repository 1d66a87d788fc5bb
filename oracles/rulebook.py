"""The rules as the path checker and the certificate checker read them, without a Board."""

from typing import NamedTuple

from mazefuzz.maze.geometry import Cell
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.rules.mechanics.border import Border
from mazefuzz.maze.rules.mechanics.costs import Costs
from mazefuzz.maze.rules.mechanics.hazard import Hazard
from mazefuzz.maze.rules.mechanics.keys import Keys
from mazefuzz.maze.rules.mechanics.portals import Portals
from mazefuzz.maze.rules.mechanics.wall_budget import WallBudget


class Inventory(NamedTuple):
    keys: frozenset[str] = frozenset()
    """Every key that has been picked up."""
    used: frozenset[Cell] = frozenset()
    """If keys are used up: the cells whose key has been taken, or whose door has been opened."""
    broken: int = 0
    """The number of walls broken."""


class Rulebook:
    """For one maze: what entering a cell costs, and how it changes the inventory."""

    def __init__(self, maze: Maze) -> None:
        problem = self.problem = maze.problem
        self.maze, self.symbols = maze, maze.symbols
        self.key_of = dict(zip(problem.doors, problem.keys, strict=False))
        keys, wall_budget = problem.mechanic(Keys), problem.mechanic(WallBudget)
        costs, border = problem.mechanic(Costs), problem.mechanic(Border)
        portals, hazard = problem.mechanic(Portals), problem.mechanic(Hazard)
        self.keys_used_up = bool(keys and keys.keys_used_up)
        self.budget = wall_budget.budget(maze.named_numbers) if wall_budget else None
        self.pays_for_start = bool(costs and costs.pays_for_start)
        self.leaving_cost = border.leaving_cost if border else 0
        self.leaves_by_start = not border or border.leaves_by_start
        self.portals = set(portals.letters if portals else "")
        self.portals_forced = bool(portals and portals.portals_forced)
        self.portal_cost = portals.portal_cost if portals else 0
        self.hazard = hazard.hazard if hazard else None
        # A symbol that is not in `costs` cannot be entered.
        self.costs: dict[str, float] = dict.fromkeys(problem.symbols.values(), 1) | dict(problem.costs)
        if self.budget is None and problem.wall not in dict(problem.costs):
            del self.costs[problem.wall]
        inset = problem.border
        self.first_corner = inset, inset
        self.last_corner = maze.height - 1 - inset, maze.width - 1 - inset

    def at(self, cell: Cell) -> str:
        """Returns the cell's symbol, or "" outside the maze."""
        row, column = cell
        is_inside = 0 <= row < self.maze.height and 0 <= column < self.maze.width
        return self.symbols[row * self.maze.width + column] if is_inside else ""

    def walls_beside(self, here: Cell, there: Cell) -> int:
        """Counts the walls whose corner a diagonal step passes."""
        is_diagonal = abs(here[0] - there[0]) == abs(here[1] - there[1]) == 1
        beside = [(here[0], there[1]), (there[0], here[1])] if is_diagonal else []
        return list(map(self.at, beside)).count(self.problem.wall)

    def after(self, inventory: Inventory, cell: Cell) -> Inventory | None:
        """Returns the inventory after entering the cell, or None if it cannot be entered."""
        symbol = self.at(cell)
        if symbol not in self.costs:
            return None
        if symbol == self.problem.wall and self.budget is not None:
            return inventory._replace(broken=inventory.broken + 1) if inventory.broken < self.budget else None
        is_key, is_door = symbol in list(self.problem.keys), symbol in self.key_of
        if cell in inventory.used or not (is_key or is_door):
            return inventory
        used = inventory.used | {cell} if self.keys_used_up else inventory.used
        if is_key:
            return inventory._replace(keys=inventory.keys | {symbol}, used=used)
        key = self.key_of[symbol]
        used_symbols = list(map(self.at, used))
        has_enough_keys = used_symbols.count(symbol) <= used_symbols.count(key)
        return inventory._replace(used=used) if key in inventory.keys and has_enough_keys else None
