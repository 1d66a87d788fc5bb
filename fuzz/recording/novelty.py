"""Tells whether a source still makes the solver do something new."""

from collections.abc import Hashable

from mazefuzz.fuzz.trial import Trial
from mazefuzz.maze.outcome import size_of

_MOST_LOOKED_AT = 64


class Novelty:
    def __init__(self) -> None:
        self._seen: set[Hashable] = set()

    def is_new(self, trials: list[Trial]) -> bool:
        """Whether a sample of these Trials shows a behaviour that no source has shown before."""
        known = len(self._seen)
        self._seen.update(map(_behaviour, trials[:: 1 + len(trials) // _MOST_LOOKED_AT]))
        return len(self._seen) > known


def _behaviour(trial: Trial) -> Hashable:
    """The fault, if any, and the order of magnitude of each side and of the answer."""
    maze, answer = trial.case[-1], trial.expected[-1] if trial.expected else ""
    magnitude = (size_of(answer) + 1).bit_length()
    return trial.fault, maze.height.bit_length(), maze.width.bit_length(), magnitude
