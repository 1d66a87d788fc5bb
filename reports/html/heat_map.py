"""Draws a grid of numbers or letters as SVG. If its cells are large enough, they show their values."""

from collections.abc import Sequence

from mazefuzz.maze.geometry import Cell
from mazefuzz.reports.grid_view import GridView
from mazefuzz.reports.html.maze_picture import Space
from mazefuzz.reports.html.png import png_uri
from mazefuzz.reports.html.svg import PAPER, element, grid_picture, label

_HEAT = (PAPER, "#fdeec4", "#fddc95", "#fcc572", "#f9a85f", "#f28a5a", "#e8715e")
"""Dark text can be read on each of them."""
_FOR_LETTERS = (PAPER, "#aab2c0", "#a8d8b0", "#9fc5f0", "#f4d77a", "#e3a9d8", "#f2a48a", "#9fdcdc")
_MARK = "#1a5fd0"
_LEGIBLE_CELL, _LARGEST_CELL, _MOST_LABELS = 14, 72, 2500
_DIGIT_WIDTH = 0.62
_MARGIN = 4


def heat_map(view: GridView, space: Space, outlined: Sequence[Cell] = ()) -> str:
    height, width = len(view.rows), len(view.rows[0])
    longest = max(len(str(value)) for value in view.distinct_values)
    aspect = max(1.0, longest * _DIGIT_WIDTH / 3)  # Long numbers get wide cells.
    scale = min(space.cell, _LARGEST_CELL, space.width / (width * aspect), space.height / height)
    if scale < _LEGIBLE_CELL:
        aspect, scale = 1.0, min(space.cell, space.width / width, space.height / height)
    is_legible = scale >= _LEGIBLE_CELL and scale * aspect >= 5 * longest and height * width <= _MOST_LABELS
    layers = [_ground(view, aspect)]
    if is_legible:
        lines = "".join(f"M0 {row}H{width * aspect}" for row in range(height + 1))
        lines += "".join(f"M{column * aspect} 0V{height}" for column in range(width + 1))
        layers.append(element("path", d=lines, fill="none", stroke="#808896", stroke_width=1 / scale))
        size = min(0.5, 0.9 * aspect / (longest * _DIGIT_WIDTH))
        layers += [
            label(str(value), (column + 0.5) * aspect, row + 0.5, size)
            for row, values in enumerate(view.rows)
            for column, value in enumerate(values)
        ]
    for (row, column), text in list(view.marks.items())[:_MOST_LABELS]:
        layers.append(_frame((row, column), aspect, scale, _MARK))
        if scale >= 2 * _LEGIBLE_CELL:
            x, y, size = column * aspect + 0.1, row + 0.2, max(0.22, 10 / scale)
            layers.append(label(text, x, y, size, fill=_MARK, text_anchor="start"))
    layers += [_frame(cell, aspect, scale, "#d0156b") for cell in outlined]
    name = f"A {height}×{width} grid"
    return grid_picture("".join(layers), width * aspect, height, scale, _MARGIN, aria_label=name)


def _ground(view: GridView, aspect: float) -> str:
    if view.has_numbers:
        levels = view.heat(len(_HEAT))
    else:
        letters = sorted(view.distinct_values, key=lambda letter: letter != ".")
        first = 0 if "." in letters or len(letters) > 1 else 1
        levels = {letter: rank % len(_FOR_LETTERS) for rank, letter in enumerate(letters, first)}
    pixels = [bytes(map(levels.__getitem__, row)) for row in view.rows]
    uri = png_uri(pixels, _HEAT if view.has_numbers else _FOR_LETTERS)
    size = {"width": len(pixels[0]) * aspect, "height": len(pixels)}
    return element("image", **size, href=uri, preserveAspectRatio="none", style="image-rendering:pixelated")


def _frame(cell: Cell, aspect: float, scale: float, colour: str) -> str:
    """It is never too small to see."""
    row, column = cell
    grown = max(-0.04, (8 / scale - 1) / 2)
    box = {
        "x": column * aspect - grown,
        "y": row - grown,
        "width": aspect + 2 * grown,
        "height": 1 + 2 * grown,
    }
    return element("rect", **box, fill="none", stroke=colour, stroke_width=2.5 / scale)
