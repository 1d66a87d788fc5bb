"""A statement quotes symbols so that they can be read back."""

import pytest
import tomli_w
from support import cli, write

from mazefuzz.maze.code_spans import code, pieces


@pytest.mark.parametrize("text", ["`", "``", "a`b", "` `", "`a` ", "a"])
def test_quoted_text_comes_back(text):
    found = list(pieces(f"From {code(text)} to {code(text)}."))
    assert found == [("From ", False), (text, True), (" to ", False), (text, True), (".", False)]


def test_a_listing_tells_a_backtick_from_its_quotes():
    keys = {"height": 3, "width": 3, "wall": "`", "floor": ".", "start": "S", "exit": "E"}
    assert "walls (`` ` ``) and floor (`.`)" in cli("problems", write("p.toml", tomli_w.dumps(keys))).out
