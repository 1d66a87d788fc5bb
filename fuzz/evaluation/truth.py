"""What is right: `exact` proposes the answer, and an oracle that shares no code with it vouches."""

from collections.abc import Callable
from typing import Protocol

from mazefuzz.fuzz.subjects.solver import Solver
from mazefuzz.fuzz.trial import Fault, is_tiny
from mazefuzz.maze.errors import HarnessError, InputError, TooManyStatesError
from mazefuzz.maze.grid import Case, Maze, parse_case
from mazefuzz.maze.outcome import Kind, Outcome
from mazefuzz.maze.problem import NO_PATH, Problem
from mazefuzz.maze.writing import answer_text, input_text
from mazefuzz.oracles import certificate, dijkstra
from mazefuzz.solvers import exact

_DIJKSTRA_STATES = 3000


class Truth(Protocol):
    """The one object that the Evaluator asks."""

    def expected(self, case: Case) -> tuple[int, ...]: ...

    def fault(self, case: Case, expected: tuple[int, ...], outcome: Outcome) -> Fault | None: ...

    def vouch(self, case: Case, expected: tuple[int, ...]) -> tuple[str, ...]:
        """Checks `expected` a second way, and names all whose word it then rests on."""

    def rests_on(self, solver: Solver) -> bool:
        """Whether `expected` is this solver's own word, so that comparing the two could not fail."""


class Oracles:
    def expected(self, case: Case) -> tuple[int, ...]:
        return (true_answer(case[0]),) if len(case) == 1 else tuple(map(true_answer, case))

    def fault(self, case: Case, expected: tuple[int, ...], outcome: Outcome) -> Fault | None:
        if outcome.answers == expected:
            return None
        if outcome.failure == Kind.TIMEOUT:
            return Fault(Kind.TIMEOUT, "tiny" if is_tiny(case) else "big")
        if outcome.failure:
            return Fault(outcome.failure, outcome.cause)
        true, given = next(pair for pair in zip(expected, outcome.answers, strict=True) if pair[0] != pair[1])
        if NO_PATH in (true, given):
            return Fault(Kind.WRONG_ANSWER, "wrongly-solvable" if true == NO_PATH else "wrongly-unsolvable")
        return Fault(Kind.WRONG_ANSWER, "too-long" if given > true else "too-short")

    def vouch(self, case: Case, expected: tuple[int, ...]) -> tuple[str, ...]:
        return "exact", *sorted(set(map(vouch, case, expected)))

    def rests_on(self, solver: Solver) -> bool:
        return solver.builtin and solver.name == "exact"


def has_path(case: Case) -> bool:
    return NO_PATH not in map(true_answer, case)


def vouched_answers(case: Case) -> tuple[int, ...]:
    oracles = Oracles()
    answers = oracles.expected(case)
    oracles.vouch(case, answers)
    return answers


def check_samples(problem: Problem) -> None:
    """A wrong description must not be blamed on the solver."""
    for number, sample in enumerate(problem.samples, 1):
        where = f"{problem.name}: samples[{number}]"
        expected = answer_text(problem, vouched_answers(parse_case(sample.input, problem, where)))
        if expected.split() != sample.output.split():
            raise InputError(
                f"{where}: its output is {sample.output.strip()!r}, but under the rules in the problem file"
                f" both oracles get {expected!r}; mend the rules or the sample"
            )


def true_answer(maze: Maze) -> int:
    return _ask("exact", exact.solve, maze)


def vouch(maze: Maze, answer: int) -> str:
    """Confirms `answer` independently, and returns the name of the oracle that did."""
    keys = sum(key in str(maze) for key in maze.problem.keys)
    oracles = {"dijkstra": dijkstra.solve, "certificate": _certified}
    is_small = maze.open_cells << keys <= _DIJKSTRA_STATES
    name, spare = ("dijkstra", "certificate") if is_small else ("certificate", "dijkstra")
    try:
        second = _ask(name, oracles[name], maze)
    except TooManyStatesError:
        name, second = spare, _ask(spare, oracles[spare], maze)
    if second != answer:
        raise _caught_out(f"exact says {answer}, but {name} says {second}", maze)
    return name


def _certified(maze: Maze) -> int:
    return certificate.proven_answer(maze, *exact.certificate(maze))


def _ask(name: str, oracle: Callable[[Maze], int], maze: Maze) -> int:
    try:
        return oracle(maze)
    except TooManyStatesError:
        raise
    except Exception as error:
        raise _caught_out(f"{name} raised {type(error).__name__}: {error}", maze) from error


def _caught_out(what: str, maze: Maze) -> HarnessError:
    return HarnessError(f"the harness is at fault, not the solver: {what} on this maze", input_text((maze,)))
