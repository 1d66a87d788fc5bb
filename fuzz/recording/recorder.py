"""Passes what the search has run to everything that keeps a record of it."""

from mazefuzz.fuzz.causes.evidence import Evidence
from mazefuzz.fuzz.evaluation.evaluator import Evaluator
from mazefuzz.fuzz.failures import Failures
from mazefuzz.fuzz.proof import Proof
from mazefuzz.fuzz.recording.novelty import Novelty
from mazefuzz.fuzz.recording.summary import Summary
from mazefuzz.fuzz.settings import Listener
from mazefuzz.fuzz.space.space import Space
from mazefuzz.fuzz.tasks.size_costs import SizeCosts
from mazefuzz.fuzz.tasks.task import TaskResult
from mazefuzz.fuzz.trial import Trial
from mazefuzz.maze.input import Case, with_problem

_RETRY_SECONDS = 1.0


class Recorder:
    def __init__(self, space: Space, evaluator: Evaluator, listener: Listener) -> None:
        self.failures = Failures(evaluator, listener.on_counterexample)
        self.proof = Proof(space.problem, evaluator.solver)
        self.evidence = Evidence()
        self.size_costs = SizeCosts()
        self.summary = Summary(space, evaluator, self.failures, self.proof)
        self._problem = space.problem
        self._evaluator = evaluator
        self._novelty = Novelty()
        self._unanswered: set[Case] = set()

    def record_trials(self, source: str, trials: list[Trial]) -> bool:
        """Records Trials of the coordinator's own Evaluator. Returns whether they show something new."""
        self.summary.record(source, trials)
        return self._record(trials)

    def record_result(self, source: str, result: TaskResult) -> bool:
        """Returns whether it shows something new."""
        evaluator = self._evaluator
        if result.why_no_fast_path and evaluator.solver.fast_path:
            evaluator.solver.drop_fast_path(result.why_no_fast_path)
        self.summary.add(source, result.counts)
        self.size_costs.add(result.size_costs)
        self.summary.audited_in_tasks += result.audited
        evaluator.timeouts.usual.update(result.usual_seconds)
        self._repeat_unanswered(result.unanswered)
        suspects = evaluator.adopt(self._with_our_problem(result.suspects))
        # Confirmed failures go first. A smaller case that fails only on the fast path would displace them.
        confirmed = [trial for trial in suspects if trial.fresh]
        unconfirmed = [trial for trial in suspects if not trial.fresh]
        parts = self._with_our_problem(result.passes), confirmed, unconfirmed
        are_new = [self._record(part) for part in parts]
        # This comes last, so that Ctrl-C cannot leave a shard covered while its failures are unknown.
        for part in result.covered:
            self.proof.cover(part)
        return any(are_new)

    def _record(self, trials: list[Trial]) -> bool:
        self.proof.record(trials)
        self.evidence.record(trials)
        self.failures.record(trials)
        return self._novelty.is_new(trials)

    def _repeat_unanswered(self, cases: list[Case]) -> None:
        """Our own oracle writes the notes and errors, so it must meet what a worker's oracle has met."""
        oracle = self._evaluator.oracle
        for case in cases:
            case = with_problem(case, self._problem)
            if case not in self._unanswered and case not in oracle.unanswered():
                oracle.can_judge(case, _RETRY_SECONDS)
            self._unanswered.add(case)

    def _with_our_problem(self, trials: list[Trial]) -> list[Trial]:
        """Mazes from another process come with a copy of the Problem, which is slow to compare."""
        if not trials or trials[0].case[0].problem is self._problem:
            return trials
        return [
            trial._replace(
                case=with_problem(trial.case, self._problem),
                origin=trial.origin._replace(original=with_problem(trial.origin.original, self._problem)),
            )
            for trial in trials
        ]
