"""Draws inputs, mazes and routes in the terminal."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from rich.text import Text

from mazefuzz.fuzz.result import Finding
from mazefuzz.inputs.layout import Line
from mazefuzz.maze.geometry import Cell
from mazefuzz.maze.grid import Maze, tile_at
from mazefuzz.maze.input import Case
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.problem import Problem
from mazefuzz.maze.tiles import DOOR, EXIT, FLOOR, HAZARD, KEY, OTHER, PORTAL, ROLE, START, WALL
from mazefuzz.reports.grid_view import changed_cell, grid_views
from mazefuzz.reports.text.tables import input_lines, table
from mazefuzz.reports.text.wording import is_drawn, shown_input

_LINE_WIDTH, _COLUMN_GAP = 100, 4
_ROUTE_SYMBOLS = "o*+~=%&^:;<>?!"
"""A route is drawn with the first of these that the problem does not use."""
_STYLES = {
    WALL: "grey58 on grey27",
    FLOOR: "grey50",
    START: "bold black on green3",
    EXIT: "bold white on blue3",
    OTHER: "bold",
    KEY: "bold black on yellow3",
    DOOR: "bold white on red3",
    PORTAL: "bold white on purple3",
    HAZARD: "bold black on orange1",
}


def paint(text: str, case: Case) -> Text:
    """Colours the text of an input."""
    problem = case[0].problem
    if not isinstance(problem, MazeProblem):
        return Text("\n").join(input_lines(text, case))
    if problem.is_numeric or problem.is_json:
        return Text(text, no_wrap=True)  # In these formats a header looks like a row.
    styles = {symbol: _STYLES[ROLE[tile]] for tile, symbol in problem.symbols.items()}
    styles["\n"] = ""
    painted = Text(no_wrap=True)
    for line in text.splitlines(keepends=True):
        is_header = " " in line
        for symbol in line:
            painted.append(symbol, "" if is_header else styles.get(symbol, "bold cyan"))
    return painted


def draw_route(maze: Maze, path: Sequence[Cell]) -> tuple[list[Text], str]:
    """Returns the rows and a legend. The route is drawn over terrain, but marks stay visible."""
    problem = maze.problem
    unused = [symbol for symbol in _ROUTE_SYMBOLS if symbol not in problem.symbols.values()]
    without_key, with_key, both, broken_wall = unused[:4]
    split = _first_key_step(maze, path) + 1
    before_key, after_key = set(path[:split]), set(path[split:])
    drawn = {}
    for cell in before_key | after_key:
        tile = tile_at(maze, cell)
        if tile == WALL and problem.has_walls:
            drawn[cell] = broken_wall
        elif tile not in problem.terrain:
            drawn[cell] = problem.symbols[tile]
        elif cell not in after_key:
            drawn[cell] = without_key
        else:
            drawn[cell] = both if cell in before_key else with_key
    meanings = {without_key: "without a key", with_key: "with a key", both: "both"} if after_key else {}
    meanings[broken_wall] = "through a wall"
    legend = [f"{symbol} {meaning}" for symbol, meaning in meanings.items() if symbol in drawn.values()]
    return _rows(maze, drawn, "bold underline"), ", ".join(legend)


def side_by_side(finding: Finding, most_rows: int) -> list[Text]:
    """Draws the input, a correct route and a similar maze that passes, as far as they fit on a line."""
    text = shown_input(finding, most_rows)
    if not is_drawn(finding.mazes, most_rows):
        return list(map(Text, text.splitlines()))
    columns = {"input": list(paint(text, finding.mazes).split(allow_blank=True))}
    blank_header = _header_space(finding.maze.problem)
    columns |= {caption: blank_header + rows for caption, rows in _pictures_beside(finding)}
    return _join_columns(columns) if len(columns) > 1 else columns["input"]


def _header_space(problem: Problem) -> list[Text]:
    """Blank lines, so that a picture stands beside the rows of the input."""
    header = takewhile(lambda node: isinstance(node, Line) and not node.grid, problem.spec.layout.body)
    return [Text() for node in header if str(node)]


def _pictures_beside(finding: Finding) -> Iterator[tuple[str, list[Text]]]:
    """Yields the caption and the rows of each."""
    if len(finding.mazes) > 1:
        return
    given, passing = finding.maze, finding.passing
    if not isinstance(given, Maze):
        for view in grid_views(given):
            if view.marks:
                yield f"listed cells ({view.legend})", table(view, view.marks, "reverse")
    elif finding.paths and finding.paths[0]:
        rows, legend = draw_route(given, finding.paths[0])
        yield f"correct route ({legend})" if legend else "correct route", rows
    if passing:
        (row, column), value = changed_cell(given, passing)
        caption, changed = f"passes with row {row + 1}, column {column + 1} changed", {(row, column): value}
        if isinstance(passing, Maze):
            yield caption, _rows(passing, changed, "reverse")
        else:
            yield caption, table(grid_views(passing)[0], changed, "reverse")


def _first_key_step(maze: Maze, path: Sequence[Cell]) -> int:
    """Returns the length of the path if it picks up no key."""
    key_steps = (step for step, cell in enumerate(path) if ROLE[tile_at(maze, cell)] == KEY)
    return next(key_steps, len(path))


def _rows(maze: Maze, highlighted: Mapping[Cell, str], highlight: str) -> list[Text]:
    """`highlighted` gives the symbols of the cells that get the style `highlight`."""
    symbols = maze.symbols
    cell_width = max(map(len, set(symbols)))
    gap = 1 if cell_width > 1 else 0
    rows = [Text(no_wrap=True) for _ in range(maze.height)]
    for index, symbol in enumerate(symbols):
        row, column = cell = divmod(index, maze.width)
        style = "" if maze.problem.is_numeric else _STYLES[ROLE[maze.tiles[index]]]
        if cell in highlighted:
            symbol, style = highlighted[cell], f"{style} {highlight}"
        rows[row].append(symbol.rjust(cell_width + gap if column else cell_width), style)
    return rows


def _join_columns(columns: Mapping[str, list[Text]]) -> list[Text]:
    """Puts each column under its caption, and leaves out one that would make the lines too long."""
    lines = [Text() for _ in range(1 + max(map(len, columns.values())))]
    for caption, rows in columns.items():
        is_first = not lines[0]
        indent = 0 if is_first else max(map(len, lines)) + _COLUMN_GAP
        if not is_first and indent + max(map(len, rows)) > _LINE_WIDTH:
            continue
        for line, row in zip(lines, (Text(caption, "dim"), *rows), strict=False):
            if row:
                line.append(" " * (indent - len(line))).append(row)
    return lines
