"""Describes a route in one line of text."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from mazefuzz.inputs.plurals import counted
from mazefuzz.maze.costs import cost_text
from mazefuzz.maze.geometry import Cell, Step, step_in_words
from mazefuzz.maze.grid import Maze, tile_at
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.outcome import Answer
from mazefuzz.maze.rules.mechanics.costs import Costs
from mazefuzz.maze.tiles import WALL

_MOST_PARTS = 12
_LONGEST_DESCRIBED = 5000


def route_in_words(maze: Maze, path: Sequence[Cell], answer: Answer) -> str:
    """Lists the marks that the route passes, or else its moves. Returns "" if there is no route."""
    if not path or len(path) > _LONGEST_DESCRIBED:
        return ""
    problem = maze.problem
    tiles = [tile_at(maze, cell) for cell in path]
    symbols = {tile: mark.symbol for tile, mark in problem.marks.items() if tile not in problem.terrain}
    has_marked_ends = tiles[0] in symbols and tiles[-1] in symbols
    passes_a_mark = any(tile in symbols for tile in tiles[1:-1])
    if problem.keys or (has_marked_ends and passes_a_mark):
        marks = [symbols.get(tile, "wall") for tile in tiles if tile in symbols or tile == WALL]
        route = _abridged(marks, " → ")
    else:
        route = _abridged(_moves(path), ", ")
        if problem.has_walls and WALL in tiles:
            route += f", through {counted(tiles.count(WALL), 'wall')}"
    return f"{route}, {_total(problem, float(answer))}"


def _moves(path: Sequence[Cell]) -> list[str]:
    steps = ((there[0] - here[0], there[1] - here[1]) for here, there in pairwise(path))
    return [_repeated_step(step, len(list(run))) for step, run in groupby(steps) if step != (0, 0)]


def _repeated_step(step: Step, count: int) -> str:
    jump = "jump " if max(map(abs, step)) > 1 else ""
    times = f" ×{count}" if count > 1 else ""
    return f"{jump}{step_in_words(step)}{times}"


def _abridged(parts: list[str], separator: str) -> str:
    if len(parts) > _MOST_PARTS:
        parts = [*parts[: _MOST_PARTS - 2], "…", parts[-1]]
    return separator.join(parts) or "stay at the start"


def _total(problem: MazeProblem, answer: float) -> str:
    if not problem.counts_moves:
        return f"at a cost of {cost_text(answer, grouped=True)}"
    costs = problem.mechanic(Costs)
    return counted(int(answer), "cell" if costs and costs.pays_for_start else "step")
