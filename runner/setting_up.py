"""Tries a program on a few samples before any search, and tells trouble of set-up from a fault.

A program that gets a sample right is left as it is. For one that gets none, each option that might
help is tried. If none does, a known cause stops the run. Anything else is for the search to report.
"""

import os
import re
import shlex
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Any, NamedTuple

from mazefuzz.maze.answers import LAST_NUMBER
from mazefuzz.maze.errors import InputError
from mazefuzz.maze.grid import Case
from mazefuzz.maze.outcome import Kind, Outcome
from mazefuzz.maze.problem import Problem
from mazefuzz.runner import causes, drivers
from mazefuzz.runner.diagnosis import diagnose
from mazefuzz.runner.labels import Printed, find_pattern
from mazefuzz.runner.messages import UNREAD
from mazefuzz.runner.options import RunOptions, is_local_name
from mazefuzz.runner.program import Plan, Program
from mazefuzz.runner.racing import race
from mazefuzz.runner.sources import as_text, file_names_in

_SECONDS = 2.0
"""Trouble of set-up shows soon, and an endless loop is for the search to wait out."""
_MOST_NAMES = 6


class Sample(NamedTuple):
    case: Case
    answers: tuple[int, ...]


class Samples(NamedTuple):
    telling: Sequence[Sample]
    """Each has a path, since a program that reads nothing may well say that there is none."""
    tiny: Case
    real_sized: Callable[[], Sample | None]


class _Run(NamedTuple):
    sample: Sample
    outcome: Outcome
    output: bytes
    """With standard error, where a person reads the answer."""
    is_unread: bool
    written: Mapping[str, bytes]
    seconds: float

    @property
    def is_right(self) -> bool:
        return self.outcome.answers == self.sample.answers

    @property
    def everything(self) -> bytes:
        return b"\n".join([self.output, *self.written.values()])

    @property
    def shows_answer(self) -> bool:
        return all(re.search(rb"(?<![\d-])%d(?!\d)" % each, self.everything) for each in self.sample.answers)


class _Try(NamedTuple):
    options: RunOptions
    program: Program
    runs: list[_Run]

    @property
    def works(self) -> bool:
        return self.runs[-1].is_right

    @property
    def promise(self) -> tuple[bool, int]:
        return self.works, sum(run.shows_answer for run in self.runs)

    @property
    def varies(self) -> bool:
        return len({run.everything for run in self.runs}) > 1

    def all_fail(self, *kinds: Kind) -> bool:
        return all(run.outcome.failure in kinds for run in self.runs)

    @property
    def complaint(self) -> str:
        return self.runs[0].outcome.stdout + "\n" + self.runs[0].outcome.stderr

    @property
    def missing_file(self) -> str | None:
        return causes.missing_file(self.complaint)


class SetUp:
    def __init__(
        self,
        name: str,
        plan: Callable[[RunOptions], Plan],
        problem: Problem,
        samples: Samples,
        jobs: int,
    ) -> None:
        self._name = name
        self._plan = plan
        self._problem = problem
        self._samples = samples
        self._jobs = jobs
        self._opened = ExitStack()

    def open(self, given: RunOptions) -> tuple[Program, RunOptions]:
        """The program with the options that it needs. The caller closes it."""
        with self._opened:
            best = self._try(given)
            for step in (self._with_input, self._with_output, self._with_driver, self._with_label):
                best = best if best.works else step(best)
            if not best.works and (cause := self._cause(best)):
                raise InputError(f"{self._name} cannot run on the samples of {self._problem.name}: {cause}.")
            program = best.program
            program.notes[:0] = _changes(given, best.options)
            if best.runs[-1].outcome.answers:
                race(program, best.runs[-1].sample.case, best.runs[-1].seconds, self._samples.tiny)
            self._opened.pop_all()
        return program, replace(best.options, fast=bool(program.fast_path))

    def _try(self, options: RunOptions) -> _Try:
        """Stops at the first sample that it gets right, or is slow on."""
        program = Program(self._name, self._plan(options), self._jobs)
        self._opened.callback(program.close)
        program.start()
        runs = []
        for sample in self._samples.telling:
            runs.append(run := self._run(program, sample))
            if run.is_right or (run.outcome.failure in (Kind.TIMEOUT, Kind.MEMORY) and not run.shows_answer):
                break
        return _Try(options, program, runs)

    def _run(self, program: Program, sample: Sample) -> _Run:
        plan, started = program.plan, time.perf_counter()
        reply = program.run_raw(plan.write(sample.case).encode(), min(plan.time_limit, _SECONDS))
        report, seconds = reply.reports[0], time.perf_counter() - started
        output, error, ending = report[3:]
        seen = b"\n".join([output, error]).strip() if self._problem.labels else output
        outcome = diagnose(report, plan.reader, len(sample.case))
        return _Run(sample, outcome, seen, ending == UNREAD, reply.written, seconds)

    def _better(self, known: _Try, changes: Iterator[dict[str, Any]], helps: Callable[[_Try], bool]) -> _Try:
        """The most promising change. If none shows an answer, the program may be wrong as well."""
        best = known
        for change in changes:
            other = self._try(replace(known.options, **change))
            if other.promise > best.promise or (best is known and helps(other)):
                best, other = other, best
            if other is not known:
                other.program.close()
            if best.works or all(run.shows_answer for run in best.runs):
                break
        if best is not known:
            known.program.close()
        return best

    def _with_input(self, known: _Try) -> _Try:
        options, plan = known.options, known.program.plan
        if options.input_file or options.input_as_argument or not all(run.is_unread for run in known.runs):
            return known
        asked_for = self._local(known.missing_file, plan)
        names = dict.fromkeys(name for name in (asked_for, *file_names_in(plan.sources)) if name)
        changes: list[dict[str, Any]] = [{"input_file": name} for name in list(names)[:_MOST_NAMES]]
        changes.insert(0 if not asked_for else 1, {"input_as_argument": True})

        def helps(other: _Try) -> bool:
            if other.missing_file is not None:
                return False
            if asked_for and other.options.input_file == asked_for:
                return True
            if other.all_fail(Kind.CRASH):
                return False
            return known.all_fail(Kind.CRASH) or (other.varies and not known.varies)

        return self._better(known, iter(changes), helps)

    def _local(self, name: str | None, plan: Plan) -> str | None:
        """A path that a program made from its own is one beside it."""
        if name and os.path.isabs(name) and plan.sources:  # noqa: PTH117
            name = os.path.relpath(name, next(iter(plan.sources)).parent)
            return name if name.count("../") <= 2 else None
        return name if name and is_local_name(name) else None

    def _with_output(self, known: _Try) -> _Try:
        names = {} if known.options.output_file else known.runs[0].written
        changes = ({"output_file": name} for name in names if is_local_name(name))
        return self._better(known, changes, lambda other: bool(other.runs[0].outcome.answers))

    def _with_driver(self, known: _Try) -> _Try:
        """Its own main may read the author's own format."""
        plan = known.program.plan
        source = as_text(next(iter(plan.sources.values()), b""))
        if plan.is_called or not drivers.defines(plan.driver, source, self._problem.method):
            return known
        try:
            return self._better(known, iter([{"ignore_main": True}]), lambda _: False)
        except InputError:
            return known

    def _with_label(self, known: _Try) -> _Try:
        if self._problem.labels and not known.options.answer_pattern and (pattern := self._pattern(known)):
            return self._better(known, iter([{"answer_pattern": pattern}]), lambda _: True)
        return known

    def _pattern(self, known: _Try) -> str | None:
        if known.program.plan.is_called or any(run.outcome.answers for run in known.runs):
            return None
        return find_pattern(self._problem, [Printed(run.output, run.sample.answers) for run in known.runs])

    def _cause(self, known: _Try) -> str:
        plan, first = known.program.plan, known.runs[0]
        if not any(run.shows_answer for run in known.runs) and (cause := self._size_cause(known)):
            return cause
        if any(run.outcome.answers for run in known.runs):
            return ""
        if cause := causes.cannot_begin(known.complaint):
            return cause
        if (name := known.missing_file) is not None:
            advice = "If that is its input, give --input-file NAME, with a name from its working folder"
            return f"it opens {name or 'a file'}, which is not there. {advice}"
        if first.is_unread and not known.options.input_as_argument and causes.wants_argument(known.complaint):
            return "it expects arguments. Give them with --cmd, where {input} stands for the input's path"
        if first.is_unread and all(run.outcome.cause == "empty" for run in known.runs):
            return causes.never_called(plan.sources, plan.driver, self._problem.method)
        return self._label_cause(known) if known.all_fail(Kind.BAD_OUTPUT) else ""

    def _size_cause(self, known: _Try) -> str:
        sample = self._samples.real_sized()
        if sample is None or not self._run(known.program, sample).shows_answer:
            return ""
        return (
            f"it is right on a maze of {sample.case[0].size} with every key, but on none of the small ones."
            " Have it take the size and the number of keys from its input"
        )

    def _label_cause(self, known: _Try) -> str:
        output, pattern = known.runs[0].output, self._pattern(known)
        printed = f"it prints {output.decode(errors='replace').strip()[:60]!r}"
        if known.options.answer_pattern and pattern:
            return f"{printed}, in which the answer pattern finds nothing. Try {_pattern_option(pattern)}"
        if self._problem.labels and all(run.is_unread and run.output == output for run in known.runs):
            return f"{printed} whatever the input, which it does not read. Have it read standard input"
        if self._problem.labels and re.search(rb"\d", output) and not known.program.plan.is_called:
            return f"{printed}, and no number there is the answer. Say which is meant: --answer-pattern REGEX"
        if not pattern or not re.search(rb"[A-Za-z]", output) or self._is_prompt(known):
            return ""
        advice = f"Print only the answer, or add {_pattern_option(pattern)}"
        return f"{printed}, which a judge would not take. {advice}"

    def _is_prompt(self, known: _Try) -> bool:
        """Words that come even with no input are no label of the answer, and stay a fault of output."""
        unasked = (
            known.program.run_raw(b"", min(known.program.time_limit, _SECONDS / 4)).reports[0][3].strip()
        )
        return bool(unasked) and known.runs[0].output.lstrip().startswith(unasked)


def _pattern_option(pattern: str) -> str:
    return "--last-number" if pattern == LAST_NUMBER else f"--answer-pattern {shlex.quote(pattern)}"


def _changes(given: RunOptions, used: RunOptions) -> list[str]:
    """One line, if there are any."""
    flags = []
    if used.input_as_argument != given.input_as_argument:
        flags.append("--input-as-argument")
    if used.input_file != given.input_file:
        flags.append(f"--input-file {shlex.quote(used.input_file or '')}")
    if used.output_file != given.output_file:
        flags.append(f"--output-file {shlex.quote(used.output_file or '')}")
    if used.answer_pattern != given.answer_pattern:
        flags.append(_pattern_option(used.answer_pattern or ""))
    if used.ignore_main != given.ignore_main:
        return ["Its own main cannot read the samples, so its method was called."]
    return [f"It was run with {' '.join(flags)}, as the samples showed that it needs."] if flags else []
