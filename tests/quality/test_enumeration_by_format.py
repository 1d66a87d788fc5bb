"""The enumeration lists exactly the inputs that the parser accepts."""

from contextlib import suppress
from itertools import product

import pytest
from input_formats import FORMATS
from scripted import enumerated
from support import described

from mazefuzz import InputError, Maze
from mazefuzz.fuzz.mazes import enumeration
from mazefuzz.fuzz.mazes.sizes import Sizes
from mazefuzz.inputs.size import Size
from mazefuzz.maze.grid import trusted_maze
from mazefuzz.maze.input import input_text
from mazefuzz.maze.problem_file.loader import load_problem


def every_input(problem, size):
    """Tries everything that could be written, and yields what the parser accepts."""
    ranges = {"k": range(-1, 8)} | {
        f"{mark}_{axis}": range(-1, 6) if mark == "start" else range(1, 4)
        for mark in ("start", "exit")
        for axis in ("row", "column")
    }
    fields = problem.extra_fields
    for cells in product(problem.written_symbols, repeat=size.area):
        rows = [" ".join(cells[at : at + size.width]) for at in range(0, size.area, size.width)]
        for values in product(*(ranges[field] for field in fields)):
            try:
                yield Maze(rows, problem, **dict(zip(fields, values, strict=True)))
            except InputError:
                continue


@pytest.mark.parametrize("name", FORMATS)
def test_the_enumeration_is_all_that_the_format_allows(name):
    problem = described(**FORMATS[name][0])
    for size in (Size(1, 1), Size(1, 3), Size(2, 2), Size(3, 2))[: 3 if problem.placed_marks else 4]:
        naive = set(every_input(problem, size))
        assert Sizes(problem).fits(size) == bool(naive)
        if naive:
            grids, listed = enumerated(problem, size)
            assert set(listed) == naive and len(listed) == len(naive)
            assert grids == enumeration.count_grids(problem, size)


@pytest.mark.parametrize(
    ("name", "size", "tiles"),
    [("luogu-p1825", Size(3, 3), 4), ("boj7576", Size(2, 2), 3), ("boj2178", Size(2, 4), 2), ("boj4179", Size(1, 4), 4)],
)  # fmt: skip
def test_the_enumeration_is_every_maze_that_the_reader_takes(name, size, tiles):
    problem = load_problem(name)
    _, listed = enumerated(problem, size)
    legal = set()
    for cells in product(list(problem.symbols)[:tiles], repeat=size.area):
        if problem.walled and sum(map(bool, cells)) > 3:
            continue  # Too many gaps in the wall to be worth reading.
        with suppress(InputError):
            legal.add(Maze.parse(input_text((trusted_maze(problem, *size, bytes(cells)),)), problem))
    assert len(listed) == len(legal) and set(listed) == legal
