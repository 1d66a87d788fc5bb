"""Sorts a solver's faults by whether an earlier version had them."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from mazefuzz.fuzz.budget import Budget
from mazefuzz.fuzz.engine import Search
from mazefuzz.fuzz.evaluation.evaluator import Evaluator
from mazefuzz.fuzz.evaluation.oracle import Oracle
from mazefuzz.fuzz.parallel.executor import Pool
from mazefuzz.fuzz.result import Run
from mazefuzz.fuzz.settings import NO_FIX, Listener, Settings
from mazefuzz.fuzz.solver import Solver
from mazefuzz.fuzz.sources.source import Generator
from mazefuzz.fuzz.space.space import Space
from mazefuzz.fuzz.space_table import space_of
from mazefuzz.fuzz.trial import Origin
from mazefuzz.maze.input import Input
from mazefuzz.maze.problem import Problem

_SHARE_FOR_NEW, _SHARE_FOR_OLD, _SHARE_FOR_TIMING = 0.65, 0.25, 0.1
_CLEAR_RATIO, _CLEAR_SECONDS = 2.0, 0.05
"""A smaller slowdown could be noise."""
_TIMED_SIDES = (30, 100, 250, 10**6)
_LARGEST_SIDE_ALWAYS_TIMED = 100
_TIMED_RUNS = 3


def compare(
    new: Solver,
    old: Solver,
    problem: Problem,
    settings: Settings,
    listener: Listener,
    oracle: Oracle,
    pool: Pool | None,
    generator: Generator | None,
) -> Run:
    """Each failing maze is run on the other version too, so a new fault cannot hide behind an old one."""
    forwards = replace(settings, budget=settings.budget * _SHARE_FOR_NEW)
    run = Search(
        new, problem, forwards, listener, baseline=old, oracle=oracle, pool=pool, generator=generator
    ).run()
    run.findings = [
        replace(each, status="newly-broken") if each.is_unexpected else each for each in run.findings
    ]
    if run.interrupted:
        return run

    backwards = replace(settings, budget=settings.budget * _SHARE_FOR_OLD, fail_fast=False, fix=NO_FIX)
    progress_only = Listener(on_progress=listener.on_progress)
    old_run = Search(
        old, problem, backwards, progress_only, baseline=new, oracle=oracle, generator=generator
    ).run()
    run.findings += [
        replace(each, status="mended", summary=f"This is fixed now. Before: {each.summary}")
        for each in old_run.findings
        if each.fails
    ]
    run.interrupted = old_run.interrupted
    run.seconds += old_run.seconds

    if not run.interrupted and not (new.counts_work or old.counts_work or generator):
        budget = Budget(settings.budget * _SHARE_FOR_TIMING)
        budget.start()
        run.note(_slowdown(new, old, oracle, space_of(problem, settings.max_size), budget))
        run.seconds += budget.elapsed()
    return run


def _slowdown(new: Solver, old: Solver, oracle: Oracle, space: Space, budget: Budget) -> str:
    """Describes the first maze on which the new version is clearly slower, if there is one."""
    new_evaluator, old_evaluator = Evaluator(new, oracle, Budget()), Evaluator(old, oracle, Budget())
    for maze in _mazes_to_time(oracle, space, budget):
        now = before = math.inf
        # The versions take turns, and the fastest run of each counts.
        for _ in range(_TIMED_RUNS):
            new_outcome = new_evaluator.decide((maze,), Origin("timing")).outcome
            old_outcome = old_evaluator.decide((maze,), Origin("timing")).outcome
            if new_outcome.failure or old_outcome.failure:
                return ""
            now, before = min(now, new_outcome.cost), min(before, old_outcome.cost)
            if now < _CLEAR_RATIO * before or now - before < _CLEAR_SECONDS:
                break
        else:
            ratio = now / max(before, 1e-3)
            where = f"a {maze.size} {space.problem.noun}"
            return f"Slowdown: {ratio:.1f}× slower on {where}, from {before:.2f} s to {now:.2f} s."
    return ""


def _mazes_to_time(oracle: Oracle, space: Space, budget: Budget) -> Iterator[Input]:
    for side, extreme in product(_TIMED_SIDES, space.extremes.growing[:2]):
        if side > _LARGEST_SIDE_ALWAYS_TIMED and budget.is_spent():
            return
        maze = space.extremes.recipe(extreme, 0).make(space.clamp(side, side))
        if maze and oracle.can_judge((maze,), budget.seconds(1)):
            yield maze
