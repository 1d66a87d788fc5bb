"""Ways to drive the product from a test."""

import io
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest

from mazefuzz import Maze
from mazefuzz.cli.app import main
from mazefuzz.fuzz.mazes.generators.shapes import draw_small_maze
from mazefuzz.fuzz.mazes.sizes import Sizes
from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.maze.problem_file.loader import load_problem, problem_from

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
MAZEFUZZ = [sys.executable, "-m", "mazefuzz"]
NC_PROBLEMS = ["nc15136", "nc15136-loose", "nc15136-unwalled"]
SAMPLE = "4 12\nWWWWWWWWWWWW\nWE.W.S..W.KW\nW..D..W....W\nWWWWWWWWWWWW\n"

PYTHON_BFS = """
from collections import deque

def solve(rows):
    start = next((r, row.index("S"), False) for r, row in enumerate(rows) if "S" in row)
    steps, queue = {start: 0}, deque([start])
    while queue:
        r, c, key = state = queue.popleft()
        if rows[r][c] == "E":
            return steps[state]
        for y, x in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
            if rows[y][x] != "W" and (rows[y][x] != "D" or key):
                near = y, x, key or rows[y][x] == "K"
                if near not in steps:
                    steps[near] = steps[state] + 1
                    queue.append(near)
    return -1
"""


def missing(what):
    """Users may lack a tool. CI may not."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def need(tool):
    return shutil.which(tool) or missing(tool)


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def run(self):
        return json.loads(self.out)["runs"][0]

    @property
    def findings(self):
        return self.run["findings"]


def cli(*arguments, stdin="", **environment):
    """In this process, which spares a second's start-up, unless it needs an environment of its own."""
    arguments = list(map(str, arguments))
    if environment:
        command, environment = [*MAZEFUZZ, *arguments], os.environ | environment
        done = subprocess.run(command, input=stdin, capture_output=True, text=True, env=environment)
        ran = Ran(done.returncode, done.stdout, done.stderr)
    else:
        streams = {
            "stdin": io.TextIOWrapper(io.BytesIO(stdin.encode())),
            "stdout": io.StringIO(),
            "stderr": io.StringIO(),
        }
        with (
            mock.patch.multiple(sys, argv=["mazefuzz", *arguments], **streams),
            pytest.raises(SystemExit) as ending,
        ):
            main()
        ran = Ran(ending.value.code or 0, streams["stdout"].getvalue(), streams["stderr"].getvalue())
    assert ran.status in (0, 1, 2, 4), ran.err
    return ran


def run_pytest(*arguments):
    return subprocess.run([sys.executable, "-m", "pytest", *arguments], capture_output=True, text=True)


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def maze(text, problem="nc15136", limit=None):
    return Maze(text.split("/"), problem, limit)


def described(**keys):
    """A problem of the user's own: walls and floor, unless the keys say otherwise."""
    return problem_from({"name": "own", "height": [1, 9], "width": [1, 9], "wall": "#", "floor": "."} | keys)


def laid_out(layout, *where, **keys):
    """A problem of format 3."""
    return problem_from({"format": 3, "name": "own", "layout": layout, "where": list(where)} | keys)


def random_mazes(problem, count, seed=0, spread=6):
    choices, sizes = SeededChoices(seed), Sizes(load_problem(problem))
    return [draw_small_maze(choices, sizes, spread) for _ in range(count)]


def open_room(side):
    rows = [["."] * (side - 2) for _ in range(side - 2)]
    rows[0][0], rows[-1][-1], rows[0][-1], rows[-1][0] = "SEKD"
    return Maze(["W" * side, *("W" + "".join(row) + "W" for row in rows), "W" * side])


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
