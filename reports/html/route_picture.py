"""Draws a route as SVG: its line, its direction and its step numbers.

One unit is one cell, and `scale` is in pixels per cell. A point is a complex number, x + yj, so that
multiplying by a direction rotates a shape.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from mazefuzz.maze.geometry import Cell
from mazefuzz.maze.grid import Maze, tile_at
from mazefuzz.maze.tiles import KEY, PORTAL, ROLE, WALL
from mazefuzz.reports.html.svg import INK, PAPER, element, label, pinned_at

_MOST_ARROWS = 300
MOST_STOPS = 300
_THIN_LINE = 0.22
_MILESTONES = 8
_MILESTONE_WIDTH, _MILESTONE_HEIGHT = 64, 36  # These are in pixels.
_MOST_VISITS_LISTED = 3
_ARROWHEAD = (0.6, -0.5 + 0.55j, -0.5 - 0.55j)


class Pen(NamedTuple):
    """A line style. Pens differ in their dashes too, for readers who cannot tell the colours apart."""

    colour: str
    dashes: tuple[float, ...] = ()
    """The lengths of dashes and gaps, as multiples of the line's width."""

    def stroke(self, width: float) -> dict[str, object]:
        dashes = " ".join(f"{width * dash:.3f}" for dash in self.dashes) or "none"
        return {"fill": "none", "stroke": self.colour, "stroke_width": width, "stroke_dasharray": dashes}


WALKING, WITH_KEY, JUMPING = Pen("#1553c0"), Pen("#c24100", (2.2, 1)), Pen("#a23bd6", (0.8, 0.8))
_OUTLINE_OFFSETS = {WALKING: -0.1 - 0.1j, WITH_KEY: 0.15 + 0.15j, JUMPING: 0j}
"""The way back with a key is drawn beside the way there, so that both are visible."""


class Move(NamedTuple):
    here: Cell
    there: Cell
    pen: Pen


class RouteLayers(NamedTuple):
    """The layers of a route. The maze's symbols go above the lines and below the numbers."""

    lines: str = ""
    numbers: str = ""


def stop_steps(last: int) -> list[int]:
    """The steps at which the page's slider stops: all of a short route, or evenly spaced ones."""
    return [*range(0, last, math.ceil(last / MOST_STOPS) or 1), last]


def moves_of(maze: Maze, path: Sequence[Cell]) -> list[Move]:
    moves, pen, steps = [], WALKING, dict(maze.problem.steps)
    for here, there in pairwise(path):
        role = ROLE[tile_at(maze, here)]
        if role == KEY:
            pen = WITH_KEY
        down, right = there[0] - here[0], there[1] - here[1]
        is_far = abs(down) > 1 or abs(right) > 1
        is_by_portal = role == PORTAL and (down, right) not in steps
        moves.append(Move(here, there, JUMPING if is_far or is_by_portal else pen))
    return moves


def broken_walls(maze: Maze, path: Sequence[Cell]) -> list[Cell]:
    return [cell for cell in path if tile_at(maze, cell) == WALL] if maze.problem.has_walls else []


def draw_route(maze: Maze, path: Sequence[Cell], scale: float, is_roomy: bool) -> RouteLayers:
    """Draws an arrow for each move if there is room, and otherwise only an outline."""
    if not path:
        return RouteLayers()
    moves = moves_of(maze, path)
    if is_roomy and len(moves) <= _MOST_ARROWS:
        line_width, font_size = max(0.065, 2.6 / scale), max(0.19, 10 / scale)
        return RouteLayers(lines=_arrows(moves, line_width), numbers=_numbers(path, font_size))
    # A line wider than a cell is easier to find, but would hide a maze that the route fills.
    fills_maze = len(path) > maze.area / 8
    width = _THIN_LINE if fills_maze else max(_THIN_LINE, 2.4 / scale)
    return RouteLayers(lines=_outline(moves, width), numbers=_milestones(maze, path, scale))


def _centre(cell: Cell) -> complex:
    return complex(cell[1] + 0.5, cell[0] + 0.5)


def _point(point: complex) -> str:
    return f"{point.real:.2f} {point.imag:.2f}"


def _arrowhead(at: complex, heading: complex, size: float, colour: str) -> str:
    corners = (at + heading * size * corner for corner in _ARROWHEAD)
    shape = f"M{'L'.join(map(_point, corners))}z"
    return element("path", d=shape, fill=colour, stroke=PAPER, stroke_width=size / 12, paint_order="stroke")


def _arrows(moves: Sequence[Move], width: float) -> str:
    """A move that is repeated, or also made in reverse, curves to its right so that each arrow is visible."""
    made = {(move.here, move.there) for move in moves}
    earlier: Counter[tuple[Cell, Cell]] = Counter()
    parts = []
    for step, (here, there, pen) in enumerate(moves, 1):
        if here == there:
            continue
        start, end = _centre(here), _centre(there)
        heading = (end - start) / abs(end - start)
        lane = earlier[here, there] + (0.6 if (there, here) in made else 0)
        earlier[here, there] += 1
        bow = 0.3 if pen == JUMPING else min(0.2 * lane, 0.45)
        middle, aside = (start + end) / 2, heading * 1j * bow
        curve = f"M{_point(start)}Q{_point(middle + 2 * aside)} {_point(end)}"
        line = element("path", d=curve, **pen.stroke(width))
        if pen == JUMPING:  # A jump may cross dark walls, so it gets a light border.
            line = element("path", d=curve, **Pen(PAPER).stroke(1.7 * width)) + line
        crosses_top_left_corner = there[0] - here[0] == there[1] - here[1]
        if crosses_top_left_corner and pen != JUMPING:
            middle -= 0.2 + 0.2j  # That corner of a cell holds the step number.
        head = _arrowhead(middle + aside, heading, min(3 * width, 0.3), pen.colour)
        parts.append(element("g", line + head, data_step=step))
    return "".join(parts)


def _numbers(path: Sequence[Cell], size: float) -> str:
    """Writes in the corner of each cell the steps that end there."""
    visits = defaultdict(list)
    for step, cell in enumerate(path):
        visits[cell].append(step)
    parts = []
    for (row, column), steps in visits.items():
        text = ",".join(map(str, steps)) if len(steps) <= _MOST_VISITS_LISTED else f"{steps[0]}…{steps[-1]}"
        font_size = min(size, 1.3 / len(text))
        x, y = column + 0.03 + _tag_width(text, font_size) / 2, row + 0.03 + 0.6 * font_size
        parts.append(element("g", _tag(text, x, y, font_size), data_step=steps[0]))
    return "".join(parts)


def _tag_width(text: str, size: float) -> float:
    return size * (0.6 * len(text) + 0.5)


def _tag(text: str, x: float, y: float, size: float) -> str:
    """Draws light text on a dark box, so that a step number does not look like a cell's digit."""
    width, height = _tag_width(text, size), 1.2 * size
    box = {"x": x - width / 2, "y": y - height / 2, "width": width, "height": height, "rx": size / 4}
    plate = element("rect", **box, fill=INK, stroke=PAPER, stroke_width=size / 14)
    return plate + label(text, x, y, size, fill="#fff")


def _outline(moves: Sequence[Move], width: float) -> str:
    """The line is cut at the slider's stops, so that the page can show it up to any of them."""
    parts: dict[Pen, list[str]] = defaultdict(list)
    for start, end in pairwise(stop_steps(len(moves))):
        for pen, alike in groupby(moves[start:end], lambda move: move.pen):
            parts[pen].append(element("path", d=_line(list(alike), _OUTLINE_OFFSETS[pen]), data_step=end))
    groups = (element("g", "".join(paths), **pen.stroke(width)) for pen, paths in parts.items())
    return element("g", "".join(groups), class_="outline")


def _line(moves: Sequence[Move], offset: complex) -> str:
    """Relative commands keep a route with many corners short."""
    shape = [f"M{_point(_centre(moves[0].here) + offset)}"]
    directions = ((there[0] - here[0], there[1] - here[1]) for here, there, _ in moves)
    for (down, right), alike in groupby(directions):
        count = len(list(alike))
        if down and right:
            shape.append(f"l{right * count} {down * count}")
        else:
            shape.append(f"v{down * count}" if down else f"h{right * count}")
    return "".join(shape)


def _milestones(maze: Maze, path: Sequence[Cell], scale: float) -> str:
    """Labels a few steps with their number and direction, and skips a label that would cover another."""
    last = len(path) - 1
    placed: list[complex] = []
    parts = []
    stride = math.ceil(last / _MILESTONES) or 1
    for step in (0, last, *range(0, last, stride)):
        at = _centre(path[step])
        gaps = [(at - other) * scale for other in placed]
        if any(abs(gap.real) < _MILESTONE_WIDTH and abs(gap.imag) < _MILESTONE_HEIGHT for gap in gaps):
            continue
        placed.append(at)
        shown = _tag(f"{step:,}", at.real, at.imag - 19 / scale, 14 / scale)
        has_mark = tile_at(maze, path[step]) not in maze.problem.terrain
        onward = _centre(path[step + 1]) - at if step < last else 0j
        if onward and not has_mark:
            shown += _arrowhead(at, onward / abs(onward), 14 / scale, INK)
        parts.append(element("g", shown, data_step=step, **pinned_at(at.real, at.imag)))
    return "".join(parts)
