"""Long property runs of the generators, and the enumeration compared with the reader."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import Phase, find, given, settings, target
from hypothesis import strategies as st
from scripted import enumerated, every_maze

from mazefuzz import Maze, solve
from mazefuzz.fuzz.mazes import enumeration
from mazefuzz.fuzz.mazes.sizes import Sizes
from mazefuzz.fuzz.strategies import mazes
from mazefuzz.inputs.size import Size
from mazefuzz.maze.problem_file.loader import builtin_problems


@pytest.mark.parametrize("problem", builtin_problems(), ids=repr)
@settings(max_examples=25)
@given(data=st.data())
def test_strategies_are_legal_by_construction(problem, data):
    maze = data.draw(mazes(problem))
    assert Maze(maze.rows, problem, maze.step_limit, **maze.named_numbers) == maze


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

    @settings(max_examples=500)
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


def test_hypothesis_shrinks_mazes_to_the_smallest_size():
    for shape in ("scatter", "corridors"):
        small = find(mazes(shapes=[shape]), lambda maze: solve(maze) < 0, settings=settings(max_examples=300))
        assert small.area <= 24 and small.open_cells <= 6


def test_target_steers_the_strategy():
    def longest(phases):
        answers = []

        @settings(max_examples=300, phases=phases)
        @given(mazes(shapes=["scatter"]))
        def steered(maze):
            answers.append(solve(maze))
            target(answers[-1])

        steered()
        return sum(sorted(answers)[-50:])

    assert longest([Phase.generate, Phase.target]) > 1.15 * longest([Phase.generate])


@pytest.mark.parametrize("problem", [each for each in builtin_problems() if each.keys], ids=repr)
def test_enumeration_is_every_grid_that_the_reader_takes(problem):
    problem = replace(
        problem, keys=problem.keys[:2], doors=problem.doors[:2], promises=(*problem.promises, *problem.habits)
    )
    border = 2 * problem.border
    for height, width in ((1, 1), (1, 2), (3, 1), (2, 2), (1, 4), (5, 1))[: 5 + (problem.colours == 1)]:
        size = Size(height + border, width + border)
        naive = {maze.tiles for maze in every_maze(problem, *size)}
        assert Sizes(problem).fits(size) == bool(naive)
        grids, mazes_listed = enumerated(problem, size) if naive else (0, [])
        listed = [maze.tiles for maze in mazes_listed]
        assert set(listed) == naive and len(listed) == len(naive) * (2 if problem.step_limit else 1)
        if naive:
            assert grids == enumeration.count_grids(problem, size)
