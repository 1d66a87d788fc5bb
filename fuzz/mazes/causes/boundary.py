"""For a fault that depends on size, finds the one measure that separates the passes from the failures."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from mazefuzz.fuzz.mazes.causes.evidence import Observation, Observe
from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.fuzz.mazes.drafts.completion import finish
from mazefuzz.fuzz.mazes.drafts.draft import Draft
from mazefuzz.fuzz.mazes.generators.extreme_mazes import ACROSS, LONGEST, MOST_STATES, STRAIGHT
from mazefuzz.fuzz.mazes.sizes import Sizes
from mazefuzz.fuzz.result import Cause
from mazefuzz.maze.grid import Maze, with_numbers
from mazefuzz.maze.problem import Size
from mazefuzz.maze.text.writer import input_text
from mazefuzz.maze.tiles import FLOOR, WALL
from mazefuzz.solvers import exact

_SURELY_SMALL = 100
"""The states of a maze with at most this many cells are not worth counting."""
_ANY_LENGTH = 10**6

Item = TypeVar("Item")


class _OutOfTimeError(Exception):
    pass


class _Measure(NamedTuple):
    of: Callable[[Observation], int]
    least: int
    """A failure below this value is not a matter of size."""
    words: str
    """They follow "It passes every maze", and have a place for the value."""
    too_small: str
    """What is probably too small in the solver."""


class _Boundary(NamedTuple):
    measure: _Measure
    first_failure: int


def _answer(seen: Observation) -> int:
    return seen.true if isinstance(seen.true, int) else 0


def _states(seen: Observation) -> int:
    is_counted = seen.maze.problem.has_rules and seen.maze.area > _SURELY_SMALL
    return exact.survey(seen.maze).states if is_counted else 0


def _bytes(seen: Observation) -> int:
    return len(input_text((seen.maze,)))


_FOR_A_SIDE = "an array size, an integer type or a multiplier"
_CHEAP_MEASURES = (
    _Measure(lambda seen: seen.maze.width, 10, "up to {:,} cells wide", _FOR_A_SIDE),
    _Measure(lambda seen: seen.maze.height, 10, "up to {:,} cells high", _FOR_A_SIDE),
    _Measure(lambda seen: max(seen.maze.size), 10, "with up to {:,} cells on a side", _FOR_A_SIDE),
    _Measure(
        _answer, 64, "whose answer is at most {:,}", "an infinity value, an integer type or a recursion limit"
    ),
    _Measure(lambda seen: seen.maze.area, 100, "of up to {:,} cells", "an array size or an integer type"),
    _Measure(_bytes, 200, "whose input has up to {:,} bytes", "an input buffer or a single read call"),
    _Measure(lambda seen: seen.maze.open_cells, 100, "with up to {:,} open cells", "a list or a table"),
)
_MEASURES = (
    *_CHEAP_MEASURES,
    _Measure(_states, 200, "with up to {:,} states to search", "a queue or a table"),
)
"""These tend to grow together. A limit on a measure that is missing here could be blamed on one of them."""


def find_boundary(
    sizes: Sizes, known: Sequence[Observation], observe: Observe, is_late: Callable[[], bool]
) -> Cause | None:
    """Runs probes, which are mazes that are large in some measures and small in others."""
    failed = [each for each in known if not each.passed]
    smallest = min((each.maze for each in failed), key=lambda maze: maze.area)
    is_large = any(min(map(measure.of, failed)) >= measure.least for measure in _CHEAP_MEASURES)
    if not is_large and smallest.area <= _SURELY_SMALL:
        return None
    try:
        probes = []
        for maze in _while_in_time(_probes(sizes, smallest), is_late):
            probes += observe([maze])
        return _only_boundary([*known, *probes], probes, is_late)
    except _OutOfTimeError:
        return None


def _only_boundary(
    known: Sequence[Observation], probes: Sequence[Observation], is_late: Callable[[], bool]
) -> Cause | None:
    """Returns None unless exactly one measure separates the passes from the failures."""
    failed = [each for each in known if not each.passed]
    passed = [each for each in known if each.passed]

    def values(measure: _Measure, observations: list[Observation]) -> Iterator[int]:
        return map(measure.of, _while_in_time(observations, is_late))

    boundaries = []
    for measure in _MEASURES:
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
    passes = f"It passes every maze {measure.words.format(max(below))} (all {len(below):,} checked)"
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


def _probes(sizes: Sizes, failing: Maze) -> Iterator[Maze]:
    """Yields long thin mazes in both directions, and squares with about the failing maze's side or area."""
    longest = max(failing.size)
    square_side = int(failing.area**0.5) + 1
    larger_side = square_side + square_side // 4
    thin = []
    for length in (longest, _ANY_LENGTH):
        thin += [sizes.clamp(0, length), sizes.clamp(length, 0)]
    plans = [(extreme, size) for size in thin for extreme in (MOST_STATES, ACROSS)]
    for side in (longest // 2, min(longest, 2 * square_side), larger_side):
        plans += [(extreme, sizes.clamp(side, side)) for extreme in (MOST_STATES, LONGEST, STRAIGHT)]
    # Shrinking may have stopped a little above the boundary.
    for area in (failing.area - 1, failing.area * 98 // 100):
        plans += [(ACROSS, size) for size in _tall_and_wide(sizes, area)]
    for extreme, size in dict.fromkeys((extreme.under(sizes.problem), size) for extreme, size in plans):
        if maze := extreme.recipe(sizes.problem, 0).make(size):
            yield maze
    yield from _with_little_to_search(sizes, larger_side)


def _tall_and_wide(sizes: Sizes, area: int) -> list[Size]:
    """Returns two sizes of equal area, at most `area`. The tall one has more lines, and so more bytes."""
    sides = range(int(area**0.5) + 1, min(sizes.box) + 1)
    shapes = [Size(side, area // side) for side in sides]
    both_ways = [size for size in shapes if sizes.fits(size) and sizes.fits(Size(size.width, size.height))]
    if not both_ways:
        return []
    tall = max(both_ways, key=lambda size: size.area + size.height)
    return [tall, Size(tall.width, tall.height)]


def _with_little_to_search(sizes: Sizes, side: int) -> Iterator[Maze]:
    """Yields two large mazes with one route. The rest is wall in one, and unreachable floor in the other."""
    problem = sizes.problem
    if not problem.has_paths or not problem.has_walls:
        return
    room = ACROSS.recipe(problem, 0).make(sizes.clamp(side, side))
    if room is None:
        return
    draft, inset = Draft.of(room), problem.border
    route = {(row - inset) * draft.width + column - inset for row, column in exact.shortest_path(room)}
    beside = {near for cell in route for near in draft.neighbours(cell)}
    for walls in (range(len(draft.cells)), beside):
        walled = draft.copy()
        for cell in walls:
            if cell not in route and walled.cells[cell] == FLOOR:
                walled.cells[cell] = WALL
        if maze := finish(walled, SeededChoices(0)):
            yield with_numbers(maze, room.numbers)
