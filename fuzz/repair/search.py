"""Tries small edits of a solver, and returns the first that survives a search of its own."""

import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import NamedTuple

from mazefuzz.fuzz.budget import Budget
from mazefuzz.fuzz.engine import Search
from mazefuzz.fuzz.evaluation.evaluator import Evaluator
from mazefuzz.fuzz.programs.judges import Judges
from mazefuzz.fuzz.programs.run_spec import RunSpec
from mazefuzz.fuzz.repair.copies import Copies
from mazefuzz.fuzz.repair.fix import fix_of, on_whole_lines
from mazefuzz.fuzz.repair.screening import Screening
from mazefuzz.fuzz.repair.suite import Suite
from mazefuzz.fuzz.result import Finding, Fix, Run
from mazefuzz.fuzz.settings import Listener, Progress, Settings
from mazefuzz.fuzz.solver import Solver
from mazefuzz.fuzz.sources.relaxed import RelaxedSource
from mazefuzz.fuzz.sources.table import SEARCHING
from mazefuzz.fuzz.space_table import space_of
from mazefuzz.fuzz.trial import Origin, Trial, is_tiny
from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.input import Case
from mazefuzz.maze.problem import Problem
from mazefuzz.runner.edits.edit import Edit, SourceFile
from mazefuzz.runner.edits.table import why_not_editable
from mazefuzz.runner.program import Program
from mazefuzz.runner.syntax.grammar import Grammar, grammar_for

_SEARCH_SHARE, _LEAST_SEARCH_SECONDS, _USUAL_SEARCH_SECONDS = 0.2, 1.0, 6.0
_RELAXED_SHARE = 0.25
_FEWEST_PASSES = 50
"""A search that ran fewer inputs than this, and not all that there are, shows too little."""
_MOST_WORDS, _LONGEST_TEXT = 40, 2000


class _RefutedError(BaseException):
    """Ends the search of an edit at its first failure. Hypothesis would catch an Exception."""

    def __init__(self, case: Case) -> None:
        self.case = case


class Attempt(NamedTuple):
    fix: Fix | None
    edits_run: int
    is_complete: bool
    """Whether there was time for every edit."""


def _grammar_of(program: Program) -> Grammar | None:
    language = program.plan.debugging.language
    return grammar_for(language.driver) if language else None


def why_not_repairable(solver: Solver) -> str:
    """Returns "" if edits of the solver can be tried."""
    if not isinstance(solver, Program) or not (main := solver.plan.main_source):
        return "it is not a source file"
    grammar = _grammar_of(solver)
    if not (grammar and grammar.statements):
        return "there are no edits for its language"
    return why_not_editable(solver.plan.sources[main])


class Repair:
    """One attempt to fix some findings of a solver, within `seconds` from now."""

    def __init__(
        self,
        solver: Program,
        run_spec: RunSpec,
        judges: Judges,
        problem: Problem,
        settings: Settings,
        findings: Sequence[Finding],
        seconds: float,
    ) -> None:
        self._solver, self._run_spec, self._judges, self._findings = solver, run_spec, judges, findings
        self._problem, self._settings = problem, settings
        # An edit is chosen on the inputs of earlier searches, so its own search gets other inputs.
        self._seeds = count(settings.seed + 1)
        self._seconds, self._end = seconds, time.monotonic() + seconds

    def run(self, listener: Listener) -> Attempt:
        findings, plan, grammar = self._findings, self._solver.plan, _grammar_of(self._solver)
        assert grammar and plan.main_source
        source = SourceFile(grammar, plan.sources[plan.main_source], _words_of(findings, self._problem))
        space = space_of(self._problem, self._settings.max_size)
        failures = [each.mazes for each in findings]
        suite = Suite(failures, self._solver, self._judges.oracle, space, next(self._seeds))
        is_about_size = not is_tiny(failures[0]) or len(findings[0].expected) > len(str(2**30))

        def is_late() -> bool:
            left = self._end - time.monotonic()
            listener.on_progress(Progress("looking for a fix", 1 - left / self._seconds, cases=0))
            return left < _LEAST_SEARCH_SECONDS

        with tempfile.TemporaryDirectory(prefix="mazefuzz-") as scratch:
            screening = Screening(
                source, Copies(self._run_spec, plan, Path(scratch, "schemas")), suite, is_late
            )
            copies = Copies(self._run_spec, plan, Path(scratch, "whole"))
            with closing(screening.survivors(is_about_size)) as survivors:
                for survivor in survivors:
                    edit = on_whole_lines(source, survivor)
                    if passed := self._passes_of(source, edit, copies, suite):
                        fix = fix_of(source, edit, plan.main_source, passed)
                        return Attempt(fix, screening.edits_run, is_complete=False)
        return Attempt(None, screening.edits_run, is_complete=not is_late())

    def _passes_of(self, source: SourceFile, edit: Edit, copies: Copies, suite: Suite) -> int:
        """Searches the edited source as a solver of its own. Returns the inputs that it passes, or 0."""
        try:
            with copies.built(edit.applied_to(source.content)) as program:
                run = self._search_edited(program, suite.failures)
        except InputError:
            return 0
        except _RefutedError as refuted:
            suite.add(refuted.case)
            return 0
        passed = run.cases - run.coverage.undecided
        is_enough = passed >= _FEWEST_PASSES or run.coverage.complete
        passes_saved = len(run.passed_saved) == len(suite.failures)
        return passed if is_enough and passes_saved and not run.errors else 0

    def _search_edited(self, program: Program, known_failures: list[Case]) -> Run:
        """Raises _RefutedError at the first failure."""

        def refute(failure: Trial) -> None:
            raise _RefutedError(failure.case)

        def refute_if_new(failure: Trial) -> None:
            unedited = Evaluator(self._solver, self._judges.oracle, Budget())
            if not unedited.decide(failure.case, Origin("fix")).fault:
                refute(failure)

        relaxed_share = _RELAXED_SHARE if self._problem.guesses and not self._problem.has_generator else 0
        left = (self._end - time.monotonic()) / (1 + relaxed_share)
        wanted = max(_USUAL_SEARCH_SECONDS, _SEARCH_SHARE * self._seconds)
        seconds = max(_LEAST_SEARCH_SECONDS, min(wanted, left))
        without = {*self._settings.without, RelaxedSource.name}
        run = self._search(program, seconds, without, list(known_failures), refute)
        if relaxed_share:
            # The statement may allow more than the samples show, so the edit must break nothing there.
            others = set(SEARCHING) - {RelaxedSource.name}
            # A question's own fault shows only there, so its fix may not fail there at all.
            on_failure = refute if self._findings[0].questions else refute_if_new
            self._search(program, relaxed_share * seconds, others, [], on_failure)
        return run

    def _search(
        self,
        program: Program,
        seconds: float,
        without: set[str],
        saved: list[Case],
        on_failure: Callable[[Trial], None],
    ) -> Run:
        settings = Settings(
            seed=next(self._seeds),
            budget=seconds,
            max_size=self._settings.max_size,
            saved=saved,
            without=without,
        )
        judges, listener = self._judges, Listener(on_counterexample=on_failure)
        run = Search(
            program, self._problem, settings, listener, oracle=judges.oracle, generator=judges.generator
        ).run()
        if run.interrupted:
            raise KeyboardInterrupt
        return run


def _words_of(findings: Sequence[Finding], problem: Problem) -> list[str]:
    """The words of the answers, and the symbols of the inputs."""
    answers = " ".join(
        [*(each.expected for each in findings), *(sample.output for sample in problem.samples)]
    )
    inputs = "".join([*(each.input for each in findings), *(sample.input for sample in problem.samples)])
    words = dict.fromkeys([*answers[:_LONGEST_TEXT].split(), *"".join(inputs[:_LONGEST_TEXT].split())])
    without_numbers = [word for word in words if len(word) == 1 or not word.lstrip("-").isdigit()]
    return without_numbers[:_MOST_WORDS]
