import pytest
from scripted import Scripted, search
from support import EXAMPLES, PYTHON_BFS, cli, maze, need, open_room, write

from mazefuzz import InputError, check, solve
from mazefuzz.fuzz.shrinker import Shrinker


def summary(result):
    return {(finding.label, finding.maze.area, finding.minimal) for finding in result.findings}


def test_the_heuristic_hangs_and_blows_up_but_is_never_wrong():
    result = check("two-phase", cases=10_000, seed=0)
    assert sorted(finding.kind for finding in result.findings) == ["hang", "memory", "timeout"]
    assert ("hang", 24, "proven") in summary(result)


def test_loose_rules_give_wrong_answers():
    found = summary(check("two-phase", problem="nc15136-loose", cases=30_000, seed=0, max_size="7x7"))
    assert {("wrong-answer (too-long)", 20, "proven"), ("wrong-answer (too-short)", 20, "proven")} <= found


def test_without_an_outer_wall_it_panics():
    found = summary(check("two-phase", problem="nc15136-unwalled", cases=500, seed=0, max_size="6x6"))
    assert ("crash (panic: index out of range)", 4, "proven") in found


def test_exact_is_clean():
    result = check("exact", cases=500, seed=0)
    assert result.ok and result.runs[0].cases == 500


def test_a_small_space_is_run_once_and_said_to_be_complete():
    (run,) = check("two-phase", max_size="4x5", budget=600).runs
    assert (run.cases, run.coverage.complete) == (1464, True)


def test_a_bound_that_hides_smaller_mazes_proves_nothing():
    # 5×4 is smaller than 4×6, and outside the bound.
    assert summary(check("two-phase", max_size="4x6", cases=30_000)) == {("hang", 24, "local")}


def test_a_short_run_proves_nothing():
    write("sol.py", PYTHON_BFS + "def wide(rows): return solve(rows) if len(rows[0]) < 7 else -5")
    found = check("sol.py:wide", cases=200, seed=0).findings
    assert {(finding.maze.size, finding.minimal) for finding in found} == {((4, 7), "local")}


def test_the_shrinker_reaches_the_exact_minimum_on_legal_mazes():
    def at_least_three(case):
        assert maze("/".join(case[0].rows)) == case[0]
        return solve(case[0]) >= 3

    shrinker = Shrinker((open_room(60),))
    shrinker.run(at_least_three)
    assert (shrinker.case[0].area, shrinker.case[0].open_cells, shrinker.is_local_minimum) == (20, 4, True)


def test_a_maze_that_breaks_the_habits_shrinks_and_gets_no_false_claim():
    write("sol.py", "def f(rows): return -1 if 'a' not in ''.join(rows) or len(rows[0]) > 9 else 1")
    ran = cli(
        "shrink",
        "sol.py:f",
        write("m.in", "########/#@...c.#/########"),
        "--problem",
        "aoc2019-18",
        "--cases",
        50,
        "--json",
    )
    assert [(each["input"], each["minimal"]) for each in ran.findings] == [("####\n#@c#\n####\n", "proven")]


def test_a_brief_peak_of_memory_is_not_lost_on_the_fast_path():
    need("gcc")
    peak = 'int mb = h * w > 16 ? 150 : !strncmp(cells + 5, "KE", 2) * 36; volatile char *p = malloc(mb << 20); for (int i = 0; i < mb << 20; i += 4096) p[i] = 1; free((void *)p);'
    source = (EXAMPLES / "correct.c").read_text().replace("    int keyless", f"{peak}\n    int keyless")
    result = check(
        write("a.c", "#include <stdlib.h>\n" + source), memory_limit=32, cases=100, seed=0, fail_fast=True
    )
    assert summary(result) == {("memory", 16, "proven")}


def test_a_function_with_a_closure():
    answer = 1
    found = check(lambda rows: answer, cases=30, seed=0, max_size="4x4").findings
    assert [(finding.variant, finding.actual, finding.expected) for finding in found] == [
        ("too-short", "1", "2")
    ]


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("while True: pass", "timeout"),
        ("import ctypes; ctypes.string_at(0)", "crash"),
        ("raise KeyError", "crash"),
        ("return None", "bad-output"),
        ("return True", "bad-output"),
        ("return 0", "wrong-answer"),
    ],
)
def test_a_function_cannot_take_the_harness_down(body, kind):
    write("package/module.py", f"def solve(rows):\n    {body}\n")
    result = check("package.module:solve", cases=3, seed=0, max_size="4x4", time_limit=0.3, fail_fast=True)
    assert [finding.kind for finding in result.findings] == [kind]


def test_a_function_may_print():
    write("sol.py", PYTHON_BFS + "def noisy(rows): print('debug'); return solve(rows)")
    assert check("sol.py:noisy", cases=100, seed=0, max_size="8x8").ok


@pytest.mark.parametrize(
    ("solver", "message"),
    [("sol.py:nothing", "nothing named"), ("gone.py:f", "no such file"), ("no.module:f", "No module named")],
)
def test_a_function_that_cannot_be_loaded_is_no_finding(solver, message):
    write("sol.py", PYTHON_BFS)
    with pytest.raises(InputError, match=message):
        check(solver, cases=1)


def test_a_shrunk_timeout_is_still_one_on_a_machine_three_times_as_fast():
    solver = Scripted(lambda each: (each.area / 200) ** 2, 0.001)
    (finding,) = search(solver, saved=[(open_room(60),)], only_shrink=True, budget=600).findings
    assert finding.kind == "timeout" and 3 < solver.script(finding.maze) / solver.time_limit < 4
