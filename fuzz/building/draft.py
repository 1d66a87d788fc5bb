"""A maze in the making."""

from dataclasses import dataclass

import numpy as np

from mazefuzz.maze.compiling import Bytes
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.problem import Problem, Size
from mazefuzz.maze.rules import TERRAIN
from mazefuzz.maze.tiles import FLOOR


@dataclass(slots=True)
class Draft:
    """The cells inside the outer wall, if the problem has one. They need not be legal yet."""

    problem: Problem
    height: int
    width: int
    cells: bytearray

    @classmethod
    def filled(cls, problem: Problem, size: Size, tile: int) -> "Draft":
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
    def from_grid(cls, problem: Problem, grid: Bytes) -> "Draft":
        return cls(problem, grid.shape[0], grid.shape[1], bytearray(grid.tobytes()))

    @property
    def grid(self) -> Bytes:
        """The same cells in two dimensions. Writes go through."""
        return np.frombuffer(self.cells, np.uint8).reshape(self.height, self.width)

    def copy(self) -> "Draft":
        return Draft(self.problem, self.height, self.width, self.cells[:])

    def marks(self) -> list[int]:
        """The cells that are neither wall nor floor, by tile and then by place."""
        found = []
        for tile in sorted(set(self.cells.translate(None, TERRAIN))):
            at = -1
            while (at := self.cells.find(tile, at + 1)) >= 0:
                found.append(at)
        return found

    def neighbours(self, cell: int) -> list[int]:
        column = cell % self.width
        around = (cell - self.width, cell - (column > 0), cell + (column < self.width - 1), cell + self.width)
        return [near for near in around if near != cell and 0 <= near < len(self.cells)]

    def free_cell(self, hint: int) -> int | None:
        """The first floor cell from `hint` on, going round; failing that, a wall."""
        for tile in (FLOOR, *TERRAIN):
            for at in (self.cells.find(tile, hint), self.cells.find(tile)):
                if at >= 0:
                    return at
        return None

    def framed(self) -> tuple[int, int, bytes]:
        """The height, width and tiles of the whole maze."""
        if not self.problem.walled:
            return self.height, self.width, bytes(self.cells)
        cells, width = self.cells, self.width
        edge = bytes(width + 3)
        inside = bytes(2).join([cells[at : at + width] for at in range(0, len(cells), width)])
        return self.height + 2, width + 2, edge + inside + edge
