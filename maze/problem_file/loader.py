"""Problem files: the built-in ones, and those that users write."""

import math
import os
import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.fields.letters import PRINTABLE, Letters
from mazefuzz.inputs.layout import Layout
from mazefuzz.inputs.spec import InputSpec
from mazefuzz.inputs.syntax.layout_parser import parse_layout
from mazefuzz.maze.costs import USUAL_TOLERANCE
from mazefuzz.maze.key_types import letters_of, span_of
from mazefuzz.maze.maze_problem import MAX_SIDE, MazeProblem, Number, Other
from mazefuzz.maze.problem import Problem, Sample
from mazefuzz.maze.problem_file.consistency import check_consistency
from mazefuzz.maze.problem_file.header_layout import HEADER_KEYS, header_layout
from mazefuzz.maze.problem_file.maze_limits import LIMIT_KEYS, maze_limits
from mazefuzz.maze.problem_file.names import find_problem, is_url
from mazefuzz.maze.problem_file.schema import ProblemKeys
from mazefuzz.maze.rules.mechanics.table import MECHANICS
from mazefuzz.maze.rules.own_rules import read_own_rules
from mazefuzz.maze.system.files import read_text
from mazefuzz.maze.system.toml import checked, invalid_value

FORMAT = 3
BUILTIN_FOLDER = Path(__file__).parent.parent / "problems"
ProblemLike = Problem | str | os.PathLike[str]


def builtin_names() -> list[str]:
    return sorted(path.stem for path in BUILTIN_FOLDER.glob("*.toml"))


@cache
def _builtin(name: str) -> MazeProblem:
    return load_maze_problem(BUILTIN_FOLDER / f"{name}.toml")


def builtin_problems() -> tuple[MazeProblem, ...]:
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


def load_maze_problem(problem: ProblemLike) -> MazeProblem:
    loaded = load_problem(problem)
    if not isinstance(loaded, MazeProblem):
        raise InputError(f"{loaded.name} is not a maze problem: its file names no `wall` and `floor`")
    return loaded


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
    spec = _stated_spec(given)
    general = {field.name for field in fields(Problem)}
    if spec and table.keys() <= {*general, "format", "layout", "where", "blank_lines"}:
        spec.require_bounds()
        return Problem(**{key: given[key] for key in given.keys() & general}, spec=spec, table=table)
    return _maze_problem(table, given, spec, folder)


def _stated_spec(given: Mapping[str, Any]) -> InputSpec | None:
    """Returns None for a file that describes its input with `header` and the like."""
    if "layout" not in given:
        if "where" in given:
            raise InputError("where: needs a `layout`, whose fields it is about")
        return None
    if replaced := [key for key in (*HEADER_KEYS, *LIMIT_KEYS) if key in given]:
        raise InputError(f"{replaced[0]}: has no meaning beside `layout`. Say it there, or in `where`")
    layout = replace(parse_layout(given["layout"]), blank_lines=given.get("blank_lines", False))
    return InputSpec(layout, given.get("where", ()))


def _maze_problem(
    table: Mapping[str, Any], given: dict[str, Any], spec: InputSpec | None, folder: Path
) -> MazeProblem:
    mechanics = tuple(
        checked(table, mechanic, elsewhere=list(table)) for mechanic in MECHANICS if mechanic.is_in(table)
    )
    for mechanic in mechanics:
        given |= mechanic.implies({**table, **given})
    if "rules" in given:
        given["own_rules"] = read_own_rules(given.pop("rules"), folder)
        given.setdefault("goal", "exit")
    for key in ("wall", "floor") if spec else ("height", "width", "wall", "floor"):
        if key not in given:
            raise InputError(f"{key}: missing, and it has no default")
    spec = spec or InputSpec(header_layout(given))
    is_quoted = given.get("cells") != "json-numbers"
    keys = {
        key: value
        for key, value in given.items()
        if key not in (*HEADER_KEYS, "layout", "where", "blank_lines")
    }
    if "layout" in given:
        is_quoted = (
            bool(spec.letter_fields) or not (given["wall"] + given["floor"]).replace("-", "").isdigit()
        )
        keys = maze_limits(_with_letters(spec, PRINTABLE, is_quoted), given["wall"], given["floor"]) | keys
    problem = MazeProblem(
        **(_implied(given, spec.layout) | keys), spec=spec, mechanics=mechanics, table=table
    )

    # Which symbols the rows may hold is known only now. A mark may be in the rows, as well as in the header.
    spec = _with_letters(spec, tuple(problem.symbols.values()), is_quoted)
    floor_cost = dict(problem.costs).get(problem.floor)
    # A mark that is given by coordinates stands on floor, and costs the same.
    mark_costs = [
        (problem.symbols[tile], floor_cost) for tile in problem.placed_marks if floor_cost is not None
    ]
    problem = replace(problem, spec=spec, costs=(*problem.costs, *mark_costs))
    if problem.has_real_costs and not problem.tolerance:
        problem = replace(problem, tolerance=USUAL_TOLERANCE)
    check_consistency(problem)
    return problem


def _with_letters(spec: InputSpec, symbols: tuple[str, ...], is_quoted: bool) -> InputSpec:
    grid = spec.layout.grid
    if grid is None:
        return spec
    return replace(
        spec, letters={grid.name: Letters(symbols, grid.is_spaced, is_quoted or not spec.layout.is_json)}
    )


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


def _implied(given: Mapping[str, Any], layout: Layout) -> dict[str, Any]:
    """The defaults that follow from other keys."""
    implied: dict[str, Any] = {"square": "side" in layout.fields, "first_index": 0 if layout.is_json else 1}
    taken = [given.get(key, "") for key in ("wall", "floor", "start", "exit")]
    taken += [
        *given.get("keys", ""),
        *given.get("doors", ""),
        *(other.symbol for other in given.get("others", ())),
    ]
    # A mark that is given by coordinates still needs a symbol, for reports.
    for mark, letters in (("start", "S@(<"), ("exit", "E$)>")):
        if f"{mark}_row" in layout.fields:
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
    "where": lambda lines: (lines,) if isinstance(lines, str) else lines,
    "tolerance": lambda error: float(error and _positive(error)),
    "stretch": _positive,
    "max_size": lambda text: tuple(map(int, text.split("x"))),
    "time_limit": _positive,
    "memory_limit": lambda megabytes: math.ceil(_positive(megabytes)),
    "samples": lambda samples: tuple(Sample(sample.input, str(sample.output)) for sample in samples),
}
