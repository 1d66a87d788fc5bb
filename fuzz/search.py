"""The main loop: the phases take turns, each in proportion to its share of the budget."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mazefuzz.fuzz.budget import Budget
from mazefuzz.fuzz.building.sizes import Sizes
from mazefuzz.fuzz.investigation import Investigation
from mazefuzz.fuzz.phases.closer import Closer
from mazefuzz.fuzz.phases.cost import Cost
from mazefuzz.fuzz.phases.exhaustive import Exhaustive
from mazefuzz.fuzz.phases.extremes import Extremes
from mazefuzz.fuzz.phases.hypothesis_rounds import HypothesisRounds
from mazefuzz.fuzz.phases.mutation import Mutation
from mazefuzz.fuzz.phases.phase import Phase
from mazefuzz.fuzz.phases.sampling import Dense, Shaped
from mazefuzz.fuzz.phases.scout import Scout
from mazefuzz.fuzz.phases.sequences import Sequences
from mazefuzz.fuzz.phases.shrinking import Shrinking
from mazefuzz.fuzz.result import Run
from mazefuzz.fuzz.solver import BUILTINS, Solver
from mazefuzz.fuzz.warm_up import warm_up
from mazefuzz.maze.grid import Case, case_area
from mazefuzz.maze.problem import Problem, Size

PHASES: tuple[type[Phase], ...] = (
    Dense,
    Extremes,
    Mutation,
    Sequences,
    Shaped,
    HypothesisRounds,
    Cost,
    Shrinking,
    Closer,
    Scout,
)
_TURN_SECONDS = 0.05
_LARGEST_BATCH = 2048
_LARGEST_COUNTED_BATCH = 64
_FAIL_FAST_SHARE = 0.2


class Progress(NamedTuple):
    solver: str
    activity: str
    done: float
    """From 0 to 1."""
    cases: int
    findings: int
    smallest: int = 0
    """The least area among the findings."""


Listener = Callable[[Progress], None]


@dataclass(frozen=True, kw_only=True)
class Settings:
    seed: int
    budget: float = 20.0
    cases: int | None = None
    max_size: Size | None = None
    fail_fast: bool = False
    only_shrink: bool = False
    """Reduce what the corpus shows, and look for nothing else."""
    without: Collection[str] = ()
    """Phases to leave out, for measuring what each adds."""


def search(
    solver: Solver,
    problem: Problem,
    settings: Settings,
    corpus: Sequence[Case] = (),
    baseline: Solver | None = None,
    listener: Listener = lambda _: None,
) -> Run:
    bound = settings.max_size
    reach = BUILTINS[solver.name].largest if solver.builtin else None
    sizes = Sizes(problem, bound or reach)
    warm_up(solver, sizes)
    investigation = Investigation(solver, sizes, Budget(settings.budget, settings.cases), baseline)
    turns = _Turns(investigation, settings)
    interrupted = False
    try:
        replayed = turns.replay(corpus)
        while phase := turns.choose():
            listener(_progress(investigation, phase.name))
            turns.take(phase)
        listener(_progress(investigation, "confirming"))
    except KeyboardInterrupt:
        interrupted, replayed = True, investigation.coverage.by_phase.get("corpus", 0)
    untried = investigation.coverage.not_tried
    untried += [f"{len(corpus) - replayed} saved mazes"] * (replayed < len(corpus))
    if not investigation.coverage.complete and not settings.only_shrink:
        untried += filter(None, (phase.left_out() for phase in turns.phases))
    if sizes.largest != problem.largest():
        investigation.coverage.bound = sizes.largest
        untried.append(f"mazes beyond {sizes.largest}")
    return investigation.conclude(interrupted)


def _progress(investigation: Investigation, activity: str) -> Progress:
    budget = investigation.budget
    done = budget.searched / budget.cases if budget.cases else budget.elapsed() / budget.share(1)
    areas = [lead.confirmed.trial.area for lead in investigation.ledger.leads.values()]
    name = investigation.solver.name
    return Progress(name, activity, min(1.0, done), budget.searched, len(areas), min(areas, default=0))


class _Turns:
    def __init__(self, investigation: Investigation, settings: Settings) -> None:
        self._investigation = investigation
        self._budget = investigation.budget
        self._settings = settings
        self._exhaustive = Exhaustive(investigation, settings.seed)
        phases = (self._exhaustive, *(phase(investigation, settings.seed) for phase in PHASES))
        self.phases = [phase for phase in phases if phase.name not in settings.without]
        self._spent = dict.fromkeys(self.phases, 0.0)
        self._batch = dict.fromkeys(self.phases, 1)
        self._fast_path = investigation.solver.fast_path
        self._polish_until: float | None = None

    def replay(self, corpus: Sequence[Case]) -> int:
        investigation = self._investigation
        replayed = sum(len(investigation.probe("corpus", [case])) for case in sorted(corpus, key=case_area))
        investigation.ledger.settle()
        investigation.ledger.is_open = not self._settings.only_shrink
        return replayed

    def choose(self) -> Phase | None:
        """The phase that is furthest behind its share, or None when the search is over."""
        investigation, budget, exhaustive = self._investigation, self._budget, self._exhaustive
        over = budget.cases_left() <= 0 or investigation.coverage.complete
        if budget.searched and budget.seconds_left() <= investigation.ledger.seconds_to_close():
            return None
        ready = [phase for phase in self.phases if phase.share() and not (over and phase.name != "shrinking")]
        found = any(not lead.signature.shared for lead in investigation.ledger.leads.values())
        if self._settings.only_shrink or (self._settings.fail_fast and found):
            ready = self._polishing(ready)
        elif exhaustive in ready and exhaustive.can_reach(investigation.sizes.largest.area + 1, float("inf")):
            return exhaustive
        # A phase that wakes up starts level with the others, and does not catch up on its sleep.
        level = min((self._spent[phase] for phase in ready if phase.looks_for_faults), default=0.0)
        for phase in self.phases:
            if phase not in ready:
                self._spent[phase] = max(self._spent[phase], level)
        return min(ready, key=self._spent.__getitem__, default=None)

    def _polishing(self, ready: list[Phase]) -> list[Phase]:
        """Only what makes the findings smaller. With --fail-fast that gets a part of the budget."""
        share = 1.0 if self._settings.only_shrink else _FAIL_FAST_SHARE
        self._polish_until = self._polish_until or self._budget.until(share)
        self._investigation.ledger.is_open = False
        left = self._polish_until - self._budget.clock()
        if left <= 0:
            return []
        proving = (
            [self._exhaustive]
            if self._exhaustive in ready and self._exhaustive.has_proof_in_reach(left)
            else []
        )
        return proving + [phase for phase in ready if not phase.looks_for_faults]

    def take(self, phase: Phase) -> None:
        investigation, budget = self._investigation, self._budget
        share, count = phase.share(), self._batch[phase]
        started, effort = budget.clock(), investigation.effort[phase.name]
        phase.step(count)
        if budget.timed:
            spent = budget.clock() - started
            wanted = int(count * _TURN_SECONDS / max(spent, 1e-6))
            self._batch[phase] = max(1, min(wanted, 4 * count, _LARGEST_BATCH))
        else:
            spent = max(1, investigation.effort[phase.name] - effort)
            self._batch[phase] = min(2 * count, _LARGEST_COUNTED_BATCH)
        self._spent[phase] += spent / (share or phase.weight)
        investigation.ledger.settle(first_only=self._settings.fail_fast)
        if self._fast_path != investigation.solver.fast_path:
            self._fast_path = investigation.solver.fast_path
            self._batch = dict.fromkeys(self.phases, 1)
            investigation.forget_enumeration()
            self._exhaustive.restart()
