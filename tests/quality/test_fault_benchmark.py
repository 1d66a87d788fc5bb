"""A quick, seeded part of the fault benchmark, counted in cases."""

from contextlib import closing
from pathlib import Path

import catalogue
import pytest
from support import cli, need, write

from mazefuzz import check
from mazefuzz.fuzz.engine import Search
from mazefuzz.fuzz.growth import Growth, Point
from mazefuzz.fuzz.mazes.generators.extreme_mazes import LONGEST, MOST_STATES, WIDEST
from mazefuzz.fuzz.mazes.records import measure
from mazefuzz.fuzz.mazes.sizes import Sizes
from mazefuzz.fuzz.programs.spec import SolverSpec
from mazefuzz.fuzz.settings import Settings
from mazefuzz.inputs.size import Size
from mazefuzz.maze.problem_file.loader import load_problem
from mazefuzz.runner.options import RunOptions

pytestmark = pytest.mark.usefixtures("unexamined")
SUBJECTS = {subject.name: subject for subject in catalogue.everything()}
TOOLS = {".cpp": "g++", ".c": "gcc", ".java": "javac", ".py": "sh"}


def source(name):
    need(TOOLS[SUBJECTS[name].suffix])
    return SUBJECTS[name].write(Path())


def run(name, **options):
    return check(source(name), problem=SUBJECTS[name].problem, seed=1, **options).runs[0]


@pytest.mark.parametrize(
    ("name", "cases"),
    [("seen-ignores-key", 2000), ("door-only-when-needed", 4000), ("skips-key-farther-than-door", 12_000)],
)
def test_logic_faults_come_down_to_the_true_smallest(name, cases):
    found = run(name, cases=cases, max_size="10x10").findings
    assert min(finding.maze.area for finding in found) == SUBJECTS[name].true_smallest()
    assert {finding.kind for finding in found} == {"wrong-answer"}


@pytest.mark.parametrize(
    "name",
    [
        "leetcode1293-seen-ignores-the-budget",
        "leetcode1293-memo-under-a-blocked-path",
        "leetcode1293-shortcut-off-by-one",
        "cses1194-ties-with-the-monsters",
        "luogu-p1825-both-ends-marked-as-seen",
        "boj7576-no-source-gives-zero",
    ],
)
def test_faults_of_each_mechanic_come_down_to_the_true_smallest(name):
    found = run(name, cases=3000, max_size="12x12", fail_fast=True).findings
    assert min(finding.maze.area for finding in found) == SUBJECTS[name].true_smallest()


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        ("queue-for-one-layer", {"crash", "wrong-answer"}),  # It depends on what lies beyond the array.
        ("ring-buffer-too-small", {"wrong-answer"}),
        ("char-coordinates", {"wrong-answer"}),
        ("one-digit-header", {"crash"}),
        ("takes-the-nearest-key", {"wrong-answer"}),
        ("limit-is-inclusive", {"wrong-answer"}),
        ("keys-in-a-byte", {"wrong-answer"}),
        ("leetcode1293-best-steps-ignore-the-budget", {"wrong-answer"}),
    ],
)
def test_faults_are_found(name, kinds):
    with closing(
        SolverSpec.parse(source(name)).open(problem := load_problem(SUBJECTS[name].problem), RunOptions())
    ) as solver:
        settings = Settings(seed=1, cases=4000, fail_fast=True, without={"shrinking"})
        found = Search(solver, problem, settings).run().findings
    assert found and {finding.kind for finding in found} <= kinds


def test_a_fault_of_size_comes_down_near_its_threshold():
    (finding,) = run("unsigned-short-steps", cases=3000, fail_fast=True).findings
    assert finding.kind == "wrong-answer"
    assert 65_535 <= int(finding.expected) < 67_000 and finding.maze.area < 55_000


def test_a_fault_of_cost_comes_with_its_law():
    (finding,) = run("marks-on-dequeue", cases=500, fail_fast=True, time_limit=0.25).findings
    assert finding.kind in ("timeout", "memory") and "with each row or column" in finding.growth


@pytest.mark.parametrize(
    "name", ["all_keys-py", "moon-java", "escape-cpp", "key_task-cpp", "vault-py", "arrays-cpp"]
)
def test_no_false_alarm(name):
    assert run(name, cases=80).findings == []


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("seen-ignores-key", "wrong-answer"),
        ("cannot-cross-start-again", "wrong-answer"),
        ("recursive-path-length", "crash"),
        ("backtracks-over-all-paths", "timeout"),
        ("door-f-is-floor", "wrong-answer"),
    ],
)
def test_a_stored_counterexample_shows_its_fault(name, kind):
    counterexample, limit = (
        write("counterexample.in", SUBJECTS[name].counterexample()),
        0.3 if kind == "timeout" else 9,
    )
    ran = cli(
        "replay",
        source(name),
        counterexample,
        "--problem",
        SUBJECTS[name].problem,
        "--time-limit",
        limit,
        "--json",
    )
    assert [finding["kind"] for finding in ran.findings] == [kind]


def test_the_extremes_are_extreme():
    problem = load_problem("nc15136")
    longest, most, lost, widest = (
        measure(each.recipe(problem, 0).make(Sizes(problem).largest))
        for each in (LONGEST, MOST_STATES, MOST_STATES.made_unsolvable, WIDEST)
    )
    assert longest[0] > 325_000 and min(most[1], lost[1]) > 495_000 and lost[0] == 0 and widest[2] > 13_000


@pytest.mark.parametrize(
    ("cost", "sides", "law"),
    [
        (lambda side: side**2, range(20, 200, 20), "linear"),
        (lambda side: side**4, range(20, 200, 20), "quadratic"),
        (lambda side: 4**side, range(8, 20), "doubles with each row"),
        (lambda side: side**4, range(20, 30), "no clear trend"),  # Too little range.
        (lambda side: side**4 / 1e9, range(20, 200, 20), "no clear trend"),  # Lost in the noise.
        (
            lambda side: side**2 * (99 if side == 180 else 1),
            range(20, 200, 20),
            "no clear trend",
        ),  # One stall.
        (
            lambda side: side**2 * (3 if side > 100 else 1),
            range(40, 200, 20),
            "no clear trend",
        ),  # Out of the cache.
    ],
)
def test_laws_of_growth(cost, sides, law):
    sides = [2, *sides]
    points = tuple(Point(Size(side, side), 1e-4 + cost(side) * 1e-6) for side in sides)
    assert law in Growth("room", "seconds", points, tuple(side**2 for side in sides), (1,) * len(sides)).law
