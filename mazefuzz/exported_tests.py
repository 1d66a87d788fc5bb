"""A small, strong set of tests for a problem setter."""

from collections.abc import Sequence
from itertools import combinations

from mazefuzz.fuzz.budget import Budget
from mazefuzz.fuzz.evaluation.evaluator import Evaluator
from mazefuzz.fuzz.evaluation.oracle import Oracle
from mazefuzz.fuzz.result import Finding
from mazefuzz.fuzz.solver import Solver
from mazefuzz.fuzz.space.space import Space
from mazefuzz.fuzz.trial import EXHAUSTION, Origin
from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.maze.input import Case, case_order
from mazefuzz.maze.outcome import Kind
from mazefuzz.maze.problem import Problem
from mazefuzz.maze.text.reader import parse_case, sample_cases
from mazefuzz.reports.package.kattis import Test
from mazefuzz.runner.generator import Generator

_EXACT_COVER_UP_TO, _GENERATED_TESTS = 20, 10


def with_answers(planned: Sequence[Test], oracle: Oracle) -> list[Test]:
    """Keeps the tests that the oracle can judge. It drops duplicates, which `verifyproblem` refuses."""
    tests: dict[Case, Test] = {}
    for test in planned:
        if test.case not in tests and oracle.can_judge(test.case):
            tests[test.case] = test._replace(answers=oracle.expected(test.case))
            oracle.confirm(test.case, tests[test.case].answers)
    return list(tests.values())


def samples(space: Space, seed: int) -> list[Test]:
    cases = sample_cases(space.problem) or [(space.plain(space.clamp(6, 8), SeededChoices(seed)),)]
    return [Test("sample", case, is_sample=True) for case in cases]


def extremes(space: Space, seed: int) -> list[Test]:
    if space.problem.has_generator:
        return []
    planned = space.extremes.tests().items()
    made = {name: space.extremes.recipe(kind, seed).make(size) for name, (kind, size) in planned}
    return [Test(name, (each,)) for name, each in made.items() if each]


def generated(problem: Problem, generator: Generator, seed: int) -> list[Test]:
    seeds = range(seed, seed + _GENERATED_TESTS)
    return [
        Test("generated", parse_case(generator(each), problem, f"the generator's output for seed {each}"))
        for each in seeds
    ]


def first_failure(solver: Solver, oracle: Oracle, cases: Sequence[Case]) -> tuple[int, Kind] | None:
    """The index of the first case that the solver fails, and how it fails."""
    evaluator = Evaluator(solver, oracle, Budget())
    kinds = (evaluator.decide(case, Origin("export")).kind for case in cases)
    return next(((index, kind) for index, kind in enumerate(kinds) if kind), None)


def fewest_defeating(wrong: Sequence[tuple[Solver, Sequence[Finding]]], oracle: Oracle) -> list[Test]:
    """Chooses the fewest of the mazes found such that each solver fails on one."""
    cases = {_strongest_case(finding) for _, findings in wrong for finding in findings}
    defeats = {
        case: {solver.name for solver, _ in wrong if first_failure(solver, oracle, [case])}
        for case in sorted(cases, key=case_order)
    }
    cover = _smallest_cover(defeats) if len(defeats) <= _EXACT_COVER_UP_TO else _greedy_cover(defeats)
    return [Test("counterexample", case) for case in cover]


def _strongest_case(finding: Finding) -> Case:
    """A slow case is shrunk to just over the limit, and a faster judge would accept that."""
    is_near_a_limit = finding.kind in EXHAUSTION and finding.variant != "tiny"
    return finding.original if is_near_a_limit else finding.mazes


def _smallest_cover(defeats: dict[Case, set[str]]) -> Sequence[Case]:
    solvers = set().union(*defeats.values())
    for count in range(len(defeats)):
        for cases in combinations(defeats, count):
            if set().union(*(defeats[case] for case in cases)) == solvers:
                return cases
    return list(defeats)


def _greedy_cover(defeats: dict[Case, set[str]]) -> Sequence[Case]:
    undefeated = set().union(*defeats.values())
    chosen: list[Case] = []
    while undefeated:
        best = max(defeats, key=lambda case: len(defeats[case] & undefeated))
        chosen.append(best)
        undefeated -= defeats[best]
    return chosen
