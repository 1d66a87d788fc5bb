"""The commands, on problems that a layout describes."""

import random
import subprocess
import sys
from pathlib import Path

import pytest
from layouts import LARGE_SPECS, SPECS
from support import cli, laid_out, need, write

from mazefuzz import InputError, Maze, check, solve
from mazefuzz.fuzz.space_table import space_of
from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.maze.input import input_text
from mazefuzz.maze.text.reader import parse_case
from mazefuzz.reports.package.layout_validator import layout_validator

QUERIES = """format = 3
layout = "H W Q; A[H][W]; Q * (r c)"
where = ["1 <= H, W <= 20", "1 <= Q <= 9", "0 <= A <= %s", "1 <= r <= H", "1 <= c <= W"]
"""
ROW_SUMS = """h, w, q = map(int, input().split())
a = [list(map(int, input().split())) for _ in range(h)]
for _ in range(q):
    r, c = map(int, input().split())
    print(%s)
"""
GENERATOR = "import random, sys\nrandom.seed(sys.argv[1])\n"


@pytest.fixture
def queries():
    write("p.toml", QUERIES % 1), write("ref.py", ROW_SUMS % "sum(a[r - 1][:c])")
    write("sol.py", ROW_SUMS % "sum(a[r - 1][:min(c, 1)])")
    return "--problem", "p.toml", "--reference", "ref.py"


def test_a_narrow_range_is_proven_and_a_wide_one_never(queries):
    ran = cli("check", "sol.py", *queries, "--cases", 500, "--seed", 0)
    assert ran.status == 1 and "on 1×2 with 2 more values" in ran.out and "proven" in ran.out
    assert "listed cells (B = r c, from 1)" in ran.out and "0 B1" in ran.out
    assert "A darker cell has a larger number" in Path("mazefuzz-out/report.html").read_text()
    write("p.toml", QUERIES % "10^9")
    (finding,) = cli("check", "sol.py", *queries, "--cases", 500, "--seed", 0, "--json").findings
    assert finding["input"] == "1 2 1\n0 1\n1 2\n" and finding["minimal"] == "local"
    assert finding["why_not_proven"] == "A has too many values to try them all"


def test_shrink_replay_and_generate(queries):
    big = write("big.in", "2 3 2\r\n1 1 1\r\n1 0 1\r\n1 1\r\n2 3")
    assert cli("replay", "sol.py", big, *queries).status == 1
    assert (
        cli("shrink", "sol.py", big, *queries, "--cases", 1, "--json").findings[0]["input"]
        == "1 2 1\n0 1\n1 2\n"
    )
    assert cli("generate", "--problem", "p.toml", "--size", "2x3", "--count", 5, "--out", "made").status == 0
    assert [path.read_text()[:4] for path in Path("made").glob("*.in")] == ["2 3 "] * 5
    assert cli("replay", "ref.py", "made", *queries).status == 0


def test_a_sweep_counts_every_input_and_resumes(queries):
    options = (*queries, "--up-to", 4, "--checkpoint", "saved", "--json")
    census = cli("sweep", "sol.py", *options).run["census"]
    # 1×1 has 2 inputs. 1×2 and 2×1 have 4 grids each, with 2 cells to ask for.
    assert (census["mazes"], census["failures"]) == (18, {"wrong-answer": 2})
    write("p.toml", QUERIES % "10^9")
    ran = cli("sweep", "sol.py", *queries, "--up-to", 4)
    assert ran.status == 2 and "too many values" in ran.err


def test_an_exported_package_has_a_validator_for_the_layout(queries):
    ran = cli("export", "out", "sol.py", *queries, "--cases", 200)
    assert ran.status == 0 and "sol.py: defeated by" in ran.out
    for path in Path("out/data").rglob("*.in"):
        done = subprocess.run([sys.executable, "out/input_validators/validate.py"], input=path.read_bytes())
        assert done.returncode == 42


@pytest.mark.parametrize("name", SPECS | LARGE_SPECS)
def test_the_exported_validator_accepts_exactly_what_the_writer_writes(name, monkeypatch):
    problem, choose = laid_out(*(SPECS | LARGE_SPECS)[name]), random.Random(0)
    space, program = space_of(problem), compile(layout_validator(problem.spec, False), "validator", "exec")
    verdicts = set()
    for seed in range(80):
        text = input_text((space.plain(space.clamp(3, 3), SeededChoices(seed)),))
        at = choose.randrange(len(text))
        text = (
            text[:at]
            + choose.choice(["", " ", "\n", "0", "2", ".", text[at]])
            + text[at + choose.randrange(2) :]
        )
        try:
            is_legal = input_text(parse_case(text, problem, "f")) == text
        except InputError:
            is_legal = False
        with write("given", text).open() as given, pytest.raises(SystemExit) as ending:
            monkeypatch.setattr(sys, "stdin", given)
            exec(program, {})
        assert (ending.value.code == 42) == is_legal, text
        verdicts.add(is_legal)
    assert verdicts == {True, False}


def test_answers_may_differ_within_the_tolerance():
    write("ref.py", "print(int(input()) / 3)"), write("sol.py", "print('%.4f' % (int(input()) / 3))")
    options = (
        "check",
        "sol.py",
        "--reference",
        "ref.py",
        "--layout",
        "N",
        "--where",
        "1 <= N <= 1000",
        "--cases",
        50,
    )
    assert [cli(*options, "--tolerance", error).status for error in (1e-3, 1e-6)] == [0, 1]


def test_a_function_gets_the_arrays_and_then_the_other_values():
    def wrong(rows, cells, k):
        return k * (len(cells) < 2)

    result = check(
        wrong,
        reference=lambda rows, cells, k: k,
        layout="N K Q; G[N][N]; Q * (r c)",
        where=["1 <= N, K, Q <= 3", "G in '.'", "1 <= r, c <= N"],
        cases=100,
    )
    assert result.findings[0].input == "1 1 2\n.\n1 1\n1 1\n" and result.findings[0].maze.values["Q"] == 2


def test_maze_rules_go_with_a_layout():
    keys = {"wall": "#", "floor": ".", "start": "S", "exit": "G", "walls_to_break": "K"}
    where = ("1 <= R, C <= 9", "R * C <= 40", "0 <= K <= 2", "count(M, '#') <= 3")
    problem = laid_out("C R K; M[R][C]", *where, "M in '.#SG'", **keys)
    assert [solve(Maze.parse(f"3 1 {k}\nS#G", problem)) for k in (0, 1)] == [-1, 2]
    (finding,) = check(lambda rows, k: 1, problem=problem, cases=300, seed=0, fail_fast=True).findings
    assert finding.maze.area == 3 and finding.input.count("#") <= 3
    assert not check(
        lambda rows, k: "".join(rows).count("#") > 3 or solve(Maze(rows, problem, K=k)),
        problem=problem,
        cases=100,
    ).findings


def test_a_generator_makes_the_inputs_and_a_layout_shrinks_them():
    write(
        "gen.py",
        GENERATOR + "n = random.randint(2, 9)\nprint(n)\nprint(*sorted(random.choices(range(1, 50), k=n)))",
    )
    write("ref.py", "input()\nprint(max(map(int, input().split())))")
    options = ("--generator", "gen.py", "--reference", "ref.py", "--cases", 20, "--seed", 0, "--json")
    assert cli("check", write("last.py", "input()\nprint(input().split()[-1])"), *options).status == 0
    ran = cli("check", write("first.py", "input()\nprint(input().split()[0])"), *options)
    (finding,) = ran.findings
    assert ran.status == 1 and finding["input"] == "2\n1 2\n" and finding["minimal"] != "proven"


def test_a_generator_whose_inputs_fit_no_layout_is_still_judged_and_saved():
    write(
        "gen.py",
        "import random\ndef make(seed):\n    random.seed(seed)\n    return '(' * random.randint(1, 5) + ' x' * random.randint(1, 9) + '\\nend' * random.randint(0, 3)",
    )
    (
        write("ref.py", "print(open(0).read().count('x'))"),
        write("sol.py", "print(min(4, open(0).read().count('x')))"),
    )
    options = ("--generator", "gen.py:make", "--reference", "ref.py")
    ran = cli("check", "sol.py", *options, "--cases", 30, "--seed", 0)
    assert ran.status == 1 and "No layout fits" in ran.out
    assert cli("replay", "sol.py", "mazefuzz-out", *options).status == 1


@pytest.mark.parametrize(
    ("body", "message"),
    [("raise KeyError(1)", "KeyError: 1"), ("", "it made no input"), ("print(0)", "N is 0, which breaks")],
)
def test_a_broken_generator_stops_the_run(body, message):
    options = ("--generator", write("gen.py", body), "--layout", "N", "--where", "1 <= N <= 9")
    ran = cli("check", write("sol.py", "print(input())"), *options, "--cases", 5)
    assert ran.status == 2 and message in ran.err


def test_without_a_reference_crashes_are_found_and_answers_are_not_judged():
    write("1.in", "2 3\n.#.\n...\n")
    ran = cli("check", write("any.py", "print(len(open(0).read()))"), "--sample", "1.in", "--cases", 100)
    assert ran.status == 0 and "Answers were not judged" in ran.out and "no fault found" not in ran.out
    ran = cli(
        "check",
        write("crash.py", "print(open(0).read().split()[3].index('.'))"),
        "--sample",
        "1.in",
        "--cases",
        300,
    )
    assert ran.status == 1 and "crash (ValueError)" in ran.out


def test_without_a_reference_the_sanitizers_run():
    need("gcc")
    source = '#include <stdio.h>\nint a[5], n;\nint main() { scanf("%d", &n); printf("%d\\n", a[n]); }'
    ran = cli("check", write("sol.c", source), "--layout", "N", "--where", "0 <= N <= 5", "--cases", 20)
    assert ran.status == 1 and "sol.c:3" in ran.out


def test_only_a_generators_own_input_is_run_again():
    total = "rows = [list(map(int, line.split())) for line in open(0)][1:]\nprint(sum(%s for row in rows))"
    write(
        "gen.py",
        "import random, sys\nrandom.seed(sys.argv[1])\nh, w = random.randint(2, 4), random.randint(2, 5)\nprint(h, w)\nfor _ in range(h): print(*sorted(random.choices(range(1, 99), k=w)))",
    )
    (
        write("ref.py", total % "max(row)"),
        write("right.py", total % "row[-1]"),
        write("wrong.py", total % "row[-1] % 64"),
    )
    options = (
        "--reference",
        "ref.py",
        "--generator",
        "gen.py",
        "--cases",
        5,
        "--seed",
        1,
        "--corpus",
        "corpus",
    )
    ran = cli("check", "wrong.py", *options)
    assert ran.status == 1 and "use the generator's own: corpus/" in ran.out
    assert cli("check", "right.py", *options).status == 0
    assert cli("replay", "wrong.py", "corpus", *options[:4]).status == 1


def test_a_reference_that_fails_on_most_inputs_means_a_wrong_layout():
    write("1.in", "3\n1\n2 3\n4 5 6\n")
    write(
        "ref.py",
        "n = int(input())\nrows = [input().split() for _ in range(n)]\nprint(sum(int(row[at]) for at, row in enumerate(rows)) + int(rows[2][2]))\nassert [len(row) for row in rows] == list(range(1, n + 1))",
    )
    ran = cli("check", "ref.py", "--reference", "ref.py", "--sample", "1.in", "--cases", 300, "--seed", 1)
    assert ran.status == 2 and "the assumed layout is wrong" in ran.out


def test_a_constraint_rules_out_a_layout_without_its_names():
    write("1.in", "3 4 2\n1 2 3 4\n5 6 7 8\n9 1 2 3\n1 1 2 2\n2 1 3 4\n"), write("ref.py", "print(1)")
    ran = cli("init", "1.in", "--reference", "ref.py", "--where", "1 <= r <= r2 <= H")
    assert ran.status == 0 and "(r c r2 c2)" in ran.out


def test_decimals_in_a_sample_are_refused_by_name():
    ran = cli("init", write("1.in", "1 3\n0.5 1.25 2.0\n"))
    assert ran.status == 2 and "1.in:2: 0.5 is not a whole number" in ran.err
