"""The limits of one run: the problem's, scaled for a language as judges do, or the user's own."""

from typing import NamedTuple

from mazefuzz.maze.problem import Problem
from mazefuzz.runner.languages import Language
from mazefuzz.runner.messages import MEGABYTE
from mazefuzz.runner.options import RunOptions

UNKNOWN_LANGUAGE = Language(time_factor=3, time_extra=2, memory_factor=2, memory_extra=256, patience=0.3)
"""A command or a script may be anything, so it gets the most generous scaling."""
_SANITIZER_FACTOR = 4
_LEAST_STACK, _LARGEST_STACK = 8, 1024
"""The JVM takes no larger one."""


class Limits(NamedTuple):
    seconds: float
    memory: int
    """Megabytes for the program's own data."""
    resident: int
    """Megabytes for the whole process, its runtime included."""
    stack: int

    def placeholders(self) -> dict[str, int]:
        from mazefuzz.runner import rlimits  # Windows has no `resource`, and never gets here.

        granted = rlimits.largest_stack(self.stack * MEGABYTE)
        return {"memory": self.memory, "stack": self.stack, "safe_stack_kb": granted // 1024 * 3 // 4}


def limits_for(problem: Problem, language: Language, options: RunOptions) -> Limits:
    slack = _SANITIZER_FACTOR if language.is_sanitized(options.sanitize) else 1
    seconds = options.time_limit or (problem.time_limit * language.time_factor + language.time_extra) * slack
    memory = options.memory_limit or int(problem.memory_limit * language.memory_factor * slack)
    stack = max(_LEAST_STACK, min(_LARGEST_STACK, options.memory_limit or problem.memory_limit * slack))
    return Limits(seconds, memory, memory + int(language.memory_extra), stack)
