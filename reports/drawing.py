"""Mazes and routes in the terminal."""

from collections.abc import Sequence

from rich.text import Text

from mazefuzz.maze.grid import Cell, Maze
from mazefuzz.maze.problem import Problem
from mazefuzz.maze.tiles import DOOR, EXIT, FLOOR, KEY, OTHER, START, WALL

_STYLES = {
    WALL: "grey58 on grey27",
    FLOOR: "grey50",
    START: "bold black on green3",
    EXIT: "bold white on blue3",
    OTHER: "bold",
    KEY: "bold black on yellow3",
    DOOR: "bold white on red3",
}


def role_of(tile: int) -> int:
    """The tile without its colour."""
    return min(tile, OTHER) if tile < KEY else tile - tile % KEY


def first_key_step(maze: Maze, path: Sequence[Cell]) -> int:
    """Where the path picks up its first key; its length if it never does."""
    tiles = (maze.tiles[row * maze.width + column] for row, column in path)
    return next((step for step, tile in enumerate(tiles) if role_of(tile) == KEY), len(path))


def paint(text: str, problem: Problem) -> Text:
    if problem.is_numeric or problem.format.is_json:
        return Text(text, no_wrap=True)  # A header could not be told from a row.
    styles = {symbol: _STYLES[role_of(tile)] for tile, symbol in problem.symbols.items()}
    painted = Text(no_wrap=True)
    for line in text.splitlines(keepends=True):
        for symbol in line:
            painted.append(symbol, "" if " " in line else styles.get(symbol, "bold cyan" * (symbol != "\n")))
    return painted


def draw_route(maze: Maze, path: Sequence[Cell]) -> Text:
    plain, keyed, both = [symbol for symbol in "o*+~=%&^:;" if symbol not in maze.problem.symbols.values()][
        :3
    ]
    turn = first_key_step(maze, path)
    before, after = set(path[: turn + 1]), set(path[turn + 1 :])
    grid = [list(row) for row in maze.rows]
    for row, column in before | after:
        if grid[row][column] == maze.problem.floor:
            cell = row, column
            grid[row][column] = (
                both if cell in before and cell in after else plain if cell in before else keyed
            )
    legend = f"\n{plain} without a key, {keyed} with one, {both} both" if path else ""
    return paint("\n".join(map("".join, grid)), maze.problem).append(legend)
