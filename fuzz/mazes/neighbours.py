"""Lists the legal mazes that differ from a given maze in a single cell."""

from collections.abc import Iterator
from itertools import islice

from mazefuzz.fuzz.mazes.drafts.completion import is_usable
from mazefuzz.maze.grid import Maze, legal_maze, trusted_maze
from mazefuzz.solvers import exact

_LARGEST_AREA = 200
_MOST_NEIGHBOURS = 200
_COMMON_TILES = 6


def neighbours(maze: Maze) -> list[Maze]:
    """The most similar come first: those that change only terrain, and then those with the same answer."""
    if maze.area > _LARGEST_AREA:
        return []
    problem = maze.problem
    answer = exact.solve(maze) if problem.has_rules else None

    def difference(other: Maze) -> tuple[bool, bool]:
        changed = next(pair for pair in zip(maze.tiles, other.tiles, strict=True) if pair[0] != pair[1])
        changes_a_mark = any(tile not in problem.terrain for tile in changed)
        changes_the_answer = problem.has_rules and exact.solve(other) != answer
        return changes_a_mark, changes_the_answer

    return sorted(islice(_legal_changes(maze), _MOST_NEIGHBOURS), key=difference)


def _legal_changes(maze: Maze) -> Iterator[Maze]:
    problem = maze.problem
    tiles = [*problem.terrain, *sorted(set(maze.tiles)), *islice(problem.symbols, _COMMON_TILES)]
    for tile in dict.fromkeys(tiles):
        for cell, old in enumerate(maze.tiles):
            if tile == old:
                continue
            changed = maze.tiles[:cell] + bytes((tile,)) + maze.tiles[cell + 1 :]
            if legal_maze(problem, *maze.size, changed):
                other = trusted_maze(problem, *maze.size, changed, maze.step_limit, maze.numbers)
                if is_usable(other):
                    yield other
