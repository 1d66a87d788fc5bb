"""Runs the problem's own samples in fresh processes, before any other source has a turn."""

from mazefuzz.fuzz.sources.source import Source
from mazefuzz.fuzz.trial import Origin, Proposal
from mazefuzz.maze.text.reader import parse_case


class SampleSource(Source):
    name = "samples"
    weight = 10
    is_small = True

    def prepare(self) -> None:
        cases = [parse_case(sample.input, self.problem, self.problem.name) for sample in self.problem.samples]
        self._left = [case for case in cases if all(map(self.space.contains, case))]

    def share(self) -> float:
        return super().share() if self._left else 0

    def take_turn(self, count: int) -> None:
        trials = self.submit(Proposal(self._left, Origin(self.name), fresh=True))
        del self._left[: len(trials)]
