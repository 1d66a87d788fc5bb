"""What the tasks of a search or a sweep run on. The coordinator has one Worker, and so has each process."""

import time

from mazefuzz.fuzz.budget import Budget, Clock
from mazefuzz.fuzz.evaluation.evaluator import Evaluator
from mazefuzz.fuzz.evaluation.oracle import Oracle
from mazefuzz.fuzz.settings import Settings
from mazefuzz.fuzz.solver import Solver
from mazefuzz.fuzz.space_table import space_of
from mazefuzz.fuzz.trial import Fault, Trial
from mazefuzz.maze.problem import Problem


class Worker:
    def __init__(
        self,
        solver: Solver,
        oracle: Oracle,
        problem: Problem,
        settings: Settings,
        clock: Clock = time.monotonic,
    ) -> None:
        self.solver = solver
        self.oracle = oracle
        self.problem = problem
        self.space = space_of(problem, settings.max_size or solver.largest)
        self.budget = Budget(settings.budget, settings.cases, clock)
        self.evaluator = Evaluator(solver, oracle, self.budget, has_overtime=False)
        self._confirmed: set[Fault] = set()

    def confirm_if_new(self, trial: Trial, runs: int) -> Trial:
        """Confirms the first failure of each fault here, since it may depend on earlier cases here."""
        if trial.fault is None or trial.fault in self._confirmed:
            return trial
        self._confirmed.add(trial.fault)
        return self.evaluator.confirmer.confirm(trial, runs)
