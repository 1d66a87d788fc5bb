"""Infers the alphabet of the samples, and how often each symbol may occur.

The guess is narrow on purpose. Generated inputs keep every property that all the samples share, because an
input that the statement forbids would cause a false alarm.
"""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.inference.layouts import Block
from mazefuzz.maze.tiles import MAX_OTHERS

_LIKELY_WALLS = ("#", "-1", "+", "W", "X", "*", "x", "1")
_LIKELY_FLOORS = (".", "0", "O", "_")
_LIKELY_STARTS = "SsAa@JjRr"
_LEAST_WEIGHTS = 5
"""With this many different numbers, the cells are costs or heights, and any of them may stand anywhere."""


def guess_cells(blocks: Sequence[Block], has_places: bool) -> dict[str, Any]:
    """Returns the keys of a problem file that describe the cells."""
    counts = [Counter(cell for row in block.rows for cell in row) for block in blocks]
    symbols = [symbol for symbol, _ in sum(counts, Counter()).most_common()]
    if all(symbol.lstrip("-").isdigit() for symbol in symbols) and len(symbols) >= _LEAST_WEIGHTS:
        return _weights(sorted(map(int, symbols)))
    if len(symbols) > MAX_OTHERS:
        raise InputError(
            f"the samples have {len(symbols)} kinds of cell, and at most {MAX_OTHERS} are supported"
        )
    wall, floor = _terrain(blocks, symbols)
    keys: dict[str, Any] = {"wall": wall, "floor": floor}
    marks = sorted(set(symbols) - {wall, floor}, key=lambda mark: (mark not in _LIKELY_STARTS, mark))
    once = [mark for mark in marks if _occurs_once(blocks, mark)]
    if not has_places:
        keys |= dict(zip(("start", "exit"), once, strict=False))

    def allowed_count(mark: str) -> int | list[float]:
        if mark in once:
            return 1
        is_always_present = all(count[mark] for count in counts)
        return [1 if is_always_present else 0, math.inf]

    others = [mark for mark in marks if mark not in keys.values()]
    if others:
        keys["others"] = {mark: allowed_count(mark) for mark in others}
    if all(min(block.size) > 2 and _ring(block) == {wall} for block in blocks):
        keys["walled"] = True
    elif not once and not has_places and all(_corners(block) == {floor} for block in blocks):
        keys["corners"] = True
    return keys


def _weights(values: list[int]) -> dict[str, Any]:
    """Allows every number of a narrow range. Of a wide range, it allows only the numbers that were seen."""
    if values[-1] - values[0] <= MAX_OTHERS:
        values = list(range(values[0], values[-1] + 1))
    elif len(values) > MAX_OTHERS + 2:
        raise InputError(
            f"the samples have {len(values)} kinds of cell, and at most {MAX_OTHERS + 2} are supported"
        )
    others = {str(value): [0, math.inf] for value in values[1:-1]}
    return {"wall": str(values[-1]), "floor": str(values[0]), "others": others}


def _occurs_once(blocks: Sequence[Block], symbol: str) -> bool:
    return all(sum(row.count(symbol) for row in block.rows) == 1 for block in blocks)


def _terrain(blocks: Sequence[Block], symbols: list[str]) -> tuple[str, str]:
    """Returns the wall and the floor. The choice only steers the search and the order of mazes."""
    corners = {cell for block in blocks for cell in _corners(block)}
    if set(symbols) <= {"0", "1"} and len(corners) == 1:
        floor = corners.pop()
        return str(1 - int(floor)), floor
    floor = next((symbol for symbol in _LIKELY_FLOORS if symbol in symbols), "")
    wall = next((symbol for symbol in _LIKELY_WALLS if symbol in symbols and symbol != floor), "")
    rest = [symbol for symbol in symbols if symbol not in (wall, floor)]
    if not floor and wall == "#" and all(_occurs_once(blocks, symbol) for symbol in rest):
        floor = "."
    if not floor and rest:
        floor = rest.pop(0)
    if not wall and floor == ".":
        # A letter beside plain floor is more likely a mark, in a sample that happens to have no wall.
        wall = "#"
    if not wall and rest:
        wall = rest.pop(0)
    if not wall or not floor:
        raise InputError(f"the samples have only the cell {symbols[0]!r}: give one that shows the others too")
    return wall, floor


def _corners(block: Block) -> set[str]:
    return {block.rows[0][0], block.rows[-1][-1]}


def _ring(block: Block) -> set[str]:
    rows = block.rows
    return {*rows[0], *rows[-1], *(row[end] for row in rows for end in (0, -1))}
