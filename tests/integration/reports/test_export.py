"""Exported test sets and Kattis packages."""

import io
import subprocess
import sys
from collections import Counter
from pathlib import Path
from unittest import mock

import pytest
import tomli_w
from input_formats import FORMATS
from labyrinth import LABYRINTH, MOVES, PROBLEM
from mechanic_mixes import random_problems
from support import EXAMPLES, PYTHON_BFS, Ran, cli, described, need, random_mazes, write

from mazefuzz import Maze, solve
from mazefuzz.fuzz.mazes.exact_oracle import ExactOracle
from mazefuzz.maze.input import input_text
from mazefuzz.maze.outcome import Route
from mazefuzz.maze.problem import NO_PATH
from mazefuzz.maze.problem_file.loader import builtin_problems
from mazefuzz.maze.text.answer_readers import reader_for
from mazefuzz.maze.text.writer import answer_text
from mazefuzz.reports.package.kattis import kattis_package

QUICK = ("--cases", 400, "--seed", 0, "--max-size", "30x30")
ACCEPTED, REJECTED = 42, 43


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
    assert statuses == [ACCEPTED, ACCEPTED, REJECTED]


def run(program, text):
    return subprocess.run(
        [sys.executable, "-S", f"made/{program}"], input=text, capture_output=True, text=True
    )


def assert_answers(path, output):
    judge = Path("made/output_validators/paths.py")
    if judge.exists():
        assert (
            subprocess.run([sys.executable, "-S", judge, path], input=output, text=True).returncode
            == ACCEPTED
        )
    elif "float_tolerance 1e-06" in Path("made/problem.yaml").read_text():
        assert float(output) == pytest.approx(float(path.with_suffix(".ans").read_text()), rel=1e-6)
    else:
        assert output == path.with_suffix(".ans").read_text()


def exported_program(problem, path):
    return compile(kattis_package(problem, [], has_checker=False)[path], path, "exec")


def run_in_process(program, stdin):
    """Returns the exit status, stdout and stderr. The program's argument is the file 1.in."""
    stdout, stderr, status = io.StringIO(), io.StringIO(), 0
    streams = {"stdin": io.TextIOWrapper(io.BytesIO(stdin.encode())), "stdout": stdout, "stderr": stderr}
    with mock.patch.multiple(sys, argv=["judge", "1.in"], **streams):
        try:
            exec(program, {})
        except SystemExit as ending:
            status = ending.code
    return Ran(status, stdout.getvalue(), stderr.getvalue())


def is_correct(maze, output):
    given = reader_for(maze.problem).read(output.encode(), 1)
    oracle = ExactOracle()
    return given is not None and not oracle.mismatch((maze,), oracle.expected((maze,)), given)


def altered_answers(answer, maze):
    """Yields small changes to a correct answer. Most are wrong, but free moves and portals excuse a few."""
    if answer == NO_PATH:
        yield Route.of(0, cells=[(0, 0)])
        return
    cost, cells = int(answer), list(answer.cells)
    yield NO_PATH
    yield Route.of(cost + 1, cells=cells)
    for index, (row, column) in enumerate(cells):
        if len(cells) > 1:
            yield Route.of(max(0, cost - 1), cells=cells[:index] + cells[index + 1 :])
            yield Route.of(cost + 2, cells=cells[: index + 2] + cells[index:])
        diagonal_neighbour = (row + 1) % maze.height, (column + 1) % maze.width
        yield Route.of(cost, cells=[*cells[:index], diagonal_neighbour, *cells[index + 1 :]])


def test_the_reference_and_the_judge_know_every_mechanic():
    statuses = Counter()
    for seed, problem in enumerate(random_problems(40, output="{steps}\n{cells}")):
        solution = exported_program(problem, "submissions/accepted/reference.py")
        judge = exported_program(problem, "output_validators/paths.py")
        for maze in random_mazes(problem, 10, seed, spread=4):
            given = write("1.in", input_text((maze,)))
            (answer,) = ExactOracle().expected((maze,))
            assert is_correct(maze, run_in_process(solution, given.read_text()).out), maze
            assert run_in_process(judge, answer_text(problem, [answer])).status == ACCEPTED
            for altered in altered_answers(answer, maze):
                output = answer_text(problem, [altered])
                status = run_in_process(judge, output).status
                assert status == (ACCEPTED if is_correct(maze, output) else REJECTED), (maze, output)
                statuses[status] += 1
    assert statuses[REJECTED] > 1000


WITH_MOVES = {"output": "{steps}\n{moves}"}
WITH_CELLS = {"output": "{cells}"}
ANY_PATH = WITH_MOVES | {"shortest": False}


@pytest.mark.parametrize(
    ("keys", "rows", "output", "reason"),
    [
        (WITH_MOVES, "S../.#E", "3 RRD", ""),
        (WITH_MOVES, "S../.#E", "3 DRR", "the path is blocked"),
        (WITH_MOVES, "S../.#E", "2 RR", "does not end at the goal"),
        (WITH_MOVES, "S../.#E", "4 RRD", "the stated length is wrong"),
        (WITH_MOVES, "S../.#E", "5 DURRD", "not a shortest path"),
        (WITH_MOVES, "S../.#E", "-1", "a path was expected"),
        (WITH_MOVES, "S../.#E", "3 RRD 3", "more output"),
        (WITH_MOVES, "S#E", "2 RR", "there is no path"),
        (WITH_CELLS, "S.E", "1 2 1 3", "does not begin at the start"),
        (WITH_CELLS, "S.E", "()", "does not begin at the start"),
        (WITH_CELLS, "S.E", "1 1 1 3", "jumps"),
        (WITH_CELLS, "S.E", "1 1 1 2 1", "a row has no column"),
        (ANY_PATH, "S.E", "4 RLRR", ""),
        (ANY_PATH | {"longest_path": "cells"}, "S.E", "4 RLRR", "the path is too long"),
        (ANY_PATH | {"hazard": "F"}, "F.S.E", "4 RLRR", "the hazard gets there first"),
        (ANY_PATH | {"keys": "a", "doors": "A"}, "aSAE", "2 RR", "the path is blocked"),
        (ANY_PATH | {"walls_to_break": 1}, "S##E/....", "3 RRR", "the path is blocked"),
    ],
)
def test_the_judge_says_why_it_rejects_an_output(keys, rows, output, reason):
    problem = described(start="S", exit="E", **keys)
    write("1.in", input_text((Maze(rows.split("/"), problem),)))
    ran = run_in_process(exported_program(problem, "output_validators/paths.py"), output)
    assert ran.status == (REJECTED if reason else ACCEPTED)
    assert reason in ran.err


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

    for path in sorted(Path("made/data").rglob("*.in"))[::3]:
        text = path.read_text()
        assert run("input_validators/validate.py", text).returncode == ACCEPTED, path
        assert_answers(path, run("submissions/accepted/reference.py", text).stdout)
    assert [
        run("input_validators/validate.py", bad).returncode for bad in ("", text + "\n", text[:-3] + "?\n")
    ] == [REJECTED] * 3


def test_a_package_takes_a_budget_of_walls_far_larger_than_the_maze():
    keys = {"height": [1, 6], "width": [1, 6], "wall": "#", "floor": ".", "start": "S", "exit": "E"}
    keys |= {"header": "{height} {width} {k}", "numbers": {"k": [10**18, 10**18]}, "walls_to_break": "k"}
    write("p.toml", tomli_w.dumps(keys | {"output": "{steps}\n{moves}"}))
    assert cli("export", "made", "--problem", "p.toml").status == 0
    given = write("1.in", f"1 4 {10**18}\nS##E\n")
    assert run("input_validators/validate.py", given.read_text()).returncode == ACCEPTED
    printed = run("submissions/accepted/reference.py", given.read_text()).stdout
    assert printed == cli("solve", given, "--problem", "p.toml").out == "3\nRRR\n"
    assert_answers(given, printed)
