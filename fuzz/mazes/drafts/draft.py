"""An editable grid from which a maze is made."""

from dataclasses import dataclass, field

import numpy as np

from mazefuzz.inputs.size import Size
from mazefuzz.maze.geometry import around
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.system.jit import Bytes
from mazefuzz.maze.tiles import EXIT, FLOOR, START, WALL


@dataclass(slots=True)
class Draft:
    """The cells of a maze without its outer wall, if it has one. They need not be legal yet.

    A cell is an index into `cells`, and -1 means that there is no such cell.
    """

    problem: MazeProblem
    height: int
    width: int
    cells: bytearray
    numbers: dict[str, int] = field(default_factory=dict)
    """The values chosen so far for the problem's extra numbers, such as a wall budget."""

    @classmethod
    def filled(cls, problem: MazeProblem, size: Size, tile: int) -> "Draft":
        inside = problem.inside(size)
        return cls(problem, *inside, bytearray((tile,)) * inside.area)

    @classmethod
    def of(cls, maze: Maze) -> "Draft":
        if not maze.problem.walled:
            return cls(maze.problem, maze.height, maze.width, bytearray(maze.tiles))
        tiles, width = maze.tiles, maze.width
        rows = [tiles[at + 1 : at + width - 1] for at in range(width, len(tiles) - width, width)]
        return cls(maze.problem, maze.height - 2, width - 2, bytearray().join(rows))

    @classmethod
    def from_grid(cls, problem: MazeProblem, grid: Bytes) -> "Draft":
        return cls(problem, grid.shape[0], grid.shape[1], bytearray(grid.tobytes()))

    @property
    def grid(self) -> Bytes:
        """A two-dimensional view of the cells. Writing to it changes the draft."""
        return np.frombuffer(self.cells, np.uint8).reshape(self.height, self.width)

    @property
    def flat(self) -> Bytes:
        """A one-dimensional view of the cells. Writing to it changes the draft."""
        return np.frombuffer(self.cells, np.uint8)

    @property
    def maze_size(self) -> Size:
        """The size with the outer wall."""
        walls = 2 * self.problem.border
        return Size(self.height + walls, self.width + walls)

    def copy(self) -> "Draft":
        return Draft(self.problem, self.height, self.width, self.cells[:], dict(self.numbers))

    def with_cells(self, cells: bytearray) -> "Draft":
        return Draft(self.problem, self.height, self.width, cells)

    def replace_tile(self, old: int, new: int, count: int = -1) -> None:
        """Replaces the first `count` cells of the tile `old`, or all of them by default."""
        self.cells[:] = self.cells.replace(bytes((old,)), bytes((new,)), count)

    def manhattan(self, first: int, second: int) -> int:
        width = self.width
        return abs(first // width - second // width) + abs(first % width - second % width)

    @property
    def start(self) -> int:
        """The first start cell, or -1."""
        return 0 if self.problem.has_corner_ends else self.cells.find(START)

    @property
    def goal(self) -> int:
        """A cell at which a walk could end, or -1."""
        ends_in_last_corner = self.problem.has_corner_ends and self.problem.goal == "exit"
        if ends_in_last_corner or self.problem.goal == "border":
            return len(self.cells) - 1
        return self.cells.find(EXIT)

    def marks(self) -> list[int]:
        """Returns the cells that are not terrain, sorted by tile and then by position."""
        found = []
        for tile in sorted(set(self.cells.translate(None, self.problem.terrain))):
            at = -1
            while (at := self.cells.find(tile, at + 1)) >= 0:
                found.append(at)
        return found

    def neighbours(self, cell: int) -> list[int]:
        """Returns the cells that are one of the problem's moves away."""
        return around(cell, self.height, self.width, (step for step, _ in self.problem.steps))

    def sides(self, cell: int) -> list[int]:
        """Returns the cells that share a side with it, in reading order."""
        return sorted(around(cell, self.height, self.width))

    def free_cell(self, hint: int) -> int | None:
        """Returns the first floor cell from `hint` on, wrapping around. Other terrain is the fallback."""
        for tile in (FLOOR, WALL, *self.problem.terrain):
            for at in (self.cells.find(tile, hint), self.cells.find(tile)):
                if at >= 0:
                    return at
        return None

    def framed(self, exit_cell: int = -1) -> tuple[int, int, bytes]:
        """Returns the height, width and tiles with the outer wall. `exit_cell` is a cell of that wall."""
        if not self.problem.walled:
            return self.height, self.width, bytes(self.cells)
        cells, width = self.cells, self.width
        rows = [cells[at : at + width] for at in range(0, len(cells), width)]
        # WALL is 0. Two walls lie between rows, and each end has a whole row of wall and one more.
        end = bytes(width + 3)
        tiles = end + bytes(2).join(rows) + end
        return self.height + 2, width + 2, tiles if exit_cell < 0 else with_exit(tiles, exit_cell)


def with_exit(tiles: bytes, cell: int) -> bytes:
    return tiles[:cell] + bytes((EXIT,)) + tiles[cell + 1 :]
