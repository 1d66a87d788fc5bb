"""Draws a grid of numbers or letters as SVG. If its cells are large enough, they show their values."""

from collections.abc import Sequence

from mazefuzz.maze.geometry import Cell
from mazefuzz.reports.grid_view import GridView
from mazefuzz.reports.html.maze_picture import Space
from mazefuzz.reports.html.png import png_uri
from mazefuzz.reports.html.svg import INK, PAPER, element, label

_HEAT = (PAPER, "#fdeec4", "#fddc95", "#fcc572", "#f9a85f", "#f28a5a", "#e8715e")
"""Dark text can be read on each of them."""
_FOR_LETTERS = (PAPER, "#aab2c0", "#a8d8b0", "#9fc5f0", "#f4d77a", "#e3a9d8", "#f2a48a", "#9fdcdc")
_MARK = "#1a5fd0"
_LEGIBLE_CELL, _LARGEST_CELL, _MOST_LABELS = 14, 72, 2500
_DIGIT_WIDTH = 0.62


def heat_map(view: GridView, space: Space, outlined: Sequence[Cell] = ()) -> str:
    height, width = len(view.rows), len(view.rows[0])
    longest = max(len(str(value)) for value in view.heat(2))
    aspect = max(1.0, longest * _DIGIT_WIDTH / 3)  # Long numbers get wide cells.
    scale = min(space.cell, _LARGEST_CELL, space.width / (width * aspect), space.height / height)
    if scale < _LEGIBLE_CELL:
        aspect, scale = 1.0, min(space.cell, space.width / width, space.height / height)
    is_legible = scale >= _LEGIBLE_CELL and scale * aspect >= 5 * longest and height * width <= _MOST_LABELS
    layers = [_ground(view, aspect)]
    if is_legible:
        lines = "".join(
            [
                *(f"M0 {row}H{width * aspect}" for row in range(height + 1)),
                *(f"M{column * aspect} 0V{height}" for column in range(width + 1)),
            ]
        )
        layers.append(element("path", d=lines, fill="none", stroke="#808896", stroke_width=1 / scale))
        size = min(0.5, 0.9 * aspect / (longest * _DIGIT_WIDTH))
        cells = (
            (row, column, value)
            for row, values in enumerate(view.rows)
            for column, value in enumerate(values)
        )
        layers += [
            label(str(value), (column + 0.5) * aspect, row + 0.5, size) for row, column, value in cells
        ]
    for cell, text in list(view.marks.items())[:_MOST_LABELS]:
        layers.append(_frame(cell, aspect, scale, _MARK))
        if scale >= 2 * _LEGIBLE_CELL:
            layers.append(
                label(
                    text,
                    cell[1] * aspect + 0.1,
                    cell[0] + 0.2,
                    max(0.22, 10 / scale),
                    fill=_MARK,
                    text_anchor="start",
                )
            )
    layers += [_frame(cell, aspect, scale, "#d0156b") for cell in outlined]
    margin = 4 / scale
    return element(
        "svg",
        "".join(layers),
        class_="maze",
        role="img",
        aria_label=f"A {height}×{width} grid",
        viewBox=f"{-margin:.3f} {-margin:.3f} {width * aspect + 2 * margin:.3f} {height + 2 * margin:.3f}",
        width=round(width * aspect * scale + 8),
        height=round(height * scale + 8),
        font_family="ui-monospace, monospace",
        font_weight="bold",
        text_anchor="middle",
        fill=INK,
    )


def _ground(view: GridView, aspect: float) -> str:
    colours: Sequence[str]
    if view.has_numbers:
        colours, levels = _HEAT, view.heat(len(_HEAT))
    else:
        letters = sorted(view.heat(2), key=lambda letter: (letter != ".", letter))
        first = 0 if "." in letters or len(letters) > 1 else 1
        colours, levels = (
            _FOR_LETTERS,
            {letter: (first + rank) % len(_FOR_LETTERS) for rank, letter in enumerate(letters)},
        )
    pixels = [bytes(map(levels.__getitem__, row)) for row in view.rows]
    uri = png_uri(pixels, bytes.fromhex("".join(colour[1:] for colour in colours)))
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
