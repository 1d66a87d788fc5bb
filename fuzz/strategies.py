"""Hypothesis strategies for legal mazes and inputs. They are what `check` itself draws."""

from collections.abc import Sequence

from hypothesis import strategies as st

from mazefuzz.fuzz.mazes.generators.shapes import SHAPE_NAMES, SHAPES, draw_maze, suitable_shapes
from mazefuzz.fuzz.mazes.sizes import Sizes, within
from mazefuzz.fuzz.space.space import Space
from mazefuzz.fuzz.space_table import space_of
from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.generate.drawn_choices import DrawnChoices
from mazefuzz.inputs.size import Size
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.input import Input
from mazefuzz.maze.problem_file.loader import ProblemLike, load_maze_problem, load_problem

__all__ = ["SHAPE_NAMES", "inputs", "mazes"]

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
    rules = load_maze_problem(problem)
    if not shapes or not set(shapes) <= set(SHAPES):
        raise InputError(f"shapes must be drawn from {', '.join(SHAPES)}, not {shapes!r}")
    usual = Sizes(rules).clamp(max(min_height, _DEFAULT_SIDE), max(min_width, _DEFAULT_SIDE))
    bound = Size(
        usual.height if max_height is None else max_height, usual.width if max_width is None else max_width
    )
    sizes = Sizes(within(rules, bound), bound)
    if min_height > sizes.box.height or min_width > sizes.box.width:
        raise InputError(f"the least size, {min_height}×{min_width}, is beyond the largest, {sizes.largest}")
    least = Size(max(min_height, rules.height.low), max(min_width, rules.width.low))
    return _mazes(sizes, least, suitable_shapes(rules) if shapes is SHAPE_NAMES else tuple(shapes))


@st.composite
def _mazes(draw: st.DrawFn, sizes: Sizes, least: Size, shapes: tuple[str, ...]) -> Maze:
    return draw_maze(DrawnChoices(draw), sizes, least, sizes.box, shapes)


def inputs(
    problem: ProblemLike, *, max_height: int = _DEFAULT_SIDE, max_width: int = _DEFAULT_SIDE
) -> st.SearchStrategy[Input]:
    """Inputs that are legal under any problem. A list is at most as long as such a grid has cells."""
    space = space_of(load_problem(problem))
    return drawn_from(space, space.clamp(max_height, max_width))


@st.composite
def drawn_from(draw: st.DrawFn, space: Space, most: Size) -> Input:
    return space.draw(DrawnChoices(draw), space.least, most)
