"""What a reference's empty output and its crash mean, and which checkers and paths are understood."""

import shutil
from pathlib import Path

import pytest
from support import EXAMPLES, cli, described, write

from mazefuzz import Maze, assert_solves
from mazefuzz.maze.problem_file.loader import load_problem

READ = "import sys\nrows = sys.stdin.read().split()[2:]\nones = [at for at, cell in enumerate(''.join(rows)) if cell == '1']\n"
LISTS = READ + "print(*ones)"
PROBLEM = 'format = 2\nheight = [1, 3]\nwidth = [1, 3]\ngoal = "none"\nwall = "1"\nfloor = "0"\n'


def checked(solver, reference, *arguments):
    (
        write("1.in", "2 3\n101\n000\n"),
        write("p.toml", PROBLEM),
        write("sol.py", solver),
        write("brute.py", reference),
    )
    arguments = arguments or ("--sample", "1.in")
    return cli(
        "check", "sol.py", "--reference", "brute.py", *arguments, "--cases", 200, "--seed", 1, "--json"
    )


@pytest.mark.parametrize(
    ("solver", "fault"),
    [
        (LISTS, None),
        (READ + "for at in ones: print(at)", None),
        (READ + "print(ones[0], *ones[1:])", ("crash", "IndexError")),
        (READ + "print(*ones or [0])", ("wrong-answer", "different")),
        (READ + "print(*ones * (len(ones) > 1))", ("bad-output", "empty")),
    ],
)
def test_empty_output_is_an_answer(solver, fault):
    ran = checked(solver, LISTS, "--problem", "p.toml")
    assert [(each["kind"], each["variant"]) for each in ran.findings] == ([fault] if fault else [])
    assert ran.run["coverage"]["undecided"] == 0


def test_a_reference_that_never_prints_is_refused():
    ran = checked(LISTS, READ)
    assert ran.status == 2 and "prints nothing" in ran.err
    assert "prints nothing" in checked(READ, READ).run["errors"][0]


def test_a_reference_that_always_returns_none_is_no_pass():
    write("1.in", "2 3\n101\n000\n"), write("f.py", "def one(rows): print(1)\ndef two(rows): print(2)")
    ran = cli("check", "f.py:one", "--reference", "f.py:two", "--sample", "1.in", "--cases", 100)
    assert ran.status == 2 and "returns None" in ran.out


def test_a_reference_that_seldom_prints_is_trusted():
    write("p.toml", PROBLEM.replace("3]", "99]")), write("1.in", "1 20\n" + "1" * 20)
    write("rare.py", READ + "print(*ones[19:20])")
    assert cli("replay", "rare.py", "1.in", "--reference", "rare.py", "--problem", "p.toml").status == 0


CRASHES = READ + "assert len(ones) != 3\nprint(len(ones))"


def test_a_crash_of_the_reference_means_illegal_where_nothing_else_says():
    crashes = READ + "assert ones != [0, 1]\nprint(len(ones))"
    ran = checked(crashes, crashes)
    assert ran.status == 0 and "probably not legal" in " ".join(ran.run["notes"])


@pytest.mark.parametrize(
    "arguments", [("--problem", "p.toml"), ("--sample", "1.in", "--validator", "v.py:legal")]
)
def test_a_crash_of_the_reference_on_a_legal_input_is_no_pass(arguments):
    write("v.py", "def legal(text): pass")
    ran = checked(CRASHES, CRASHES, *arguments)
    assert (
        ran.status == 2
        and "fails on some legal inputs" in ran.run["errors"][0]
        and "AssertionError" in ran.run["errors"][0]
    )


@pytest.mark.parametrize(("folder", "keeps_fast_path"), [("my-packages", True), ("site-packages", False)])
def test_state_in_a_module_of_the_reference_is_not_held_against_anyone(folder, keeps_fast_path):
    write(f"{folder}/counter.py", "seen = []")
    reference = f"import sys; sys.path.append({str(Path(folder).absolute())!r})\nimport counter\n{READ}counter.seen += ones\nprint(len(counter.seen))"
    ran = checked(READ + "print(len(ones))", reference, "--problem", "p.toml", "--max-size", "2x2")
    assert ran.status == 0 and bool(ran.run["notes"]) != keeps_fast_path


KATTIS = """import sys
given, answer, feedback = sys.argv[1:]
if int(open("/dev/stdin").read()) % 2 == int(open(answer).read()) % 2:
    sys.exit(42)
open(feedback + "judgemessage.txt", "w").write("the parity differs")
sys.exit(43)
"""
TESTLIB = """import sys
given, output, answer = sys.argv[1:]
if int(open(output).read()) % 2 != int(open(answer).read()) % 2:
    print("{words}the parity differs", file=sys.stderr)
    sys.exit({rejects})
sys.exit({accepts})
"""


@pytest.mark.parametrize(
    "checker",
    [
        KATTIS,
        TESTLIB.format(words="partially correct (0) ", rejects=0, accepts=0),
        TESTLIB.format(words="", rejects=43, accepts=42),
    ],
)
@pytest.mark.parametrize("more", [2, 1])
def test_a_checker_is_called_and_understood_in_its_own_convention(checker, more):
    write("checker.py", checker), write("p.toml", PROBLEM), write("1.in", "1 1\n1\n")
    write("sol.py", READ + f"print(len(ones) + {more})"), write("brute.py", READ + "print(len(ones))")
    ran = cli(
        "replay",
        "sol.py",
        "1.in",
        "--problem",
        "p.toml",
        "--reference",
        "brute.py",
        "--checker",
        "checker.py",
    )
    assert (ran.status, "the parity differs" in ran.out) == ((0, False) if more == 2 else (1, True))


def test_our_own_exported_output_validator_serves_as_a_checker():
    assert cli("export", "package", "--problem", "cses1193", "--max-size", "3x3", "--seed", 1).status == 0
    (checker,) = Path("package/output_validators").rglob("*.py")
    write("1.in", "2 2\nA.\n.B\n")
    statuses = [
        cli(
            "replay",
            write("sol.py", f"input(); print('YES 2 {path}')"),
            "1.in",
            "--problem",
            "cses1193",
            "--checker",
            checker,
        ).status
        for path in ("RD", "DR", "RR")
    ]
    assert statuses == [0, 0, 1]


@pytest.mark.parametrize(
    ("problem", "rows", "path", "complaint"),
    [
        ("ball", ["S..", "..E"], [(0, 0), (0, 2), (1, 2)], None),
        ("ball", ["S..", "..E"], [(0, 0), (0, 1), (0, 2), (1, 2)], None),
        (
            "ball",
            ["S..", "..E"],
            [(0, 0), (0, 1), (1, 1), (1, 2)],
            "step 1 goes from row 0, column 0 to row 0, column 1",
        ),
        ("ball", ["S..", "..E"], [(0, 2), (1, 2)], "does not begin at the start"),
        ("ball", ["S..", "..E"], [(0, 0), (0, 2)], "does not end at a goal"),
        ("turns", ["S.", ".E"], [(0, 0), (0, 1), (1, 1)], None),
        ("turns", ["S.", ".E"], [(0, 0), (1, 0), (1, 1)], "answers 2002, but a path of cost 1002 exists"),
    ],
)
def test_a_path_is_judged_by_the_users_own_rules(problem, rows, path, complaint):
    shutil.copytree(EXAMPLES / "rules", ".", dirs_exist_ok=True)
    rules = {"ball": "ball.py:Ball", "turns": "reindeer.py:Reindeer"}[problem]
    maze = Maze(rows, load_problem(described(start="S", exit="E", rules=rules)))
    if complaint:
        with pytest.raises(AssertionError, match=complaint):
            assert_solves(lambda _: path, maze)
    else:
        assert_solves(lambda _: path, maze)
