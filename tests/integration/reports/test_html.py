"""The HTML report in a browser."""

from dataclasses import replace

import pytest
from playwright.sync_api import sync_playwright
from stored_results import FORGETS, HOSTILE, NEIGHBOUR, result_of, run_with, two_phase_run, wrong_answer
from support import need, write

from mazefuzz import Maze
from mazefuzz.fuzz.result import Cause
from mazefuzz.maze.outcome import SourceLine
from mazefuzz.reports.html.page import render_html


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=need("chromium"), args=quiet)
        yield browser
        browser.close()


@pytest.fixture
def show(browser):
    contexts, errors = [], []

    def show(*runs, not_run=None, **options):
        clipboard = ["clipboard-read", "clipboard-write"]
        contexts.append(browser.new_context(offline=True, permissions=clipboard, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", errors.append)
        page.on("requestfailed", errors.append)
        html = render_html(result_of(*runs, not_run=not_run))
        page.goto(write("report.html", html).absolute().as_uri())
        return page

    yield show
    for context in contexts:
        context.close()
    assert errors == []


def failing(solver="sol.py", **fields):
    return run_with(wrong_answer(**fields), solver=solver)


def copied(page):
    page.get_by_text("Copied.").wait_for()
    return page.evaluate("navigator.clipboard.readText()")


def test_the_route_is_numbered_and_can_be_stepped_through_by_keyboard(show):
    run = failing(cause=FORGETS, passing=NEIGHBOUR)
    page = show(run)
    assert page.locator(".counterexample .numbers text").all_text_contents() == ["0,2", "1", "3", "4"]
    assert "row 3, column 3" in page.inner_text(".passing") and page.locator(".passing .changed").count() == 1
    for key in ("Tab", "Tab", "Home", "ArrowRight"):
        page.keyboard.press(key)
    assert page.inner_text(".stop") == "Step 1 of 4: row 2, column 4, key K."
    assert page.locator(".later").count() == 5  # Three arrows and two numbers.
    for key in ("Tab", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    assert page.inner_text(".stop").startswith("Step 2") and copied(page) == run.findings[0].input


def test_a_class_is_grouped_by_cause_and_opens_on_a_finding_on_a_phone_without_scripts(show):
    clean = run_with(solver="ada")
    runs = clean, failing("bo"), failing("cy", cause=FORGETS), failing("dee"), failing("eve", cause=FORGETS)
    phone = {"width": 390, "height": 844}
    page = show(*runs, not_run={"flo": "error: " * 99}, viewport=phone, java_script_enabled=False)
    order = ["cy", "eve", "bo", "dee", "flo", "ada"]
    assert page.locator(".verdicts a").all_inner_texts() == order
    assert [heading.split()[0] for heading in page.locator("h2").all_inner_texts()] == order
    picture = page.locator(".counterexample svg").first.bounding_box()
    assert picture["y"] + picture["height"] < phone["height"] and picture["width"] > 300
    assert page.evaluate("document.documentElement.scrollWidth") == phone["width"]
    assert page.locator("button:visible").count() == 0


def test_users_text_stays_text(show):
    cause, line = Cause(HOSTILE, 1, HOSTILE, HOSTILE), SourceLine(HOSTILE, 1, HOSTILE)
    run = failing(HOSTILE, summary=HOSTILE, stdout=HOSTILE, stderr=HOSTILE, cause=cause, line=line)
    for runs in ([replace(run, mended=[HOSTILE], notes=[HOSTILE])], []):
        page = show(*runs, not_run={HOSTILE: HOSTILE})
        assert "<img src=x" in page.inner_text("h2") and "\\x1b" in page.inner_text(".not-run pre")
        assert page.locator("img").count() == 0 and "could not be run" in page.title()


def test_the_heuristic_is_traced_once_for_several_problems_in_light_dark_and_print(show):
    run = two_phase_run()
    page = show(run, replace(run, problem=replace(run.problem, name="other")))
    assert page.locator("#run-2 article:visible").count() == 0
    page.locator(".trace summary").first.press("Enter")
    page.locator(".trace input").first.press("End")
    assert page.inner_text(".frame").count("D at") == 2  # One door entry taken, and one waiting.
    assert page.locator(".plot polyline").count() > 0
    backgrounds = []
    for media, scheme in (("screen", "light"), ("screen", "dark"), ("print", "dark")):
        page.emulate_media(media=media, color_scheme=scheme)
        backgrounds.append(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert backgrounds[0] == backgrounds[2] != backgrounds[1]


def test_a_big_finding_stays_small_and_can_be_copied(show):
    maze = Maze(["0" * 1000] * 1000, "boj2206")
    zigzag = [(row, column ^ row % 2) for row in range(1000) for column in (0, 1)]
    back = [(999 - row, 2 + column) for row, column in zigzag]
    run = failing(mazes=(maze,), paths=((*zigzag, *back),))
    page = show(run)
    assert len(page.content()) < 100_000 and page.locator("*").count() < 300
    page.click(".copy")
    assert copied(page) == run.findings[0].input
