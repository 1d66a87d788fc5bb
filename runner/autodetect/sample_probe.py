"""Runs a program on the samples, under one set of options after another."""

import re
import shlex
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from typing import NamedTuple

from mazefuzz.maze.input import Case
from mazefuzz.maze.outcome import Answers, Kind, Outcome
from mazefuzz.maze.problem import Problem
from mazefuzz.maze.text.answer_readers import LAST_NUMBER
from mazefuzz.maze.text.comparison import first_difference
from mazefuzz.runner.autodetect.labels import Printed, find_pattern
from mazefuzz.runner.classifier import classify
from mazefuzz.runner.hints import startup_errors
from mazefuzz.runner.options import RunOptions
from mazefuzz.runner.process.messages import INPUT_UNREAD
from mazefuzz.runner.program import Plan, Program

PROBE_SECONDS = 2.0
"""A problem with the setup shows quickly. Waiting for an endless loop is left to the search."""
_MOST_ANSWER_WORDS = 9


class Sample(NamedTuple):
    case: Case
    answers: Answers
    """It is empty if they are not known."""


class Samples(NamedTuple):
    solvable: Sequence[Sample]
    """Each has a path, since a program that reads nothing may well print that there is none."""
    tiny: Case
    real_sized: Callable[[], Sample | None]


class SampleRun(NamedTuple):
    sample: Sample
    outcome: Outcome
    output: bytes
    """It includes standard error if the problem's answer is read by a person."""
    is_input_unread: bool
    written: Mapping[str, bytes]
    seconds: float

    @property
    def is_right(self) -> bool:
        is_answer_known = any(map(str, self.sample.answers))
        if not is_answer_known:
            return bool(self.outcome.answers) and not self.is_input_unread
        tolerance, given = self.sample.case[0].problem.tolerance, self.outcome.answers
        if tolerance and given:
            return first_difference(self.sample.answers, given, tolerance) is None
        return given == self.sample.answers

    @property
    def output_and_files(self) -> bytes:
        return b"\n".join([self.output, *self.written.values()])

    @property
    def shows_answer(self) -> bool:
        """Tells whether the right answer is anywhere in what it printed or wrote."""
        words = [word for answer in self.sample.answers for word in str(answer).split()[:_MOST_ANSWER_WORDS]]
        patterns = [rb"(?<![\d-])%s(?!\d)" % re.escape(word).encode() for word in words]
        return bool(patterns) and all(re.search(pattern, self.output_and_files) for pattern in patterns)


class Attempt(NamedTuple):
    """The program's runs on the samples under one set of options."""

    options: RunOptions
    program: Program
    runs: list[SampleRun]

    @property
    def works(self) -> bool:
        # A program that reads its own copy of the first sample is right on that one, but ignores its input.
        uses_input = not self.runs[0].is_input_unread or self.output_varies or len(self.runs) == 1
        return uses_input and any(run.is_right for run in self.runs)

    @property
    def score(self) -> tuple[bool, int]:
        """A higher score is closer to working."""
        return self.works, sum(run.shows_answer for run in self.runs)

    @property
    def output_varies(self) -> bool:
        return len({run.output_and_files for run in self.runs}) > 1

    @property
    def never_reads_input(self) -> bool:
        return all(run.is_input_unread for run in self.runs)

    @property
    def gives_any_answer(self) -> bool:
        return any(run.outcome.answers for run in self.runs)

    def all_fail(self, *kinds: Kind) -> bool:
        return all(run.outcome.failure in kinds for run in self.runs)

    @property
    def error_text(self) -> str:
        """Everything that the first run printed, if it failed."""
        return self.runs[0].outcome.stdout + "\n" + self.runs[0].outcome.stderr

    @property
    def missing_file(self) -> str | None:
        return startup_errors.missing_file(self.error_text)


class SampleProbe:
    def __init__(
        self,
        name: str,
        plan: Callable[[RunOptions], Plan],
        problem: Problem,
        samples: Samples,
    ) -> None:
        self.name = name
        self.plan = plan
        self.problem = problem
        self.samples = samples
        self.open_programs = ExitStack()
        self.last_run: SampleRun | None = None

    def attempt(self, options: RunOptions) -> Attempt:
        """It stops at the first sample that the program gets right, or on which it hits a limit."""
        program = Program(self.name, self.plan(options))
        self.open_programs.callback(program.close)
        program.start()
        runs = []
        for sample in self.samples.solvable:
            run = self.run(program, sample)
            runs.append(run)
            self.last_run = run
            has_solved = run.is_right and not run.is_input_unread
            is_stuck = run.outcome.failure in (Kind.TIMEOUT, Kind.MEMORY) and not run.shows_answer
            if has_solved or is_stuck:
                break
        return Attempt(options, program, runs)

    def run(self, program: Program, sample: Sample) -> SampleRun:
        plan, started = program.plan, time.perf_counter()
        reply = program.run_raw(plan.write(sample.case).encode(), min(plan.time_limit, PROBE_SECONDS))
        seconds = time.perf_counter() - started
        (report,) = reply.reports
        # Reading through /dev/stdin does not move the descriptor that the program was given.
        opens_dev_stdin = any(b"/dev/stdin" in content for content in plan.sources.values())
        both_streams = b"\n".join([report.stdout, report.stderr]).strip()
        return SampleRun(
            sample=sample,
            outcome=classify(report, plan.reader.read, len(sample.case), plan.launch.memory_bytes),
            output=both_streams if self.problem.labels else report.stdout,
            is_input_unread=report.ending == INPUT_UNREAD and not opens_dev_stdin,
            written=reply.written,
            seconds=seconds,
        )

    def answer_pattern(self, attempt: Attempt) -> str | None:
        """Looks for a pattern that finds the right answers in output that could not be read."""
        is_answer_a_number = self.problem.has_rules and not self.problem.has_route
        if attempt.program.plan.is_called or attempt.gives_any_answer or not is_answer_a_number:
            return None
        printed = [
            Printed(run.output, run.sample.answers, is_stopped=run.outcome.failure == Kind.TIMEOUT)
            for run in attempt.runs
        ]
        return find_pattern(self.problem, printed)


def pattern_option(pattern: str) -> str:
    return "--last-number" if pattern == LAST_NUMBER else f"--answer-pattern {shlex.quote(pattern)}"
