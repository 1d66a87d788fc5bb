"""The Shrinker, with plain predicates in place of a solver."""

from itertools import pairwise

from support import maze, open_room

from mazefuzz import Maze
from mazefuzz.fuzz.shrinker import Shrinker
from mazefuzz.fuzz.space.extremes import Recipe
from mazefuzz.inputs.size import Size
from mazefuzz.maze.input import case_order


def shrink(case, fails, recipe=None):
    """Returns the Shrinker, and every case that it tried."""
    tried, shrinker = [], Shrinker(case, recipe)
    shrinker.run(lambda smaller: tried.append(smaller) or fails(smaller))
    return shrinker, tried


def is_wide(case):
    return case[-1].width >= 7


def test_it_reaches_the_smallest_maze_that_fails():
    shrinker, _ = shrink((open_room(12),), is_wide)
    assert (shrinker.case[0].size, shrinker.case[0].open_cells) == ((4, 7), 4)
    assert shrinker.is_local_minimum


def test_it_tries_only_legal_cases_and_each_only_once():
    _, tried = shrink((open_room(9),), is_wide)
    assert all(Maze(each.rows) == each for (each,) in tried)
    assert len(set(tried)) == len(tried) > 10


def test_each_failing_case_is_smaller_than_the_one_before():
    start = (open_room(9),)
    _, tried = shrink(start, is_wide)
    orders = [case_order(case) for case in (start, *tried) if is_wide(case)]
    assert len(orders) > 3 and all(later < earlier for earlier, later in pairwise(orders))


def test_a_case_stays_as_it_is_if_nothing_smaller_fails():
    start = (open_room(6),)
    shrinker, _ = shrink(start, lambda case: False)
    assert shrinker.case == start and shrinker.is_local_minimum


def test_a_predicate_that_is_out_of_time_stops_it():
    start = (open_room(9),)
    shrinker, tried = shrink(start, lambda case: None)
    assert (shrinker.case, shrinker.is_local_minimum, len(tried)) == (start, False, 1)


def test_it_resumes_after_a_stop_without_repeating_a_case():
    tried, shrinker = [], Shrinker((open_room(9),))

    def fails(case):
        tried.append(case)
        return is_wide(case)

    shrinker.run(fails, stop=lambda: len(tried) == 8)
    assert len(tried) == 8 and not shrinker.is_local_minimum
    shrinker.run(fails)
    assert len(set(tried)) == len(tried) > 8
    assert shrinker.case[0].size == (4, 7) and shrinker.is_local_minimum


def test_adopting_another_case_starts_the_shrinking_again():
    shrinker, _ = shrink((open_room(8),), is_wide)
    shrinker.adopt(shrinker.case)
    assert shrinker.is_local_minimum
    shrinker.adopt((open_room(5),))
    assert not shrinker.is_local_minimum
    shrinker.run(lambda case: True)
    assert shrinker.case[0].size == (4, 4)


def test_mazes_that_the_failure_does_not_need_are_dropped():
    shrinker, _ = shrink(
        (open_room(5), open_room(8), open_room(6)), lambda case: any(m.width >= 7 for m in case)
    )
    assert [each.size for each in shrinker.case] == [(4, 7)]


def test_mazes_that_must_be_equal_shrink_together():
    shrinker, _ = shrink((open_room(7),) * 2, lambda case: len(case) == 2 and case[0] == case[1])
    assert [each.size for each in shrinker.case] == [(4, 4), (4, 4)]


def test_an_extra_number_is_lowered_as_far_as_the_failure_allows():
    start = Maze(["000", "010", "000"], "boj14442", k=10)
    shrinker, _ = shrink((start,), lambda case: case[0].numbers[0] >= 3)
    assert (shrinker.case[0].size, shrinker.case[0].numbers) == ((1, 1), (3,))


def test_a_recipe_is_tried_at_smaller_sizes_before_the_passes():
    def is_big_open_room(case):
        return case[0].width >= 6 and case[0] == open_room(case[0].width)

    start = (open_room(10),)
    recipe = Recipe("room", lambda size: open_room(max(size)))
    with_recipe, tried = shrink(start, is_big_open_room, recipe)
    assert with_recipe.case[0].size == Size(6, 6)
    assert tried[0] == (open_room(4),)


def test_an_exit_in_the_outer_wall_moves_with_the_wall():
    start = maze("######/#@...#/#....=/######", "luogu-p1825")
    shrinker, _ = shrink((start,), lambda case: True)
    assert shrinker.case[0].size == (3, 3) and "=" in str(shrinker.case[0])
