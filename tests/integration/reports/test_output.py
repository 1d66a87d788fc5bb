"""Only our own files are replaced, and the reports are written whatever becomes of the terminal."""

import json
import os
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import EXAMPLES, MAZEFUZZ, cli, write

from mazefuzz import check

NAMES = ("report.html", "result.json", "junit.xml", "summary.md")


def test_the_users_own_files_are_kept_beside_the_reports():
    for name in NAMES:
        write(name, "mine")
    for seed in (1, 2):
        ran = cli("check", "exact", "--cases", 1, "--seed", seed, "--out", ".")
    assert (
        ran.status == 0
        and "Report: mazefuzz-report.html" in ran.out
        and "summary.md is not a report" in ran.err
    )
    assert {Path(name).read_text() for name in NAMES} == {"mine"}
    assert json.loads(Path("mazefuzz-result.json").read_text())["seed"] == 2
    assert len(list(Path().iterdir())) == 2 * len(NAMES)

    write("mazefuzz-summary.md", "mine too")
    assert cli("check", "exact", "--cases", 1, "--out", ".").status == 2
    assert Path("mazefuzz-summary.md").read_text() == "mine too"


def test_the_api_and_a_class_keep_the_users_files_too():
    write("out/summary.md", "mine"), write("out/solvers/exact.html", "mine")
    assert "summary.md is not a report" in check("exact", cases=1, out="out").runs[0].notes[0]
    assert cli("check", "exact", "dijkstra", "three-leg", "--cases", 1, "--out", "out").status == 0
    assert Path("out/summary.md").read_text() == Path("out/solvers/exact.html").read_text() == "mine"


def into_a_closed_pipe(*arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as closed:
        return subprocess.run(
            [*MAZEFUZZ, *map(str, arguments)], stdout=closed, stderr=closed, timeout=100
        ).returncode


@pytest.mark.parametrize(
    ("second", "status"), [("dijkstra", 0), (EXAMPLES / "no_way_back.py", 1), ("broken.py", 2)]
)
def test_a_closed_pipe_ends_neither_the_run_nor_the_reports(second, status):
    write("broken.py", "(")
    assert (
        into_a_closed_pipe(
            "check", "exact", second, "--cases", 1500, "--seed", 1, "--max-size", "5x5", "--out", "o"
        )
        == status
    )
    result = json.loads(Path("o/result.json").read_text())
    assert len(result["runs"]) + len(result["not_run"]) == 2 and result["ok"] == (status == 0)


def test_generate_stops_when_nobody_reads():
    assert into_a_closed_pipe("generate", "--count", 10**9) == 0


def test_a_solver_that_cannot_be_run_replaces_an_earlier_pass():
    assert cli("check", "exact", "--cases", 1, "--out", "o").status == 0
    assert float(ElementTree.parse("o/junit.xml").find("*/testcase").get("time")) >= 0
    assert cli("check", write("broken.py", "("), "--out", "o").status == 2
    assert ElementTree.parse("o/junit.xml").find("testsuite").get("errors") == "1"
    assert "1 solver could not be run" in Path("o/summary.md").read_text()


@pytest.mark.parametrize("name", ["p.toml", "pyproject.toml"])
def test_deeply_nested_brackets_are_refused(name):
    write(name, "height = " + "[" * 5000 + "]" * 5000)
    ran = cli("check", "exact", "--problem", name)
    assert ran.status == 2 and "nested too deeply" in ran.err


@pytest.mark.parametrize("out", [[], ["--out", "mazefuzz-out"]])
@pytest.mark.parametrize(
    "failing",
    ["check broken.py", "check gone.py", "check exact --problem nope", "sweep exact", "shrink exact"],
)
def test_no_error_leaves_an_earlier_pass_in_place(failing, out):
    write("broken.py", "(")
    assert cli("check", "exact", "--cases", 1, "--out", "mazefuzz-out").status == 0
    assert cli(*failing.split(), *out).status == 2
    assert ElementTree.parse("mazefuzz-out/junit.xml").find("testsuite").get("errors") == "1"
    assert json.loads(Path("mazefuzz-out/result.json").read_text())["ok"] is False


def test_a_mistyped_command_keeps_the_report_of_a_finding():
    assert cli("check", "two-phase", "--cases", 4000, "--seed", 1, "--max-size", "7x7").status == 1
    report = Path("mazefuzz-out/result.json").read_text()
    assert cli("check", "two-phase", "--problem", "nope").status == 2
    assert Path("mazefuzz-out/result.json").read_text() == report
