"""The user's reference, checker, validator and generator, and the Oracle made of them."""

import math
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from mazefuzz.fuzz.evaluation.oracle import Oracle
from mazefuzz.fuzz.evaluation.reference import CallByCall, CrossChecked, Reference
from mazefuzz.fuzz.evaluation.user_checks import Checked, Constrained, NoAnswers, Validated
from mazefuzz.fuzz.mazes.exact_oracle import ExactOracle
from mazefuzz.fuzz.mazes.path_oracle import AnyShortestPath
from mazefuzz.fuzz.programs.preparation import prepare
from mazefuzz.fuzz.programs.probe_samples import distinctive_samples, typical_samples
from mazefuzz.fuzz.programs.spec import SolverSpec
from mazefuzz.fuzz.solver import Solver
from mazefuzz.fuzz.space_table import space_of
from mazefuzz.fuzz.trial import Verdict
from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.maze.input import Case
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.outcome import Answers
from mazefuzz.maze.problem import Problem
from mazefuzz.maze.text.answer_readers import LAST_NUMBER, reader_for
from mazefuzz.maze.text.descriptions import describe_failure
from mazefuzz.maze.text.reader import parse_case
from mazefuzz.maze.text.writer import answer_text
from mazefuzz.runner.build.flags import include_flags
from mazefuzz.runner.checkers import Checker, Validator
from mazefuzz.runner.generator import Generator
from mazefuzz.runner.options import RunOptions
from mazefuzz.runner.program import Program

_TRUSTED_MEMORY = 1024
_SAMPLE_SECONDS = 1.0
_PROBED_SIDES = (2, 3, 4, 5, 6) * 6


class JudgeSpecs(NamedTuple):
    """The judges as the user named them."""

    reference: SolverSpec | None = None
    checker: SolverSpec | None = None
    validator: SolverSpec | None = None
    generator: SolverSpec | None = None

    def with_each(self, change: Callable[[SolverSpec], SolverSpec]) -> "JudgeSpecs":
        return JudgeSpecs(*(change(spec) if spec else None for spec in self))

    def for_solver(self, options: RunOptions) -> RunOptions:
        return replace(options, as_text=True) if self.checker else options


class Judges(NamedTuple):
    """The judges, built and ready to run."""

    oracle: Oracle
    programs: list[tuple[SolverSpec, Solver]]
    reference: Solver | None
    has_checker: bool
    generator: Generator | None

    def answers(self, case: Case) -> Answers | None:
        """Returns None if the case is illegal, or if its answer would take long."""
        return self.oracle.expected(case) if self.oracle.can_judge(case, _SAMPLE_SECONDS) else None

    def reference_failure(self, case: Case) -> str:
        assert self.reference
        (outcome,) = self.reference.run([case], True, self.reference.time_limit)
        sentence = f"the reference {self.reference.name} gives no answer on it."
        if outcome and outcome.failure:
            sentence += f" {describe_failure(case, outcome, self.reference.time_limit)}"
        return sentence

    def disagreement(self, case: Case, stored: str) -> str:
        """Returns the right answer if the stored one is wrong, and otherwise an empty string."""
        problem = case[0].problem
        has_answers = problem.has_rules or self.reference
        if not has_answers or not self.oracle.can_judge(case):
            return ""
        expected = self.oracle.expected(case)
        given = (
            (stored.strip(),) if self.has_checker else reader_for(problem).read(stored.encode(), len(case))
        )
        is_as_good = given and not self.oracle.mismatch(case, expected, given)
        return "" if is_as_good else answer_text(problem, expected) or "nothing"


def open_judges(stack: ExitStack, judge_specs: JudgeSpecs, problem: Problem, options: RunOptions) -> Judges:
    """`stack` closes what it opens. `options` are the solver's; the judges get only a few of them."""
    trusted = trusted_options(options, problem)
    programs: list[tuple[SolverSpec, Solver]] = []

    def opened(spec: SolverSpec) -> Program:
        program = stack.enter_context(closing(open_tool(spec, problem, trusted)))
        programs.append((spec, program))
        return program

    reference = None
    if judge_specs.reference:
        solver = open_reference(judge_specs.reference, problem, judge_specs.for_solver(trusted), options)
        programs.append((judge_specs.reference, stack.enter_context(closing(solver))))
        knows_what_is_legal = not problem.is_guessed or problem.has_generator or bool(judge_specs.validator)
        reference = Reference(
            solver,
            is_only_oracle=not problem.has_rules,
            knows_what_is_legal=knows_what_is_legal,
            probe_cases=partial(_small_random_cases, problem),
        )
    oracle: Oracle = ExactOracle() if problem.has_rules else (reference or NoAnswers())
    if isinstance(problem.path_rules, MazeProblem):
        oracle = AnyShortestPath(oracle, problem.path_rules)
    if judge_specs.checker:
        oracle = Checked(oracle, Checker(opened(judge_specs.checker)))
    if problem.has_rules and reference:
        oracle = CrossChecked(oracle, reference)
    if judge_specs.validator:
        oracle = Validated(oracle, Validator(opened(judge_specs.validator)))
    if problem.spec.on_answer or (isinstance(problem, MazeProblem) and problem.spec.where):
        oracle = Constrained(oracle)
    if any(judge_specs) and problem.cases == "one":
        oracle = CallByCall(oracle)
    judges = Judges(
        oracle=oracle,
        programs=programs,
        reference=reference.solver if reference else None,
        has_checker=bool(judge_specs.checker),
        generator=Generator(opened(judge_specs.generator)) if judge_specs.generator else None,
    )

    _check_samples(problem, judges)
    return judges


def open_tool(spec: SolverSpec, problem: Problem, trusted: RunOptions) -> Program:
    """Opens a checker, a validator or a generator. The caller closes it."""
    if spec.form == "builtin":
        raise InputError(f"{spec.name} is a solver, and cannot check, validate or generate")
    return Program(spec.name, spec.plan(replace(problem, method=""), trusted))


def open_reference(
    spec: SolverSpec, problem: Problem, trusted: RunOptions, solver_options: RunOptions
) -> Solver:
    """The reference shares the solver's answer pattern, unless it prints a bare number."""
    reference, _ = prepare(spec, problem, trusted, None)
    pattern = solver_options.answer_pattern
    if not pattern or problem.has_rules:
        return reference
    sample = distinctive_samples(problem, None)[0]
    (outcome,) = reference.run([sample.case], fresh=True, seconds=reference.time_limit)
    prints_words = outcome and any(isinstance(answer, str) for answer in outcome.answers)
    if outcome and (pattern == LAST_NUMBER or prints_words):
        reference.close()
        reference, _ = prepare(spec, problem, replace(trusted, answer_pattern=pattern), None)
    return reference


def trusted_options(options: RunOptions, problem: Problem) -> RunOptions:
    memory = max(_TRUSTED_MEMORY, problem.memory_limit)
    flags = include_flags(options.flags)
    return RunOptions(
        fast=options.fast and options.fast_reference,
        flags=flags,
        languages=options.languages,
        memory_limit=memory,
        is_trusted=True,
    )


def _small_random_cases(problem: Problem) -> Iterator[Case]:
    yield from typical_samples(problem)
    space, choices = space_of(problem), SeededChoices(0)
    for side in () if problem.has_generator else _PROBED_SIDES:
        yield (space.plain(space.clamp(side, side), choices),)


def _check_samples(problem: Problem, judges: Judges) -> None:
    """A wrong description, reference or validator must not be blamed on the solver."""
    for number, sample in enumerate(problem.samples, 1):
        where = f"{problem.name}: samples[{number}]"
        case = parse_case(sample.input, problem, where)
        if verdict := judges.oracle.screen([case], math.inf, math.inf)[0]:
            is_refused = verdict == Verdict.ILLEGAL
            cause = (
                "the validator or a constraint refuses it" if is_refused else judges.reference_failure(case)
            )
            raise InputError(f"{where} must be legal, but {cause}")
        names = " and ".join(judges.oracle.confirm(case, judges.oracle.expected(case)))
        if sample.output and (expected := judges.disagreement(case, sample.output)):
            culprit = "the rules" if problem.has_rules else "the reference"
            raise InputError(
                f"{where}: its output is {sample.output.strip()!r}, but the answer of {names} is"
                f" {expected!r}; fix {culprit} or the sample"
            )
