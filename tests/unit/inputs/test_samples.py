"""Inferring the layout from samples, and what to assume about its values."""

import tomllib

import pytest
from support import cli, write

from mazefuzz.inputs.infer.layouts import find_layouts
from mazefuzz.inputs.infer.shared_properties import assume
from mazefuzz.maze.input import input_text
from mazefuzz.maze.problem_file.loader import problem_from, read_problem
from mazefuzz.maze.text.reader import parse_case

LAYOUTS = {
    "2 3/101/111": "H W; G[H][W]",
    "4 2/0001/1000": "W H; G[H][W]",
    "2 3 1/010/000": "H W K; G[H][W]",
    "3 2/1 -1 0/0 0 1": "W H; A[H][W]",
    "2 3/a b c/d e f": "H W; spaced G[H][W]",
    "2 3/1 1/2 3/.#./#..": "H W; r c; r2 c2; G[H][W]",
    "1 3/3 1/#..": "H W; c r; G[H][W]",
    "2/3 2/0 1 0/1 0 0": "K; W H; A[H][W]",
    "3/5 5 4/3 9 1/3 2 7/0": "(N; A[N][N]) until 0",
    "2/2 3/.#./#../1 2/.#": "T; T * (H W; G[H][W])",
    "2 3/.#./#../1 2/.#": "(H W; G[H][W]) until eof",
    "1163/1381/2136": "G[H][W]",
    "2 3/#.#/.../###/.#.": "H W; G[H][W]; G2[H][W]",
    "4 3 2/0 0 0 0/0 1 0 0/0 0 0 0/0 0 0 1/0 0 0 0/1 0 0 0": "W H D; A[D][H][W]",
    "6 5 3/1 2/6 5/3 3": "H W N; N * (r c)",
    "2/6 5 2/0 0/5 1/7 7 1/6 2": "T; T * (H W N; N * (r c))",
    "2 3/.#./.../2/L 3/U 1": "H W; G[H][W]; N; N * (d a)",
    "2 3/.#./.../LLRUD": "H W; G[H][W]; S[]",
    "1 2/#####/#.#.#/#####": "H W; G[2*H+1][2*W+1]",
    '[[".","+"]]/[0,0]': "json spaced G[H][W]; r c",
    "[[0,1,0],[1,1,0]]/1": "json A[H][W]; K",
}  # fmt: skip


def texts(samples):
    return {
        f"{index}.in": sample.replace("/", "\n") + "\n" for index, sample in enumerate(samples.split(" + "))
    }


def assumed(samples, *where, answers=()):
    fit, *_ = find_layouts(texts(samples))
    return {line for each in assume(fit, fit.spec.also(where), answers).all for line in each.lines}


@pytest.mark.parametrize("sample", LAYOUTS)
def test_the_layout_of_a_sample_and_the_file_that_init_prints(sample):
    (text,) = texts(sample).values()
    problem = read_problem(write("made.toml", cli("init", write("1.in", text)).out))
    assert str(problem.spec.layout) == LAYOUTS[sample]
    assert input_text(parse_case(text, problem, "1.in")) == text


@pytest.mark.parametrize(
    ("samples", "kept", "not_kept"),
    [
        ("3 4/R..I/..../.R..", ["G in '.IR'", "count(G, 'I') == 1", "count(G, 'R') == 2", "H, W >= 3"], []),
        ("1 3/A.F + 2 3/FAF/#F.", ["count(G, 'A') == 1", "count(G, 'F') >= 1", "H, W >= 1"], ["count(G, 'F') == 1", "G[1][1] == 'A'"]),
        ("2 3 1/.o./... + 1 5 3/o.o.o", ["count(G, 'o') == K"], []),
        ("3 4/####/#AB#/####", ["border(G) == '#'"], []),
        ("2 3/101/111", ["G[1][1] == '1'", "G[H][W] == '1'"], []),
        ("3/0 5 7/5 0 2/7 2 0", ["diagonal(A) == 0", "symmetric(A)", "A <= 7", "A <= 10^9"], ["distinct(A)"]),
        ("2 3/6 1 4/2 5 3", ["distinct(A)", "A >= 1"], []),
        ("2 3 4/1 4 4/2 1 3", ["A <= K"], []),
        ("4 5/1 2/...../...../...../.....", ["r, c >= 1", "r < H", "c < W"], []),
        ("4 5/4 2/...../...../...../.....", ["r <= H"], ["r < H", "r, c >= 0"]),
        ("4 5/0 2/...../...../...../.....", ["r, c >= 0", "r < H"], ["r <= H", "r, c >= 1"]),
        ("6 5 3/1 2/6 5/3 3", ["distinct(r, c)"], []),
        ("2 2/.#/#.", ["H == W"], []),
        ("3 3 2/1 1 1/1 3 2/1 2 4", ["H == W"], []),
        ("3/-WL/L-D/WD-", ["diagonal(G) == '-'", "count(G, '-') == N"], []),
        ("1 3/.1. + 1 4/..2.", ["count(G, '.') < H * W"], []),
        ("9 8 2/1 1 3 4/2 5 9 8", ["r < r2", "c < c2", "r <= r2"], []),
    ],
)  # fmt: skip
def test_what_the_samples_share_is_assumed(samples, kept, not_kept):
    lines = assumed(samples)
    assert lines >= set(kept) and lines.isdisjoint(not_kept)


def test_that_there_is_an_answer_is_assumed_unless_a_sample_has_none():
    assert "answer >= 0" in assumed("1 2/.#", answers=["4"])
    assert not any("answer" in line for line in assumed("1 2/.# + 1 3/#..", answers=["4", "-1"]))


@pytest.mark.parametrize(
    ("where", "settled"),
    [
        ("1 <= H, W <= 9", {"H, W >= 2", "H, W >= 1", "H, W <= 6", "H, W <= 100"}),
        ("H * W <= 50", {"H, W <= 6", "H, W <= 100"}),
        ("K <= 100", {"K <= H, W", "K <= 3", "K <= 10^9"}),
        ("G in '.#SG'", {"G in '.#S'"}),
        ("count(G, 'S') >= 1", {"count(G, 'S') == 1"}),
        ("G[1][1] != '#'", {"G[1][1] == '.'"}),
    ],
)
def test_a_constraint_settles_only_what_it_is_about(where, settled):
    sample = "2 3 2/.S./##."
    assert assumed(sample) - assumed(sample, where) == settled


def test_each_assumption_in_the_file_can_be_deleted():
    printed = cli("init", write("1.in", "3 4 2\n.S.o\n.#..\no...\n")).out
    table = tomllib.loads(printed)
    assumptions = table["where"][: printed.partition("# Guessed limits")[0].count('",\n')]
    assert table["format"] == 3 and len(assumptions) > 5
    for line in assumptions:
        problem_from(table | {"name": "p", "where": [each for each in table["where"] if each != line]})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (
            "3 3\n..\n.#.\n",
            'The nearest is --layout "H W; G[H][W]", which does not fit: 1.in:1:1: the header says 3 rows',
        ),
        ("3 4\n....\n.#..\n", "cannot tell the format"),
        ("3 4\n1 2 3 4\n5 6 7 8\n", "cannot tell the format"),
        ("[1,2]", "none of its arguments is a grid"),
        ('[" /","/ "]', "a space cannot be a cell"),
        ('[["#"," "],[" ","#"]]', "a space cannot be a cell"),
        ("2 3\n# #\n # \n", "a space cannot be a cell"),
        ("3 5\n#####\n#S E#\n#####\n", "a space cannot be a cell"),
    ],
)
def test_a_sample_that_fits_no_layout_is_refused(text, message):
    ran = cli("init", write("1.in", text))
    assert ran.status == 2 and message in ran.err


def test_a_layout_of_the_user_gets_its_letters_from_the_sample():
    ran = cli("init", write("1.in", "2 3\nab 7\nc 1\n"), "--layout", "N M; N * (X[] a)")
    assert "X in 'abc'" in ran.out and "a <= 7" in ran.out
    ran = cli("init", "1.in", "--layout", "N M; M * (X[] a)")
    assert ran.status == 2 and "the input ends here" in ran.err
