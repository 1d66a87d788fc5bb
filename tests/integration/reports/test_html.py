"""The HTML report in a browser."""

import os
import subprocess
import sys
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from stored_results import FORGETS, HOSTILE, NEIGHBOUR, result_of, run_with, two_phase_run, wrong_answer
from support import EXAMPLES, cli, need, write

from mazefuzz import Maze
from mazefuzz.fuzz.result import Cause, Fix
from mazefuzz.maze.outcome import Kind, SourceLine
from mazefuzz.reports.html.page import render_html


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=need("chromium"), args=quiet)
        yield browser
        browser.close()


@pytest.fixture
def open_page(browser):
    contexts, errors = [], []

    def open_page(path, **options):
        clipboard = ["clipboard-read", "clipboard-write"]
        contexts.append(browser.new_context(offline=True, permissions=clipboard, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", errors.append)
        page.on("requestfailed", errors.append)
        page.goto(Path(path).absolute().as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def show(open_page):
    def show(*runs, not_run=None, **options):
        return open_page(write("report.html", render_html(result_of(*runs, not_run=not_run))), **options)

    return show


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


@pytest.mark.parametrize("clicked", [".counterexample svg", ".slider button", ".slider input"])
def test_arrow_keys_work_after_a_click(show, clicked):
    page = show(failing())
    page.locator(clicked).first.click()
    page.locator(".slider input").evaluate("slider => { slider.value = 1 }")
    page.keyboard.press("ArrowRight")
    assert page.inner_text(".stop").startswith("Step 2 ")


def test_a_fix_is_shown_other_findings_open_and_backticks_are_code(show):
    fix = Fix("sol.py", 12, "  if a <= b:", "  if a < b:", 3120, b"")
    cause = FORGETS._replace(advice="Look for a `short`.")
    other = wrong_answer(variant="too-long", summary="It is long.", cause=cause)
    page = show(run_with(wrong_answer(fix=fix, cause=cause), other, notes=["Add `--x`."]))
    assert page.inner_text(".fix").splitlines() == ["-   if a <= b:", "+   if a < b:"]
    assert "Changing line 12 makes it pass all 3,120 inputs" in page.inner_text("article")
    assert "`" not in page.inner_text("main") and page.inner_text(".cause code") == "short"
    assert "It is long." not in page.inner_text("main")
    page.click(".also > summary")
    assert "It is long." in page.inner_text("main") and page.locator(".also svg").first.is_visible()


def test_a_class_is_grouped_by_cause_and_keeps_its_sentences_on_a_phone_without_scripts(show):
    crash = wrong_answer(kind=Kind.CRASH)
    eve = run_with(crash, wrong_answer(cause=FORGETS._replace(sentence="On 7 mazes.")), solver="eve")
    runs = run_with(solver="ada"), failing("bo"), failing("cy", cause=FORGETS), failing("dee"), eve
    phone = {"width": 390, "height": 844}
    page = show(*runs, not_run={"flo": "error: " * 99}, viewport=phone, java_script_enabled=False)
    order = ["cy", "eve", "bo", "dee", "flo", "ada"]
    assert page.locator(".verdicts a").all_inner_texts() == order
    assert [heading.split()[0] for heading in page.locator("h2").all_inner_texts()] == order
    assert page.inner_text(".shared") == "2 solvers share the mistake forgets-state: cy, eve."
    cy, eves_crash, eves_answer, *_ = page.locator(".verdicts tbody tr").all_inner_texts()
    assert FORGETS.sentence in cy and "crash" in eves_crash and "forgets" not in eves_crash
    assert "wrong-answer" in eves_answer and "forgets-state (shared): On 7 mazes." in eves_answer
    assert page.locator(".counterexample svg").first.bounding_box()["width"] > 300
    assert page.evaluate("document.documentElement.scrollWidth") == phone["width"]
    assert page.locator("button:visible").count() == 0


def test_users_text_stays_text(show):
    cause, line = Cause(HOSTILE, 1, HOSTILE, HOSTILE), SourceLine(HOSTILE, 1, HOSTILE)
    run = failing(HOSTILE, summary=HOSTILE, stdout=HOSTILE, stderr=HOSTILE, cause=cause, line=line)
    fix = Fix(HOSTILE, 1, HOSTILE, HOSTILE, 1, b"")
    run.findings[0] = replace(run.findings[0], fix=fix, command=HOSTILE, files=(HOSTILE,))
    for runs in ([replace(run, mended=[HOSTILE], notes=[HOSTILE])], []):
        page = show(*runs, not_run={HOSTILE: HOSTILE})
        assert "<img src=x" in page.inner_text("h2") and "\\x1b" in page.inner_text(".not-run pre")
        assert page.locator("img").count() == 0 and "could not be run" in page.title()


def test_the_heuristic_is_traced_once_for_several_problems_in_light_dark_and_print(show):
    run = two_phase_run()
    page = show(run, replace(run, problem=replace(run.problem, name="other")))
    assert page.locator("#run-2 article:visible").count() == 0
    page.locator(".trace input").first.press("End")
    assert page.inner_text(".action").endswith("the same as step 7, for ever.")
    assert page.locator(".queue").first.locator("code").all_inner_texts() == ["D₂", "D₁"]
    assert page.locator(".trace").first.locator(".count").all_text_contents() == ["2"]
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
    assert len(page.content()) < 100_000 and page.locator("*").count() < 600
    page.click(".copy")
    assert copied(page) == run.findings[0].input


def test_a_large_route_is_shown_up_to_its_step_and_followed_and_no_mark_covers_another(show):
    inside = ["SKDE" + "." * 161, *["." * 165] * 150]
    maze = Maze(["W" * 167, *(f"W{row}W" for row in inside), "W" * 167])
    path = tuple(
        (row, column if row % 2 else 166 - column) for row in range(1, 152) for column in range(1, 166)
    )
    page = show(failing(mazes=(maze,), paths=(path,)))
    discs = [disc.bounding_box() for disc in page.locator(".marks circle").all()]
    assert len(discs) == 4
    assert all(abs(complex(a["x"] - b["x"], a["y"] - b["y"])) >= 15 for a, b in combinations(discs, 2))
    page.check(".enlarge input")
    for stop in (0, 150, 280):
        page.locator(".slider input").fill(str(stop))
        assert stop <= page.locator(".outline path:not(.later)").count() <= stop + 1
        walker, view = page.locator(".walker").bounding_box(), page.locator(".view").bounding_box()
        assert 0 < walker["x"] - view["x"] < view["width"] and 0 < walker["y"] - view["y"] < view["height"]


def test_the_tour_opens_by_saying_what_the_heuristic_is_and_what_was_found(open_page):
    ran = cli("check", "--problem", "nc15136", "--cases", 4000, "--seed", 1, "--max-size", "7x7")
    page = open_page("mazefuzz-out/report.html")
    for opening in (" ".join(ran.out.split())[:600], page.inner_text("main")[:600]):
        assert (
            "two-phase heuristic is a published solution" in opening
            and "two-phase never ends on a" in opening
        )
    assert "Nothing unexpected" not in ran.out + page.inner_text("main")
    assert "✓" not in page.locator(".verdicts tbody").first.inner_text()


def repeat(page, folder):
    """Runs each command that the page prints, and returns the exit statuses."""
    page.locator("details").evaluate_all("all => all.forEach(each => { each.open = true })")
    commands = page.locator(".evidence [data-fact=repeat] dd").all_inner_texts()
    page.get_by_text("Copy the command").first.click()
    assert copied(page) == commands[0]
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    ran = [
        subprocess.run(command, shell=True, cwd=folder, env=environment, capture_output=True, text=True)
        for command in commands
    ]
    assert [each.stderr for each in ran] == [""] * len(ran)
    return {each.returncode for each in ran}


COUNT = "import sys\nprint(sys.stdin.read().count('#'))\n"
WRONG_COUNT = "import sys\nprint(min(2, sys.stdin.read().count('#')))\n"
CLASSES = {
    "built-in": (EXAMPLES / "no_way_back.py", EXAMPLES / "correct.py", ["--reference", "right.py"]),
    "problem file": (EXAMPLES / "no_way_back.py", EXAMPLES / "correct.py", ["--problem", "own.toml"]),
    "samples": (WRONG_COUNT, COUNT, ["--sample", "1.in", "--reference", "right.py"]),
}


@pytest.mark.parametrize("name", CLASSES)
def test_the_command_on_each_page_of_a_class_works_as_it_is_printed(open_page, name, tmp_path_factory):
    *programs, options = CLASSES[name]
    wrong, right = (each.read_text() if isinstance(each, Path) else each for each in programs)
    write("class/ana's #1.py", wrong), write("class/ben.py", right), write("right.py", right)
    write("1.in", "2 3\n#.#\n..#\n")
    write("own.toml", cli("problems", "nc15136").out)
    ran = cli("check", "class", *options, "--cases", 1500, "--seed", 1, "--max-size", "5x5", "--jobs", 1)
    assert ran.status == 1, ran.err
    page = open_page("mazefuzz-out/report.html")
    assert repeat(page, Path.cwd()) == {1}

    page.get_by_text("own page").first.click()
    page.wait_for_url("**/solvers/*")
    assert "ben" not in page.inner_text("main")
    home = tmp_path_factory.mktemp("student")
    page.locator("details").evaluate_all("all => all.forEach(each => { each.open = true })")
    for button in page.locator("[data-download]").all():
        with page.expect_download() as download:
            button.click()
        download.value.save_as(home / download.value.suggested_filename)
    for source, status in ((wrong, 1), (right, 0)):
        (home / "ana's #1.py").write_text(source)
        assert repeat(page, home) == {status}
