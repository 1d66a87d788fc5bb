"""The keys of a problem file, and what each may hold. Their defaults are those of `Problem`."""

from typing import Annotated, Literal

from msgspec import Struct

from mazefuzz.maze.key_types import Cell, Counts, Flag, Letters, Line, Positive, Sides, Template, Text
from mazefuzz.maze.online_judges import Allowance, online_judges
from mazefuzz.maze.system.toml import wanted

_Promise = Literal["first-letters", "doors-have-keys", "keys-have-doors", "solvable", "not-all-wall"]
_PROMISES = '"first-letters", "doors-have-keys", "keys-have-doors", "solvable", "not-all-wall"'
_Numbers = Annotated[
    dict[str, tuple[int, int | Literal["height", "width", "cells"]]],
    wanted('a table of ranges, as in { k = [1, 10] }, which may end at "height", "width" or "cells"'),
]
_Habits = Annotated[
    tuple[Literal[_Promise, "four-quarters"], ...],
    wanted(f'a list drawn from {_PROMISES}, "four-quarters"'),
]
_Goal = Annotated[
    Literal["exit", "all-keys", "border", "every-cell", "none"],
    wanted('"exit", "all-keys", "border", "every-cell" or "none"'),
]
_Rules = Annotated[str, wanted("a file and its class, as in ball.py:Ball", pattern=r".+\.py:\w+")]
_Cells = Annotated[
    Literal["joined", "spaced", "json-numbers", "json-letters", "json-strings"],
    wanted('"joined", "spaced", "json-numbers", "json-letters" or "json-strings"'),
]
_Cases = Annotated[
    Literal["one", "counted", "until-eof", "until-zeros"],
    wanted('"one", "counted", "until-eof" or "until-zeros"'),
]
_Judge = Annotated[str, wanted(f"one of {', '.join(online_judges())}", pattern="|".join(online_judges()))]
_Allowances = Annotated[
    dict[str, Allowance], wanted("a table of languages, as in { java = { time_factor = 3 } }")
]


class SampleKeys(Struct, forbid_unknown_fields=True):
    input: str
    output: str | int = ""


class ProblemKeys(Struct, kw_only=True):
    name: Annotated[str, wanted("letters, digits, dots and hyphens", pattern=r"\w[\w.-]*")]
    title: Line | None = None
    urls: Annotated[tuple[str, ...], wanted("a list of addresses")] | None = None
    layout: Text | None = None
    where: (
        Annotated[str | tuple[str, ...], wanted('a list of constraints, as in ["1 <= H <= 50"]')] | None
    ) = None
    tolerance: Annotated[int | float, wanted("a number such as 1e-6")] | None = None
    height: Sides | None = None
    width: Sides | None = None
    area: Annotated[int, wanted("a number of cells", ge=1)] | None = None
    square: Flag | None = None
    walled: Flag | None = None
    corners: Flag | None = None
    exit_in_wall: Flag | None = None
    wall: Cell | None = None
    floor: Cell | None = None
    start: Cell | None = None
    exit: Cell | None = None
    keys: Letters | None = None
    doors: Letters | None = None
    others: Annotated[dict[Cell, Counts], wanted('a table of counts, as in { "F" = [0, inf] }')] | None = None
    exits: Counts | None = None
    each_key: Counts | None = None
    each_door: Counts | None = None
    numbers: _Numbers | None = None
    promises: Annotated[tuple[_Promise, ...], wanted(f"a list drawn from {_PROMISES}")] | None = None
    habits: _Habits | None = None
    goal: _Goal | None = None
    rules: _Rules | None = None
    step_limit: Annotated[Literal["below", "at-most"], wanted('"below" or "at-most"')] | None = None
    header: Template | None = None
    footer: Template | None = None
    cells: _Cells | None = None
    first_index: Annotated[Literal[0, 1], wanted("0 or 1")] | None = None
    cases: _Cases | None = None
    blank_lines: Flag | None = None
    output: Text | None = None
    no_path: Text | None = None
    moves: Annotated[str, wanted("four characters: up, down, left, right", pattern=r"[!-~]{4}")] | None = None
    shortest: Flag | None = None
    longest_path: Annotated[Literal["cells"], wanted('"cells"')] | None = None
    stretch: Annotated[int | float, wanted("a factor from 1")] | None = None
    waypoints: Flag | None = None
    max_size: (
        Annotated[str, wanted('a size such as "64x64"', pattern=r"[1-9][0-9]{0,8}x[1-9][0-9]{0,8}")] | None
    ) = None
    labels: Flag | None = None
    method: Annotated[str, wanted("the name of a method", pattern=r"[A-Za-z_][A-Za-z0-9_]*")] | None = None
    time_limit: Positive | None = None
    memory_limit: Positive | None = None
    judge: _Judge | None = None
    allowances: _Allowances | None = None
    samples: Annotated[list[SampleKeys], wanted("a list of tables, each with input and output")] | None = None
