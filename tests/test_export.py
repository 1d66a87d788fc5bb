import subprocess
import sys
from pathlib import Path

import pytest
import tomli_w
from support import EXAMPLES, PYTHON_BFS, cli, need, write
from test_formats import FORMATS
from test_paths import LABYRINTH, MOVES, PROBLEM

from mazefuzz import solve
from mazefuzz.maze.problem_file import builtin_problems

QUICK = ("--cases", 400, "--seed", 0, "--max-size", "30x30")


def assert_verified(package):
    python = sys.executable
    write("languages.yaml", f"python3:\n  compile: '{python} -m py_compile {{files}}'\n  run: '{python} \"{{mainfile}}\"'\n")  # fmt: skip
    parts = ["config", "data", "validators", "submissions"]
    command = [Path(python).with_name("verifyproblem"), "-e", package, "-p", *parts]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_verifyproblem_accepts_the_package():
    need("g++")
    solvers = [EXAMPLES / "no_way_back.py", EXAMPLES / "correct.cpp", write("crash.py", "raise KeyError")]
    assert cli("export", "keymaze", *solvers, *QUICK).status == 0
    folders = {path.parent.name for path in Path("keymaze/submissions").glob("*/*")}
    assert folders == {"accepted", "wrong_answer", "run_time_error"}
    assert_verified("keymaze")


def test_a_package_takes_any_good_path():
    solvers = write("other.py", LABYRINTH % ("RLDU", "")), write("back.py", LABYRINTH % ("UDLR", "[::-1]"))
    problem = write("p.toml", PROBLEM + MOVES)
    assert cli("export", "paths", *solvers, "--problem", problem, "--cases", 100, "--seed", 0).status == 0
    assert len(list(Path("paths/submissions/wrong_answer").iterdir())) == 1
    assert_verified("paths")


@pytest.mark.parametrize("name", FORMATS)
def test_the_validator_fits_each_format(name):
    keys, text = FORMATS[name]
    write("p.toml", tomli_w.dumps({"height": [1, 9], "width": [1, 9], "wall": "#", "floor": "."} | keys))
    judge = () if name == "from 1" else ("--reference", write("ref.py", "print(len(open(0).read()))"))
    assert cli("export", "made", "--problem", "p.toml", *judge, "--max-size", "4x4").status == 0
    made = [path.read_text() for path in Path("made/data").rglob("*.in")]
    statuses = [run("input_validators/validate.py", each).returncode for each in (text, made[-1], "?" + text)]
    assert statuses == [42, 42, 43]


def run(program, text):
    return subprocess.run(
        [sys.executable, "-S", f"made/{program}"], input=text, capture_output=True, text=True
    )


def test_one_maze_is_enough_for_two_solvers_that_share_a_fault():
    write("sol.py", PYTHON_BFS + "a = lambda rows: abs(solve(rows))\nb = lambda rows: max(0, solve(rows))")
    assert (
        cli("export", "tests", "sol.py:a", "sol.py:b", "--format", "pairs", *QUICK).out.count("defeated") == 2
    )
    assert len(list(Path("tests").glob("*counterexample.in"))) == 1
    inputs = list(Path("tests").glob("*.in"))
    assert len(inputs) == 14
    assert all(f"{solve(path.read_text())}\n" == path.with_suffix(".ans").read_text() for path in inputs)
    assert cli("export", "tests").status == 2


@pytest.mark.parametrize("problem", [each.name for each in builtin_problems() if "-loose" not in each.name])
def test_the_validator_and_the_reference_fit_each_problem(problem):
    assert cli("export", "made", "--problem", problem, "--max-size", "9x9").status == 0

    for path in Path("made/data").rglob("*.in"):
        text = path.read_text()
        assert run("input_validators/validate.py", text).returncode == 42, path
        assert run("submissions/accepted/reference.py", text).stdout == path.with_suffix(".ans").read_text()
    assert [
        run("input_validators/validate.py", bad).returncode for bad in ("", text + "\n", text[:-3] + "?\n")
    ] == [43] * 3
