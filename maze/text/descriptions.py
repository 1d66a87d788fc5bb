"""What is wrong with an Outcome, in one plain sentence."""

import math

from mazefuzz.inputs.plurals import counted
from mazefuzz.maze.costs import cost_text
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.input import Case, case_area, input_text
from mazefuzz.maze.outcome import Answers, Kind, Outcome
from mazefuzz.maze.problem import NO_PATH
from mazefuzz.maze.text.comparison import first_difference, words_of

_MAX_QUOTED_LENGTH = 40


def on_one_line(case: Case) -> str:
    text = input_text(case).strip().replace("\n", " / ")
    return f"`{text}`" if len(text) < 200 else f"an input of {case[-1].size}"


def describe_failure(case: Case, outcome: Outcome, limit: float) -> str:
    because = f": {outcome.detail.rstrip('.')}" if outcome.detail else ""
    match outcome.failure:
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
            detail_has_cause = outcome.detail.startswith(outcome.cause)
            return f"It crashed{because}." if detail_has_cause else f"It crashed ({outcome.cause}){because}."
    return f"Its output is not an answer{because}."


def _subject(case: Case, index: int) -> str:
    noun = "maze" if isinstance(case[0], Maze) else "case"
    return "It" if len(case) == 1 else f"On {noun} {index + 1} of {len(case)} in one input, it"


def describe_difference(case: Case, expected: Answers, given: Answers) -> str:
    """Describes a wrong output when all that is known is that the reference's output is right."""
    expected_words, given_words = words_of(expected), words_of(given)
    found = first_difference(expected, given, case[0].problem.tolerance)
    if not (found and found.expected and found.given):
        return (
            f"It prints {counted(len(given_words), 'word')}, but the reference prints {len(expected_words)}."
        )
    index = found.position
    right, printed = found.expected[:_MAX_QUOTED_LENGTH], found.given[:_MAX_QUOTED_LENGTH]
    if len(expected_words) == len(given_words) == len(case):
        return f"{_subject(case, index)} answers {printed}, but the reference answers {right}."
    difference = f"Word {index + 1} of its output is {printed}, but the reference has {right}."
    return f"{difference} If both are right, judge them with --checker."


def describe_answers(
    case: tuple[Maze, ...], index: int, true_answer: float, answer: float, path_error: str
) -> str:
    """Describes the wrong answer to `case[index]`. `path_error` is what is wrong with its path, or ""."""
    subject, maze = _subject(case, index), case[index]
    if path_error:
        return f"{subject} gives a wrong path: {path_error}."
    true, given = cost_text(true_answer), cost_text(answer)
    if maze.problem.goal == "every-cell":
        claim = "says that some cell is never reached" if answer == NO_PATH else f"answers {given}"
        return f"{subject} {claim}, but {_spreading_result(true_answer)}."
    measure, less = ("length", "shorter") if maze.problem.counts_moves else ("cost", "cheaper")
    if true_answer == NO_PATH:
        within_limit = " within the step limit" if maze.step_limit else ""
        return f"{subject} answers {given}, but there is no path{within_limit}."
    if answer == NO_PATH:
        return f"{subject} says there is no path, but one of {measure} {true} exists."
    if answer < true_answer:
        return f"{subject} answers {given}, but no legal path is {less} than {true}."
    stretch = maze.problem.stretch
    allowed = f", and at most {stretch:g} times that is allowed" if stretch > 1 else ""
    return f"{subject} answers {given}, but a path of {measure} {true} exists{allowed}."


def _spreading_result(time: float) -> str:
    if time == NO_PATH:
        return "some cell is never reached"
    if time == 0:
        return "no cell is left to reach"
    return f"all cells are reached at time {cost_text(time)}, and no sooner"
