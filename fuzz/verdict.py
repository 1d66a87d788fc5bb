"""Whether an outcome is a fault, which one, and how to say it."""

import math
from typing import NamedTuple

from mazefuzz.maze.grid import Case, case_area
from mazefuzz.maze.outcome import Kind, Outcome
from mazefuzz.maze.problem import NO_PATH

TINY_AREA = 50
"""Up to here a timeout is a loop that does not end, more likely than a slow algorithm."""


class Signature(NamedTuple):
    """Two failures with the same signature are one finding."""

    kind: Kind
    variant: str = ""
    shared: bool = False
    """The solver that this one is compared against fails on the maze too."""


class Trial(NamedTuple):
    case: Case
    expected: tuple[int, ...]
    outcome: Outcome
    signature: Signature | None
    fresh: bool
    limit: float

    @property
    def kind(self) -> Kind | None:
        return self.signature.kind if self.signature else None

    @property
    def area(self) -> int:
        return case_area(self.case)

    @property
    def solvable(self) -> bool:
        return NO_PATH not in self.expected


def classify(case: Case, expected: tuple[int, ...], outcome: Outcome) -> Signature | None:
    if outcome.failure == Kind.TIMEOUT:
        return Signature(Kind.TIMEOUT, "tiny" if case_area(case) <= TINY_AREA * len(case) else "big")
    if outcome.failure:
        return Signature(outcome.failure, outcome.cause)
    for true, given in zip(expected, outcome.answers, strict=True):
        if given != true:
            return Signature(Kind.WRONG_ANSWER, _direction(true, given))
    return None


def _direction(true: int, given: int) -> str:
    if NO_PATH in (true, given):
        return "wrongly-solvable" if true == NO_PATH else "wrongly-unsolvable"
    return "too-long" if given > true else "too-short"


def describe(trial: Trial) -> str:
    """One plain sentence."""
    outcome = trial.outcome
    because = f": {outcome.detail.rstrip('.')}" if outcome.detail else ""
    match outcome.failure:
        case None:
            return _describe_answer(trial)
        case Kind.HANG:
            return f"It never ends{because}."
        case Kind.TIMEOUT if trial.limit == math.inf:
            return f"It takes too long{because}."
        case Kind.TIMEOUT:
            return f"It gave no answer within {trial.limit:.3g} s on {trial.area:,} cells{because}."
        case Kind.FLAKY:
            return f"It passed when run again{because}."
        case Kind.MEMORY:
            return f"It needs too much memory{because}."
        case Kind.CRASH:
            repeats = outcome.detail.startswith(outcome.cause)
            return f"It crashed{because}." if repeats else f"It crashed ({outcome.cause}){because}."
    return f"Its output is not an answer{because}."


def _describe_answer(trial: Trial) -> str:
    pairs = list(zip(trial.expected, trial.outcome.answers, strict=True))
    index, (true, given) = next((at, pair) for at, pair in enumerate(pairs) if pair[0] != pair[1])
    subject = "It" if len(pairs) == 1 else f"On maze {index + 1} of {len(pairs)} in one input, it"
    limit = trial.case[index].step_limit
    if true == NO_PATH:
        return f"{subject} answers {given}, but there is no path{' within the step limit' if limit else ''}."
    if given == NO_PATH:
        return f"{subject} says there is no path, but one of length {true} exists."
    if given > true:
        return f"{subject} answers {given}, but a path of length {true} exists."
    return f"{subject} answers {given}, but no legal path is shorter than {true}."
