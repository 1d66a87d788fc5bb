"""A small, strong set of tests for a problem setter."""

import math
from collections.abc import Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from mazefuzz.fuzz.budget import Budget
from mazefuzz.fuzz.building.extremes import Extreme
from mazefuzz.fuzz.building.shapes import SHAPES, build
from mazefuzz.fuzz.building.sizes import Sizes
from mazefuzz.fuzz.judge import true_answer, vouch
from mazefuzz.fuzz.phases.extremes import LONGEST, MOST_PATHS, MOST_STATES, RUBBLE, STRAIGHT, WIDEST, twin
from mazefuzz.fuzz.result import Finding
from mazefuzz.fuzz.solver import Solver
from mazefuzz.fuzz.trials import EXHAUSTION, Trials
from mazefuzz.maze.grid import Case, case_order, parse_case
from mazefuzz.maze.outcome import Kind

_EXACT_COVER_UP_TO = 20


class Test(NamedTuple):
    name: str
    case: Case
    answers: tuple[int, ...]
    is_sample: bool = False


def make_test(name: str, case: Case, is_sample: bool = False) -> Test:
    answers = tuple(map(true_answer, case))
    for maze, answer in zip(case, answers, strict=True):
        vouch(maze, answer)
    return Test(name, case, answers, is_sample)


def samples(sizes: Sizes, seed: int) -> list[Test]:
    problem = sizes.problem
    cases = [parse_case(sample.input, problem, problem.name) for sample in problem.samples]
    cases = cases or [(build(next(iter(SHAPES)), problem, sizes.clamp(6, 8), Random(seed)),)]
    return [make_test("sample", case, is_sample=True) for case in cases]


def extremes(sizes: Sizes, seed: int) -> list[Test]:
    full, across = sizes.largest, Extreme("room", "there and back")
    planned = {
        "smallest": (across, sizes.smallest),
        "widest": (across, sizes.clamp(0, full.width)),
        "tallest": (across, sizes.clamp(full.height, 0)),
        "longest-answer": (LONGEST, full),
        "longest-unsolvable": (twin(LONGEST), full),
        "most-states": (MOST_STATES, full),
        "most-states-unsolvable": (twin(MOST_STATES), full),
        "widest-frontier": (WIDEST, full),
        "most-paths": (MOST_PATHS, full),
        "rubble": (RUBBLE, full),
        "snake": (STRAIGHT, full),
    }
    mazes = {
        name: extreme.recipe(sizes.problem, seed).make(size) for name, (extreme, size) in planned.items()
    }
    return [make_test(name, (maze,)) for name, maze in mazes.items() if maze]


def first_failure(solver: Solver, cases: Sequence[Case]) -> Kind | None:
    trials = Trials(solver, Budget(math.inf, None))
    return next(filter(None, (trials.in_earnest(case).kind for case in cases)), None)


def fewest_defeating(wrong: Sequence[tuple[Solver, Sequence[Finding]]]) -> list[Test]:
    """The fewest of the mazes found such that each solver fails on one."""
    # A cost fault is shrunk to just over the limit, which a faster judge would let through.
    found = [
        each.original if each.kind in EXHAUSTION and each.variant != "tiny" else each.mazes
        for _, findings in wrong
        for each in findings
    ]
    cases = sorted(set(found), key=case_order)
    defeats = {case: {solver.name for solver, _ in wrong if first_failure(solver, [case])} for case in cases}
    left = set().union(*defeats.values())
    chosen: list[Case] = []
    while left and len(cases) > _EXACT_COVER_UP_TO:
        chosen.append(max(cases, key=lambda case: len(defeats[case] & left)))
        left -= defeats[chosen[-1]]
    groups = (group for count in range(len(cases) + 1) for group in combinations(cases, count))
    chosen += next(group for group in groups if left <= set().union(*(defeats[case] for case in group)))
    return [make_test("counterexample", case) for case in chosen]
