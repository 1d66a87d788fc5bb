from itertools import product

import metamorphic
import numpy as np
import pytest
from hypothesis import given
from support import SAMPLE, maze, open_room

from mazefuzz import HarnessError, Maze, check
from mazefuzz.fuzz.mazes.exact_oracle import confirm_answer
from mazefuzz.fuzz.strategies import mazes
from mazefuzz.oracles import dijkstra
from mazefuzz.oracles.certificate import InvalidCertificateError, proven_answer
from mazefuzz.solvers import exact, three_leg
from mazefuzz.solvers.two_phase import port


def test_the_certificate_confirms_the_largest_size():
    assert confirm_answer(open_room(500), 994) == "certificate"
    with pytest.raises(HarnessError):
        confirm_answer(open_room(500), 995)


def test_no_change_to_one_label_proves_a_longer_path():
    room = maze("WWWWW/WS.EW/W...W/WK.DW/WWWWW")
    detour = [(1, 1), (2, 1), (2, 2), (1, 2), (1, 3)]
    _, labels = exact.certificate(room)
    for held, row, column, value in product(labels, range(5), range(5), range(-1, 6)):
        forged = {key: grid.copy() for key, grid in labels.items()}
        forged[held][row, column] = value
        with pytest.raises(InvalidCertificateError):
            proven_answer(room, detour, forged)


def test_no_path_needs_a_closed_set():
    sample = Maze.parse(SAMPLE)
    _, labels = exact.certificate(sample)
    for forged in (labels, {(): labels[()]}, {}, {(): np.zeros((4, 12), np.int32)}):
        with pytest.raises(InvalidCertificateError):
            proven_answer(sample, [], forged)


@pytest.mark.parametrize(
    ("path", "error"),
    [
        ([(1, 2), (1, 3), (1, 4)], "without its key"),
        ([(1, 2), (1, 4)], "jumps"),
        ([(1, 2), (2, 2), (2, 3), (2, 4), (1, 4)], "wall"),
        ([(1, 2), (1, 1)], "end at an exit"),
        ([(1, 4)], "begin"),
    ],
)
def test_illegal_paths_are_refused(path, error):
    corridor = maze("WWWWWW/WKSDEW/WWWWWW/WWWWWW")
    with pytest.raises(InvalidCertificateError, match=error):
        proven_answer(corridor, path, exact.certificate(corridor)[1])


@pytest.mark.parametrize("solve", [exact.solve, dijkstra.solve])
@given(each=mazes("nc15136-loose", max_height=7, max_width=7))
def test_metamorphic_relations(solve, each):
    assert metamorphic.broken_relations(solve, each) == []


@given(mazes(max_height=7, max_width=7))
def test_three_leg_keeps_the_relations(each):
    assert metamorphic.broken_relations(three_leg.solve, each) == []


@given(mazes(max_height=7, max_width=7))
def test_the_heuristic_keeps_the_relations_when_a_hang_means_no_path(each):
    assert metamorphic.broken_relations(lambda maze: (*port.run(maze).answers, -1)[0], each) == []


def test_the_relations_catch_a_solver_that_breaks_them():
    broken = metamorphic.broken_relations(lambda maze: maze.open_cells + maze.width, Maze.parse(SAMPLE))
    assert broken == ["rotating", "padding with wall", "opening a wall"]


@pytest.mark.parametrize("faulty", [lambda maze: 7, lambda maze: 1 // 0])
def test_a_faulty_oracle_is_never_a_pass_nor_the_solvers_fault(monkeypatch, faulty):
    monkeypatch.setattr(dijkstra, "solve", faulty)
    with pytest.raises(HarnessError, match=r"(?s)harness is at fault.*WWWW"):
        check("exact", problem="nc15136-loose", cases=50)
