"""Makes a Plan from a language's commands, the problem's limits and the user's options."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from mazefuzz.maze.input import Case, input_text
from mazefuzz.maze.problem import Problem
from mazefuzz.maze.text.answer_readers import LAST_NUMBER, Reader, TextReader, reader_for
from mazefuzz.runner.build.tools import UTF8_LOCALE, absolute_search_paths
from mazefuzz.runner.languages import GUESTS, Language, fill, fill_command
from mazefuzz.runner.limits import limits_for
from mazefuzz.runner.options import RunOptions
from mazefuzz.runner.process.messages import INPUT_PLACEHOLDER, MEGABYTE, Files, Launch
from mazefuzz.runner.program import Plan
from mazefuzz.runner.traceback.reruns import Debugging

_SEARCH_PATHS = ("PATH", "PYTHONPATH", "CLASSPATH", "NODE_PATH")
_WRITERS: dict[str, Callable[[Case], str]] = {
    "lf": input_text,
    "crlf": lambda case: input_text(case).replace("\n", "\r\n"),
    "no-last": lambda case: input_text(case).rstrip("\n"),
}


class CallFormat(NamedTuple):
    """How a function's driver is given a case and returns its answer, in place of the problem's formats."""

    write: Callable[[Case], str]
    reader: Reader


def make_plan(
    problem: Problem,
    options: RunOptions,
    language: Language,
    *,
    fingerprint: str,
    values: Mapping[str, object] | None = None,
    arguments: Sequence[str] = (),
    call_format: CallFormat | None = None,
    copies: Mapping[str, bytes] | None = None,
) -> Plan:
    """`values` fill the commands, `arguments` follow them, and `copies` go in the working folder."""
    limits = limits_for(problem, language, options)
    is_read_by_a_person = problem.labels and not call_format
    environment = _base_environment(problem, is_read_by_a_person)
    values = {
        "guests": GUESTS,
        "node_path": environment.get("NODE_PATH", ""),
        **limits.placeholders(),
        **(values or {}),
    }
    environment |= {name: fill(value, values) for name, value in language.environment.items()}
    if options.input_as_argument:
        arguments = [*arguments, INPUT_PLACEHOLDER]

    def complete(command: list[str]) -> list[str]:
        return [*fill_command(command, values, language.flags), *arguments] if command else []

    # The last number is known only when the program ends, so that pattern cannot stop it early.
    pattern = options.answer_pattern or ""
    can_stop_at_the_answer = is_read_by_a_person and pattern != LAST_NUMBER
    has_heap_limit = "{memory}" in " ".join(language.run)
    launch = Launch(
        fresh=complete(language.run),
        warm=complete(language.warm) if options.fast else [],
        explain=complete(language.explain),
        environment=environment,
        memory_bytes=limits.resident * MEGABYTE,
        stack_bytes=limits.stack * MEGABYTE,
        files=Files(options.input_file, options.output_file, copies or {}),
        answer_pattern=pattern.encode() if can_stop_at_the_answer else b"",
        terminal=is_read_by_a_person,
        heap_bytes=limits.memory * MEGABYTE if has_heap_limit else 0,
    )
    return Plan(
        launch=launch.with_python_path(options.python_path),
        write=call_format.write if call_format else _WRITERS[options.line_endings],
        reader=call_format.reader if call_format else _reader(problem, options),
        time_limit=limits.seconds,
        least_limit=language.patience,
        fast_path=language.fast_path,
        fingerprint=fingerprint,
        takes_sequences=problem.cases != "one",
        debugging=Debugging(language),
    )


def _base_environment(problem: Problem, is_read_by_a_person: bool) -> dict[str, str]:
    # A judge reads through a pipe. A person sees each line at once, whatever the program does next.
    environment = {"ONLINE_JUDGE": "1", "PYTHONUNBUFFERED": "1" if problem.labels else ""}
    if is_read_by_a_person:
        environment |= {"TERM": "dumb", "NO_COLOR": "1"}
    return environment | UTF8_LOCALE | absolute_search_paths(_SEARCH_PATHS)


def _reader(problem: Problem, options: RunOptions) -> Reader:
    return TextReader(takes_numbers=False) if options.as_text else reader_for(problem, options.answer_pattern)
