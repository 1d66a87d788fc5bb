"""The Oracle says which inputs are legal, and which answers are right."""

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from mazefuzz.fuzz.solver import Solver
from mazefuzz.fuzz.trial import Fault, Verdict, is_tiny
from mazefuzz.maze.geometry import Cell
from mazefuzz.maze.input import Case, Input, case_area
from mazefuzz.maze.outcome import Answers, Kind, Outcome

Item = TypeVar("Item")


class Difficulty(NamedTuple):
    states: int
    """How many states a correct search visits."""
    keys: int = 0
    """How many colours of key the maze has."""


class Oracle:
    knows_what_is_legal = True
    """If not, the problem is a guess, and an input on which the reference fails is taken as illegal."""

    def screen(self, cases: Sequence[Case], seconds: float, patience: float) -> Sequence[Verdict | None]:
        """For each of the first cases: why it must not be run, or None.

        It may spend `seconds` on one case, and starts no further case after `patience` seconds.
        """
        return [None] * len(cases)

    def can_judge(self, case: Case, seconds: float = math.inf) -> bool:
        """Whether the case is legal, and its answer can be had in that time."""
        return self.screen([case], seconds, math.inf)[0] is None

    def expected(self, case: Case) -> Answers:
        """The right answers for a case that `screen` has allowed."""
        raise NotImplementedError

    def expected_each(self, cases: Sequence[Case]) -> list[Answers]:
        return [self.expected(case) for case in cases]

    def mismatch(self, case: Case, expected: Answers, given: Answers) -> str:
        """The variant of a wrong answer, such as `too-long`. It is empty for a right answer."""
        raise NotImplementedError

    def is_close_call(self, case: Case, expected: Answers, given: Answers) -> bool:
        """Whether an answer with no mismatch is so near the end of the tolerance that it has no verdict."""
        return False

    def explain(self, case: Case, expected: Answers, given: Answers) -> str:
        """Describes a wrong answer in a sentence."""
        raise NotImplementedError

    def confirm(self, case: Case, expected: Answers) -> tuple[str, ...]:
        """Checks `expected` in a second way, and returns the names of all who agree on it."""
        raise NotImplementedError

    def answers_with(self, solver: Solver) -> bool:
        """Whether `expected` comes from this very solver, so that comparing the two could never fail."""
        return False

    def has_path(self, case: Case) -> bool:
        """It is true unless rules say otherwise."""
        return True

    def true_path(self, given: Input) -> tuple[Cell, ...]:
        """A shortest path. It is empty if there is none, or if there are no rules to find one."""
        return ()

    def search_size(self, case: Case) -> int:
        """A quick estimate of what a correct solver's time is proportional to."""
        return case_area(case)

    def difficulty(self, given: Input) -> Difficulty:
        return Difficulty(states=given.area)

    def unanswered(self) -> list[Case]:
        """The smallest cases that it failed on, in each way. Its notes and errors are about these."""
        return []

    def notes(self) -> list[str]:
        return []

    def errors(self) -> list[str]:
        """Why the run is no pass, whatever the solver did."""
        return []

    def fault(self, case: Case, expected: Answers, outcome: Outcome) -> Fault | None:
        if not outcome.failure:
            variant = self.mismatch(case, expected, outcome.answers)
            return Fault(Kind.WRONG_ANSWER, variant) if variant else None
        may_print_nothing = outcome.is_silent and not case[0].problem.has_rules
        if may_print_nothing and not self.mismatch(case, expected, ("",)):
            return None
        if outcome.failure == Kind.TIMEOUT:
            return Fault(Kind.TIMEOUT, "tiny" if is_tiny(case) else "big")
        return Fault(outcome.failure, outcome.cause)


class OracleWrapper(Oracle):
    """Passes every question on to another Oracle. A subclass answers some of them itself."""

    def __init__(self, inner: Oracle) -> None:
        self.inner = inner
        self.knows_what_is_legal = inner.knows_what_is_legal

    def screen(self, cases: Sequence[Case], seconds: float, patience: float) -> Sequence[Verdict | None]:
        return self.inner.screen(cases, seconds, patience)

    def expected(self, case: Case) -> Answers:
        return self.inner.expected(case)

    def expected_each(self, cases: Sequence[Case]) -> list[Answers]:
        return self.inner.expected_each(cases)

    def mismatch(self, case: Case, expected: Answers, given: Answers) -> str:
        return self.inner.mismatch(case, expected, given)

    def is_close_call(self, case: Case, expected: Answers, given: Answers) -> bool:
        return self.inner.is_close_call(case, expected, given)

    def explain(self, case: Case, expected: Answers, given: Answers) -> str:
        return self.inner.explain(case, expected, given)

    def confirm(self, case: Case, expected: Answers) -> tuple[str, ...]:
        return self.inner.confirm(case, expected)

    def answers_with(self, solver: Solver) -> bool:
        return self.inner.answers_with(solver)

    def has_path(self, case: Case) -> bool:
        return self.inner.has_path(case)

    def true_path(self, given: Input) -> tuple[Cell, ...]:
        return self.inner.true_path(given)

    def search_size(self, case: Case) -> int:
        return self.inner.search_size(case)

    def difficulty(self, given: Input) -> Difficulty:
        return self.inner.difficulty(given)

    def unanswered(self) -> list[Case]:
        return self.inner.unanswered()

    def notes(self) -> list[str]:
        return self.inner.notes()

    def errors(self) -> list[str]:
        return self.inner.errors()


def fill_gaps(known: Sequence[Item | None], fillers: Sequence[Item]) -> list[Item]:
    """Replaces each None with the next filler. The result ends where the fillers run out."""
    filled, used = [], 0
    for item in known:
        if item is not None:
            filled.append(item)
        elif used < len(fillers):
            filled.append(fillers[used])
            used += 1
        else:
            break
    return filled
