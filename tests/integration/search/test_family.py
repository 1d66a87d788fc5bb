"""The other key-and-door problems, and problems that users describe."""

from string import ascii_lowercase

import networkx
import pytest
from support import EXAMPLES, ROOT, cli, maze, need, random_mazes, write

from mazefuzz import InputError, Maze, check, solve
from mazefuzz.fuzz.mazes.drafts.draft import Draft
from mazefuzz.fuzz.mazes.generators.extreme_mazes import LONGEST, MOST_STATES, STRAIGHT
from mazefuzz.fuzz.mazes.generators.shapes import SHAPE_NAMES, carve_tree, draw_maze
from mazefuzz.fuzz.mazes.sizes import Sizes
from mazefuzz.fuzz.shrinker import Shrinker
from mazefuzz.inputs.errors import TooManyStatesError
from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.inputs.size import Size
from mazefuzz.maze.grid import trusted_maze
from mazefuzz.maze.input import input_text
from mazefuzz.maze.problem_file.loader import builtin_problems, load_problem
from mazefuzz.maze.text.answer_readers import LAST_NUMBER, reader_for
from mazefuzz.maze.text.reader import parse_case
from mazefuzz.maze.tiles import DOOR, FLOOR, KEY, START, WALL
from mazefuzz.oracles import dijkstra, path_checker
from mazefuzz.solvers import exact
from mazefuzz.solvers.keys import landmarks, tour_bound

BASES = ROOT / "benchmarks/faults/bases"
PLAIN = """format = 2
height = [1, 100]
width = [1, 100]
wall = "#"
floor = "."
start = "A"
exit = "B"
header = "{width} {height}"
no_path = "NO"
samples = [{ input = "3 2\\nA#B\\n...\\n", output = "4" }]
"""
VAULT = (
    "#################/#i.G..c...e..H.p#/########.########/#j.A..b...f..D.o#/########@########"
    "/#k.E..a...g..B.n#/########.########/#l.F..d...h..C.m#/#################"
)


@pytest.mark.parametrize("problem", builtin_problems(), ids=repr)
def test_published_answers(problem):
    assert problem.samples
    assert check("exact", problem=problem, cases=1).ok


def test_a_problem_is_shown_as_a_file():
    assert load_problem(write("hdu1885.toml", cli("problems", "hdu1885").out)) == load_problem("hdu1885")


def test_sixteen_keys():
    vault = maze(VAULT, "aoc2019-18")
    assert solve(vault) == len(landmarks.shortest_path(vault)) - 1 == 136


@pytest.mark.parametrize("problem", ["leetcode864", "boj1194", "aoc2019-18-loose"])
def test_the_search_for_many_keys_and_the_collapsed_oracle_agree_with_the_plain_search(problem, monkeypatch):
    monkeypatch.setattr(dijkstra, "_MANY_KEYS", 0)
    monkeypatch.setattr(tour_bound, "_TABULATED_KEYS", 3)
    for each in random_mazes(problem, 300, spread=10):
        path = landmarks.shortest_path(each)
        assert len(path) - 1 == exact.shortest_steps(each) == dijkstra.solve(each), each
        if path:
            assert not path_checker.walk(each, path).error


def keys_in_dead_ends(seed):
    """The maze is nearly a tree, so that keys share forks, forks lie on doors and keys, and distances tie."""
    choices, problem = SeededChoices(seed), load_problem("aoc2019-18-loose")
    draft = Draft.filled(problem, Size(choices.between(7, 13), choices.between(7, 13)), WALL)
    carve_tree(draft, choices)
    for _ in range(choices.below(4)):
        draft.cells[choices.below(len(draft.cells))] = FLOOR
    floor = [cell for cell, tile in enumerate(draft.cells) if tile]
    ends = [cell for cell in floor if sum(draft.cells[near] for near in draft.sides(cell)) == 1]
    keys = choices.sample(ends, min(len(ends), 9))
    marks = [START, KEY + len(keys), *(DOOR + colour for colour in range(choices.below(len(keys) + 1)))]
    for colour, cell in enumerate(keys):
        draft.cells[cell] = KEY + colour
    for mark in marks:
        draft.cells[draft.free_cell(choices.below(len(draft.cells)))] = mark
    return trusted_maze(problem, *draft.framed())


def test_leaving_no_key_behind_but_the_last_loses_no_best_walk(monkeypatch):
    monkeypatch.setattr(tour_bound, "_TABULATED_KEYS", 3)
    mazes = list(map(keys_in_dead_ends, range(250)))
    steps = [len(landmarks.shortest_path(each)) - 1 for each in mazes]
    assert steps == list(map(exact.shortest_steps, mazes))
    assert sum(each > 0 for each in steps) > 80


def test_it_does_not_try_every_set_of_keys_to_leave_behind(monkeypatch):
    monkeypatch.setattr(tour_bound, "_TABULATED_KEYS", 3)
    monkeypatch.setattr(landmarks, "LANDMARK_STATE_LIMIT", 50_000)
    teeth = "#" + "#".join(ascii_lowercase) + "#"
    comb = Maze(["#" * 53, "#" + "." * 25 + "@" + "." * 25 + "#", teeth, "#" * 53], "aoc2019-18-loose")
    assert len(landmarks.shortest_path(comb)) - 1 == 25 + 50 + 2 * 25 + 1


def test_twenty_six_keys_in_any_order():
    teeth = "#" + "#".join(ascii_lowercase) + "#"
    comb = Maze(["#" * 53, "#@" + "." * 50 + "#", teeth, "#" * 53], "aoc2019-18")
    assert solve(comb) == 50 + 2 * 25 + 1


def test_past_the_limit_of_states_it_refuses(monkeypatch):
    monkeypatch.setattr(landmarks, "LANDMARK_STATE_LIMIT", 10)
    with pytest.raises(TooManyStatesError, match="limit of 10"):
        landmarks.shortest_path(maze(VAULT, "aoc2019-18"))


def test_several_cases_are_written_as_the_judge_does_and_read_back():
    pair = (maze("*X", "hdu1885"), maze("*/#", "hdu1885"))
    assert input_text(pair) == "1 2\n*X\n\n2 1\n*\n#\n\n0 0\n"
    assert parse_case(input_text(pair), pair[0].problem, "") == pair
    ran = cli("solve", "--problem", "hdu1885", stdin=input_text(pair))
    assert ran.out == "Escape possible in 1 steps.\nThe poor student is trapped!\n"


@pytest.mark.parametrize(
    ("text", "problem", "answer"),
    [
        ("1 2\n01", "boj1194", 1),
        ("0 1", "boj1194", 1),
        ("10\n11", "boj1194", 1),
        ('["@.a","A.."]', "leetcode864", 2),
        ("@.a\n\nA..\n\n", "leetcode864", 2),
    ],
)
def test_rows_that_look_like_something_else(text, problem, answer):
    assert solve(text, problem) == answer


@pytest.mark.parametrize(
    ("pattern", "output", "answers"),
    [
        (LAST_NUMBER, b"took 3 ms\nNO\n", (-1,)),
        (LAST_NUMBER, b"NOT yet\nYES\n12", (12,)),
        (LAST_NUMBER, b"case 1: NO\n7", (-1, 7)),
        (r"Steps: (\d+)", b"NO", (-1,)),
        (r"Steps: (\w+)", b"Steps: NO", (-1,)),
        (r"Steps: (\d+)", b"NO luck yet\nSteps: 4", (4,)),
        (r"Steps: (\d+)", b"Steps: 4\nNO\nSteps: 5", (4, -1, 5)),
    ],
)
def test_a_pattern_takes_the_words_for_no_path(pattern, output, answers):
    reader = reader_for(load_problem(EXAMPLES / "plain_maze.toml"), pattern)
    assert reader.read(output, len(answers)) == answers and reader.read(b"NOTHING", 1) is None


def test_sentences_are_read_strictly():
    reader = reader_for(load_problem("hdu1885"))
    assert reader.read(b"Escape  possible in 3 steps.\r\nThe poor student is trapped!", 2) == (3, -1)
    assert [
        reader.read(text, 1)
        for text in (b"Escape possible in -1 steps.", b"3", b"Escape possible in 3 steps")
    ] == [None] * 3


@pytest.mark.parametrize("shape", SHAPE_NAMES)
def test_advent_mazes_are_like_the_real_inputs(shape):
    sizes, choices = Sizes(load_problem("aoc2019-18")), SeededChoices(0)
    mazes = [draw_maze(choices, sizes, *sizes.lowest(12), [shape]) for _ in range(25)]
    for each in (*mazes, LONGEST.recipe(sizes.problem, 0).make(Size(30, 31))):
        rows, y, x = each.rows, each.height // 2, each.width // 2
        assert [row[x - 1 : x + 2] for row in rows[y - 1 : y + 2]] == ["...", ".@.", "..."]
        graph = networkx.grid_2d_graph(*each.size)
        graph.remove_nodes_from([(r, c) for r, c in graph if rows[r][c] == "#"])
        assert networkx.is_connected(graph)
        graph.remove_nodes_from([(y, x), (y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)])
        assert networkx.is_forest(graph) and networkx.number_connected_components(graph) == 4
    assert any(set(str(each)) & set("ABC") for each in mazes)


def keys_before_any_door(each):
    graph = networkx.grid_2d_graph(*each.size)
    graph.remove_nodes_from([(r, c) for r, c in graph if each.rows[r][c] == "#" or each.rows[r][c].isupper()])
    near = networkx.node_connected_component(graph, (each.height // 2, each.width // 2))
    return sum(each.rows[r][c].islower() for r, c in near)


def test_advent_mazes_have_every_letter_but_never_most_of_them_before_any_door():
    problem = load_problem("aoc2019-18")
    mazes = [each.recipe(problem, 0).make(Size(25, 25)) for each in (LONGEST, MOST_STATES, STRAIGHT)]
    assert max(map(keys_before_any_door, mazes)) == 13
    assert any("z" in str(each) for each in mazes)


def test_shrinking_leaves_the_doors_that_keep_an_advent_maze_feasible():
    big = LONGEST.recipe(load_problem("aoc2019-18"), 0).make(Size(17, 17))
    offered = []

    def has_fifteen_keys(case):
        offered.append(keys_before_any_door(case[0]))
        return "o" in str(case[0])

    Shrinker((big,)).run(has_fifteen_keys, stop=lambda: len(offered) > 150)
    assert 10 < max(offered) <= 13


def test_a_door_on_a_loop_is_read_under_both_and_made_only_under_the_wider_rules():
    def has_door_on_a_loop(each):
        graph = networkx.grid_2d_graph(*each.size)
        graph.remove_nodes_from([(r, c) for r, c in graph if each.rows[r][c] == "#"])
        return any(each.rows[r][c].isupper() for loop in networkx.cycle_basis(graph) for r, c in loop)

    assert has_door_on_a_loop(maze("#####/#@Aa#/#...#/#####", "aoc2019-18"))
    assert any(map(has_door_on_a_loop, random_mazes("aoc2019-18-loose", 50)))
    assert not any(map(has_door_on_a_loop, random_mazes("aoc2019-18", 50)))


def test_an_advent_finding_shrinks_and_keeps_its_quarters():
    write("sol.py", "def f(rows): return 3 if 'b' not in ''.join(rows) else -1")
    big = LONGEST.recipe(load_problem("aoc2019-18"), 0).make(Size(15, 15))
    ran = cli(
        "shrink", "sol.py:f", write("m.in", str(big)), "--problem", "aoc2019-18", "--cases", 50, "--json"
    )
    small = Maze.parse(ran.findings[0]["input"], "aoc2019-18")
    assert small.area == 30 and ".@." in str(small)


def test_a_bound_or_a_sweep_too_small_for_quarters_takes_any_legal_maze():
    (run,) = check("exact", problem="aoc2019-18", max_size="3x5").runs
    assert run.cases == run.coverage.exhaustive_mazes > 0 and "any legal maze" in run.notes[0]
    assert cli("generate", "--problem", "aoc2019-18", "--size", "3x4").out.count("#") == 10
    assert cli("sweep", "exact", "--problem", "aoc2019-18", "--size", "3x4", "--json").run["cases"] == 2


def test_leftover_state_shrinks_to_two_tiny_mazes():
    need("g++")
    source = (BASES / "escape.cpp").read_text().replace("memset(seen, 0, sizeof seen);", "")
    (finding,) = check(write("a.cpp", source), problem="hdu1429", cases=1500, seed=0, fail_fast=True).findings
    assert [each.area for each in finding.mazes] == [4, 4] and finding.minimal == "local"


def test_a_users_own_problem():
    found = check(
        EXAMPLES / "plain_maze.py", problem=EXAMPLES / "plain_maze.toml", cases=500, seed=0, max_size="9x9"
    )
    assert [(each.variant, each.maze.area, each.minimal) for each in found.findings] == [
        ("wrongly-solvable", 3, "proven"),
        ("too-short", 3, "proven"),
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("height =", "hieght =", "unknown key 'hieght'; did you mean 'height'"),
        ("height = [1, 100]", "height = [9, 1]", "height: must be"),
        ('wall = "#"', 'wall = "."', "floor: '.' is already used by wall"),
        ('exit = "B"', "", "exit: missing"),
        ('exit = "B"', 'exit = "B"\nkeys = "xy"\ndoors = "X"', "doors: needs one letter for each"),
        ("{width}", "{w}", "header: must be"),
        ("{width}", "{limit} {width}", "step_limit"),
        ("format = 2", "format = 4", "reads format 1 to 3"),
        ("format = 2", "format", "not valid TOML"),
        ('output = "4"', 'output = "2"', r"samples\[1\]: its output is '2'.*'4'"),
    ],
)
def test_mistakes_in_a_problem_file_are_never_blamed_on_the_solver(old, new, message):
    with pytest.raises(InputError, match=message):
        check("exact", problem=write("mine.toml", PLAIN.replace(old, new)), cases=1)


@pytest.mark.parametrize(
    "rules",
    [
        'exit = "B"\nkeys = "xy"',
        'keys = "xyz"\ngoal = "all-keys"\neach_key = 1\nwalled = true',
        'exit = "B"\nkeys = "c-z"\ndoors = "C-Z"\nexits = 2\npromises = ["solvable"]',
        'exit = "B"\nkeys = "x"\ndoors = "X"\neach_door = [2, 3]\nstep_limit = "at-most"\nheader = "1\\n{limit}"',
        'exit = "B"\nkeys = "xy"\ndoors = "XY"\npromises = ["keys-have-doors"]\ncases = "until-zeros"',
    ],
)
def test_every_phase_works_from_the_problem(rules):
    path = write(
        "mine.toml", f'height = [1, 30]\nwidth = [5, 9]\nwall = "#"\nfloor = "."\nstart = "A"\n{rules}'
    )
    assert check("exact", problem=path, cases=150, seed=0).ok
    (finding, *_) = check(
        lambda rows, *limit: len(rows), problem=path, cases=40, seed=0, fail_fast=True
    ).findings
    assert parse_case(finding.input, finding.maze.problem, "") == finding.mazes


def test_a_problem_with_only_big_mazes_is_searched_and_never_called_complete():
    path = write("mine.toml", PLAIN.replace("[1, 100]", "40").split("samples")[0])
    (run,) = check("exact", problem=path, cases=40, seed=0).runs
    assert (run.ok, run.cases, run.coverage.complete) == (True, 40, False)
