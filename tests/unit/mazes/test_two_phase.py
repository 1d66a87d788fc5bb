import json
from dataclasses import replace

import go_original
import pytest
from support import NC_PROBLEMS, maze, open_room, random_mazes
from two_phase_mazes import HANG, door_with_many_copies

from mazefuzz import Maze
from mazefuzz.maze.problem_file.loader import load_problem
from mazefuzz.solvers.two_phase import port as two_phase
from mazefuzz.solvers.two_phase.compiled import CompiledTwoPhase
from mazefuzz.solvers.two_phase.trace import trace


@pytest.mark.parametrize(
    ("problem", "rows", "outcome"),
    [
        ("nc15136", HANG, "hang"),
        ("nc15136-loose", "WWWWWWW/WKSKDEW/WWWWWWW/WWWWWWW", "5"),
        ("nc15136-loose", "WWWWWWW/WKSDDEW/WWWWWWW/WWWWWWW", "4"),
        ("nc15136-unwalled", "SKDE", "panic"),
    ],
)
def test_known_faults_are_kept(problem, rows, outcome):
    assert go_original.port_outcome(maze(rows, problem)) == outcome


@pytest.mark.parametrize(
    ("limits", "kind"), [({"memory_limit": 1}, "memory"), ({"time_limit": 0.0002}, "timeout")]
)
def test_both_ports_stop_at_the_problems_limits(limits, kind):
    problem = replace(load_problem("nc15136"), judge="", **limits)
    for each in (Maze(open_room(12).rows, problem), door_with_many_copies(12, problem)):
        assert CompiledTwoPhase(problem)(each) == two_phase.run(each)
        assert two_phase.run(each).failure == kind


def test_the_port_answers_where_a_quick_machine_would():
    # The binary needs under two seconds for this work on a quick machine, where an entry takes 17 ns.
    outcome = CompiledTwoPhase(load_problem("nc15136"))(door_with_many_copies(11))
    assert not outcome.failure and outcome.cost > 18_000_000


@pytest.mark.parametrize("problem", NC_PROBLEMS)
def test_compiled_port_has_the_same_outcome_and_work(problem):
    compiled = CompiledTwoPhase(load_problem(problem))
    for each in random_mazes(problem, 1500, spread=4):
        assert compiled(each) == two_phase.run(each), each


def test_port_matches_the_recorded_binary():
    recorded = [json.loads(line) for line in go_original.RECORDING.read_text().splitlines()]
    assert {"hang", "panic", "-1", "5"} <= {outcome for _, _, outcome in recorded}
    for problem, rows, outcome in recorded:
        assert go_original.port_outcome(maze(rows, problem)) == outcome, rows


def test_the_trace_of_the_hang_shows_the_door_put_back_and_ends_with_its_cycle():
    steps = trace(Maze(["WWWWWW", "W.DEKW", "WS.WWW", "WWWWWW"]))
    assert [step.search[:7] for step in steps] == ["Phase 1"] * 3 + ["Phase 2"] * 6
    assert [" ".join(step.names) for step in steps[4:]] == ["(2,2) D₁", "D₁ D₂", "D₂ D₁", "D₁ D₂", "D₂ D₁"]
    assert "puts D₁ back" in steps[6].sentence and "puts D₂ back" in steps[7].sentence
    assert steps[-1].sentence.endswith("the same as step 7, for ever.")
    assert not any("has the key" in step.sentence for step in steps)


def test_a_trace_follows_the_nested_search_and_ends_with_the_answer_or_the_crash():
    steps = trace(Maze(["WWWWW", "WDSKW", "WEWWW", "WWWWW"]))
    story = " ".join(step.sentence for step in steps)
    assert story.index("now has the key") < story.index("from the key to a door") < story.index("opens it")
    assert "It counts 3 steps to the door D₁" in story and story.endswith("The program prints 4.")
    assert trace(Maze(["DEKS"], "nc15136-unwalled"))[-1].sentence.endswith("The program crashes.")


def test_a_long_trace_counts_the_whole_queue_and_says_that_it_is_cut_short():
    steps = trace(Maze(["W" * 12, "WS.........W", *["W..........W"] * 8, "W.......KDEW", "W" * 12]))
    assert all(sum(count for *_, count in step.waiting) == step.queue_length for step in steps)
    assert max(count for step in steps for *_, count in step.waiting) > 24
    assert "cut short" in steps[-1].sentence
