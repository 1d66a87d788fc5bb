"""Which Space a problem has."""

from mazefuzz.fuzz.fields.space import FieldSpace
from mazefuzz.fuzz.mazes.sizes import within
from mazefuzz.fuzz.mazes.space import MazeSpace
from mazefuzz.fuzz.space.space import Space
from mazefuzz.inputs.size import Size
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.problem import Problem


def space_of(problem: Problem, bound: Size | None = None) -> Space:
    return MazeSpace(problem, bound) if isinstance(problem, MazeProblem) else FieldSpace(problem, bound)


def fitted(problem: Problem, bound: Size | None) -> Problem:
    """Returns the problem without a habit for which the bound leaves no room."""
    return within(problem, bound) if isinstance(problem, MazeProblem) else problem
