"""What release 189c891 wrote and offered keeps working. Its files are never written again."""

import json
import runpy
import shutil
from pathlib import Path

import jsonschema
import pytest
import typer
from support import ROOT, cli

from mazefuzz import Maze, solve
from mazefuzz.cli.app import app
from mazefuzz.fuzz.subjects.spec import SolverSpec
from mazefuzz.fuzz.sweep.checkpoint import identify
from mazefuzz.maze.problem_file import load_problem
from mazefuzz.runner.options import RunOptions

RELEASE = ROOT / "tests/data/release-189c891"
PROBLEMS = sorted(path.stem for path in (RELEASE / "problems").iterdir())


@pytest.fixture(autouse=True)
def among_its_files(in_empty_folder):
    shutil.copytree(RELEASE, ".", dirs_exist_ok=True)


def test_a_program_that_uses_the_whole_api(monkeypatch):
    monkeypatch.syspath_prepend(Path.cwd())
    assert runpy.run_path("uses_the_api.py")["finding"].minimal == "proven"


def test_every_command_and_flag_is_still_there():
    commands = typer.main.get_command(app).commands
    for name, flags in json.loads(Path("flags.json").read_text()).items():
        assert set(flags) <= {flag for option in commands[name].params for flag in option.opts}


@pytest.mark.parametrize("name", PROBLEMS)
def test_its_problem_files_open(name):
    problem = load_problem(f"problems/{name}.toml")
    assert cli("check", "exact", "--problem", f"problems/{name}.toml", "--cases", 1).status == 0
    assert problem.name == name and problem.samples


@pytest.mark.parametrize("name", [name for name in PROBLEMS if name != "plain_maze"])
def test_its_corpus_opens_whole(name):
    run = cli("replay", "exact", "corpus", "--problem", name, "--json").run
    assert (run["cases"], run["notes"]) == (3 if name == "nc15136" else 1, [])


def test_its_result_fits_the_schema_and_its_findings_repeat():
    result = json.loads(Path("result.json").read_text())
    jsonschema.validate(result, json.loads((ROOT / "reports/result.schema.json").read_text()))
    for finding in (finding for run in result["runs"] for finding in run["findings"]):
        assert str(solve(Maze.parse(finding["input"]))) == finding["expected"]
        (again,) = cli(*finding["command"].split()[1:], "--json").findings
        assert (again["kind"], again["input"]) == (finding["kind"], finding["input"])
        assert finding.keys() <= again.keys()


@pytest.mark.parametrize(
    ("checkpoint", "arguments"),
    [
        ("function", "capped.py:solve --up-to 20 --time-limit 5"),
        ("source", "one.sh --languages languages.toml --size 4x5"),
        ("two-phase", "two-phase --up-to 30"),
    ],
)
def test_its_half_done_sweeps_resume(checkpoint, arguments):
    path = Path(f"checkpoints/{checkpoint}.json")
    done = json.loads(path.read_text())["grids"]
    resumed = cli("sweep", *arguments.split(), "--checkpoint", path, "--json").run
    whole = cli("sweep", *arguments.split(), "--json").run
    assert resumed["cases"] == whole["cases"] - done and resumed["census"] == whole["census"]
    assert [(each["input"], each["minimal"]) for each in resumed["findings"]] == [
        (each["input"], each["minimal"]) for each in whole["findings"]
    ]


FINGERPRINTS = ROOT / "tests/data/fingerprints-189c891"


@pytest.mark.parametrize(
    ("name", "options", "stored"), json.loads((FINGERPRINTS / "fingerprints.json").read_text())
)
def test_its_fingerprint_of_each_kind_of_source_is_known(name, options, stored):
    """The tool is one whose path and version are the same on every machine."""
    languages = {
        each: {"tool": "/bin/sh", "version": "/dev/null"}
        for each in ("cpp", "go", "java", "python", "javascript")
    }
    spec = SolverSpec.parse(name, FINGERPRINTS)
    assert (
        spec.format1_fingerprint(load_problem("leetcode864"), RunOptions(languages=languages, **options))
        == stored
    )


def test_its_checkpoint_of_an_advent_sweep_fits_todays_problem():
    then, now = load_problem("problems/aoc2019-18.toml"), load_problem("aoc2019-18").without_quarters()
    assert identify("", False, then, [], RunOptions()) == identify("", False, now, [], RunOptions())
