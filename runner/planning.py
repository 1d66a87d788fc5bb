"""From a command and a language to a Plan."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from mazefuzz.maze.answers import AnswerReader
from mazefuzz.maze.grid import Case
from mazefuzz.maze.problem import Problem
from mazefuzz.maze.writing import input_text
from mazefuzz.runner.languages import GUESTS, Language, fill, fill_command
from mazefuzz.runner.limits import limits_for
from mazefuzz.runner.messages import INPUT_PLACEHOLDER, MEGABYTE, Launch
from mazefuzz.runner.options import RunOptions
from mazefuzz.runner.program import Plan

UTF8_LOCALE = {"LC_ALL": "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"}
_WRITERS: dict[str, Callable[[Case], str]] = {
    "lf": input_text,
    "crlf": lambda case: input_text(case).replace("\n", "\r\n"),
    "no-last": lambda case: input_text(case).rstrip("\n"),
}


def make_plan(
    problem: Problem,
    options: RunOptions,
    language: Language,
    fingerprint: str,
    values: Mapping[str, object],
    arguments: Sequence[str] = (),
    write: Callable[[Case], str] | None = None,
    reader: AnswerReader | None = None,
) -> Plan:
    limits = limits_for(problem, language, options)
    values = {"guests": GUESTS, **limits.placeholders(), **values}
    arguments = [*arguments, *([INPUT_PLACEHOLDER] if options.input_as_argument else [])]
    fresh = fill_command(language.run, values, language.flags) + arguments
    warm = fill_command(language.warm, values, language.flags) + arguments
    environment = {name: fill(value, values) for name, value in language.environment.items()}
    launch = Launch(
        fresh,
        warm if language.warm and options.fast else [],
        UTF8_LOCALE | {"ONLINE_JUDGE": "1"} | _anchored_search_paths() | environment,
        limits.resident * MEGABYTE,
        limits.stack * MEGABYTE,
    )
    write = write or _WRITERS[options.line_endings]
    reader = reader or AnswerReader.of(problem, options.answer_pattern)
    return Plan(launch, write, reader, limits.seconds, language.patience, language.fast_path, fingerprint)


def _anchored_search_paths() -> dict[str, str]:
    """Programs run in a scratch folder, where the user's relative entries would mean nothing."""
    return {
        name: os.pathsep.join(str(Path(entry).absolute()) for entry in os.environ[name].split(os.pathsep))
        for name in ("PATH", "PYTHONPATH", "CLASSPATH", "NODE_PATH")
        if os.environ.get(name)
    }
