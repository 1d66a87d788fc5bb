"""Whole searches on grid problems other than key mazes."""

import pytest
from horse_problem import write_horse_problem
from support import EXAMPLES, cli, described

from mazefuzz import Maze, check, solve
from mazefuzz.fuzz.mazes.generators.extreme_mazes import plan
from mazefuzz.fuzz.mazes.records import measure_mechanics
from mazefuzz.fuzz.mazes.sizes import Sizes
from mazefuzz.inputs.size import Size
from mazefuzz.maze.input import input_text
from mazefuzz.maze.problem_file.loader import load_problem
from mazefuzz.oracles import dijkstra


@pytest.mark.parametrize(
    ("name", "least"),
    [
        ("boj14442", {"states": 38_000, "walls broken": 10, "answer": 2200}),
        ("abc184e", {"cells with one portal letter": 3598, "portals on the route": 52}),
        ("abc176d", {"answer": 400}),
        ("boj4485", {"answer": 9 * 119}),
        ("boj7576", {"sources": 3600, "answer": 2200}),
        ("luogu-p1825", {"portals on the route": 52, "answer": 2100}),
    ],
)
def test_the_extreme_mazes_use_each_mechanic_heavily(name, least):
    sizes = Sizes(load_problem(name), Size(60, 60))
    reached = [
        measure_mechanics(extreme.recipe(sizes.problem, 0).make(size)) for extreme, size in plan(sizes)
    ]
    assert all(max(each[measure] for each in reached) >= most for measure, most in least.items())


@pytest.mark.parametrize("name", ["boj4179", "boj2206", "luogu-p1825"])
def test_a_run_reports_how_far_it_took_each_mechanic(name):
    (run,) = check("exact", problem=name, cases=1500, seed=1, max_size="9x9").runs
    assert len(run.coverage.reached) > 1 and all(run.coverage.reached.values())


def test_a_finding_under_own_rules_names_them_as_its_judge():
    rules = EXAMPLES / "rules"
    ran = cli("check", rules / "first_visit.py", "--problem", rules / "ball.toml", "--cases", 3000, "--max-size", "7x7", "--seed", 1, "--json")  # fmt: skip
    (finding,) = ran.findings
    assert (finding["variant"], finding["judges"]) == ("too-long", ["the rules in ball.py"])


@pytest.mark.parametrize(
    "keys",
    [
        {"goal": "border", "movement": {"knight": 1}},
        {"goal": "border", "movement": {"0,1": 1, "1,0": 1}},
        {"exit": "E", "movement": {"knight": 1}, "promises": ["solvable"]},  # No 1×2 grid is solvable.
        {"exit": "E", "starts": [0, 3], "promises": ["solvable"]},
    ],
)
def test_odd_moves_and_promises_give_legal_mazes_that_need_several_moves(keys, monkeypatch):
    problem = described(start="S", **keys)
    seen = []

    def recording_solve(maze, solve=dijkstra.solve):
        seen.append(maze)
        return solve(maze)

    monkeypatch.setattr(dijkstra, "solve", recording_solve)
    (run,) = check("dijkstra", problem=problem, cases=250, seed=1).runs
    assert run.ok and run.cases >= 250
    # Parsing checks every rule and promise of the problem.
    assert all(Maze.parse(input_text((maze,)), problem) == maze for maze in seen)
    assert max(map(solve, seen)) >= 3


def test_a_search_runs_under_own_rules_that_add_to_the_mechanics():
    assert cli("check", "exact", "--problem", write_horse_problem(), "--cases", 100).status == 0
