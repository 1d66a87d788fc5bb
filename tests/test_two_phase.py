import json
from collections import Counter

import go_original
import pytest
from support import NC_PROBLEMS, maze, open_room, random_mazes

from mazefuzz.solvers import two_phase
from mazefuzz.solvers.two_phase_compiled import CompiledTwoPhase

LIVE_MAZES = 6700


@pytest.mark.parametrize(
    ("problem", "rows", "outcome"),
    [
        ("nc15136", "WWWWWW/WS.WWW/W.DEKW/WWWWWW", "hang"),
        ("nc15136-loose", "WWWWWWW/WKSKDEW/WWWWWWW/WWWWWWW", "5"),
        ("nc15136-loose", "WWWWWWW/WKSDDEW/WWWWWWW/WWWWWWW", "4"),
        ("nc15136-unwalled", "SKDE", "panic"),
    ],
)
def test_known_faults_are_kept(problem, rows, outcome):
    assert go_original.port_outcome(maze(rows, problem)) == outcome


def test_an_open_room_stops_at_the_budget_of_work():
    outcome = two_phase.run(open_room(16))
    assert (outcome.failure, outcome.cost) == ("memory", two_phase.WORK_BUDGET + 1)
    assert CompiledTwoPhase()(open_room(16)) == outcome


def test_a_door_with_many_copies_stops_at_the_budget_of_repeats():
    room = maze(
        "/".join(["W" * 12, "WS.K.......W", *["W..........W"] * 8, "W.........DW", "W" * 10 + "EW", "W" * 12])
    )
    assert two_phase.run(room).failure == "timeout"
    assert CompiledTwoPhase()(room) == two_phase.run(room)


@pytest.mark.parametrize("problem", NC_PROBLEMS)
def test_compiled_port_has_the_same_outcome_and_work(problem):
    compiled = CompiledTwoPhase()
    for each in random_mazes(problem, 3000, spread=4):
        assert compiled(each) == two_phase.run(each), each


def test_port_matches_the_recorded_binary():
    recorded = [json.loads(line) for line in go_original.RECORDING.read_text().splitlines()]
    assert {"hang", "panic", "-1", "5"} <= {outcome for _, _, outcome in recorded}
    for problem, rows, outcome in recorded:
        assert go_original.port_outcome(maze(rows, problem)) == outcome, rows


@pytest.mark.parametrize("problem", NC_PROBLEMS)
def test_port_matches_the_live_binary(problem, tmp_path):
    binary = go_original.build(tmp_path)
    seen = Counter()
    for each in random_mazes(problem, LIVE_MAZES, seed=1, spread=4):
        ours = go_original.port_outcome(each)
        # An answer takes about 2 ms. A busy machine gets long enough to give it.
        assert go_original.binary_outcome(binary, each, 0.04 if ours == "hang" else 20) == ours, each
        seen[ours] += 1
    assert seen["hang"] and seen["-1"] and seen["5"]
    assert bool(seen["panic"]) == (problem == "nc15136-unwalled")
