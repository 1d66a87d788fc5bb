"""The terminal report is short, and shows the findings first."""

import io
import re

import pytest
from rich.console import Console
from stored_results import FORGETS, HOSTILE, NEIGHBOUR, result_of, run_with, sweep_run, wrong_answer
from support import cli

from mazefuzz import Maze
from mazefuzz.fuzz.result import Fix
from mazefuzz.maze.outcome import Kind, SourceLine
from mazefuzz.report_files import distinct_names
from mazefuzz.reports.text import terminal
from mazefuzz.reports.text.route_words import route_in_words


def printed(show, *arguments):
    console = Console(file=io.StringIO(), width=100, color_system=None)
    show(console, *arguments)
    return console.file.getvalue()


def report(run, verbose=False):
    return printed(terminal.show_run, run, 1, verbose)


def table_rows(text):
    return [re.split(r"\s{2,}", line.strip()) for line in text.splitlines()]


def test_a_clean_run_is_three_lines_without_the_details():
    brief, full = report(run_with()), report(run_with(), verbose=True)
    assert len(brief.splitlines()) == 3 and "no fault found" in brief
    assert all(word in full and word not in brief for word in ("hypothesis", "frontier", "bound"))


def test_findings_with_one_cause_are_shown_as_one():
    run = run_with(
        wrong_answer(cause=FORGETS, passing=NEIGHBOUR), wrong_answer(cause=FORGETS, variant="long")
    )
    brief = report(run)
    assert len(brief.splitlines()) <= 30 and brief.count("\nwrong-answer") == 1
    for part in (
        FORGETS.sentence,
        "S → K → S → D → E, 4 steps",
        "passes with row 3, column 3 changed",
        "also      wrong-answer (long) on 4×5",
    ):
        assert part in brief
    assert report(run, verbose=True).count("\nwrong-answer") == 2


def test_crashes_are_grouped_by_their_line():
    crashes = [wrong_answer(kind=Kind.CRASH, line=SourceLine("a.py", number, "x")) for number in (3, 3, 8)]
    assert report(run_with(*crashes)).startswith("sol.py on nc15136: crash ×2\n")


@pytest.mark.parametrize(
    ("minimal", "phase", "words"),
    [
        ("unfinished", "replay", "not shrunk: the input was replayed as saved"),
        ("unfinished", "hypothesis", "shrinking did not finish"),
        ("proven", "replay", "proven: "),
        ("local", "hypothesis", "shrinking found nothing smaller"),
    ],
)
def test_it_says_how_far_a_finding_was_shrunk(minimal, phase, words):
    assert f"minimal   {words}" in report(run_with(wrong_answer(minimal=minimal, phase=phase)))


def test_a_fix_is_reported_first():
    assert report(run_with(mended=["out/a.in"])).startswith("Fixed since the last run: out/a.in.\n")


def test_solver_output_stays_text():
    out = report(run_with(wrong_answer(stdout=HOSTILE, stderr=HOSTILE), solver=HOSTILE), verbose=True)
    assert out.count("\\x1b[31m\\x00") == out.count("[bold]") == 3 and "\x1b" not in out


def test_a_sweep_has_a_row_for_each_size_and_a_total():
    rows = table_rows(report(sweep_run()))
    assert ["4×4", "24", "4", "30", "0"] in rows and ["all", "1,024", "604", "930", "8"] in rows


def test_a_class_is_listed_by_cause():
    runs = [
        run_with(solver="bob"),
        run_with(wrong_answer(cause=FORGETS), solver="ann"),
        run_with(wrong_answer(), solver="eve"),
        run_with(wrong_answer(cause=FORGETS), solver="cy"),
    ]
    result = result_of(*runs, not_run={"dee": "dee does not compile:\nnote\ndee:3: error: x"})
    assert table_rows(printed(terminal.show_class, result))[2:7] == [
        ["ann", "wrong-answer", "4×5", "forgets-state"],
        ["cy", "wrong-answer", "4×5", "forgets-state"],
        ["eve", "wrong-answer", "4×5"],
        ["bob", "no fault found"],
        ["dee", "does not compile", "line 3: error: x"],
    ]


def test_a_class_has_a_row_for_each_fault_and_breaks_no_file_name():
    name, fix = "submissions/" + "long_" * 20 + ".py", Fix("a.py", 7, "a", "b", 99, b"")
    crash = wrong_answer(kind=Kind.CRASH, line=SourceLine(name, 3, "x"))
    run = run_with(crash, wrong_answer(cause=FORGETS, fix=fix), solver=name)
    assert table_rows(printed(terminal.show_class, result_of(run)))[2:4] == [
        [name, "crash", "4×5", "line 3"],
        ["wrong-answer", "4×5", "forgets-state, fix line 7"],
    ]


def test_pages_and_submissions_get_distinct_names():
    assert distinct_names(["a/x.py", "b/x.py", "b/Y.py", "y.py", "../ <z>"]) == ["a-x.py", "b-x.py", "Y.py", "4-y.py", "z"]  # fmt: skip


@pytest.mark.parametrize(
    "command", ["check", "shrink", "replay", "sweep", "solve", "export", "init", "--version"]
)
def test_help_names_no_python_types(command):
    shown = cli(*([] if command.startswith("-") else [command]), "--help").out
    assert "Usage: mazefuzz" in shown and not re.search(r"<\w|\[\[|\]\.\.\.\]", shown)


@pytest.mark.parametrize(
    ("name", "text", "path", "answer", "words"),
    [
        ("boj2206", "2 4/0011/1010", "00 01 11 12 13", 5, "right, down, right ×2, through 1 wall, 5 cells"),
        ("abc184e", "1 6/Sa##aG", "00 01 04 05", 3, "S → a → a → G, 3 steps"),
        ("abc176d", "1 3/1 1/1 3/.#.", "00 02", 1, "jump 2 right, at a cost of 1"),
        ("cses1194", "1 1/A", "00", 0, "stay at the start, 0 steps"),
    ],
)
def test_a_route_in_words(name, text, path, answer, words):
    cells = [(int(row), int(column)) for row, column in path.split()]
    assert route_in_words(Maze.parse(text, name), cells, answer) == words
