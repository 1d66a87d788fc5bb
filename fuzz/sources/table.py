"""The list of all sources. If two are equally far behind their share, the earlier one gets the turn."""

from collections.abc import Collection

from mazefuzz.fuzz.result import SourceSummary
from mazefuzz.fuzz.sources.cost import CostSource
from mazefuzz.fuzz.sources.exhaustive import ExhaustiveSource
from mazefuzz.fuzz.sources.extremes import ExtremeSource
from mazefuzz.fuzz.sources.hypothesis import HypothesisSource
from mazefuzz.fuzz.sources.random import RandomSource, SmallerSource
from mazefuzz.fuzz.sources.samples import SampleSource
from mazefuzz.fuzz.sources.saved import CorpusSource
from mazefuzz.fuzz.sources.shrink import ShrinkSource, TimeoutShrinkSource
from mazefuzz.fuzz.sources.source import Source
from mazefuzz.fuzz.sources.undecided import UndecidedSource
from mazefuzz.inputs.errors import InputError

SOURCES: tuple[type[Source], ...] = (
    CorpusSource,
    SampleSource,
    ShrinkSource,
    TimeoutShrinkSource,
    UndecidedSource,
    SmallerSource,
    RandomSource,
    ExhaustiveSource,
    HypothesisSource,
    CostSource,
    ExtremeSource,
)
SEARCHING = tuple(source.name for source in SOURCES if source.is_counted)
"""The names that --source takes. The other sources replay, shrink or decide cases."""


def sources_other_than(chosen: Collection[str]) -> set[str]:
    """Returns the searching sources to leave out. If none is chosen, all are used."""
    if unknown := sorted(set(chosen) - set(SEARCHING)):
        raise InputError(f"unknown source {unknown[0]!r}: the sources are {', '.join(SEARCHING)}")
    return set(SEARCHING) - set(chosen) if chosen else set()


def left_out(without: Collection[str]) -> SourceSummary:
    """Stands for the searching sources that a run does not use."""
    names = [name for name in SEARCHING if name in without]
    return SourceSummary(not_tried=f"the sources {', '.join(names)}" if names else "")
