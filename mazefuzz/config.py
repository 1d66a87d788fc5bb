"""The `[tool.mazefuzz]` table of a user's pyproject.toml."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

import msgspec

from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.key_types import Flag
from mazefuzz.maze.problem_file.loader import read_toml
from mazefuzz.maze.system.toml import checked, wanted

DEFAULT_PROBLEM = "nc15136"

_Seconds = Annotated[float, wanted("a number of seconds")] | None
_Whole = Annotated[int, wanted("a whole number")] | None
_Folder = Annotated[str, wanted("a folder")] | None
_Name = Annotated[str, wanted("a file's name")] | None
_Program = Annotated[str, wanted("a program, or file.py:function")] | None


class _Keys(msgspec.Struct, rename="kebab"):
    solvers: Annotated[list[str], wanted("a list of solvers")] = []
    expect: Annotated[
        dict[str, list[str]], wanted('a table from solver to kinds, as in { "sol.py" = ["timeout"] }')
    ] = {}
    languages: Annotated[dict[str, Any], wanted("a table of languages")] = {}
    problem: Annotated[str, wanted("a name or a file")] | None = None
    sample: Annotated[str | list[str], wanted("a file, or a list of files")] | None = None
    layout: Annotated[str, wanted('a layout, such as "H W; G[H][W]"')] | None = None
    where: Annotated[str | list[str], wanted("a constraint, or a list of constraints")] | None = None
    tolerance: Annotated[float, wanted("a number such as 1e-6")] | None = None
    generator: _Program = None
    reference: _Program = None
    checker: _Program = None
    validator: _Program = None
    corpus: _Folder = None
    out: _Folder = None
    budget: _Seconds = None
    cases: _Whole = None
    seed: _Whole = None
    jobs: _Whole = None
    max_size: Annotated[str, wanted('a size such as "20x20"')] | None = None
    source: Annotated[list[str], wanted('a list of sources, such as ["hypothesis"]')] | None = None
    time_limit: _Seconds = None
    memory_limit: Annotated[int, wanted("a whole number of megabytes")] | None = None
    flags: Annotated[str, wanted("a string of compiler flags")] | None = None
    answer_pattern: Annotated[str, wanted("a regular expression")] | None = None
    input_file: _Name = None
    output_file: _Name = None
    sanitize: Flag | None = None
    fail_fast: Flag | None = None
    input_as_argument: Flag | None = None


@dataclass(frozen=True)
class Config:
    folder: Path = field(default_factory=Path.cwd)
    solvers: list[str] = field(default_factory=list)
    expect: dict[str, list[str]] = field(default_factory=dict)
    languages: dict[str, Any] = field(default_factory=dict)
    options: dict[str, Any] = field(default_factory=dict)
    """Defaults for the command line's options, by their Python names, with paths resolved."""


def find_config(start: Path) -> Config:
    """Reads the nearest pyproject.toml at or above `start`."""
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
    """Makes the path relative if it is inside the current directory."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def _read(table: object, folder: Path) -> Config:
    if not isinstance(table, dict):
        raise InputError("must be a table")
    keys = checked({key.replace("_", "-"): value for key, value in table.items()}, _Keys)
    options = {key: value for key, value in msgspec.structs.asdict(keys).items() if value is not None}
    for key in options.keys() & {"corpus", "out"}:
        options[key] = nearby(folder / options[key])
    for key in options.keys() & {"problem", "reference", "checker", "validator", "generator"}:
        if _is_path(options[key], folder):
            options[key] = str(nearby(folder / options[key]))
    if keys.sample:
        names = [keys.sample] if isinstance(keys.sample, str) else keys.sample
        options["sample"] = [nearby(folder / name) for name in names]
    if isinstance(keys.where, str):
        options["where"] = [keys.where]
    if unknown := sorted(set(keys.expect) - set(keys.solvers)):
        raise InputError(f"expect: {unknown[0]!r} is not among the solvers")
    for key in ("solvers", "expect", "languages"):
        del options[key]
    return Config(folder, solvers=keys.solvers, expect=keys.expect, languages=keys.languages, options=options)


def _is_path(value: str, folder: Path) -> bool:
    """Otherwise it names a built-in or a module."""
    return ".py:" in value or value.endswith(".toml") or (folder / value).is_file()
