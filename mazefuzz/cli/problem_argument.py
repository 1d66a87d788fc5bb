"""Which problem a command is about."""

from collections.abc import Sequence
from pathlib import Path

from mazefuzz.config import DEFAULT_PROBLEM, config_for
from mazefuzz.fuzz import corpus
from mazefuzz.maze import moving_ai
from mazefuzz.maze.problem import Problem
from mazefuzz.maze.problem_file.loader import builtin_names, load_problem


def read_problem_argument(given: str | None, files: Sequence[Path]) -> str:
    """Without --problem, a saved maze says which built-in problem it belongs to."""
    if given:
        return given
    if any(map(moving_ai.is_moving_ai, files)):
        return moving_ai.PROBLEM
    saved = {corpus.saved_problem(file) for file in files if file.is_file()}
    return next((name for name in builtin_names() if saved == {name}), DEFAULT_PROBLEM)


def configured_problem(given: str | None, files: Sequence[Path] = ()) -> Problem:
    given = given or config_for().options.get("problem")
    return load_problem(read_problem_argument(given, files))
