"""What is wrong with an Outcome, in one plain sentence."""

import math

from mazefuzz.maze.grid import Case, case_area
from mazefuzz.maze.outcome import Kind, Outcome
from mazefuzz.maze.problem import NO_PATH


def describe(case: Case, expected: tuple[int, ...], outcome: Outcome, limit: float) -> str:
    because = f": {outcome.detail.rstrip('.')}" if outcome.detail else ""
    match outcome.failure:
        case None:
            return _describe_answer(case, expected, outcome.answers)
        case Kind.HANG:
            return f"It never ends{because}."
        case Kind.TIMEOUT if limit == math.inf:
            return f"It takes too long{because}."
        case Kind.TIMEOUT:
            return f"It gave no answer within {limit:.3g} s on {case_area(case):,} cells{because}."
        case Kind.FLAKY:
            return f"It passed when run again{because}."
        case Kind.MEMORY:
            return f"It needs too much memory{because}."
        case Kind.CRASH:
            repeats = outcome.detail.startswith(outcome.cause)
            return f"It crashed{because}." if repeats else f"It crashed ({outcome.cause}){because}."
    return f"Its output is not an answer{because}."


def _describe_answer(case: Case, expected: tuple[int, ...], answers: tuple[int, ...]) -> str:
    pairs = list(zip(expected, answers, strict=True))
    index, (true, given) = next((at, pair) for at, pair in enumerate(pairs) if pair[0] != pair[1])
    subject = "It" if len(pairs) == 1 else f"On maze {index + 1} of {len(pairs)} in one input, it"
    limit = case[index].step_limit
    if true == NO_PATH:
        return f"{subject} answers {given}, but there is no path{' within the step limit' if limit else ''}."
    if given == NO_PATH:
        return f"{subject} says there is no path, but one of length {true} exists."
    if given > true:
        return f"{subject} answers {given}, but a path of length {true} exists."
    return f"{subject} answers {given}, but no legal path is shorter than {true}."
