"""Runs a function that was written for Numba as plain Python, with the same results.

Numba widens every number that it reads from an array to 64 bits. NumPy does not, so its sums could overflow.
Here arrays give Python numbers.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from types import FunctionType, SimpleNamespace
from typing import Any

import numpy as np

_ARRAY_MAKERS = ("array", "empty", "frombuffer", "full", "zeros")


class _Array(np.ndarray[Any, Any]):
    def __getitem__(self, index: Any) -> Any:
        found = np.ndarray.__getitem__(self, index)
        return found if isinstance(found, np.ndarray) else found.item()

    def __iter__(self) -> Iterator[Any]:
        return (self[index] for index in range(len(self)))


def interpret(dispatcher: Any, *arguments: Any) -> Any:
    return _viewed_as(np.ndarray, _twin(dispatcher)(*_viewed_as(_Array, arguments)))


def _viewed_as(kind: type, value: Any) -> Any:
    if isinstance(value, tuple):
        parts = [_viewed_as(kind, part) for part in value]
        return type(value)(*parts) if hasattr(value, "_fields") else tuple(parts)
    return value.view(kind) if isinstance(value, np.ndarray) else value


@cache
def _twin(dispatcher: Any) -> Callable[..., Any]:
    """The same code, with other values for the global names that it uses."""
    function = dispatcher.py_func
    names = {name: _stand_in(value) for name, value in function.__globals__.items()}
    return FunctionType(function.__code__, names, argdefs=function.__defaults__)


def _stand_in(value: Any) -> Any:
    if hasattr(value, "py_func"):
        return lambda *arguments: _twin(value)(*arguments)
    if value is np.int64 or value is np.uint64:
        return int
    return _numpy() if value is np else value


@cache
def _numpy() -> SimpleNamespace:
    def make(name: str, *arguments: Any) -> Any:
        return getattr(np, name)(*arguments).view(_Array)

    makers = {name: partial(make, name) for name in _ARRAY_MAKERS}
    return SimpleNamespace(**vars(np) | makers | {"int64": int, "uint64": int})
