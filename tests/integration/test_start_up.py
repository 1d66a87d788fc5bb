"""What a user waits for before a run begins."""

import os
import pty
import signal
import subprocess
import sys

import pytest
from support import MAZEFUZZ, SAMPLE, cli, open_room, random_mazes, write

from mazefuzz.fuzz.budget import Budget
from mazefuzz.fuzz.mazes.exact_oracle import ExactOracle
from mazefuzz.maze.input import input_text
from mazefuzz.maze.problem_file.loader import builtin_problems
from mazefuzz.maze.system.jit import around_compiling
from mazefuzz.maze.text.answer_readers import reader_for


@pytest.mark.parametrize(("text", "is_heavy"), [(SAMPLE, False), (str(open_room(60)), True)])
def test_only_a_large_input_makes_solve_import_numpy(text, is_heavy):
    ran = cli("solve", stdin=text, PYTHONPROFILEIMPORTTIME="1")
    assert ran.out.strip().isdigit() and (" numpy\n" in ran.err) == is_heavy


@pytest.mark.parametrize("problem", builtin_problems(), ids=repr)
def test_solve_in_plain_python_gives_the_answers_of_the_oracles(problem):
    for each in random_mazes(problem, 3):
        printed = cli("solve", "--problem", problem.name, stdin=input_text((each,))).out
        given = reader_for(problem).read(printed.encode(), 1)
        assert given and not ExactOracle().mismatch((each,), ExactOracle().expected((each,)), given)


def test_a_first_run_says_that_it_compiles_and_heeds_ctrl_c(tmp_path):
    screen, terminal = pty.openpty()
    process = subprocess.Popen(
        [*MAZEFUZZ, "solve", write("m.in", str(open_room(60)))],
        stderr=terminal,
        env=os.environ | {"MAZEFUZZ_CACHE": str(tmp_path)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(terminal)
    assert b"compiling" in os.read(screen, 200)
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 130
    assert not list(tmp_path.rglob("*.nbc")), "it waited for the compiler"
    os.close(screen)


def test_compiling_is_no_part_of_a_budget(tmp_path, monkeypatch):
    write(
        tmp_path / "looping.py",
        "from mazefuzz.maze.system.jit import compiled\n@compiled\ndef one(): return 1",
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "looping", raising=False)
    one = __import__("looping").one
    budget = Budget(clock=lambda: 100.0 * len(one.signatures))
    with around_compiling(budget.paused):
        assert one() == 1
    assert (budget.clock(), budget.elapsed()) == (100, 0)
