"""The built-in solvers, in the form that the search needs."""

import math
import time
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import NamedTuple, cast

from mazefuzz.fuzz.mazes.generators.shapes import build
from mazefuzz.fuzz.mazes.sizes import Sizes
from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.inputs.size import Size
from mazefuzz.maze.grid import Maze, mazes_of
from mazefuzz.maze.input import Case
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.outcome import Examination, Outcome, TraceStep
from mazefuzz.maze.problem import Problem
from mazefuzz.solvers import three_leg
from mazefuzz.solvers.two_phase.port import ARRAY_SIDE
from mazefuzz.solvers.two_phase.trace import ABOUT, trace

Solve = Callable[[Maze], Outcome]


class Builtin(NamedTuple):
    load: Callable[[MazeProblem], Solve]
    fingerprint: str
    """Stored in checkpoints. Change it only if a verdict changes, on a size that can be swept."""
    refusal: Callable[[MazeProblem], str] = lambda _: ""
    """Returns why the solver does not apply to a problem, or an empty string if it does."""
    largest: Size | None = None
    counts_work: bool = False
    trace: Callable[[Maze], tuple[TraceStep, ...]] = lambda _: ()
    about: str = ""


def _timed(module: str) -> Callable[[MazeProblem], Solve]:
    def load(_: MazeProblem) -> Solve:
        solve = import_module(module).solve

        def run(maze: Maze) -> Outcome:
            started = time.perf_counter()
            return Outcome((solve(maze),), time.perf_counter() - started)

        return run

    return load


def _load_two_phase(problem: MazeProblem) -> Solve:
    from mazefuzz.solvers.two_phase.compiled import CompiledTwoPhase

    return CompiledTwoPhase(problem)


def _two_phase_refusal(problem: MazeProblem) -> str:
    letters = (problem.wall, problem.start, problem.exit, problem.keys, problem.doors)
    if (
        letters != tuple("WSEKD")
        or not problem.is_plain
        or problem.exit_in_wall
        or problem.step_limit
        or max(problem.largest()) > ARRAY_SIDE
    ):
        return "it reads only the letters, sizes and rules of the nc15136 problems"
    return ""


BUILTINS = {
    "two-phase": Builtin(
        _load_two_phase,
        "b51e38cd7f43008ddf950495",
        _two_phase_refusal,
        counts_work=True,
        trace=trace,
        about=ABOUT,
    ),
    "exact": Builtin(_timed("mazefuzz.solvers.exact"), "1c384142249e7bcc0a52a287"),
    "dijkstra": Builtin(
        _timed("mazefuzz.oracles.dijkstra"), "324d7cb278dc0decc63ece70", largest=Size(40, 40)
    ),
    "three-leg": Builtin(_timed("mazefuzz.solvers.three_leg"), "b87d60e1295126a0aa9a0af3", three_leg.refusal),
}


class BuiltinSolver:
    """Runs in this process. It needs no limits, since each built-in stops by itself."""

    time_limit = least_limit = math.inf
    fast_path = why_no_fast_path = ""
    builtin = True

    def __init__(self, name: str, problem: Problem) -> None:
        builtin = BUILTINS[name]
        if not (isinstance(problem, MazeProblem) and problem.has_rules):
            raise InputError(f"{name} does not apply to {problem.name}: that has no rules of its own")
        if refusal := builtin.refusal(problem):
            raise InputError(f"{name} does not apply to {problem.name}: {refusal}")
        self.name = name
        self.counts_work = builtin.counts_work
        self.takes_sequences = problem.cases != "one"
        self.notes: list[str] = []
        self.fingerprint = builtin.fingerprint
        self.largest = builtin.largest
        self._problem = problem
        self._solve = builtin.load(problem)

    def start(self) -> None:
        self._solve(build("scatter", self._problem, Sizes(self._problem).smallest, SeededChoices(0)))

    def run(
        self,
        cases: Sequence[Case],
        fresh: bool,
        seconds: float,
        patience: float = math.inf,
    ) -> list[Outcome | None]:
        deadline = time.monotonic() + patience
        outcomes: list[Outcome | None] = [None] * len(cases)
        for index, case in enumerate(cast("Sequence[tuple[Maze, ...]]", cases)):
            outcomes[index] = self._solve(case[0]) if len(case) == 1 else self._solve_each(case)
            if time.monotonic() > deadline:
                break
        return outcomes

    def _solve_each(self, case: tuple[Maze, ...]) -> Outcome:
        outcomes = [self._solve(maze) for maze in case]
        for outcome in outcomes:
            if outcome.failure:
                return outcome
        answers = tuple(answer for outcome in outcomes for answer in outcome.answers)
        return Outcome(answers, cost=sum(outcome.cost for outcome in outcomes))

    def cases_before(self, case: Case) -> list[Case] | None:
        return None

    def examine(self, case: Case, outcome: Outcome) -> Examination:
        return Examination(trace=BUILTINS[self.name].trace(mazes_of(case)[0]))

    def drop_fast_path(self, reason: str) -> None:
        raise AssertionError(f"a built-in solver has no fast path to drop: {reason}")

    def close(self) -> None:
        """It holds nothing that needs closing."""
