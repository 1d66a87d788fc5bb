"""Draws an input that is no maze in the terminal: numbers in columns, shaded by their size."""

from collections.abc import Mapping

from rich.text import Text

from mazefuzz.maze.geometry import Cell
from mazefuzz.maze.input import Case
from mazefuzz.reports.escaping import as_text
from mazefuzz.reports.grid_view import GridView, grid_views

_SHADES = ("black on grey93", "black on light_yellow3", "black on gold3", "black on orange3", "white on red3")


def input_lines(text: str, case: Case) -> list[Text]:
    """The input as it is, but with the rows of each grid of numbers lined up."""
    lines, at = [Text(line, no_wrap=True) for line in as_text(text).splitlines()], 0
    for view in (view for each in case for view in grid_views(each) if view.has_numbers):
        written = [" ".join(map(str, row)) for row in view.rows]
        plain = [line.plain for line in lines]
        starts = (start for start in range(at, len(lines)) if plain[start : start + len(written)] == written)
        if (start := next(starts, None)) is not None:
            at = start + len(written)
            lines[start:at] = table(view, {}, "")
    return lines


def table(view: GridView, labels: Mapping[Cell, str], style: str) -> list[Text]:
    """`labels` replace the values of some cells, and have the given style."""
    cells = [
        [labels.get((row, column), str(value)) for column, value in enumerate(values)]
        for row, values in enumerate(view.rows)
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    has_gaps = view.has_numbers or max(widths) > 1
    heat, lines = view.heat(len(_SHADES)), []
    for row, values in enumerate(view.rows):
        line = Text(no_wrap=True)
        for column, value in enumerate(values):
            shade = _SHADES[heat[value]] if view.has_numbers else ""
            gap = " " if has_gaps and column else ""
            line.append(
                gap + as_text(cells[row][column]).rjust(widths[column]),
                style if (row, column) in labels else shade,
            )
        lines.append(line)
    return lines
