"""The `problems` command."""

from mazefuzz.maze.files import read_text
from mazefuzz.maze.problem_file import BUILTIN_FOLDER, builtin_problems, load_problem


def show_problems(name: str | None) -> None:
    if name and load_problem(name) in builtin_problems():
        print(read_text(BUILTIN_FOLDER / f"{load_problem(name).name}.toml"), end="")
        return
    for problem in [load_problem(name)] if name else builtin_problems():
        limits = f"{problem.time_limit:g} s, {problem.memory_limit} MB"
        print(f"{problem.name:<17} up to {problem.largest()!s:<8} {limits:<14} {problem.title}")
