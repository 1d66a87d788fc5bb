"""Layouts and constraints as people type and paste them."""

import random

import pytest
from layouts import LARGE_SPECS, SPECS
from support import laid_out

from mazefuzz import InputError
from mazefuzz.fuzz.space_table import space_of
from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.inputs.spec import InputSpec
from mazefuzz.inputs.syntax.layout_parser import parse_layout
from mazefuzz.maze.input import input_text
from mazefuzz.maze.problem_file.loader import builtin_problems
from mazefuzz.maze.text.answer_readers import reader_for
from mazefuzz.maze.text.reader import parse_case

LAYOUT = parse_layout("H W Q; A[H][W]; S[]; Q * (r c)")


def meaning(line):
    return {check.constraint for check in InputSpec(LAYOUT, ("S in 'ab'",)).checks_of(line)}


@pytest.mark.parametrize(
    ("pasted", "plain"),
    [
        ("1 ≤ H, W ≤ 500", "1 <= H <= 500 and 1 <= W <= 500"),
        (r"$1 \leq H \times W \leq 2 \times 10^{5}$", "1 <= H * W <= 200000"),
        ("HW ≦ 10⁶", "H * W <= 1000000"),
        ("0 ≤ A_{i,j} ≤ 1e9 (1 ≤ i ≤ H, 1 ≤ j ≤ W)", "0 <= A <= 1000000000"),
        (r"1 \le r_i \le H", "1 <= r <= H"),
        ("(1 ≤ H ≤ 1,000, 1 ≤ W ≤ 100 000)", "1 <= H <= 1000; 1 <= W <= 100000"),
        ("1 <= r <= H, 1 <= c <= W.", "1 <= r <= H; 1 <= c <= W"),
        ("Q <= max(H,100)", "Q <= max(H, 100)"),
        ("A_{1,1} ≠ −1", "A[1][1] != -1"),
        ("A_{i,i} = 0", "diagonal(A) == 0"),
        ("A[i][j] < 2H", "A < 2 * H"),
        ("1 <= |S| <= 10**2", "1 <= len(S) <= 100"),
        ("S_i ∈ {“a”, “b”}", "S in 'a-b'"),
        (r"(r_i, c_i) \neq (1, 1)", "(r, c) != (1, 1)"),
    ],
)
def test_a_constraint_may_be_pasted(pasted, plain):
    assert meaning(pasted) == meaning(plain) != set()


@pytest.mark.parametrize(
    ("layout", "where", "message"),
    [
        ("H; B[H]", ["1 <= N <= 5"], "N is not a field of the layout `H; B\\[H\\]`"),
        ("H; B[H]", ["1 <= H <= 5"], "B has no lower or upper bound"),
        ("H; B[H]", ["1 <= H", "0 <= B <= 1"], "H has no upper bound"),
        ("H W", ["5 <= H < W", "W <= 5"], "no value of [HW] fits all of .*`5 <= H < W`"),
        ("G[1][1]", ["G in 'ab'", "G in 'c'"], "no value of G fits"),
        ("G[1][1]", ["G in '01'", "G[1][1] == 0"], "Letters go in quotes"),
        ("N; B[N]", ["B_i != B_j"], "Write distinct"),
        ("N; B[N]", ["B_i <= B_{i+1}"], "not a field"),
        ("N; A[N]; B[N]", ["A_i != B_j"], "at the same index"),
        ("N; N * (a b)", ["a_i < b_j"], "at the same index"),
        ("N; N * (a); N * (b)", ["a != b"], "two different repeated parts"),
        ("N", ["__import__('os')"], "has no meaning"),
        ("N", ["N <= 10^31"], "above 10\\^30"),
        ("N", ["N <= 9^9^9^9"], "above 10\\^30"),
        ("N", ["N <= " + "(" * 99 + "1" + ")" * 99], "nested too deeply"),
        ("N", ["N <= 1" + " + 1" * 999], "longer than 2,000"),
        ("N", ["N <= 1"] * 401, "at most 400"),
        ("T * (H W; G[H][W])", [], "T is not in the input"),
        ("T; T * (a; b)", ["1 <= T, a, b <= 4", "T % 2 == 0"], "T must be allowed to be 1"),
        ("H H", [], "there twice"),
        ("H G[H][H]", [], "put ; around it"),
        ("N; A[N][N][N][N][N][N][N]", [], "at most 6 dimensions"),
        ("N; " + "N * (" * 60 + "a" + ")" * 60, [], "nested too deeply"),
        ("N; A[N / 2]", [], "a size may have only"),
    ],
)
def test_a_bad_description_gets_a_message_that_names_the_cause(layout, where, message):
    with pytest.raises(InputError, match=message):
        laid_out(layout, *where)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("letters", "4 1/./././.", "f:1:1: H is 4, which breaks `1 <= H, W <= 3`"),
        ("letters", "2 2/../.x", "f:3:2: G has 'x', which breaks `G in '.#'`"),
        ("letters", "../..", "f:1:1: the layout has `H W` here"),
        ("numbers", "2 2/0 0/0 01", "f:3:3: A should be a whole number, but it is '01'"),
        ("numbers", "2 2/0 0/0", "f:3:2: ragged"),
        ("marks", "1 2/..", "count\\(G, 'S'\\) is 0, which breaks"),
        ("rectangles", "3 2/1 2/2 2", "f:3:1: a is 2 and b is 2, which breaks"),
        ("rectangles", "3 2/1 2", "the input ends here, but `a b` should follow"),
        ("distinct cells", "2 2 2/1 2/1 2", "it breaks `distinct"),
        ("a sum", "2/3/2", "it breaks `sum"),
        ("JSON", "[[0]]/[0,0]/[[0,0],[1,1]]/[]", "Q is 2, which breaks"),
        ("a row", "2/1 2 3", "B should have 2 numbers, but it has 3"),
        ("counted cases", "2/2 2/../../1 3/...", "it breaks `sum"),
        ("counted cases", "1 1/.", "the first line should be T"),
    ],
)
def test_a_bad_input_gets_its_place_and_its_cause(name, text, message):
    with pytest.raises(InputError, match=message):
        parse_case(text.replace("/", "\n"), laid_out(*SPECS[name]), "f")


def test_a_fraction_has_powers():
    assert list(space_of(laid_out("N", "1 <= N <= 9", "(N / 2)^2 == 9 / 4")).listing.up_to(1))


MAZE = {"wall": "#", "floor": ".", "start": "S", "exit": "E"}


def test_a_maze_with_a_fixed_side_keeps_its_numbers():
    problem = laid_out("H k; G[H][3]", "1 <= H, k <= 3", **MAZE)
    assert input_text(parse_case("1 2\nS.E\n", problem, "f")) == "1 2\nS.E\n"


@pytest.mark.parametrize(("no_path", "answers"), [("-1", (-1,)), ("NO", None)])
def test_a_real_minus_one_is_no_path_only_if_the_problem_says_so(no_path, answers):
    problem = laid_out("G[2][2]", diagonals="always", no_path=no_path, **MAZE)
    assert reader_for(problem).read(b"-1.000", 1) == answers


def test_every_built_in_problem_can_be_said_as_a_layout():
    for problem in builtin_problems():
        layout = parse_layout(str(problem.spec.layout))
        assert (layout.fields, layout.cases, layout.is_json) == (
            problem.spec.layout.fields,
            problem.cases,
            problem.is_json,
        )


def mutated(text, choose):
    pieces = [
        *"()[]{}|,;*^_'-09 \n",
        "<=",
        "in",
        "H",
        "G",
        "until",
        "json",
        "sum",
        "count",
        "distinct",
        "10^30",
    ]
    for _ in range(choose.randint(1, 3)):
        start = choose.randrange(len(text) + 1)
        text = (
            text[:start] + choose.choice(["", choose.choice(pieces)]) + text[start + choose.randint(0, 2) :]
        )
    return text


@pytest.mark.parametrize("seed", range(4))
def test_a_damaged_description_is_refused_or_works(seed):
    choose, accepted = random.Random(seed), 0
    for _ in range(400):
        lines = list(choose.choice([*SPECS.values(), *LARGE_SPECS.values()]))
        index = choose.randrange(len(lines))
        lines[index] = mutated(lines[index], choose)
        try:
            problem = laid_out(*lines)
            space = space_of(problem)
            case = (space.plain(space.smallest, SeededChoices(0)),)
        except InputError:
            continue
        accepted += 1
        assert parse_case(input_text(case), problem, "f") == case, lines
    assert 0 < accepted < 400


@pytest.mark.parametrize("name", SPECS)
def test_a_damaged_input_is_refused_or_legal(name):
    problem, choose = laid_out(*SPECS[name]), random.Random(0)
    space, refused = space_of(problem), 0
    for seed in range(60):
        text = mutated(input_text((space.plain(space.largest, SeededChoices(seed)),)), choose)
        try:
            case = parse_case(text, problem, "f")
        except InputError:
            refused += 1
            continue
        assert all(map(space.contains, case)) and parse_case(input_text(case), problem, "f") == case
    assert refused
