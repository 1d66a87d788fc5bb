"""Whose turn it is: the source that is furthest behind its share."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from mazefuzz.fuzz.budget import Budget, BudgetSpent
from mazefuzz.fuzz.sources.source import Source

_TURN_SECONDS = 0.05
_LARGEST_BATCH, _LARGEST_COUNTED_BATCH = 2048, 64
_FIRST_SECONDS, _FIRST_EFFORT = 0.12, 30
"""Small mazes have the start to themselves for this long."""
_LEAD_SECONDS, _LEAD_SHARE = 1.0, 0.25
"""After that the big ones may get this far ahead of them, and no further."""
_LARGEST_SHARE = 10
_ALLOWANCE = 0.4
"""With a number of cases, for each source that does not count towards it."""


@dataclass
class _Account:
    spent: float = 0.0
    turn_order: float = 0.0
    """What it has spent, over its share at the time. The lowest goes next."""
    batch: int = 1
    long_turn: float = 0.0


class Schedule:
    def __init__(self, sources: Sequence[Source], budget: Budget) -> None:
        self._budget = budget
        self._accounts = {source: _Account() for source in sources}
        self._shares: dict[Source, float] = {}

    def next(self, is_exhausted: bool) -> Source | None:
        """None when no source has anything left that it may do."""
        counted_out = is_exhausted or self._budget.cases_left() <= 0
        allowed = [source for source in self._accounts if self._is_allowed(source, counted_out)]
        shares = {source: share for source in allowed if (share := source.share())}
        # A source that wakes up starts level with the others, and does not catch up on its sleep.
        level = min((self._accounts[each].turn_order for each in shares if each in self._shares), default=0)
        for source in shares.keys() - self._shares.keys():
            self._accounts[source].turn_order = max(self._accounts[source].turn_order, level)
        self._shares = shares
        ready = list(shares)
        if math.inf in shares.values():
            ready = [source for source in ready if shares[source] == math.inf or not source.is_counted]
        elif self._small_is_due():
            ready = [source for source in ready if source.is_small] or ready
        return min(ready, key=self._end_of_next_turn, default=None)

    @contextmanager
    def turn(self, source: Source) -> Iterator[int]:
        """Gives the size of batch that takes the source about a twentieth of a second."""
        account, started = self._accounts[source], self._budget.spent()
        with suppress(BudgetSpent):
            yield account.batch
        spent = self._budget.spent() - started
        if self._budget.timed:
            wanted = int(account.batch * min(_TURN_SECONDS, self._budget.share(0.02)) / max(spent, 1e-6))
            account.batch = max(1, min(wanted, 8 * account.batch, _LARGEST_BATCH))
        else:
            spent, account.batch = max(1, spent), min(2 * account.batch, _LARGEST_COUNTED_BATCH)
        account.spent += spent
        account.turn_order += max(spent, 1e-6) / min(self._shares[source], _LARGEST_SHARE)
        account.long_turn = max(spent, 0.8 * account.long_turn)

    def _end_of_next_turn(self, source: Source) -> float:
        """A big source's turn is never short, so of two that are level the weightier goes first."""
        coming = 0 if source.is_small else _TURN_SECONDS / self._shares[source]
        return self._accounts[source].turn_order + coming

    def _is_allowed(self, source: Source, counted_out: bool) -> bool:
        account = self._accounts[source]
        if not source.is_counted:
            return self._budget.timed or account.spent < self._budget.share(_ALLOWANCE)
        return not counted_out and (source.is_small or account.long_turn < self._budget.seconds_left())

    def _small_is_due(self) -> bool:
        small = sum(account.spent for source, account in self._accounts.items() if source.is_small)
        big = sum(account.spent for source, account in self._accounts.items() if not source.is_small)
        if not self._budget.timed:
            return small < _FIRST_EFFORT
        first = min(_FIRST_SECONDS, self._budget.share(0.1))
        return small < first or big > small + min(_LEAD_SECONDS, self._budget.share(_LEAD_SHARE))
