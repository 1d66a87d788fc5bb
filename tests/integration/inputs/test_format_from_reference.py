"""The reference solution settles what the samples leave open about the format."""

import pytest
from support import cli, write

COUNT_WALLS = "%s = map(int, input().split())\nrows = [input() for _ in range(h)]\nprint(sum(rows[r][c] == '#' for r in range(h) for c in range(w)))"


@pytest.mark.parametrize(("names", "order"), [("h, w", "H W; G"), ("w, h", "W H; G")])
def test_the_reference_settles_the_order_of_a_square_sample(names, order):
    ran = cli("init", write("1.in", "2 2\n.#\n#.\n"), "--reference", write("ref.py", COUNT_WALLS % names))
    assert order in ran.out and "Check this" not in ran.out


def test_coordinates_fit_either_way_round_if_the_sample_does():
    write("1.in", "2 3\n1 1\n.#.\n...\n")
    write("ref.py", "_, _, x, y, *rows = open(0).read().split()\nprint(rows[int(y) - 1][int(x) - 1])")
    ran = cli("check", "ref.py", "--reference", "ref.py", "--sample", "1.in", "--cases", 300)
    assert ran.status == 0 and "probably not legal" not in ran.out


def test_grids_stay_square_if_the_order_stays_unknown():
    write("1.in", "2 2\n.#\n#.\n"), write("ref.py", "print(open(0).read().count('#'))")
    ran = cli("check", "ref.py", "--reference", "ref.py", "--sample", "1.in", "--cases", 50)
    assert ran.status == 0 and "so `H == W` is assumed" in ran.out
    assert "Check this: the samples fit another layout" in cli("init", "1.in").out


def test_the_reference_shows_that_a_first_1_is_a_count():
    write("1.in", "1\n1 2\n.#\n")
    write("ref.py", "for _ in range(int(input())):\n    exec(%r)" % (COUNT_WALLS % "h, w"))
    assert "T; T * (H W; G[H][W])" in cli("init", "1.in", "--reference", "ref.py").out


def test_a_reference_that_contradicts_the_samples_output_is_refused():
    write("1.in", "1 2\n.#\n"), write("1.out", "5\n"), write("ref.py", COUNT_WALLS % "h, w")
    ran = cli("check", "ref.py", "--reference", "ref.py", "--sample", "1.in")
    assert ran.status == 2 and "its output is '5'" in ran.err


SHORTEST_PATH = """h, w = map(int, input().split())
rows = [input().split() for _ in range(h)]
r, c, y, x = map(int, input().split())
paths, queue = {(r, c): ""}, [(r, c)]
for r, c in queue:
    for move, near in zip("UDLR", [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]):
        if 0 < near[0] <= h and 0 < near[1] <= w and rows[near[0] - 1][near[1] - 1] == "0" and near not in paths:
            paths[near] = paths[r, c] + move
            queue.append(near)
print(paths.get((y, x), "NO"))
"""


def test_a_path_through_a_grid_of_numbers_is_recognised():
    write("1.in", "3 4\n0 0 1 0\n1 0 0 0\n0 0 1 0\n1 1 3 4\n"), write("ref.py", SHORTEST_PATH)
    write("made.toml", cli("init", "1.in", "--reference", "ref.py").out)
    assert cli("replay", "ref.py", "1.in", "--problem", "made.toml").status == 0
    # The sample also fits `K N; A[N][N]`, but then it breaks the constraint.
    assert 'output = "{moves}"' in cli("init", "1.in", "--reference", "ref.py", "--where", "0 <= A <= 1").out
