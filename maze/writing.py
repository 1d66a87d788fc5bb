"""The strict writer: exactly the bytes that a judge sends and expects."""

from collections.abc import Sequence

from mazefuzz.maze.grid import Case, Maze
from mazefuzz.maze.problem import NO_PATH, Problem


def input_text(case: Case) -> str:
    problem = case[0].problem
    if len(case) == 1 and problem.cases == "one":
        return _maze_text(case[0])
    text = "\n".join(map(_maze_text, case))
    if problem.cases == "until-zeros":
        text += "\n" + problem.header.format(height=0, width=0, limit=0) + "\n"
    return text


def _maze_text(maze: Maze) -> str:
    header = maze.problem.header.format(height=maze.height, width=maze.width, limit=maze.step_limit)
    body = "\n".join(maze.rows)
    return f"{header}\n{body}\n" if header else f"{body}\n"


def answer_text(problem: Problem, answers: Sequence[int]) -> str:
    """One line for each answer, without the last line break."""
    return "\n".join(
        problem.no_path if answer == NO_PATH else problem.output.replace("{steps}", str(answer))
        for answer in answers
    )
