"""The `Maze` type: an Input that is one grid of tiles."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter
from typing import Any, cast

from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.expressions import Record
from mazefuzz.inputs.size import Size
from mazefuzz.maze.geometry import Cell
from mazefuzz.maze.grid_reader import read_grids, read_rows
from mazefuzz.maze.input import Case, Input
from mazefuzz.maze.legality import first_violation
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.problem_file.loader import ProblemLike, load_maze_problem
from mazefuzz.maze.tiles import EXIT, START, WALL


@dataclass(frozen=True, init=False, repr=False)
class Maze(Input):
    """An immutable grid that is legal under its problem.

    >>> Maze(["WWWW", "WSKW", "WEDW", "WWWW"]).size
    Size(height=4, width=4)
    """

    problem: MazeProblem
    height: int
    width: int
    tiles: bytes
    step_limit: int | None
    numbers: tuple[int, ...] = ()
    """The values of the problem's extra numbers."""

    def __init__(
        self,
        rows: Sequence[str],
        problem: ProblemLike = "nc15136",
        step_limit: int | None = None,
        **numbers: int,
    ) -> None:
        problem = load_maze_problem(problem)
        if isinstance(rows, str):
            raise InputError("Maze takes a list of rows; use Maze.parse for text")
        grid = read_rows(rows, problem, step_limit, numbers)
        vars(self).update(grid._asdict(), problem=problem, area=len(grid.tiles))  # The class is frozen.

    @classmethod
    def parse(cls, text: str, problem: ProblemLike = "nc15136") -> "Maze":
        """Read one maze as people write it, with or without its header."""
        mazes = read_mazes(text, load_maze_problem(problem), "<text>")
        if len(mazes) > 1:
            raise InputError(f"the text holds {len(mazes)} mazes, not one")
        return mazes[0]

    @property
    def rows(self) -> list[str]:
        """The rows as text, with every mark in its cell. Spaces separate cells only if some are wide."""
        width = self.width
        if self.problem.is_wide:
            cells = self.problem.spell(self.tiles)
            return [" ".join(cells[at : at + width]) for at in range(0, len(cells), width)]
        text = self.tiles.translate(self.problem.to_text).decode()
        return [text[at : at + width] for at in range(0, len(text), width)]

    @property
    def symbols(self) -> Sequence[str]:
        """The symbol of each cell, in reading order."""
        return self.problem.spell(self.tiles)

    @property
    def named_numbers(self) -> dict[str, int]:
        return {number.name: value for number, value in zip(self.problem.numbers, self.numbers, strict=True)}

    @property
    def size(self) -> Size:
        return Size(self.height, self.width)

    @property
    def values(self) -> Record:
        problem, height, width = self.problem, self.height, self.width
        height_name, width_name = problem.side_names
        cells = problem.as_written(self.tiles) if problem.placed_marks else problem.spell(self.tiles)
        values = {
            height_name: height,
            width_name: width,
            problem.grid.name: _row_cutter(height, width)(cells),
        }
        if not problem.spec.layout.fields.keys() <= values.keys():
            values = self._other_values() | values
        return values

    def _other_values(self) -> Record:
        problem = self.problem
        values: Record = {"height": self.height, "width": self.width, "limit": self.step_limit}
        for name, tile in (("start", START), ("exit", EXIT)):
            if tile in problem.placed_marks:
                row, column = divmod(self.tiles.find(tile), self.width)
                values |= {
                    f"{name}_row": row + problem.first_index,
                    f"{name}_column": column + problem.first_index,
                }
        return values | self.named_numbers

    @property
    def weight(self) -> int:
        return self.open_cells

    @property
    def tie_break(self) -> tuple[Any, ...]:
        return self.height, self.tiles.translate(self.problem.to_text), self.step_limit or 0, self.numbers

    @property
    def open_cells(self) -> int:
        return len(self.tiles) - self.tiles.count(WALL)

    def __hash__(self) -> int:
        """Leaves out the problem for speed: hashing it is a call of Python code."""
        return hash((self.tiles, self.width, self.step_limit, self.numbers))

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def __repr__(self) -> str:
        limit = "" if self.step_limit is None else f", step_limit={self.step_limit}"
        numbers = "".join(f", {name}={value}" for name, value in self.named_numbers.items())
        return f"Maze({self.rows!r}, {self.problem.name!r}{limit}{numbers})"

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        """Hypothesis would otherwise print every field of the problem."""
        printer.text(repr(self))


def tile_at(maze: Maze, cell: Cell) -> int:
    return maze.tiles[cell[0] * maze.width + cell[1]]


def trusted_maze(
    problem: MazeProblem,
    height: int,
    width: int,
    tiles: bytes,
    limit: int | None = None,
    numbers: tuple[int, ...] = (),
) -> Maze:
    """Makes a maze without checking it. The caller knows that the tiles are legal."""
    maze = object.__new__(Maze)
    fields = maze.__dict__  # Direct assignment is fastest, and most of a run's mazes are made here.
    fields["problem"], fields["height"], fields["width"] = problem, height, width
    fields["tiles"], fields["step_limit"], fields["numbers"] = tiles, limit, numbers
    fields["area"] = height * width
    return maze


def legal_maze(
    problem: MazeProblem, height: int, width: int, tiles: bytes, habits: bool = True
) -> Maze | None:
    """Makes a maze, or returns None if the tiles break a rule of the problem or one of its `habits`."""
    promises = problem.assumed if habits else problem.promises
    if first_violation(problem, height, width, tiles, promises):
        return None
    return trusted_maze(problem, height, width, tiles)


def with_step_limit(maze: Maze, limit: int | None) -> Maze:
    return trusted_maze(maze.problem, maze.height, maze.width, maze.tiles, limit, maze.numbers)


def with_numbers(maze: Maze, numbers: Sequence[int]) -> Maze:
    """Returns the maze with other numbers, each clamped to its allowed range."""
    spans = (number.span(maze.size) for number in maze.problem.numbers)
    values = tuple(span.clamp(value) for span, value in zip(spans, numbers, strict=True))
    return trusted_maze(maze.problem, maze.height, maze.width, maze.tiles, maze.step_limit, values)


def read_mazes(text: str, problem: MazeProblem, name: str) -> tuple[Maze, ...]:
    return tuple(trusted_maze(problem, *grid) for grid in read_grids(text, problem, name))


def mazes_of(case: Case) -> tuple[Maze, ...]:
    """For code that runs only under a MazeProblem."""
    return cast("tuple[Maze, ...]", case)


@lru_cache(maxsize=256)
def _row_cutter(height: int, width: int) -> Callable[[Sequence[str]], tuple[Sequence[str], ...]]:
    slices = [slice(at, at + width) for at in range(0, height * width, width)]
    return itemgetter(*slices) if height > 1 else lambda cells: (cells,)
