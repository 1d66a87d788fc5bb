"""Limits, sanitizers and libraries are those of the problem's judge."""

import pytest
from running import outcome
from support import cli, described, need, write

from mazefuzz import InputError, Maze
from mazefuzz.maze.online_judges import ALL_LANGUAGES, online_judges
from mazefuzz.maze.problem_file.loader import builtin_problems, load_problem
from mazefuzz.runner.build.toolchain import Toolchain
from mazefuzz.runner.languages import load_languages
from mazefuzz.runner.limits import UNKNOWN_LANGUAGE, limits_for
from mazefuzz.runner.options import RunOptions


def limits(problem, language, **options):
    options = RunOptions(**options)
    languages = load_languages(options.languages) | {"command": UNKNOWN_LANGUAGE}
    found = limits_for(load_problem(problem), languages[language], options)
    return found.seconds, found.resident


@pytest.mark.parametrize(
    ("problem", "language", "seconds", "megabytes"),
    [
        ("boj2178", "cpp", 1, 192),
        ("boj2178", "go", 3, 192 + 512),
        ("boj2178", "rust", 1, 192 + 16),
        ("boj2178", "python", 5, 2 * 192 + 32),
        ("boj2178", "command", 5, 192 + 512),
        ("boj1261", "python", 1, 2 * 128 + 32),
        ("boj1261", "go", 1, 128 + 512),
        ("hdu1242", "java", 2, 64 + 256),
        ("hdu1242", "python", 1, 64 + 32),
        ("hdu1885", "java", 3, 64 + 256),
        ("nc15136", "cpp", 2, 256),
        ("nc15136", "go", 4, 512),
        ("cses1193", "python", 1, 512 + 32),
    ],
)
def test_allowances(problem, language, seconds, megabytes):
    assert limits(problem, language) == (seconds, megabytes)


def test_without_a_judge_the_generous_figures_hold():
    assert limits(described(), "python") == (8, 544) and limits(described(), "command") == (8, 768)
    assert limits("boj1261", "python", is_trusted=True)[0] == 5


def test_the_users_own_figures_win():
    assert limits("boj1261", "python", languages={"python": {"time_factor": 7}})[0] == 7
    assert limits("boj2178", "go", time_limit=9, memory_limit=64) == (9, 64)


def test_each_built_in_problem_names_a_judge_that_has_a_source():
    from_a_judge = [problem for problem in builtin_problems() if problem.name != "octile"]
    assert all(online_judges()[problem.judge].source for problem in from_a_judge)
    named = {name for judge in online_judges().values() for name in (*judge.allowances, *judge.sanitizers)}
    assert named <= {ALL_LANGUAGES, *load_languages({})}


@pytest.mark.parametrize("keys", [{"judge": "nowhere"}, {"allowances": {"go": {"time": 2}}}])
def test_a_wrong_judge_or_allowance_is_refused(keys):
    with pytest.raises(InputError, match=f"{next(iter(keys))}: must be"):
        described(**keys)


@pytest.mark.parametrize(
    ("problem", "rows", "offers_pypy"), [("boj2178", ["11", "11"], True), ("hdu1242", ["ra"], False)]
)
def test_a_python_timeout_mentions_pypy_where_the_judge_has_it(problem, rows, offers_pypy):
    result = outcome("a.py", "while True: pass", [Maze(rows, problem)], time_limit=0.2)
    assert result.failure == "timeout" and ("PyPy" in result.detail) == offers_pypy


BEFORE_THE_ROW = (
    "int orangesRotting(int **grid, int height, int *widths) { volatile int cell = grid[0][-1]; return 0; }"
)
ORANGES = [Maze(["2"], "leetcode994")]


def test_leetcode_runs_c_under_the_address_sanitizer():
    assert outcome("a.c", BEFORE_THE_ROW, ORANGES).cause.startswith("heap-buffer-overflow")
    assert outcome("a.c", BEFORE_THE_ROW, ORANGES, is_trusted=True).answers == (0,)


def test_a_sanitizer_that_is_missing_is_mentioned(monkeypatch):
    need("gcc")
    monkeypatch.setattr(Toolchain, "can_link_with", lambda *_: False)
    ran = cli("replay", write("a.c", BEFORE_THE_ROW), write("a.in", "[[2]]"), "--problem", "leetcode994")
    assert ran.status == 0 and "may pass here and fail there" in ran.out


def test_a_library_of_the_judges_is_named():
    need("g++")
    ran = cli("check", write("a.cpp", "#include <atcoder/all>\nint main() {}"), "--problem", "abc007c")
    assert "ac-library, which AtCoder supplies" in ran.err and "--flags=-I" in ran.err


def test_uthash_is_included_automatically_as_on_leetcode():
    source = "struct cell { UT_hash_handle hh; };\nint orangesRotting(int **grid, int height, int *widths) { return 0; }"
    with pytest.raises(InputError, match="uthash, which LeetCode supplies"):
        outcome("a.c", source, ORANGES)
    write("vendor/uthash.h", "typedef int UT_hash_handle;")
    assert outcome("a.c", source, ORANGES, flags="-Ivendor").answers == (0,)
