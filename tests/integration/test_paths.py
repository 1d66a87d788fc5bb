"""An answer may be a path, and any good one will do."""

import pytest
from labyrinth import CELLS, LABYRINTH, MOVES, PROBLEM
from support import EXAMPLES, cli, described, write

from mazefuzz import Maze, assert_solves, check


@pytest.mark.parametrize(
    ("keys", "printed", "message"),
    [
        (MOVES, "YES 3 RRD", ""),
        (MOVES, "YES 3 DRR", "step 2 enters the wall at row 2, column 2"),
        (MOVES, "YES 3 URR", "step 1 leaves the maze"),
        (MOVES, "YES 2 RR", "does not end at an exit, but at row 1, column 3"),
        (MOVES, "YES 4 RRD", "it states 4 steps, but its path has 3"),
        (MOVES, "YES 5 DURRD", "too-long"),
        (MOVES + "\nshortest = false", "YES 5 DURRD", ""),
        (MOVES, "NO", "wrongly-unsolvable"),
        (CELLS, "(1, 1) -> (1, 2) -> (1, 3) -> (2, 3)", ""),
        (CELLS, "1 1 1 2 2 3", "step 2 jumps from row 1, column 2 to row 2, column 3"),
        (CELLS, "1 2 1 3 2 3", "does not begin at the start"),
    ],
)
def test_a_printed_path_is_walked(keys, printed, message):
    write("p.toml", PROBLEM + keys), write("sol.py", f"input(); print({printed!r})")
    ran = cli("replay", "sol.py", write("m.in", "2 3\nA..\n.#B\n"), "--problem", "p.toml")
    assert ran.status == bool(message) and message in ran.out


def test_paths_from_a_sample_and_a_reference():
    write("1.in", "2 3\nA..\n.#B\n"), write("ref.py", LABYRINTH % ("UDLR", ""))
    options = ("--sample", "1.in", "--reference", "ref.py", "--cases", 300, "--seed", 0)
    assert cli("check", write("other.py", LABYRINTH % ("RLDU", "")), *options).status == 0
    ran = cli("check", write("backwards.py", LABYRINTH % ("UDLR", "[::-1]")), *options)
    assert ran.status == 1 and "illegal-path) on 2×2" in ran.out and "step 1 enters the wall" in ran.out


@pytest.mark.parametrize(
    "printing",
    [
        "print(way.translate(str.maketrans('UDLR', 'NSWE')))",
        "print([(start[0] + way[:n].count('D') - way[:n].count('U'), start[1] + way[:n].count('R') - way[:n].count('L')) for n in range(len(way) + 1)])",
    ],
)
def test_other_ways_to_print_a_path_are_recognised(printing):
    search = LABYRINTH.rpartition("print(")[0] + "if way := ways.get(end): %s\nelse: print('none')"
    write("1.in", "2 3\n.A.\n#B.\n"), write("ref.py", search % ("UDLR", printing))
    options = ("--sample", "1.in", "--reference", "ref.py", "--cases", 200, "--seed", 0)
    ran = cli("check", write("other.py", search % ("RLDU", printing)), *options)
    assert ran.status == 0 and "any shortest path from A to B" in ran.out


def test_a_function_may_return_a_path():
    maze = Maze(["S.", "#E"], described(start="S", exit="E"))
    assert_solves(lambda rows: "RD", maze)
    assert_solves(lambda rows: [(0, 0), (0, 1), (1, 1)], maze)
    with pytest.raises(AssertionError, match="step 1 enters the wall at row 1, column 0"):
        assert_solves(lambda rows: [(0, 0), (1, 0), (1, 1)], maze)


def test_the_library_example():
    source = (EXAMPLES / "libraries/py_networkx.py").read_text()
    write(
        "adapter.py",
        source
        + "\nnx.astar_path = lambda graph, start, end, _: next(nx.all_simple_paths(graph, start, end))\n",
    )
    result = check(
        "adapter.py:past_no_wall", problem="octile", cases=100, seed=0, max_size="4x4", fail_fast=True
    )
    assert [each.variant for each in result.findings] == ["too-long"]
