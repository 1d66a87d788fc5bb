"""Proposes mazes at the problem's limits: first a fixed plan, and then random ones at round sizes."""

from mazefuzz.fuzz.mazes.generators.extreme_mazes import MOST_STATES, Extreme, plan, random_extreme
from mazefuzz.fuzz.mazes.generators.shapes import shape_recipe, suitable_shapes
from mazefuzz.fuzz.mazes.records import MEASURES, bounds, measure, measure_mechanics
from mazefuzz.fuzz.mazes.sizes import Recipe
from mazefuzz.fuzz.result import Record, SourceSummary
from mazefuzz.fuzz.sources.source import Source
from mazefuzz.fuzz.trial import Origin, Proposal, Trial, Verdict
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.outcome import Kind
from mazefuzz.inputs.plurals import counted
from mazefuzz.maze.problem import Size

_MOST_RANDOM = 600
_SLOW_SECONDS, _SLOW_FACTOR = 0.02, 15
_ROUND_NUMBERS = (8, 10, 16, 32, 50, 64, 100, 128, 200, 256, 512)


class ExtremeSource(Source):
    name = "extremes"
    weight = 0.6

    def prepare(self) -> None:
        self._planned = plan(self.sizes)
        self._random_left = min(_MOST_RANDOM, self.sizes.largest.area // 8)
        self._best = [0] * len(MEASURES)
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
        recipe = extreme.recipe(self.problem, self.choices.seed())
        trials = self.run_one(recipe.make(size), recipe)
        for trial in trials:
            if self.problem.has_rules and trial.was_run and trial.outcome.failure != Kind.TIMEOUT:
                self._record(trial.case[0])
            fills_the_queue = extreme == MOST_STATES.made_unsolvable.under(self.problem)
            if self.solver.takes_sequences and fills_the_queue and trial.verdict == Verdict.PASSED:
                # Several in one input overflow a queue whose ends are never reset.
                self.submit(Proposal([trial.case * 3], Origin(self.name)))
        del self._planned[0]
        if trials and trials[0].was_run and self.budget.timed and not self.solver.counts_work:
            self._promote_if_slow(extreme, trials[0])

    def summary(self) -> SourceSummary:
        most = bounds(self.problem, self.sizes.largest)
        records = list(map(Record, MEASURES, self._best, most)) if any(self._best) else []
        if not self._planned or self.settings.only_shrink:
            return SourceSummary(records=records, reached=self._reached)
        extreme, size = self._planned[0]
        first = f"{size} ({extreme.recipe(self.problem, 0).name})"
        not_tried = f"{counted(len(self._planned), 'planned extreme')}, from {first} on"
        return SourceSummary(not_tried=not_tried, records=records, reached=self._reached)

    def _promote_if_slow(self, extreme: Extreme, trial: Trial) -> None:
        """If a smaller version of an extreme maze is already slow, the full size is tried next."""
        cost, at_full_size = trial.outcome.cost, (extreme, self.sizes.largest)
        cheapest = self._cheapest[trial.area] = min(cost, self._cheapest.get(trial.area, cost))
        if cost > max(_SLOW_SECONDS, _SLOW_FACTOR * cheapest) and at_full_size in self._planned:
            self._planned.remove(at_full_size)
            self._planned.insert(0, at_full_size)

    def _record(self, maze: Maze) -> None:
        if self.problem.is_plain:
            self._best = list(map(max, self._best, measure(maze)))
            return
        for name, count in measure_mechanics(maze).items():
            self._reached[name] = max(count, self._reached.get(name, 0))

    def _random(self) -> tuple[Recipe, Size]:
        choices, seed = self.choices, self.choices.seed()
        height, width = (
            choices.pick([0, limit, *(side for side in _ROUND_NUMBERS if side <= limit)])
            + choices.between(-1, 3)
            for limit in self.sizes.largest
        )
        size = self.sizes.clamp(height, width if choices.percent(70) else height)
        if choices.percent(25):
            return shape_recipe(choices.pick(suitable_shapes(self.problem)), self.problem, seed), size
        return random_extreme(self.problem, choices, 30).recipe(self.problem, seed), size
