"""Problem files: the built-in ones, and those that users write."""

import difflib
import math
import os
import re
import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from mazefuzz.maze.errors import InputError
from mazefuzz.maze.files import read_text
from mazefuzz.maze.problem import QUARTERS, UNLIMITED, Problem, Sample, Span
from mazefuzz.maze.tiles import MAX_COLOURS

FORMAT = 1
BUILTIN_FOLDER = Path(__file__).parent / "problems"
MAX_SIDE = 1000
PROMISES = ("first-letters", "doors-have-keys", "keys-have-doors", "solvable")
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
        return _build({"name": re.sub(r"[^\w.-]+", "-", path.stem)} | table)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: not valid TOML: {error}") from None


def unknown_key(key: str, known: list[str]) -> str:
    close = difflib.get_close_matches(key, known, n=1)
    hint = f"did you mean {close[0]!r}?" if close else f"the keys are {', '.join(known)}"
    return f"unknown key {key!r}; {hint}"


def _build(table: dict[str, Any]) -> Problem:
    version = table.pop("format", FORMAT)
    if version != FORMAT:
        raise InputError(f"format: this release reads format {FORMAT}, not {version!r}")
    fields = {}
    for key, value in table.items():
        if key not in _READERS:
            raise InputError(unknown_key(key, list(_READERS)))
        try:
            fields[key] = _READERS[key](value)
        except ValueError as wanted:
            raise InputError(f"{key}: must be {wanted}, not {value!r}") from None
    for key in ("height", "width", "wall", "floor", "start"):
        if key not in fields:
            raise InputError(f"{key}: missing, and it has no default")
    problem = Problem(**fields)
    _check_alphabet(problem)
    _check_rules(problem)
    _check_formats(problem)
    return problem


def _require(holds: object, key: str, cause: str) -> None:
    if not holds:
        raise InputError(f"{key}: {cause}")


def _check_alphabet(problem: Problem) -> None:
    owners: dict[str, str] = {}
    for key in ("wall", "floor", "start", "exit", "keys", "doors"):
        for symbol in getattr(problem, key):
            _require(symbol not in owners, key, f"{symbol!r} is already used by {owners.get(symbol)}")
            owners[symbol] = key
    _require(problem.colours <= MAX_COLOURS, "keys", f"at most {MAX_COLOURS} letters are supported")
    _require(
        len(problem.doors) in (0, problem.colours),
        "doors",
        f"needs one letter for each of the {problem.colours} keys, but has {len(problem.doors)}",
    )


def _check_rules(problem: Problem) -> None:
    if problem.goal == "exit":
        _require(problem.exit, "exit", 'missing, but the goal is "exit"')
    else:
        _require(problem.keys and problem.each_key.high, "keys", 'none, but the goal is "all-keys"')
        _require(not problem.exit, "exit", 'has no meaning when the goal is "all-keys"')
        _require(problem.each_key.high == 1, "each_key", 'must be 1 or [0, 1] when the goal is "all-keys"')
    _require(problem.doors or "keys-have-doors" not in problem.assumed, "promises", "there are no doors")
    _require(
        not (problem.step_limit and "solvable" in problem.assumed),
        "step_limit",
        'cannot be combined with the promise "solvable"',
    )
    _require(
        QUARTERS not in problem.habits
        or (problem.walled and {"solvable", "doors-have-keys"} <= problem.assumed),
        "habits",
        f'"{QUARTERS}" needs an outer wall, "solvable" and "doors-have-keys"',
    )
    inside = problem.inside(problem.largest())
    marks = sum(count.low for count in problem.mark_counts.values()) + (problem.goal == "all-keys")
    _require(
        min(inside) > 0 and inside.area >= marks,
        "height, width",
        f"the largest maze has no room for its {marks} marks",
    )


def _check_formats(problem: Problem) -> None:
    fields = problem.header.split()
    _require(len(set(fields)) == len(fields), "header", "names a field twice")
    _require(
        ("{limit}" in fields) == bool(problem.step_limit),
        "step_limit",
        "and {limit} in the header go together: give both or neither",
    )
    _require(problem.cases == "one" or "{height}" in fields, "cases", "needs {height} in the header")
    _require(problem.output.count("{steps}") == 1, "output", "must hold {steps} once")
    _require(not problem.method or not fields, "method", 'takes bare rows, so it needs header = ""')


def _matching(pattern: str, wanted: str) -> Callable[[Any], str]:
    def read(value: Any) -> str:
        if not isinstance(value, str) or not re.fullmatch(pattern, value):
            raise ValueError(wanted)
        return value

    return read


def _one_of(*choices: str) -> Callable[[Any], str]:
    return _matching("|".join(choices), "one of " + ", ".join(f'"{choice}"' for choice in choices))


def _span(least: int, most: int, wanted: str) -> Callable[[Any], Span]:
    def read(value: Any) -> Span:
        ends = value if isinstance(value, list) else [value, value]
        ends = [UNLIMITED if end == math.inf else end for end in ends]
        whole = len(ends) == 2 and all(type(end) is int for end in ends)
        if not whole or not least <= ends[0] <= ends[1] <= most:
            raise ValueError(wanted)
        return Span(*ends)

    return read


def _letters(value: Any) -> str:
    text = _matching(r"[!-~]*", 'printable ASCII letters such as "byrg", or a range such as "a-f"')(value)
    if len(text) == 3 and text[1] == "-" and text[0] < text[2]:
        return "".join(map(chr, range(ord(text[0]), ord(text[2]) + 1)))
    return text


def _flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise ValueError("true or false")
    return value


def _positive(value: Any) -> Any:
    if type(value) not in (int, float) or not 0 < value < math.inf:
        raise ValueError("a number above 0")
    return value


def _some_of(*choices: str) -> Callable[[Any], tuple[str, ...]]:
    def read(value: Any) -> tuple[str, ...]:
        if not isinstance(value, list) or any(each not in choices for each in value):
            raise ValueError("a list drawn from " + ", ".join(f'"{choice}"' for choice in choices))
        return tuple(value)

    return read


def _samples(value: Any) -> tuple[Sample, ...]:
    if not isinstance(value, list) or not all(
        isinstance(sample, dict) and set(sample) == {"input", "output"} for sample in value
    ):
        raise ValueError("a list of tables, each with just input and output")
    return tuple(Sample(str(sample["input"]), str(sample["output"])) for sample in value)


_cell = _matching(r"[!-~]", "one printable ASCII character")
_line = _matching(r"\S[^\n]*", "one line of text")
_side = _span(1, MAX_SIDE, f"a number or [low, high], from 1 to {MAX_SIDE}")
_count = _span(0, UNLIMITED, "a count or [low, high], where high may be inf")
_READERS: dict[str, Callable[[Any], Any]] = {
    "name": _matching(r"\w[\w.-]*", "letters, digits, dots and hyphens"),
    "title": _line,
    "height": _side,
    "width": _side,
    "walled": _flag,
    "wall": _cell,
    "floor": _cell,
    "start": _cell,
    "exit": _cell,
    "keys": _letters,
    "doors": _letters,
    "exits": _count,
    "each_key": _count,
    "each_door": _count,
    "promises": _some_of(*PROMISES),
    "habits": _some_of(*PROMISES, QUARTERS),
    "goal": _one_of("exit", "all-keys"),
    "step_limit": _one_of("below", "at-most"),
    "header": _matching(
        r"((\{(height|width|limit)\}|\d+)( |\n|$))*",
        "{height}, {width}, {limit} and fixed numbers, with a space or a line break between them",
    ),
    "cases": _one_of("one", "until-eof", "until-zeros"),
    "output": _line,
    "no_path": _line,
    "labels": _flag,
    "method": _matching(r"[A-Za-z_][A-Za-z0-9_]*", "the name of a method"),
    "time_limit": _positive,
    "memory_limit": lambda value: math.ceil(_positive(value)),
    "samples": _samples,
}
