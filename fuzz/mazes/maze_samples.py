"""Mazes with known answers, on which a solver is tried first."""

from collections.abc import Sequence

from mazefuzz.fuzz.mazes.exact_oracle import ExactOracle
from mazefuzz.fuzz.mazes.generators.extreme_mazes import LONGEST
from mazefuzz.fuzz.mazes.generators.shapes import build
from mazefuzz.fuzz.mazes.sizes import Sizes
from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.maze.grid import mazes_of
from mazefuzz.maze.input import Case
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.outcome import Answer, Answers, Route
from mazefuzz.runner.autodetect.sample_probe import Sample
from mazefuzz.solvers import exact

_MOST_TRIES = 200
_MOST_KEYS = 3
_SIDE = 11
_LEAST_ANSWER = 4
"""A program could print a smaller number by chance."""


def real_sized(problem: MazeProblem) -> Sample | None:
    maze = LONGEST.maze(problem, problem.largest())
    return Sample((maze,), (exact.solve(maze),)) if maze else None


def with_different_answers(problem: MazeProblem, given: Sequence[Case], wanted: int) -> list[Sample]:
    shape = "key-chain" if problem.is_plain else "scatter"
    size, choices = Sizes(problem).clamp(_SIDE, _SIDE), SeededChoices(0)
    by_answer: dict[float, Sample] = {}
    for index in range(_MOST_TRIES):
        is_given = index < len(given)
        case = mazes_of(given[index]) if is_given else (build(shape, problem, size, choices),)
        maze, steps = case[0], tuple(map(exact.solve, case))
        is_easy = is_given or len(set(str(maze)) & set(problem.keys)) <= _MOST_KEYS
        is_suitable = is_easy and steps[0] >= _LEAST_ANSWER and maze.height > 1
        is_last_try = index == _MOST_TRIES - 1
        if is_suitable or is_last_try:
            by_answer.setdefault(steps[0], Sample(case, steps))
        if len(by_answer) == wanted:
            break
    return list(by_answer.values())


def is_right(sample: Sample, given: Answers) -> bool:
    return bool(given) and not ExactOracle().mismatch(sample.case, sample.answers, given)


def swapped(answer: Answer) -> Answer:
    """The same path, with the row and the column of each cell swapped."""
    if not isinstance(answer, Route):
        return answer
    return Route.of(answer, **vars(answer) | {"cells": [(column, row) for row, column in answer.cells]})
