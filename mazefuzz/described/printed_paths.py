"""Recognises a path in a reference's output, and suggests `output` formats that would read it."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from mazefuzz.maze.geometry import SIDES, step_between

_ALPHABETS = ("UDLR", "NSWE", "^v<>", "udlr", "nswe")
_LEAST_STEPS = 3
"""A shorter path may be a coincidence."""


def path_formats(text: str) -> Iterator[dict[str, Any]]:
    """Yields the keys of a problem file for each way in which the text can be read as a path."""
    yield from _formats_with_moves(text)
    yield from _formats_with_cells(text)


def _formats_with_moves(text: str) -> Iterator[dict[str, Any]]:
    for moves in _ALPHABETS:
        words = [word for word in re.findall(r'[^\s"]+', text) if set(word) <= set(moves)]
        longest = max(words, key=len, default="")
        if len(longest) >= _LEAST_STEPS:
            yield {"moves": moves, "output": _with_steps(text.replace(longest, "{moves}"), len(longest))}


def _formats_with_cells(text: str) -> Iterator[dict[str, Any]]:
    matches = list(re.finditer(r"\d+", text))
    if len(matches) % 2:
        del matches[0]  # This may be the length.
    numbers = [int(match[0]) for match in matches]
    cells = list(zip(numbers[::2], numbers[1::2], strict=True))
    steps = [step_between(before, after) for before, after in pairwise(cells)]
    has_no_repeats = len(set(cells)) == len(cells)
    if len(steps) >= _LEAST_STEPS and set(steps) <= set(SIDES) and has_no_repeats:
        prefix = text[: matches[0].start()].rstrip("([")
        output = _with_steps(prefix, len(steps)) + "{cells}"
        for first_index in (0, 1):
            yield {"first_index": first_index, "output": output}


def _with_steps(text: str, steps: int) -> str:
    return re.sub(rf"\b{steps}\b", "{steps}", text, count=1)
