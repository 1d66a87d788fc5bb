"""Until the machine code is there, the same functions run as plain Python, with the same results."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import EXAMPLES, MAZEFUZZ, cli

from mazefuzz.fuzz.strategies import mazes
from mazefuzz.maze.problem_file.loader import builtin_problems
from mazefuzz.maze.system.interpreted import interpret
from mazefuzz.solvers.general import board_search, board_solver
from mazefuzz.solvers.general.tables import tables_of
from mazefuzz.solvers.keys import state_search


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("problem", builtin_problems(), ids=lambda problem: problem.name)
@settings(max_examples=8)
@given(data=st.data())
def test_a_search_gives_the_same_as_plain_python(problem, data):
    maze = data.draw(mazes(problem.without_quarters()))
    tables = tables_of(maze)
    arguments = (
        tables.tiles or maze.tiles,
        *tables.arrays,
        board_solver.hazard_times(maze, tables),
        2**16,
        board_search.STATES,
    )
    compiled, plain = board_search.search(*arguments), interpret(board_search.search, *arguments)
    assert compiled[:3] == plain[:3] and np.array_equal(compiled.labels, plain.labels)
    if problem.is_plain:
        arguments = maze.tiles, *maze.size, problem.goal == "all-keys", 2**16
        pairs = zip(
            state_search._explore(*arguments), interpret(state_search._explore, *arguments), strict=True
        )
        assert all(np.array_equal(*pair) for pair in pairs)


def cold():
    return os.environ | {"MAZEFUZZ_CACHE": str(Path("cache").absolute()), "MAZEFUZZ_COMPILE_FIRST": ""}


def test_a_cold_run_finds_what_a_warm_one_does():
    arguments = [
        "check",
        str(EXAMPLES / "correct.py"),
        "--cases",
        "300",
        "--seed",
        "1",
        "--max-size",
        "8x8",
        "--json",
    ]
    (run,) = json.loads(subprocess.check_output([*MAZEFUZZ, *arguments], env=cold()))["runs"]
    assert run["coverage"] | {"audited": 0} == cli(*arguments).run["coverage"] | {"audited": 0}


def test_a_large_input_waits_for_the_other_process():
    script = """
import numpy as np
from mazefuzz.oracles.hazard_times import _flood
for side in (2, 60):
    print(_flood(np.full((side, side), 122, np.uint8)).sum(), len(_flood.signatures), len(_flood.stats.cache_hits))
"""
    assert subprocess.check_output([sys.executable, "-c", script], env=cold(), text=True).split() == list(
        "000011"
    )
