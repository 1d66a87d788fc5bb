"""What a user means by SOLVER, and how to get a running solver from it."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from mazefuzz.fuzz.subjects.solver import BUILTINS, BuiltinSolver, Solver
from mazefuzz.maze.errors import InputError
from mazefuzz.maze.problem import Problem
from mazefuzz.runner import building, commands, functions
from mazefuzz.runner.languages import Language, language_of, load_languages
from mazefuzz.runner.options import RunOptions
from mazefuzz.runner.program import Plan, Program
from mazefuzz.runner.sources import read_sources, relative_layout

SolverLike = str | os.PathLike[str] | Callable[..., object]
_FUNCTION = re.compile(r"(.+\.py|[\w.]+):([\w.]+)")


@dataclass(frozen=True)
class SolverSpec:
    name: str
    form: Literal["builtin", "file", "function", "pickled", "command"]
    target: str
    function: str = ""
    pickled: bytes = b""
    folder: Path = field(default_factory=Path.cwd)
    """What relative paths start from."""

    @classmethod
    def parse(cls, solver: SolverLike, folder: Path | None = None) -> "SolverSpec":
        if callable(solver):
            name = getattr(solver, "__qualname__", type(solver).__name__)
            return cls(name, "pickled", "", pickled=functions.pickle_function(solver))
        text, folder = os.fspath(solver), folder or Path.cwd()
        if text in BUILTINS and isinstance(solver, str):
            return cls(text, "builtin", text)
        if os.path.isfile(folder / text):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
            return cls(text, "file", text, folder=folder)
        if named := _FUNCTION.fullmatch(text):
            return cls(text, "function", named[1], named[2], folder=folder)
        raise InputError(
            f"{text}: no such file. A solver is a source file, an executable, file.py:function,"
            f" package.module:function, or one of {', '.join(BUILTINS)}; use --cmd for a command"
        )

    @classmethod
    def of_command(cls, command: str) -> "SolverSpec":
        return cls(command, "command", command)

    def open(self, problem: Problem, options: RunOptions, jobs: int = 1) -> Solver:
        """Builds it if need be. The caller closes it."""
        if self.form == "builtin":
            return BuiltinSolver(self.name, problem)
        return Program(self.name, self._plan(problem, options), jobs)

    def _plan(self, problem: Problem, options: RunOptions) -> Plan:
        if self.form == "pickled":
            return functions.plan_pickled(self.pickled, problem, options)
        if self.form == "function":
            return functions.plan_named(self.target, self.function, self.folder, problem, options)
        if self.form == "command":
            return commands.plan_command(self.target, self.folder, problem, options)
        path = self.folder / self.target
        if language := self.language(options):
            shown = Path(self.target) if self.folder == Path.cwd() else path
            return building.plan_source(shown, language, problem, options)
        return commands.plan_executable(path, problem, options)

    def packed(self, options: RunOptions) -> tuple["SolverSpec", dict[str, bytes]]:
        """This solver and its files, for another machine. A command's files must be there already."""
        path = self.folder / self.target if self.form == "file" else None
        language = self.language(options) if path else load_languages(options.languages)["python"]
        if self.form == "function":
            path = functions.module_file(self.target, self.folder)
        if path is None:
            return self, {}
        files = relative_layout(read_sources(path, language) if language else {path: path.read_bytes()})
        return replace(self, target=next(iter(files))), files

    def language(self, options: RunOptions) -> Language | None:
        found = language_of(Path(self.target), load_languages(options.languages))
        return building.configured(found, options, self.folder) if found else None
