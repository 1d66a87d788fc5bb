"""Runs one kind of maze at growing sizes, and follows the solver's cost up to the time limit."""

import math
from collections.abc import Iterator

from mazefuzz.fuzz.growth import SUPERLINEAR, Growth, Point
from mazefuzz.fuzz.result import SourceSummary
from mazefuzz.fuzz.sources.source import Source
from mazefuzz.fuzz.space.extremes import Recipe
from mazefuzz.fuzz.trial import EXHAUSTION, Limit, Verdict, is_tiny
from mazefuzz.inputs.size import Size
from mazefuzz.maze.input import Input

_LARGEST_MEASURED_SIDE = 260
_LARGEST_STEPWISE_SIDE = 24
_SIZES_SKIPPED = 4
_NOISY_SECONDS = 0.005
_ENOUGH_SECONDS = 0.025
_CURVE_SHARE = 0.1
_MARGIN = 8


class CostSource(Source):
    name = "cost"
    weight = 10
    """It is soon done, and it predicts slow runs that the extremes would otherwise have to wait for."""

    def prepare(self) -> None:
        extremes = self.space.extremes
        self._planned = [extremes.recipe(kind, self.choices.seed()) for kind in extremes.growing]
        self._curves: dict[str, Growth] = {}

    def share(self) -> float:
        if not self._next_recipe():
            return 0
        # Even a search that wants no new fault needs a law of growth for a cost that it has found.
        has_big_cost = any(trial.is_big_cost for trial in self.failures.counterexamples)
        lacks_a_law = has_big_cost and not any(curve.degree > SUPERLINEAR for curve in self._curves.values())
        return self.weight if lacks_a_law and not self.settings.only_shrink else super().share()

    def take_turn(self, count: int) -> None:
        recipe = self._next_recipe()
        assert recipe
        unit = "work" if self.solver.counts_work else "seconds"
        self._curves[recipe.name] = Growth(family=recipe.name, unit=unit, points=())
        self._measure_curve(recipe, _ENOUGH_SECONDS)
        growth = self._curves[recipe.name]
        # More keys make any solver slower, so a trend that they may explain is not worth overtime.
        has_time = self.budget.seconds_left() > self.timeouts.full
        is_suspicious = growth.looks_steep or (growth.trend > SUPERLINEAR and has_time)
        if is_suspicious and not self.solver.builtin:
            self._follow_to_the_limit(recipe)
            # A trend is enough to follow, but stating a law needs a wider range.
            if not self._curves[recipe.name].degree:
                self._measure_curve(recipe, 10 * _ENOUGH_SECONDS)

    def summary(self) -> SourceSummary:
        curves = [curve for curve in self._curves.values() if curve.points]
        is_missed = not curves and not self.settings.only_shrink
        return SourceSummary(not_tried="measuring how its cost grows" if is_missed else "", curves=curves)

    def _next_recipe(self) -> Recipe | None:
        """Recipes whose mazes overran come first. Times never repeat, so --cases measures no others."""
        overruns = self.timeouts.unexplained(self.failures.counterexamples)
        recipes = [overrun.origin.recipe for overrun in overruns]
        if self.budget.timed or self.solver.counts_work:
            recipes += self._planned
        return next((recipe for recipe in recipes if recipe and recipe.name not in self._curves), None)

    def _growing_sizes(self, largest: Size) -> Iterator[Size]:
        """It first adds one row or column, which shows exponential growth, and later a quarter a side."""
        size = self.space.smallest
        while size.area < largest.area:
            yield size
            height, width = size
            if max(size) >= _LARGEST_STEPWISE_SIDE:
                height, width = height + max(1, height // 4), width + max(1, width // 4)
            elif (height < width or width >= largest.width) and height < largest.height:
                height += 1
            else:
                width += 1
            previous, size = size, self.space.clamp(min(largest.height, height), min(largest.width, width))
            if size == previous:
                break
        yield largest

    def _measure_curve(self, recipe: Recipe, enough_seconds: float) -> None:
        """Measures until a run costs enough to tell. After an overrun, it tries the sizes it skipped."""
        measured_area = max((point.size.area for point in self._curves[recipe.name].points), default=0)
        largest = self.space.clamp(_LARGEST_MEASURED_SIDE, _LARGEST_MEASURED_SIDE)
        sizes = [size for size in self._growing_sizes(largest) if size.area > measured_area]
        is_late = self.budget.alarm(_CURVE_SHARE)
        index, last_index, stride = 0, -1, _SIZES_SKIPPED
        while index < len(sizes) and not is_late():
            made = recipe.make(sizes[index])
            cost = self._measure(made, sizes[index], recipe) if made else 0.0
            if cost == math.inf:
                del sizes[index:]
                index, stride = last_index + 1, 1
                continue
            points = self._curves[recipe.name].points
            if points and not self.solver.counts_work and cost > enough_seconds + 8 * points[0].cost:
                return
            is_only_start_up = len(points) < 2 or cost < 2 * points[0].cost + _NOISY_SECONDS / 20
            last_index, index = index, index + 1
            if is_only_start_up:
                # The last three sizes are never skipped.
                index = max(index, min(last_index + stride, len(sizes) - 3))

    def _measure(self, made: Input, size: Size, recipe: Recipe) -> float:
        """Adds a point to the curve and returns its cost, or infinity if the maze hit a limit."""
        (trial,) = self.run_one(made, recipe, Limit.MEASURE)
        if not trial.was_run:
            return 0.0 if trial.verdict == Verdict.ILLEGAL else math.inf
        if trial.outcome.failure:
            return math.inf if trial.outcome.failure in EXHAUSTION else 0.0
        cost = trial.outcome.cost
        if not self.solver.counts_work and cost < _NOISY_SECONDS:
            (again,) = self.run_one(made, recipe, Limit.MEASURE)
            cost = min(cost, again.outcome.cost)
        curve, difficulty = self._curves[recipe.name], self.oracle.difficulty(made)
        self._curves[recipe.name] = curve._replace(
            points=(*curve.points, Point(made.size if isinstance(made.size, Size) else size, cost)),
            states=(*curve.states, difficulty.states),
            keys=(*curve.keys, difficulty.keys),
        )
        return cost

    def _follow_to_the_limit(self, recipe: Recipe) -> None:
        """Tries the size at which the trend is well past the time limit, and then the largest size."""
        growth, largest, limit = self._curves[recipe.name], self.space.largest, self.timeouts.full
        # A trend that comes from the keys predicts nothing, and a steep one is too unsure for a short jump.
        least_area = 4 * growth.points[-1].size.area if growth.looks_steep else largest.area
        candidates = (size for size in self._growing_sizes(largest) if size.area >= least_area)
        too_slow = next((size for size in candidates if growth.predict(size) > _MARGIN * limit), largest)
        if growth.predict(largest) <= limit:
            return
        for size in dict.fromkeys((too_slow, largest)):
            if self._is_worth_waiting():
                self.run_one(recipe.make(size), recipe, Limit.FINAL)

    def _is_worth_waiting(self) -> bool:
        counterexamples = self.failures.counterexamples
        if any(trial.is_big_cost for trial in counterexamples):
            return False
        # The overtime goes first to a loop on a tiny maze.
        has_loop = any(is_tiny(overrun.case) for overrun in self.timeouts.unexplained(counterexamples))
        return self.timeouts.can_decide(times=2 if has_loop else 1)
