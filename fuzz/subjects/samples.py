"""The inputs on which a solver is tried first."""

from mazefuzz.fuzz.building.choices import SeededChoices
from mazefuzz.fuzz.building.extremes import LONGEST
from mazefuzz.fuzz.building.shapes import build
from mazefuzz.fuzz.building.sizes import Sizes
from mazefuzz.maze.grid import Case, legal_maze, parse_case
from mazefuzz.maze.problem import Problem
from mazefuzz.runner.setting_up import Sample
from mazefuzz.solvers import exact

_WANTED = 3
_MOST_TRIES = 200
_MOST_KEYS = 3


def typical_samples(problem: Problem) -> list[Case]:
    """Those that keep to the problem's habits, on which right solvers may rely."""
    cases = [parse_case(sample.input, problem, problem.name) for sample in problem.samples]
    return [case for case in cases if all(legal_maze(problem, *maze.size, maze.tiles) for maze in case)]


def tiny_case(problem: Problem) -> Case:
    return (build("scatter", problem, Sizes(problem).smallest, SeededChoices(0)),)


def real_sized_sample(problem: Problem) -> Sample | None:
    """Where each author has one input, a right program may rely on its size and its number of keys."""
    maze = LONGEST.recipe(problem, 0).make(problem.largest()) if problem.labels else None
    return Sample((maze,), (exact.solve(maze),)) if maze else None


def telling_samples(problem: Problem) -> list[Sample]:
    """A few whose answers differ, and are unlikely to be printed by chance. Made up if need be."""
    given, size, choices = typical_samples(problem), Sizes(problem).clamp(11, 11), SeededChoices(0)
    found: dict[int, Sample] = {}
    for index in range(_MOST_TRIES):
        case = given[index] if index < len(given) else (build("key-chain", problem, size, choices),)
        answers = tuple(map(exact.solve, case))
        is_easy = index < len(given) or len(set(str(case[0])) & set(problem.keys)) <= _MOST_KEYS
        if (answers[0] > 3 and is_easy) or index == _MOST_TRIES - 1:
            found.setdefault(answers[0], Sample(case, answers))
        if len(found) == _WANTED:
            break
    return list(found.values())
