import json
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import sync_playwright
from support import EXAMPLES, ROOT, cli, need, write

from mazefuzz import check
from mazefuzz.fuzz.building.extremes import LONGEST
from mazefuzz.fuzz.building.sizes import Sizes
from mazefuzz.reports.html_report import render_html
from mazefuzz.reports.markdown import render_markdown
from mazefuzz.solvers import exact

SCHEMA = json.loads((ROOT / "reports/result.schema.json").read_text())
HOSTILE = "</script><img src=x onerror=document.title='owned'>\x1b[31m\0 ``` ]]> [bold]"


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=need("chromium"), args=quiet)
        page = browser.new_context(offline=True, permissions=["clipboard-read", "clipboard-write"]).new_page()
        errors = []
        page.on("pageerror", errors.append)
        page.on("requestfailed", errors.append)
        yield page
        browser.close()
        assert errors == []


@pytest.fixture
def hostile():
    solver = write("<b>*a|[b](c)*.py", f"import sys; print({HOSTILE!r}); print({HOSTILE!r}, file=sys.stderr)")
    return cli("check", solver, "--cases", 1, "--max-size", "4x4")


@pytest.mark.parametrize(
    "command", ["check two-phase --cases 500 --max-size 10x10", "sweep two-phase --size 4x6"]
)
def test_json_follows_the_schema(command):
    jsonschema.validate(json.loads(cli(*command.split(), "--json").out), SCHEMA)


def test_solver_output_and_names_stay_text(hostile):
    assert "\\x1b[31m\\x00" in hostile.out and "[bold]" in hostile.out and "\x1b" not in hostile.out
    suite = ElementTree.parse("mazefuzz-out/junit.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("1", "1")
    assert "<img src=x" in suite.find("testcase/failure").text
    rendered = MarkdownIt("commonmark").enable("table").render(Path("mazefuzz-out/summary.md").read_text())
    assert "<td>&lt;b&gt;*a|[b](c)*.py</td>" in rendered and "<img" not in rendered


def test_junit_names_do_not_depend_on_what_is_found():
    def names(solver):
        check(write("sol.py", solver), cases=3, max_size="5x5", out="out", fail_fast=True)
        cases = ElementTree.parse("out/junit.xml").iter("testcase")
        return [(case.get("classname"), case.get("name"), case.find("failure") is not None) for case in cases]

    assert names("print(0)") == [("mazefuzz", "sol.py on nc15136", True)]
    assert names((EXAMPLES / "correct.py").read_text()) == [("mazefuzz", "sol.py on nc15136", False)]


def test_hostile_output_stays_text_in_the_page(hostile, page):
    page.goto(Path("mazefuzz-out/report.html").absolute().as_uri())
    assert "<img src=x" in page.inner_text("dl") and "<b>*a" in page.inner_text("h2")
    assert page.locator("img").count() == 0 and page.title() != "owned"


def test_the_page_works_by_keyboard_in_light_and_dark(page):
    result = check("two-phase", cases=3000, seed=1, max_size="7x7", out="out")
    page.goto(Path("out/report.html").absolute().as_uri())
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    page.get_by_text("Copied.").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == result.findings[0].input
    for key in ("Tab", "End"):
        page.keyboard.press(key)
    assert page.inner_text(".frame").count("D at") == 2  # One door entry taken, and one waiting.
    assert page.locator(".plot polyline").count() > 0
    backgrounds = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2


def test_a_big_finding_stays_small_on_the_page(page):
    result = check(lambda rows: 0, cases=1, max_size="4x4")
    problem = result.runs[0].problem
    big = LONGEST.recipe(problem, 0).make(Sizes(problem).largest)
    result.runs[0].findings = [replace(result.findings[0], mazes=(big,), paths=(exact.shortest_path(big),))]
    html = render_html(result)
    page.goto(write("report.html", html).absolute().as_uri())
    assert len(html) < 500_000 and page.locator("*").count() < 300
    assert "500×500 maze with" in render_markdown(result) and len(render_markdown(result)) < 2000
