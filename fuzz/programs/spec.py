"""A solver as the user named it: a built-in, a file, a function or a command."""

import os
import re
import sys
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from mazefuzz.fuzz.mazes.builtin_solvers import BUILTINS, BuiltinSolver
from mazefuzz.fuzz.solver import Solver
from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.problem import Problem
from mazefuzz.runner.build.flags import configured
from mazefuzz.runner.build.source_files import relative_layout
from mazefuzz.runner.languages import Language, language_of, load_languages
from mazefuzz.runner.options import RunOptions
from mazefuzz.runner.plans import from_command, from_function, from_source
from mazefuzz.runner.program import Plan, Program

SolverLike = str | os.PathLike[str] | Callable[..., object]
_FUNCTION = re.compile(r"(.+\.(?:py|[mc]?js)|[\w.]+):([\w.]+)")


_NOT_SUBMISSIONS = ("node_modules", "__pycache__", "__MACOSX", "venv", "mazefuzz-out")


def sources_in(folder: Path, languages: Mapping[str, Mapping[str, Any]]) -> list[Path]:
    """Each file of a known language, in it or below it."""
    known, found = load_languages(languages), []
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if name not in _NOT_SUBMISSIONS and not name.startswith(".")]
        found += [
            Path(parent, name)
            for name in files
            if not name.startswith(".") and language_of(Path(name), known)
        ]
    if not found:
        raise InputError(f"{folder}: there is no source file in it, in any language that is known")
    return sorted(found)


@dataclass(frozen=True)
class SolverSpec:
    name: str
    form: Literal["builtin", "file", "function", "pickled", "command"]
    target: str
    function: str = ""
    pickled: bytes = b""
    folder: Path = field(default_factory=Path.cwd)
    """The folder from which relative paths start."""

    @classmethod
    def parse(cls, solver: SolverLike, folder: Path | None = None) -> "SolverSpec":
        if callable(solver):
            name = getattr(solver, "__qualname__", type(solver).__name__)
            return cls(name, "pickled", "", pickled=from_function.pickle_function(solver))
        text, folder = os.fspath(solver), folder or Path.cwd()
        if text in BUILTINS and isinstance(solver, str):
            return cls(text, "builtin", text)
        if os.path.isfile(folder / text):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
            return cls(text, "file", text, folder=folder)
        if named := _FUNCTION.fullmatch(text):
            return cls(text, "function", named[1], named[2], folder=folder)
        raise InputError(
            f"{text}: no such file. A solver is a source file, an executable, file.py:function,"
            f" file.js:function, package.module:function, or one of {', '.join(BUILTINS)};"
            " use --cmd for a command"
        )

    @classmethod
    def of_command(cls, command: str) -> "SolverSpec":
        return cls(command, "command", command)

    def seen_from(self, folder: Path) -> "SolverSpec":
        """The same source, with relative flags such as -Iinclude starting from another folder."""
        if self.form != "file" or folder == self.folder:
            return self
        return replace(self, target=str(self.folder / self.target), folder=folder)

    def open(self, problem: Problem, options: RunOptions) -> Solver:
        """Builds the solver if that is needed. The caller closes it."""
        if self.form == "builtin":
            return BuiltinSolver(self.name, problem)
        return Program(self.name, self.plan(problem, options))

    def plan(self, problem: Problem, options: RunOptions) -> Plan:
        if sys.platform == "win32":
            raise InputError(
                f"cannot run {self.name} on Windows itself: run mazefuzz under WSL (wsl --install)"
            )
        if self.form == "pickled":
            return from_function.plan_pickled(self.pickled, problem, options)
        if self.form == "function":
            return from_function.plan_named(self.target, self.function, self.folder, problem, options)
        if self.form == "command":
            return from_command.plan_command(self.target, self.folder, problem, options)
        path = self.folder / self.target
        if language := self.language(options):
            shown = Path(self.target) if self.folder == Path.cwd() else path
            return from_source.plan_source(shown, language, problem, options)
        return from_command.plan_executable(path, problem, options)

    def packed(self, loaded: Collection[Path]) -> tuple["SolverSpec", dict[str, bytes]]:
        """This solver and the files that it loads, for another machine. A command sends none."""
        path = self.folder / self.target if self.form == "file" else None
        if self.form == "function":
            path = from_function.module_file(self.target, self.folder)
        if path is None:
            return self, {}
        paths = [Path(os.path.normpath(path.absolute())), *sorted(loaded)]
        files = relative_layout({file: file.read_bytes() for file in paths})
        main = next(iter(files))
        is_module = self.form == "function" and self.target == main.removesuffix(".py").replace("/", ".")
        return self if is_module else replace(self, target=main), files

    def language(self, options: RunOptions) -> Language | None:
        found = language_of(Path(self.target), load_languages(options.languages))
        return configured(found, options, self.folder) if found else None
