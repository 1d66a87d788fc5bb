"""The counts of a sweep, or of one of its shards."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from mazefuzz.fuzz.result import Census
from mazefuzz.fuzz.trial import Fault
from mazefuzz.inputs.size import Extent
from mazefuzz.maze.input import Case, Input, case_order


@dataclass
class Tally:
    """Tallies add up to the same in any order."""

    census: dict[Extent, Census] = field(default_factory=dict)
    smallest: dict[Fault, Input] = field(default_factory=dict)
    grids: int = 0
    """The number of grids gone through. At the end it must equal the closed formula."""
    cut_short: int = 0
    """Timeouts that were counted without the full limit. Only a checkpoint of release 189c891 has any."""
    fell_back: list[str] = field(default_factory=list)
    """Why a fast path was dropped. Such a tally is not added, except in a checkpoint of format 1."""
    audited: int = 0
    unknown: int = 0
    """Inputs on which the reference gave no answer. They are in no census."""
    undecided: int = 0
    """Inputs that were too close to call even under the full limit, as at the edge of a tolerance."""
    sequences: list[Case] = field(default_factory=list)
    """Sequences of calls that fail, though each call passes by itself. They are in no census either."""

    def counterexample(self, fault: Fault, given: Input) -> None:
        known = self.smallest.setdefault(fault, given)
        if case_order((given,)) < case_order((known,)):
            self.smallest[fault] = given

    def __add__(self, other: "Tally") -> "Tally":
        total = replace(self, census=dict(self.census), smallest=dict(self.smallest))
        total.grids += other.grids
        total.unknown += other.unknown
        total.undecided += other.undecided
        total.audited += other.audited
        for size, census in other.census.items():
            total.census[size] = total_census([self.census.get(size, Census()), census])
        for fault, given in other.smallest.items():
            total.counterexample(fault, given)
        return total


def total_census(parts: Sequence[Census]) -> Census:
    failures: Counter[str] = Counter()
    claims: Counter[str] = Counter()
    for part in parts:
        failures.update(part.failures)
        claims.update(part.claims)
    return Census(
        mazes=sum(part.mazes for part in parts),
        unsolvable=sum(part.unsolvable for part in parts),
        answer_sum=sum(part.answer_sum for part in parts),
        failures=dict(sorted(failures.items())),
        claims=dict(sorted(claims.items())),
    )
