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
