"""Compiles the hot loops before a budget starts to run, and checks the problem's samples."""

from random import Random

from mazefuzz.fuzz.building import space
from mazefuzz.fuzz.building.records import measure
from mazefuzz.fuzz.building.shapes import build
from mazefuzz.fuzz.building.situations import situation
from mazefuzz.fuzz.building.sizes import Sizes
from mazefuzz.fuzz.judge import true_answer, vouch
from mazefuzz.fuzz.phases.hypothesis_rounds import start_hypothesis
from mazefuzz.fuzz.solver import Solver
from mazefuzz.maze.errors import InputError
from mazefuzz.maze.grid import parse_case
from mazefuzz.maze.problem import Problem
from mazefuzz.maze.writing import answer_text
from mazefuzz.solvers import exact


def check_samples(problem: Problem) -> None:
    """A wrong description must not be blamed on the solver."""
    for number, sample in enumerate(problem.samples, 1):
        where = f"{problem.name}: samples[{number}]"
        case = parse_case(sample.input, problem, where)
        answers = [true_answer(maze) for maze in case]
        for maze, answer in zip(case, answers, strict=True):
            vouch(maze, answer)
        if (expected := answer_text(problem, answers)).split() != sample.output.split():
            raise InputError(
                f"{where}: its output is {sample.output.strip()!r}, but under the rules in the problem file"
                f" both oracles get {expected!r}; mend the rules or the sample"
            )


def warm_up(solver: Solver, sizes: Sizes) -> None:
    problem = sizes.problem
    check_samples(problem)
    start_hypothesis()
    maze = build("key-chain", problem, sizes.smallest, Random(0))
    situation(maze, true_answer(maze))
    exact.shortest_path(maze)
    measure(maze)
    space.list_mazes(problem, maze.size, bytes(1), 0, 0)
    if solver.builtin:
        solver.run([(maze,)], True, solver.time_limit)
    else:
        solver.run([], True, solver.time_limit)
