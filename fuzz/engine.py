"""The coordinator of a search. Sources take turns, and a turn is run here or sent to a worker as a task."""

import math
import time
from contextlib import nullcontext, suppress

from mazefuzz.fuzz.budget import Budget, BudgetSpent, Clock
from mazefuzz.fuzz.causes import diagnosis
from mazefuzz.fuzz.evaluation.evaluator import Evaluator
from mazefuzz.fuzz.evaluation.oracle import Oracle
from mazefuzz.fuzz.evaluation.timeouts import GRACE
from mazefuzz.fuzz.fields.field_diagnosis import FieldDiagnosis
from mazefuzz.fuzz.mazes.causes.maze_diagnosis import MazeDiagnosis
from mazefuzz.fuzz.mazes.exact_oracle import ExactOracle
from mazefuzz.fuzz.mazes.space import MazeSpace
from mazefuzz.fuzz.parallel.executor import Executor, Pool
from mazefuzz.fuzz.recording.recorder import Recorder
from mazefuzz.fuzz.result import Run
from mazefuzz.fuzz.schedule import Schedule, Turn
from mazefuzz.fuzz.settings import Listener, Settings
from mazefuzz.fuzz.solver import Solver
from mazefuzz.fuzz.sources.shrink import ShrinkSource
from mazefuzz.fuzz.sources.source import Context, Generator, Source, TaskSource
from mazefuzz.fuzz.sources.table import left_out, sources_for
from mazefuzz.fuzz.tasks.task import Allowance, SearchTask, TaskResult
from mazefuzz.fuzz.tasks.worker import Worker
from mazefuzz.fuzz.trial import Limit, Proposal, Trial, may_be_fixed
from mazefuzz.maze.problem import Problem
from mazefuzz.maze.system.gc import few_collections
from mazefuzz.maze.system.jit import around_compiling
from mazefuzz.maze.system.jit_process import compiler

_SECONDS_BEFORE_POOL, _SECONDS_WORTH_A_POOL = 0.1, 1.5
"""Workers take about a second to start, so a short search stays in this process."""
_NEGLIGIBLE_SHARE = 1 / 2000
_COMPILING_SHARE = 0.6
_MOST_STREAMS, _TASKS_PER_STREAM = 16, 8
"""With --cases, up to this many tasks are under way, however many workers there are. It starts with one."""


class Search:
    def __init__(
        self,
        solver: Solver,
        problem: Problem,
        settings: Settings,
        listener: Listener = Listener(),  # noqa: B008 (immutable)
        baseline: Solver | None = None,
        clock: Clock = time.monotonic,
        oracle: Oracle | None = None,
        pool: Pool | None = None,
        generator: Generator | None = None,
    ) -> None:
        """The workers of `pool` must have the same solver, oracle, problem and settings."""
        solver.start()
        oracle = oracle or ExactOracle()
        self._solver, self._settings, self._listener = solver, settings, listener
        self._budget = Budget(settings.budget, settings.cases, clock)
        self._evaluator = Evaluator(solver, oracle, self._budget, baseline)
        worker = Worker(solver, oracle, problem, settings, clock)
        worker.evaluator.auditor.log = self._evaluator.auditor.log  # They share one fast path.
        self._executor: Executor[SearchTask] = Executor(worker, pool, in_order=not self._budget.timed)
        self._space = worker.space
        self._recorder = Recorder(self._space, self._evaluator, listener)
        self._failures, self._summary = self._recorder.failures, self._recorder.summary
        context = Context(
            settings=settings,
            space=self._space,
            solver=solver,
            oracle=oracle,
            budget=self._budget,
            timeouts=self._evaluator.timeouts,
            failures=self._failures,
            generator=generator,
        )
        self._sources = [source(context, self._submit) for source in sources_for(problem, settings.without)]
        self._schedule = Schedule(self._sources, self._budget)
        self._turn_of: dict[int, Turn] = {}
        """For each task that is under way, by its id."""
        self._tasks_made = 0
        self._turn_is_new = False
        self._fix_share: float | None = None

    def run(self) -> Run:
        self._budget.reset_clock()
        with few_collections(), around_compiling(self._budget.paused):
            return self._search_and_explain()

    def _search_and_explain(self) -> Run:
        interrupted = False
        try:
            self._search()
        except KeyboardInterrupt:
            interrupted = True
        kind = MazeDiagnosis if isinstance(self._space, MazeSpace) else FieldDiagnosis
        causes = kind(self._space, self._evaluator, self._recorder.evidence, self._settings)
        try:
            self._failures.finish()
            if self._wants_diagnosis() and not interrupted:
                self._show_progress("looking for the cause")
                causes.run(self._failures.counterexamples)
        except KeyboardInterrupt:
            interrupted = True
        self._summary.record(diagnosis.ORIGIN.source, causes.trials)
        self._summary.lost_tasks = self._executor.lost_tasks
        summaries = [
            *(source.summary() for source in self._sources),
            left_out(self._space.problem, self._settings.without),
        ]
        return self._summary.conclude(summaries, causes, interrupted)

    def _wants_diagnosis(self) -> bool:
        return bool(self._failures.by_fault) and diagnosis.ORIGIN.source not in self._settings.without

    def _show_progress(self, activity: str) -> None:
        self._listener.on_progress(self._summary.progress(activity))

    def _search(self) -> None:
        for source in self._sources:
            source.before_budget()
        self._failures.confirm_pending()
        self._budget.start()
        self._react_to_findings()
        while self._has_time():
            with self._budget.paused() if self._is_shrinking_in_plain_python() else nullcontext():
                if not self._take_next_turn():
                    break
            self._react_to_findings()
        seconds = max(0.0, self._budget.seconds_left()) + self._budget.seconds(GRACE / 2)
        self._collect(keep=0, seconds=seconds)
        self._show_progress("confirming")
        for source in self._sources:
            source.after_budget()

    def _take_next_turn(self) -> bool:
        """Returns False if there is nothing left to do."""
        executor = self._executor
        if self._is_worth_a_pool():
            executor.start_pool()
        is_exhausted = self._recorder.proof.is_exhausted(self._space)
        while self._budget.timed and executor.pending < executor.capacity:
            if not (turn := self._schedule.next(is_exhausted, workers=executor.width)):
                break
            self._start_task(turn)

        turn = self._schedule.next(is_exhausted, only_small=self._should_spare_the_compiler())
        if turn is None:
            is_waiting = executor.pending > 0
            self._collect(keep=max(0, executor.pending - 1), seconds=self._budget.seconds_left())
            return is_waiting
        self._show_progress(turn.source.name)
        if isinstance(turn.source, TaskSource):
            self._start_task(turn)
        else:
            self._take_own_turn(turn)
        self._collect(keep=self._tasks_to_keep_under_way())
        return True

    def _should_spare_the_compiler(self) -> bool:
        """A big maze would have to wait for machine code, and a worker would compete for the core."""
        return self._budget.timed and self._budget.done() < _COMPILING_SHARE and compiler().is_busy

    def _is_shrinking_in_plain_python(self) -> bool:
        """Shrinking without machine code is slow. If it counted, a first run would report a large input."""
        shrinkers = (source for source in self._sources if isinstance(source, ShrinkSource))
        return compiler().is_busy and any(source.share() for source in shrinkers)

    def _is_worth_a_pool(self) -> bool:
        elapsed, done = self._budget.elapsed(), self._budget.done()
        seconds_to_go = elapsed * (1 - done) / done if done else math.inf
        is_long = elapsed > _SECONDS_BEFORE_POOL and seconds_to_go > _SECONDS_WORTH_A_POOL
        return is_long and self._failures.accepts_new_faults and not self._should_spare_the_compiler()

    def _tasks_to_keep_under_way(self) -> int:
        """With --cases this must not depend on the workers, so that the run is the same on any number."""
        if self._budget.timed:
            return self._executor.capacity
        return min(_MOST_STREAMS, self._tasks_made // _TASKS_PER_STREAM)

    def _take_own_turn(self, turn: Turn) -> None:
        started, cases_before, self._turn_is_new = self._budget.spent(), turn.source.cases_run, False
        with suppress(BudgetSpent):
            turn.source.take_turn(turn.cases)
            self._failures.confirm_pending()
        spent, cases = self._budget.spent() - started, turn.source.cases_run - cases_before
        self._schedule.finish(turn, spent, cases, self._turn_is_new)

    def _start_task(self, turn: Turn) -> None:
        assert isinstance(turn.source, TaskSource)
        seconds_left = self._budget.seconds_left()
        allowance = Allowance(
            cases=turn.cases,
            seconds=min(2 * turn.seconds, max(0.0, seconds_left) / 2),
            budget_left=seconds_left,
            fast_path=self._solver.fast_path,
            usual_seconds=dict(self._evaluator.timeouts.usual),
            size_chances=self._recorder.size_costs.chances(self._budget.share(_NEGLIGIBLE_SHARE)),
            known_faults=frozenset(fault._replace(shared=False) for fault in self._failures.by_fault),
        )
        task = turn.source.next_task(allowance)
        if turn.source.is_counted:
            self._budget.count(cases=task.allowance.cases)  # `_record` gives back those that were not run.
        self._turn_of[id(task)] = turn
        self._tasks_made += 1
        self._executor.submit(task)

    def _collect(self, keep: int, seconds: float = math.inf) -> None:
        for task, result in self._executor.collect(keep, seconds):
            self._record(task, result)

    def _record(self, task: SearchTask, result: TaskResult) -> None:
        turn, cases = self._turn_of.pop(id(task)), result.counts.proposed
        assert isinstance(turn.source, TaskSource)
        least = 0 if result.covered else 1  # Otherwise empty tasks could repeat for ever.
        not_run = task.allowance.cases - max(least, min(cases, task.allowance.cases))
        self._budget.count(cases=-not_run if turn.source.is_counted else 0, effort=result.spent)
        is_new = self._recorder.record_result(task.source, result)
        turn.source.record(task, result)
        self._schedule.finish(turn, result.spent, cases, is_new)
        if result.interrupted:
            raise KeyboardInterrupt
        self._failures.confirm_pending()

    def _react_to_findings(self) -> None:
        failures, settings = self._failures, self._settings
        findings = [
            failure.counterexample
            for fault, failure in failures.by_fault.items()
            if not (fault.shared or fault.assumes)
        ]
        if self._budget.timed and failures.by_fault:
            for_the_cause = diagnosis.SHARE if self._wants_diagnosis() else 0
            self._budget.set_aside(for_the_cause + self._share_for_a_fix(findings))
        fails_fast = settings.fail_fast and findings
        if fails_fast and failures.accepts_new_faults:
            self._budget.shorten(settings.fix.share_for_shrinking)
        if fails_fast or settings.only_shrink or failures.is_full:
            failures.accepts_new_faults = False

    def _share_for_a_fix(self, findings: list[Trial]) -> float:
        """The first small finding sets it. It is smaller for a late finding, to leave time to shrink."""
        policy = self._settings.fix
        if not findings:
            return policy.share_for_a_question
        is_wanted = not self._settings.fail_fast and any(
            may_be_fixed(each.case, each.kind) for each in findings
        )
        if is_wanted and self._fix_share is None:
            left = self._budget.seconds_left() / self._budget.seconds(1)
            self._fix_share = max(0.0, min(policy.share, left - policy.share_for_shrinking - diagnosis.SHARE))
        return self._fix_share or 0.0

    def _has_time(self) -> bool:
        if not (self._summary.counts.proposed or self._tasks_made or self._settings.only_shrink):
            return True  # However short the budget is, one case runs.
        return (
            not self._budget.is_spent() and self._budget.seconds_left() > self._failures.seconds_to_finish()
        )

    def _submit(self, source: Source, proposal: Proposal) -> list[Trial]:
        """Runs the cases of a source that takes its turns in this process."""
        budget = self._budget
        cases = proposal.cases[: budget.cases_left()] if source.is_counted else proposal.cases
        is_too_late = budget.is_spent() and self._summary.counts.proposed and proposal.limit != Limit.FINAL
        if proposal.cases and (is_too_late or not cases):
            raise BudgetSpent
        if proposal.limit in (Limit.FINAL, Limit.WITH_MARGIN):
            self._executor.wait_until_idle(budget.seconds(GRACE))
        trials = self._evaluator.run(proposal._replace(cases=cases)) if cases else []
        budget.count(cases=len(trials) if source.is_counted else 0)
        self._turn_is_new |= self._recorder.record_trials(source.name, trials)
        return trials
