"""Runs a failing case again to learn where it fails. Nothing here changes a verdict."""

from contextlib import suppress
from pathlib import Path

from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.outcome import Examination, Kind, SourceLine
from mazefuzz.runner.classifier import ELISION
from mazefuzz.runner.process.messages import MEGABYTE, Launch
from mazefuzz.runner.traceback import blame, compiler_warnings, sanitizers, stacks
from mazefuzz.runner.traceback.failing_run import FailingRun
from mazefuzz.runner.traceback.kotlin_inlining import before_inlining
from mazefuzz.runner.traceback.recursion_cap import recursion_cap_remark
from mazefuzz.runner.traceback.reruns import Build, Debugging, Rerun, Rerunner
from mazefuzz.runner.traceback.sanitizers import SanitizerError
from mazefuzz.runner.traceback.source_maps import before_transpiling

_SHORT_RUN_SECONDS = 0.15
"""On a small case, a program that loops is stopped after about this long."""
_SHORT_RUN_TRIES = 3
_USUAL_SECONDS_FACTOR = 3
"""A short run must outlast what the program does on every case, such as imports and building tables."""
_SANITIZER_SLOWDOWN = 5
_SANITIZER_MEMORY_FACTOR, _SANITIZER_EXTRA_MEMORY = 2, 256 * MEGABYTE
_REPORT_SECONDS = 2.0
"""A program needs this long to read its debug information and print a stack."""


class Examiner:
    def __init__(self, launch: Launch, time_limit: float, debugging: Debugging) -> None:
        self._reruns = Rerunner(launch, debugging)
        self._time_limit = time_limit
        self._language = debugging.language
        self._files = debugging.files

    def examine(self, failing: FailingRun) -> Examination:
        line = sanitizer_line = None
        sanitizer_message = remark = ""
        warnings = list(self._reruns.plain.warnings)
        # The finding stands even if the program cannot be started or read again.
        with suppress(InputError, OSError, ValueError):
            if build := self._sanitized_build(failing):
                warnings += build.warnings
                rerun = self._run_sanitized(build, failing)
                errors = _credible_errors(rerun, failing)
                sanitizer_line, sanitizer_message = self._describe_most_useful(errors)
                line = self._line_under_sanitizers(rerun, errors, failing)
                if _is_clean(rerun, errors):
                    is_cpp = ".cpp" in self._language.suffixes
                    warnings = compiler_warnings.without_disproved(warnings, is_cpp)
            line = line or self._line_in_first_run(failing) or self._line_in_debug_build(failing)
            if failing.outcome.cause == "RecursionError":
                remark = recursion_cap_remark(self._reruns, failing.data, self._time_limit)
        failing_lines = [each for each in (line, sanitizer_line) if each]
        shown = compiler_warnings.relevant(warnings, failing_lines, self._language.grave_warning, self._files)
        return Examination(line, sanitizer=sanitizer_message, warnings="\n".join(shown), remark=remark)

    def _line_in_first_run(self, failing: FailingRun) -> SourceLine | None:
        """The failing run may have printed a whole stack already."""
        stderr = failing.outcome.stderr
        if not _has_crashed(failing) or ELISION in stderr:
            return None
        lines = self._user_lines(stacks.of_crash(stderr + "\n"), self._reruns.plain.folder)
        return blame.of_crash(lines, failing.is_stack_overflow)

    def _line_in_debug_build(self, failing: FailingRun) -> SourceLine | None:
        can_be_stopped = failing.has_hit_a_limit and self._language.stop_signals
        if not can_be_stopped and not _has_crashed(failing):
            return None
        build = self._reruns.build(self._language.debug_flags)
        if not build:
            return None
        if not can_be_stopped:
            seconds, tries = self._time_limit + _REPORT_SECONDS, 1
        elif not failing.is_small:
            # An early stop might find the program in a harmless loop.
            seconds, tries = self._time_limit, 1
        else:
            # A signal can arrive at a moment that has no line, so a short run gets more tries.
            seconds, tries = self._short_run_seconds(failing), _SHORT_RUN_TRIES
        for _ in range(tries):
            rerun = self._reruns.run(build, failing.data, seconds)
            line = self._line_in(rerun, failing)
            if line or not rerun.is_stopped:
                return line
        return None

    def _line_in(self, rerun: Rerun, failing: FailingRun) -> SourceLine | None:
        """There is a line only if the rerun failed as the first run did."""
        if rerun.is_stopped:
            lines = self._user_lines(stacks.of_stop(f"{rerun.stdout}\n{rerun.stderr}"), rerun.folder)
            return blame.of_stop(lines, self._files) if lines and failing.has_hit_a_limit else None
        if not failing.is_same_crash(rerun):
            return None
        lines = self._user_lines(stacks.of_crash(rerun.stderr), rerun.folder)
        return blame.of_crash(lines, failing.is_stack_overflow)

    def _user_lines(self, candidates: list[stacks.Stack], build: Path | None) -> list[SourceLine]:
        """Returns the user's lines on the first stack that has any of their frames."""
        for stack in filter(None, candidates):
            if build:
                stack = before_inlining(before_transpiling(stack, build), build)
            if self._files.has_any(stack):
                return self._files.lines(stack)
        return []

    def _short_run_seconds(self, failing: FailingRun, slowdown: float = 1) -> float:
        start_up = self._language.patience + _USUAL_SECONDS_FACTOR * slowdown * failing.usual_seconds
        return min(start_up + _SHORT_RUN_SECONDS, self._time_limit)

    def _sanitized_build(self, failing: FailingRun) -> Build | None:
        is_too_costly_on_a_big_case = failing.has_hit_a_limit and not failing.is_small
        flags = self._language.checking_flags
        return self._reruns.build(flags) if flags and not is_too_costly_on_a_big_case else None

    def _run_sanitized(self, build: Build, failing: FailingRun) -> Rerun:
        memory = _SANITIZER_MEMORY_FACTOR * build.launch.memory_bytes + _SANITIZER_EXTRA_MEMORY
        build = build._replace(launch=build.launch._replace(memory_bytes=memory))
        if not failing.has_hit_a_limit:
            seconds = _SANITIZER_SLOWDOWN * failing.outcome.cost + _REPORT_SECONDS
            return self._reruns.run(build, failing.data, seconds)
        seconds = self._short_run_seconds(failing, _SANITIZER_SLOWDOWN)
        rerun = self._reruns.run(build, failing.data, seconds)
        was_reporting = rerun.is_stopped and "nested bug" in rerun.stderr
        return self._reruns.run(build, failing.data, seconds + _REPORT_SECONDS) if was_reporting else rerun

    def _describe_most_useful(self, errors: list[SanitizerError]) -> tuple[SourceLine | None, str]:
        """Picks the first error, since the rest may follow from it. Arithmetic errors rank last."""
        # The finding already names the signal.
        informative = [error for error in errors if not error.signal or error.is_stack_overflow]
        if not informative:
            return None, ""
        first = min(informative, key=lambda error: error.is_arithmetic)
        line = self._line_of(first)
        return line, f"{line.file}:{line.number}: {first.message}" if line else first.message

    def _line_of(self, error: SanitizerError) -> SourceLine | None:
        return blame.of_crash(self._files.lines(error.stack), error.is_stack_overflow)

    def _line_under_sanitizers(
        self, rerun: Rerun, errors: list[SanitizerError], failing: FailingRun
    ) -> SourceLine | None:
        if rerun.is_stopped:
            # It may have been stopped while it reported another error, or before it reached its loop.
            had_enough_time = self._short_run_seconds(failing, _SANITIZER_SLOWDOWN) < self._time_limit
            return self._line_in(rerun, failing) if len(errors) == 1 and had_enough_time else None
        # Misused memory causes a signal by chance, often far away. The sanitizer stops at the misuse itself.
        outcome = failing.outcome
        is_unexplained_signal = outcome.cause.startswith("SIG") and "Assertion" not in outcome.stderr
        if is_unexplained_signal and rerun.status and errors and not _is_own_abort(rerun, errors[-1]):
            return None if errors[-1].is_arithmetic else self._line_of(errors[-1])
        return self._line_in(rerun, failing)


def _has_crashed(failing: FailingRun) -> bool:
    return failing.outcome.failure in (Kind.CRASH, Kind.MEMORY)


def _credible_errors(rerun: Rerun, failing: FailingRun) -> list[SanitizerError]:
    """Sanitized frames are larger, so on a big case they may overflow a stack that is big enough."""
    errors = sanitizers.errors_in(rerun.stderr)
    if failing.is_small or failing.is_stack_overflow:
        return errors
    return [error for error in errors if not error.is_stack_overflow]


def _is_clean(rerun: Rerun, errors: list[SanitizerError]) -> bool:
    """Tells whether it ran to its end, or to its own abort, and the sanitizers found nothing."""
    if rerun.is_stopped:
        return False
    return all(error.signal == "SIGABRT" for error in errors) if errors else not rerun.status


def _is_own_abort(rerun: Rerun, last: SanitizerError) -> bool:
    """Tells an abort that the program asked for from a failed check in the C++ library."""
    return last.signal == "SIGABRT" and "Assertion '" not in rerun.stderr
