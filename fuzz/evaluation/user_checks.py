"""Oracles that ask the user's validator about inputs, and the user's checker about outputs."""

from collections.abc import Sequence

from mazefuzz.fuzz.evaluation.oracle import Oracle, OracleWrapper, fill_gaps
from mazefuzz.fuzz.trial import Verdict
from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.spec import allows_answer
from mazefuzz.maze.input import Case, input_text
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.outcome import Answers
from mazefuzz.maze.text.writer import answer_text
from mazefuzz.runner.checkers import Checker, Validator


class Validated(OracleWrapper):
    def __init__(self, inner: Oracle, validator: Validator) -> None:
        super().__init__(inner)
        self._validator = validator

    def screen(self, cases: Sequence[Case], seconds: float, patience: float) -> Sequence[Verdict | None]:
        errors = self._validator.rejections([input_text(case) for case in cases], patience)
        legal = [case for case, error in zip(cases, errors, strict=False) if not error]
        refusals = [Verdict.ILLEGAL if error else None for error in errors]
        return fill_gaps(refusals, self.inner.screen(legal, seconds, patience) if legal else [])


class Constrained(OracleWrapper):
    """Refuses what the constraints forbid, but the search cannot avoid: some mazes, and some answers."""

    def screen(self, cases: Sequence[Case], seconds: float, patience: float) -> Sequence[Verdict | None]:
        refusals = [None if _keeps_constraints(case) else Verdict.ILLEGAL for case in cases]
        legal = [case for case, refusal in zip(cases, refusals, strict=True) if not refusal]
        verdicts = self.inner.screen(legal, seconds, patience) if legal else []
        return fill_gaps(
            refusals,
            [verdict or self._by_answer(case) for case, verdict in zip(legal, verdicts, strict=False)],
        )

    def _by_answer(self, case: Case) -> Verdict | None:
        problem = case[0].problem
        words = answer_text(problem, self.inner.expected(case)).split() if problem.spec.on_answer else []
        is_allowed = all(
            allows_answer(constraint, word) for constraint in problem.spec.on_answer for word in words
        )
        return None if is_allowed else Verdict.ILLEGAL


def _keeps_constraints(case: Case) -> bool:
    problem = case[0].problem
    return not (
        isinstance(problem, MazeProblem) and problem.spec.violation(tuple(each.values for each in case))
    )


class Checked(OracleWrapper):
    def __init__(self, inner: Oracle, checker: Checker) -> None:
        super().__init__(inner)
        self._checker = checker

    def _error_in(self, case: Case, expected: Answers, given: Answers) -> str:
        # A checker knows only single calls.
        if case[0].problem.cases == "one" and len(case) == len(given) > 1:
            calls = zip(case, expected, given, strict=True)
            errors = (self._error_in((maze,), (true,), (answer,)) for maze, true, answer in calls)
            return next(filter(None, errors), "")
        output, answer = answer_text(case[0].problem, given), answer_text(case[0].problem, expected)
        return self._checker.rejection(input_text(case), output + "\n", answer + "\n")

    def mismatch(self, case: Case, expected: Answers, given: Answers) -> str:
        problem = case[0].problem
        is_same = answer_text(problem, given).split() == answer_text(problem, expected).split()
        if is_same and not isinstance(self.inner, NoAnswers):
            return ""  # This saves a process for most cases.
        return "rejected" if self._error_in(case, expected, given) else ""

    def explain(self, case: Case, expected: Answers, given: Answers) -> str:
        return f"The checker rejects its output: {self._error_in(case, expected, given).rstrip('.')}."

    def confirm(self, case: Case, expected: Answers) -> tuple[str, ...]:
        names = self.inner.confirm(case, expected)
        if names and (error := self._error_in(case, expected, expected)):
            raise InputError(
                f"the checker {self._checker.name} rejects the answer of {' and '.join(names)}:"
                f" {error}\n{input_text(case)}"
            )
        return *names, f"the checker {self._checker.name}"


class NoAnswers(Oracle):
    """For a run without a reference. It takes a checker to judge an answer."""

    def mismatch(self, case: Case, expected: Answers, given: Answers) -> str:
        return ""

    def expected(self, case: Case) -> Answers:
        return ("",) * (len(case) if case[0].problem.cases == "one" else 1)

    def confirm(self, case: Case, expected: Answers) -> tuple[str, ...]:
        return ()
