"""What each mechanic means, and which combinations of keys are rejected."""

import re
from itertools import product

import numpy as np
import pytest
from mechanic_mixes import answers_by_search
from support import described

from mazefuzz import InputError, Maze, assert_solves
from mazefuzz.fuzz.mazes.exact_oracle import ExactOracle
from mazefuzz.maze.rules.own_rules import rules_for
from mazefuzz.maze.text.answer_readers import reader_for
from mazefuzz.oracles.certificate import InvalidCertificateError, proven_answer
from mazefuzz.solvers import exact


@pytest.mark.parametrize(
    ("keys", "rows", "answer"),
    [
        ({"keys": "a", "doors": "A"}, "aSAAE", 5),
        ({"keys": "a", "doors": "A", "keys_used_up": True}, "aSAAE", -1),
        ({"keys": "a", "doors": "A", "keys_used_up": True}, "aSAaAE", 6),
        (
            {"keys": "a", "doors": "A", "keys_used_up": True},
            "aaAaSAAE",
            11,
        ),  # The first door is still open on the way back.
        ({"portals": "p", "portals_forced": True}, "Sp.E.p", 3),
        ({"portals": "p", "portals_forced": True}, "SpE#p.", 4),  # Off the twin, and onto it again.
        ({"portals": "p", "portal_cost": 1}, "Sp#p#pE", 3),
        ({"hazard": "F"}, "S.E.F", -1),
        ({"hazard": "F"}, "FS..E", 3),
        ({"movement": {"0,2": 3}, "costs": {"x": 2}}, "S#x#E", 9),
        ({"movement": {"0,2": 3}}, "E#S", -1),
        ({"walls_to_break": 1, "costs": {"#": 7}}, "S#E", 8),
        ({"walls_to_break": 2**62}, "S##E", 3),
        # Going back and forth for the key breaks more walls than the maze has cells.
        ({"walls_to_break": 19, "keys": "a", "doors": "A", "width": 14}, "EAS##########a", -1),
        ({"walls_to_break": 20, "keys": "a", "doors": "A", "width": 14}, "EAS##########a", 24),
    ],
)
def test_what_each_mechanic_means(keys, rows, answer):
    assert set(answers_by_search(Maze([rows], described(start="S", exit="E", **keys))).values()) == {answer}


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"goal": "every-cell", "start": "S", "hazard": "F"}, "hazard: needs one walker"),
        ({"goal": "every-cell", "start": "S", "costs": {"x": 0}}, "costs: must be at least 1"),
        ({"goal": "border", "start": "S", "walled": True}, "walled: leaves no way out"),
        ({"goal": "border", "start": "S", "exit": "E"}, "exit: has no meaning"),
        ({"ends": "corners", "start": "S"}, "ends: are the corners"),
        ({"ends": "corners", "walls_to_break": 1}, "walls_to_break: needs `corners = true`"),
        ({"ends": "corners", "corners": True, "walls_to_break": "k"}, "'k' is not one of the `numbers`"),
        ({"ends": "corners", "movement": {"diagonal": 1}}, "movement: 'diagonal' is none of"),
        ({"ends": "corners", "movement": {"knight": 1}, "output": "{moves}"}, "has no letter"),
        ({"ends": "corners", "costs": {"x": -1}}, "costs: each must be from 0"),
        ({"ends": "corners", "costs": "a-z"}, "costs: must be a table"),
        ({"ends": "corners", "leaving_cost": 1}, 'only when the goal is "border"'),
        ({"start": "S", "exit": "E", "hazard": "S"}, "hazard: 'S' is already used by start"),
        ({"start": "S", "exit": "E", "hazards": 2}, "hazard: missing"),
        ({"start": "S", "exit": "E", "hazard": "F", "hazards": [3, 2]}, "hazards: must be a count"),
        ({"start": "S", "exit": "E", "portal": "p"}, "did you mean 'portals'"),
        ({"start": "S", "exit": "E", "keys": "a", "keys_used_up": True}, "without doors"),
        ({"start": "S", "exit": "E", "others": {"x": 1}}, "the rules do not know 'x'"),
        ({"start": "S", "exit": "E", "exit_in_wall": True}, "exit_in_wall: needs an outer wall"),
        ({"ends": "corners", "corners": True, "hazard": "F", "pays_for_start": True}, "a head start"),
        ({"ends": "corners", "output": "{cells}", "cases": "until-eof"}, "must begin with a word"),
        ({"portals": "p"}, "has no meaning when the goal is"),
    ],
)
def test_conflicting_keys_are_rejected_by_name(keys, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        described(**keys)


@pytest.mark.parametrize(
    ("name", "text"),
    [("boj4179", "3 4/####/FJ../####"), ("abc184e", "1 6/Sa..aG"), ("boj2206", "2 3/010/010"), ("leetcode994", "[[2,1,1,2]]")],
)  # fmt: skip
def test_no_change_to_one_label_proves_another_answer(name, text):
    maze = Maze.parse(text, name)
    path, labels = exact.certificate(maze)
    refused = 0
    for held, cell, value in product(labels, np.ndindex(maze.size), range(-1, 7)):
        for claimed in (path, []):
            forged = {key: grid.copy() for key, grid in labels.items()}
            forged[held][cell] = value
            try:
                assert proven_answer(maze, claimed, forged) == exact.solve(maze)
            except InvalidCertificateError:
                refused += 1
    assert refused


@pytest.mark.parametrize(
    ("name", "text", "output", "error"),
    [
        ("cses1194", "1 2/AM", "YES\n0\n\n", ""),
        ("cses1194", "3 4/####/MA../####", "YES 2 RR", ""),
        ("cses1194", "3 4/####/#A../####", "YES 4 RLRR", ""),
        ("cses1194", "3 4/####/MA../####", "YES 4 RLRR", "step 2 enters row 2, column 2 at 2, and M is there at 1"),
        ("cses1194", "3 4/####/#A../####", "YES 1 R", "does not end on the border"),
        ("cses1194", "1 2/A.", "YES 3 RLR", "at most 2 are allowed"),
        ("cses1193", "1 3/.AB", "YES 3 LRR", "a path of length 1 exists"),
    ],
)  # fmt: skip
def test_printed_paths(name, text, output, error):
    case = (Maze.parse(text, name),)
    given, oracle = reader_for(case[0].problem).read(output.encode(), 1), ExactOracle()
    assert bool(oracle.mismatch(case, oracle.expected(case), given)) == bool(error)
    assert not error or error in oracle.explain(case, oracle.expected(case), given)


def test_a_returned_path_is_judged_by_its_cost():
    maze = Maze(["191", "111", "991"], "aoc2021-15")
    assert_solves(lambda rows: "DRRD", maze)
    with pytest.raises(AssertionError, match="answers 12, but a path of cost 4 exists"):
        assert_solves(lambda rows: "RRDD", maze)


def test_a_mark_that_is_given_by_coordinates_is_floor_and_costs_the_same():
    problem = described(
        floor="0", wall="1", costs="01", header="{start_row} {start_column} {exit_row} {exit_column}"
    )
    maze = Maze.parse("1 1 1 3/010", problem)
    rules = rules_for(problem, maze)[0]
    assert set(answers_by_search(maze).values()) == {1}
    assert [(rules.symbol(0, at), rules.is_open(0, at)) for at in (1, 2, 3)] == [("1", True), ("0", True), ("", False)]  # fmt: skip


def test_zero_may_stand_for_no_path_too():
    case = (Maze(["S"], described(start="S", goal="border", no_path="0")),)
    assert not ExactOracle().mismatch(case, (0,), reader_for(case[0].problem).read(b"0", 1))


def test_a_path_of_no_moves_can_be_returned():
    assert_solves(lambda rows: "", Maze(["A"], "cses1194"))
