"""The list of all sources. If two are equally far behind their share, the earlier one gets the turn."""

from collections.abc import Collection

from mazefuzz.fuzz.result import SourceSummary
from mazefuzz.fuzz.sources.cost import CostSource
from mazefuzz.fuzz.sources.exhaustive import ExhaustiveSource
from mazefuzz.fuzz.sources.extremes import ExtremeSource
from mazefuzz.fuzz.sources.generator import GeneratorSource
from mazefuzz.fuzz.sources.hypothesis import HypothesisSource
from mazefuzz.fuzz.sources.random import RandomSource, SmallerSource
from mazefuzz.fuzz.sources.relaxed import NearbySource, RelaxedSource
from mazefuzz.fuzz.sources.samples import SampleSource
from mazefuzz.fuzz.sources.saved import CorpusSource
from mazefuzz.fuzz.sources.shrink import ShrinkSource, TimeoutShrinkSource
from mazefuzz.fuzz.sources.source import Source
from mazefuzz.fuzz.sources.undecided import UndecidedSource
from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.problem import Problem

SOURCES: tuple[type[Source], ...] = (
    CorpusSource,
    SampleSource,
    ShrinkSource,
    TimeoutShrinkSource,
    UndecidedSource,
    NearbySource,
    SmallerSource,
    GeneratorSource,
    RandomSource,
    ExhaustiveSource,
    HypothesisSource,
    CostSource,
    ExtremeSource,
    RelaxedSource,
)
SEARCHING = tuple(source.name for source in SOURCES if source.is_counted and source is not GeneratorSource)
"""The names that --source takes. The other sources replay, shrink or decide cases."""


def sources_other_than(chosen: Collection[str]) -> set[str]:
    """Returns the searching sources to leave out. If none is chosen, all are used."""
    if unknown := sorted(set(chosen) - set(SEARCHING)):
        raise InputError(f"unknown source {unknown[0]!r}: the sources are {', '.join(SEARCHING)}")
    return set(SEARCHING) - set(chosen) if chosen else set()


def sources_for(problem: Problem, without: Collection[str]) -> list[type[Source]]:
    """With a generator, only its inputs and the samples are known to be legal."""
    ours = set(SEARCHING) - {SampleSource.name} if problem.has_generator else set()
    return [source for source in SOURCES if source.name not in {*without, *ours}]


def left_out(problem: Problem, without: Collection[str]) -> SourceSummary:
    """Stands for the searching sources that a run does not use."""
    names = [
        name for name in SEARCHING if name in without and (problem.guesses or name != RelaxedSource.name)
    ]
    return SourceSummary(not_tried=f"the sources {', '.join(names)}" if names else "")
