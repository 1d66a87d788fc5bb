"""Runs a Hypothesis test over the public `mazes()` strategy. Each example is one case."""

import math
from dataclasses import dataclass
from importlib import import_module

from mazefuzz.fuzz.sources.source import TaskSource
from mazefuzz.fuzz.tasks.task import Allowance, SearchTask, TaskResult, TaskRun

_TEST_MODULE = "mazefuzz.fuzz.sources.hypothesis_test"
_EXAMPLES, _FEWEST_EXAMPLES = 100, 10
"""Hypothesis starts each test with simple examples, and follows `target()` only in its second half."""
_LONGEST_TASK_SHARE = 0.1
_WEIGHT_IF_SLOW = 0.55
_CASES_BEFORE_IT = 2000
_EFFORT_OF_AN_EXAMPLE = 30


@dataclass(frozen=True)
class HypothesisTask(SearchTask):
    seed: int
    is_first: bool

    def propose(self, task_run: TaskRun) -> None:
        with task_run.worker.budget.paused():  # Hypothesis is slow to import.
            from mazefuzz.fuzz.sources.hypothesis_test import run_test
        run_test(task_run, self.seed, self.allowance.cases, skips_simplest=not self.is_first)
        task_run.worker.budget.count(effort=_EFFORT_OF_AN_EXAMPLE * task_run.result.counts.proposed)


class HypothesisSource(TaskSource):
    name = "hypothesis"
    weight = 0.06

    def prepare(self) -> None:
        self._tasks = 0
        self._seconds_per_example = 0.0

    def share(self) -> float:
        """An example costs Hypothesis several milliseconds. That matters little if the solver is slow."""
        weight = super().share()
        return _WEIGHT_IF_SLOW if weight and self.timeouts.is_solver_slow() else weight

    def would_rather_wait(self) -> bool:
        """Hypothesis is slow to import, so a fast solver gets cases from the other sources first."""
        return self.budget.cases_run < _CASES_BEFORE_IT and not self.timeouts.is_solver_slow()

    def next_task(self, allowance: Allowance) -> SearchTask:
        if not self._tasks:
            with self.budget.paused():  # A task that runs here would pause only its worker's clock.
                import_module(_TEST_MODULE)
        self._tasks += 1
        seconds = min(self.budget.seconds(_LONGEST_TASK_SHARE), allowance.budget_left)
        examples = min(self._examples_in(seconds), self.budget.cases_left())
        allowance = allowance._replace(cases=examples, seconds=seconds)
        return HypothesisTask(self.name, allowance, self.choices.seed(), is_first=self._tasks == 1)

    def record(self, task: SearchTask, result: TaskResult) -> None:
        super().record(task, result)
        self._seconds_per_example = result.spent / max(1, result.counts.proposed)

    def _examples_in(self, seconds: float) -> int:
        if seconds == math.inf or self.solver.counts_work:
            return _EXAMPLES
        each = self._seconds_per_example or min(self.timeouts.usual.values(), default=0)
        return max(_FEWEST_EXAMPLES, int(min(_EXAMPLES, seconds / max(each, 1e-6))))
