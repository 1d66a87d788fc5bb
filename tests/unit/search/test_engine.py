"""The whole search, on a scripted solver and its clock."""

import math
from collections import Counter
from dataclasses import replace

import pytest
from scripted import PLAIN, Scripted, ScriptedPool, script_of, search
from support import maze, open_room, random_mazes

from mazefuzz import solve
from mazefuzz.fuzz.settings import Listener
from mazefuzz.fuzz.sources import table
from mazefuzz.fuzz.sources.source import Source
from mazefuzz.fuzz.trial import Origin, Proposal
from mazefuzz.inputs.size import Size
from mazefuzz.maze.maze_problem import Span
from mazefuzz.maze.system.jit_process import Compiler
from mazefuzz.solvers.keys.state_search import explore


def found(run):
    return [(each.label, each.maze.area, each.minimal) for each in run.findings]


def test_a_slow_maze_is_no_counterexample_and_hides_no_endless_one():
    odd = {maze("AB", PLAIN): "slow", maze("A.B", PLAIN): "endless"}
    run = search(Scripted(script_of(odd, "right")), PLAIN, max_size=Size(4, 4), budget=10)
    assert (found(run), run.coverage.undecided) == ([("timeout (tiny)", 3, "proven")], 0)


@pytest.mark.parametrize("budget", [6, 20])
def test_a_solver_that_loops_on_many_mazes_gets_one_finding_on_the_smallest(budget):
    solver = Scripted(lambda each: "right" if solve(each) >= 0 else "endless", 0.003, 5, 0.4)
    assert found(search(solver, budget=budget)) == [("timeout (tiny)", 20, "proven")]
    assert solver.now <= 1.1 * budget + 5


def test_a_loop_on_a_big_saved_maze_shrinks_to_one_tiny_finding():
    solver = Scripted(lambda each: "endless" if solve(each) > 2 else "right", 0.001)
    run = search(solver, saved=[(open_room(30),)], only_shrink=True)
    assert [(each.label, each.maze.area) for each in run.findings] == [("timeout (tiny)", 20)]


@pytest.mark.parametrize("budget", [3, 20])
def test_small_mazes_come_first_and_keep_their_share(budget):
    def script(each):
        return "wrong" if each.area == 20 and solve(each) > 3 else each.area / 300 * (each.area > 150)

    solver = Scripted(script, 0.003, 11, 0.1)
    run = search(solver, budget=budget)
    assert all(case[0].area <= 10_000 for case, _, _ in solver.log[:20])
    assert sum(cost for case, _, cost in solver.log if case[0].area <= 144) > budget / 7
    assert ("wrong-answer (too-long)", 20, "proven") in found(run)
    assert solver.now <= 1.1 * budget + 11


def test_a_right_solver_gets_no_overtime():
    solver = Scripted(lambda each: each.area * 4e-6, 0.002, 8, 0.1)
    run = search(solver, budget=3)
    assert run.coverage.largest == (500, 500) and not run.findings and solver.now <= 3.3


@pytest.mark.parametrize("is_wrong", [True, False])
def test_a_first_run_gets_extra_time_only_if_it_has_a_finding_to_shrink(is_wrong, monkeypatch):
    def script(each):
        solver.each = 0.1 if solver.now < 10 else 0.0005
        return "crash" if is_wrong and min(each.size) > 4 else "right"

    solver = Scripted(script)
    monkeypatch.setattr(Compiler, "is_busy", property(lambda _: solver.now < 10))
    run = search(solver, budget=4)
    assert found(run) == [("crash", 25, "local")] * is_wrong
    assert solver.now <= (14.5 if is_wrong else 4.5)


def test_every_saved_maze_runs_fresh_before_the_budget_starts():
    saved = [(each,) for each in dict.fromkeys(random_mazes("nc15136", 1000))]
    last = max(reversed(saved), key=lambda case: case[0].area)
    solver = Scripted(lambda each: "wrong" if each == last[0] else "right", 0.1, fast_path="server")
    run = search(solver, saved=saved, budget=3, fail_fast=True)
    assert set(saved) <= {case for case, fresh, _ in solver.log[: len(saved) + 5] if fresh}
    assert [each.phase for each in run.findings] == ["corpus"] and run.cases > len(saved)


def test_a_counterexample_is_announced_before_the_next_case_runs():
    solver = Scripted(lambda each: "crash" if each.width > 4 else "right")
    announced = []
    run = search(
        solver,
        listener=Listener(on_counterexample=lambda trial: announced.append((trial, len(solver.log)))),
        budget=3,
    )
    first, runs_by_then = announced[0]
    assert solver.log[runs_by_then - 1][0] == first.case and announced[-1][0].case == run.findings[0].mazes


def seconds_by_source(solver, problem, budget):
    seconds, turn = Counter(), ["", 0.0]

    def on_progress(progress):
        seconds[turn[0]] += solver.now - turn[1]
        turn[:] = progress.activity, solver.now

    run = search(solver, problem, Listener(on_progress), budget=budget, max_size=Size(20, 20))
    return seconds, run


@pytest.mark.parametrize("problem", ["nc15136", "leetcode864"])
def test_for_a_slow_solver_hypothesis_makes_most_random_mazes_and_few_are_tiny(problem):
    solver = Scripted(lambda each: "right", 0.04)
    cases = search(solver, problem, budget=12, max_size=Size(40, 40)).coverage.by_phase
    assert cases["hypothesis"] > cases["random"] and cases["exhaustive"] < sum(cases.values()) / 6
    assert sum(case[0].area >= 30 for case, _, _ in solver.log) > len(solver.log) / 2


def test_for_a_fast_solver_hypothesis_gets_about_a_tenth_of_the_time():
    seconds, _ = seconds_by_source(Scripted(lambda each: "right", 0.001), "boj2178", budget=8)
    assert 0.04 < seconds["hypothesis"] / seconds.total() < 0.2


def test_hypothesis_shrinks_before_our_shrinker():
    solver = Scripted(lambda each: "crash" if each.height > 7 and each.width > 7 else "right")
    without = {each.name for each in table.SOURCES} - {"hypothesis"}
    (finding,) = search(solver, cases=2000, fail_fast=True, without=without).findings
    assert (
        finding.maze.area < finding.original[0].area
        and finding.maze.open_cells < finding.original[0].open_cells
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_timeout_does_not_keep_other_findings_from_being_shrunk(seed):
    def script(each):
        return "endless" if each.area > 1500 else "crash" if min(each.size) > 8 else "right"

    run = search(Scripted(script, 0.01, time_limit=1), budget=10, seed=seed)
    assert {each.kind for each in run.findings} == {"crash", "timeout"}
    assert [each.maze.size for each in run.findings if each.kind == "crash"] == [(9, 9)]


def test_a_lost_worker_loses_no_finding():
    def script(each):
        return "wrong" if each.area == 20 and solve(each) > 3 else "right"

    def result(pool):
        run = search(Scripted(script), pool=pool, cases=3000, max_size=Size(7, 7), without={"hypothesis"})
        return run.cases, [(each.mazes, each.minimal) for each in run.findings], run.notes

    dying = ScriptedPool(lambda: Scripted(script), ["none", "dies"])
    (cases, findings, notes), alone = result(dying), result(None)
    assert (cases, findings) == alone[:2] and findings[0][1] == "proven"
    assert dying.tasks > 20 and "A worker process died" in notes[0]


def test_a_worker_that_drops_its_fast_path_makes_the_whole_run_drop_it():
    solver = Scripted(lambda each: "crash" if each.area >= 20 else "right", 0.002, fast_path="server")
    hides_all = ScriptedPool(
        lambda: Scripted(lambda each: "right", 0.002, fast_path="server"), ["drops its fast path"]
    )
    run = search(solver, pool=hides_all, budget=1, max_size=Size(6, 6))
    assert (run.fast_path, solver.notes) == ("", ["it was told to"])


def test_a_new_source_is_a_class_and_a_row(monkeypatch):
    class Rooms(Source):
        name, weight = "rooms", 1

        def take_turn(self, count):
            self.submit(Proposal([(open_room(13),)], Origin(self.name)))

    monkeypatch.setattr("mazefuzz.fuzz.sources.table.SOURCES", (*table.SOURCES, Rooms))
    run = search(Scripted(lambda each: "crash" if each == open_room(13) else "right"), cases=100)
    assert [each.phase for each in run.findings] == ["rooms"]


def states(each):
    return len(explore(each).states)


def table_cells(each):
    return each.area << len(set(str(each)) & set(each.problem.keys))


@pytest.mark.parametrize("problem", ["hdu1429", "boj1194", "nc15136"])
@pytest.mark.parametrize(
    "work", [states, table_cells, lambda each: states(each) * math.log(states(each) + 1) / 8]
)
def test_no_plain_search_is_called_worse_than_linear(problem, work):
    run = search(Scripted(lambda each: work(each) * 2e-7, 0.001), problem, budget=1.5)
    assert run.growth and {curve.law for curve in run.growth} <= {
        "is about linear in the states",
        "shows no clear trend",
    }


@pytest.mark.parametrize(
    ("seconds", "law"),
    [
        (lambda each: states(each) ** 2 * 1e-9, "quadratic in the states"),
        (lambda each: 2.0 ** min(60, each.height + each.width) * 1e-10, "doubles with each row"),
    ],
)
def test_a_steep_cost_is_followed_to_the_limit_and_named(seconds, law):
    (finding,) = search(Scripted(seconds, 0.001), budget=3, fail_fast=True).findings
    assert finding.label == "timeout (big)" and law in finding.growth and finding.found_after < 3


def test_habits_stand_in_the_way_of_proven_and_of_complete():
    keys = replace(PLAIN, keys="ab", each_key=Span(0, 1), habits=("first-letters",))
    run = search(
        Scripted(lambda each: "crash" if each.area > 2 else "right"), keys, max_size=Size(2, 3), budget=99
    )
    assert found(run) == [("crash", 3, "local")] and "habits" in run.findings[0].why_not_proven
    assert not run.coverage.complete
