"""Moving AI's benchmark files: a `.map` is a grid, and its `.scen` lists pairs of start and goal."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.size import Size
from mazefuzz.maze.costs import cost_text
from mazefuzz.maze.geometry import Cell
from mazefuzz.maze.grid import Maze, trusted_maze
from mazefuzz.maze.legality import first_violation
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.problem import Problem
from mazefuzz.maze.system.files import read_text
from mazefuzz.maze.tiles import EXIT, FLOOR, START, WALL

PROBLEM = "octile"
"""The built-in problem with the benchmarks' rules."""
_LAND, _WATER, _BLOCKED = ".GS", "W", "@OT"
_WHOLE = r"\s+([0-9]{1,9})"
_SCENARIO = re.compile(rf"[0-9]+\s+(.+?){_WHOLE * 6}\s+(-?[0-9]{{1,20}}(?:\.[0-9]*)?(?:[eE][-+]?[0-9]+)?)")
_MAP_HEADER = re.compile(rf"\s*type\s+octile\s+height{_WHOLE}\s+width{_WHOLE}\s+map\b", re.IGNORECASE)
_PUBLISHED_ERROR = 1e-5
"""Some files give six digits, and some were made in single precision."""


class Scenario(NamedTuple):
    place: str
    """The file and the line."""
    map_file: Path
    size: Size
    start: Cell
    goal: Cell
    length: str
    """The optimal length, as it is written."""

    def agrees_with(self, length: float) -> bool:
        decimals = len(self.length.partition(".")[2])
        rounding = 10**-decimals if decimals else 0
        return abs(float(self.length) - length) <= rounding + _PUBLISHED_ERROR * abs(length)

    def maze(self, problem: MazeProblem) -> Maze:
        """The start and the goal must differ. Land and water do not connect."""
        size, cells = _read_map(self.map_file, self.map_file.stat().st_mtime_ns)
        if size != self.size:
            raise InputError(f"{self.place}: it is for a map of {self.size}, but {self.map_file} is {size}")
        start, goal = (row * size.width + column for row, column in (self.start, self.goal))
        passable = _WATER if cells[start] == _WATER else _LAND
        tiles = bytearray(
            cells.encode().translate(bytes(FLOOR if chr(code) in passable else WALL for code in range(256)))
        )
        for name, cell, tile in (("start", start, START), ("goal", goal, EXIT)):
            if cells[cell] in _BLOCKED:
                raise InputError(f"{self.place}: its {name} is on {cells[cell]!r}, which cannot be entered")
            tiles[cell] = tile
        if cells[goal] not in passable:
            raise InputError(f"{self.place}: only one of its ends is in the water")
        if violation := first_violation(problem, *size, bytes(tiles), problem.promises):
            raise InputError(f"{self.place}: {violation.cause}")
        return trusted_maze(problem, *size, bytes(tiles))


def is_moving_ai(path: Path) -> bool:
    return path.suffix.lower() in (".scen", ".map")


def require_suitable(problem: Problem) -> MazeProblem:
    if (
        isinstance(problem, MazeProblem)
        and problem.marks.keys() == {START, EXIT}
        and problem.has_walls
        and not (problem.numbers or problem.step_limit)
    ):
        return problem
    raise InputError(f"Moving AI's files need a problem like {PROBLEM}, with only walls, a start and an exit")


def read_scenarios(path: Path) -> list[Scenario]:
    if path.suffix.lower() == ".map":
        raise InputError(f"{path}: a map has no start and no goal. Give the .scen file that goes with it")
    lines = [(number, line.strip()) for number, line in enumerate(read_text(path).splitlines(), 1)]
    wanted = [(number, line) for number, line in lines if line and not line.lower().startswith("version")]
    if not wanted:
        raise InputError(f"{path}: it has no scenario")
    return list(_scenarios(path, wanted))


def _scenarios(path: Path, lines: Sequence[tuple[int, str]]) -> Iterator[Scenario]:
    map_files: dict[str, Path] = {}
    for number, line in lines:
        place, match = f"{path}:{number}", _SCENARIO.fullmatch(line)
        if not match:
            fields = "bucket, map, width, height, start x, start y, goal x, goal y and length"
            raise InputError(f"{place}: a scenario needs nine fields: {fields}")
        name, *numbers, length = match.groups()
        width, height, start_x, start_y, goal_x, goal_y = map(int, numbers)
        if max(start_x, goal_x) >= width or max(start_y, goal_y) >= height:
            raise InputError(f"{place}: its start or its goal is outside the map")
        if name not in map_files:
            map_files[name] = _find_map(path, name, place)
        yield Scenario(
            place, map_files[name], Size(height, width), (start_y, start_x), (goal_y, goal_x), length
        )


def _find_map(scenario_file: Path, name: str, place: str) -> Path:
    """A published scenario names its map by a path in its author's folders."""
    given = PureWindowsPath(name)
    folders = [scenario_file.parent, *scenario_file.absolute().parents[1:3]]
    for folder in folders:
        for candidate in (folder / given.as_posix(), folder / given.name, folder / "maps" / given.name):
            if os.path.isfile(candidate):  # noqa: PTH113 (Path.is_file raises on a long name)
                return candidate
    raise InputError(f"{place}: its map is missing. Put {given.name} beside it")


@lru_cache(maxsize=1)
def _read_map(path: Path, _modified: int) -> tuple[Size, str]:
    """Returns its size, and its cells in reading order. The time is part of the cache's key."""
    text = read_text(path)
    header = _MAP_HEADER.match(text)
    if not header:
        raise InputError(f"{path}: a map must begin with `type octile`, `height`, `width` and `map`")
    size, rows = Size(int(header[1]), int(header[2])), text[header.end() :].split()
    if len(rows) != size.height:
        raise InputError(f"{path}: its height is {size.height}, but it has {len(rows)} rows")
    for number, row in enumerate(rows, 1):
        if len(row) != size.width:
            raise InputError(f"{path}: its width is {size.width}, but row {number} has {len(row)} cells")
        if unknown := set(row) - set(_LAND + _WATER + _BLOCKED):
            raise InputError(f"{path}: row {number} has the unknown terrain {min(unknown)!r}")
    return size, "".join(rows)


def files_for(name: str, maze: Maze, length: float) -> dict[str, str]:
    """Returns a map and its one scenario, by their file names."""
    height, width = maze.size
    cells = "".join("@" if tile == WALL else "." for tile in maze.tiles)
    rows = [cells[at : at + width] for at in range(0, len(cells), width)]
    (start_y, start_x), (goal_y, goal_x) = (divmod(maze.tiles.find(tile), width) for tile in (START, EXIT))
    fields = (
        max(0, int(length // 4)),
        f"{name}.map",
        width,
        height,
        start_x,
        start_y,
        goal_x,
        goal_y,
        cost_text(length),
    )
    return {
        f"{name}.map": "\n".join(["type octile", f"height {height}", f"width {width}", "map", *rows, ""]),
        f"{name}.map.scen": "version 1\n" + "\t".join(map(str, fields)) + "\n",
    }
