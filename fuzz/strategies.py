"""Hypothesis strategies for legal mazes.

Every drawn integer stays below 100: Hypothesis mixes in larger constants from whichever modules
happen to be imported, and then a seed would not repeat.
"""

from collections.abc import Sequence
from random import Random

from hypothesis import strategies as st

from mazefuzz.fuzz.building.draft import Draft
from mazefuzz.fuzz.building.finishing import choose_marks, finish
from mazefuzz.fuzz.building.shapes import SHAPES, build
from mazefuzz.fuzz.building.sizes import Sizes
from mazefuzz.maze.errors import InputError
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.problem import Problem, Size
from mazefuzz.maze.problem_file import ProblemLike, load_problem
from mazefuzz.maze.tiles import FLOOR, WALL

__all__ = ["SHAPE_NAMES", "mazes"]

SHAPE_NAMES = tuple(SHAPES)
_CELL_BY_CELL_AREA = 144
_DEFAULT_SIDE = 12


def mazes(
    problem: ProblemLike = "nc15136",
    *,
    min_height: int = 1,
    min_width: int = 1,
    max_height: int | None = None,
    max_width: int | None = None,
    shapes: Sequence[str] = SHAPE_NAMES,
) -> st.SearchStrategy[Maze]:
    """Mazes that are legal under `problem`, up to 12 a side unless the bounds say otherwise."""
    rules = load_problem(problem)
    if not shapes or not set(shapes) <= set(SHAPES):
        raise InputError(f"shapes must be drawn from {', '.join(SHAPES)}, not {shapes!r}")
    usual = Sizes(rules).clamp(max(min_height, _DEFAULT_SIDE), max(min_width, _DEFAULT_SIDE))
    bound = Size(
        usual.height if max_height is None else max_height, usual.width if max_width is None else max_width
    )
    sizes = Sizes(rules, bound)
    if min_height > sizes.largest.height or min_width > sizes.largest.width:
        raise InputError(f"the least size, {min_height}×{min_width}, is beyond the largest, {sizes.largest}")
    least = Size(max(min_height, rules.height.low), max(min_width, rules.width.low))
    return _mazes(sizes, least, tuple(shapes))


@st.composite
def _mazes(draw: st.DrawFn, sizes: Sizes, least: Size, shapes: tuple[str, ...]) -> Maze:
    shape = draw(st.sampled_from(shapes))
    size = sizes.clamp(*(_number(draw, low, high) for low, high in zip(least, sizes.largest, strict=True)))
    rng = Random(draw(st.integers(0, 99)) * 100 + draw(st.integers(0, 99)))
    drawn = _drawn_cells(draw, sizes.problem, size, rng) if shape == "scatter" else None
    return drawn or build(shape, sizes.problem, size, rng)


def _number(draw: st.DrawFn, low: int, high: int) -> int:
    if high - low < 100:
        return low + draw(st.integers(0, high - low))
    return min(high, low + 32 * draw(st.integers(0, (high - low) // 32)) + draw(st.integers(0, 31)))


def _drawn_cells(draw: st.DrawFn, problem: Problem, size: Size, rng: Random) -> Maze | None:
    """Cell by cell, so that Hypothesis can shrink each. Larger mazes come from parameters."""
    if size.area > _CELL_BY_CELL_AREA:
        return None
    draft = Draft.filled(problem, size, FLOOR)
    draft.cells[:] = bytes(draw(st.sampled_from((WALL, FLOOR, FLOOR))) for _ in draft.cells)
    free = list(range(len(draft.cells)))
    for mark in choose_marks(problem, len(free), rng):
        draft.cells[free.pop(_number(draw, 0, len(free) - 1))] = mark
    return finish(draft, rng)
