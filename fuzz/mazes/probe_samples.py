"""The inputs on which a solver is tried first."""

from collections.abc import Callable

from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.fuzz.mazes.generators.extreme_mazes import LONGEST
from mazefuzz.fuzz.mazes.generators.shapes import build
from mazefuzz.fuzz.mazes.sizes import Sizes
from mazefuzz.maze.grid import Case, legal_maze, parse_case
from mazefuzz.maze.outcome import Answers
from mazefuzz.maze.problem import Problem
from mazefuzz.runner.autodetect.sample_probe import Sample
from mazefuzz.solvers import exact

Answerer = Callable[[Case], Answers | None]
_WANTED = 3
_MOST_TRIES = 200
_MOST_KEYS = 3
_SIDE = 11
_LEAST_ANSWER = 4
"""A program could print a smaller number by chance."""


def typical_samples(problem: Problem) -> list[Case]:
    """Returns the samples that follow the problem's habits, on which correct solvers may rely."""
    cases = [parse_case(sample.input, problem, problem.name) for sample in problem.samples]
    return [case for case in cases if all(legal_maze(problem, *maze.size, maze.tiles) for maze in case)]


def tiny_case(problem: Problem) -> Case:
    return (build("scatter", problem, Sizes(problem).smallest, SeededChoices(0)),)


def real_sized_sample(problem: Problem) -> Sample | None:
    """Where each author has only one input, a correct program may rely on its size and number of keys."""
    if not (problem.labels and problem.has_rules):
        return None
    maze = LONGEST.recipe(problem, 0).make(problem.largest())
    return Sample((maze,), (exact.solve(maze),)) if maze else None


def distinctive_samples(problem: Problem, answers: Answerer | None) -> list[Sample]:
    """Returns a few samples with different answers. It generates mazes if the problem has too few."""
    given = typical_samples(problem)
    if not problem.has_rules:
        # Only the user's own samples are sure to be legal.
        known = [(case, answers(case) if answers else ()) for case in given or [tiny_case(problem)]]
        return [Sample(case, expected or ()) for case, expected in known[:_WANTED]]
    shape = "key-chain" if problem.is_plain else "scatter"
    size, choices = Sizes(problem).clamp(_SIDE, _SIDE), SeededChoices(0)
    by_answer: dict[int, Sample] = {}
    for index in range(_MOST_TRIES):
        is_given = index < len(given)
        case = given[index] if is_given else (build(shape, problem, size, choices),)
        maze, steps = case[0], tuple(map(exact.solve, case))
        is_easy = is_given or len(set(str(maze)) & set(problem.keys)) <= _MOST_KEYS
        is_suitable = is_easy and steps[0] >= _LEAST_ANSWER and maze.height > 1
        is_last_try = index == _MOST_TRIES - 1
        if is_suitable or is_last_try:
            by_answer.setdefault(steps[0], Sample(case, steps))
        if len(by_answer) == _WANTED:
            break
    return list(by_answer.values())
