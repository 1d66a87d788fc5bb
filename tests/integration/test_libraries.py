"""Adapters for path-finding libraries, and the ways to run them in CI and at the desk."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml
from support import EXAMPLES, MAZEFUZZ, ROOT, cli, need, run_pytest, write

from mazefuzz import Maze
from mazefuzz.maze import moving_ai

LIBRARIES = EXAMPLES / "libraries"
QUICK = ("--cases", 200, "--seed", 1, "--max-size", "8x8")
OCTILE = ("--problem", "octile", *QUICK)
ALWAYS_ONE = "def route(rows):\n    return 1 // (len(rows) - 1)\n"


@pytest.fixture
def adapter():
    for name in ("py_networkx.py", "always.toml", "never.toml", "past-one-wall.toml"):
        shutil.copy(LIBRARIES / name, name)
    return Path("py_networkx.py")


@pytest.mark.parametrize(
    ("function", "problem"),
    [
        ("never", "never.toml"),
        ("always", "always.toml"),
        ("past_one_wall", "past-one-wall.toml"),
        ("past_no_wall", "octile"),
    ],
)
def test_a_right_finder_passes(adapter, function, problem):
    assert cli("check", f"{adapter}:{function}", "--problem", problem, *QUICK).status == 0


def test_cutting_a_corner_is_found_and_named(adapter):
    ran = cli("check", f"{adapter}:past_one_wall", *OCTILE, "--json")
    (finding,) = ran.findings
    assert finding["input"].startswith("2 2\n") and "cuts the corner of a wall" in finding["summary"]
    assert finding["cause"]["name"] == "other-diagonal-rule"


def test_an_answer_near_the_tolerance_is_neither_a_finding_nor_covered(adapter):
    write(
        "f.py",
        "from math import dist\nfrom py_networkx import past_no_wall\ndef f(rows):\n    path = past_no_wall(rows)\n    return sum(map(dist, path, path[1:])) * (1 + 1.5e-6) or -1",
    )
    ran = cli("check", "f.py:f", *OCTILE, "--cases", 40, "--json")
    assert (
        not ran.findings and ran.run["coverage"]["undecided"] and ran.run["coverage"]["exhaustive_area"] < 2
    )


def test_x_and_y_swapped_is_a_hint_and_no_finding(adapter):
    write(
        "xy.py",
        "from py_networkx import past_no_wall\ndef f(rows): return [(c, r) for r, c in past_no_wall(rows)]",
    )
    ran = cli("check", "xy.py:f", *OCTILE)
    assert ran.status == 2 and "x and y swapped" in ran.err


FLOOD = """
exports.steps = (rows) => {
  const cells = rows.join("#"), width = rows[0].length + 1, cost = new Map([[cells.indexOf("S"), 0]]);
  for (const [at, steps] of cost) {
    if (cells[at] === "E") return steps;
    for (const near of [at - 1, at + 1, at - width, at + width])
      if (".E".includes(cells[near]) && !cost.has(near)) cost.set(near, steps + 1);
  }
  return -1;
};
"""


@pytest.mark.parametrize(
    ("name", "source"),
    [
        (
            "a.js",
            'const { steps } = require("flood");\nmodule.exports = { route: (rows) => (console.log("noise"), steps(rows)) };',
        ),
        ("a.mjs", 'import flood from "flood";\nexport const route = async (rows) => flood.steps(rows);'),
    ],
)
def test_a_javascript_function_uses_the_projects_modules(adapter, name, source):
    need("node")
    write("project/node_modules/flood/index.js", FLOOD), write(f"project/{name}", source)
    ran = cli("check", f"project/{name}:route", "--problem", "never.toml", *QUICK, "--json")
    assert ran.status == 0 and ran.run["fast_path"]
    assert "exports no function named 'other'" in cli("check", f"project/{name}:other", *OCTILE).err


def test_a_javascript_function_that_throws_or_keeps_state(adapter):
    need("node")
    options = ("--problem", "never.toml", *QUICK, "--json")
    write(
        "a.js",
        FLOOD + "exports.f = (rows) => {\n  return rows.length > 1 ? rows[9].x : exports.steps(rows);\n};",
    )
    (finding,) = cli("check", "a.js:f", *options).findings
    assert (finding["variant"], finding["line"]["number"], finding["minimal"]) == ("TypeError", 12, "proven")
    write("b.js", FLOOD + "let calls = 0;\nexports.f = (rows) => exports.steps(rows) + 9 * (++calls > 3);")
    assert cli("check", "b.js:f", *options, "--fail-fast").findings[0]["input"].count("S") == 4


def test_a_scenario_file_is_replayed_and_shrunk(adapter):
    rows = ["S" + "." * 29, *["..#" * 10, "." * 30] * 14, "." * 29 + "E"]
    for name, text in moving_ai.files_for("big", Maze(rows, "octile"), 0).items():
        write(name, text)
    with Path("big.map.scen").open("a") as scenarios:
        scenarios.write("0 big.map 30 30 0 0 1 0 1\n")
    right = cli("replay", f"{adapter}:past_no_wall", "big.map.scen", "--json")
    assert (right.status, right.run["cases"]) == (0, 2)
    shrunk = cli("shrink", f"{adapter}:always", "big.map.scen", *QUICK, "--json")
    assert shrunk.status == 1 and shrunk.findings[0]["input"].startswith("2 2\n")


def test_export_writes_scenarios_that_defeat_the_finder(adapter):
    assert cli("export", "out", f"{adapter}:always", *OCTILE, "--format", "movingai").status == 0
    (scenario,) = Path("out").glob("*counterexample.map.scen")
    assert "1 of 1 length in the file agree" in cli("solve", scenario).err
    assert cli("replay", f"{adapter}:always", scenario).status == 1


def test_a_package_judges_real_costs_and_waypoints():
    keys = (LIBRARIES / "past-one-wall.toml").read_text() + 'output = "{steps}\\n{cells}"\nstretch = 1.1\n'
    assert cli("export", "out", "--problem", write("p.toml", keys), "--max-size", "5x5").status == 0
    write("a.in", "3 3\nS..\n...\n..E\n"), write("b.in", "3 2\nS#\n#E\n..\n")

    def run(program, *arguments, stdin):
        return subprocess.run(
            [sys.executable, f"out/{program}.py", *arguments], input=stdin, text=True, capture_output=True
        )

    outputs = ["2.828427\n1 1\n3 3", "4\n1 1\n1 3\n3 3", "2.9\n1 1\n3 3"]
    assert [run("output_validators/paths", "a.in", stdin=output).returncode for output in outputs] == [
        42,
        43,
        43,
    ]
    assert run("submissions/accepted/reference", stdin=Path("b.in").read_text()).stdout == "-1\n"


TABLES = """
[[tool.mazefuzz]]
solvers = ["py_networkx.py:always"]
problem = "always.toml"
cases = 60
max-size = "5x5"

[[tool.mazefuzz]]
solvers = ["py_networkx.py:always", "py_networkx.py:past_no_wall"]
problem = "octile"
corpus = "corpus"
cases = 60
max-size = "5x5"
seed = 1
"""


def test_several_tables(adapter):
    write("pyproject.toml", TABLES)
    ran = cli("check", "--json")
    runs = json.loads(ran.out)["runs"]
    assert [(run["problem"], bool(run["findings"])) for run in runs] == [
        ("always", False),
        ("octile", True),
        ("octile", False),
    ]
    assert {path.name[:6] for path in Path("corpus").iterdir()} == {"octile"}
    assert cli(*runs[1]["findings"][0]["command"].split()[-4:]).status == 1
    named = json.loads(cli("check", f"{adapter}:past_no_wall", "--json").out)["runs"]
    assert [run["problem"] for run in named] == ["octile"]
    tests = run_pytest(
        "--mazefuzz", "-k", "fuzz[1-always or fuzz[2-octile-py_networkx.py:always", "-rA"
    ).stdout
    assert "1 failed, 1 passed" in tests


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.py"], "no such file"),
        (["exact", "--budgt", "1"], "No such option"),
        (["broken.py"], "SyntaxError"),
    ],
)
def test_an_error_is_json_too(arguments, message):
    write("broken.py", "def")
    ran = subprocess.run([*MAZEFUZZ, "check", *arguments, "--json"], capture_output=True, text=True)
    result = json.loads(ran.stdout)
    jsonschema.validate(result, json.loads((ROOT / "reports/result.schema.json").read_text()))
    assert (ran.returncode, result["ok"]) == (2, False) and message in result["error"]


def test_the_action_annotates_the_line_and_writes_the_summary():
    write("my project/a.py", ALWAYS_ONE)
    steps = {
        step["name"]: step for step in yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"]
    }
    files = {"GITHUB_OUTPUT": Path("output").absolute(), "GITHUB_STEP_SUMMARY": Path("summary").absolute()}
    variables = {
        "ARGUMENTS": "a.py:route --problem 'octile' --cases 50 --seed 1 --max-size 1x4",
        "OUT": "reports",
        "GITHUB_WORKSPACE": Path.cwd(),
        "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
    }
    command = ["bash", "-eo", "pipefail", "-c", steps["Check"]["run"]]
    printed = subprocess.check_output(
        command, cwd="my project", env=os.environ | files | variables, text=True
    )
    assert ",file=my project/a.py,line=2::It crashed" in printed and "%0A1 2%0A" in printed
    assert Path("output").read_text() == "status=1\n" and "ZeroDivisionError" in Path("summary").read_text()


def test_watch_checks_again_after_a_save_and_starts_with_the_saved_failure(adapter):
    write("a.py", ALWAYS_ONE)
    command = [
        *MAZEFUZZ,
        "check",
        "a.py:route",
        "--watch",
        "--problem",
        "octile",
        "--cases",
        "30",
        "--max-size",
        "1x4",
        "--out",
        "o",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:

        def until_waiting():
            return "".join(iter(process.stdout.readline, "Waiting for a change. Ctrl-C ends it.\n"))

        try:
            first = until_waiting()
            write("a.py", "from py_networkx import past_no_wall as route")
            second = until_waiting()
        finally:
            process.send_signal(signal.SIGTERM)
    assert "ZeroDivisionError" in first and "a.py has changed" in second and "no fault found" in second
    assert json.loads(Path("o/result.json").read_text())["runs"][0]["mended"] and process.returncode == 130
