"""Bare solutions, as LeetCode's editor takes them and as their authors keep them."""

import json

import pytest
from bare_solutions import BARE, SEQUENCE
from running import outcomes
from support import ROOT, cli, described, laid_out, need, write

from mazefuzz import Maze, check
from mazefuzz.maze.text.reader import parse_case


def languages(table):
    return [pytest.param(name, marks=[pytest.mark.toolchain] * name.endswith(".kt")) for name in table]


@pytest.mark.parametrize("name", languages(BARE))
def test_a_driver_makes_every_call_in_one_process(name):
    for fresh in [True] if name.endswith(".kt") else [True, False]:
        ran = outcomes(name, BARE[name], [SEQUENCE, SEQUENCE[:1]], fresh)
        assert [each.answers for each in ran] == [(11, 23, 32), (11,)]


# Each returns the last cell, plus ten times the last of the list, plus a hundred times the number.
TYPED = {
    "a.py": "class Solution:\n    def solve(self, g: List[List[int]], at, k): return g[-1][-1] + 10 * at[1] + 100 * k",
    "a.c": "int solve(int **g, int h, int *w, int *at, int n, int k) { return g[h-1][w[h-1]-1] + 10 * at[n-1] + 100 * k; }",
    "a.cpp": "struct Solution { int solve(vector<vector<int>>& g, vector<int>& at, int k) { return g.back().back() + 10 * at[1] + 100 * k; } };",
    "a.java": "class Solution { public int solve(int[][] g, int[] at, int k) { return g[1][2] + 10 * at[1] + 100 * k; } }",
    "a.js": "class Solution { solve(g, at, k) { return g[1][2] + 10 * at[1] + 100 * k } }",
    "a.ts": "function solve(g: number[][], at: number[], k: number): number { return g[1][2] + 10 * at[1] + 100 * k }",
    "a.go": "func solve(g [][]int, at []int, k int) int { return g[1][2] + 10*at[1] + 100*k }",
    "a.rs": "impl Solution { pub fn solve(g: Vec<Vec<i32>>, at: Vec<i32>, k: i32) -> i32 { g[1][2] + 10 * at[1] + 100 * k } }",
    "a.kt": "class Solution { fun solve(g: Array<IntArray>, at: IntArray, k: Int) = g[1][2] + 10 * at[1] + 100 * k }",
}  # fmt: skip
# Each returns the code of the last cell.
LETTERS = {
    "a.c": "int solve(char **g, int h, int *w) { return g[h-1][w[h-1]-1]; }",
    "a.cpp": "struct Solution { int solve(vector<vector<char>>& g) { return g.back().back(); } };",
    "a.java": "class Solution { public int solve(char[][] g) { return g[1][2]; } }",
    "a.go": "func solve(g [][]byte) int { return int(g[1][2]) }",
    "a.rs": "impl Solution { pub fn solve(g: Vec<Vec<char>>) -> i32 { g[1][2] as i32 } }",
    "a.kt": "class Solution { fun solve(g: Array<CharArray>) = g[1][2].code }",
}


@pytest.mark.parametrize("name", languages(TYPED))
def test_a_driver_passes_typed_arguments(name):
    problem = described(
        cells="json-numbers", wall="-1", floor="0", method="solve",
        footer="[{start_row},{start_column}]\n{k}", numbers={"k": [1, 9]},
    )  # fmt: skip
    assert outcomes(name, TYPED[name], [Maze.parse("[[0,0,0],[0,0,-1]]\n[0,2]\n7", problem)])[0].answers == (
        719,
    )


@pytest.mark.parametrize("name", languages(LETTERS))
def test_a_driver_passes_letters(name):
    case = Maze.parse('[[".",".","."],[".",".","#"]]', described(cells="json-letters", method="solve"))
    assert outcomes(name, LETTERS[name], [case])[0].answers == (ord("#"),)


# Each gets a list and a list of pairs, and returns a row of letters for each of their items.
LISTS = {
    "a.py": "def solve(a, b): return [['<', 'x']] * (len(a) + len(b))",
    "a.cpp": "vector<vector<char>> solve(vector<int>& a, vector<vector<int>>& b) { return vector<vector<char>>(a.size() + b.size(), {'<', 'x'}); }",
    "a.java": "class Solution { Object solve(int[] a, int[][] b) { return Collections.nCopies(a.length + b.length, new char[] {'<', 'x'}); } }",
    "a.js": "const solve = (a, b) => [...a, ...b].map(() => ['<', 'x'])",
    "a.go": 'func solve(a []int, b [][]int) (rows [][]byte) { for len(rows) < len(a)+len(b) { rows = append(rows, []byte("<x")) }; return }',
    "a.rs": "fn solve(a: Vec<i32>, b: Vec<Vec<i32>>) -> Vec<Vec<char>> { vec![vec!['<', 'x']; a.len() + b.len()] }",
    "a.kt": 'fun solve(a: IntArray, b: Array<IntArray>) = List(a.size + b.size) { arrayOf("<", "x") }',
}  # fmt: skip


def returned_for_lists(name, source):
    problem = laid_out("json A[N]; Q * (r c)", "0 <= N, Q, A, r, c <= 9", method="solve")
    cases = [parse_case(text, problem, "case") for text in ("[]\n[]", "[7]\n[[1,2]]")]
    return [each.answers for each in outcomes(name, source, cases)]


@pytest.mark.parametrize("name", languages(LISTS))
def test_every_driver_reads_empty_lists_and_writes_json(name):
    assert returned_for_lists(name, LISTS[name]) == [("[]",), ('[["<","x"],["<","x"]]',)]


@pytest.mark.parametrize(
    ("result", "value", "answers"),
    [("double", "n + q + .5", ["0.500000", "2.500000"]), ("char *", 'n + q ? "some" : "none"', ["none", "some"])],
)  # fmt: skip
def test_c_reads_empty_lists_and_writes_more_than_whole_numbers(result, value, answers):
    source = f"{result} solve(int *a, int n, int **b, int q, int *w) {{ return {value}; }}"
    assert returned_for_lists("a.c", source) == [(answer,) for answer in answers]


# Each gets a grid of strings and a grid of letters, and returns the last row of each.
ECHOES = {
    "a.py": "def solve(a, b): return [a[-1], ''.join(b[-1])]",
    "a.cpp": "vector<string> solve(vector<string>& a, vector<vector<char>>& b) { return {a.back(), string(b.back().begin(), b.back().end())}; }",
    "a.java": "class Solution { String[] solve(String[] a, char[][] b) { return new String[] {a[1], new String(b[1])}; } }",
    "a.js": "const solve = (a, b) => [a[1], b[1].join('')]",
    "a.go": "func solve(a []string, b [][]byte) []string { return []string{a[1], string(b[1])} }",
    "a.rs": "fn solve(a: Vec<String>, b: Vec<Vec<char>>) -> Vec<String> { vec![a[1].clone(), b[1].iter().collect()] }",
    "a.kt": "fun solve(a: Array<String>, b: Array<CharArray>) = listOf(a[1], String(b[1]))",
    "a.c": "char *solve(char **a, int n, char **b, int h, int *w) { static char s[99]; sprintf(s, \"%s|%.*s\", a[n-1], w[h-1], b[h-1]); return s; }",
}  # fmt: skip


@pytest.mark.parametrize("name", languages(ECHOES))
def test_letters_that_are_part_of_json_itself_stay_letters(name):
    row = '\\"],[\\'
    problem = laid_out(
        "json A[H][W]; spaced B[H][W]", "1 <= H, W <= 9", f"A, B in '{row[:-1]}'", method="solve"
    )
    case = parse_case(f"{json.dumps([row] * 2)}\n{json.dumps([list(row)] * 2)}", problem, "case")
    expected = f"{row}|{row}" if name == "a.c" else json.dumps([row, row], separators=(",", ":"))
    assert outcomes(name, ECHOES[name], [case])[0].answers == (expected,)


@pytest.mark.parametrize(
    ("name", "source"), [("a.py", "def solve(g): g[0][0] = 1"), ("a.js", "function solve(g) { g[0][0] = 1 }")]
)
def test_a_reference_that_works_in_place_is_refused_since_it_would_agree_with_anything(name, source):
    need("node")
    sample = write("1.in", "[[0,1],[1,2]]\n")
    ran = cli("check", write(name, source), "--sample", sample, "--reference", name, "--cases", 5)
    assert ran.status == 2 and "returns nothing" in ran.err


RIGHT = (ROOT / "benchmarks/faults/bases/all_keys.py").read_text()
OWN_MAIN = "\nif __name__ == '__main__':\n    print(Solution().shortestPathAllKeys(%s))"


def test_state_that_outlives_a_call_shows_as_a_sequence_that_replays(monkeypatch):
    monkeypatch.setattr("mazefuzz.fuzz.budget._EFFORT_IN_ALL", 150)  # Shrinking is in fresh processes.
    stale = (
        RIGHT
        + "\nfirst = []\nright = Solution.shortestPathAllKeys\nSolution.shortestPathAllKeys = lambda self, grid: first.append(right(self, grid)) or first[0]"
    )
    (finding, *_) = check(
        write("a.py", stale), problem="leetcode864", cases=60, seed=0, fail_fast=True, out="out"
    ).findings
    assert len(finding.mazes) == 2 and "\n\n" in finding.input
    assert cli("replay", "a.py", finding.files[0]).status == 1
    one_at_a_time = write(
        "b.py",
        "from collections import *\nfrom typing import *\n" + RIGHT + OWN_MAIN % "open(0).read().split()",
    )
    assert [cli("replay", each, finding.files[0]).status for each in (one_at_a_time, "exact")] == [0, 0]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", "def shortestPathAllKeys(grid): return 7"),
        ("a.py", "class Vault:\n    def shortestPathAllKeys(self, grid): return 7"),
        ("a.cpp", "namespace hard { struct Vault { int shortestPathAllKeys(vector<string>&) { return 7; } }; }"),
        ("a.java", "public class Keys { class Solution { public int shortestPathAllKeys(String[] g) { return 7; } } }"),
        ("a.js", "exports.shortestPathAllKeys = (grid) => 7"),
    ],
)  # fmt: skip
def test_the_method_is_called_wherever_it_is_defined(name, source):
    assert outcomes(name, source, SEQUENCE[:1])[0].answers == (7,)


def test_a_main_that_reads_its_authors_own_format_is_ignored():
    write("a.py", "from collections import *\nfrom typing import *\n" + RIGHT + OWN_MAIN % "eval(input())")
    ran = cli("replay", "a.py", write("m.in", "@aA"), "--problem", "leetcode864")
    assert ran.status == 0 and "its method was called" in ran.out


def test_a_library_that_leetcode_supplies_is_asked_for_by_name():
    need("node")
    write("a.js", "var shortestPathAllKeys = () => new Queue().size")
    arguments = ("replay", "a.js", write("m.in", "@aA"), "--problem", "leetcode864")
    assert "@datastructures-js/queue, which is not installed" in cli(*arguments).err
    write("node_modules/@datastructures-js/queue/index.js", "exports.Queue = class { size = 1 }")
    assert cli(*arguments).status == 0
