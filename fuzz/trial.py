"""The data that flows through the core: a Proposal of cases goes in, and a Trial for each case comes out."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from mazefuzz.fuzz.space.extremes import Recipe
from mazefuzz.inputs.assumptions import Assumption
from mazefuzz.maze.input import Case, CaseOrder, case_area, case_order
from mazefuzz.maze.outcome import Answers, Kind, Outcome
from mazefuzz.maze.problem import NO_PATH

TINY_AREA = 50
"""Up to this many cells, a timeout is more likely an endless loop than a slow algorithm."""
_SMALL_AREA = 10_000
EXHAUSTION = (Kind.TIMEOUT, Kind.MEMORY)
"""The failures that come from running out of a resource."""


def is_tiny(case: Case) -> bool:
    if len(case) == 1:  # Nearly all cases are, and this runs for each.
        return case[0].area <= TINY_AREA
    return case_area(case) <= TINY_AREA * len(case)


def may_be_fixed(case: Case, kind: Kind | None) -> bool:
    """Whether the failure shows quickly and surely enough to try hundreds of edits on it."""
    return kind != Kind.FLAKY and (
        is_tiny(case) or (kind not in EXHAUSTION and case_area(case) <= _SMALL_AREA)
    )


class Limit(Enum):
    """How long to wait for a case. `evaluation/timeouts.py` turns it into seconds."""

    SHORT = auto()
    """Several times what the solver usually takes, and a case that overruns is retried."""
    MEASURE = auto()
    """The same, but with no retry, and on the fast path at any size."""
    FULL = auto()
    """The problem's limit in a fresh process, but cut off at the end of the budget."""
    FINAL = auto()
    """The problem's limit in a fresh process, even past the end of the budget."""
    WITH_MARGIN = auto()
    """Several times the limit, so that a shrunk timeout still times out when the user repeats it."""


class Origin(NamedTuple):
    """Where a case came from."""

    source: str
    recipe: Recipe | None = None
    """It makes the same kind of maze at another size."""
    original: Case = ()
    """The case from which this one was shrunk, if any."""


class Proposal(NamedTuple):
    cases: Sequence[Case]
    origin: Origin
    limit: Limit = Limit.SHORT
    fresh: bool = False
    """Each case gets a new process, and the fast path is not used."""


class Verdict(Enum):
    PASSED = auto()
    FAILED = auto()
    UNDECIDED = auto()
    """It was stopped before the full limit, or is too close to a limit to call. It is never a finding."""
    UNKNOWN = auto()
    """Not run, since nothing knows the right answer: the reference crashed, or was too slow."""
    ILLEGAL = auto()
    """Not run, since the validator refuses it."""


class Fault(NamedTuple):
    """Two failures with the same fault are one finding."""

    kind: Kind
    variant: str = ""
    shared: bool = False
    """The solver that this one is compared against fails on the maze too."""
    assumes: tuple[Assumption, ...] = ()
    """The assumptions that the input breaks. With any, the failure is only a question."""

    @property
    def label(self) -> str:
        return f"{self.kind} ({self.variant})" if self.variant else str(self.kind)

    @property
    def labels(self) -> tuple[str, ...]:
        """The names by which a user can expect it."""
        return self.kind, f"{self.kind}:{self.variant}"


class Trial(NamedTuple):
    case: Case
    origin: Origin
    expected: Answers
    outcome: Outcome
    fresh: bool
    verdict: Verdict
    fault: Fault | None = None
    """It is set only if the case failed."""
    suspected: Fault | None = None
    """For an undecided case that took unusually long: the fault that the full limit may show."""
    flakiness: str = ""
    """For a flaky case: a sentence on how often it failed."""

    @classmethod
    def not_run(cls, case: Case, origin: Origin, reason: Verdict) -> "Trial":
        return cls(case=case, origin=origin, expected=(), outcome=Outcome(), fresh=True, verdict=reason)

    @property
    def kind(self) -> Kind | None:
        return self.fault.kind if self.fault else None

    @property
    def assumes(self) -> tuple[Assumption, ...]:
        fault = self.fault or self.suspected
        return fault.assumes if fault else ()

    @property
    def area(self) -> int:
        return case_area(self.case)

    @property
    def order(self) -> CaseOrder:
        return case_order(self.case)

    @property
    def solvable(self) -> bool:
        """It is true unless the rules say that there is no path."""
        return NO_PATH not in self.expected or not self.case[0].problem.has_rules

    @property
    def was_run(self) -> bool:
        return self.verdict not in (Verdict.UNKNOWN, Verdict.ILLEGAL)

    @property
    def is_big_cost(self) -> bool:
        """Whether it ran out of time or memory on a maze that is not tiny."""
        return self.kind in EXHAUSTION and not is_tiny(self.case)

    @property
    def lineage(self) -> Origin:
        """The origin for a case that is shrunk from this one."""
        return self.origin._replace(original=self.origin.original or self.case)

    def is_smaller_than(self, other: "Trial") -> bool:
        ours, theirs = (len(self.case), self.area), (len(other.case), other.area)
        if ours != theirs:
            return ours < theirs
        return self.order < other.order  # The full order is slow to work out.

    def undecided(self, suspected: Fault | None = None) -> "Trial":
        return self._replace(verdict=Verdict.UNDECIDED, fault=None, suspected=suspected)


def not_passed(trials: Sequence[Trial]) -> list[Trial]:
    """These are few, and most code needs to look only at them."""
    passed = Verdict.PASSED
    return [trial for trial in trials if trial.verdict is not passed]
