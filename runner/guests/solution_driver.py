"""Runs a bare `class Solution`, with the imports that LeetCode supplies."""

import os
import sys
from importlib.machinery import SourceFileLoader
from types import ModuleType

STARRED = "string re collections heapq bisect copy math itertools functools operator typing builtins"
METHOD = "{method}"


def main() -> None:
    module = sys.modules["solution"] = ModuleType("solution")
    module.__file__ = os.path.join(os.path.dirname(__file__), "solution.py")  # noqa: PTH118, PTH120
    for name in STARRED.split():
        library = __import__(name)
        exported = getattr(library, "__all__", None) or [each for each in vars(library) if each[0] != "_"]
        vars(module).update({each: getattr(library, each) for each in exported})
    # `bisect` and `copy` name both a module and one of its functions, and LeetCode keeps the module.
    vars(module).update({name: sys.modules[name] for name in (*STARRED.split(), "sys")})
    rows, answers = sys.stdin.read().split(), sys.stdout
    sys.stdout = sys.stderr  # What it prints is debugging.
    sys.setrecursionlimit(500_000)
    SourceFileLoader("solution", module.__file__).exec_module(module)
    print(getattr(module.Solution(), METHOD)(rows), file=answers, flush=True)


if __name__ == "__main__":
    main()
