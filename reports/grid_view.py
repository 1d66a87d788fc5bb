"""The grids of an input that is no maze, as the terminal and the page draw them."""

from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import Any, NamedTuple

from mazefuzz.inputs.layout import scopes
from mazefuzz.inputs.points import GridPoint, points_of
from mazefuzz.maze.geometry import Cell
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.input import Input

_MOST_GRIDS = 4
_LARGEST_EMPTY_SIDE = 40


class GridView(NamedTuple):
    name: str
    rows: Sequence[Sequence[Any]]
    """Of numbers, or of letters."""
    marks: dict[Cell, str]
    """The labels of the cells that the input lists."""
    legend: str = ""

    @property
    def has_numbers(self) -> bool:
        return isinstance(self.rows[0][0], int)

    @property
    def distinct_values(self) -> list[Any]:
        return sorted({value for row in self.rows for value in row})

    def heat(self, levels: int) -> dict[Any, int]:
        """Gives each value a level. Only the order counts, so that one huge number hides no others."""
        present = self.distinct_values
        return {value: rank * (levels - 1) // max(1, len(present) - 1) for rank, value in enumerate(present)}


def grid_views(given: Input) -> list[GridView]:
    """If an input has coordinates and no grid, they are marked on an empty one."""
    values, spec = given.values, given.problem.assumptions.narrow
    if not values:
        return []
    points = [point for point in points_of(spec) if point.height in values or spec.layout.grid]
    views = [
        GridView(name, rows, {})
        for field in spec.layout.fields.values()
        if len(field.sizes) > 1 and field.name in values
        for name, rows in _slices(field.name, values[field.name], len(field.sizes))
    ][:_MOST_GRIDS]
    if points and not spec.layout.grid:
        height, width = values[points[0].height], values[points[0].width]
        if 0 < min(height, width) <= max(height, width) <= _LARGEST_EMPTY_SIDE:
            views = [GridView("", ["." * width] * height, {})]
    if points and views:
        views[0] = _with_marks(views[0], given, points)
    return views


def changed_cell(failing: Input, passing: Input) -> tuple[Cell, str]:
    """The one cell of the first grid in which the two differ, and what the second has there."""
    if isinstance(failing, Maze) and isinstance(passing, Maze):
        index = next(index for index, tile in enumerate(passing.tiles) if tile != failing.tiles[index])
        return divmod(index, passing.width), passing.problem.symbols[passing.tiles[index]]
    before, after = (grid_views(each)[0].rows for each in (failing, passing))
    cells = ((row, column) for row in range(len(after)) for column in range(len(after[0])))
    row, column = next((row, column) for row, column in cells if before[row][column] != after[row][column])
    return (row, column), str(after[row][column])


def _slices(name: str, array: Any, rank: int) -> Iterator[tuple[str, Any]]:
    if rank == 2:
        yield name, array
        return
    for index, part in enumerate(array[:_MOST_GRIDS], 1):
        yield from _slices(f"{name}[{index}]", part, rank - 1)


def _with_marks(view: GridView, given: Input, points: Sequence[GridPoint]) -> GridView:
    """Each pair of fields gets a letter. In a list, the number of its line follows the letter."""
    places, marks, legend = given.problem.spec.layout.places, dict[Cell, str](), []
    letters = (letter for letter in ascii_uppercase if letter not in places)
    for letter, point in zip(letters, points, strict=False):
        path = places[point.row].path[1:]
        for number, scope in enumerate(scopes(given.values, path), 1):
            row, column = scope[point.row] - point.first_index, scope[point.column] - point.first_index
            if 0 <= row < len(view.rows) and 0 <= column < len(view.rows[0]):
                label = f"{letter}{number}" if path else letter
                marks[row, column] = marks[row, column].rstrip("+") + "+" if (row, column) in marks else label
        legend.append(f"{letter} = {point.row} {point.column}")
    return view._replace(marks=marks, legend=f"{', '.join(legend)}, from {points[0].first_index}")
