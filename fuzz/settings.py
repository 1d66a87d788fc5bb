"""The settings of a run, and the callbacks that follow its progress."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mazefuzz.fuzz.trial import Trial
from mazefuzz.inputs.size import Size
from mazefuzz.maze.input import Case

DEFAULT_BUDGET = 20.0


class FixPolicy(NamedTuple):
    """What a run spends on a fix. The numbers are shares of the budget."""

    share: float = 0.0
    """The most that a fix gets."""
    share_for_a_question: float = 0.0
    """What the search leaves for a fix while it has found only questions."""
    share_for_shrinking: float = 0.2
    """With `fail_fast`, the search ends this long after its first finding."""
    is_required: bool = False
    """The user asked for a fix, so it is tried for any finding, and the report says why there is none."""


NO_FIX = FixPolicy()
FIX_IF_QUICK = FixPolicy(share=1 / 3)
FIX_REQUIRED = FixPolicy(share=1, share_for_a_question=0.55, share_for_shrinking=0.06, is_required=True)


@dataclass(frozen=True, kw_only=True)
class Settings:
    seed: int
    budget: float = DEFAULT_BUDGET
    cases: int | None = None
    max_size: Size | None = None
    fail_fast: bool = False
    saved: Sequence[Case] = ()
    only_shrink: bool = False
    """The run shrinks the failures of the saved cases, and looks for nothing else."""
    without: Collection[str] = ()
    """The names of sources to leave out."""
    fix: FixPolicy = NO_FIX


class Progress(NamedTuple):
    activity: str
    done: float
    """From 0 to 1."""
    cases: int
    smallest: int = 0
    """The least area among the findings."""


class Listener(NamedTuple):
    on_progress: Callable[[Progress], None] = lambda _: None
    on_counterexample: Callable[[Trial], None] = lambda _: None
    """It is called at once with each confirmed case that is the smallest of its fault so far."""
