"""A saved input belongs to a run if it is legal for that run's problem."""

import json
from pathlib import Path

import pytest
from support import cli, write

from mazefuzz import check

PROBLEM = (
    'format = 2\nheight = [1, 30]\nwidth = [1, {width}]\nwall = "#"\nfloor = "."\nstart = "S"\nexit = "E"\n'
)
WIDE = "1 13\nS...........E\n"
NARROW_ONLY = """
def solve(rows):
    cells = {(r, c): x for r, row in enumerate(rows) for c, x in enumerate(row) if x != "#"}
    steps = {place: 0 for place in cells if cells[place] == "S"}
    queue = list(steps)
    for r, c in queue:
        if cells[r, c] == "E":
            return steps[r, c] + (len(rows[0]) > 12)
        for near in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if near in cells and near not in steps:
                steps[near] = steps[r, c] + 1
                queue.append(near)
    return -1
"""


def save(path, text, problem, version=1):
    write(Path(path).with_suffix(".json"), json.dumps({"format": version, "problem": problem}))
    return write(path, text)


def checked(*arguments, width=30):
    write("sol.py", NARROW_ONLY), write("p.toml", PROBLEM.format(width=width))
    return cli("check", "sol.py:solve", "--problem", "p.toml", "--budget", 0.3, "--json", *arguments)


def test_an_input_is_run_whatever_its_problem_was_called():
    save("c/a.in", WIDE, "sample-123456")
    write("c/a.ans", "99")
    ran = checked("--corpus", "c", "--max-size", "3x3")
    assert ran.status == 1 and ran.findings[0]["phase"] == "corpus" and not ran.run["notes"]


def test_a_named_corpus_says_what_it_leaves_out():
    save("c/a.in", "4 4\nWWWW\nWSKW\nWEDW\nWWWW\n", "nc15136")
    ran = checked("--corpus", "c", "--max-size", "3x3", "--out", "out")
    assert ran.status == 2 and ran.run["errors"] == ["None of the saved inputs in c could be run under p."]
    assert "<error" in Path("out/junit.xml").read_text() and not json.loads(ran.out)["ok"]

    save("c/b.in", "1 2\nSE\n", "p")
    ran = checked("--corpus", "c", "--max-size", "3x3")
    assert (
        ran.status == 0
        and "Left out 1 saved input that" in ran.run["notes"][0]
        and "c/a.in" in ran.run["notes"][0]
    )


def test_a_corpus_that_the_validator_refuses_is_no_pass():
    save("c/a.in", WIDE, "p")
    write("v.py", "def legal(text): assert len(text) < 15")
    assert checked("--corpus", "c", "--validator", "v.py:legal", width=13).run["errors"]


def test_an_illegal_input_of_this_problem_in_a_named_corpus_is_an_error():
    save("c/a.in", WIDE, "p")
    ran = checked("--corpus", "c", width=12)
    assert ran.status == 2 and "c/a.in:2:1" in ran.err


def test_a_corpus_that_is_not_there_is_mentioned():
    assert check("exact", cases=1, corpus="typo").runs[0].notes == [
        "The corpus typo had no saved input before this run."
    ]


def test_an_input_of_a_looser_problem_must_keep_the_habits_of_this_one():
    save("c/a.in", "#####\n#@.a#\n#####\n", "aoc2019-18-loose")
    ran = cli("replay", "exact", "c", "--problem", "aoc2019-18")
    assert ran.status == 2 and "Left out 1 saved input" in ran.err
    assert cli("replay", "exact", "c", "--problem", "aoc2019-18-loose").status == 0


@pytest.mark.parametrize(
    ("content", "version", "arguments", "width"),
    [
        (WIDE, 1, ("--max-size", "12x12"), 30),
        (WIDE, 1, (), 12),
        (WIDE, 99, (), 12),
        (b"\0\xff", 1, (), 12),
    ],
)
def test_earlier_findings_that_no_longer_apply_are_left_out(content, version, arguments, width):
    save("mazefuzz-out/a.in", content, "p", version)
    ran = checked(*arguments, width=width)
    assert ran.status == 0 and "The first is mazefuzz-out/a." in ran.run["notes"][0]


def test_earlier_findings_that_apply_come_first():
    save("mazefuzz-out/a.in", WIDE, "another-name")
    assert checked().findings[0]["phase"] == "corpus"


def test_generate_writes_as_many_files_as_it_is_asked_for():
    assert (
        cli(
            "generate", "--problem", "boj1261", "--count", 100, "--max-size", "3x3", "--seed", 1, "--out", "d"
        ).status
        == 0
    )
    assert len(list(Path("d").glob("*.in"))) == 100
    ran = cli("generate", "--problem", "boj1261", "--count", 100, "--size", "2x2", "--out", "few")
    assert "Wrote 4 mazes, not 100" in ran.err and len(list(Path("few").glob("*.in"))) == 4


def test_replay_can_judge_by_the_stored_answers():
    write("sol.py", "print(2)"), write("1.in", "1 2\n#.\n")
    replay = ("replay", "sol.py", "1.in", "--sample", "1.in", "--stored-answers")
    assert "1.ans is missing" in cli(*replay).err
    write("1.ans", "1\r\n")
    ran = cli(*replay)
    assert ran.status == 1 and "It answers 2, but" in ran.out and "the stored answer" in ran.out
    write("1.ans", "2\n")
    assert cli(*replay).status == 0
    assert "no reference" in cli(*replay, "--reference", "sol.py").err
