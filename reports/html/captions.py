"""The text that goes with a picture of a maze: its legend, and a description of each step of its route."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from mazefuzz.inputs.plurals import counted
from mazefuzz.maze.costs import cost_text, is_close
from mazefuzz.maze.geometry import Cell
from mazefuzz.maze.grid import Maze, tile_at
from mazefuzz.maze.tiles import DOOR, EXIT, HAZARD, KEY, PORTAL, ROLE, START, WALL
from mazefuzz.oracles.path_checker import walk
from mazefuzz.oracles.rulebook import Rulebook
from mazefuzz.reports.html.route_picture import (
    JUMPING,
    MOST_STOPS,
    WITH_KEY,
    broken_walls,
    moves_of,
    stop_steps,
)

_ROLES = {START: "start", EXIT: "exit", KEY: "key", DOOR: "door", PORTAL: "portal", HAZARD: "hazard"}


class Stop(NamedTuple):
    """A position of the slider that steps through a route."""

    step: int
    row: int
    column: int
    words: str


def place(cell: Cell) -> str:
    row, column = cell
    return f"row {row + 1}, column {column + 1}"


def given_numbers(maze: Maze) -> list[str]:
    """Describes the numbers in the input, which the picture does not show."""
    numbers = [f"{name} = {value:,}" for name, value in maze.named_numbers.items()]
    if maze.step_limit is not None:
        numbers.append(f"step limit {maze.step_limit:,}")
    return numbers


def legend(maze: Maze, is_roomy: bool) -> str:
    problem = maze.problem
    if not problem.has_rules:
        return ""
    by_role = defaultdict(list)
    for tile, mark in problem.marks.items():
        if ROLE[tile] in _ROLES and tile in maze.tiles:
            by_role[_ROLES[ROLE[tile]]].append(mark.symbol)
    parts = [f"{role} {' '.join(symbols)}" for role, symbols in by_role.items()]
    if problem.has_corner_ends:
        parts.append("from the top left" + (" to the bottom right" if problem.goal == "exit" else ""))
    if problem.has_walls and WALL in maze.tiles:
        parts.append(f"walls ({problem.wall}) are dark")
    parts += [f"{symbol} costs {cost}" for symbol, cost in problem.costs if symbol != str(cost)]
    if problem.costs:
        parts.append("darker brown cells cost more")
    if HAZARD in maze.tiles and is_roomy:
        parts.append(f"{problem.symbols[HAZARD]}1 means that the hazard arrives after 1 step")
    text = "; ".join(parts)
    return f"{text[0].upper()}{text[1:]}." if text else ""


def route_legend(maze: Maze, path: Sequence[Cell], is_roomy: bool) -> str:
    problem = maze.problem
    if not problem.has_rules:
        return ""
    if problem.goal == "every-cell":
        return "Every cell must be reached, so there is no single route."
    if not path:
        return "There is no route." if maze.step_limit is None else "There is no route within the limit."
    pens = [move.pen for move in moves_of(maze, path)]
    parts = ["A correct route, with its steps numbered"]
    if WITH_KEY in pens:
        parts.append(f"{'dashed' if is_roomy else 'orange'} with a key, after step {pens.index(WITH_KEY):,}")
    if JUMPING in pens:
        parts.append(f"{'dotted' if is_roomy else 'purple'} where it jumps")
    if broken := len(set(broken_walls(maze, path))):
        parts.append(f"through {counted(broken, 'broken wall')}")
    return f"{'; '.join(parts)}."


def stops(maze: Maze, path: Sequence[Cell]) -> list[Stop]:
    last = len(path) - 1
    if last < 1:
        return []
    costs = _running_costs(maze, path) if last <= MOST_STOPS else []
    found = []
    for step in stop_steps(last):
        tile = tile_at(maze, path[step])
        words = f"Step {step:,} of {last:,}: {place(path[step])}"
        if ROLE[tile] in _ROLES:
            words += f", {_ROLES[ROLE[tile]]} {maze.problem.symbols[tile]}"
        elif broken_walls(maze, [path[step]]):
            words += ", through a wall"
        if costs:
            words += f"; the cost so far is {cost_text(costs[step], grouped=True)}"
        found.append(Stop(step, *path[step], f"{words}."))
    return found


def _running_costs(maze: Maze, path: Sequence[Cell]) -> list[float]:
    """Returns the cost after each step, unless that is just the step's number or the oracle disagrees."""
    if not maze.problem.has_paths or maze.problem.own_rules:
        return []
    terms, moves = Rulebook(maze), dict(maze.problem.steps)
    paid = [terms.costs.get(terms.at(path[0]), 0) if terms.pays_for_start else 0]
    for here, there in pairwise(path):
        step = there[0] - here[0], there[1] - here[1]
        if step in moves:
            paid.append(moves[step] * terms.costs.get(terms.at(there), 0))
        else:
            paid.append(terms.portal_cost)
    costs = list(accumulate(paid))
    adds_up = is_close(costs[-1] + terms.leaving_cost, walk(maze, path).cost)
    only_counts_steps = costs == list(range(len(path)))
    return costs if adds_up and not only_counts_steps else []
