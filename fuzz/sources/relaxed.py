"""Proposes inputs that break one of the assumptions from the samples. A failure there is a question."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice

from mazefuzz.fuzz.fields.space import FieldSpace, NoInputError
from mazefuzz.fuzz.result import SourceSummary
from mazefuzz.fuzz.sources.source import Source, TaskSource
from mazefuzz.fuzz.space.swarm import Swarm
from mazefuzz.fuzz.tasks.size_costs import band_of
from mazefuzz.fuzz.tasks.task import Allowance, SearchTask, TaskResult, TaskRun
from mazefuzz.fuzz.trial import EXHAUSTION, Origin, Trial
from mazefuzz.inputs.assumptions import Assumption
from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.inputs.plurals import counted
from mazefuzz.maze.input import Case, broken_assumptions

_NARROW_PART = 0.25
"""This much of the budget goes to inputs that keep every assumption, before any is relaxed."""
_GROUP_SIZE, _MOST_DRAWS_PER_CASE, _LARGEST_BATCH = 4, 4, 256
_MOST_EMPTY_TASKS = 3
_MOST_NEARBY, _LARGEST_NEARBY = 40, 256


@dataclass(frozen=True)
class RelaxedTask(SearchTask):
    assumption: Assumption
    seed: int
    number: int
    """How many tasks have had this assumption before."""

    def propose(self, task_run: TaskRun) -> None:
        worker, chances = task_run.worker, self.allowance.size_chances
        wanted = min(self.allowance.cases, _LARGEST_BATCH)
        try:
            space = FieldSpace(worker.problem, worker.space.bound, self.assumption)
            swarm = Swarm(space, SeededChoices(self.seed), lambda area: chances[band_of(area)])
            cases = self._extreme(space)
            for _ in range(_MOST_DRAWS_PER_CASE):
                if len(cases) < wanted:
                    drawn = swarm.draw_cases(wanted, _GROUP_SIZE, allows_sequences=False)
                    cases += [case for case in drawn if self.assumption in broken_assumptions(case)]
        except InputError:
            return  # The other assumptions leave no room for it.
        task_run.run_by_size(cases[:wanted], largest_first=False)

    def _extreme(self, space: FieldSpace) -> list[Case]:
        """Each task has the next of the planned extremes, since random inputs are seldom at a limit."""
        planned = space.extremes.plan()[self.number : self.number + 1]
        made = [space.extremes.recipe(kind, self.seed).make(size) for kind, size in planned]
        return [(each,) for each in made if each and self.assumption in broken_assumptions((each,))]


class RelaxedSource(TaskSource):
    name = "relaxed"
    weight = 1.2
    stays_in_the_space = False

    def prepare(self) -> None:
        self._spent = dict.fromkeys(self.problem.assumptions.relaxable, 0.0)
        self._tasks: Counter[Assumption] = Counter()
        self._empty_tasks: Counter[Assumption] = Counter()

    def share(self) -> float:
        """Once there is a plain finding, a failure here would most likely be the same fault."""
        return super().share() if self._open() and not self.failures.has_plain else 0

    def would_rather_wait(self) -> bool:
        return self.budget.done() < _NARROW_PART

    def next_task(self, allowance: Allowance) -> SearchTask:
        assumption = min(self._open(), key=lambda each: (self._spent[each], self._tasks[each]))
        self._tasks[assumption] += 1
        return RelaxedTask(self.name, allowance, assumption, self.choices.seed(), self._tasks[assumption] - 1)

    def record(self, task: SearchTask, result: TaskResult) -> None:
        super().record(task, result)
        assert isinstance(task, RelaxedTask)
        self._spent[task.assumption] += result.spent
        if result.counts.proposed:
            del self._empty_tasks[task.assumption]
        elif task.allowance.cases >= _GROUP_SIZE:
            self._empty_tasks[task.assumption] += 1

    def summary(self) -> SourceSummary:
        left = sum(not self._tasks[each] for each in self._open()) if self.share() else 0
        is_missed = left and not self.settings.only_shrink
        return SourceSummary(not_tried=f"relaxing {counted(left, 'assumption')}" if is_missed else "")

    def _open(self) -> list[Assumption]:
        """Those that have no question yet. A question also stands for the weaker rungs of its ladder."""
        asked = [assumption for fault in self.failures.by_fault for assumption in fault.assumes]
        return [
            each
            for each in self._spent
            if self._empty_tasks[each] < _MOST_EMPTY_TASKS
            and not any(other.is_dropped_with(each) for other in asked)
        ]


class NearbySource(Source):
    """Crosses the edge of the assumptions, next to each counterexample.

    A question may have a plain input close by that fails too. A plain finding may shrink further outside.
    """

    name = "nearby"
    weight = 0.5
    is_counted = False

    def prepare(self) -> None:
        self._done: set[Case] = set()

    def share(self) -> float:
        return self.weight if self._left() else 0

    def take_turn(self, count: int) -> None:
        counterexample = self._left()[0]
        self._done.add(counterexample.case)
        cases = self._inside(counterexample) if counterexample.assumes else self._outside(counterexample)
        self.submit_all(cases, Origin(self.name, original=counterexample.lineage.original))

    def summary(self) -> SourceSummary:
        return SourceSummary()

    def _left(self) -> list[Trial]:
        if not self.problem.guesses or self.generator:
            return []
        return [
            trial
            for trial in self.failures.counterexamples
            if trial.case not in self._done and len(trial.case) == 1 and trial.kind not in EXHAUSTION
            if trial.area <= _LARGEST_NEARBY and not (trial.assumes and self.failures.has_plain)
        ]

    def _inside(self, question: Trial) -> list[Case]:
        assert isinstance(self.space, FieldSpace)
        near = (self.space.near(question.case[0], self.choices) for _ in range(_MOST_NEARBY))
        return [(each,) for each in dict.fromkeys(near) if each and (each,) != question.case]

    def _outside(self, plain: Trial) -> list[Case]:
        cases: dict[Case, None] = {}
        for assumption in self.problem.assumptions.relaxable:
            try:
                space = FieldSpace(self.problem, self.space.bound, assumption)
                smaller = space.with_fewer_values(plain.case[0])
            except NoInputError:
                continue
            outside = ((each,) for each in smaller if each.area < plain.area and broken_assumptions((each,)))
            cases |= dict.fromkeys(islice(outside, _MOST_NEARBY))
        return list(cases)
