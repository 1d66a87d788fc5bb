"""Reads a case of any problem from text."""

from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.text.parse import parse
from mazefuzz.maze.grid import read_mazes
from mazefuzz.maze.input import Case, FieldInput, VerbatimInput, input_text
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.problem import Problem


def parse_case(text: str, problem: Problem, name: str) -> Case:
    """`name` is for error messages."""
    if isinstance(problem, MazeProblem):
        return _mazes(text, problem, name)
    if problem.has_generator and problem.is_guessed:
        return _parsed_or_verbatim(text, problem, name)
    return _parsed(text, problem, name)


def sample_cases(problem: Problem) -> list[Case]:
    return [parse_case(sample.input, problem, problem.name) for sample in problem.samples]


def _mazes(text: str, problem: MazeProblem, name: str) -> Case:
    mazes = read_mazes(text, problem, name)
    if problem.spec.where and (broken := problem.spec.violation(tuple(maze.values for maze in mazes))):
        raise InputError(f"{name}: it breaks `{broken.text}`")
    return mazes


def _parsed(text: str, problem: Problem, name: str) -> Case:
    cases = parse(problem.spec, text, name, allows_several=bool(problem.method))
    return tuple(FieldInput(problem, values, was_read=True) for values in cases)


def _parsed_or_verbatim(text: str, problem: Problem, name: str) -> Case:
    """The layout is only a guess, so the generator's text counts if the two differ."""
    try:
        case = _parsed(text, problem, name)
    except InputError:
        return (VerbatimInput(problem, text),)
    lines, written = (
        [line.split() for line in each.splitlines() if line.strip()] for each in (text, input_text(case))
    )
    return case if lines == written or problem.is_json else (VerbatimInput(problem, text),)
