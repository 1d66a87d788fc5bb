"""Measures how cost grows with size, then climbs towards the mazes that cost the most."""

from mazefuzz.fuzz.building.extremes import Extreme
from mazefuzz.fuzz.building.mutations import IN_PLACE, add_line, mutate
from mazefuzz.fuzz.building.shapes import SHAPES, build
from mazefuzz.fuzz.investigation import Investigation
from mazefuzz.fuzz.ladder import measure_growth
from mazefuzz.fuzz.phases.extremes import LONGEST, MOST_STATES, RUBBLE
from mazefuzz.fuzz.phases.phase import Phase
from mazefuzz.fuzz.trials import EXHAUSTION
from mazefuzz.fuzz.verdict import Trial

_LADDER_SIDE = 260
_CLIMB_SIDE = 12
_CLIMBS = 8
_STALLED_STEPS = 12
_WORTH_GROWING = 4
_WORTH_FOLLOWING = 1.6


class Cost(Phase):
    name = "cost"
    weight = 0.07

    def __init__(self, investigation: Investigation, seed: int) -> None:
        super().__init__(investigation, seed)
        self._ladders = [RUBBLE, LONGEST, MOST_STATES]
        self._climbs_left = _CLIMBS
        self._summit: Trial | None = None
        self._usual = self._stalled = 0.0
        # Measured times never repeat, and a run with a number of cases must.
        self.is_done = not (investigation.budget.timed or investigation.solver.counts_work)

    def step(self, count: int) -> None:
        if self._ladders:
            self._measure(self._ladders.pop())
        elif self._summit is None or self._stalled > _STALLED_STEPS:
            self._start_climb()
        else:
            self._climb(self._summit, min(count, 64))

    def _measure(self, extreme: Extreme) -> None:
        investigation, solver = self.investigation, self.investigation.solver
        recipe = extreme.recipe(self.problem, self.rng.getrandbits(64))
        enough = (
            float("inf") if solver.counts_work else investigation.budget.share(0.004) + solver.least_limit / 2
        )
        cap = min(solver.time_limit, 4 * enough)
        top = self.sizes.clamp(_LADDER_SIDE, _LADDER_SIDE)
        runs = investigation.trials.runs
        growth, stopped = measure_growth(investigation.trials, recipe, self.sizes, top, cap, enough)
        investigation.measuring_runs += investigation.trials.runs - runs
        investigation.curves.append(growth)
        known = any(signature.kind in EXHAUSTION for signature in investigation.ledger.leads)
        if growth.degree > _WORTH_FOLLOWING and not known and not solver.builtin:
            investigation.overruns.follow_growth(self.name, recipe, growth, self.sizes.largest)
        self.probe([stopped.case[0] if stopped else recipe.make(self.sizes.smallest)], recipe)

    def _start_climb(self) -> None:
        size = self.sizes.clamp(_CLIMB_SIDE, _CLIMB_SIDE)
        answered = _by_cost(self.probe(build(shape, self.problem, size, self.rng) for shape in SHAPES))
        self._climbs_left -= 1
        self.is_done = self._climbs_left < 0
        self._summit, self._stalled = (answered[-1] if answered else None), 0
        self._usual = answered[len(answered) // 2].outcome.cost / size.area if answered else 0

    def _climb(self, summit: Trial, count: int) -> None:
        """The maze grows only while it costs far more for each cell than an ordinary one."""
        steep = summit.outcome.cost / summit.area > _WORTH_GROWING * self._usual
        grow = add_line if steep else None
        mutants = (mutate(summit.case[0], self.sizes, self.rng, IN_PLACE, grow) for _ in range(count))
        self._stalled += 1
        for best in _by_cost(self.probe(mutants))[-1:]:
            # The dearest of a batch is often just noise, so it has to be dear twice.
            best = _by_cost([best, *self.probe(best.case)])[0]
            if best.outcome.cost > summit.outcome.cost * (best.area / summit.area) ** 2:
                self._stalled *= best.outcome.cost < 1.2 * summit.outcome.cost
                self._summit = best

    def left_out(self) -> str:
        timed = self.investigation.budget.timed or self.investigation.solver.counts_work
        return super().left_out() if timed else "climbing on measured time, which needs --budget"


def _by_cost(trials: list[Trial]) -> list[Trial]:
    return sorted(
        (trial for trial in trials if not trial.outcome.failure), key=lambda trial: trial.outcome.cost
    )
