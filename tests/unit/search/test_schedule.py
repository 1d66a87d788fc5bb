"""How the budget is shared, among sources that only use up time."""

import math
from collections import Counter

import pytest

from mazefuzz.fuzz.budget import Budget
from mazefuzz.fuzz.schedule import Schedule


class Timed:
    stays_in_the_space = True

    def __init__(self, weight, is_small=True, is_counted=True, seconds_each=0.001):
        self.weight, self.is_small, self.is_counted = weight, is_small, is_counted
        self.seconds_each = seconds_each
        self.is_yielding, self.is_waiting = True, False

    def share(self):
        return self.weight

    def would_rather_wait(self):
        return self.is_waiting


class Simulation:
    def __init__(self, *sources, seconds=100.0, cases=None):
        self.now = 0.0
        self.budget = Budget(seconds, cases, clock=lambda: self.now)
        self.budget.start()
        self.schedule = Schedule(sources, self.budget)

    def run(self, seconds):
        """Returns the seconds that each source got."""
        spent, until = Counter(), self.now + seconds
        while self.now < until and (turn := self.schedule.next(is_exhausted=False)):
            self.batch_size, cost = turn.cases, turn.cases * turn.source.seconds_each
            self.now += cost
            self.budget.count(cases=turn.cases)
            self.schedule.finish(turn, cost, turn.cases, turn.source.is_yielding)
            spent[turn.source] += cost
        return spent


def test_a_source_that_shows_nothing_new_falls_to_half_its_share():
    yielding, dry = Timed(1), Timed(1)
    dry.is_yielding = False
    spent = Simulation(yielding, dry).run(30)
    assert spent[yielding] / spent[dry] == pytest.approx(2, rel=0.05)


def test_a_source_that_would_rather_wait_runs_only_when_it_is_alone():
    eager, waiting = Timed(1), Timed(1)
    waiting.is_waiting = True
    simulation = Simulation(waiting, eager)
    assert list(simulation.run(2)) == [eager]
    eager.weight = 0
    assert list(simulation.run(2)) == [waiting]


def test_time_is_shared_by_weight_whatever_a_case_costs():
    quick, slow = Timed(1), Timed(3, seconds_each=0.02)
    spent = Simulation(quick, slow).run(20)
    assert spent[slow] / spent[quick] == pytest.approx(3, rel=0.05)


def test_a_turn_grows_to_about_fifty_milliseconds():
    simulation = Simulation(Timed(1, seconds_each=0.0002))
    simulation.run(1)
    assert simulation.batch_size == pytest.approx(250, abs=2)


def test_small_mazes_go_first_and_big_ones_never_lead_by_much():
    small, big = Timed(1), Timed(9, is_small=False)
    simulation = Simulation(big, small)
    assert list(simulation.run(0.1)) == [small]
    spent = simulation.run(20)
    assert 0 < spent[big] - spent[small] < 1.2


def test_a_source_that_wakes_up_does_not_catch_up():
    steady, late = Timed(1), Timed(0)
    simulation = Simulation(steady, late)
    assert list(simulation.run(10)) == [steady]
    late.weight = 1
    spent = simulation.run(4)
    assert spent[late] == pytest.approx(spent[steady], abs=0.15)


def test_an_urgent_source_stops_the_search_but_not_the_shrinking():
    search, urgent, shrinking = Timed(1), Timed(math.inf), Timed(1, is_counted=False)
    assert set(Simulation(search, urgent, shrinking).run(2)) == {urgent, shrinking}


def test_once_every_input_was_run_only_uncounted_sources_get_a_turn():
    search, shrinking = Timed(1), Timed(1, is_counted=False)
    schedule = Simulation(search, shrinking).schedule
    assert schedule.next(is_exhausted=True).source is shrinking
    shrinking.weight = 0
    assert schedule.next(is_exhausted=True) is None


def test_a_big_turn_that_would_not_fit_is_not_started():
    big = Timed(1, is_small=False, seconds_each=4)
    assert Simulation(big, seconds=10).run(100)[big] == 8


def test_with_a_number_of_cases_batches_double_whatever_the_clock_says():
    source = Timed(1)
    simulation, sizes = Simulation(source, cases=127), []
    while turn := simulation.schedule.next(is_exhausted=False):
        sizes.append(turn.cases)
        simulation.now += 5
        simulation.budget.count(cases=turn.cases)
        simulation.schedule.finish(turn, turn.cases, turn.cases, is_new=True)
    assert sizes == [1, 2, 4, 8, 16, 32, 64]
