"""What makes a grid of tiles legal under a problem."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from mazefuzz.inputs.size import Size
from mazefuzz.maze.geometry import around
from mazefuzz.maze.maze_problem import QUARTERS, UNLIMITED, MazeProblem
from mazefuzz.maze.quarters import has_few_key_sets, has_four_quarters
from mazefuzz.maze.tiles import COLOUR, DOOR, EXIT, FLOOR, KEY, KEYS, ROLE, START, WALL

UNSOLVABLE = "the problem promises a solvable maze, and this one is not"
_NOUNS = {START: "start", EXIT: "exit", KEY: "key", DOOR: "door"}


class Violation(NamedTuple):
    cause: str
    cell: int = 0


def first_violation(
    problem: MazeProblem, height: int, width: int, tiles: bytes, promises: Collection[str]
) -> Violation | None:
    """Returns the first rule that the grid breaks, or None if it is legal.

    The promise "solvable" is checked only if the problem `is_plain`. Otherwise it needs a full search,
    which is left to the caller.
    """
    size = Size(height, width)
    if not problem.allows(size):
        return Violation(size_complaint(problem, height, width))
    marks = tiles.translate(None, problem.terrain)
    counts = {tile: marks.count(tile) for tile in set(marks)}
    if miscount := miscounted(problem, counts, promises):
        tile, cause = miscount
        return Violation(cause, max(0, tiles.rfind(tile)))
    if min(problem.inside(size)) < 1:
        return Violation("there is no room inside the outer wall")
    if problem.walled and (violation := _ring_violation(problem, width, tiles)):
        return violation
    if problem.corners:
        for corner in corner_cells(problem, height, width):
            if tiles[corner] != FLOOR:
                return Violation(f"the first and last corner must be {problem.floor!r}", corner)
    if "not-all-wall" in promises and tiles.count(WALL) == len(tiles):
        return Violation(f"some cell must be other than {problem.wall!r}")
    if QUARTERS in promises:
        reachable_count = len(reachable_cells(width, tiles))
        if not has_four_quarters(height, width, tiles, reachable_count):
            return Violation("it is not four quarters round a room", tiles.find(START))
        if not has_few_key_sets(width, tiles):
            return Violation("too many of its keys can be taken in any order", tiles.find(START))
    if "solvable" in promises and problem.is_plain and not _is_solvable(problem, width, tiles):
        return Violation(UNSOLVABLE, tiles.find(START))
    return None


def corner_cells(problem: MazeProblem, height: int, width: int) -> tuple[int, int]:
    """Returns the first and the last cell inside the outer wall."""
    inset = (width + 1) * problem.border
    return inset, height * width - 1 - inset


def size_complaint(problem: MazeProblem, height: int, width: int) -> str:
    limits = f"height {problem.height}, width {problem.width}"
    if problem.square:
        limits += ", square"
    if problem.area < UNLIMITED:
        limits += f", up to {problem.area:,} cells"
    return f"a {height}×{width} maze is outside the limits of {problem.name} ({limits})"


def miscounted(
    problem: MazeProblem, counts: Mapping[int, int], promises: Collection[str]
) -> tuple[int, str] | None:
    """Returns the tile of the first mark whose count breaks a rule, and the reason."""
    symbols = problem.symbols
    for tile, mark in problem.marks.items():
        count = counts.get(tile, 0)
        if not mark.allowed.holds(count) or (mark.in_pairs and count % 2):
            wanted = "two or none" if mark.in_pairs else mark.allowed
            noun = _NOUNS.get(ROLE[tile], "of")
            found = "there is 1" if count == 1 else f"there are {count}"
            return tile, f"there must be {wanted} {noun} {mark.symbol!r}, but {found}"
    if not counts.keys() <= symbols.keys():
        return min(counts.keys() - symbols.keys()), "a mark that the problem does not have"
    if not promises and problem.goal != "all-keys":
        return None
    present = [tile for tile in sorted(counts) if ROLE[tile] in (KEY, DOOR) and counts[tile]]
    if problem.goal == "all-keys" and not any(ROLE[tile] == KEY for tile in present):
        return KEY, "there must be at least one key"
    for tile in present:
        if ROLE[tile] == DOOR:
            needs = [("doors-have-keys", KEY + COLOUR[tile])]
        else:
            needs = [("keys-have-doors", DOOR + COLOUR[tile]), ("first-letters", max(KEY, tile - 1))]
        for promise, other in needs:
            if promise in promises and not counts.get(other):
                return tile, f"{symbols[tile]!r} needs {symbols[other]!r} in the maze too ({promise})"
    return None


def _ring_violation(problem: MazeProblem, width: int, tiles: bytes) -> Violation | None:
    gap = _gap_in_ring(width, tiles)
    if problem.exit_in_wall:
        if gap is None:
            return Violation("the exit must be in the outer ring", tiles.find(EXIT))
        gap = _gap_in_ring(width, tiles.replace(bytes((EXIT,)), bytes((WALL,))))
    return None if gap is None else Violation("the outer ring must be wall", gap)


def _gap_in_ring(width: int, tiles: bytes) -> int | None:
    """Returns a cell of the outer ring that is not a wall, or None."""
    last_row = len(tiles) - width
    sides = (
        (0, 1, tiles[:width]),
        (0, width, tiles[::width]),
        (width - 1, width, tiles[width - 1 :: width]),
        (last_row, 1, tiles[last_row:]),
    )
    for first, step, side in sides:
        if rest := side.lstrip(bytes((WALL,))):
            return first + step * (len(side) - len(rest))
    return None


def reachable_cells(width: int, tiles: bytes) -> set[int]:
    """Returns the reachable cells of a plain maze. Keys are kept, so one flood fill is enough."""
    stack, height = [tiles.find(START)], len(tiles) // width
    seen = set(stack)
    held: set[int] = set()
    locked_doors: dict[int, list[int]] = {}
    while stack:
        cell = stack.pop()
        role, colour = ROLE[tiles[cell]], COLOUR[tiles[cell]]
        if role == DOOR and colour not in held:
            locked_doors.setdefault(colour, []).append(cell)
            seen.discard(cell)
            continue
        seen.add(cell)
        if role == KEY:
            held.add(colour)
            stack += locked_doors.pop(colour, [])
        for near in around(cell, height, width):
            if tiles[near] != WALL and near not in seen:
                seen.add(near)
                stack.append(near)
    return seen


def _is_solvable(problem: MazeProblem, width: int, tiles: bytes) -> bool:
    reached = {tiles[cell] for cell in reachable_cells(width, tiles)}
    if problem.goal == "exit":
        return EXIT in reached
    return reached.issuperset(set(tiles) & set(KEYS))
