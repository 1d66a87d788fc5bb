"""Gives the next turn to the source that is furthest behind its share of the budget."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mazefuzz.fuzz.budget import Budget
from mazefuzz.fuzz.sources.source import Source, TaskSource

_TURN_SECONDS, _TURN_SHARE = 0.05, 0.02
_REMOTE_TURNS = 5
"""A task for another process is at least this many turns long, so that sending it costs little."""
_TASKS_PER_SECOND, _LONGEST_TASK_SHARE = 20, 0.2
"""Dask spends milliseconds on each task, so many workers get longer ones."""
_LARGEST_BATCH, _BATCH_GROWTH = 4096, 4
_LARGEST_COUNTED_BATCH, _COUNTED_TURNS = 64, 200
"""With --cases a batch is at most this large, unless that would make more than this many turns."""
_FIRST_CASES, _FIRST_SHARE, _FIRST_EFFORT = 400, 0.08, 30
"""At the start only small mazes run, for this many cases or this share of the budget."""
_LEAD_SECONDS, _LEAD_SHARE = 1.0, 0.25
"""After that, big mazes may get this far ahead of the small ones."""
_LARGEST_WEIGHT = 10
_UNCOUNTED_SHARE = 0.4
"""With --cases, the effort that each source may spend whose cases are not counted."""
_YIELD_MEMORY = 0.8


class Turn(NamedTuple):
    source: Source
    cases: int
    """About as many as the source runs in `seconds`."""
    seconds: float


@dataclass
class _Account:
    spent: float = 0.0
    weighted: float = 0.0
    """The sum of its turns, each divided by its weight at the time. The source with the least goes next."""
    weight: float = 1.0
    """The last weight above 0."""
    batch_size: int = 1
    longest_recent_turn: float = 0.0
    recent_yield: float = 1.0
    """From 0 to 1: how many of its recent turns showed something new."""


class Schedule:
    def __init__(self, sources: Sequence[Source], budget: Budget) -> None:
        self._budget = budget
        self._accounts = {source: _Account() for source in sources}
        self._weights: dict[Source, float] = {}
        """Of the sources that have work to do."""
        self._largest_counted_batch = max(_LARGEST_COUNTED_BATCH, budget.cases_left() // _COUNTED_TURNS)

    def next(self, is_exhausted: bool, workers: int = 0, only_small: bool = False) -> Turn | None:
        """Starts a turn, or returns None if no source has work. Every turn must be passed to `finish`.

        `is_exhausted` means that every input was run. If the turn is for one of some `workers`,
        it goes to a source that makes tasks.
        """
        self._update_weights(is_exhausted)
        ready = [source for source in self._weights if isinstance(source, TaskSource) or not workers]
        if math.inf in self._weights.values():
            ready = [source for source in ready if self._weights[source] == math.inf or not source.is_counted]
        elif self._small_mazes_are_behind():
            ready = [source for source in ready if source.is_small] or ready
        elif only_small or self._is_head_start():
            ready = [source for source in ready if source.is_small or not source.is_counted] or ready
        source = min(ready, key=self._priority, default=None)
        if source is None:
            return None
        turn = self._plan(source, self._turns_in_a_task(workers) if workers else 1)
        self._charge(source, self._expected_cost(turn))  # Otherwise it would get every idle worker.
        return turn

    def finish(self, turn: Turn, spent: float, cases: int, is_new: bool) -> None:
        """`spent` is in the budget's unit. `is_new` means that the turn showed something new."""
        account = self._accounts[turn.source]
        spent = max(spent, 1e-6 if self._budget.timed else 1)
        self._charge(turn.source, spent - self._expected_cost(turn))
        account.longest_recent_turn = max(spent, 0.8 * account.longest_recent_turn)
        account.recent_yield = _YIELD_MEMORY * account.recent_yield + (1 - _YIELD_MEMORY) * is_new
        if self._budget.timed:
            wanted = int(cases * self._turn_seconds() / spent)
            account.batch_size = max(1, min(wanted, _BATCH_GROWTH * account.batch_size, _LARGEST_BATCH))
        else:
            account.batch_size = min(2 * account.batch_size, self._largest_counted_batch)

    def _turn_seconds(self) -> float:
        return min(_TURN_SECONDS, self._budget.share(_TURN_SHARE))

    def _turns_in_a_task(self, workers: int) -> int:
        seconds = min(workers / _TASKS_PER_SECOND, self._budget.share(_LONGEST_TASK_SHARE))
        return max(_REMOTE_TURNS, int(seconds / self._turn_seconds()))

    def _plan(self, source: Source, turns: int) -> Turn:
        batch_size = self._accounts[source].batch_size
        if not self._budget.timed:
            cases = min(batch_size, self._budget.cases_left()) if source.is_counted else batch_size
            return Turn(source, cases, math.inf)
        return Turn(source, turns * batch_size, turns * self._turn_seconds())

    def _expected_cost(self, turn: Turn) -> float:
        return turn.seconds if self._budget.timed else turn.cases

    def _charge(self, source: Source, cost: float) -> None:
        account = self._accounts[source]
        account.spent += cost
        account.weighted += cost / min(account.weight, _LARGEST_WEIGHT)

    def _update_weights(self, is_exhausted: bool) -> None:
        allowed = [source for source in self._accounts if self._is_allowed(source, is_exhausted)]
        weights = {source: weight for source in allowed if (weight := self._weight(source))}
        eager = {source: weight for source, weight in weights.items() if not source.would_rather_wait()}
        if any(source.is_counted and source.is_small for source in eager):
            weights = eager
        # A source that had nothing to do starts level with the others. It does not catch up.
        still_active = weights.keys() & self._weights.keys()
        level = min((self._accounts[source].weighted for source in still_active), default=0)
        for source, weight in weights.items():
            account = self._accounts[source]
            account.weight = weight
            if source not in still_active:
                account.weighted = max(account.weighted, level)
        self._weights = weights

    def _weight(self, source: Source) -> float:
        """A searching source whose turns show nothing new falls to half of its weight."""
        if not source.is_counted:
            return source.share()
        return source.share() * (1 + self._accounts[source].recent_yield) / 2

    def _priority(self, source: Source) -> float:
        """A turn with big mazes is never short, so it counts in advance, and a higher weight goes first."""
        next_turn = 0 if source.is_small else _TURN_SECONDS / self._weights[source]
        return self._accounts[source].weighted + next_turn

    def _is_allowed(self, source: Source, is_exhausted: bool) -> bool:
        account = self._accounts[source]
        if not source.is_counted:
            return self._budget.timed or account.spent < self._budget.share(_UNCOUNTED_SHARE)
        fits = source.is_small or account.longest_recent_turn < self._budget.seconds_left()
        has_inputs = not (is_exhausted and source.stays_in_the_space)
        return has_inputs and fits and self._budget.cases_left() > 0

    def _spent_by(self, is_small: bool) -> float:
        return sum(account.spent for source, account in self._accounts.items() if source.is_small == is_small)

    def _is_head_start(self) -> bool:
        spent = self._spent_by(is_small=True)
        if not self._budget.timed:
            return spent < _FIRST_EFFORT
        return self._budget.cases_run < _FIRST_CASES and spent < self._budget.share(_FIRST_SHARE)

    def _small_mazes_are_behind(self) -> bool:
        allowed_lead = min(_LEAD_SECONDS, self._budget.share(_LEAD_SHARE))
        lead = self._spent_by(is_small=False) - self._spent_by(is_small=True)
        return self._budget.timed and lead > allowed_lead
