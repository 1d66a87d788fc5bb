"""The Oracle for a problem with rules: the exact solver, confirmed by networkx or by a certificate."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple, cast

from mazefuzz.fuzz.evaluation.oracle import Difficulty, Oracle
from mazefuzz.fuzz.solver import Solver
from mazefuzz.inputs.errors import HarnessError, InputError, TooManyStatesError
from mazefuzz.inputs.plurals import counted
from mazefuzz.maze.costs import cost_text, is_close
from mazefuzz.maze.geometry import Cell
from mazefuzz.maze.grid import Maze, mazes_of
from mazefuzz.maze.input import Case, Input, case_area, input_text
from mazefuzz.maze.outcome import Answer, Answers, Route
from mazefuzz.maze.problem import NO_PATH
from mazefuzz.maze.text.descriptions import describe_answers
from mazefuzz.maze.text.writer import answer_text
from mazefuzz.maze.tiles import KEYS
from mazefuzz.oracles import certificate, dijkstra, path_checker
from mazefuzz.solvers import exact

_DIJKSTRA_STATES = 3000
_SUMMING_ERROR = 1e-10
"""Two oracles may add up the real costs of a long path in different orders."""
_WORTH_A_BATCH = 8
_CLOSE_CALL_FACTOR = 2
"""An error between the tolerance and this many times the tolerance is neither right nor wrong."""


class ExactOracle(Oracle):
    """The solver `exact` gives the answer, and an oracle that shares no code with it confirms that."""

    def expected(self, case: Case) -> Answers:
        answer_of = true_route if case[0].problem.has_route else true_answer
        return tuple(map(answer_of, mazes_of(case)))

    def expected_each(self, cases: Sequence[Case]) -> list[Answers]:
        if len(cases) < _WORTH_A_BATCH or cases[0][0].problem.has_route:
            return super().expected_each(cases)
        mazes = cast("list[Maze]", [maze for case in cases for maze in case])
        try:
            answers = iter(exact.solve_each(mazes))
        except Exception:
            super().expected_each(cases)  # One by one, the error names its maze.
            raise
        if len(mazes) == len(cases):
            return list(zip(answers))
        return [tuple(islice(answers, len(case))) for case in cases]

    def mismatch(self, case: Case, expected: Answers, given: Answers) -> str:
        if given == expected and Route not in map(type, given):
            return ""  # Nearly every case ends here. A path must be walked even if its length is right.
        return next(filter(None, map(_mismatch, mazes_of(case), expected, given)), "")

    def is_close_call(self, case: Case, expected: Answers, given: Answers) -> bool:
        answers = zip(mazes_of(case), expected, given, strict=False)
        return any(_mismatch(maze, right, answer, leniency=1) for maze, right, answer in answers)

    def explain(self, case: Case, expected: Answers, given: Answers) -> str:
        case = mazes_of(case)
        variants = map(_mismatch, case, expected, given)
        index = next(index for index, variant in enumerate(variants) if variant)
        checked = _check_path(case[index], given[index])
        return describe_answers(case, index, _cost(expected[index]), checked.answer, checked.error)

    def confirm(self, case: Case, expected: Answers) -> tuple[str, ...]:
        case = mazes_of(case)
        names = {confirm_answer(maze, _cost(answer)) for maze, answer in zip(case, expected, strict=True)}
        if own_rules := case[0].problem.own_rules:
            # Both searches used the same moves, so neither is a second opinion on the rules.
            return (f"the rules in {own_rules.file}",)
        return "exact", *sorted(names)

    def answers_with(self, solver: Solver) -> bool:
        return solver.builtin and solver.name == "exact"

    def has_path(self, case: Case) -> bool:
        return all(true_answer(maze) != NO_PATH for maze in mazes_of(case))

    def true_path(self, given: Input) -> tuple[Cell, ...]:
        (maze,) = mazes_of((given,))
        return tuple(exact.shortest_path(maze)) if self.has_path((maze,)) else ()

    def search_size(self, case: Case) -> int:
        """The cells, counted once for each set of keys or the like that a search reaches."""
        case = mazes_of(case)
        if max(exact.most_layers(maze) for maze in case) <= 2:
            return case_area(case)
        return sum(maze.area * exact.survey(maze).layers for maze in case)

    def difficulty(self, given: Input) -> Difficulty:
        (maze,) = mazes_of((given,))
        return Difficulty(states=max(1, exact.survey(maze).states), keys=_colours_of_key(maze))


class _CheckedPath(NamedTuple):
    answer: float
    """The real cost of the path, or the solver's answer if it gave no legal path."""
    variant: str = ""
    error: str = ""


def _cost(answer: Answer) -> float:
    """With a checker, an answer is text."""
    return float(answer) if isinstance(answer, str) else answer


def _mismatch(maze: Maze, expected: Answer, given: Answer, leniency: int = _CLOSE_CALL_FACTOR) -> str:
    problem, least = maze.problem, _cost(expected)
    answer, variant, _ = _check_path(maze, given, leniency)
    if variant or answer == least:
        return variant
    if NO_PATH in (least, answer):
        if answer_text(problem, [least]) == answer_text(problem, [answer]):
            return ""  # Some problems print 0 for both.
        return "wrongly-solvable" if least == NO_PATH else "wrongly-unsolvable"
    if isinstance(given, Route) and not problem.shortest:
        return ""
    nearest_allowed = min(max(answer, least), least * problem.stretch)
    if is_close(answer, nearest_allowed, leniency * problem.tolerance):
        return ""
    return "too-long" if answer > least else "too-short"


def _check_path(maze: Maze, given: Answer, leniency: int = _CLOSE_CALL_FACTOR) -> _CheckedPath:
    """Messages count rows and columns as the solver does."""
    if not isinstance(given, Route):
        return _CheckedPath(_cost(given))
    path = path_checker.cells_of(maze, given)
    error, cost = path_checker.walk(maze, path, given.first_index)
    if error:
        return _CheckedPath(given, "illegal-path", error)
    if given.is_stated and not is_close(given, cost, leniency * maze.problem.tolerance):
        if maze.problem.counts_moves and given.is_integer():
            error = f"it states {counted(int(given), 'step')}, but its path has {cost}"
        else:
            error = f"it states {cost_text(given)}, but its path costs {cost_text(cost)}"
        return _CheckedPath(given, "wrong-length", error)
    steps = len(path) - 1
    if maze.problem.longest_path and steps > maze.area:
        return _CheckedPath(given, "too-long", f"it has {steps} steps, and at most {maze.area} are allowed")
    return _CheckedPath(cost)


def true_answer(maze: Maze) -> float:
    if not maze.problem.has_rules:
        raise InputError(f"{maze.problem.name} has no rules of its own: only a --reference knows its answers")
    return _answer_of("exact", exact.solve, maze)


def true_route(maze: Maze) -> float:
    steps = true_answer(maze)
    return steps if steps == NO_PATH else Route.of(steps, cells=exact.shortest_path(maze))


def confirm_answer(maze: Maze, answer: float) -> str:
    """Confirms `answer` independently, and returns the name of the oracle that did."""
    oracles = {"dijkstra": dijkstra.solve, "certificate": _certified}
    name, fallback = ("dijkstra", "certificate") if _is_small(maze) else ("certificate", "dijkstra")
    if maze.problem.own_rules:
        name = fallback = "dijkstra"
    try:
        second = _answer_of(name, oracles[name], maze)
    except TooManyStatesError:
        name, second = fallback, _answer_of(fallback, oracles[fallback], maze)
    if not is_close(second, answer, _SUMMING_ERROR):
        raise _harness_error(f"exact says {answer}, but {name} says {second}", maze)
    return name


def _is_small(maze: Maze) -> bool:
    if maze.problem.is_plain:
        return maze.open_cells << _colours_of_key(maze) <= _DIJKSTRA_STATES
    return maze.area <= _DIJKSTRA_STATES and maze.area * exact.most_layers(maze) <= _DIJKSTRA_STATES


def _colours_of_key(maze: Maze) -> int:
    return sum(key in maze.tiles for key in KEYS)


def _certified(maze: Maze) -> float:
    return certificate.proven_answer(maze, *exact.certificate(maze))


def _answer_of(name: str, oracle: Callable[[Maze], float], maze: Maze) -> float:
    try:
        return oracle(maze)
    except InputError:
        raise
    except Exception as error:
        raise _harness_error(f"{name} raised {type(error).__name__}: {error}", maze) from error


def _harness_error(what: str, maze: Maze) -> HarnessError:
    return HarnessError(f"the harness is at fault, not the solver: {what} on this maze", input_text((maze,)))
