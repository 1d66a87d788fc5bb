"""The JSON, JUnit, Markdown and HTML reports. The tests that need a browser are in `tests/integration`."""

import json
from dataclasses import replace
from xml.etree import ElementTree

import jsonschema
import pytest
from markdown_it import MarkdownIt
from stored_results import (
    FORGETS,
    HOSTILE,
    NEIGHBOUR,
    result_of,
    run_with,
    sweep_run,
    two_phase_run,
    wrong_answer,
)
from support import ROOT, laid_out, open_room

from mazefuzz import Maze
from mazefuzz.fuzz.result import Fix
from mazefuzz.maze.input import VerbatimInput
from mazefuzz.maze.outcome import SourceLine
from mazefuzz.maze.problem_file.loader import load_problem
from mazefuzz.reports.html import captions
from mazefuzz.reports.html.cost_plot import cost_plot
from mazefuzz.reports.html.maze_picture import maze_picture
from mazefuzz.reports.html.page import render_html
from mazefuzz.reports.json_report import render_json
from mazefuzz.reports.junit import render_junit
from mazefuzz.reports.markdown import render_markdown
from mazefuzz.solvers import exact

SVG = "{http://www.w3.org/2000/svg}"


def junit(*runs, not_run=None):
    return ElementTree.fromstring(render_junit(result_of(*runs, not_run=not_run)))


def test_json_with_every_optional_part_follows_the_schema():
    fix = Fix("sol.py", 3, "x", "y", 99, b"")
    finding = wrong_answer(cause=FORGETS, passing=NEIGHBOUR, line=SourceLine("sol.py", 3, "x"), fix=fix)
    result = result_of(run_with(), run_with(finding), two_phase_run(), sweep_run(), not_run={"a": "why"})
    schema = json.loads((ROOT / "reports/result.schema.json").read_text())
    jsonschema.validate(json.loads(render_json(result)), schema)


def test_solver_output_and_names_stay_text():
    run = run_with(wrong_answer(stdout=HOSTILE, stderr=HOSTILE), solver="<b>*a|[b](c)*.py")
    suite = junit(run).find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("1", "1")
    assert "<img src=x" in suite.find("testcase/failure").text
    rendered = MarkdownIt("commonmark").enable("table").render(render_markdown(result_of(run)))
    assert "<td>&lt;b&gt;*a|[b](c)*.py</td>" in rendered and "<img" not in rendered
    page = render_html(result_of(run))
    assert "&lt;img src=x" in page and "<img" not in page


@pytest.mark.parametrize(
    ("run", "outcome"),
    [
        (run_with(), []),
        (run_with(wrong_answer()), ["failure"]),
        (run_with(wrong_answer(status="expected")), ["skipped"]),
        (run_with(wrong_answer(status="mended")), []),
        (run_with(errors=["The reference crashed."]), ["error"]),
        (run_with(interrupted=True), ["skipped"]),
    ],
)
def test_junit_names_do_not_depend_on_what_is_found(run, outcome):
    (test,) = junit(run).iter("testcase")
    assert (test.get("classname"), test.get("name")) == ("mazefuzz", "sol.py on nc15136")
    assert [child.tag for child in test] == outcome


def test_control_characters_in_an_input_leave_the_xml_valid():
    given = (VerbatimInput(laid_out("N", "1 <= N <= 9"), "a\x01b\n"),)
    failure = junit(run_with(wrong_answer(mazes=given, paths=()))).find("*/*/failure")
    assert "a\\x01b" in failure.text


def test_coverage_under_a_step_limit_still_names_the_habits():
    problem = replace(load_problem("hdu1429"), habits=load_problem("aoc2019-18").habits)
    assert "follows the problem's habits" in render_markdown(result_of(run_with(problem=problem)))


def test_a_big_finding_stays_small_in_markdown():
    zigzag = tuple((1 + (step + 1) // 2, 1 + step // 2) for step in range(995))
    markdown = render_markdown(result_of(run_with(wrong_answer(mazes=(open_room(500),), paths=(zigzag,)))))
    assert "500×500 maze with" in markdown and len(markdown) < 2000


def test_the_cost_plot_has_logarithmic_axes_and_leaves_out_zero():
    plot = ElementTree.fromstring(cost_plot({"<a>": [(1, 0), (1, 1), (10, 100)]}, "work", standalone=True))
    assert plot.find(f"{SVG}polyline").get("points") == "70.0,230.0 300.0,86.7"
    assert "<a>" in [text.text for text in plot.iter(f"{SVG}text")]
    assert cost_plot({"a": [(1, 0)]}, "work") == ""


@pytest.mark.parametrize(
    ("problem", "rows", "said"),
    [
        ("aoc2021-15", ["19", "23"], "row 2, column 2; the cost so far is 5"),
        ("boj2206", ["010"], "row 1, column 2, through a wall"),
        ("abc184e", ["Sa#aG"], "dotted where it jumps"),
        ("boj4179", ["#F#", "#J#", "###"], "There is no route."),
        ("leetcode994", ["21"], "no single route"),
    ],
)
def test_each_kind_of_route_is_drawn_and_described(problem, rows, said):
    maze = Maze(rows, problem)
    path = exact.shortest_path(maze)
    words = [captions.route_legend(maze, path, True), *(stop.words for stop in captions.stops(maze, path))]
    assert said in " ".join(words)
    picture = ElementTree.fromstring(maze_picture(maze, path, standalone=True))
    assert picture.tag == f"{SVG}svg"
