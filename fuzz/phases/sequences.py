"""Several mazes in one input, for state that is left over from the one before."""

from mazefuzz.fuzz.building.shapes import SHAPES, build
from mazefuzz.fuzz.phases.extremes import LONGEST, MOST_STATES, twin
from mazefuzz.fuzz.phases.phase import Phase
from mazefuzz.maze.grid import Case

_LONG_SEQUENCE = 40
_EXTREME_EVERY = 12


class Sequences(Phase):
    name = "sequences"
    weight = 0.25
    _turns = 0

    def share(self) -> float:
        return 0 if self.problem.cases == "one" else self.weight

    def step(self, count: int) -> None:
        self._turns += 1
        probe = self.investigation.probe
        if self._turns % _EXTREME_EVERY:
            probe(self.name, [self._random(self.rng.choice((2, 2, 3, 4))) for _ in range(count)])
            return
        probe(self.name, [self._random(_LONG_SEQUENCE)])
        # Two at the limits overflow a queue whose ends are never reset.
        pair = (self.rng.choice((twin(MOST_STATES), LONGEST)), MOST_STATES)
        mazes = (
            each.recipe(self.problem, self.rng.getrandbits(64)).make(self.sizes.largest) for each in pair
        )
        probe(self.name, [tuple(filter(None, mazes)) or self._random(2)])

    def _random(self, length: int) -> Case:
        rng = self.rng
        sizes = (self.sizes.random(rng, rng.choice((2, 3, 6))) for _ in range(length))
        return tuple(build(rng.choice(list(SHAPES)), self.problem, size, rng) for size in sizes)

    def left_out(self) -> str:
        return "" if self.problem.cases == "one" else super().left_out()
