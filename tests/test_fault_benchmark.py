"""A quick, seeded part of the fault benchmark, counted in cases."""

from pathlib import Path

import catalogue
import pytest
from support import cli, need, write

from mazefuzz import check
from mazefuzz.fuzz.building.records import measure
from mazefuzz.fuzz.building.sizes import Sizes
from mazefuzz.fuzz.growth import Growth, Point
from mazefuzz.fuzz.phases.extremes import LONGEST, MOST_STATES, WIDEST, twin
from mazefuzz.maze.problem import Size
from mazefuzz.maze.problem_file import load_problem

SUBJECTS = {subject.name: subject for subject in catalogue.everything()}
TOOLS = {".cpp": "g++", ".c": "gcc", ".java": "javac", ".py": "sh"}


def run(name, **options):
    subject = SUBJECTS[name]
    need(TOOLS[subject.suffix])
    return check(subject.write(Path()), problem=subject.problem, seed=1, **options).runs[0]


@pytest.mark.parametrize("name", ["seen-ignores-key", "door-only-when-needed", "skips-key-farther-than-door"])
def test_logic_faults_come_down_to_the_true_smallest(name):
    found = run(name, cases=8000, max_size="10x10").findings
    assert min(finding.maze.area for finding in found) == SUBJECTS[name].true_smallest()


@pytest.mark.parametrize(
    "name",
    [
        "queue-for-one-layer",
        "ring-buffer-too-small",
        "char-coordinates",
        "takes-the-nearest-key",
        "limit-is-inclusive",
        "keys-in-a-byte",
    ],
)
def test_faults_are_found(name):
    assert run(name, cases=4000, fail_fast=True).findings


def test_a_fault_of_size_comes_down_near_its_threshold():
    (finding,) = run("unsigned-short-steps", cases=3000, fail_fast=True).findings
    assert 65_535 <= int(finding.expected) < 67_000 and finding.maze.area < 55_000


def test_a_fault_of_cost_comes_with_its_law():
    (finding,) = run("marks-on-dequeue", cases=500, fail_fast=True, time_limit=0.5).findings
    assert finding.kind in ("timeout", "memory") and "with each row or column" in finding.growth


@pytest.mark.parametrize(
    "name", ["all_keys-py", "moon-java", "escape-cpp", "key_task-cpp", "vault-py", "arrays-cpp"]
)
def test_no_false_alarm(name):
    assert run(name, cases=150).findings == []


@pytest.mark.parametrize("name", [subject.name for subject in catalogue.written_faults()][::12])
def test_a_stored_witness_shows_its_fault(name):
    subject = SUBJECTS[name]
    need(TOOLS[subject.suffix])
    witness = write("witness.in", subject.witness())
    assert cli("replay", subject.write(Path()), witness, "--problem", subject.problem).status == 1


def test_the_extremes_are_extreme():
    problem = load_problem("nc15136")
    longest, most, lost, widest = (
        measure(each.recipe(problem, 0).make(Sizes(problem).largest))
        for each in (LONGEST, MOST_STATES, twin(MOST_STATES), WIDEST)
    )
    assert longest[0] > 325_000 and min(most[1], lost[1]) > 495_000 and lost[0] == 0 and widest[2] > 13_000


@pytest.mark.parametrize(
    ("cost", "law"),
    [
        (lambda h, w: h * w, "linear"),
        (lambda h, w: (h * w) ** 2, "quadratic"),
        (lambda h, w: 2 ** (h + w), "doubles with each row"),
    ],
)
def test_laws_of_growth(cost, law):
    points = tuple(Point(Size(side, side), cost(side, side)) for side in range(2, 30))
    assert law in Growth("room", "work", points).law
