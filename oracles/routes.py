"""Walks a path step by step, and names the first thing that is wrong with it."""

from collections.abc import Sequence
from itertools import accumulate

from mazefuzz.maze.grid import Cell, Maze
from mazefuzz.maze.outcome import DIRECTIONS, Route


def cells_of(maze: Maze, route: Route) -> Sequence[Cell]:
    if route.cells:
        return route.cells
    start = divmod("".join(maze.rows).index(maze.problem.start), maze.width)
    steps = (DIRECTIONS[move] for move in route.moves)
    return list(accumulate(steps, lambda cell, step: (cell[0] + step[0], cell[1] + step[1]), initial=start))


def complaint(maze: Maze, path: Sequence[Cell], first_index: int = 1) -> str:
    """Empty if the path is legal and ends at the goal."""
    problem, rows = maze.problem, maze.rows
    key_of = dict(zip(problem.doors, problem.keys, strict=False))
    held: set[str] = set()

    def place(cell: Cell) -> str:
        return f"row {cell[0] + first_index}, column {cell[1] + first_index}"

    for step, (row, column) in enumerate(path):
        symbol = rows[row][column] if 0 <= row < maze.height and 0 <= column < maze.width else None
        if step == 0:
            if symbol != problem.start:
                return f"the path does not begin at the start, but at {place(path[0])}"
            continue
        if abs(row - path[step - 1][0]) + abs(column - path[step - 1][1]) != 1:
            return f"step {step} jumps from {place(path[step - 1])} to {place(path[step])}"
        if symbol is None:
            return f"step {step} leaves the maze from {place(path[step - 1])}"
        if symbol == problem.wall:
            return f"step {step} enters the wall at {place(path[step])}"
        if symbol in key_of and key_of[symbol] not in held:
            return f"step {step} enters {symbol} at {place(path[step])} without its key"
        held.add(symbol)
    if problem.goal == "exit":
        is_out = rows[path[-1][0]][path[-1][1]] == problem.exit
        return "" if is_out else f"the path does not end at an exit, but at {place(path[-1])}"
    missed = sorted(set(problem.keys) & set("".join(rows)) - held)
    return f"the path misses the key {missed[0]}" if missed else ""
