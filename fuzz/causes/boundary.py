"""For a fault that depends on size, finds the one measure that separates the passes from the failures."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import isqrt
from typing import NamedTuple, TypeVar

from mazefuzz.fuzz.causes.evidence import Observation
from mazefuzz.fuzz.result import Cause
from mazefuzz.fuzz.space.space import Space
from mazefuzz.inputs.size import Size
from mazefuzz.maze.input import Input, input_text

SURELY_SMALL = 100
"""In cells."""
_ANY_LENGTH = 10**6

Item = TypeVar("Item")


class _OutOfTimeError(Exception):
    pass


class Measure(NamedTuple):
    of: Callable[[Observation], int]
    least: int
    """A failure below this value is not a matter of size."""
    words: str
    """They follow "It passes every maze", and have a place for the value."""
    too_small: str
    """What is probably too small in the solver."""


class ProbeSizes(NamedTuple):
    thin: list[Size]
    """Long in either direction."""
    square: list[Size]
    """With about the failing input's side or area, the largest last."""
    nearly: list[Size]
    """With a little less than its area."""


class _Boundary(NamedTuple):
    measure: Measure
    first_failure: int


def _answer(seen: Observation) -> int:
    return 0 if isinstance(seen.true, str) else int(seen.true)


def _bytes(seen: Observation) -> int:
    return len(input_text((seen.maze,)))


_FOR_A_SIDE = "an array size, an integer type or a multiplier"
_CHEAP_MEASURES = (
    Measure(lambda seen: seen.maze.width, 10, "up to {:,} cells wide", _FOR_A_SIDE),
    Measure(lambda seen: seen.maze.height, 10, "up to {:,} cells high", _FOR_A_SIDE),
    Measure(
        lambda seen: max(seen.maze.height, seen.maze.width),
        10,
        "with up to {:,} cells on a side",
        _FOR_A_SIDE,
    ),
    Measure(
        _answer, 64, "whose answer is at most {:,}", "an infinity value, an integer type or a recursion limit"
    ),
    Measure(lambda seen: seen.maze.area, 100, "of up to {:,} cells", "an array size or an integer type"),
    Measure(_bytes, 200, "whose input has up to {:,} bytes", "an input buffer or a single read call"),
)


def find_boundary(
    known: Sequence[Observation],
    more_measures: Sequence[Measure],
    probes_for: Callable[[Input], Iterable[Input]],
    observe: Callable[[list[Input]], list[Observation]],
    is_late: Callable[[], bool],
) -> Cause | None:
    """Runs probes, which are inputs that are large in some measures and small in others.

    The measures tend to grow together. A limit on one that is left out could be blamed on another.
    """
    failed = [each for each in known if not each.passed]
    smallest = min((each.maze for each in failed), key=lambda maze: maze.area)
    is_large = any(min(map(measure.of, failed)) >= measure.least for measure in _CHEAP_MEASURES)
    if not is_large and smallest.area <= SURELY_SMALL:
        return None
    try:
        probes = []
        for probe in _while_in_time(probes_for(smallest), is_late):
            probes += observe([probe])
        return _only_boundary([*known, *probes], probes, [*_CHEAP_MEASURES, *more_measures], is_late)
    except _OutOfTimeError:
        return None


def _only_boundary(
    known: Sequence[Observation],
    probes: Sequence[Observation],
    measures: Sequence[Measure],
    is_late: Callable[[], bool],
) -> Cause | None:
    """Returns None unless exactly one measure separates the passes from the failures."""
    failed = [each for each in known if not each.passed]
    passed = [each for each in known if each.passed]

    def values(measure: Measure, observations: list[Observation]) -> Iterator[int]:
        return map(measure.of, _while_in_time(observations, is_late))

    boundaries = []
    for measure in measures:
        first_failure = min(values(measure, failed))
        if first_failure < measure.least:
            continue
        beyond = [probe for probe in probes if measure.of(probe) >= first_failure]
        if beyond and not any(probe.passed for probe in beyond):
            boundaries.append(_Boundary(measure, first_failure))
        elif not beyond and all(value < first_failure for value in values(measure, passed)):
            return None  # No probe has tested this measure, so it may be the real one.
    if len(boundaries) != 1:
        return None
    measure, first_failure = boundaries[0]
    below = [value for value in values(measure, passed) if value < first_failure]
    if not any(below):
        return None
    noun = known[0].maze.problem.noun
    passes = f"It passes every {noun} {measure.words.format(max(below))} (all {len(below):,} checked)"
    return Cause(
        name="boundary",
        agreed=len(below) + len(failed),
        sentence=f"{passes}, and fails at {first_failure:,}.",
        advice=f"Look for {measure.too_small} that is too small.",
    )


def _while_in_time(items: Iterable[Item], is_late: Callable[[], bool]) -> Iterator[Item]:
    for item in items:
        if is_late():
            raise _OutOfTimeError
        yield item


def probe_sizes(space: Space, failing: Input) -> ProbeSizes:
    longest = max(failing.height, failing.width)
    square_side = isqrt(failing.area) + 1
    sides = (longest // 2, min(longest, 2 * square_side), square_side + square_side // 4)
    thin = [
        size for length in (longest, _ANY_LENGTH) for size in (space.clamp(0, length), space.clamp(length, 0))
    ]
    # Shrinking may have stopped a little above the boundary.
    nearly = [
        size for area in (failing.area - 1, failing.area * 98 // 100) for size in _tall_and_wide(space, area)
    ]
    return ProbeSizes(thin, [space.clamp(side, side) for side in sides], nearly)


def _tall_and_wide(space: Space, area: int) -> list[Size]:
    """Returns two sizes of equal area, at most `area`. The tall one has more lines, and so more bytes."""
    shapes = [Size(side, area // side) for side in range(isqrt(area) + 1, min(space.box) + 1)]
    both_ways = [
        size for size in shapes if space.clamp(*size) == size and space.clamp(*size[::-1]) == size[::-1]
    ]
    if not both_ways:
        return []
    tall = max(both_ways, key=lambda size: size.area + size.height)
    return [tall, Size(tall.width, tall.height)]
