"""The keys of a problem file, and what each may hold. Their defaults are those of `Problem`."""

from typing import Annotated, Literal

from msgspec import Struct

from mazefuzz.maze.checking import wanted
from mazefuzz.maze.problem import MAX_SIDE

_SYMBOL = r"[!-~]|-?[1-9][0-9]{0,18}"
_TEMPLATE = r"(?:\{\w+\}|[0-9 \n,\[\]])*"

Flag = Annotated[bool, wanted("true or false")]
# Bounds on a member of such unions crash msgspec 0.23, so problem_file.py checks them.
Positive = Annotated[int | float, wanted("a number above 0")]
Sides = Annotated[int | tuple[int, int], wanted(f"a number or [low, high], from 1 to {MAX_SIDE}")]
Counts = Annotated[int | tuple[int, int | float], wanted("a count or [low, high], where high may be inf")]
Cell = Annotated[str, wanted("one printable ASCII character, or a whole number in quotes", pattern=_SYMBOL)]
Letters = Annotated[
    str, wanted('printable ASCII letters such as "byrg", or a range such as "a-f"', pattern=r"[!-~]*")
]
Line = Annotated[str, wanted("one line of text", pattern=r"\S[^\n]*")]
Text = Annotated[str, wanted("text", pattern=r"\S[\s\S]*")]
Template = Annotated[
    str, wanted("fields such as {height} and fixed numbers, with spaces or line breaks", pattern=_TEMPLATE)
]
_Promise = Literal["first-letters", "doors-have-keys", "keys-have-doors", "solvable"]
_PROMISES = '"first-letters", "doors-have-keys", "keys-have-doors", "solvable"'


class SampleKeys(Struct, forbid_unknown_fields=True):
    input: str
    output: str | int = ""


class ProblemKeys(Struct, kw_only=True):
    name: Annotated[str, wanted("letters, digits, dots and hyphens", pattern=r"\w[\w.-]*")]
    title: Line | None = None
    height: Sides
    width: Sides
    area: Annotated[int, wanted("a number of cells", ge=1)] | None = None
    square: Flag | None = None
    walled: Flag | None = None
    corners: Flag | None = None
    wall: Cell
    floor: Cell
    start: Cell | None = None
    exit: Cell | None = None
    keys: Letters | None = None
    doors: Letters | None = None
    others: Annotated[dict[Cell, Counts], wanted('a table of counts, as in { "F" = [0, inf] }')] | None = None
    exits: Counts | None = None
    each_key: Counts | None = None
    each_door: Counts | None = None
    numbers: (
        Annotated[
            dict[str, tuple[int, int | Literal["height", "width", "cells"]]],
            wanted('a table of ranges, as in { k = [1, 10] }, which may end at "height", "width" or "cells"'),
        ]
        | None
    ) = None
    promises: Annotated[tuple[_Promise, ...], wanted(f"a list drawn from {_PROMISES}")] | None = None
    habits: (
        Annotated[
            tuple[Literal[_Promise, "four-quarters"], ...],
            wanted(f'a list drawn from {_PROMISES}, "four-quarters"'),
        ]
        | None
    ) = None
    goal: Annotated[Literal["exit", "all-keys", "none"], wanted('"exit", "all-keys" or "none"')] | None = None
    step_limit: Annotated[Literal["below", "at-most"], wanted('"below" or "at-most"')] | None = None
    header: Template | None = None
    footer: Template | None = None
    cells: (
        Annotated[
            Literal["joined", "spaced", "json-numbers", "json-letters", "json-strings"],
            wanted('"joined", "spaced", "json-numbers", "json-letters" or "json-strings"'),
        ]
        | None
    ) = None
    first_index: Annotated[Literal[0, 1], wanted("0 or 1")] | None = None
    cases: (
        Annotated[
            Literal["one", "counted", "until-eof", "until-zeros"],
            wanted('"one", "counted", "until-eof" or "until-zeros"'),
        ]
        | None
    ) = None
    blank_lines: Flag | None = None
    output: Text | None = None
    no_path: Text | None = None
    moves: Annotated[str, wanted("four characters: up, down, left, right", pattern=r"[!-~]{4}")] | None = None
    shortest: Flag | None = None
    labels: Flag | None = None
    method: Annotated[str, wanted("the name of a method", pattern=r"[A-Za-z_][A-Za-z0-9_]*")] | None = None
    time_limit: Positive | None = None
    memory_limit: Positive | None = None
    samples: Annotated[list[SampleKeys], wanted("a list of tables, each with input and output")] | None = None
