"""Proposes mazes at the problem's limits: first a fixed plan, and then random ones at round sizes."""

from collections.abc import Hashable

from mazefuzz.fuzz.result import SourceSummary
from mazefuzz.fuzz.sources.source import Source
from mazefuzz.fuzz.space.extremes import Recipe
from mazefuzz.fuzz.trial import Origin, Proposal, Trial, Verdict
from mazefuzz.inputs.plurals import counted
from mazefuzz.inputs.size import Size
from mazefuzz.maze.outcome import Kind

_MOST_RANDOM = 600
_SLOW_SECONDS, _SLOW_FACTOR = 0.02, 15
_ROUND_NUMBERS = (8, 10, 16, 32, 50, 64, 100, 128, 200, 256, 512)


class ExtremeSource(Source):
    name = "extremes"
    weight = 0.6

    def prepare(self) -> None:
        self._extremes = self.space.extremes
        self._planned = self._extremes.plan()
        self._random_left = min(_MOST_RANDOM, self.space.largest.area // 8)
        self._cheapest: dict[int, float] = {}
        self._reached: dict[str, int] = {}

    def share(self) -> float:
        if not self._planned and self._random_left <= 0:
            return 0
        # Once the solver is known to hit a limit on big mazes, most of these would only show that again.
        if any(trial.is_big_cost for trial in self.failures.counterexamples):
            return 0.13 * super().share()
        return super().share() if self._planned else 0.16 * super().share()

    def take_turn(self, count: int) -> None:
        if not self._planned:
            self._random_left -= 1
            recipe, size = self._random()
            self.run_one(recipe.make(size), recipe)
            return
        extreme, size = self._planned[0]
        recipe = self._extremes.recipe(extreme, self.choices.seed())
        trials = self.run_one(recipe.make(size), recipe)
        for trial in trials:
            if trial.was_run and trial.outcome.failure != Kind.TIMEOUT:
                for name, value in self._extremes.measure(trial.case[0]).items():
                    self._reached[name] = max(value, self._reached.get(name, 0))
            fills_the_queue = self._extremes.fills_a_queue(extreme)
            if self.solver.takes_sequences and fills_the_queue and trial.verdict == Verdict.PASSED:
                # Several in one input overflow a queue whose ends are never reset.
                self.submit(Proposal([trial.case * 3], Origin(self.name)))
        del self._planned[0]
        if trials and trials[0].was_run and self.budget.timed and not self.solver.counts_work:
            self._promote_if_slow(extreme, trials[0])

    def summary(self) -> SourceSummary:
        records = self._extremes.records(self._reached)
        reached = {} if records else self._reached
        if not self._planned or self.settings.only_shrink:
            return SourceSummary(records=records, reached=reached)
        extreme, size = self._planned[0]
        first = f"{size} ({self._extremes.recipe(extreme, 0).name})"
        not_tried = f"{counted(len(self._planned), 'planned extreme')}, from {first} on"
        return SourceSummary(not_tried=not_tried, records=records, reached=reached)

    def _promote_if_slow(self, extreme: Hashable, trial: Trial) -> None:
        """If a smaller version of an extreme maze is already slow, the full size is tried next."""
        cost, at_full_size = trial.outcome.cost, (extreme, self.space.largest)
        cheapest = self._cheapest[trial.area] = min(cost, self._cheapest.get(trial.area, cost))
        if cost > max(_SLOW_SECONDS, _SLOW_FACTOR * cheapest) and at_full_size in self._planned:
            self._planned.remove(at_full_size)
            self._planned.insert(0, at_full_size)

    def _random(self) -> tuple[Recipe, Size]:
        choices, seed = self.choices, self.choices.seed()
        height, width = (
            choices.pick([0, limit, *(side for side in _ROUND_NUMBERS if side <= limit)])
            + choices.between(-1, 3)
            for limit in self.space.largest
        )
        size = self.space.clamp(height, width if choices.percent(70) else height)
        return self._extremes.random_recipe(choices, seed), size
