"""The measures and the probes by which the boundary of a fault is found on mazes."""

from collections.abc import Iterator

from mazefuzz.fuzz.causes.boundary import SURELY_SMALL, Measure, ProbeSizes
from mazefuzz.fuzz.causes.evidence import Observation
from mazefuzz.fuzz.mazes.drafts.completion import finish
from mazefuzz.fuzz.mazes.drafts.draft import Draft
from mazefuzz.fuzz.mazes.generators.extreme_mazes import ACROSS, LONGEST, MOST_STATES, STRAIGHT
from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.inputs.size import Size
from mazefuzz.maze.grid import Maze, with_numbers
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.tiles import FLOOR, WALL
from mazefuzz.solvers import exact


def _states(seen: Observation) -> int:
    is_counted = seen.maze.problem.has_rules and seen.maze.area > SURELY_SMALL
    return exact.survey(seen.maze).states if is_counted else 0


MEASURES = (
    Measure(lambda seen: seen.maze.open_cells, 100, "with up to {:,} open cells", "a list or a table"),
    Measure(_states, 200, "with up to {:,} states to search", "a queue or a table"),
)


def probes(problem: MazeProblem, sizes: ProbeSizes) -> Iterator[Maze]:
    plans = [(extreme, size) for size in sizes.thin for extreme in (MOST_STATES, ACROSS)]
    plans += [(extreme, size) for size in sizes.square for extreme in (MOST_STATES, LONGEST, STRAIGHT)]
    plans += [(ACROSS, size) for size in sizes.nearly]
    for extreme, size in dict.fromkeys((extreme.under(problem), size) for extreme, size in plans):
        if maze := extreme.maze(problem, size):
            yield maze
    yield from _with_little_to_search(problem, sizes.square[-1])


def _with_little_to_search(problem: MazeProblem, size: Size) -> Iterator[Maze]:
    """Yields two large mazes with one route. The rest is wall in one, and unreachable floor in the other."""
    if not problem.has_paths or not problem.has_walls:
        return
    room = ACROSS.maze(problem, size)
    if room is None:
        return
    draft, inset = Draft.of(room), problem.border
    route = {(row - inset) * draft.width + column - inset for row, column in exact.shortest_path(room)}
    beside = {near for cell in route for near in draft.neighbours(cell)}
    for walls in (range(len(draft.cells)), beside):
        walled = draft.copy()
        for cell in walls:
            if cell not in route and walled.cells[cell] == FLOOR:
                walled.cells[cell] = WALL
        if maze := finish(walled, SeededChoices(0)):
            yield with_numbers(maze, room.numbers)
