"""Oracles that rest on a reference: a solver that the user trusts."""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, pairwise

from mazefuzz.fuzz.evaluation.oracle import Oracle, OracleWrapper
from mazefuzz.fuzz.evaluation.word_by_word import WordByWord
from mazefuzz.fuzz.solver import Solver
from mazefuzz.fuzz.trial import EXHAUSTION, Verdict
from mazefuzz.inputs.errors import InputError, StaleReferenceError
from mazefuzz.maze.input import Case, case_area, case_order, input_text, may_be_illegal
from mazefuzz.maze.outcome import Answers, Outcome
from mazefuzz.maze.text.descriptions import describe_failure, on_one_line
from mazefuzz.maze.text.writer import answer_text

_CACHED_CELLS = 20_000_000
_CELLS_PER_ENTRY = 100
_WAITING_SHARE = 0.2
_NO_OUTPUT = (("",), ("null",))
"""The answers of a program that prints nothing, and of a function that returns None."""
_MANY_SILENT_ANSWERS = _MANY_CRASHES = 30
_PROBE_SECONDS = 1.0


class Reference(WordByWord):
    def __init__(
        self,
        solver: Solver,
        is_only_oracle: bool,
        knows_what_is_legal: bool,
        probe_cases: Callable[[], Iterable[Case]],
    ) -> None:
        """`probe_cases` makes a few inputs, to tell whether a silent reference ever prints."""
        self.solver = solver
        self.knows_what_is_legal = knows_what_is_legal
        self._is_only_oracle = is_only_oracle
        self._had_fast_path = bool(solver.fast_path)
        self._outcomes: dict[Case, Outcome] = {}
        self._cached_cells = 0
        self._probe_cases = probe_cases
        self._has_printed = False
        self._silent_answers = 0
        self._answers = self._crashes = 0
        """On the inputs that keep every assumption."""
        self._largest_answered = 0
        self._too_slow_from: float = math.inf
        self._started, self._waited = time.monotonic(), 0.0
        self._least_too_slow: Case = ()
        self._least_crash: tuple[Case, Outcome] | None = None

    def screen(self, cases: Sequence[Case], seconds: float, patience: float) -> Sequence[Verdict | None]:
        """Runs the reference. With infinite `seconds` it gets its full time limit, on a case of any size."""
        if self._cached_cells > _CACHED_CELLS:
            self._outcomes.clear()
            self._cached_cells = 0
        is_patient = seconds == math.inf
        too_large = math.inf if is_patient else self._least_too_slow_area()
        asked = [
            case
            for case in dict.fromkeys(cases)
            if case_area(case) < too_large and self._needs_run(case, is_patient)
        ]
        limit = min(self.solver.time_limit, max(seconds, 4 * self.solver.least_limit))
        outcomes = self._run(asked, False, limit, patience) if asked else []
        unanswered = set()
        for case, outcome in zip(asked, outcomes, strict=True):
            if outcome:
                self._keep(case, self._confirm_crash(case, outcome, limit) if outcome.failure else outcome)
            else:
                unanswered.add(case)
        verdicts: list[Verdict | None] = []
        for case in cases:
            if unanswered and case in unanswered:
                break
            outcome = self._outcomes.get(case)
            verdicts.append(None if outcome and not outcome.failure else Verdict.UNKNOWN)
        return verdicts

    def _needs_run(self, case: Case, is_patient: bool) -> bool:
        known = self._outcomes.get(case)
        return known is None or (is_patient and known.failure in EXHAUSTION)

    def _least_too_slow_area(self) -> float:
        """Inputs of this area are not tried. A loop on one small input counts only once such waits add up."""
        waits_too_much = self._waited > _WAITING_SHARE * (time.monotonic() - self._started)
        return self._too_slow_from if waits_too_much else max(self._too_slow_from, self._largest_answered + 1)

    def _run(
        self, cases: Sequence[Case], fresh: bool, seconds: float, patience: float = math.inf
    ) -> list[Outcome | None]:
        outcomes = self.solver.run(cases, fresh, seconds, patience)
        if not self._is_only_oracle:
            return outcomes
        return [
            Outcome(("",), outcome.cost) if outcome and outcome.is_silent else outcome for outcome in outcomes
        ]

    def _may_be_illegal(self, case: Case) -> bool:
        return not self.knows_what_is_legal and may_be_illegal(case)

    def _is_least_crash(self, case: Case) -> bool:
        return self._least_crash is None or case_order(case) < case_order(self._least_crash[0])

    def _confirm_crash(self, case: Case, outcome: Outcome, limit: float) -> Outcome:
        """The crash that is reported must not be the fast path's."""
        is_reported = self._is_least_crash(case) and not self._may_be_illegal(case)
        if outcome.failure in EXHAUSTION or not is_reported or not self.solver.fast_path:
            return outcome
        fresh = self._run([case], True, limit)[0] or outcome
        if not fresh.failure:
            self.solver.drop_fast_path("the reference failed there, and not in a fresh process")
        return fresh

    def _keep(self, case: Case, outcome: Outcome) -> None:
        area = case_area(case)
        self._outcomes[case] = outcome
        self._cached_cells += area + _CELLS_PER_ENTRY
        if not (self.knows_what_is_legal or outcome.failure in EXHAUSTION or may_be_illegal(case)):
            self._crashes += bool(outcome.failure)
            self._answers += not outcome.failure
        if not outcome.failure:
            self._largest_answered = max(self._largest_answered, area)
            if outcome.answers in _NO_OUTPUT:
                self._silent_answers += 1
            else:
                self._has_printed = True
        elif self._may_be_illegal(case) and (
            outcome.failure not in EXHAUSTION or area <= self._largest_answered
        ):
            return  # The statement may well forbid it, so it says nothing about the reference.
        elif outcome.failure in EXHAUSTION:
            if area < self._too_slow_from:
                self._too_slow_from, self._least_too_slow = area, case
            self._waited += outcome.cost
        elif self._is_least_crash(case):
            self._least_crash = case, outcome

    def expected(self, case: Case) -> Answers:
        if case not in self._outcomes:
            self._keep(case, self.run_fresh(case))
        return self._outcomes[case].answers

    def run_fresh(self, case: Case) -> Outcome:
        outcome = self._run([case], True, self.solver.time_limit)[0]
        assert outcome
        return outcome

    def explain(self, case: Case, expected: Answers, given: Answers) -> str:
        self._require_some_output()
        return super().explain(case, expected, given)

    def _require_some_output(self) -> None:
        """Empty output is an answer. But a reference that never prints would make every solver wrong."""
        for case in self._probe_cases():
            if self._has_printed:
                return
            self.can_judge(case, _PROBE_SECONDS)
        if not self._has_printed:
            raise InputError(self._never_printed())

    def _never_printed(self) -> str:
        return (
            f"the reference {self.solver.name} prints nothing or returns None, on every input that was tried"
        )

    def confirm(self, case: Case, expected: Answers) -> tuple[str, ...]:
        again = self.run_fresh(case)
        if again.failure not in EXHAUSTION and again.answers != expected:
            first = answer_text(case[0].problem, expected)[:40]
            then = answer_text(case[0].problem, again.answers)[:40]
            error = StaleReferenceError if self._had_fast_path else InputError
            raise error(
                f"the reference {self.solver.name} cannot be trusted: it gave {first!r}, and then"
                f" {repr(then) if then else 'no answer'}, on\n{input_text(case)}"
            )
        return (f"the reference {self.solver.name}",)

    def unanswered(self) -> list[Case]:
        crashed = self._least_crash[0] if self._least_crash else ()
        return [case for case in (crashed, self._least_too_slow) if case]

    def notes(self) -> list[str]:
        notes = [f"The reference: {note}" for note in self.solver.notes]
        if self._least_crash and not self.knows_what_is_legal:
            fate = "some inputs, which are probably not legal and were left out"
            notes.append(f"The reference gave no answer on {fate}. {self._describe_least_crash()}")
        if self._too_slow_from < math.inf and self._is_only_oracle:
            notes.append(
                f"The reference was too slow for inputs of {self._too_slow_from:,} cells or more,"
                " which were left undecided."
            )
        return notes

    def errors(self) -> list[str]:
        if not self._has_printed and self._silent_answers >= _MANY_SILENT_ANSWERS:
            return [f"The run shows nothing: {self._never_printed()}."]
        if self._crashes > max(self._answers, _MANY_CRASHES):
            return [
                f"The reference {self.solver.name} fails on most generated inputs, so the assumed"
                " layout is wrong or a constraint is missing. Give --layout,"
                " --where, --validator or --generator."
            ]
        if not (self._least_crash and self.knows_what_is_legal):
            return []
        unchecked = ", so the solver was not checked on them" if self._is_only_oracle else ""
        failure = f"The reference {self.solver.name} fails on some legal inputs{unchecked}."
        return [f"{failure} {self._describe_least_crash()} Fix the reference, or rule such inputs out."]

    def _describe_least_crash(self) -> str:
        assert self._least_crash
        case, outcome = self._least_crash
        return (
            f"The smallest is {on_one_line(case)}. {describe_failure(case, outcome, self.solver.time_limit)}"
        )


class CallByCall(OracleWrapper):
    """Asks about each call of a sequence by itself, since a right answer does not depend on earlier calls."""

    def screen(self, cases: Sequence[Case], seconds: float, patience: float) -> Sequence[Verdict | None]:
        if all(len(case) == 1 for case in cases):
            return self.inner.screen(cases, seconds, patience)
        calls = self.inner.screen([(maze,) for case in cases for maze in case], seconds, patience)
        ends = pairwise(accumulate(map(len, cases), initial=0))
        verdicts = [next(filter(None, calls[start:end]), None) for start, end in ends if end <= len(calls)]
        return verdicts or [self._screen_whole(cases[0], seconds)]

    def _screen_whole(self, case: Case, seconds: float) -> Verdict | None:
        """`screen` must give a verdict for its first case, even if it is out of time."""
        verdicts = (self.inner.screen([(maze,)], seconds, math.inf)[0] for maze in case)
        return next(filter(None, verdicts), None)

    def expected(self, case: Case) -> Answers:
        return tuple(answer for maze in case for answer in self.inner.expected((maze,)))

    def expected_each(self, cases: Sequence[Case]) -> list[Answers]:
        if all(len(case) == 1 for case in cases):
            return self.inner.expected_each(cases)
        return list(map(self.expected, cases))

    def confirm(self, case: Case, expected: Answers) -> tuple[str, ...]:
        calls = zip(case, expected, strict=True)
        names = [name for maze, answer in calls for name in self.inner.confirm((maze,), (answer,))]
        return tuple(dict.fromkeys(names))


class CrossChecked(OracleWrapper):
    """Under a problem with rules the oracles know the answer, and a reference has to agree with them."""

    def __init__(self, inner: Oracle, reference: Reference) -> None:
        super().__init__(inner)
        self._reference = reference

    def screen(self, cases: Sequence[Case], seconds: float, patience: float) -> Sequence[Verdict | None]:
        verdicts = self._reference.screen(cases, seconds, patience)
        answered = [case for case, verdict in zip(cases, verdicts, strict=False) if verdict is None]
        for case, expected in zip(answered, self.inner.expected_each(answered), strict=True):
            self._require_agreement(case, expected)
        return [None] * len(verdicts)

    def _require_agreement(self, case: Case, expected: Answers) -> None:
        if self.inner.mismatch(case, expected, self._reference.expected(case)):
            given = self._reference.run_fresh(case).answers
            if given and self.inner.mismatch(case, expected, given):
                names = " and ".join(self.inner.confirm(case, expected))
                raise InputError(
                    f"the reference {self._reference.solver.name} is wrong, according to {names}."
                    f" {self.inner.explain(case, expected, given)}\n{input_text(case)}"
                )

    def confirm(self, case: Case, expected: Answers) -> tuple[str, ...]:
        names = self.inner.confirm(case, expected)
        (verdict,) = self._reference.screen([case], 0, math.inf)
        return names if verdict else (*names, f"the reference {self._reference.solver.name}")

    def unanswered(self) -> list[Case]:
        return self._reference.unanswered()

    def notes(self) -> list[str]:
        return [*self.inner.notes(), *self._reference.notes()]

    def errors(self) -> list[str]:
        return [*self.inner.errors(), *self._reference.errors()]
