"""Proposes the inputs that the user's own generator prints."""

from mazefuzz.fuzz.sources.source import Source
from mazefuzz.fuzz.trial import Origin
from mazefuzz.maze.text.reader import parse_case

_LARGEST_SEED = 10**9
"""It fits the `int` that a generator is likely to read it into."""
_MOST_IN_A_TURN = 16


class GeneratorSource(Source):
    name = "generator"
    weight = 1.0
    is_small = True

    def share(self) -> float:
        return super().share() if self.generator else 0

    def take_turn(self, count: int) -> None:
        assert self.generator
        seeds = [self.choices.between(1, _LARGEST_SEED) for _ in range(min(count, _MOST_IN_A_TURN))]
        cases = [
            parse_case(self.generator(seed), self.problem, f"the generator's output for seed {seed}")
            for seed in seeds
        ]
        if not self.solver.takes_sequences:
            cases = [(each,) for case in cases for each in case]
        self.submit_all(cases, Origin(self.name))
