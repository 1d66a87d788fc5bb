"""What each shrink pass proposes. Drafts are written as rows joined by slashes."""

import pytest

from mazefuzz.fuzz.mazes.drafts.draft import Draft
from mazefuzz.fuzz.mazes.shrink import passes
from mazefuzz.maze.problem_file.loader import load_problem

PLAIN, KEYS, PORTALS, COSTS = "nc15136-unwalled", "boj1194", "abc184e", "aoc2021-15"


def draft_of(text, problem):
    problem, rows = load_problem(problem), text.split("/")
    tiles = {symbol: tile for tile, symbol in problem.symbols.items()}
    return Draft(problem, len(rows), len(rows[0]), bytearray(tiles[symbol] for symbol in "".join(rows)))


def text_of(draft):
    return "/".join("".join(draft.problem.symbols[tile] for tile in row) for row in draft.grid.tolist())


def proposals(shrink_pass, text, problem=PLAIN):
    return [text_of(draft) for draft in shrink_pass(draft_of(text, problem))]


def sizes(texts):
    return [(text.count("/") + 1, len(text.partition("/")[0])) for text in texts]


def test_crop_tries_the_box_of_the_marks_and_then_that_of_the_open_cells():
    assert proposals(passes.crop, "WWWWW/W.SEW/W..KW/WWWWW") == ["SE/.K", ".SE/..K"]


def test_crop_pads_with_wall_up_to_the_least_size():
    assert proposals(passes.crop, "WWWW/SEKD/WWWW", "nc15136")[0] == "SEKD/WWWW"


def test_crop_proposes_nothing_for_solid_wall():
    assert proposals(passes.crop, "WW/WW") == []


def test_drop_bands_halves_the_band_and_tries_the_middle_and_both_ends():
    assert proposals(passes.drop_bands, "1234", COSTS) == ["14", "12", "34", "134", "123", "234"]


def test_drop_bands_moves_marks_to_the_nearest_open_cell():
    middle, end, start = proposals(passes.drop_bands, "S.K..E")[:3]
    assert (middle, end, start) == ("SKE", "SEK", "SKE")


def test_drop_lines_tries_each_line_and_then_each_pair():
    assert proposals(passes.drop_lines, "123/456", COSTS) == [
        *("456", "123"),
        *("23/56", "13/46", "12/45"),
        *("3/6", "1/4"),
    ]


def test_drop_lines_tries_a_line_both_with_and_without_its_marks():
    assert proposals(passes.drop_lines, "S./..")[:3] == ["S.", "..", "S."]


def test_a_mark_from_a_dropped_line_prefers_floor_to_a_nearer_wall():
    assert proposals(passes.drop_lines, "S../W.W")[0] == "WSW"


def test_a_mark_from_a_dropped_line_never_replaces_another_mark():
    assert proposals(passes.drop_lines, "S./EK")[0] == "EK"


def test_drop_crosses_tries_every_row_with_every_column():
    assert proposals(passes.drop_crosses, "W./.W") == ["W", ".", ".", "W"]
    assert proposals(passes.drop_crosses, "S.E") == []


def test_drop_crosses_tries_only_the_corners_of_a_big_maze():
    assert sizes(proposals(passes.drop_crosses, "/".join(["." * 11] * 12))) == [(11, 10)] * 4


def test_drop_crosses_keeps_a_square_square_and_halves_it_first():
    found = sizes(proposals(passes.drop_crosses, "/".join(["1" * 8] * 8), COSTS))
    assert list(dict.fromkeys(found)) == [(4, 4), (6, 6), (7, 7)]


def test_drop_marks_begins_with_a_whole_colour_and_can_rename_the_others():
    found = proposals(passes.drop_marks, "0aAbB1", KEYS)
    assert found[0] == "0aA##1" and "0..bB1" in found and "0..aA1" in found


def test_drop_marks_also_drops_single_marks():
    assert {"0.a1", "0a.1", "0#a1", "0a#1"} <= set(proposals(passes.drop_marks, "0aa1", KEYS))


def test_drop_marks_bisects_a_crowd_of_marks():
    left = {text.count("a") for text in proposals(passes.drop_marks, "a" * 128, PORTALS)}
    assert left == {0, 64, 96, 112, 120, 124, 126, 127}


def test_wall_off_fills_unreachable_floor_and_then_ever_shorter_runs():
    assert proposals(passes.wall_off, "S.EW.K") == ["S.EWWK", "SWEWWK", "SWEW.K", "S.EWWK"]


def test_move_marks_leaves_wall_or_the_terrain_of_the_target_behind():
    assert proposals(passes.move_marks, "S.W") == ["WSW", ".SW", "W.S"]


def test_move_marks_takes_only_single_steps_in_a_big_maze():
    found = proposals(passes.move_marks, "." * 60 + "S" + "." * 60)
    assert {text.index("S") for text in found} == {59, 61}


def test_lower_tiles_replaces_a_portal_letter_with_terrain_or_an_earlier_letter():
    assert proposals(passes.lower_tiles, "SccG", PORTALS) == ["S##G", "S..G", "SaaG", "SbbG"]


def test_lower_tiles_lowers_a_cost_everywhere_and_then_in_single_cells():
    found = proposals(passes.lower_tiles, "33", COSTS)
    assert found.index("11") < found.index("13") < found.index("31") and "22" in found
    assert not any("4" in text for text in found)


def test_tidy_tries_all_eight_symmetries():
    found = proposals(passes.tidy, "12/34", COSTS)[:8]
    assert set(found) == {"12/34", "34/12", "21/43", "43/21", "13/24", "24/13", "31/42", "42/31"}


def test_tidy_renames_colours_and_swaps_marks():
    assert {"0aA1", "1cC0", "0Cc1"} <= set(proposals(passes.tidy, "0cC1", KEYS))


@pytest.mark.parametrize("shrink_pass", passes.PASSES, ids=lambda shrink_pass: shrink_pass.__name__)
def test_a_pass_leaves_the_original_unchanged(shrink_pass):
    text = "S.b##/.#b.#/#..G#"
    draft = draft_of(text, PORTALS)
    assert [each for each in shrink_pass(draft) if text_of(each) != text]
    assert text_of(draft) == text
