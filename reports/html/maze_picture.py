"""Draws a maze as SVG, with one unit to a cell.

Letters and line patterns repeat everything that colour shows. `scale` is always in pixels per cell.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from mazefuzz.maze.geometry import Cell
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.tiles import HAZARD, PLAIN, ROLE
from mazefuzz.oracles.hazard_times import NEVER, hazard_times
from mazefuzz.reports.html.route_picture import broken_walls, draw_route
from mazefuzz.reports.html.svg import INK, NAMESPACE, PAPER, element, grid_picture, label, pinned_at
from mazefuzz.reports.html.terrain_image import MARK_COLOURS, ground_colours, terrain_uri

# These are in pixels.
_ROOMY_CELL = 26
_LEGIBLE_CELL = 13
_SHARP_CELL = 3
_MARK_RADIUS = 8
_NARROW_MARGIN, _WIDE_MARGIN = 2, 30

_MOST_ENLARGED_MARKS = 60
_HOLE_CORNERS = 16


class Space(NamedTuple):
    """The largest size in pixels of a picture, and of one cell in it."""

    width: int
    height: int
    cell: int

    def scale(self, maze: Maze) -> float:
        return min(self.cell, self.width / maze.width, self.height / maze.height)

    def is_roomy(self, maze: Maze) -> bool:
        """Whether a cell can hold an arrow and a number beside its symbol."""
        return self.scale(maze) >= _ROOMY_CELL


_IN_A_DOCUMENT = Space(560, 560, 48)


def maze_picture(
    maze: Maze,
    path: Sequence[Cell] = (),
    standalone: bool = False,
    space: Space = _IN_A_DOCUMENT,
    outlined: Sequence[Cell] = (),
) -> str:
    """`outlined` cells get a frame. A `standalone` picture can be saved as a file of its own."""
    scale, is_roomy = space.scale(maze), space.is_roomy(maze)
    route = draw_route(maze, path, scale, is_roomy)
    is_legible = scale >= _LEGIBLE_CELL
    ground = element(
        "image",
        width=maze.width,
        height=maze.height,
        href=terrain_uri(maze, colours_marks=not is_legible),
        style=f"image-rendering:{'pixelated' if scale >= _SHARP_CELL else 'auto'}",
    )
    layers = [
        ground,
        _grid(maze, scale, is_legible),
        *map(_hole, broken_walls(maze, path) if is_legible else ()),
        route.lines,
        _symbols(maze, path, scale) if is_legible else "",
        _hazard_times(maze, scale) if is_roomy else "",
        element("g", route.numbers, class_="numbers"),
        "" if is_legible else element("g", _enlarged_marks(maze, scale), class_="marks"),
        *(_frame(cell, scale) for cell in outlined),
    ]
    # Where cells are tiny, symbols and step numbers reach over the edge.
    fits_in_cells = is_roomy or (is_legible and not path)
    margin = _NARROW_MARGIN if fits_in_cells else _WIDE_MARGIN
    attributes = {"aria_label": f"A {maze.size} maze" + (" with a correct route" if path else "")}
    attributes |= NAMESPACE if standalone else {}
    return grid_picture("".join(layers), maze.width, maze.height, scale, margin, **attributes)


def _grid(maze: Maze, scale: float, separates_cells: bool) -> str:
    lines = f"M0 0H{maze.width}V{maze.height}H0z"
    if separates_cells:
        lines += "".join(f"M0 {row}H{maze.width}" for row in range(1, maze.height))
        lines += "".join(f"M{column} 0V{maze.height}" for column in range(1, maze.width))
    return element(
        "path", d=lines, fill="none", stroke="#808896", stroke_opacity=0.55, stroke_width=1 / scale
    )


def _hole(cell: Cell) -> str:
    """Draws a jagged hole in a broken wall."""
    row, column = cell
    corners = []
    for corner in range(_HOLE_CORNERS):
        angle = math.tau * corner / _HOLE_CORNERS
        radius = 0.32 if corner % 2 else 0.5
        x, y = column + 0.5 + radius * math.cos(angle), row + 0.5 + radius * math.sin(angle)
        corners.append(f"{x:.2f},{y:.2f}")
    return element("polygon", points=" ".join(corners), fill=PAPER)


def _disc(cell: Cell, radius: float, colour: str, **attributes: object) -> str:
    row, column = cell
    return element("circle", cx=column + 0.5, cy=row + 0.5, r=radius, fill=colour, **attributes)


def _symbol(maze: Maze, tile: int, cell: Cell, radius: float) -> str:
    symbol = maze.problem.symbols[tile]
    row, column = cell
    font_size = radius * min(1.4, 3 / len(symbol))
    return label(symbol, column + 0.5, row + 0.5, font_size)


def _mark(maze: Maze, tile: int, cell: Cell, radius: float) -> str:
    disc = _disc(cell, radius, MARK_COLOURS[ROLE[tile]], stroke=INK, stroke_width=radius / 14)
    return disc + _symbol(maze, tile, cell, radius)


def _symbols(maze: Maze, path: Sequence[Cell], scale: float) -> str:
    problem, on_route = maze.problem, set(path)
    grounds, costs = ground_colours(problem), dict(problem.costs)
    radius = max(0.27, min(0.46, 9 / scale))
    parts = []
    for index, tile in enumerate(maze.tiles):
        cell = divmod(index, maze.width)
        needs_symbol = tile not in PLAIN or problem.symbols[tile] in costs or not problem.has_rules
        if tile not in problem.terrain:
            parts.append(_mark(maze, tile, cell, radius))
        elif needs_symbol:
            if cell in on_route:  # The route passes behind the digit.
                parts.append(_disc(cell, 0.8 * radius, grounds[tile]))
            parts.append(_symbol(maze, tile, cell, radius))
    return "".join(parts)


def _enlarged_marks(maze: Maze, scale: float) -> str:
    """Draws the rarest marks larger than their cells. Common marks show only in the terrain's colours."""
    counts = {tile: maze.tiles.count(tile) for tile in maze.problem.marks if tile not in maze.problem.terrain}
    parts: list[str] = []
    placed: list[complex] = []
    for tile in sorted(counts, key=counts.__getitem__):
        if len(parts) + counts[tile] > _MOST_ENLARGED_MARKS:
            break
        index = -1
        while (index := maze.tiles.find(tile, index + 1)) >= 0:
            parts.append(_enlarged_mark(maze, index, placed, _MARK_RADIUS / scale))
    return "".join(reversed(parts))


def _enlarged_mark(maze: Maze, index: int, placed: list[complex], radius: float) -> str:
    """If it would cover a mark in `placed`, it stands aside, with a line to its cell."""
    row, column = cell = divmod(index, maze.width)
    here = complex(column, row)
    shifts = (radius * distance * 1j ** (turn / 2) for distance in (0, 2.5, 5) for turn in range(8))
    inside = (each for each in shifts if _is_near(maze, here + each, 2.6 * radius))
    shift = next((each for each in inside if all(abs(here + each - at) >= 2 * radius for at in placed)), 0j)
    placed.append(here + shift)
    line = f"M{column + 0.5} {row + 0.5}l{shift.real:.2f} {shift.imag:.2f}"
    leader = element("path", d=line, stroke="#d0156b", stroke_width=radius / 4) if shift else ""
    mark = _mark(maze, maze.tiles[index], cell, radius)
    moved = element("g", mark, transform=f"translate({shift.real:.2f} {shift.imag:.2f})")
    return element("g", leader + moved, **pinned_at(column + 0.5, row + 0.5))


def _is_near(maze: Maze, point: complex, margin: float) -> bool:
    return -margin <= point.real <= maze.width + margin and -margin <= point.imag <= maze.height + margin


def _hazard_times(maze: Maze, scale: float) -> str:
    times = hazard_times(maze)
    if times is None:
        return ""
    size, symbol = max(0.17, 8 / scale), maze.problem.symbols[HAZARD]
    return "".join(
        label(
            f"{symbol}{time}", column + 0.95, row + 0.97 - size / 2, size, text_anchor="end", fill="#a32b00"
        )
        for row, line in enumerate(times.tolist())
        for column, time in enumerate(line)
        if 0 < time < NEVER
    )


def _frame(cell: Cell, scale: float) -> str:
    """A dark line inside a light one is visible on both wall and floor."""
    side = max(0.94, 16 / scale)
    row, column = cell
    box = {"x": column + 0.5 - side / 2, "y": row + 0.5 - side / 2, "width": side, "height": side}
    outer = element("rect", **box, stroke="#fff", stroke_width=6 / scale)
    inner = element("rect", **box, stroke="#d0156b", stroke_width=3.5 / scale)
    return element("g", outer + inner, class_="changed", fill="none")
