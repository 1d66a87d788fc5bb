"""The inputs on which a solver is tried first."""

from collections.abc import Callable

from mazefuzz.fuzz.mazes import maze_samples
from mazefuzz.fuzz.space_table import space_of
from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.maze.input import Case, case_area
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.outcome import Answers
from mazefuzz.maze.problem import Problem
from mazefuzz.maze.text.reader import sample_cases
from mazefuzz.runner.autodetect.sample_probe import Sample

Answerer = Callable[[Case], Answers | None]
_WANTED = 3


def typical_samples(problem: Problem) -> list[Case]:
    """Returns the samples that follow the problem's habits, on which correct solvers may rely."""
    space = space_of(problem)
    return [case for case in sample_cases(problem) if all(map(space.contains, case))]


def tiny_case(problem: Problem) -> Case:
    if problem.has_generator and problem.samples:
        return min(typical_samples(problem), key=case_area)
    space = space_of(problem)
    return (space.plain(space.smallest, SeededChoices(0)),)


def real_sized_sample(problem: Problem) -> Sample | None:
    """Where each author has only one input, a correct program may rely on its size and number of keys."""
    if not (isinstance(problem, MazeProblem) and problem.labels and problem.has_rules):
        return None
    return maze_samples.real_sized(problem)


def distinctive_samples(problem: Problem, answers: Answerer | None) -> list[Sample]:
    """Returns a few samples with different answers. It generates mazes if the problem has too few."""
    given = typical_samples(problem)
    if isinstance(problem, MazeProblem) and problem.has_rules:
        return maze_samples.with_different_answers(problem, given, _WANTED)
    # Only the user's own samples are sure to be legal.
    cases = given[:_WANTED] or [tiny_case(problem)]
    return [Sample(case, (answers(case) if answers else ()) or ()) for case in cases]
