"""The base class of every source of cases."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mazefuzz.fuzz.budget import Budget
from mazefuzz.fuzz.evaluation.oracle import Oracle
from mazefuzz.fuzz.evaluation.timeouts import Timeouts
from mazefuzz.fuzz.failures import Failures
from mazefuzz.fuzz.result import SourceSummary
from mazefuzz.fuzz.settings import Settings
from mazefuzz.fuzz.solver import Solver
from mazefuzz.fuzz.space.extremes import Recipe
from mazefuzz.fuzz.space.space import Space
from mazefuzz.fuzz.tasks.task import Allowance, SearchTask, TaskResult
from mazefuzz.fuzz.trial import Limit, Origin, Proposal, Trial
from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.maze.input import Case, Input

Generator = Callable[[int], str]
"""The user's own program, which makes the text of an input from a seed."""


class Context(NamedTuple):
    """What a source may read. It changes none of it."""

    settings: Settings
    space: Space
    solver: Solver
    oracle: Oracle
    budget: Budget
    timeouts: Timeouts
    failures: Failures
    generator: Generator | None


Submit = Callable[["Source", Proposal], list[Trial]]
"""Returns Trials for the first cases, at least one, or raises BudgetSpent."""


class Source:
    """Proposes cases, and may learn from the Trials that come back."""

    name: str
    weight = 0.0
    """Its part of the budget, relative to the other sources."""
    is_small = False
    """Most of its mazes are small. Such sources go first, and get at least half of the time."""
    is_counted = True
    """Its cases count towards --cases. Those of other sources are extra, up to a limit."""

    stays_in_the_space = True
    """If not, it has work to do even when every input of the Space has run."""

    def __init__(self, context: Context, submit: Submit) -> None:
        self.settings = context.settings
        self.space = context.space
        self.solver = context.solver
        self.oracle = context.oracle
        self.budget = context.budget
        self.timeouts = context.timeouts
        self.failures = context.failures
        self.generator = context.generator
        self.problem = self.space.problem
        self.choices = SeededChoices(f"{self.settings.seed} {self.name}")
        self._submit = submit
        self.cases_run = 0
        self.prepare()

    def prepare(self) -> None:
        """Sets up its own state."""

    def before_budget(self) -> None:
        """Runs the cases that must run, whatever the budget is."""

    def share(self) -> float:
        """Its weight just now: 0 if it has nothing to do, and infinite if nothing else matters."""
        return self.weight if self.failures.accepts_new_faults else 0

    def would_rather_wait(self) -> bool:
        """If so, it gets a turn only when no other source of small mazes wants one."""
        return False

    def take_turn(self, count: int) -> None:
        """Proposes about `count` small cases, or as much other work."""

    def after_budget(self) -> None:
        """Finishes its work after the budget. It is not called after Ctrl-C."""

    def summary(self) -> SourceSummary:
        is_missed = not self.cases_run and self.share() and not self.settings.only_shrink
        return SourceSummary(not_tried=f"the {self.name} phase" if is_missed else "")

    def submit(self, proposal: Proposal) -> list[Trial]:
        trials = self._submit(self, proposal)
        self.cases_run += len(trials)
        return trials

    def submit_all(self, cases: Sequence[Case], origin: Origin) -> None:
        """Unlike `submit`, it goes on after a case that hits a limit."""
        while cases:
            cases = cases[len(self.submit(Proposal(cases, origin))) :]

    def run_one(self, made: Input | None, recipe: Recipe, limit: Limit = Limit.SHORT) -> list[Trial]:
        """Returns the Trial of one input, or no Trial if the recipe could not make it."""
        return self.submit(Proposal([(made,)] if made else [], Origin(self.name, recipe), limit))


class TaskSource(Source):
    """A source whose turns are tasks, which any worker can run."""

    is_small = True

    def next_task(self, allowance: Allowance) -> SearchTask:
        """The task may have another allowance, but never more cases than the budget has left."""
        raise NotImplementedError

    def record(self, task: SearchTask, result: TaskResult) -> None:
        self.cases_run += result.counts.proposed
