"""`fix`, and the fix that `check` suggests."""

import subprocess
from pathlib import Path

import pytest
from support import EXAMPLES, MAZEFUZZ, PYTHON_BFS, cli, need, write

# The search ends once it has run every maze, so the budget is only a limit.
SMALL = ("--seed", 1, "--max-size", "4x5", "--budget", 150)
MISTAKES = {
    "py": ("python3", "cell + 1", "cell + 2"),
    "c": ("gcc", "cells[at] == to", "cells[at] != to"),
    "cpp": ("g++", "'D' && !key", "'D' && key"),
    "java": ("javac", "dist[state] + 1", "dist[state] + 2"),
    "js": ("node", "at + 1", "at"),
    "go": ("go", "e.steps + 1", "e.steps"),
    "rs": ("rustc", "steps + 1", "steps + 2"),
}


def mutant(suffix):
    tool, right, wrong = MISTAKES[suffix]
    need(tool)
    text = (EXAMPLES / f"correct.{suffix}").read_text()
    assert right in text
    return text.replace(right, wrong, 1)


def git_apply(patch, folder="."):
    subprocess.run([need("git"), "-C", folder, "apply"], input=patch.encode(), check=True)


@pytest.mark.parametrize("suffix", MISTAKES)
def test_fix_prints_a_patch_that_repairs_a_mutant_and_leaves_the_file_alone(suffix):
    file = write(f"src/sol.{suffix}", text := mutant(suffix))
    ran = cli("fix", file, *SMALL, NO_COLOR="1")
    assert ran.status == 1 and "makes it pass all" in ran.err, ran.err
    assert file.read_text() == text and list(file.parent.iterdir()) == [file]
    git_apply(ran.out)
    assert cli("check", file, "--seed", 2, "--cases", 1000, "--max-size", "8x8").status == 0


def test_the_patch_keeps_crlf_a_foreign_comment_and_a_missing_last_newline():
    right = f"# coding: gbk\n# 迷宫{PYTHON_BFS}".rstrip().replace("\n", "\r\n").encode("gbk")
    file = write("my sol.py", right.replace(b'!= "W"', b'== "W"'))
    command = [*MAZEFUZZ, "fix", "my sol.py:solve", *map(str, SMALL), "--budget=40"]
    subprocess.run(
        [need("git"), "apply"], input=subprocess.run(command, capture_output=True).stdout, check=True
    )
    assert file.read_bytes() == right


def test_a_link_to_another_folder_gets_a_patch_for_that_folder(monkeypatch):
    real = write("there/sol.py", mutant("py")).resolve()
    Path("here").mkdir()
    monkeypatch.chdir("here")
    Path("link.py").symlink_to(real)
    ran = cli("fix", "link.py", *SMALL, NO_COLOR="1")
    assert f"git -C {real.parent} apply" in ran.err
    git_apply(ran.out, real.parent)
    assert real.read_text() == (EXAMPLES / "correct.py").read_text()


def test_loops_in_macros_are_edited():
    need("g++")
    macro = "#define rep(i, n) for (int i = 0; i < (n); i++)\nusing namespace"
    text = (EXAMPLES / "correct.cpp").read_text().replace("using namespace", macro)
    text = text.replace("for (int i = 0; i < 4; i++)", "rep(i, 4)").replace(
        "for (int c = 0; c < w; c++)", "rep(c, w)"
    )
    write("sol.cpp", text.replace("y = r + dr[i]", "y = r + dc[i]"))
    assert cli("fix", "sol.cpp", *SMALL, "--json").findings[0]["fix"]["after"] in text.splitlines()


def test_a_question_gets_no_fix_that_only_moves_its_limit():
    count = "import sys\nrows = sys.stdin.read().split()[2:]\n{}print(''.join(rows).count('#'))\n"
    write("right.py", count.format("")), write("1.in", "3 3\n#.#\n..#\n...\n")
    write("sol.py", count.format("([0] * 11)[len(rows[0])]\n"))
    ran = cli(
        "fix", "sol.py", "--sample", "1.in", "--reference", "right.py", "--seed", 1, "--budget", 16, "--json"
    )
    (question, *_) = ran.findings
    assert question["assumes"] and not (question["fix"] and "12" in question["fix"]["after"])


def test_check_suggests_the_fix_and_a_class_shows_its_line():
    write("class/ana.py", mutant("py"))
    ran = cli("check", "class", *SMALL, "--json")
    fix = ran.findings[0]["fix"]
    lines = (EXAMPLES / "correct.py").read_text().splitlines()
    assert fix["after"] == lines[fix["line"] - 1] != fix["before"] and fix["passed"] >= 1464
    write("class/ben.py", "print(")
    assert f"fix line {fix['line']}" in " ".join(cli("check", "class", *SMALL).out.split())


def test_an_edit_that_passes_only_the_counterexample_is_not_offered():
    write("sol.py", "print(-1)\n")
    ran = cli("fix", "sol.py", *SMALL, NO_COLOR="1")
    assert (
        (ran.status, ran.out) == (1, "")
        and "No fix was found among" in ran.err
        and "Time ran out" not in ran.err
    )
    assert "edit" not in cli("check", "sol.py", *SMALL).out


def test_fix_refuses_what_it_cannot_edit():
    write("sol.py", "import subprocess\n" + mutant("py"))
    write("wide.py", mutant("py").encode("utf-16"))
    for solver, message in (
        ("sol.py", "line 1 may"),
        ("wide.py", "UTF-16"),
        ("two-phase", "not a source file"),
    ):
        ran = cli("fix", solver, *SMALL, NO_COLOR="1")
        assert (ran.status, ran.out) == (2, "") and message in ran.err
