"""Formats beyond a start letter and a one-line answer: read, written, generated and enumerated."""

from math import inf

import pytest
from input_formats import FORMATS
from support import described, random_mazes

from mazefuzz import InputError
from mazefuzz.maze.input import input_text
from mazefuzz.maze.text.reader import parse_case

WAYS_OF_SAVING = [
    lambda text: text.replace("\n", "\r\n"),
    lambda text: "\ufeff" + text.rstrip(),
    lambda text: "\n" + text.replace("\n", " \t\n") + "\n\n",
    lambda text: text.replace(" ", "  ").replace(",", ", "),
]


@pytest.mark.parametrize("name", FORMATS)
def test_a_format_is_written_exactly_and_read_forgivingly(name):
    keys, text = FORMATS[name]
    problem = described(**keys)
    for saved in (str, *WAYS_OF_SAVING):
        assert input_text(parse_case(saved(text), problem, "f")) == text
    for maze in random_mazes(problem, 40):
        assert parse_case(input_text((maze,)), problem, "f") == (maze,)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("corners", "2 2\n00\n01", "f:3:2: .*corner"),
        ("number", "1 2 3\n01", "f:1:1: k must be 1 to 2, but it is 3"),
        ("number", "1 2\n01", "f:1:1: the layout has `height width k` here, but there are 2 values"),
        ("negative", "2 3\n1 -1 0\n0 0 1", "the other way round"),
        ("negative", "2 1\n1 -2", "f:2:3: unknown character '-2'"),
        ("counted", "2\n1 2\n.#", "the number of cases is 2, but it is 1"),
        ("counted", "1\n1 5\n.....", "up to 4 cells"),
        ("from 1", "1 2\n0 0\n1 2\n..", "the start at 0,0, counted from 1, is outside"),
        ("from 0", '[["#","."]]\n[0,0]', "not on a floor cell"),
        ("arguments", "[[0,1],[1,0]\n0", "f:2:1: not JSON"),
        ("arguments", "[[0,1],[1]]\n0", "ragged"),
        ("arguments", "[[0,1]]", "`k` should follow"),
    ],
)
def test_a_bad_input_is_rejected_with_its_cause(name, text, message):
    with pytest.raises(InputError, match=message):
        parse_case(text, described(**FORMATS[name][0]), "f")


def test_arguments_as_a_statement_shows_them():
    keys, text = FORMATS["arguments"]
    assert input_text(parse_case("Input: grid = [[0,1],\n[1,0]], k = 0", described(**keys), "f")) == text


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"height": [1, 2001]}, r"height: must be .* from 1 to 2000, not \[1, 2001\]"),
        ({"others": {"F": [0, 1.5]}}, "others: must be a table of counts"),
        ({"time_limit": inf}, "time_limit: must be a number above 0"),
        ({"corners": "yes"}, "corners: must be true or false"),
        ({"header": "{height} {width} {k}"}, "header: .*k"),
        ({"numbers": {"k": [1, 2]}}, "numbers: .*k"),
        ({"wall": "-1"}, "cells: "),
        ({"foter": ""}, "did you mean 'footer'"),
    ],
)
def test_a_bad_problem_file_is_rejected_with_its_key(keys, message):
    with pytest.raises(InputError, match=message):
        described(**keys)
