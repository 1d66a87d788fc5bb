"""Writes answers as a judge expects them, and inputs as the arguments of a function."""

from collections.abc import Sequence
from itertools import pairwise

from mazefuzz.maze.costs import cost_text
from mazefuzz.maze.geometry import SIDES, step_between
from mazefuzz.maze.input import Input, VerbatimInput
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.outcome import Answer, Route
from mazefuzz.maze.problem import NO_PATH, Problem


def arguments(given: Input) -> list[object]:
    """What a user's function is called with. If no layout fits the input, that is its text."""
    return [given.text] if isinstance(given, VerbatimInput) else given.problem.writer.arguments(given.values)


def answer_text(problem: Problem, answers: Sequence[Answer], first_case: int = 1) -> str:
    """Writes the answers, each starting on a new line. There is no line break at the end."""
    if not isinstance(problem, MazeProblem):
        return "\n".join(map(str, answers))
    return "\n".join(
        _answer_text(problem, answer, number) for number, answer in enumerate(answers, first_case)
    )


def _answer_text(problem: MazeProblem, answer: Answer, number: int) -> str:
    if isinstance(answer, str):
        return answer
    if isinstance(answer, Route) and answer.text:
        return answer.text
    text = problem.no_path if answer == NO_PATH else problem.output.replace("{steps}", cost_text(answer))
    if isinstance(answer, Route):
        steps = (step_between(before, after) for before, after in pairwise(answer.cells))
        cells = (
            f"{row + problem.first_index} {column + problem.first_index}" for row, column in answer.cells
        )
        if "{moves}" in text:
            text = text.replace("{moves}", "".join(problem.moves[SIDES.index(step)] for step in steps))
        text = text.replace("{cells}", "\n".join(cells))
    return text.replace("{case}", str(number))
