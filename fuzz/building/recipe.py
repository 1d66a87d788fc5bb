"""How a maze was made, so that it can be made again at another size."""

from collections.abc import Callable
from typing import NamedTuple

from mazefuzz.maze.grid import Maze
from mazefuzz.maze.problem import Size


class Recipe(NamedTuple):
    name: str
    make: Callable[[Size], Maze | None]
