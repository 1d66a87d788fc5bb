"""A fast path may never change a verdict."""

import sys

import pytest
from fast_path_programs import (
    FAULTY,
    MIXED,
    NO_PATH,
    STATEFUL,
    cpp_on_no_path,
    in_cpp,
    java_on_no_path,
    python_on_no_path,
)
from running import READ, outcomes, small_check
from scripted import Scripted, search
from support import EXAMPLES, cli, random_mazes, write

from mazefuzz import solve
from mazefuzz.inputs.size import Size


@pytest.mark.parametrize("name", STATEFUL)
def test_the_fast_path_gives_the_verdicts_of_a_fresh_process(name, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")  # As in many containers, and on no judge.
    write("helper.py", "runs = 0")
    mazes = random_mazes("nc15136", 30)
    answers = [(solve(maze),) for maze in mazes]
    assert [each.answers for each in outcomes(name, STATEFUL[name], mazes, fresh=False)] == answers
    assert [each.answers for each in outcomes(name, STATEFUL[name], mazes[:3])] == answers[:3]


@pytest.mark.parametrize(("fails_if", "ok"), [("warm", True), ("not warm", False)])
def test_a_difference_makes_the_run_fall_back_and_say_so(fails_if, ok):
    source = READ + f"warm = 'python_host' in str(sys.orig_argv)\nprint(0 if {fails_if} else answer)"
    (run,) = small_check(write("sol.py", source), cases=10).runs
    assert run.ok == ok and "Fell back" in run.notes[0]


@pytest.mark.parametrize("name", FAULTY)
def test_a_fault_shows_on_the_fast_path_as_in_a_fresh_process(name):
    kind, source = FAULTY[name]
    expected = [(kind, ()) if each is NO_PATH else (None, (solve(each),)) for each in MIXED]
    for fresh, count in ((False, 5), (True, 2)):
        ran = outcomes(name, source, MIXED[:count], fresh, memory_limit=64)
        assert [(each.failure, each.answers) for each in ran] == expected[:count]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", python_on_no_path("print(-1); sys.exit()")),
        ("a.cpp", cpp_on_no_path("cout << -1; exit(0);")),
        ("a.java", java_on_no_path("System.out.println(-1); System.exit(0);")),
    ],
)
def test_ways_of_exiting_are_told_apart(name, source):
    by_exit, by_return = outcomes(name, source, MIXED[:2], fresh=False)
    assert by_exit.answers == (-1,) and by_exit.ending != by_return.ending


class Leaky(Scripted):
    """Only a fresh process shows what `script` says, and some mazes end in a way of their own."""

    def outcome(self, case, fresh, seconds):
        honest = super().outcome(case, fresh, seconds)
        ending = "q" if case[0].rows[1] == "WKDSW" else "e"
        return honest if fresh else honest._replace(answers=(solve(case[0]),), failure=None, ending=ending)


@pytest.mark.parametrize(
    "fails",
    [lambda each: solve(each) < 0, lambda each: solve(each) > 31, lambda each: each.rows[1] == "WKDSW"],
    ids=["no path", "a large answer", "a way of exiting"],
)
def test_each_behaviour_is_rerun_fresh_whatever_the_share_of_audits(fails, monkeypatch):
    monkeypatch.setattr("mazefuzz.fuzz.evaluation.audit._TIME_SHARE", -1)
    solver = Leaky(lambda each: "crash" if fails(each) else "right", 0.001, fast_path="server")
    run = search(solver, budget=8, max_size=Size(30, 30), fail_fast=True, without={"samples"})
    assert [each.kind for each in run.findings] == ["crash"] and not run.fast_path


def test_a_sweep_whose_fast_path_hid_a_fault_counts_again():
    is_warm = "'python_host' in str(sys.orig_argv)"
    write("sol.py", READ + f"print(0 if answer == 2 and not {is_warm} else answer)")
    run = cli("sweep", "sol.py", "--size", "4x4", "--jobs", 2, "--json").run
    assert (run["census"]["failures"], run["fast_path"]) == ({"wrong-answer": 8}, None)
    assert "Fell back" in run["notes"][0]


@pytest.mark.parametrize(
    ("option", "said"), [((), "ran in a warm interpreter"), (("--no-fast",), "No fast path")]
)
def test_a_sweep_says_which_path_it_used(option, said):
    assert said in cli("sweep", EXAMPLES / "correct.py", "--size", "4x4", *option).out


def test_a_fast_path_that_is_slower_is_dropped_before_the_search():
    write("sol.py", READ + "time.sleep(0.15 * ('python_host' in str(sys.orig_argv)))\nprint(answer)")
    (run,) = small_check("sol.py", cases=3).runs
    assert (run.ok, run.fast_path, run.coverage.audited) == (True, "", 0) and "no faster" in run.notes[0]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_the_build_that_gives_verdicts_has_none_of_our_code():
    probe = 'string own((istreambuf_iterator<char>(*new ifstream("/proc/self/exe"))), {}); string mark = "MAZEFUZZ_";'
    source = "#include <fstream>\n" + in_cpp(
        first=probe + 'if (own.find(mark + "CONTROL") != own.npos) return 1;'
    )
    assert [outcomes("a.cpp", source, fresh=fresh)[0].failure for fresh in (True, False)] == [None, "crash"]
