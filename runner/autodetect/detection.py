"""Tries a program on a few samples before the search, and tells a problem with the setup from a fault.

A program that gets a sample right is left as it is. For one that gets none right, each option that might
help is tried. If none helps and the cause is a known one, the run stops. Any other failure is left for
the search to report.
"""

import os
import shlex
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.outcome import Kind
from mazefuzz.maze.system.files import as_text
from mazefuzz.maze.text.answer_readers import LAST_NUMBER, PatternReader
from mazefuzz.runner.autodetect.fast_path_speed import drop_fast_path_if_slower
from mazefuzz.runner.autodetect.labels import usual_pattern
from mazefuzz.runner.autodetect.obstacles import find_obstacle, returns_nothing
from mazefuzz.runner.autodetect.sample_probe import Attempt, SampleProbe, pattern_option
from mazefuzz.runner.build.file_names import file_names_in
from mazefuzz.runner.drivers import leetcode
from mazefuzz.runner.options import RunOptions, is_local_name
from mazefuzz.runner.program import Plan, Program

_MOST_INPUT_NAMES = 8
_MOST_PARENT_FOLDERS = 2

_Change = dict[str, Any]
"""New values for some fields of RunOptions."""


def set_up(probe: SampleProbe, given: RunOptions) -> tuple[Program, RunOptions]:
    """Returns the program and the options that it needs. The caller closes the program."""
    with probe.open_programs:
        best = probe.attempt(given)
        for improve in (_with_input, _with_output, _with_driver, _with_answer_pattern):
            if not best.works:
                best = improve(probe, best)
        if cause := returns_nothing(best) if best.works else find_obstacle(probe, best):
            raise InputError(f"{probe.name} cannot run on the samples of {probe.problem.name}: {cause}.")

        program, options = best.program, best.options
        program.notes[:0] = _notes_on_changes(given, options)
        if probe.problem.labels and not options.answer_pattern and not program.plan.is_called:
            # On larger mazes it may print its progress before the answer.
            options = replace(options, answer_pattern=LAST_NUMBER)
            program.plan = program.plan._replace(reader=PatternReader(probe.problem, LAST_NUMBER))
        last_run = best.runs[-1]
        if last_run.outcome.answers:
            drop_fast_path_if_slower(program, last_run.sample.case, last_run.seconds, probe.samples.tiny)
        probe.open_programs.pop_all()
    return program, replace(options, fast=bool(program.fast_path))


def _best_of(
    probe: SampleProbe, current: Attempt, changes: Iterable[_Change], helps: Callable[[Attempt], bool]
) -> Attempt:
    """Tries each change, and returns the best attempt. The programs of the others are closed.

    The program may be wrong as well, and then no change improves its score. In that case the first change
    that `helps` accepts is taken.
    """
    best = current
    for change in changes:
        attempt = probe.attempt(replace(current.options, **change))
        is_better = attempt.score > best.score or (best is current and helps(attempt))
        best, worse = (attempt, best) if is_better else (best, attempt)
        if worse is not current:
            worse.program.close()
        if best.works or all(run.shows_answer for run in best.runs):
            break
    if best is not current:
        current.program.close()
    return best


def _with_input(probe: SampleProbe, current: Attempt) -> Attempt:
    """Offers the input as a file or an argument, to a program that does not read standard input."""
    if current.options.input_as_argument or not current.never_reads_input:
        return current
    missing_name = _relative_name(current.missing_file, current.program.plan)

    def helps(attempt: Attempt) -> bool:
        if attempt.missing_file is not None:
            return False
        if missing_name and attempt.options.input_file == missing_name:
            return True
        if attempt.all_fail(Kind.CRASH):
            return False
        return current.all_fail(Kind.CRASH) or (attempt.output_varies and not current.output_varies)

    return _best_of(probe, current, _input_changes(current, missing_name), helps)


def _input_changes(current: Attempt, missing_name: str | None) -> list[_Change]:
    """Returns the ways to give the input, the likeliest first."""
    plan = current.program.plan

    def as_files(names: list[str]) -> list[_Change]:
        placements = (False, True) if plan.is_script else (False,)
        return [{"input_file": name, "input_beside": beside} for name in names for beside in placements]

    if current.options.input_file:
        return as_files([current.options.input_file])
    reported = [missing_name] if missing_name else []
    guessed = [name for name in file_names_in(plan.sources) if name != missing_name]
    guessed = guessed[: _MOST_INPUT_NAMES - len(reported)]
    return [*as_files(reported), {"input_as_argument": True}, *as_files(guessed)]


def _relative_name(name: str | None, plan: Plan) -> str | None:
    """An absolute name is taken as one that the program made from its own path."""
    if name and os.path.isabs(name) and plan.main_source:  # noqa: PTH117
        name = os.path.relpath(name, plan.main_source.parent)
        return name if name.count("../") <= _MOST_PARENT_FOLDERS else None
    return name if name and is_local_name(name) else None


def _with_output(probe: SampleProbe, current: Attempt) -> Attempt:
    """Reads the answer from each file that the program wrote."""
    if current.options.output_file:
        return current
    changes = [{"output_file": name} for name in current.runs[0].written if is_local_name(name)]
    return _best_of(probe, current, changes, helps=lambda attempt: bool(attempt.runs[0].outcome.answers))


def _with_driver(probe: SampleProbe, current: Attempt) -> Attempt:
    """Calls the problem's method, since the source's own main may expect its author's own format."""
    plan = current.program.plan
    source = as_text(plan.sources[plan.main_source]) if plan.main_source else ""
    if plan.is_called or not leetcode.defines(plan.driver, source, probe.problem.method):
        return current

    def helps(attempt: Attempt) -> bool:
        kinds = Kind.CRASH, Kind.BAD_OUTPUT
        return current.all_fail(*kinds) and not attempt.all_fail(*kinds)

    try:
        return _best_of(probe, current, [{"ignore_main": True}], helps)
    except InputError:  # It does not compile with the driver.
        return current


def _with_answer_pattern(probe: SampleProbe, current: Attempt) -> Attempt:
    """Looks for the answer among the other things that the program prints."""
    if not probe.problem.labels or current.options.answer_pattern or current.program.plan.is_called:
        return current
    pattern = probe.answer_pattern(current)
    if not pattern and current.output_varies:
        # A program that is wrong on every sample still prints its answer somewhere.
        pattern = usual_pattern([run.output for run in current.runs])
    if not pattern:
        return current
    return _best_of(probe, current, [{"answer_pattern": pattern}], helps=lambda _: True)


def _notes_on_changes(given: RunOptions, used: RunOptions) -> list[str]:
    if used.ignore_main != given.ignore_main:
        return ["Its own main cannot read the samples, so its method was called."]
    flags = []
    if used.input_as_argument != given.input_as_argument:
        flags.append("--input-as-argument")
    if used.input_file != given.input_file:
        flags.append(f"--input-file {shlex.quote(used.input_file or '')}")
    if used.output_file != given.output_file:
        flags.append(f"--output-file {shlex.quote(used.output_file or '')}")
    if used.answer_pattern != given.answer_pattern:
        flags.append(pattern_option(used.answer_pattern or ""))
    return [f"It was run with {' '.join(flags)}, since it needs that to solve the samples."] if flags else []
