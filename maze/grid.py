"""The `Maze` type, and cases, which are tuples of mazes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.geometry import Cell
from mazefuzz.maze.legality import first_violation
from mazefuzz.maze.grid_reader import Grid, read_grids, read_rows
from mazefuzz.maze.problem import Problem, Size
from mazefuzz.maze.problem_file.loader import ProblemLike, load_problem
from mazefuzz.maze.tiles import WALL


@dataclass(frozen=True, init=False, repr=False)
class Maze:
    """An immutable grid that is legal under its problem.

    >>> Maze(["WWWW", "WSKW", "WEDW", "WWWW"]).size
    Size(height=4, width=4)
    """

    problem: Problem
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
        problem = load_problem(problem)
        if isinstance(rows, str):
            raise InputError("Maze takes a list of rows; use Maze.parse for text")
        grid = read_rows(rows, problem, step_limit, numbers)
        self.__dict__.update(grid._asdict(), problem=problem)  # A frozen dataclass forbids assignment.

    @classmethod
    def parse(cls, text: str, problem: ProblemLike = "nc15136") -> "Maze":
        """Read one maze as people write it, with or without its header."""
        mazes = parse_case(text, load_problem(problem), "<text>")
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
    def area(self) -> int:
        return len(self.tiles)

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


Case = tuple[Maze, ...]
"""What one run of a solver reads: one maze, or several where the problem allows it."""


def tile_at(maze: Maze, cell: Cell) -> int:
    return maze.tiles[cell[0] * maze.width + cell[1]]


def trusted_maze(
    problem: Problem,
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
    return maze


def legal_maze(problem: Problem, height: int, width: int, tiles: bytes, habits: bool = True) -> Maze | None:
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


def with_problem(case: Case, problem: Problem) -> Case:
    """`problem` must be equal to the case's own."""
    return tuple(
        trusted_maze(problem, maze.height, maze.width, maze.tiles, maze.step_limit, maze.numbers)
        for maze in case
    )


def parse_case(text: str, problem: Problem, name: str) -> Case:
    grids: list[Grid] = read_grids(text, problem, name)
    return tuple(trusted_maze(problem, *grid) for grid in grids)


def case_area(case: Case) -> int:
    return len(case[0].tiles) if len(case) == 1 else sum(len(maze.tiles) for maze in case)


def largest_area(cases: Sequence[Case]) -> int:
    # This runs on every batch, so the common case of one maze avoids a call.
    return max([len(case[0].tiles) if len(case) == 1 else case_area(case) for case in cases])


CaseOrder = tuple[int, int, int, list[tuple[int, bytes, int, tuple[int, ...]]]]


def case_order(case: Case) -> CaseOrder:
    """The sort key that defines "smaller": fewer mazes, then area, open cells, text and numbers."""
    texts = [
        (maze.height, maze.tiles.translate(maze.problem.to_text), maze.step_limit or 0, maze.numbers)
        for maze in case
    ]
    return len(case), case_area(case), sum(maze.open_cells for maze in case), texts
