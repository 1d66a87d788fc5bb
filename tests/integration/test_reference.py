"""The user's own reference, validator and checker say what is right."""

import json
import shutil
from pathlib import Path

import pytest
from running import READ
from support import EXAMPLES, cli, described, need, run_pytest, write
from user_solvers import ROOMS

from mazefuzz import InputError, check

TOMATOES = """
width, height = map(int, input().split())
box = {(r, c): cell for r in range(height) for c, cell in enumerate(input().split())}
ripe, green = ([place for place in box if box[place] == kind] for kind in "10")
ripe, green, days = set(ripe[:%s]), set(green), 0
while green and ripe:
    ripe = green & {near for r, c in ripe for near in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1))}
    green, days = green - ripe, days + 1
print(-1 if green else days)
"""
SAMPLED = ("--sample", "1.in", "--reference", "ref.py")
QUICK = ("--cases", 300, "--seed", 0, "--json")


@pytest.fixture
def rooms():
    write("1.in", "2 3\n.#.\n#..\n"), write("ref.py", ROOMS % 1), write("sol.py", ROOMS % 2)


def test_diagonal_neighbours(rooms):
    (finding,) = cli("check", "sol.py", *SAMPLED, *QUICK).findings
    assert (finding["input"], finding["expected"], finding["minimal"]) == ("2 2\n.#\n#.\n", "2", "proven")
    again = cli(*finding["command"].split()[-5:])
    assert again.status == 1 and "according to the reference ref.py" in again.out
    assert cli("check", write("right.py", ROOMS % 1), *SAMPLED, *QUICK).status == 0


def test_only_the_first_source():
    write("1.in", "3 2\n1 -1 0\n0 0 1\n"), write("ref.py", TOMATOES % "")
    stated = ("--layout", "W H; A[H][W]", "--where", "1 <= H, W <= 9", "--where", "-1 <= A <= 1")
    first = cli("check", write("sol.py", TOMATOES % 1), "--reference", "ref.py", *stated, *QUICK).findings[0]
    assert len(first["input"].split()) == 2 + 3 and first["minimal"] == "proven"


def test_one_visited_grid():
    need("g++")
    shutil.copytree(EXAMPLES / "contest", ".", dirs_exist_ok=True)
    result = check("one_wall.cpp", reference="brute.py", sample="1.in", where="H, W >= 1", seed=0, cases=2500)
    assert (result.findings[0].mazes[0].area, result.findings[0].assumes) == (8, [])


def test_shrink_sweep_and_replay(rooms):
    big = write("big.in", "3 4\n..#.\n..#.\n##..\n")
    assert cli("shrink", "sol.py", big, *SAMPLED, "--json").findings[0]["input"] == "2 2\n.#\n#.\n"
    swept = cli("sweep", "sol.py", *SAMPLED, "--up-to", 5, "--jobs", 1, "--json").findings[0]
    assert (swept["input"], swept["minimal"]) == ("2 2\n.#\n#.\n", "proven")
    assert [cli("replay", each, big, *SAMPLED).status for each in ("sol.py", "ref.py")] == [1, 0]


def test_the_plugin_and_the_table(rooms):
    write("pyproject.toml", '[tool.mazefuzz]\nsolvers = ["sol.py"]\nsample = "1.in"\nreference = "ref.py"\ncases = 100\ncorpus = "corpus"\n')  # fmt: skip
    assert cli("check").status == 1
    failed = run_pytest("--mazefuzz", "-k", "corpus")
    assert failed.returncode == 1 and "the reference answers 2" in failed.stdout


def test_export_takes_the_references_answers(rooms):
    assert cli("export", "tests", "sol.py", *SAMPLED, "--format", "pairs", "--cases", 100).status == 0
    assert next(Path("tests").glob("*counterexample.ans")).read_text() == "2\n"
    assert [cli("replay", each, "tests", *SAMPLED).status for each in ("sol.py", "ref.py")] == [1, 0]


def test_a_crash_of_the_reference_is_never_the_solvers_fault(rooms):
    write("ref.py", (ROOMS % 1).replace("rooms = 0", "rooms = 0; assert height * width > 4"))
    run = cli("check", "sol.py", *SAMPLED, *QUICK).run
    assert [finding["minimal"] for finding in run["findings"]] == ["local"]
    assert len("".join(run["findings"][0]["input"].split()[2:])) == 6
    assert "probably not legal" in json.dumps(run)
    write("ref.py", "input(); raise KeyError")
    assert "the reference ref.py gives no answer on it" in cli("check", "sol.py", *SAMPLED).err


def test_what_the_reference_is_too_slow_for_is_undecided(rooms):
    write("ref.py", (ROOMS % 1).replace("rooms = 0", "rooms = 0\nwhile height * width > 6: pass"))
    write("sol.py", (ROOMS % 1).replace("rooms = 0", "rooms = 9 * (height * width > 6)"))
    ran = cli("check", "sol.py", *SAMPLED, "--budget", 1.5)
    assert ran.status == 0 and "too slow" in ran.out


def test_each_input_goes_to_the_reference_once(tmp_path):
    log = tmp_path / "log"
    write("ref.py", f"def walls(rows):\n    print(rows, file=open({str(log)!r}, 'a'))\n    return 0")
    write("sol.py", "def walls(rows): return 0")
    check(
        "sol.py:walls",
        reference="ref.py:walls",
        problem=described(),
        max_size="2x3",
        cases=400,
        seed=0,
        jobs=1,
    )
    asked = log.read_text().splitlines()
    assert len(set(asked)) > 90 and len(asked) < len(set(asked)) + 10


def test_under_rules_the_reference_is_checked_too():
    write("ref.py", READ + "print(answer + (answer == 3))")
    ran = cli("check", "exact", "--reference", "ref.py", "--cases", 300, "--seed", 0)
    assert ran.status == 2 and "the reference ref.py is wrong, according to exact and dijkstra" in ran.err


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("valid.py", "raise SystemExit(42 if open(0).read().split()[1] > '2' else 43)"),
        ("valid.py:legal", "import re\ndef legal(text): return re.match('. [3-9]', text)"),
    ],
)
def test_a_validator_filters_what_is_made_and_shrunk(rooms, name, source):
    write("valid.py", source)
    ran = cli("check", "sol.py", *SAMPLED, "--validator", name, *QUICK, "--cases", 900, "--max-size", "6x6")
    assert [(each["input"][:3], each["minimal"]) for each in ran.findings] == [("2 3", "proven")]


def test_numbers_and_coordinates_are_shrunk_with_the_grid():
    problem = described(header="{height} {width} {k}\n{start_row} {start_column}", numbers={"k": [1, 1000]})
    write("s.py", "def right(rows, k, row, column): return 0\ndef wrong(rows, k, row, column): return int(k > 70 and column > 2)")  # fmt: skip
    result = check("s.py:wrong", reference="s.py:right", problem=problem, cases=400, seed=0)
    (finding,) = result.findings
    assert finding.input.startswith("1 3 71\n1 3\n") and finding.minimal == "local"


def test_answers_of_several_lines_with_a_case_number():
    write("1.in", "2\n1 2\n.#\n2 1\n#\n#\n")
    source = "walls = 0\nfor case in range(int(input())):\n    %s\n    walls += sum(input().count('#') for _ in range(int(input().split()[0])))\n    print(f'Case {case + 1}:\\n{walls} walls')"
    write("ref.py", source % "walls = 0")
    (finding,) = cli("check", write("sol.py", source % "pass"), *SAMPLED, *QUICK).findings
    assert finding["input"].startswith("2\n1 1\n#\n1 1\n") and finding["expected"].startswith(
        "Case 1:\n1 walls\nCase 2:"
    )


def test_a_method_is_found_in_the_sources():
    write("1.in", "[[0,1,0],[1,1,0]]\n2\n")
    source = "class Solution:\n    def mostWalls(self, grid, k): return min(%s, sum(map(sum, grid)))"
    write("ref.py", source % "k")
    first = cli("check", write("sol.py", source % "2"), *SAMPLED, *QUICK).findings[0]
    assert first["input"] in ("[[0,1,1,0]]\n1\n", "[[0,1],[1,0]]\n1\n")


HELPED = "def find(grid, k): return 0\nclass Solution:\n    def show(self, grid%s): return 0\n    def walls(self, grid, k): return %s"


def test_a_helper_is_not_taken_for_the_method():
    write("1.in", "[[0,1,0],[1,1,0]]\n2\n"), write("ref.py", HELPED % ("", "2"))
    assert cli("check", write("sol.py", HELPED % ("", "k")), *SAMPLED, *QUICK).status == 1
    write("ref.py", HELPED % (", k", "2"))
    assert "may be show or walls" in cli("check", write("sol.py", HELPED % (", k", "k")), *SAMPLED).err


def test_state_in_a_reference_is_not_the_solvers_fault():
    (
        write("1.in", "[[0,1,0],[1,1,0]]\n"),
        write("sol.py", "class Solution:\n    def first(self, grid): return len(grid)"),
    )
    write(
        "ref.py",
        "seen = []\nclass Solution:\n    def first(self, grid): return seen.append(len(grid)) or seen[0]",
    )
    assert cli("check", "sol.py", *SAMPLED, *QUICK).status == 0
    assert cli("check", "ref.py", "--sample", "1.in", "--reference", "sol.py", *QUICK).status == 1


def test_a_reference_shares_the_answer_pattern(rooms):
    write("ref.py", (ROOMS % 1).replace("print(", "print('Part 1:', "))
    assert cli("check", "ref.py", *SAMPLED, *QUICK, "--answer-pattern", r"1: (\d+)").status == 0


ANY_FLOOR = "def judge(given, output, answer):\n    assert given.split()[2 + int(output.split()[0])].count('.'), 'no floor there'\n"
TESTLIB = "import sys\nif __name__ == '__main__':\n    judge(*(open(name).read() for name in sys.argv[1:]))"
FLOOR_ROW = "rows = open(0).read().split()[2:]\nprint(%s)"


@pytest.mark.parametrize("checker", ["judge.py", "judge.py:judge"])
def test_a_checker_takes_any_right_answer(rooms, checker):
    write("judge.py", ANY_FLOOR + TESTLIB), write("ref.py", FLOOR_ROW % 0)
    options = (*SAMPLED, "--checker", checker, "--cases", 20, "--max-size", "3x3", "--seed", 0)
    options += ("--where", "G[H][W] == '.'")
    assert cli("check", write("last.py", FLOOR_ROW % "len(rows) - 1"), *options).status == 0
    ran = cli("check", write("half.py", FLOOR_ROW % "len(rows) // 2"), *options, "--fail-fast", "--cases", 99)
    assert ran.status == 1 and "no floor there" in ran.out and "the checker judge.py" in ran.out


def test_a_broken_checker_is_not_a_finding(rooms):
    write("judge.py", "def judge(given, output, answer): return output == answer.split()[0]")
    with pytest.raises(InputError, match=r"(?s)gives no verdict: IndexError.*there is no --reference"):
        check("sol.py", sample="1.in", checker="judge.py:judge", cases=20)


def test_a_broken_validator_proves_nothing(rooms):
    write("valid.py", "import sys\ndef legal(text): sys.exit(0 * len(text.split()[2][2]))")
    ran = cli("check", "sol.py", *SAMPLED, "--validator", "valid.py:legal")
    assert ran.status == 2 and "gives no verdict: IndexError" in ran.err
