"""A failure that needs a guess from the samples to be false is a question, and not a finding."""

import shlex
from pathlib import Path

import pytest
from support import cli, run_pytest, write

from mazefuzz import check

READ = "h, w = map(int, input().split())\nrows = [input() for _ in range(h)]\n"
COUNT = READ + "print(sum(row.count('#') for row in rows))"
SUM = "print(sum(map(int, open(0).read().split()[2:]))%s)"
SAMPLE = "3 4\n..#.\n.#..\n....\n"


def checked(solver, *options, reference=COUNT, sample=SAMPLE, cases=600):
    write("1.in", sample), write("ref.py", reference), write("sol.py", solver)
    return cli(
        "check",
        "sol.py",
        "--reference",
        "ref.py",
        "--sample",
        "1.in",
        "--cases",
        cases,
        "--seed",
        0,
        *options,
    )


def failing_if(condition):
    return READ + f"print(-5 if {condition} else sum(row.count('#') for row in rows))"


def test_a_question_says_what_it_assumes_and_stays_out_of_the_corpus():
    ran = checked(failing_if("rows[0][0] == '#'"), "--corpus", "corpus")
    question = """It fails only if the first cell may be `#`. If the statement forbids that, add --where "G[1][1] == '.'"\n"""
    assert ran.status == 4 and question in ran.out
    assert ran.out.index("Assumed from the sample") < ran.out.index("wrong-answer")
    assert not list(Path("corpus").glob("*.in"))
    assert "<skipped" in Path("mazefuzz-out/junit.xml").read_text()
    _, *repeat = shlex.split(ran.out.partition("repeat")[2].splitlines()[0])
    assert cli(*repeat).status == 4


def test_a_constraint_settles_a_question_either_way():
    solver = failing_if("min(h, w) == 1")
    (finding,) = checked(solver, "--json").findings
    assert finding["assumes"] == ["a side may be 1"] and finding["minimal"] != "proven"
    assert checked(solver, "--where", "H, W >= 2").status == 0
    ran = checked(solver, "--where", "1 ≤ H, W ≤ 50", "--json")
    assert ran.status == 1 and ran.findings[0]["assumes"] == []


def test_a_plain_finding_is_shown_with_its_smaller_question():
    ran = checked(failing_if("'#' in rows[-1]"), "--json", "--fail-fast")
    plain, question, *_ = ran.findings
    assert ran.status == 1 and (plain["assumes"], plain["input"][:3]) == ([], "3 3")
    assert question["assumes"] and len(question["input"]) < len(plain["input"])
    assert plain["minimal"] != "proven"


@pytest.mark.parametrize(
    ("solver", "reference", "sample", "assumes"),
    [
        (SUM % " % 2**31", SUM % "", "2 3\n3 1 4\n1 5 9\n", "a value of A may be as large as"),
        (failing_if("w > 20"), COUNT, SAMPLE, "a side may be as large as 21"),
        (
            READ + "a, b = (row for row in rows for cell in row if cell == 'C')\nprint(1)",
            "print(1)",
            "2 3\nC..\n..C\n",
            "the number of `C` may be",
        ),
        (
            READ + "print(max(0, rows[1].find('#')))",
            READ + "print(rows[1].find('#'))",
            SAMPLE,
            "the answer may be -1",
        ),
    ],
)
def test_a_right_solver_under_a_promise_gets_only_questions(solver, reference, sample, assumes):
    ran = checked(solver, "--json", reference=reference, sample=sample, cases=1200)
    assert ran.status == 4 and any(each["assumes"][0].startswith(assumes) for each in ran.findings)


def test_max_size_states_the_limit_also_in_the_repeat_command():
    ran = checked(failing_if("w > 20"), "--max-size", "30x30")
    _, *repeat = shlex.split(ran.out.partition("repeat")[2].splitlines()[0])
    assert ran.status == cli(*repeat).status == 1


def test_a_reference_that_crashes_beyond_the_assumptions_is_not_blamed():
    ran = checked(COUNT, reference=READ + "assert min(h, w) > 2\n" + COUNT.removeprefix(READ))
    assert ran.status == 0 and "gave no answer" not in ran.out


def test_the_api_and_pytest_tell_a_question_from_a_failure():
    write("1.in", SAMPLE), write("ref.py", COUNT), write("sol.py", failing_if("h == 1"))
    result = check("sol.py", reference="ref.py", sample="1.in", cases=600, seed=0)
    assert [(each.assumes, each.fails) for each in result.findings] == [(["a side may be 1"], False)]
    table = '[tool.mazefuzz]\nsolvers = ["sol.py"]\nreference = "ref.py"\nsample = "1.in"\ncases = 600\nseed = 0\n'
    write("pyproject.toml", table)
    assert "1 xfailed" in run_pytest("--mazefuzz").stdout
    write("pyproject.toml", table + 'where = "H, W >= 1"')
    assert "1 failed" in run_pytest("--mazefuzz").stdout
