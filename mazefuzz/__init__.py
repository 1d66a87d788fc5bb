"""Find the smallest legal maze that breaks a solver of a grid problem."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = [
    "Finding",
    "HarnessError",
    "Input",
    "InputError",
    "Maze",
    "Result",
    "Rules",
    "Run",
    "State",
    "assert_solves",
    "check",
    "solve",
]

if TYPE_CHECKING:
    from mazefuzz.api import (
        Finding,
        HarnessError,
        Input,
        InputError,
        Maze,
        Result,
        Rules,
        Run,
        State,
        assert_solves,
        check,
        solve,
    )
else:

    def __getattr__(name: str) -> object:
        """Imports the API on first use, so that supervisors and the pytest plugin start without NumPy."""
        if name not in __all__:
            raise AttributeError(f"module 'mazefuzz' has no attribute {name!r}")
        return getattr(import_module("mazefuzz.api"), name)
