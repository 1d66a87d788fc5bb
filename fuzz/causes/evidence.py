"""Keeps a sample of the solver's answers during the search, to compare known mistakes with them later."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from mazefuzz.fuzz.trial import Trial, Verdict, not_passed
from mazefuzz.maze.grid import Maze, mazes_of
from mazefuzz.maze.outcome import Answer, Kind

_SMALL = 100
_MOST_SMALL = 8000
_MOST_CELLS = 40_000_000
_OVERHEAD_CELLS = _MOST_CELLS // _MOST_SMALL
"""Each large maze is charged this much extra, which also limits their number."""
_WRONG_OUTPUTS = (Kind.WRONG_ANSWER, Kind.CRASH, Kind.BAD_OUTPUT)


class Observation(NamedTuple):
    """What the solver did on one maze."""

    maze: Maze
    """It is a Maze only under a MazeProblem. Nothing else looks inside it."""
    true: Answer
    given: Answer | None
    """It is None if the solver crashed or printed something that is not an answer."""
    passed: bool

    @classmethod
    def of(cls, trial: Trial) -> "Observation | None":
        """Returns None for several mazes, and for a timeout or the like, which says nothing about answers."""
        passed = trial.verdict is Verdict.PASSED
        if len(trial.case) > 1 or not (passed or trial.kind in _WRONG_OUTPUTS):
            return None
        given = trial.outcome.answers[0] if trial.outcome.answers else None
        return cls(maze=mazes_of(trial.case)[0], true=trial.expected[0], given=given, passed=passed)


Observe = Callable[[list[Maze]], list[Observation]]
"""It runs the solver on the mazes."""


def observations_of(trials: Iterable[Trial]) -> list[Observation]:
    return [observation for observation in map(Observation.of, trials) if observation]


class _Sample:
    """Keeps a bounded number of Trials, evenly spread over all that it is offered."""

    def __init__(self) -> None:
        self.kept: list[Trial] = []
        self._stride, self._offered = 1, 0

    def offer(self, trials: list[Trial]) -> None:
        first = -self._offered % self._stride
        self.kept += trials[first :: self._stride]
        self._offered += len(trials)
        if len(self.kept) > _MOST_SMALL:
            self.kept, self._stride = self.kept[::2], 2 * self._stride


class Evidence:
    def __init__(self) -> None:
        self._passes, self._failures = _Sample(), _Sample()
        self._large: list[Trial] = []
        self._cells = 0

    def record(self, trials: list[Trial]) -> None:
        """This sees every Trial of the search, so it avoids work for small mazes that pass."""
        small = [trial for trial in trials if trial.case[0].area <= _SMALL]
        others = not_passed(small)
        self._passes.offer([trial for trial in small if trial.verdict is Verdict.PASSED] if others else small)
        self._failures.offer([trial for trial in others if trial.fault])
        if len(small) == len(trials):
            return
        for trial in trials:
            if trial.case[0].area > _SMALL and self._cells < _MOST_CELLS:
                self._large.append(trial)
                self._cells += trial.area + _OVERHEAD_CELLS

    def observations(self) -> list[Observation]:
        """Returns at most one Observation for each maze."""
        found = observations_of([*self._failures.kept, *self._passes.kept, *self._large])
        return list({each.maze: each for each in found}.values())
