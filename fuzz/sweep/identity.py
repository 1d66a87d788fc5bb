"""Identifies a sweep by plain values. A checkpoint stores them, so that only the same sweep resumes it."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from mazefuzz.inputs.size import Extent
from mazefuzz.maze.maze_problem import UNLIMITED, MazeProblem
from mazefuzz.maze.problem import Problem
from mazefuzz.runner.options import RunOptions

Identity = dict[str, Any]
_DESCRIPTIVE_KEYS = ("format", "name", "title", "urls", "samples")
_OPTIONS = (
    "time_limit",
    "memory_limit",
    "sanitize",
    "flags",
    "languages",
    "line_endings",
    "input_as_argument",
    "answer_pattern",
    "input_file",
    "output_file",
)


def identify(
    programs: Mapping[str, str], problem: Problem, sizes: Sequence[Extent], options: RunOptions
) -> Identity:
    """`programs` has a fingerprint for the solver, and for its reference, checker and validator."""
    own_rules = problem.own_rules if isinstance(problem, MazeProblem) else None
    identity = {
        **programs,
        "problem": {key: value for key, value in problem.table.items() if key not in _DESCRIPTIVE_KEYS},
        "rules": own_rules and own_rules.source,
        "options": {name: value for name in _OPTIONS if (value := getattr(options, name))},
        "size": " ".join(map(str, sizes)),
    }
    # As it will be read back. JSON has no infinity, and a problem file may say this in its place.
    plain: Identity = json.loads(json.dumps(identity), parse_constant=lambda _: UNLIMITED)
    return plain


def first_change(then: Identity, now: Identity) -> str:
    """Describes the first difference, or returns an empty string if there is none."""
    for part in (*now, *then):
        before, after = then.get(part), now.get(part)
        if before == after:
            continue
        verb = "have" if part.endswith("s") else "has"
        if isinstance(before, dict) and isinstance(after, dict):
            keys = sorted(key for key in {*before, *after} if before.get(key) != after.get(key))
            return f"the {part} {verb} changed since it was written ({', '.join(keys)})"
        return f"the {part} {verb} changed since it was written"
    return ""
