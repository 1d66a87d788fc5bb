from hypothesis import given, settings
from sol import solve

from mazefuzz import assert_solves
from mazefuzz.fuzz.strategies import mazes


@settings(deadline=None)  # The first example loads the compiled oracle.
@given(mazes(max_height=8, max_width=8))
def test_solve(maze):
    assert_solves(solve, maze)
