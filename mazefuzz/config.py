"""The `[tool.mazefuzz]` table of a user's pyproject.toml, or its `[[tool.mazefuzz]]` tables."""

import os
import re
from collections.abc import Sequence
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

    def lists(self, solver: str) -> bool:
        return any(each == solver or _is_same(self.folder / each, solver) for each in self.solvers)


def find_configs(start: Path) -> list[Config]:
    """Reads the nearest pyproject.toml at or above `start`. It returns at least one table."""
    for folder in (start, *start.parents):
        if (path := folder / "pyproject.toml").is_file():
            tools = read_toml(path).get("tool", {})
            tables: Any = tools.get("mazefuzz", {}) if isinstance(tools, dict) else {}
            if not isinstance(tables, list):
                return [_read_table(tables, path, "[tool.mazefuzz]")]
            numbered = enumerate(tables, 1)
            configs = [_read_table(table, path, f"[[tool.mazefuzz]] number {at}") for at, table in numbered]
            return configs or [Config(folder)]
    return [Config()]


def configs_for(solvers: Sequence[str], problem: str | None) -> list[Config]:
    """Of several tables, only those apply that list one of the solvers and have that problem."""
    configs = find_configs(Path.cwd())
    if len(configs) == 1:
        return configs
    fitting = [
        config
        for config in configs
        if not solvers or any(map(config.lists, solvers))
        if problem is None or _is_same(problem, config.options.get("problem", DEFAULT_PROBLEM))
    ]
    return fitting or [Config(configs[0].folder, languages=configs[0].languages)]


def config_for(solvers: Sequence[str] = (), problem: str | None = None) -> Config:
    return configs_for(solvers, problem)[0]


def _is_same(one: str | Path, other: str | Path) -> bool:
    return os.path.abspath(one) == os.path.abspath(other)  # noqa: PTH100 (they need not be files)


def _read_table(table: object, path: Path, name: str) -> Config:
    try:
        return _read(table, path.parent)
    except InputError as error:
        raise InputError(f"{path}: {name}: {error}") from None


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
    return bool(re.search(r"\.(py|[mc]?js):", value)) or value.endswith(".toml") or (folder / value).is_file()
