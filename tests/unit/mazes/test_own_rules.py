"""Rules that a user writes in Python."""

import pytest
from horse_problem import PROBLEM, write_horse_problem
from support import EXAMPLES, cli, write

from mazefuzz import solve

RULES = EXAMPLES / "rules"


def test_the_examples_give_their_statements_answers():
    assert solve("#####/#..E#/#S..#/#####", RULES / "reindeer.toml") == 1003
    assert solve("#####/#E.S#/#####", RULES / "reindeer.toml") == 2002
    assert solve("[[0,0,0]]/[0,0]/[0,1]", RULES / "ball.toml") == -1


def test_own_rules_can_add_to_the_files_mechanics():
    problem = write_horse_problem()
    grid = "/4 4/0 0 0 0/1 0 0 0/0 0 1 0/0 1 0 0"
    assert [solve(f"{k}{grid}", problem) for k in range(3)] == [6, 4, 2]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("yield state, 1 // 0", "the rules in own.py:4 failed: ZeroDivisionError"),
        ("yield state, -1", "a whole cost from 0"),
        ("yield (0, 1), 1", "must be a mazefuzz.State"),
        ("yield State(5, 5), 1", "outside the 1×2 grid"),
        ("yield State(0, 1, []), 1", "unhashable"),
        ("yield (", "SyntaxError"),
        ("pass\ndel Own.moves", "overrides none of"),
        ("pass\nOwn = 3", "has no class Own that derives from mazefuzz.Rules"),
    ],
)
def test_faulty_rules_are_bad_input(body, cause):
    write("own.py", f"from mazefuzz import Rules, State\nclass Own(Rules):\n    def moves(self, state):\n        {body}\n")  # fmt: skip
    ran = cli("solve", "--problem", write("p.toml", PROBLEM), stdin="1 2\n00\n")
    assert ran.status == 2 and cause in ran.err
