"""The pictures of a finding on the HTML page, each with its caption."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from mazefuzz.fuzz.result import Finding
from mazefuzz.maze.geometry import Cell
from mazefuzz.maze.grid import Maze, mazes_of, tile_at
from mazefuzz.maze.input import Case
from mazefuzz.reports.grid_view import changed_cell, grid_views
from mazefuzz.reports.html import captions
from mazefuzz.reports.html.heat_map import heat_map
from mazefuzz.reports.html.maze_picture import Space, maze_picture

_FOR_A_SMALL_MAZE = Space(width=640, height=440, cell=150)
_FOR_A_TALL_MAZE = Space(width=620, height=620, cell=40)
_FOR_A_WIDE_MAZE = Space(width=1020, height=440, cell=60)
_FOR_ONE_OF_SEVERAL = Space(width=480, height=320, cell=140)
_FOR_A_TRACE = Space(width=440, height=440, cell=64)
_FOR_A_SIDE_GRID = Space(width=320, height=200, cell=44)
_SIDE_PICTURE_HEIGHT, _SIDE_PICTURE_CELL = 200, 44

_MOST_MAZES = 4
_MOST_CELLS_IN_SIDE_PICTURE = 40_000
_ROWS_ON_A_PHONE, _COLUMNS_ON_A_PHONE, _LONG_SIDE = 16, 8, 100


class Figure(NamedTuple):
    picture: Markup
    """It is empty for a side picture of a maze that is too big to be useful."""
    title: str
    caption: str = ""
    stops: Sequence[captions.Stop] = ()
    zoom: float = 1
    """If it has too much detail for a small screen, the page offers to enlarge it by this factor."""


def counterexample(finding: Finding) -> list[Figure]:
    """For an input of many mazes, it shows the first few and the last."""
    if not isinstance(finding.maze, Maze):
        return _grids(finding.mazes)
    last = len(finding.mazes) - 1
    first_few = range(min(last, _MOST_MAZES - 1))
    return [_failing_maze(finding, index) for index in (*first_few, last)]


def passing(finding: Finding) -> Figure | None:
    maze, failing = finding.passing, finding.maze
    if maze is None:
        return None
    cell, value = changed_cell(failing, maze)
    change = f"{captions.place(cell)} is “{value}”"
    if not (isinstance(maze, Maze) and isinstance(failing, Maze)):
        picture = Markup(heat_map(grid_views(maze)[0], _FOR_A_SIDE_GRID, [cell]))
        return Figure(picture, "A similar input that passes.", f"The difference is outlined: {change}.")
    picture, before = _side_picture(finding, maze, [cell]), failing.problem.symbols[tile_at(failing, cell)]
    caption = f"The difference is outlined: {change} instead of “{before}”."
    return Figure(picture, "A similar maze that passes.", caption)


def before_shrinking(finding: Finding) -> list[Figure]:
    if finding.original == finding.mazes or not isinstance(finding.maze, Maze):
        return []
    return [
        Figure(_side_picture(finding, maze), f"Before shrinking, {maze.size}.")
        for maze in mazes_of(finding.original[:_MOST_MAZES])
    ]


def trace_background(finding: Finding) -> Markup:
    """The page's script draws the solver's queue on this picture."""
    return Markup(maze_picture(mazes_of(finding.mazes)[-1], space=_FOR_A_TRACE))


def _grids(case: Case) -> list[Figure]:
    views = [(number, view) for number, each in enumerate(case, 1) for view in grid_views(each)][:_MOST_MAZES]
    space = _FOR_A_SMALL_MAZE if len(views) == 1 else _FOR_ONE_OF_SEVERAL
    figures = []
    for number, view in views:
        where = f" of case {number}" if len(case) > 1 else ""
        title = f"{view.name or 'The listed cells'}{where}, {len(view.rows)}×{len(view.rows[0])}."
        shades = "A darker cell has a larger number." if view.has_numbers else ""
        marks = f"Framed cells are listed in the input: {view.legend}." if view.marks else ""
        zoom = _zoom(len(view.rows), len(view.rows[0]))
        figures.append(Figure(Markup(heat_map(view, space)), title, f"{shades} {marks}".strip(), zoom=zoom))
    return figures


def _zoom(height: int, width: int) -> float:
    if height <= _ROWS_ON_A_PHONE and width <= _COLUMNS_ON_A_PHONE:
        return 1
    return 4 if max(height, width) > _LONG_SIDE else 2


def is_whole_input(finding: Finding) -> bool:
    """Whether the pictures show everything. If not, the page shows the text of the input as well."""
    return isinstance(finding.maze, Maze)


def _failing_maze(finding: Finding, index: int) -> Figure:
    maze, count = mazes_of(finding.mazes)[index], len(finding.mazes)
    space = _space_for(finding, maze)
    is_roomy = space.is_roomy(maze)
    has_route = finding.paths and maze.problem.goal != "every-cell"
    path = finding.paths[index] if has_route else ()
    name = "The counterexample" if count == 1 else f"Maze {index + 1} of {count} in the input"
    title = ", ".join([name, str(maze.size), *captions.given_numbers(maze)])
    route_legend = captions.route_legend(maze, path, is_roomy) if finding.paths else ""
    legend = captions.legend(maze, is_roomy) if index == count - 1 else ""
    return Figure(
        picture=Markup(maze_picture(maze, path, space=space)),
        title=f"{title}.",
        caption=f"{route_legend} {legend}",
        stops=captions.stops(maze, path),
        zoom=_zoom(*maze.size),
    )


def _space_for(finding: Finding, maze: Maze) -> Space:
    is_wide = maze.width > 10 and maze.width > 2.5 * maze.height
    if is_wide:
        return _FOR_A_WIDE_MAZE
    if len(finding.mazes) > 1:
        return _FOR_ONE_OF_SEVERAL
    is_tall = maze.height * _FOR_A_TALL_MAZE.cell > _FOR_A_SMALL_MAZE.height
    return _FOR_A_TALL_MAZE if is_tall else _FOR_A_SMALL_MAZE


def _side_picture(finding: Finding, maze: Maze, outlined: Sequence[Cell] = ()) -> Markup:
    """It is at most half the size of the counterexample's picture."""
    if maze.area > _MOST_CELLS_IN_SIDE_PICTURE:
        return Markup()
    main = _space_for(finding, mazes_of(finding.mazes)[-1])
    space = Space(
        width=main.width // 2,
        height=min(main.height // 2, _SIDE_PICTURE_HEIGHT),
        cell=min(main.cell // 2, _SIDE_PICTURE_CELL),
    )
    return Markup(maze_picture(maze, space=space, outlined=outlined))
