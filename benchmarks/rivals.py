"""The two usual ways to stress a solver, for the fault benchmark to measure against.

Both get the same builds and time limits as mazefuzz, and `exact` as a free reference solution.
"""

import math
import subprocess
import sys
import time
from contextlib import suppress
from typing import NamedTuple

import hypothesis
from hypothesis import strategies as st

from mazefuzz import Maze, solve
from mazefuzz.runner.program import Plan

# What a contestant writes as gen.py: one process for each maze, as a shell loop starts it.
GENERATOR = """
import random, sys
random.seed(int(sys.argv[1]))
h, w = random.randint(4, 10), random.randint(4, 10)
grid = [["W" if min(r, c, h - 1 - r, w - 1 - c) == 0 or random.random() < 0.3 else "." for c in range(w)] for r in range(h)]
for mark, (r, c) in zip("SEKD", random.sample([(r, c) for r in range(1, h - 1) for c in range(1, w - 1)], 4)):
    grid[r][c] = mark
print(h, w)
for row in grid:
    print("".join(row))
"""


class Score(NamedTuple):
    seconds: float = math.inf
    """To the first finding."""
    area: int | None = None
    phase: str = ""
    ended: float = math.inf
    """Seconds to the end of the search, which stops at the true smallest area."""


def _fails(plan: Plan, text: str) -> bool:
    try:
        done = subprocess.run(
            plan.launch.fresh, input=text.encode(), capture_output=True, timeout=plan.time_limit
        )
    except subprocess.TimeoutExpired:
        return True
    return bool(done.returncode) or done.stdout.split() != [str(solve(text)).encode()]


def shell_loop(plan: Plan, seed: int, seconds: float) -> Score:
    started = time.monotonic()
    for case in range(seed * 10**6, (seed + 1) * 10**6):
        text = subprocess.check_output([sys.executable, "-S", "-c", GENERATOR, str(case)], text=True)
        if _fails(plan, text):
            return Score(time.monotonic() - started, Maze.parse(text).area)
        if time.monotonic() - started > seconds:
            break
    return Score()


@st.composite
def _plain_mazes(draw: st.DrawFn) -> str:
    height, width = draw(st.integers(2, 10)), draw(st.integers(2, 10))
    cells = draw(st.lists(st.sampled_from("..W"), min_size=height * width, max_size=height * width))
    places = draw(st.lists(st.integers(0, len(cells) - 1), min_size=4, max_size=4, unique=True))
    for mark, place in zip("SEKD", places, strict=True):
        cells[place] = mark
    rows = ["W" + "".join(cells[at : at + width]) + "W" for at in range(0, len(cells), width)]
    return "\n".join([f"{height + 2} {width + 2}", "W" * (width + 2), *rows, "W" * (width + 2), ""])


class _TimeUp(BaseException):
    pass


def plain_hypothesis(plan: Plan, seed: int, seconds: float) -> Score:
    started = time.monotonic()
    failures: list[Score] = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=10**9, deadline=None, database=None, suppress_health_check=list(hypothesis.HealthCheck)
    )
    @hypothesis.given(_plain_mazes())
    def passes(text: str) -> None:
        if time.monotonic() - started > seconds:
            raise _TimeUp
        if failed := _fails(plan, text):
            failures.append(Score(time.monotonic() - started, Maze.parse(text).area))
        assert not failed

    with suppress(Exception, _TimeUp):
        passes()
    return Score(failures[0].seconds, min(each.area for each in failures)) if failures else Score()
