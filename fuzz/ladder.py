"""Measures a solver's cost on one kind of maze at ever larger sizes."""

import math
from collections.abc import Iterator

from mazefuzz.fuzz.building.recipe import Recipe
from mazefuzz.fuzz.building.sizes import Sizes
from mazefuzz.fuzz.growth import Growth, Point
from mazefuzz.fuzz.trials import EXHAUSTION, Trials
from mazefuzz.fuzz.verdict import Trial
from mazefuzz.maze.problem import Size

_STRIDE = 4
_NOISY_SECONDS = 0.02


def ladder(sizes: Sizes, top: Size) -> Iterator[Size]:
    """Sizes up to `top`: a row or a column more at first, where an exponential shows, then bigger strides."""
    size = sizes.clamp(min(top.height, sizes.smallest.height), min(top.width, sizes.smallest.width))
    while size.area < top.area:
        yield size
        height, width = size
        if max(size) < 24:
            grow_height = (height < width or width >= top.width) and height < top.height
            height, width = height + grow_height, width + (not grow_height)
        else:
            height, width = height + max(1, height // 4), width + max(1, width // 4)
        following = sizes.clamp(min(top.height, height), min(top.width, width))
        if following == size:
            break
        size = following
    yield top


def measure_growth(
    trials: Trials, recipe: Recipe, sizes: Sizes, top: Size, cap: float, enough: float = math.inf
) -> tuple[Growth, Trial | None]:
    """Climb until a run costs `enough`, or gives no answer in `cap` seconds. Returns that run too."""
    rungs = list(ladder(sizes, top))
    points: list[Point] = []
    stopped = None
    rung, last = 0, -1
    while rung < len(rungs) and trials.budget.seconds_left() > -cap:
        maze = recipe.make(rungs[rung])
        runs = [trials.once((maze,), False, cap)] if maze else []
        if runs and runs[0].outcome.failure in EXHAUSTION:
            stopped = runs[0]
            rungs, rung = rungs[:rung], last + 1
            continue
        if runs and not trials.solver.counts_work and runs[0].outcome.cost < _NOISY_SECONDS:
            runs += trials.run([runs[0].case] * 2, False, cap)
        if costs := [run.outcome.cost for run in runs if not run.outcome.failure]:
            points.append(Point(rungs[rung], min(costs)))
            if min(costs) > enough:
                break
        # Rungs are skipped for as long as the cost is lost in the start-up.
        flat = not stopped and (not points or points[-1].cost < 1.5 * points[0].cost)
        last, rung = rung, max(rung + 1, min(rung + _STRIDE * flat, len(rungs) - 3))
    return Growth(recipe.name, "work" if trials.solver.counts_work else "seconds", tuple(points)), stopped
