"""Compares known mistakes with a solver's answers. A single maze that disagrees rules a model out."""

from collections.abc import Iterable, Sequence
from itertools import chain

from mazefuzz.fuzz.causes.evidence import Observation
from mazefuzz.fuzz.mazes.causes import (
    answer_mistakes,
    grid_mistakes,
    key_mistakes,
    mechanic_mistakes,
    search_mistakes,
)
from mazefuzz.fuzz.mazes.causes.mistake import HUGE, Mistake, Model, claimed_cost
from mazefuzz.maze.costs import is_close
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.problem import NO_PATH


def catalogue(problem: MazeProblem) -> list[Mistake]:
    """Returns every Mistake that applies to the problem."""
    mistakes = list(answer_mistakes.mistakes(problem))
    if not problem.own_rules:  # The other models vary the Board, which a user's own rules need not follow.
        mistakes += search_mistakes.mistakes(problem)
        mistakes += key_mistakes.mistakes(problem)
        mistakes += grid_mistakes.mistakes(problem)
        mistakes += mechanic_mistakes.mistakes(problem)
    return mistakes


class Suspect:
    """A Mistake, with the first of its models that has not been ruled out."""

    def __init__(self, mistake: Mistake) -> None:
        self.mistake = mistake
        self.agreed = 0
        self._models = iter(mistake.models)
        self._model: Model | None = next(self._models, None)
        self._observations: list[Observation] = []
        self._mismatches: list[Observation] = []

    @property
    def is_ruled_out(self) -> bool:
        return self._model is None

    def predict(self, maze: Maze, true: float) -> float | None:
        return self._model(maze, true) if self._model else None

    def matches(self, observation: Observation) -> bool | None:
        """Returns None if the model makes no prediction for the maze."""
        assert observation.given is not None
        true, tolerance = float(observation.true), observation.maze.problem.tolerance
        predicted = self.predict(observation.maze, true)
        if predicted is None:
            return None
        if observation.passed:
            # Some problems accept a path that is not the shortest.
            return is_close(predicted, true) or is_close(
                claimed_cost(observation.maze, observation.given), predicted, tolerance
            )
        given = self.mistake.read_output(observation.maze, observation.given)
        if predicted == NO_PATH and "solvable" in observation.maze.problem.assumed:
            # The solver has no code for this case, so any output that is not a real distance matches.
            return not 0 < given < HUGE
        return is_close(given, predicted, tolerance)

    def record(self, observations: Sequence[Observation]) -> None:
        self._observations += observations
        unchecked: Iterable[Observation] = observations
        while self._model and (mismatch := self._first_mismatch(unchecked)):
            self._mismatches.append(mismatch)
            self._model = next(self._models, None)
            self.agreed = 0
            # A maze that ruled out one model is likely to rule out the next, so those mazes come first.
            rest = (each for each in self._observations if each not in self._mismatches)
            unchecked = chain(self._mismatches, rest)

    def _first_mismatch(self, observations: Iterable[Observation]) -> Observation | None:
        for observation in observations:
            matches = self.matches(observation)
            if matches is False:
                return observation
            self.agreed += bool(matches)
        return None
