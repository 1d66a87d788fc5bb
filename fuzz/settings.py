"""The settings of a run, and the callbacks that follow its progress."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mazefuzz.fuzz.trial import Trial
from mazefuzz.inputs.size import Size
from mazefuzz.maze.input import Case


@dataclass(frozen=True, kw_only=True)
class Settings:
    seed: int
    budget: float = 20.0
    cases: int | None = None
    max_size: Size | None = None
    fail_fast: bool = False
    saved: Sequence[Case] = ()
    only_shrink: bool = False
    """The run shrinks the failures of the saved cases, and looks for nothing else."""
    without: Collection[str] = ()
    """The names of sources to leave out."""
    fix_share: float = 0.0
    """The most of the budget that is left for finding a fix, once there is a small finding."""

    @property
    def is_for_a_fix(self) -> bool:
        return self.fix_share == 1


class Progress(NamedTuple):
    activity: str
    done: float
    """From 0 to 1."""
    cases: int
    findings: int
    smallest: int = 0
    """The least area among the findings."""


class Listener(NamedTuple):
    on_progress: Callable[[Progress], None] = lambda _: None
    on_counterexample: Callable[[Trial], None] = lambda _: None
    """It is called at once with each confirmed case that is the smallest of its fault so far."""
