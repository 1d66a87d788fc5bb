"""Mutates mazes that showed a new situation, so that rare situations get as many runs as common ones."""

from collections import Counter

from mazefuzz.fuzz.building.mutations import ANY, mutate
from mazefuzz.fuzz.building.shapes import SHAPES, build
from mazefuzz.fuzz.building.situations import situation
from mazefuzz.fuzz.investigation import Investigation
from mazefuzz.fuzz.judge import true_answer
from mazefuzz.fuzz.phases.phase import Phase
from mazefuzz.maze.grid import Maze

_POOL = 20_000
_LARGEST_AREA = 120
_CANDIDATES_PER_SOLVER_SECOND = 1500
_CANDIDATES_WITHOUT_CLOCK = 3


class Mutation(Phase):
    name = "mutation"
    weight = 0.26

    def __init__(self, investigation: Investigation, seed: int) -> None:
        super().__init__(investigation, seed)
        self._pool: list[Maze] = []
        self._place: dict[int, int] = {}
        self._runs: Counter[int] = Counter()
        self._choice = 1 if investigation.budget.timed else _CANDIDATES_WITHOUT_CLOCK

    def step(self, count: int) -> None:
        """A slow solver gets only the least familiar of many candidates, since describing one is cheap."""
        chosen = []
        for _ in range(count):
            key, maze = min(
                (self._candidate() for _ in range(self._choice)), key=lambda pair: self._runs[pair[0]]
            )
            if key in self._place:
                self._runs[key] += 1
            chosen.append(maze)
        trials = self.probe(chosen)
        if trials and self.investigation.budget.timed and not self.investigation.solver.counts_work:
            seconds = min(trial.outcome.cost for trial in trials)
            self._choice = max(1, min(200, int(seconds * _CANDIDATES_PER_SOLVER_SECOND)))

    def _candidate(self) -> tuple[int, Maze]:
        rng, pool = self.rng, self._pool
        maze = None
        while maze is None or maze.area > max(_LARGEST_AREA, 4 * self.sizes.smallest.area):
            if rng.random() * (len(pool) + 10) < 10 + len(pool) / 50:
                maze = build(rng.choice(list(SHAPES)), self.problem, self.sizes.random(rng, 4), rng)
            else:
                parents = pool[int(rng.random() * len(pool))], pool[int(rng.random() * len(pool))]
                maze = mutate(min(parents, key=lambda parent: len(parent.tiles)), self.sizes, rng, ANY)
        key = situation(maze, true_answer(maze))
        if key not in self._place and len(pool) < _POOL:
            self._place[key] = len(pool)
            pool.append(maze)
        elif key in self._place and maze.area <= pool[self._place[key]].area:
            pool[self._place[key]] = maze
        return key, maze
