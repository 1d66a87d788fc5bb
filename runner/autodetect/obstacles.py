"""Explains why a program gets no sample right, where the cause is not its algorithm.

Each function returns the end of a sentence for the user, or an empty string if its cause does not apply.
"""

import re
from contextlib import closing
from dataclasses import replace

from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.outcome import Kind
from mazefuzz.maze.system.files import as_text
from mazefuzz.runner.autodetect.sample_probe import PROBE_SECONDS, Attempt, SampleProbe, pattern_option
from mazefuzz.runner.build.file_names import opens_a_file
from mazefuzz.runner.hints.entry_points import never_called_hint
from mazefuzz.runner.hints.startup_errors import startup_error, wants_argument
from mazefuzz.runner.program import Program

_WALLS_IN_A_PASTED_MAZE = 7
"""A source with this many walls in a row is taken to hold a maze."""
_OUTPUT_CHARACTERS_SHOWN = 60
_PROMPT_SECONDS = PROBE_SECONDS / 4


def find_obstacle(probe: SampleProbe, attempt: Attempt) -> str:
    if cause := _needs_the_real_size(probe, attempt):
        return cause
    if attempt.gives_any_answer:
        return _reads_input_elsewhere(probe, attempt) or _needs_crlf(probe, attempt)
    cause = (
        _cannot_start(attempt) or _is_never_called(probe, attempt) or _reads_input_elsewhere(probe, attempt)
    )
    if cause:
        return cause
    if attempt.all_fail(Kind.BAD_OUTPUT):
        return _prints_a_label(probe, attempt)
    return _needs_crlf(probe, attempt)


def returns_nothing(attempt: Attempt) -> str:
    """A reference that only changes its argument would agree with every solver that does so too."""
    is_reference_method = attempt.options.is_trusted and attempt.program.plan.is_called
    if is_reference_method and attempt.runs[-1].output.strip() in (b"None", b"undefined"):
        return "its method returns nothing. If it works in place, have it and the solver return the grid"
    return ""


def _cannot_start(attempt: Attempt) -> str:
    if cause := startup_error(attempt.error_text):
        return cause
    if (name := attempt.missing_file) is not None:
        advice = "If that is its input, give --input-file NAME, with a name relative to its working folder"
        return f"it opens {name or 'a file'}, which is not there. {advice}"
    has_no_input = attempt.runs[0].is_input_unread and not attempt.options.input_as_argument
    if has_no_input and wants_argument(attempt.error_text):
        return "it expects arguments. Give them with --cmd, where {input} stands for the input's path"
    return ""


def _is_never_called(probe: SampleProbe, attempt: Attempt) -> str:
    plan = attempt.program.plan
    prints_nothing = all(run.outcome.cause == "empty" for run in attempt.runs)
    if not (prints_nothing and attempt.runs[0].is_input_unread and plan.main_source):
        return ""
    source = as_text(plan.sources[plan.main_source])
    return never_called_hint(plan.main_source, source, plan.driver, probe.problem.method)


def _reads_input_elsewhere(probe: SampleProbe, attempt: Attempt) -> str:
    """A program that just prints 0 is wrong. One that gets its input from somewhere else may be right."""
    plan, options = attempt.program.plan, attempt.options
    if attempt.output_varies or not attempt.never_reads_input:
        return ""
    if plan.is_called or options.input_file or options.input_as_argument:
        return ""
    if any(re.search(rb"include_(?:str|bytes)!", content) for content in plan.sources.values()):
        return "it reads a file while it is compiled. Have it read standard input"
    if opens_a_file(plan.sources):
        return (
            "it reads no standard input, and which file it opens is unclear. Give --input-file NAME,"
            " with a name relative to its working folder, and --output-file NAME if it writes one"
        )
    if isinstance(probe.problem, MazeProblem) and probe.problem.labels:
        row_of_walls = probe.problem.wall.encode() * _WALLS_IN_A_PASTED_MAZE
        if any(row_of_walls in content for content in plan.sources.values()):
            return "its maze is in its source. Have it read standard input"
    return ""


def _needs_crlf(probe: SampleProbe, attempt: Attempt) -> str:
    has_timed_out = attempt.runs[-1].outcome.failure == Kind.TIMEOUT
    if attempt.options.line_endings != "lf" or attempt.program.plan.is_called or has_timed_out:
        return ""
    plan = probe.plan(replace(attempt.options, line_endings="crlf", fast=False))
    with closing(Program(probe.name, plan)) as program:
        if all(probe.run(program, sample).is_right for sample in probe.samples.solvable):
            return "it needs CRLF line ends, but judges send LF. To send CRLF, add --line-endings crlf"
    return ""


def _needs_the_real_size(probe: SampleProbe, attempt: Attempt) -> str:
    if any(run.shows_answer for run in attempt.runs):
        return ""
    sample = probe.samples.real_sized()
    if sample is None or not probe.run(attempt.program, sample).shows_answer:
        return ""
    return (
        f"it is right on a maze of {sample.case[0].size} with every key, but on none of the small ones."
        " Have it take the size and the number of keys from its input"
    )


def _prints_a_label(probe: SampleProbe, attempt: Attempt) -> str:
    output, pattern = attempt.runs[0].output, probe.answer_pattern(attempt)
    printed = f"it prints {output.decode(errors='replace').strip()[:_OUTPUT_CHARACTERS_SHOWN]!r}"
    if attempt.options.answer_pattern and pattern:
        return f"{printed}, in which the answer pattern finds nothing. Try {pattern_option(pattern)}"
    if probe.problem.labels and re.search(rb"\d", output) and not attempt.program.plan.is_called:
        return f"{printed}, and no number there is the answer. Say which is meant: --answer-pattern REGEX"
    wants_only_a_number = isinstance(probe.problem, MazeProblem) and probe.problem.output == "{steps}"
    has_words = re.search(rb"[A-Za-z]", output)
    if pattern and wants_only_a_number and has_words and not _prints_a_prompt(attempt):
        advice = f"Print only the answer, or add {pattern_option(pattern)}"
        return f"{printed}, which a judge would not accept. {advice}"
    return ""


def _prints_a_prompt(attempt: Attempt) -> bool:
    """Words that are printed even with no input are a prompt. That is a finding, and not a label."""
    program = attempt.program
    (report,) = program.run_raw(b"", min(program.time_limit, _PROMPT_SECONDS)).reports
    prompt = report.stdout.strip()
    return bool(prompt) and attempt.runs[0].output.lstrip().startswith(prompt)
