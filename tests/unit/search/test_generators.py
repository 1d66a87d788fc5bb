import random

import pytest
from hypothesis import Phase, given, settings
from hypothesis.database import InMemoryExampleDatabase
from support import described

from mazefuzz import InputError
from mazefuzz.fuzz.mazes import enumeration
from mazefuzz.fuzz.mazes.generators.shapes import build
from mazefuzz.fuzz.mazes.space import MazeSpace
from mazefuzz.fuzz.shrinker import Shrinker
from mazefuzz.fuzz.space.swarm import Swarm
from mazefuzz.fuzz.strategies import SHAPE_NAMES, mazes
from mazefuzz.inputs.generate import choices
from mazefuzz.inputs.size import Size
from mazefuzz.maze.input import input_text
from mazefuzz.maze.problem_file.loader import builtin_problems, load_problem
from mazefuzz.maze.text.reader import parse_case


@settings(max_examples=3)
@given(mazes(min_height=300, max_height=500, min_width=200, max_width=200))
def test_big_mazes_come_from_parameters(maze):
    assert maze.height >= 300 and maze.width == 200


def test_impossible_bounds_are_refused():
    with pytest.raises(InputError, match="smallest one is 4×4"):
        mazes(max_height=3)


def test_the_example_database_replays_a_failure_first():
    seen = []

    @settings(database=InMemoryExampleDatabase(), derandomize=False, phases=[Phase.reuse, Phase.generate])
    @given(mazes())
    def is_narrow(maze):
        seen.append(maze)
        assert maze.width < 7

    for _ in range(2):
        earlier = len(seen)
        with pytest.raises(AssertionError):
            is_narrow()
    assert seen[earlier] == seen[earlier - 1]


@pytest.mark.parametrize("shape", SHAPE_NAMES)
@pytest.mark.parametrize("problem", ["nc15136", "nc15136-unwalled", "hdu1429"])
def test_a_shape_is_a_function_of_its_choices_with_no_hidden_seed(shape, problem, monkeypatch):
    monkeypatch.setattr(choices, "Random", None)

    def made():
        draw = random.Random(0)
        same_choices = type("Fixed", (choices.Choices,), {"below": lambda _, count: draw.randrange(count)})()
        return build(shape, load_problem(problem), Size(12, 12), same_choices)

    assert made() == made()


def test_the_first_random_mazes_are_of_every_size_and_proportion():
    sizes = MazeSpace(load_problem("boj2206"))
    drawn = [
        maze.size
        for (maze,) in Swarm(sizes, choices.SeededChoices(0), lambda _: 1).draw_cases(
            300, 1, allows_sequences=False
        )
    ]
    kinds = {
        "tiny": lambda size: size.area <= 16,
        "tall": lambda size: size.height >= 12 and size.width <= 3,
        "wide": lambda size: size.width >= 12 and size.height <= 3,
        "mid-sized": lambda size: min(size) >= 12 and size.area <= 900,
        "long": lambda size: max(size) > 100,
    }
    assert {name for name, is_kind in kinds.items() if sum(map(is_kind, drawn)) >= 10} == set(kinds)


@pytest.mark.parametrize("problem", builtin_problems(), ids=repr)
def test_random_mazes_are_legal_and_within_the_bound(problem):
    sizes = MazeSpace(problem, Size(9, 14))
    for case in Swarm(sizes, choices.SeededChoices(1), lambda _: 1).draw_cases(
        25, 3, allows_sequences=problem.cases != "one"
    ):
        assert parse_case(input_text(case), problem, "random") == case
        assert all(map(sizes.contains, case))


def test_shrinking_a_wall_budget_keeps_the_promise_of_a_path():
    budget = {"numbers": {"k": [0, 9]}, "walls_to_break": "k", "header": "{height} {width} {k}"}
    problem = described(ends="corners", corners=True, promises=["solvable"], **budget)
    shrinker = Shrinker(parse_case("1 4 5\n.##.\n", problem, "text"))
    shrinker.run(lambda case: "#" in input_text(case))
    assert input_text(shrinker.case) == "1 3 1\n.#.\n"


def test_the_formula_for_the_number_of_grids():
    counts = [
        enumeration.count_grids(load_problem("nc15136"), Size(*size)) for size in ((4, 4), (5, 6), (6, 7))
    ]
    # Three cells inside: the start with wall or floor, or with a pair of any letter.
    assert enumeration.count_grids(load_problem("luogu-p1825"), Size(3, 5)) == 3 * (4 + 26)
    assert counts == [24, 3_041_280, 20 * 19 * 18 * 17 * 2**16]
