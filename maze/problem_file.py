"""Problem files: the built-in ones, and those that users write."""

import math
import os
import re
import tomllib
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from mazefuzz.maze.checking import checked, refusal
from mazefuzz.maze.consistency import check_consistency
from mazefuzz.maze.errors import InputError
from mazefuzz.maze.files import read_text
from mazefuzz.maze.format import slots
from mazefuzz.maze.problem import MAX_SIDE, UNLIMITED, Number, Other, Problem, Sample, Span
from mazefuzz.maze.problem_keys import ProblemKeys

FORMAT = 2
BUILTIN_FOLDER = Path(__file__).parent / "problems"
ProblemLike = Problem | str | os.PathLike[str]


@cache
def builtin_problems() -> tuple[Problem, ...]:
    files = BUILTIN_FOLDER.glob("*.toml")
    return tuple(sorted(map(read_problem, files), key=lambda problem: problem.name))


def load_problem(problem: ProblemLike) -> Problem:
    """A built-in problem by its name, or a user's by its path."""
    if isinstance(problem, Problem):
        return problem
    known = {builtin.name: builtin for builtin in builtin_problems()}
    if str(problem) in known:
        return known[str(problem)]
    if Path(problem).suffix == ".toml" or Path(problem).is_file():
        return read_problem(Path(problem))
    raise InputError(f"unknown problem {str(problem)!r}: give a TOML file or one of {', '.join(known)}")


def read_problem(path: Path) -> Problem:
    table = read_toml(path)
    try:
        return problem_from({"name": re.sub(r"[^\w.-]+", "-", path.stem)} | table)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: not valid TOML: {error}") from None


def problem_from(table: Mapping[str, Any]) -> Problem:
    version = table.get("format", 1)
    if version not in range(1, FORMAT + 1):
        raise InputError(f"format: this release reads format 1 to {FORMAT}, not {version!r}")
    keys = checked({key: value for key, value in table.items() if key != "format"}, ProblemKeys)
    given = {key: value for key, value in msgspec.structs.asdict(keys).items() if value is not None}
    for key, convert in _CONVERSIONS.items():
        if key in given:
            try:
                given[key] = convert(given[key])
            except ValueError:
                raise refusal(ProblemKeys, key, table[key]) from None
    problem = Problem(**(_implied(given) | given))
    check_consistency(problem)
    return problem


def _implied(given: Mapping[str, Any]) -> dict[str, Any]:
    """The defaults that follow from other keys."""
    is_json = given.get("cells", "").startswith("json")
    fields = slots(given.get("header", "") + " " + given.get("footer", ""))
    implied: dict[str, Any] = {"square": "side" in fields, "blank_lines": given.get("cases") != "counted"}
    if is_json:
        implied |= {"header": "", "first_index": 0}
    taken = [given.get(key, "") for key in ("wall", "floor", "start", "exit")]
    taken += [
        *given.get("keys", ""),
        *given.get("doors", ""),
        *(each.symbol for each in given.get("others", ())),
    ]
    for mark, letters in (("start", "S@(<"), ("exit", "E$)>")):
        if f"{mark}_row" in fields:
            implied[mark] = next((letter for letter in letters if letter not in taken), letters[0])
    if "start" not in given and not {"start", "exit"} <= implied.keys():
        implied["goal"] = "none"
    return implied


def _span(value: Any, least: int = 0, most: int = UNLIMITED) -> Span:
    low, high = value if isinstance(value, tuple) else (value, value)
    high = UNLIMITED if high == math.inf else high
    if not isinstance(high, int) or not least <= low <= high <= most:
        raise ValueError
    return Span(low, high)


def _positive(value: float) -> float:
    if not 0 < value < math.inf:
        raise ValueError
    return value


def _letters(text: str) -> str:
    if len(text) == 3 and text[1] == "-" and text[0] < text[2]:
        return "".join(map(chr, range(ord(text[0]), ord(text[2]) + 1)))
    return text


_CONVERSIONS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("height", "width"), lambda value: _span(value, 1, MAX_SIDE)),
    **dict.fromkeys(("exits", "each_key", "each_door"), _span),
    **dict.fromkeys(("keys", "doors"), _letters),
    "others": lambda table: tuple(Other(symbol, _span(count)) for symbol, count in table.items()),
    "numbers": lambda table: tuple(Number(name, *ends) for name, ends in table.items()),
    "time_limit": _positive,
    "memory_limit": lambda megabytes: math.ceil(_positive(megabytes)),
    "samples": lambda samples: tuple(Sample(each.input, str(each.output)) for each in samples),
}
