"""The types of value that a key of a problem file may have."""

import math
from typing import Annotated, Any

from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.maze_problem import MAX_SIDE, UNLIMITED, Span
from mazefuzz.maze.system.toml import wanted

_SYMBOL = r"[!-~]|-?[1-9][0-9]{0,18}"
_TEMPLATE = r"(?:\{\w+\}|[0-9 \n,\[\]])*"

Flag = Annotated[bool, wanted("true or false")]
# Bounds on a member of such unions crash msgspec 0.23, so problem_file/loader.py checks them.
Positive = Annotated[int | float, wanted("a number above 0")]
Sides = Annotated[int | tuple[int, int], wanted(f"a number or [low, high], from 1 to {MAX_SIDE}")]
_COUNTS = "a count or [low, high], where high may be inf"
Counts = Annotated[int | tuple[int, int | float], wanted(_COUNTS)]
Whole = Annotated[int, wanted("a whole number")]
Cell = Annotated[str, wanted("one printable ASCII character, or a whole number in quotes", pattern=_SYMBOL)]
Letters = Annotated[
    str, wanted('printable ASCII letters such as "byrg", or a range such as "a-f"', pattern=r"[!-~]*")
]
Line = Annotated[str, wanted("one line of text", pattern=r"\S[^\n]*")]
Text = Annotated[str, wanted("text", pattern=r"\S[\s\S]*")]
Template = Annotated[
    str, wanted("fields such as {height} and fixed numbers, with spaces or line breaks", pattern=_TEMPLATE)
]


def span_of(value: Any, least: int = 0, most: int = UNLIMITED) -> Span:
    """Converts a number or a pair [low, high]. Raises ValueError if it is empty or out of bounds."""
    low, high = value if isinstance(value, tuple) else (value, value)
    high = UNLIMITED if high == math.inf else high
    if not isinstance(high, int) or not least <= low <= high <= most:
        raise ValueError
    return Span(low, high)


def counts_of(key: str, value: Counts) -> Span:
    try:
        return span_of(value)
    except ValueError:
        raise InputError(f"{key}: must be {_COUNTS}, not {value!r}") from None


def letters_of(text: str) -> str:
    """Expands a range such as "a-f". Any other text is returned as it is."""
    if len(text) == 3 and text[1] == "-" and text[0] < text[2]:
        return "".join(map(chr, range(ord(text[0]), ord(text[2]) + 1)))
    return text
