"""What a user means by SOLVER, and how to get a running solver from it."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from mazefuzz.fuzz.solver import BUILTINS, BuiltinSolver, Solver
from mazefuzz.maze.errors import InputError
from mazefuzz.maze.problem import Problem
from mazefuzz.runner import functions
from mazefuzz.runner.options import RunOptions
from mazefuzz.runner.program import Plan, Program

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

    def open(self, problem: Problem, options: RunOptions, jobs: int = 1) -> Solver:
        """Builds it if need be. The caller closes it."""
        if self.form == "builtin":
            return BuiltinSolver(self.name, problem)
        return Program(self.name, self._plan(problem, options), jobs)

    def _plan(self, problem: Problem, options: RunOptions) -> Plan:
        if self.form == "pickled":
            return functions.plan_pickled(self.pickled, problem, options)
        return functions.plan_named(self.target, self.function, self.folder, problem, options)
