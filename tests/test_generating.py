from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazefuzz import InputError, Maze, solve
from mazefuzz.fuzz.building import space
from mazefuzz.fuzz.building.sizes import Sizes
from mazefuzz.fuzz.strategies import mazes
from mazefuzz.maze.problem import Size
from mazefuzz.maze.problem_file import builtin_problems, load_problem


@pytest.mark.parametrize("problem", builtin_problems(), ids=repr)
@given(data=st.data())
def test_strategies_are_legal_by_construction(problem, data):
    maze = data.draw(mazes(problem))
    assert Maze(maze.rows, problem, maze.step_limit) == maze


@settings(max_examples=3)
@given(mazes(min_height=300, max_height=500, min_width=200, max_width=200))
def test_big_mazes_come_from_parameters(maze):
    assert maze.height >= 300 and maze.width == 200


def test_impossible_bounds_are_refused():
    with pytest.raises(InputError, match="smallest one is 4×4"):
        mazes(max_height=3)


def situation_of(maze):
    rows = maze.rows
    answer, keyless = solve(maze), solve([row.replace("D", "W") for row in rows], "nc15136-loose")
    if answer < 0:
        return (
            "key out of reach"
            if solve([row.replace("D", ".") for row in rows], "nc15136-loose") > 0
            else "walled in"
        )
    return "bottleneck" if keyless < 0 else "shortcut" if answer < keyless else "key not needed"


def test_how_often_each_situation_comes_up():
    seen = Counter()

    @settings(max_examples=800)
    @given(mazes())
    def count(maze):
        seen[situation_of(maze)] += 1

    count()
    least = {
        "bottleneck": 0.1,
        "shortcut": 0.02,
        "key out of reach": 0.05,
        "walled in": 0.02,
        "key not needed": 0.2,
    }
    assert {name: seen[name] for name, share in least.items() if seen[name] < share * seen.total()} == {}


@pytest.mark.parametrize("problem", builtin_problems(), ids=repr)
def test_enumeration_lists_each_legal_maze_once(problem):
    size = next(size for size in Sizes(problem).up_to(30) if problem.inside(size).area == 4)
    inventories = [each for cells in range(1, 5) for each in space.inventories(problem, size, cells)]
    assert sum(map(space.count_arrangements, inventories)) == space.count_grids(problem, size)
    listed = [
        maze
        for inventory in inventories
        for maze in space.list_mazes(problem, size, inventory, 0, space.count_arrangements(inventory))
    ]
    assert len(set(listed)) == len(listed) > 0
    assert all(
        Maze(maze.rows, problem, maze.step_limit) == maze for maze in listed[:: 1 + len(listed) // 500]
    )


def test_the_closed_formula():
    counts = [space.count_grids(load_problem("nc15136"), Size(*size)) for size in ((4, 4), (5, 6), (6, 7))]
    assert counts == [24, 3_041_280, 20 * 19 * 18 * 17 * 2**16]
