"""Walks a path step by step, and names the first thing that is wrong with it."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from mazefuzz.maze.geometry import SIDES, Cell, step_between
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.outcome import Route
from mazefuzz.maze.rules.path_search import follow
from mazefuzz.oracles.hazard_times import hazard_times
from mazefuzz.oracles.rulebook import Inventory, Rulebook


class PathVerdict(NamedTuple):
    error: str
    """What is wrong with the path, or "" if it is legal and ends at the goal."""
    cost: float = 0


def cells_of(maze: Maze, route: Route) -> Sequence[Cell]:
    if route.cells:
        return _between_waypoints(maze, route.cells) if maze.problem.waypoints else route.cells
    rulebook = Rulebook(maze)
    if maze.problem.start in rulebook.symbols and not maze.problem.has_corner_ends:
        row, column = divmod(rulebook.symbols.index(maze.problem.start), maze.width)
    else:
        row, column = rulebook.first_corner
    cells = [(row, column)]
    for move in route.moves:
        down, right = SIDES[move]
        row, column = row + down, column + right
        cells.append((row, column))
    return cells


def _between_waypoints(maze: Maze, waypoints: Sequence[Cell]) -> list[Cell]:
    """Fills in each straight run of one move. Any other gap stays, and `walk` reports it."""
    moves, cells = dict(maze.problem.steps), [waypoints[0]]
    for here, there in pairwise(waypoints):
        down, right = step = step_between(here, there)
        count = math.gcd(down, right)
        if step not in moves and 1 < count <= max(maze.size) and (down // count, right // count) in moves:
            cells += [
                (here[0] + down // count * each, here[1] + right // count * each) for each in range(1, count)
            ]
        cells.append(there)
    return cells


def walk(maze: Maze, path: Sequence[Cell], first_index: int = 1) -> PathVerdict:
    """Error messages count rows and columns from `first_index`."""
    if maze.problem.own_rules:
        return _walk_own_rules(maze, path, first_index)
    hazard = hazard_times(maze)
    rulebook, problem, move_costs = Rulebook(maze), maze.problem, dict(maze.problem.steps)

    def place(cell: Cell) -> str:
        return _place(cell, first_index)

    if not _is_start(rulebook, path[0]):
        return PathVerdict(f"the path does not begin at the start, but at {place(path[0])}")
    inventory, must_jump = Inventory(), False
    cost = rulebook.costs[rulebook.at(path[0])] if rulebook.pays_for_start else 0
    # Step 0 stays on the start, so that the hazard is checked there too.
    for step, (here, there) in enumerate(pairwise([path[0], *path])):
        symbol, move_cost = rulebook.at(there), move_costs.get(step_between(here, there))
        is_twin = symbol in rulebook.portals and symbol == rulebook.at(here) and here != there
        if must_jump:
            if not is_twin:
                return PathVerdict(f"step {step} does not go through the portal at {place(here)}")
            cost += rulebook.portal_cost
            must_jump = False
        elif is_twin and not rulebook.portals_forced:
            if move_cost is None:
                cost += rulebook.portal_cost
            else:  # The path does not say whether it walks or jumps, so the cheaper one counts.
                cost += min(move_cost * rulebook.costs[symbol], rulebook.portal_cost)
        elif step > 0:
            if move_cost is None:
                return PathVerdict(f"step {step} jumps from {place(here)} to {place(there)}")
            if not symbol:
                return PathVerdict(f"step {step} leaves the maze from {place(here)}")
            entered = rulebook.after(inventory, there)
            if entered is None:
                return PathVerdict(f"step {step} {_barrier(rulebook, symbol, place(there))}")
            if rulebook.walls_beside(here, there) > problem.most_walls_passed:
                narrow = (
                    "passes between two walls" if problem.most_walls_passed else "cuts the corner of a wall"
                )
                return PathVerdict(f"step {step} {narrow}, from {place(here)} to {place(there)}")
            inventory = entered
            cost += move_cost * rulebook.costs[symbol]
            must_jump = rulebook.portals_forced and symbol in rulebook.portals
        if hazard is not None and cost >= hazard[there]:
            arrival = f"{rulebook.hazard} is there at {hazard[there]}"
            return PathVerdict(f"step {step} enters {place(there)} at {cost}, and {arrival}")
    if must_jump:
        return PathVerdict(f"the path does not go through the portal at {place(path[-1])}")
    if problem.goal == "all-keys":
        missed = sorted((set(problem.keys) & set(rulebook.symbols)) - inventory.keys)
        return PathVerdict(f"the path misses the key {missed[0]}" if missed else "", cost)
    if not _is_goal(rulebook, path[-1]):
        goal = "on the border" if problem.goal == "border" else "at an exit"
        return PathVerdict(f"the path does not end {goal}, but at {place(path[-1])}")
    return PathVerdict("", cost + rulebook.leaving_cost)


def _walk_own_rules(maze: Maze, path: Sequence[Cell], first_index: int) -> PathVerdict:
    allowed, cost = follow(maze.problem, maze, path)
    if cost is not None:
        return PathVerdict("", cost)
    if not allowed:
        return PathVerdict(f"the path does not begin at the start, but at {_place(path[0], first_index)}")
    if allowed == len(path):
        return PathVerdict(f"the path does not end at a goal, but at {_place(path[-1], first_index)}")
    here, there = (_place(cell, first_index) for cell in path[allowed - 1 : allowed + 1])
    return PathVerdict(f"step {allowed} goes from {here} to {there}, which the rules do not allow")


def _place(cell: Cell, first_index: int) -> str:
    return f"row {cell[0] + first_index}, column {cell[1] + first_index}"


def _is_start(rulebook: Rulebook, cell: Cell) -> bool:
    if rulebook.problem.has_corner_ends:
        return cell == rulebook.first_corner and rulebook.at(cell) in rulebook.costs
    return rulebook.at(cell) == rulebook.problem.start


def _is_goal(rulebook: Rulebook, cell: Cell) -> bool:
    maze, problem = rulebook.maze, rulebook.problem
    if problem.goal == "border":
        is_outermost = cell[0] in (0, maze.height - 1) or cell[1] in (0, maze.width - 1)
        return is_outermost and (rulebook.leaves_by_start or not _is_start(rulebook, cell))
    return cell == rulebook.last_corner if problem.has_corner_ends else rulebook.at(cell) == problem.exit


def _barrier(rulebook: Rulebook, symbol: str, place: str) -> str:
    if symbol != rulebook.problem.wall:
        return f"enters {symbol} at {place} without its key"
    if rulebook.budget is None:
        return f"enters the wall at {place}"
    return f"enters the wall at {place}, after {rulebook.budget} others"
