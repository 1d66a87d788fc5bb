"""Real costs, diagonals, waypoints and paths that may be longer than the shortest."""

import math
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazefuzz import InputError, Maze, assert_solves, solve
from mazefuzz.fuzz.mazes.exact_oracle import ExactOracle
from mazefuzz.fuzz.strategies import mazes
from mazefuzz.maze.outcome import Route
from mazefuzz.maze.problem_file.loader import problem_from
from mazefuzz.maze.rules.python_search import walk
from mazefuzz.maze.text.answer_readers import reader_for
from mazefuzz.oracles import certificate, dijkstra
from mazefuzz.solvers import exact

ROOT_2 = math.sqrt(2)
POLICIES = ("never", "past-no-wall", "past-one-wall", "always")
PLAIN = {
    "name": "game",
    "height": [1, 9],
    "width": [1, 9],
    "wall": "#",
    "floor": ".",
    "start": "S",
    "exit": "E",
}


def game(diagonals="past-no-wall", **keys):
    return problem_from({"format": 3, **PLAIN, "diagonals": diagonals, **keys})


def verdict(maze, given):
    case, oracle = (maze,), ExactOracle()
    if isinstance(given, list):
        given = Route.of(len(given) - 1, cells=given, is_stated=False)
    arguments = case, oracle.expected(case), (given,)
    return oracle.mismatch(*arguments) or ("close" if oracle.is_close_call(*arguments) else "")


@pytest.mark.parametrize(
    ("rows", "answers"),
    [
        (["S.", ".E"], [2, ROOT_2, ROOT_2, ROOT_2]),
        (["S#", ".E"], [2, 2, ROOT_2, ROOT_2]),
        (["S#", "#E"], [-1, -1, -1, ROOT_2]),
    ],
)
def test_the_four_policies(rows, answers):
    assert [solve(Maze(rows, game(policy))) for policy in POLICIES] == answers


EXTRAS = [
    {},
    {"costs": {"x": 2.5, "y": 0.1}, "pays_for_start": True},
    {"movement": {"sides": 2, "diagonals": 3}},
    {"portals": "a", "portals_forced": True, "portal_cost": 1, "costs": {"x": 0.3}},
    {"keys": "k", "doors": "K"},
]
PROBLEMS = [game(policy, **keys) for policy, keys in product(POLICIES, EXTRAS)]


@given(st.data())
def test_every_search_agrees(data):
    for problem in data.draw(st.lists(st.sampled_from(PROBLEMS), min_size=4, max_size=4)):
        maze = data.draw(mazes(problem, max_height=6, max_width=6))
        others = [
            dijkstra.solve(maze),
            walk(problem, maze).cost,
            certificate.proven_answer(maze, *exact.certificate(maze)),
        ]
        assert others == pytest.approx([exact.solve(maze)] * 3, rel=1e-12)


def test_a_certificate_of_another_policy_is_refused():
    careful, free = (Maze(["S#", ".E"], game(policy)) for policy in ("past-no-wall", "always"))
    for maze, other, cause in ((careful, free, "cuts the corner"), (free, careful, "improves on a label")):
        with pytest.raises(certificate.InvalidCertificateError, match=cause):
            certificate.proven_answer(maze, *exact.certificate(other))


@pytest.mark.parametrize(
    ("error", "expected"),
    [(9e-7, ""), (-9e-7, ""), (1.5e-6, "close"), (3e-6, "too-long"), (-3e-6, "too-short")],
)
def test_a_difference_near_the_tolerance_has_no_verdict(error, expected):
    assert verdict(Maze(["S.", ".E"], "octile"), ROOT_2 * (1 + error)) == expected


def test_waypoints_are_filled_in_only_along_straight_lines():
    rows = ["S...", "....", "...E"]
    assert verdict(Maze(rows, "octile"), [(0, 0), (2, 2), (2, 3)]) == ""
    assert verdict(Maze(rows, "octile"), [(0, 0), (0, 3), (2, 3)]) == "too-long"
    assert verdict(Maze(rows, "octile"), [(0, 0), (2, 3)]) == "illegal-path"
    assert verdict(Maze(rows, game()), [(0, 0), (2, 2), (2, 3)]) == "illegal-path"
    assert verdict(Maze(["S#E"], "octile"), [(0, 0), (0, 2)]) == "illegal-path"
    assert verdict(Maze(["S.E"], "octile"), [(0, 0), (0, 10**12)]) == "illegal-path"


def test_stretch_allows_longer_paths_and_no_shorter_ones():
    maze = Maze(["S.", ".E"], game(stretch=1.5))
    assert [verdict(maze, given) for given in (1.4, 2, [(0, 0), (0, 1), (1, 1)], 2.2)] == [
        "too-short",
        "",
        "",
        "too-long",
    ]
    assert_solves(lambda rows: 2.0, maze)
    with pytest.raises(AssertionError, match="too long"):
        assert_solves(lambda rows: 2.2, maze)


def test_decimals_are_answers_only_where_there_is_a_tolerance():
    assert reader_for(game()).read(b"1.414214\n", 1) == (1.414214,)
    assert reader_for(game()).read(b"-1.00000000\n", 1) == (-1,)
    assert reader_for(game()).read(b"nan\n", 1) is None
    assert reader_for(problem_from(PLAIN)).read(b"2.0\n", 1) is None


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"stretch": 0.9}, "stretch: must be at least 1"),
        ({"hazard": "F"}, "hazard: needs whole costs"),
        ({"walls_to_break": 1}, "diagonals: needs walls"),
        ({"movement": {"sides": 1}}, "diagonals: contradicts"),
        ({"waypoints": True, "portals": "a"}, "waypoints: needs"),
        ({"costs": {"x": math.nan}}, "costs: each must be"),
    ],
)
def test_keys_that_do_not_go_together(keys, message):
    with pytest.raises(InputError, match=message):
        game(**keys)
