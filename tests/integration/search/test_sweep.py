import json
import os
import signal
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from unittest import mock

import pytest
from support import EXAMPLES, MAZEFUZZ, PYTHON_BFS, ROOT, cli, random_mazes, wait_for, write
from user_solvers import ROOMS, SWEEP, capped

from mazefuzz import solve
from mazefuzz.fuzz.mazes import enumeration
from mazefuzz.fuzz.mazes.compiled_sweep import run_compiled, without_exit
from mazefuzz.fuzz.mazes.exact_oracle import ExactOracle
from mazefuzz.fuzz.space.listing import cut_into
from mazefuzz.fuzz.space_table import space_of
from mazefuzz.fuzz.sweep.estimate import Estimate, Forecast, probe
from mazefuzz.fuzz.tally import Tally, total_census
from mazefuzz.inputs.size import Size
from mazefuzz.maze.problem_file.loader import load_problem
from mazefuzz.solvers import three_leg
from mazefuzz.solvers.two_phase import port

PUBLISHED = {
    (4, 4): (24, 0, 32, 0),
    (4, 5): (1_440, 172, 2_148, 0),
    (4, 6): (26_880, 6_032, 40_408, 64),
    (5, 5): (96_768, 20_064, 154_352, 112),
    (5, 6): (3_041_280, 871_544, 4_952_308, 11_896),
}


def numbers(census):
    return census["mazes"], census["unsolvable"], census["answer_sum"], sum(census["failures"].values())


def compiled(solver, problem, size):
    tally = Tally()
    for shard in cut_into(map(without_exit, space_of(problem).listing.shards(size)), 997):
        tally += run_compiled(solver, problem, shard)
    return tally


def test_the_census_comes_out_exactly():
    ran = cli("sweep", "two-phase", "--up-to", 30, "--json")
    found = {(part["height"], part["width"]): numbers(part) for part in ran.run["census_by_size"]}
    assert {size: found[size] for size in PUBLISHED} == PUBLISHED
    assert ran.run["census"]["claims"] == {"hang-condition-is-exact": 0, "return-charge-never-wins": 0}
    assert [(each["kind"], each["minimal"]) for each in ran.findings] == [("hang", "proven")]
    assert ran.status == 1 and "6,881,112 mazes: about" in ran.err


@pytest.mark.parametrize(
    ("name", "size", "time_limit"),
    [
        ("nc15136", (4, 6), 1),
        ("nc15136-loose", (5, 4), 1),
        ("nc15136-unwalled", (2, 4), 1),
        ("nc15136", (4, 5), 3.6e-7),  # The heuristic runs out of time on some.
    ],
)
def test_the_compiled_sweep_is_the_readable_port_on_every_maze(name, size, time_limit):
    problem, size = replace(load_problem(name), time_limit=time_limit), Size(*size)
    expected, failures, answers = Tally(), Counter(), []
    for shard in space_of(problem).listing.shards(size):
        for maze in enumeration.list_mazes(problem, *shard):
            answers.append(solve(maze))
            if fault := ExactOracle().fault((maze,), (answers[-1],), port.run(maze)):
                failures[fault.kind] += 1
                expected.counterexample(fault, maze)
    tally = compiled("two-phase", problem, size)
    census = total_census(list(tally.census.values()))
    assert (census.mazes, census.unsolvable) == (len(answers), answers.count(-1))
    assert census.answer_sum == sum(answer for answer in answers if answer > 0)
    assert failures and (census.failures, tally.smallest) == (failures, expected.smallest)


@pytest.mark.parametrize(
    ("solver", "problem"),
    [("three-leg", "nc15136"), ("three-leg", "nc15136-unwalled"), ("exact", "nc15136-loose")],
)
def test_the_sound_solvers_are_clean(solver, problem):
    rules = load_problem(problem)
    size = Size(5, 5) if rules.walled else Size(3, 3)
    census = compiled(solver, rules, size).census[size]
    assert (census.mazes, census.failures) == (enumeration.count_grids(rules, size), {})


def test_three_leg_is_right_on_larger_mazes_and_knows_its_limits():
    assert all(three_leg.solve(maze) == solve(maze) for maze in random_mazes("nc15136", 500, spread=20))
    ran = cli("check", "three-leg", "--problem", "nc15136-loose")
    assert ran.status == 2 and "exactly one key and one door" in ran.err


def test_any_program_can_be_swept():
    ran = cli("sweep", EXAMPLES / "no_way_back.py", "--size", "4x5", "--json")
    assert numbers(ran.run["census"])[:3] == PUBLISHED[4, 5][:3]
    assert ran.run["census"]["failures"]["wrong-answer"] > 0
    assert ran.findings[0]["minimal"] == "unfinished"  # 4×4 was not swept.


def test_a_slow_maze_is_decided_and_an_endless_one_is_shown():
    odd = "import time\ndef f(rows):\n    while rows[2] == 'WKSW' and rows[1] == 'WEDW': pass\n    time.sleep(0.4 * (rows[1:3] == ['WDEW', 'WKSW']))\n    return solve(rows)"
    write("sol.py", PYTHON_BFS + odd)
    ran = cli("sweep", "sol.py:f", "--size", "4x4", "--time-limit", 0.7, "--jobs", 1, "--json")
    assert [(each["kind"], each["input"]) for each in ran.findings] == [
        ("timeout", "4 4\nWWWW\nWEDW\nWKSW\nWWWW\n")
    ]
    assert ran.run["census"]["failures"] == {"timeout": 1}


def test_a_close_call_is_no_pass_also_after_resuming():
    near = "def f(rows):\n    return 1.0000015 if len(''.join(rows)) == 2 else 9"
    sweep = ("sweep", f"{write('sol.py', near)}:f", "--problem", "octile", "--up-to", 3, "--jobs", 1)
    with mock.patch("mazefuzz.fuzz.sweep.coordinator._SAVE_SECONDS", 0):
        for _ in range(2):
            ran = cli(*sweep, "--checkpoint", "state", "--json")
            assert ran.run["coverage"]["undecided"] == 4
            assert {each["minimal"] for each in ran.findings} == {"unfinished"}


def test_a_finding_is_not_proven_if_a_smaller_input_is_a_question():
    write("1.in", "2 3\n.#.\n#..\n"), write("sol.py", ROOMS % 2)
    write("ref.py", (ROOMS % 1).replace("print(rooms)", "print(-1 if (height, width) == (1, 3) else rooms)"))
    sampled = ("--sample", "1.in", "--reference", "ref.py", "--where", "H, W >= 1")
    ran = cli("sweep", "sol.py", *sampled, "--up-to", 4, "--jobs", 1, "--json")
    assert [each["minimal"] for each in ran.findings if not each["assumes"]] == ["unfinished"]


def test_a_sweep_says_that_it_left_out_values_of_a_number():
    write("p.toml", cli("problems", "boj14442").out.replace("[1, 10]", "[1, 100]"))
    assert "too many numbers" in cli("sweep", "exact", "--problem", "p.toml", "--size", "2x2").out


@pytest.mark.parametrize("size", ["3x3", "500x500"])
def test_impossible_sweeps_are_refused(size):
    assert cli("sweep", "exact", "--size", size).status == 2


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_sweep_resumes_and_a_changed_solver_does_not(stop):
    source = capped(brake := write("brake", ""))
    write("sol.py", source)
    with subprocess.Popen([*MAZEFUZZ, *SWEEP], stdout=subprocess.DEVNULL) as first:
        wait_for(Path("state").exists)
        first.send_signal(stop)
    brake.unlink()
    write("sol.py", source.replace("min(3", "min(4"))
    refused = cli(*SWEEP)
    assert refused.status == 2 and "the solver has changed" in refused.err
    write("sol.py", source)
    run = cli(*SWEEP).run
    assert 0 < run["cases"] < 1440
    assert numbers(run["census"])[:3] == PUBLISHED[4, 5][:3]


@pytest.mark.parametrize(
    ("loading", "helper"),
    [
        ("import sys, helper", "helper.py"),
        ("def rarely():\n    from lib import helper", "lib/helper.py"),
        ("import importlib; importlib.import_module('hel' + 'per')", "helper.py"),
        ("open(__file__.replace('sol.py', 'table'))", "table"),
    ],
)
def test_a_checkpoint_covers_every_file_that_the_solver_loads(loading, helper):
    write("sol.py", PYTHON_BFS + loading), write(helper, "1"), write("unrelated.py", "1")
    sweep = ("sweep", "sol.py:solve", "--size", "4x4", "--checkpoint", "state")
    with mock.patch("mazefuzz.fuzz.sweep.coordinator._SAVE_SECONDS", 0):
        assert cli(*sweep).status == 0
    write("unrelated.py", "2")
    assert cli(*sweep).status == 0
    write(helper, "2")
    assert "the solver has changed" in cli(*sweep).err


def finished_checkpoint(*arguments):
    sweep = ("sweep", *arguments, "--size", "4x4", "--checkpoint", "state", "--json")
    with mock.patch("mazefuzz.fuzz.sweep.coordinator._SAVE_SECONDS", 0):
        assert cli(*sweep).run["cases"] == 24
    return sweep


def test_a_checkpoint_resumes_after_the_project_and_its_python_have_moved(monkeypatch):
    write("old/sol.py", PYTHON_BFS + "import sys; print(solve(sys.stdin.read().split()[2:]))")
    Path("old/python").symlink_to(sys.executable)
    monkeypatch.chdir("old")
    monkeypatch.setattr(sys, "executable", str(Path("python").absolute()))
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(ROOT), *sys.path]))
    sweep = finished_checkpoint("sol.py")
    assert "old" not in Path("state").read_text()
    monkeypatch.chdir(Path.cwd().rename(Path.cwd().with_name("new")))
    monkeypatch.setattr(sys, "executable", str(Path("python").absolute()))
    assert cli(*sweep).run["cases"] == 0


def test_counts_from_a_fast_path_do_not_pass_for_fresh_ones():
    sweep = finished_checkpoint(write("sol.py", PYTHON_BFS).name + ":solve")
    assert "written on a fast path" in cli(*sweep, "--no-fast").err
    assert "written on a fast path" in cli(*sweep, "--no-fast", "--trust-checkpoint").run["notes"][-1]


def test_a_checkpoint_names_what_has_changed():
    problem = cli("problems", "nc15136").out
    sweep = finished_checkpoint("dijkstra", "--problem", write("p.toml", problem))
    assert json.loads(Path("state").read_text())["identity"]["problem"]["height"] == [4, 500]
    write("p.toml", "# A comment\n" + problem.replace("Nowcoder", "Retitled"))
    assert cli(*sweep, "--no-fast").run["cases"] == 0
    assert "the options have changed since it was written (time_limit)" in cli(*sweep, "--time-limit", 1).err
    write("p.toml", "time_limit = 1\n" + problem)
    assert "the problem has changed since it was written (time_limit)" in cli(*sweep).err


class Stopwatch:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.mark.parametrize("seconds_each", [1e-7, 1e-4, 0.1])
@pytest.mark.parametrize("latency", [0, 0.3, 3])
def test_the_speed_is_timed_without_what_is_paid_once(seconds_each, latency):
    clock, one_off = Stopwatch(), iter([20, 0.1, 0.7, 0.05])

    def run(length):
        clock.now += latency + next(one_off, 0) + length * seconds_each
        return 3 * length

    assert 0.5 < probe(run, 10**9, clock).grids * seconds_each / 3 < 1.01


@pytest.mark.parametrize(("first", "revised"), [(360, [11]), (2, [11]), (12, [])])
def test_an_estimate_that_is_well_off_is_revised_once(first, revised):
    clock, said = Stopwatch(), []
    forecast = Forecast(Estimate(130, 130, first, 1), said.append, clock)
    for clock.now in range(1, 14):
        forecast.record(130 - 10 * clock.now)
    assert [each.seconds for each in said] == [first, *revised]
