"""Calls a user's function on each line of input, which holds a step limit and the rows."""

import os
import sys

TYPE_CHECKING = False  # Importing typing would slow every fresh start.
if TYPE_CHECKING:
    from typing import Any


def load(kind: str, where: str, name: str) -> "Any":
    if kind == "pickle":
        import pickle

        with open(where, "rb") as stream:
            return pickle.load(stream)
    if kind == "file":
        from importlib.util import module_from_spec, spec_from_file_location

        spec = spec_from_file_location("_mazefuzz_solver", where)
        assert spec and spec.loader
        sys.modules[spec.name] = module_from_spec(spec)
        spec.loader.exec_module(sys.modules[spec.name])
        where = spec.name
    __import__(where)
    target = sys.modules[where]
    for part in name.split("."):
        if not hasattr(target, part):
            sys.exit(f"it has nothing named {part!r}")
        target = getattr(target, part)
    if not callable(target):
        sys.exit(f"{name} is not a function")
    return target


def main() -> None:
    kind, where, name, search = sys.argv[1:]
    sys.path[:1] = search.split(os.pathsep)
    lines = sys.stdin.read().splitlines()
    # Whatever the function prints is debugging, not its answer.
    answers = os.dup(1)
    os.dup2(2, 1)
    try:
        function = load(kind, where, name)
        for line in lines:
            limit, *rows = line.split()
            result = function(rows, int(limit)) if limit != "0" else function(rows)
            whole = hasattr(result, "__index__") and not isinstance(result, bool)
            os.write(answers, (f"{int(result)}\n" if whole else f"returned {result!a:.200}\n").encode())
    finally:
        os.close(answers)


if __name__ == "__main__":
    main()
