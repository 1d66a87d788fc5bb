"""Measures how extreme a maze is, and gives upper bounds for any maze of a size."""

import math

import numpy as np

from mazefuzz.fuzz.mazes.drafts.distances import distances, moves_of
from mazefuzz.fuzz.mazes.drafts.draft import Draft
from mazefuzz.inputs.size import Size
from mazefuzz.maze.grid import Maze, tile_at
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.system.jit import Ints, Longs, compiled_meanwhile
from mazefuzz.solvers import exact
from mazefuzz.solvers.keys import state_search

MEASURES = ("answer", "states", "frontier", "log2 of shortest paths", "height", "width")
_MOST_STATES_TRACED = 200_000


def measure(maze: Maze) -> tuple[int, ...]:
    """Returns the MEASURES of a plain maze."""
    found = state_search.explore(maze)
    frontier = int(np.diff(found.level_ends, prepend=0).max())
    return max(0, found.steps), len(found.states), frontier, log2_of_shortest_paths(maze), *maze.size


def log2_of_shortest_paths(maze: Maze) -> int:
    """Counts the shortest paths from the first start to the cell that has the most. Doors count as open."""
    draft = Draft.of(maze)
    distance = distances(draft, draft.start)
    return int(_log_paths(distance, np.argsort(distance), draft.width, moves_of(maze.problem)))


def measure_mechanics(maze: Maze) -> dict[str, int]:
    """Measures a maze that is not plain: its answer, its states, and how much it uses each mechanic."""
    found = exact.survey(maze)

    def tiles_on_route() -> bytes:
        path = exact.shortest_path(maze) if found.states <= _MOST_STATES_TRACED else []
        return bytes(tile_at(maze, cell) for cell in path)

    reached = {"answer": max(0, round(found.steps)), "states": found.states}
    for mechanic in maze.problem.mechanics:
        reached |= mechanic.counts(maze.tiles, tiles_on_route)
    return reached


def bounds(problem: MazeProblem, size: Size) -> tuple[int, ...]:
    """Returns an upper bound for each of the MEASURES. Only those on states and sides are nearly tight."""
    cells, colours = problem.inside(size).area, problem.colours
    states = cells << colours
    # A shortest route crosses a cell at most once between one key and the next.
    answer = cells * (colours + 1)
    # The cells of a frontier all have the same colour on a chessboard.
    frontier = ((cells + 1) // 2) << colours
    # A path takes one cell from each level of the search, and levels of three cells give the most paths.
    log2_of_paths = math.ceil(cells * math.log2(3) / 3)
    return answer, states, frontier, log2_of_paths, size.height, size.width


@compiled_meanwhile
def _log_paths(distance: Ints, order: Longs, width: int, moves: Longs) -> float:
    paths = np.zeros(len(distance))
    for cell in order:
        total, column = -np.inf, cell % width
        for move in range(len(moves)):
            near = cell - moves[move, 0] * width - moves[move, 1]
            is_inside = 0 <= near < len(distance) and 0 <= column - moves[move, 1] < width
            if is_inside and distance[cell] > 0 and distance[near] == distance[cell] - 1:
                total = np.logaddexp2(total, paths[near])
        paths[cell] = max(0.0, total)
    return float(paths.max())
