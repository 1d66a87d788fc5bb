import tomllib

import pytest
from hypothesis import given
from support import SAMPLE, cli, write

from mazefuzz import InputError, Maze, solve
from mazefuzz.fuzz.strategies import mazes
from mazefuzz.maze.input import input_text
from mazefuzz.maze.system.files import MAX_FILE_BYTES, read_text

HEADER, BODY = SAMPLE.split("\n", 1)
FORMS = {
    "crlf": SAMPLE.replace("\n", "\r\n").encode(),
    "bom": SAMPLE.encode("utf-8-sig"),
    "utf-16": SAMPLE.replace("\n", "\r\n").encode("utf-16"),
    "no last newline": SAMPLE.strip(),
    "blank lines": "\n" + SAMPLE.replace("\n", "\n\n"),
    "trailing spaces": SAMPLE.replace("\n", " \xa0\n"),
    "indented": SAMPLE.replace("\n", "\n\t  "),
    "spaced cells": HEADER + "\n" + " ".join(BODY),
    "no header": BODY,
    "lower case": SAMPLE.lower(),
}


@pytest.mark.parametrize("form", FORMS)
def test_files_as_people_save_them(form):
    assert input_text((Maze.parse(read_text(write("m.in", FORMS[form]))),)) == SAMPLE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("WWWW\nWSKW\nWEDWW\nWWWW", ":3:5: ragged"),
        ("5 4\nWWWW\nWSKW\nWEDW\nWWWW", ":1:1: the header says 5 rows"),
        ("4 5\nWWWW\nWSKW\nWEDW\nWWWW", ":2:5: the header says 5 columns"),
        ("WWWW\nWSKW\n  WE?W\nWWWW", ":3:5: unknown character '\\?'"),
        ("WWWW\nW.KW\nWEDW\nWWWW", "exactly 1 start 'S', but there are 0"),
        ("WWWWW\nWSKSW\nWED.W\nWWWWW", ":2:4: there must be exactly 1 start"),
        ("WWWWW\nWSKKW\nWED.W\nWWWWW", ":2:4: .*--problem nc15136-loose"),
        ("WWWW\nWSK.\nWEDW\nWWWW", ":2:4: the outer ring .*nc15136-unwalled"),
        ("1 4\nSKDE", "outside the limits .*nc15136-unwalled"),
        ("1000000000 1000000000\nW", ":1:1: the header says 1,000,000,000 rows"),
        ("1 501\n" + "W" * 501, ":2:1: .*outside the limits"),
        (" \n", ":1:1: empty"),
        (SAMPLE + SAMPLE, ":6:1: the input should end before this line"),
    ],
)
def test_bad_mazes_name_the_place_and_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        Maze.parse(text)


@pytest.mark.parametrize(
    ("content", "message"), [(b"4 4\nW\0\xff", "m.in:2:2: binary"), (None, "m.in: larger than the limit")]
)
def test_unreadable_files_exit_2(content, message):
    ran = cli("solve", write("m.in", content or b"W" * (MAX_FILE_BYTES + 1)))
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


@given(mazes("nc15136-unwalled"))
def test_written_mazes_read_back(maze):
    assert Maze.parse(input_text((maze,)), maze.problem) == maze


def test_solve_takes_text_rows_or_a_maze():
    assert solve(SAMPLE) == solve(BODY.split()) == solve(Maze.parse(SAMPLE)) == 20


@pytest.mark.parametrize("sample", ["2 3\n0 1 0\n0 0 0\n", '2 3\n."\\\n"""\n', "2 3\n.#.\n..."])
def test_init_keeps_the_sample_as_it_is(sample):
    printed = tomllib.loads(cli("init", write("1.in", sample)).out)
    assert printed["samples"] == [{"input": sample}]
