"""Problem files: the built-in ones, and those that users write."""

import math
import os
import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.format import slots
from mazefuzz.maze.key_types import letters_of, span_of
from mazefuzz.maze.problem import MAX_SIDE, Number, Other, Problem, Sample
from mazefuzz.maze.problem_file.consistency import check_consistency
from mazefuzz.maze.problem_file.names import find_problem, is_url
from mazefuzz.maze.problem_file.schema import ProblemKeys
from mazefuzz.maze.rules.mechanics.table import MECHANICS
from mazefuzz.maze.rules.own_rules import read_own_rules
from mazefuzz.maze.system.files import read_text
from mazefuzz.maze.system.toml import checked, invalid_value

FORMAT = 2
BUILTIN_FOLDER = Path(__file__).parent.parent / "problems"
ProblemLike = Problem | str | os.PathLike[str]


def builtin_names() -> list[str]:
    return sorted(path.stem for path in BUILTIN_FOLDER.glob("*.toml"))


@cache
def _builtin(name: str) -> Problem:
    return read_problem(BUILTIN_FOLDER / f"{name}.toml")


def builtin_problems() -> tuple[Problem, ...]:
    return tuple(map(_builtin, builtin_names()))


def load_problem(problem: ProblemLike) -> Problem:
    """A built-in problem by its name or its judge's URL, or a user's by its path."""
    if isinstance(problem, Problem):
        return problem
    text = os.fspath(problem)
    if re.fullmatch(r"[\w-]{1,40}", text) and (BUILTIN_FOLDER / f"{text}.toml").is_file():
        return _builtin(text)
    if not is_url(text) and (text.endswith(".toml") or os.path.isfile(text)):  # noqa: PTH113 (never raises)
        return read_problem(Path(text))
    return find_problem(text, builtin_problems())


def read_problem(path: Path) -> Problem:
    table = read_toml(path)
    try:
        return problem_from({"name": re.sub(r"[^\w.-]+", "-", path.stem)} | table, path.parent)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: not valid TOML: {error}") from None
    except RecursionError:
        raise InputError(f"{path}: its brackets are nested too deeply") from None


def problem_from(table: Mapping[str, Any], folder: Path = Path()) -> Problem:
    """Builds a problem from the table of a problem file. The key `rules` is relative to `folder`."""
    version = table.get("format", 1)
    if version not in range(1, FORMAT + 1):
        raise InputError(f"format: this release reads format 1 to {FORMAT}, not {version!r}")
    given = _given_fields(table)
    mechanics = tuple(
        checked(table, mechanic, elsewhere=list(table)) for mechanic in MECHANICS if mechanic.is_in(table)
    )
    for mechanic in mechanics:
        given |= mechanic.implies({**table, **given})
    if "rules" in given:
        given["own_rules"] = read_own_rules(given.pop("rules"), folder)
        given.setdefault("goal", "exit")
    for key in ("wall", "floor"):
        if key not in given:
            raise InputError(f"{key}: missing, and it has no default")
    problem = Problem(**(_implied(given) | given), mechanics=mechanics, table=table)
    floor_cost = dict(problem.costs).get(problem.floor)
    if floor_cost is not None:
        # A mark that is given by coordinates stands on floor, and costs the same.
        mark_costs = ((problem.symbols[tile], floor_cost) for tile in problem.placed_marks)
        problem = replace(problem, costs=(*problem.costs, *mark_costs))
    check_consistency(problem)
    return problem


def _given_fields(table: Mapping[str, Any]) -> dict[str, Any]:
    """Validates the keys that belong to no mechanic, and converts them to the types that Problem has."""
    mechanic_keys = [key for mechanic in MECHANICS for key in mechanic.__struct_fields__]
    keys = checked(table, ProblemKeys, elsewhere=["format", *mechanic_keys])
    given = {key: value for key, value in msgspec.structs.asdict(keys).items() if value is not None}
    for key, convert in _CONVERSIONS.items():
        if key in given:
            try:
                given[key] = convert(given[key])
            except ValueError:
                raise invalid_value(ProblemKeys, key, table[key]) from None
    return given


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
        *(other.symbol for other in given.get("others", ())),
    ]
    # A mark that is given by coordinates still needs a symbol, for reports.
    for mark, letters in (("start", "S@(<"), ("exit", "E$)>")):
        if f"{mark}_row" in fields:
            implied[mark] = next((letter for letter in letters if letter not in taken), letters[0])
    if "start" not in given and not {"start", "exit"} <= implied.keys():
        implied["goal"] = "none"
    return implied


def _positive(value: float) -> float:
    if not 0 < value < math.inf:
        raise ValueError
    return value


_CONVERSIONS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("height", "width"), lambda value: span_of(value, 1, MAX_SIDE)),
    **dict.fromkeys(("exits", "each_key", "each_door"), span_of),
    **dict.fromkeys(("keys", "doors"), letters_of),
    "others": lambda table: tuple(Other(symbol, span_of(count)) for symbol, count in table.items()),
    "numbers": lambda table: tuple(Number(name, *ends) for name, ends in table.items()),
    "allowances": lambda table: tuple(table.items()),
    "time_limit": _positive,
    "memory_limit": lambda megabytes: math.ceil(_positive(megabytes)),
    "samples": lambda samples: tuple(Sample(sample.input, str(sample.output)) for sample in samples),
}
