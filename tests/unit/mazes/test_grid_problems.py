"""The ways in which a user can name a built-in problem."""

import re

import pytest
from support import ROOT, cli

from mazefuzz import InputError
from mazefuzz.maze.problem_file.loader import builtin_names, load_problem


@pytest.mark.parametrize(
    ("given", "name"),
    [
        ("https://leetcode.com/problems/rotting-oranges/description/?envType=daily", "leetcode994"),
        ("acmicpc.net/problem/2206", "boj2206"),
        ("http://acm.hdu.edu.cn/showproblem.php?pid=1242", "hdu1242"),
        ("https://atcoder.jp/contests/abc176/tasks/abc176_d?lang=en", "abc176d"),
        ("https://adventofcode.com/2021/day/15#part2", "aoc2021-15"),
        ("LeetCode 1293", "leetcode1293"),
    ],
)
def test_a_problem_by_its_address(given, name):
    assert load_problem(given).name == name


@pytest.mark.parametrize(
    ("given", "hint"),
    [
        ("https://www.acmicpc.net/problem/22060", "no built-in problem is at"),
        ("lc994", "Did you mean leetcode994?"),
        ("1194", "Did you mean boj1194 or cses1194?"),
        ("rotting oranges", "Did you mean leetcode994?"),
        ("abc176", "Did you mean abc176d?"),
    ],
)
def test_the_nearest_name_is_suggested(given, hint):
    with pytest.raises(InputError, match=re.escape(hint)):
        load_problem(given)


def test_the_listing_and_the_manual_have_every_problem():
    listed, manual = cli("problems").out, (ROOT / "docs/problems.md").read_text()
    assert all(f"\n{name} " in listed and f"`{name}`" in manual for name in builtin_names())
    assert "# A case is a line `width height`" in cli("problems", "boj7576").out
