"""Proves an answer without searching.

A legal path shows that the answer is no larger. Labels (a cost for each state) that no move improves show
that it is no smaller: along any walk they rise by at most the cost of each move, and no goal has a smaller
label. Without a path, the labelled states are a set that no move leaves and that contains no goal.

For the goal "every-cell", every move takes time. Then only the true arrival times satisfy the equation
"each label is the best that a move into its cell offers".
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazefuzz.maze.costs import ROUNDING
from mazefuzz.maze.geometry import Cell, Step
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.rules.mechanics.wall_budget import most_walls_needed
from mazefuzz.oracles import path_checker
from mazefuzz.oracles.hazard_times import NEVER, hazard_times
from mazefuzz.oracles.rulebook import Inventory, Rulebook

Times = NDArray[np.float64]
Cells = NDArray[np.bool_]
Labels = Mapping[tuple[Cell, ...], NDArray[Any]]
"""A grid of labels (negative for none) for each inventory, keyed by the cells that give that inventory."""


class InvalidCertificateError(Exception):
    pass


def proven_answer(maze: Maze, path: Sequence[Cell], labels: Labels) -> float:
    """Returns the answer that the path ([] for none) and the labels prove. Raises if they prove none."""
    grid = _Grid(maze)
    layers = {grid.inventory_after(history): layer for history, layer in labels.items()}
    _require(all(layer.shape == maze.size for layer in layers.values()), "the labels have another shape")
    if maze.problem.goal == "every-cell":
        steps = _last_arrival(grid, layers)
    else:
        error, steps = path_checker.walk(maze, path) if path else ("", -1)
        _require(not error, error)
        least_cost = max(0, steps - grid.leaving_cost - ROUNDING * max(1, steps))
        _check_labels(grid, layers, least_cost if path else NEVER)
    return maze.problem.within_limit(steps, maze.step_limit)


def _require(holds: object, cause: str) -> None:
    if not holds:
        raise InvalidCertificateError(cause)


def _capped(labels: NDArray[Any], cap: float) -> Times:
    return np.where(labels < 0, cap, np.minimum(labels.astype(np.float64), cap))


def _shifted(times: Times, step: Step) -> Times:
    """Returns the grid with each value moved by one step."""
    (down, right), (height, width) = step, times.shape
    margin = max(abs(down), abs(right))
    padded = np.pad(times, margin, constant_values=NEVER)
    return padded[margin - down : margin - down + height, margin - right : margin - right + width]


class _Grid(Rulebook):
    """A Rulebook that works on all cells at once, with NumPy."""

    def __init__(self, maze: Maze) -> None:
        super().__init__(maze)
        problem, tiles = maze.problem, np.frombuffer(maze.tiles, np.uint8).reshape(maze.size)
        if self.budget is not None and self.budget > most_walls_needed(problem, maze.size, maze.tiles):
            # Labels that are valid without a budget are valid with one. The path must still keep the budget.
            self.budget = None
        self._where: dict[str, Cells] = {
            symbol: tiles == tile for tile, symbol in problem.symbols.items() if tile in maze.tiles
        }
        self.nowhere = np.zeros(maze.size, bool)
        self.cell_costs = np.zeros(maze.size)
        for symbol, cells in self._where.items():
            self.cell_costs[cells] = self.costs.get(symbol, 0)
        self.open = ~self.nowhere if problem.wall in self.costs else ~self.where(problem.wall)
        self.starts, self.goals = self.where(problem.start).copy(), self.where(problem.exit).copy()
        if problem.has_corner_ends:
            self.starts[self.first_corner] = self.open[self.first_corner]
            self.goals[self.last_corner] = problem.goal == "exit"
        if problem.goal == "border":
            self.goals[[0, -1], :] = self.goals[:, [0, -1]] = True
            self.goals &= ~self.starts | self.leaves_by_start
        times = hazard_times(maze)
        self.deadlines = NEVER if times is None else times

    def where(self, symbol: str) -> Cells:
        return self._where.get(symbol, self.nowhere)

    def inventory_after(self, history: Sequence[Cell]) -> Inventory:
        inventory = Inventory()
        for cell in history:
            following = self.after(inventory, cell)
            if following is None:
                raise InvalidCertificateError("a layer of labels is for something that cannot be held")
            inventory = following
        return inventory

    def inventory_changers(self) -> Iterator[tuple[Cell, Cells]]:
        """Yields groups of cells that change an inventory in the same way, each after one of its cells."""
        walls = [] if self.budget is None else [self.problem.wall]
        for symbol in self._where.keys() & {*self.problem.keys, *self.problem.doors, *walls}:
            cells = self.where(symbol)
            if not self.keys_used_up or symbol in walls:
                yield divmod(int(cells.argmax()), self.maze.width), cells
                continue
            for row, column in np.argwhere(cells).tolist():
                alone = self.nowhere.copy()
                alone[row, column] = True
                yield (row, column), alone

    def start_costs(self) -> Times:
        paid = self.cell_costs * self.pays_for_start
        return np.where(self.starts & (paid < self.deadlines), paid, NEVER)

    def _arrivals_by(self, step: Step, here: Times) -> Times:
        """Returns, for each cell, the label of the cell from which the step enters it."""
        (down, right), most_walls = step, self.problem.most_walls_passed
        if most_walls == 2 or not abs(down) == abs(right) == 1:
            return _shifted(here, step)
        walls = np.where(self.open, 0.0, 1.0)
        passed = _shifted(walls, (down, 0)) + _shifted(walls, (0, right))
        return np.where(passed <= most_walls, _shifted(here, step), NEVER)

    def best_arrivals(self, here: Times) -> Times:
        """Returns the least cost of reaching each cell in time with one more move. Ignores the inventory."""
        by_move = (
            self._arrivals_by(step, here) + cost * self.cell_costs for step, cost in self.problem.steps
        )
        best = reduce(np.minimum, by_move)
        best = np.where(self.open & (best < self.deadlines), best, NEVER)
        for cells in map(self.where, self.portals & self._where.keys()):
            if self.portals_forced:
                best[cells] = best[cells][::-1] + self.portal_cost  # The two ends swap their costs.
            else:
                best[cells] = np.minimum(best[cells], here[cells].min() + self.portal_cost)
        return np.where(best < self.deadlines, best, NEVER)


def _last_arrival(grid: _Grid, layers: Mapping[Inventory, NDArray[Any]]) -> float:
    _require(Inventory() in layers, "there are no labels")
    times = _capped(layers[Inventory()], NEVER)
    best = np.minimum(grid.start_costs(), grid.best_arrivals(times))
    _require(
        np.allclose(times, best, rtol=ROUNDING, atol=0), "a label is not the earliest arrival at its cell"
    )
    last = float(times[grid.open].max(initial=0))
    return last if last < NEVER else -1


def _check_labels(grid: _Grid, layers: Mapping[Inventory, NDArray[Any]], cost: float) -> None:
    def capped(inventory: Inventory) -> Times:
        """A state without a label counts as no nearer than the goal."""
        return _capped(layers[inventory], cost) if inventory in layers else np.full(grid.maze.size, cost)

    _require((capped(Inventory()) <= grid.start_costs()).all(), "a start's label is too large")
    every_key = frozenset(key for key in grid.problem.keys if grid.where(key).any())
    inventory_changers = list(grid.inventory_changers())
    for inventory in layers:
        here = capped(inventory)
        if grid.problem.goal == "all-keys" and inventory.keys == every_key:
            _require((here == cost).all(), "a state with every key has a smaller label")
        _require((here[grid.goals] == cost).all(), "an exit has a smaller label")
        best_arrivals = grid.best_arrivals(here)
        entered = here.copy()  # The label of the state that entering each cell leads to.
        for cell, cells in inventory_changers:
            following = grid.after(inventory, cell)
            if following is None:
                best_arrivals[cells] = NEVER
            elif following != inventory and (best_arrivals[cells] < cost).any():
                entered[cells] = capped(following)[cells]
        _require((entered <= best_arrivals * (1 + ROUNDING)).all(), "a move improves on a label")
