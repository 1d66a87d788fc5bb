"""The inputs that an edit must pass before it is worth a search of its own."""

from collections.abc import Sequence
from functools import cached_property

from mazefuzz.fuzz.evaluation.oracle import Oracle
from mazefuzz.fuzz.programs.probe_samples import typical_samples
from mazefuzz.fuzz.space.space import Space
from mazefuzz.fuzz.space.swarm import Swarm
from mazefuzz.fuzz.trial import EXHAUSTION, is_tiny
from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.maze.input import Case, case_area
from mazefuzz.maze.outcome import Outcome
from mazefuzz.runner.program import Program

_RANDOM_CASES, _LARGEST_RANDOM, _SECONDS_TO_DRAW = 120, 130, 0.4
_BATCHES = (4, 20, _RANDOM_CASES)
_SECONDS_PER_CELL = 2e-5


class Suite:
    def __init__(
        self, failures: Sequence[Case], solver: Program, oracle: Oracle, space: Space, seed: int
    ) -> None:
        self.failures = list(failures)
        """Those on which the solver or an edit of it has failed. The first stays first."""
        self._solver, self._oracle, self._space, self._seed = solver, oracle, space, seed
        self._usual_seconds = 0.0
        (outcome,) = solver.run(self.failures[:1], False, self.seconds_for(self.failures[0]))
        if outcome and outcome.failure not in EXHAUSTION:
            self._usual_seconds = outcome.cost

    def seconds_for(self, case: Case) -> float:
        expected = (
            2 * self._solver.least_limit + 3 * self._usual_seconds + case_area(case) * _SECONDS_PER_CELL
        )
        return min(self._solver.time_limit, expected)

    def add(self, case: Case) -> None:
        """The input that refuted one edit is the likeliest to refute the next."""
        first, *others = self.failures
        self.failures = list(dict.fromkeys([first, case, *others]))

    def outcome_of_first(self, program: Program) -> Outcome:
        (outcome,) = program.run(self.failures[:1], False, self.seconds_for(self.failures[0]))
        assert outcome
        return outcome

    def passes_first(self, program: Program) -> bool:
        return self._is_right(self.failures[0], self.outcome_of_first(program))

    def passes_others(self, program: Program) -> bool:
        """Without a fast path, only the first few random inputs are worth their time."""
        batches = [[case] for case in self.failures[1:]]
        sizes = _BATCHES if program.fast_path else _BATCHES[:1]
        return all(self._passes(program, batch) for batch in batches) and all(
            self._passes(program, self._random_cases[start:end])
            for start, end in zip((0, *sizes), sizes, strict=False)
        )

    def _passes(self, program: Program, cases: Sequence[Case]) -> bool:
        outcomes = program.run(cases, False, max(map(self.seconds_for, cases))) if cases else []
        for case, outcome in zip(cases, outcomes, strict=True):
            if outcome and not self._is_right(case, outcome):
                # A larger input may only be slow, which is for the search to decide.
                if outcome.failure in EXHAUSTION and case not in self.failures and not is_tiny(case):
                    return True
                self.add(case)
                return False
        return True

    def _is_right(self, case: Case, outcome: Outcome) -> bool:
        return self._oracle.fault(case, self._oracle.expected(case), outcome) is None

    @cached_property
    def _random_cases(self) -> list[Case]:
        space, problem = self._space, self._space.problem
        cases = typical_samples(problem)
        if not problem.has_generator:
            swarm = Swarm(space, SeededChoices(self._seed), lambda area: area <= _LARGEST_RANDOM)
            cases += swarm.draw_cases(_RANDOM_CASES, 1, self._solver.takes_sequences)
        verdicts = self._oracle.screen(cases, _SECONDS_TO_DRAW, _SECONDS_TO_DRAW) if cases else []
        return [case for case, verdict in zip(cases, verdicts, strict=False) if verdict is None]
