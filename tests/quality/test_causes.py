"""The diagnosis names the right cause where one matches, and otherwise names none."""

from contextlib import closing
from pathlib import Path

import catalogue
import pytest
from naming_causes import is_true
from scripted import Scripted, search
from support import EXAMPLES, PYTHON_BFS, need, random_mazes, write

from mazefuzz import Maze, check, solve
from mazefuzz.fuzz.budget import Budget
from mazefuzz.fuzz.causes.diagnosis import ORIGIN
from mazefuzz.fuzz.causes.evidence import Observation
from mazefuzz.fuzz.evaluation.evaluator import Evaluator
from mazefuzz.fuzz.mazes.causes.late_marking import follows_shortest_paths
from mazefuzz.fuzz.mazes.causes.mistake import searching
from mazefuzz.fuzz.mazes.causes.suspects import Suspect
from mazefuzz.fuzz.mazes.causes.suspects import catalogue as mistakes
from mazefuzz.fuzz.mazes.exact_oracle import ExactOracle
from mazefuzz.fuzz.mazes.sizes import Sizes
from mazefuzz.fuzz.programs.spec import SolverSpec
from mazefuzz.fuzz.trial import Limit, Proposal
from mazefuzz.maze.problem_file.loader import builtin_problems, load_problem
from mazefuzz.runner.options import RunOptions
from mazefuzz.solvers import exact

pytestmark = pytest.mark.usefixtures("unexamined")
SUBJECTS = {subject.name: subject for subject in catalogue.everything()}


def findings(name, **options):
    subject = SUBJECTS[name]
    need({".cpp": "g++", ".java": "javac", ".py": "sh"}[subject.suffix])
    options = {"cases": 600, "max_size": "12x12", "seed": 1, "fail_fast": True} | options
    return check(subject.write(Path()), problem=subject.problem, **options).findings


@pytest.mark.parametrize("problem", builtin_problems(), ids=repr)
def test_the_search_with_no_fault_is_correct(problem):
    right = searching()
    assert all(right(maze, 0) == solve(maze) for maze in random_mazes(problem, 40))


@pytest.mark.parametrize(
    "name",
    [
        "key-behind-own-door",
        "boj4179-ties-with-the-fire",
        "cses1193-path-printed-backwards",
        "hdu1242-seen-is-never-cleared",
    ],
)
def test_the_right_cause_is_named(name):
    causes = [finding.cause for finding in findings(name)]
    assert causes and all(cause and is_true(cause, SUBJECTS[name]) for cause in causes)


def test_a_fault_that_is_only_like_a_known_mistake_gets_no_name():
    # It ignores the door, except beside the start.
    source = PYTHON_BFS.replace('!= "D" or key', '!= "D" or key or steps[state] > 0')
    found = check(f"{write('sol.py', source)}:solve", cases=600, max_size="8x8", seed=1).findings
    assert found and not any(finding.cause for finding in found)


def test_two_causes_at_once_get_no_name():
    source = PYTHON_BFS.replace('!= "D" or key', '!= "D" or True').replace("(r + 1, c), ", "")
    found = check(f"{write('sol.py', source)}:solve", cases=400, max_size="8x8", seed=1).findings
    assert found and not any(finding.cause for finding in found)


def test_one_maze_that_disagrees_rules_out_a_suspect():
    (mistake,) = (each for each in mistakes(load_problem("nc15136")) if each.cause == "ignores-doors")
    suspect, locked = Suspect(mistake), Maze(["WWWWWW", "WKSDEW", "WWWWWW", "WWWWWW"])
    suspect.record([Observation(locked, 4, 2, passed=False)])
    assert (suspect.is_ruled_out, suspect.agreed) == (False, 1)
    suspect.record([Observation(locked, 4, 4, passed=True)])
    assert suspect.is_ruled_out


@pytest.mark.parametrize(
    ("fault", "words"),
    [("len(rows[0]) > 25", "up to 25 cells wide"), ("solve(rows) > 300", "whose answer is at most")],
)
def test_a_boundary_is_found_in_the_right_measure(fault, words):
    write("sol.py", f"{PYTHON_BFS}\ndef f(rows):\n    return solve(rows) + 7 * ({fault})")
    causes = {
        each.cause for each in check("sol.py:f", cases=300, max_size="40x40", seed=1, fail_fast=True).findings
    }
    assert len(causes) == 1 and words in causes.pop().sentence


@pytest.mark.parametrize(
    ("is_too_large", "words"),
    [
        (lambda maze: len(str(maze)) > 2048, "bytes"),
        (lambda maze: maze.area > 2000, "of up to"),
        (lambda maze: maze.open_cells > 1500, "open cells"),
        (lambda maze: exact.survey(maze).states > 1500, "states"),
    ],
    ids=["bytes", "area", "open cells", "states"],
)
def test_measures_that_grow_together_are_told_apart(is_too_large, words):
    solver = Scripted(lambda maze: "crash" if is_too_large(maze) else "right", 0.001)
    (finding,) = search(solver, "boj2178", cases=300, fail_fast=True).findings
    assert words in finding.cause.sentence


def test_a_limit_on_what_no_measure_counts_gets_no_boundary():
    solver = Scripted(lambda maze: "crash" if maze.height + maze.width > 90 else "right", 0.001)
    (finding,) = search(solver, "boj2178", cases=300, fail_fast=True).findings
    assert finding.cause is None


@pytest.mark.parametrize(
    ("name", "marks_late"), [("marks-on-dequeue", True), ("backtracks-over-all-paths", False)]
)
def test_late_marking_is_told_apart_from_backtracking(name, marks_late):
    need("g++")
    problem = load_problem("nc15136")
    with closing(SolverSpec.parse(SUBJECTS[name].write(Path())).open(problem, RunOptions())) as solver:
        evaluator = Evaluator(solver, ExactOracle(), Budget())

        def attempt(mazes):
            return evaluator.run(Proposal([tuple(mazes)], ORIGIN, Limit.MEASURE))

        assert bool(follows_shortest_paths(Sizes(problem), attempt, lambda: False)) == marks_late


def test_the_heuristics_blow_up_is_named():
    found = check("two-phase", cases=1000, max_size="40x40", seed=1).findings
    assert {each.cause and each.cause.name for each in found if each.kind in ("memory", "timeout")} == {
        "marks-late"
    }


def test_a_neighbour_differs_by_one_cell_and_passes():
    (finding, *_) = check(EXAMPLES / "no_way_back.py", cases=1500, max_size="6x6", seed=1).findings
    assert finding.cause.name == "forgets-state" and finding.cause.agreed > 500
    assert (
        sum(ours != theirs for ours, theirs in zip(finding.maze.tiles, finding.passing.tiles, strict=True))
        == 1
    )
    write("corpus/near.in", str(finding.passing))
    assert check(EXAMPLES / "no_way_back.py", cases=1, max_size="4x4", corpus="corpus").runs[0].passed_saved == [(finding.passing,)]  # fmt: skip
