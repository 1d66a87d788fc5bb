"""The policy for time limits, on Trials that are made by hand."""

import math

import pytest
from scripted import Scripted
from support import maze, open_room

from mazefuzz.fuzz.budget import Budget
from mazefuzz.fuzz.evaluation.timeouts import Timeouts
from mazefuzz.fuzz.mazes.exact_oracle import ExactOracle
from mazefuzz.fuzz.trial import Fault, Limit, Origin, Trial, Verdict, is_tiny
from mazefuzz.maze.outcome import Kind, Outcome

FULL, LEAST = 2.0, 0.05
TINY, SMALL, BIG = (open_room(4),), (open_room(6),), (open_room(40),)
BIG_WITH_NO_PATH = (maze("/".join(["W" * 20, "WSWEKD" + "." * 13 + "W", *["W" * 20] * 8])),)


def timeouts_with(seconds=math.inf, cases=None):
    solver = Scripted(lambda _: "right", time_limit=FULL, least_limit=LEAST)
    budget = Budget(seconds, cases, clock=lambda: 0.0)
    budget.start()
    return Timeouts(solver, ExactOracle(), budget), budget


def passed(case, cost, fresh=False):
    expected = ExactOracle().expected(case)
    return Trial(case, Origin("test"), expected, Outcome(expected, cost), fresh, Verdict.PASSED)


def timed_out(case, cost=FULL):
    fault = Fault(Kind.TIMEOUT, "tiny" if is_tiny(case) else "big")
    trial = passed(case, cost, fresh=True)
    return trial._replace(outcome=Outcome((), cost, Kind.TIMEOUT), verdict=Verdict.FAILED, fault=fault)


def overrun(case):
    trial = timed_out(case, cost=0.1)
    return trial.undecided(suspected=trial.fault)


@pytest.mark.parametrize(("limit", "seconds"), [(Limit.FULL, 2), (Limit.FINAL, 2), (Limit.WITH_MARGIN, 6)])
def test_the_long_limits_do_not_depend_on_the_solvers_speed(limit, seconds):
    timeouts, _ = timeouts_with()
    timeouts.record([passed(TINY, 0.001)], Limit.SHORT)
    assert timeouts.seconds_for([TINY], limit, fresh=True) == seconds


def test_the_short_limit_is_ten_times_the_usual_time_and_falls_slowly():
    timeouts, _ = timeouts_with()
    for cost, usual in [(0.01, 0.01), (0.05, 0.05), (0.001, 0.04)]:
        timeouts.record([passed(TINY, cost)], Limit.SHORT)
        assert timeouts.seconds_for([TINY], Limit.SHORT, fresh=False) == pytest.approx(LEAST + 10 * usual)


def test_the_short_limit_grows_with_the_maze_but_a_fast_path_never_gets_the_full_limit():
    timeouts, _ = timeouts_with()
    timeouts.record([passed(TINY, 0.001)], Limit.SHORT)
    timeouts.record([passed(SMALL, 0.01)], Limit.SHORT)
    tiny, small, big = (timeouts.seconds_for([case], Limit.SHORT, fresh=False) for case in (TINY, SMALL, BIG))
    assert tiny < small < big == FULL / 2


def test_a_timeout_teaches_nothing_about_the_usual_time():
    timeouts, _ = timeouts_with()
    timeouts.record([overrun(TINY)], Limit.SHORT)
    assert timeouts.usual == {}


def test_only_a_deciding_run_goes_past_the_end_of_the_budget():
    timeouts, _ = timeouts_with(seconds=1)
    assert timeouts.cut_to_budget(FULL, Limit.FULL) == pytest.approx(1.05)
    assert timeouts.cut_to_budget(FULL, Limit.FINAL) == FULL


def test_overtime_adds_one_full_limit_to_the_budget_and_no_more():
    timeouts, budget = timeouts_with(seconds=1)
    assert timeouts.can_decide()
    timeouts.charge_overtime(passed(TINY, 0.01), Limit.SHORT, 0.01)
    assert budget.seconds_left() == 1
    for _ in range(3):
        timeouts.charge_overtime(timed_out(TINY), Limit.FINAL, 1.5)
    assert budget.seconds_left() == 1 + FULL
    assert not timeouts.can_decide(times=2)


def test_after_one_overrun_only_a_smaller_one_is_retried():
    timeouts, _ = timeouts_with()
    timeouts.record([passed(TINY, 0.001)], Limit.SHORT)
    assert timeouts.retry_seconds(passed(SMALL, 0.001)) == 0
    assert timeouts.retry_seconds(overrun(SMALL)) == pytest.approx(2 * (LEAST + 0.01))
    timeouts.record([overrun(SMALL)], Limit.SHORT)
    assert timeouts.retry_seconds(overrun((open_room(7),))) == 0
    assert timeouts.retry_seconds(overrun(TINY)) > 0


def test_a_verdict_replaces_an_overrun_and_is_remembered():
    timeouts, _ = timeouts_with()
    timeouts.record([overrun(TINY)], Limit.SHORT)
    assert list(timeouts.undecided) == [TINY]
    verdict = passed(TINY, 1.5, fresh=True)
    timeouts.record([verdict], Limit.FINAL)
    assert (timeouts.undecided, timeouts.decided) == ({}, {TINY: verdict})


@pytest.mark.parametrize(
    ("known", "left"),
    [
        ([], [TINY, BIG]),
        ([TINY], []),
        ([SMALL], [TINY]),
        ([BIG], [TINY]),
        ([BIG_WITH_NO_PATH], [TINY, BIG]),
    ],
)
def test_the_overruns_that_no_finding_explains_come_smallest_first(known, left):
    timeouts, _ = timeouts_with(seconds=100)
    timeouts.record([overrun(BIG), overrun(TINY)], Limit.SHORT)
    assert [trial.case for trial in timeouts.unexplained([timed_out(case) for case in known])] == left
