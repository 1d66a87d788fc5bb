"""A confirmed fault on its way to becoming a finding."""

from dataclasses import dataclass, field

from mazefuzz.fuzz.building.recipe import Recipe
from mazefuzz.fuzz.confirming import Confirmation
from mazefuzz.fuzz.shrinking.shrinker import Shrinker
from mazefuzz.fuzz.trials import Trials
from mazefuzz.fuzz.verdict import Signature, Trial
from mazefuzz.maze.grid import Case
from mazefuzz.maze.outcome import Kind

_EFFORT_AT_THE_LIMIT = 1000
"""Such a run takes seconds, which a budget counted in cases would not notice."""
SAFE_MARGIN = 1.25
"""A shrunk timeout must overrun by this much, or it might pass when the user repeats it."""


@dataclass
class Lead:
    signature: Signature
    confirmed: Confirmation
    original: Case
    phase: str
    found_after: float
    trials: Trials
    recipe: Recipe | None = None
    endless: bool = False
    """A timeout that shrinks under the short limit, since it does not grow with the maze."""
    runs: int = 0
    setbacks: int = 0
    best: Trial = field(init=False)
    shrinker: Shrinker = field(init=False)

    def __post_init__(self) -> None:
        self.best = self.confirmed.trial
        self.shrinker = Shrinker(self.best.case, self._still_fails, self.recipe)

    @property
    def limit(self) -> float | None:
        """The time limit for shrinking, where None is the short one."""
        full = self.trials.solver.time_limit
        if self.signature.kind == Kind.TIMEOUT and not self.endless:
            return full * SAFE_MARGIN
        return full if self.signature.kind == Kind.MEMORY else None

    @property
    def can_shrink(self) -> bool:
        waits = self.signature.kind == Kind.TIMEOUT and not self.trials.solver.builtin
        affordable = not waits or (self.limit or 0) < self.trials.budget.seconds_left()
        hopeless = self.signature.kind == Kind.FLAKY or self.setbacks > 2
        return affordable and not hopeless and not self.shrinker.is_local_minimum

    def improve(self, trial: Trial) -> None:
        self.best = trial
        self.shrinker.adopt(trial.case)

    def fall_back(self) -> None:
        """The smaller case did not hold up in a fresh process."""
        self.setbacks += 1
        self.endless = False
        self.improve(self.confirmed.trial)

    def shrink(self, until: float) -> None:
        self.shrinker.run(lambda: self.trials.budget.clock() >= until or not self.can_shrink)

    def _still_fails(self, case: Case) -> bool:
        self.runs += 1
        fresh = self.limit is not None
        if fresh and not self.trials.solver.builtin:
            self.trials.budget.effort += _EFFORT_AT_THE_LIMIT
        trial = self.trials.once(case, fresh, self.limit)
        if not fresh and not trial.fresh and trial.kind == Kind.MEMORY:
            trial = self.trials.once(case, True)  # A warm server's own memory says nothing.
        if trial.signature != self.signature:
            return False
        # Running out of time or memory must not slide into a hang that has another cause.
        if (
            self.signature.variant == "big" or trial.kind == Kind.MEMORY
        ) and trial.solvable != self.best.solvable:
            return False
        self.best = trial
        return True
