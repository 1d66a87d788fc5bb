"""The `[tool.mazefuzz]` table of a user's pyproject.toml."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mazefuzz.maze.errors import InputError
from mazefuzz.maze.problem_file import read_toml, unknown_key

_NUMBER = (int, float)
_KEYS: dict[str, tuple[tuple[type, ...], str]] = {
    "solvers": ((list,), "a list of solvers"),
    "expect": ((dict,), 'a table from solver to kinds, as in { "sol.py" = ["timeout"] }'),
    "languages": ((dict,), "a table of languages"),
    "problem": ((str,), "a name or a file"),
    "corpus": ((str,), "a folder"),
    "out": ((str,), "a folder"),
    "budget": (_NUMBER, "a number of seconds"),
    "cases": ((int,), "a whole number"),
    "seed": ((int,), "a whole number"),
    "jobs": ((int,), "a whole number"),
    "max-size": ((str,), 'a size such as "20x20"'),
    "time-limit": (_NUMBER, "a number of seconds"),
    "memory-limit": ((int,), "a whole number of megabytes"),
    "flags": ((str,), "a string of compiler flags"),
    "answer-pattern": ((str,), "a regular expression"),
    "input-file": ((str,), "a file's name"),
    "output-file": ((str,), "a file's name"),
    "sanitize": ((bool,), "true or false"),
    "fail-fast": ((bool,), "true or false"),
    "input-as-argument": ((bool,), "true or false"),
}


@dataclass(frozen=True)
class Config:
    folder: Path = field(default_factory=Path.cwd)
    solvers: list[str] = field(default_factory=list)
    expect: dict[str, list[str]] = field(default_factory=dict)
    languages: dict[str, Any] = field(default_factory=dict)
    options: dict[str, Any] = field(default_factory=dict)
    """Defaults for the command line's options, by their Python names, with paths resolved."""


def find_config(start: Path) -> Config:
    """From the nearest pyproject.toml at or above `start`."""
    for folder in (start, *start.parents):
        if (path := folder / "pyproject.toml").is_file():
            tools = read_toml(path).get("tool", {})
            table = tools.get("mazefuzz", {}) if isinstance(tools, dict) else {}
            try:
                return _read(table, folder)
            except InputError as error:
                raise InputError(f"{path}: [tool.mazefuzz]: {error}") from None
    return Config()


def nearby(path: Path) -> Path:
    """As short as it can be written from where the user stands."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def _read(table: object, folder: Path) -> Config:
    if not isinstance(table, dict):
        raise InputError("must be a table")
    options: dict[str, Any] = {}
    for written, value in table.items():
        key = written.replace("_", "-")
        if key not in _KEYS:
            raise InputError(unknown_key(written, list(_KEYS)))
        types, wanted = _KEYS[key]
        lists = (
            value.values() if key == "expect" and isinstance(value, dict) else [value] * (key == "solvers")
        )
        texts = all(isinstance(each, list) and all(isinstance(item, str) for item in each) for each in lists)
        if type(value) not in types or not texts:
            raise InputError(f"{written}: must be {wanted}, not {value!r}")
        options[key.replace("-", "_")] = nearby(folder / value) if key in ("corpus", "out") else value
    if options.get("problem", "").endswith(".toml"):
        options["problem"] = str(nearby(folder / options["problem"]))
    solvers, expect, languages = (
        options.pop("solvers", []),
        options.pop("expect", {}),
        options.pop("languages", {}),
    )
    if strangers := sorted(set(expect) - set(solvers)):
        raise InputError(f"expect: {strangers[0]!r} is not among the solvers")
    return Config(folder, solvers, expect, languages, options)
