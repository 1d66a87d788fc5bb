"""Runs the problem's own samples in fresh processes, before any other source has a turn."""

from mazefuzz.fuzz.sources.source import Source
from mazefuzz.fuzz.trial import Origin, Proposal
from mazefuzz.maze.text.reader import sample_cases


class SampleSource(Source):
    name = "samples"
    weight = 10
    is_small = True

    def prepare(self) -> None:
        self._left = [case for case in sample_cases(self.problem) if all(map(self.space.contains, case))]

    def share(self) -> float:
        return super().share() if self._left else 0

    def take_turn(self, count: int) -> None:
        trials = self.submit(Proposal(self._left, Origin(self.name), fresh=True))
        del self._left[: len(trials)]
