"""Draws the terrain of a maze as one PNG, since a browser is slow with a million SVG elements."""

import numpy as np

from mazefuzz.maze.grid import Maze
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.tiles import DOOR, EXIT, HAZARD, KEY, OTHER, PORTAL, ROLE, START, WALL
from mazefuzz.reports.html.png import png_uri
from mazefuzz.reports.html.svg import PAPER

MARK_COLOURS = {
    START: "#7fd99a",
    EXIT: "#8fc1ff",
    KEY: "#ffd54d",
    DOOR: "#ff9d8f",
    OTHER: "#d9d2f5",
    PORTAL: "#e2a8ff",
    HAZARD: "#ff8a4d",
}
_WALL, _PERHAPS_WALL, _MOST_EXPENSIVE = "#3a4250", "#c9ccd3", "#c29a5b"
_LEAST_PIXELS = 512
"""Some viewers blur an image when they enlarge it, so a small maze gets several pixels for each cell."""


def ground_colours(problem: MazeProblem) -> dict[int, str]:
    """Returns a colour for each tile. Expensive cells are darker, but their digits stay readable."""
    costs = dict(problem.costs)
    lowest, highest = min([1, *costs.values()]), max([1, *costs.values()])
    cost_range = highest - lowest or 1
    colours = {}
    for tile, symbol in problem.symbols.items():
        if symbol in costs:
            colours[tile] = _blend(PAPER, _MOST_EXPENSIVE, (costs[symbol] - lowest) / cost_range)
        elif tile == WALL:
            # Without rules, which symbol is the wall is only a guess.
            colours[tile] = _WALL if problem.has_rules else _PERHAPS_WALL
        else:
            colours[tile] = PAPER
    return colours


def _blend(first: str, second: str, share: float) -> str:
    channels = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(low + share * (high - low)) for low, high in channels).hex()


def terrain_uri(maze: Maze, colours_marks: bool) -> str:
    """Returns a data URI. A pixel's index in the palette is its tile."""
    colours = ground_colours(maze.problem)
    if colours_marks:
        colours |= {tile: MARK_COLOURS[ROLE[tile]] for tile in colours if tile not in maze.problem.terrain}
    pixels = np.frombuffer(maze.tiles, np.uint8).reshape(maze.size)
    zoom = max(1, _LEAST_PIXELS // max(maze.size))
    pixels = pixels.repeat(zoom, axis=0).repeat(zoom, axis=1)
    palette = [colours.get(index, PAPER) for index in range(max(colours) + 1)]
    return png_uri([row.tobytes() for row in pixels], palette)
