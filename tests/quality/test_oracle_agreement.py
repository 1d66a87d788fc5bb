"""Every search and oracle gives the same answer, on many random mazes."""

from dataclasses import replace

import pytest
from mechanic_mixes import answers_by_search, random_problems
from naive import NAIVE
from support import random_mazes

from mazefuzz import Maze
from mazefuzz.fuzz.mazes.exact_oracle import ExactOracle
from mazefuzz.maze.grid import with_numbers
from mazefuzz.maze.input import input_text
from mazefuzz.maze.maze_problem import Number
from mazefuzz.maze.problem_file.loader import builtin_problems
from mazefuzz.maze.text.writer import answer_text
from mazefuzz.oracles import dijkstra
from mazefuzz.oracles.certificate import proven_answer
from mazefuzz.solvers import exact


def test_mechanics_combine_freely():
    with_a_path = 0
    for seed, problem in enumerate(random_problems(100)):
        for each in random_mazes(problem, 12, seed, spread=4):
            found = answers_by_search(each)
            assert len(set(found.values())) == 1, (found, problem.mechanics, input_text((each,)))
            assert Maze.parse(input_text((each,)), problem) == each
            with_a_path += found["exact"] > 0
    assert with_a_path > 400


def test_a_budget_of_walls_may_be_far_larger_than_the_maze():
    problems = [each for each in random_problems(60) if each.numbers]
    assert len(problems) > 5
    for seed, problem in enumerate(problems):
        problem = replace(problem, numbers=(Number("k", 0, 10**18),))
        for each in random_mazes(problem, 6, seed, spread=3):
            enough = exact.solve(with_numbers(each, [each.area]))
            assert set(answers_by_search(with_numbers(each, [10**18])).values()) == {enough}, input_text(
                (each,)
            )


@pytest.mark.parametrize("name", NAIVE)
def test_a_naive_reading_of_the_statement_agrees(name):
    for each in random_mazes(name, 150, spread=4):
        answer = answer_text(each.problem, [exact.solve(each)]).removesuffix("\n{moves}")
        assert answer == NAIVE[name](input_text((each,))), input_text((each,))


@pytest.mark.parametrize("problem", builtin_problems(), ids=repr)
def test_the_solver_and_both_oracles_agree(problem):
    for each in random_mazes(problem, 300 if problem.keys else 60):
        assert exact.solve(each) == dijkstra.solve(each) == proven_answer(each, *exact.certificate(each)), (
            each
        )


@pytest.mark.parametrize("problem", builtin_problems(), ids=repr)
def test_a_batch_gets_the_answers_of_its_cases_alone(problem):
    drawn = random_mazes(problem, 40)
    for cases in ([(each,) for each in drawn], [tuple(drawn[at : at + 1 + at % 3]) for at in range(20)]):
        assert ExactOracle().expected_each(cases) == [ExactOracle().expected(case) for case in cases]
