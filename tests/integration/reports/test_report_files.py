"""The reports of real runs. `tests/unit` tests their contents on stored Results."""

import json
import re
import shutil
from pathlib import Path

import jsonschema
import pytest
from support import EXAMPLES, ROOT, SAMPLE, cli, write

QUICK = ("--cases", 600, "--max-size", "7x7")
WRONG, RIGHT = EXAMPLES / "no_way_back.py", EXAMPLES / "correct.py"


@pytest.mark.parametrize(
    "command", ["check two-phase --cases 500 --max-size 10x10", "sweep two-phase --size 4x6"]
)
def test_json_follows_the_schema(command):
    schema = json.loads((ROOT / "reports/result.schema.json").read_text())
    jsonschema.validate(json.loads(cli(*command.split(), "--json").out), schema)


def test_the_heuristics_page_has_a_trace_and_a_cost_plot():
    cli("check", "two-phase", "--cases", 1500, "--seed", 1, "--max-size", "7x7")
    page = Path("mazefuzz-out/report.html").read_text()
    assert "data-steps=" in page and "<polyline" in page


def test_replay_says_that_the_input_was_run_as_saved():
    solver = write("sol.py", "def solve(rows):\n    return 0")
    out = cli("replay", f"{solver}:solve", write("saved.in", SAMPLE)).out
    assert "minimal   not shrunk: the input was replayed as saved" in out


def test_one_bug_is_one_finding_and_its_fix_is_reported_first():
    shutil.copy(WRONG, "sol.py")
    lines = cli("check", "sol.py", *QUICK, "--seed", 1).out.splitlines()
    assert len(lines) <= 30 and sum(line.startswith("wrong-answer") for line in lines) == 1
    for part in ("visits each cell only once", "S → K → S → D → E, 4 steps", "passes with row"):
        assert any(part in line for line in lines)
    shutil.copy(RIGHT, "sol.py")
    first, again = (cli("check", "sol.py", "--budget", 0.2, "--max-size", "4x5").out for _ in range(2))
    assert first.startswith("Fixed since the last run: mazefuzz-out/nc15136-4x5-") and "Fixed" not in again


def test_a_class_gets_one_table_and_a_page_each():
    for name, source in {"ann": WRONG, "bob": RIGHT, "late/cy": WRONG}.items():
        write(f"class/{name}.py", source.read_text())
    write("class/dee.py", "def (")
    write("class/notes.txt", "")
    ran = cli("check", "class", *QUICK, "--seed", 1)
    rows = [re.split(r"\s{2,}", line.strip()) for line in ran.out.splitlines()[2:6]]
    assert [(row[0], row[-1]) for row in rows[:3]] == [
        ("class/ann.py", "forgets-state"),
        ("class/late/cy.py", "forgets-state"),
        ("class/bob.py", "no fault found"),
    ]
    assert rows[3][:2] == ["class/dee.py", "does not compile"] and ran.status == 2 and not ran.err
    names = ("ann.py", "bob.py", "cy.py", "dee.py")
    for name in names:
        page = Path(f"mazefuzz-out/solvers/{name}.html").read_text()
        assert [each for each in names if each in page] == [name]


def test_export_says_which_test_defeats_which_solver():
    ran = cli("export", "set", WRONG, "--cases", 400, "--seed", 0, "--max-size", "9x9")
    test = re.search(r"no_way_back.py: defeated by (\S+) \(wrong-answer\)", ran.out)[1]
    assert list(Path("set/data").rglob(f"{test}.in")) and Path("set/submissions/wrong_answer/no_way_back.py").exists()  # fmt: skip
    assert not re.search(r"\\symbol\{123\}|\{steps\}|\{height\}", Path("set/problem_statement/problem.en.tex").read_text())  # fmt: skip
