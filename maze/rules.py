"""What makes a grid of tiles legal under a problem."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from mazefuzz.maze.problem import QUARTERS, UNLIMITED, Problem, Size
from mazefuzz.maze.quarters import has_four_quarters
from mazefuzz.maze.tiles import DOOR, EXIT, FLOOR, KEY, START, WALL

TERRAIN = bytes((WALL, FLOOR))


class Violation(NamedTuple):
    cause: str
    cell: int = 0


def first_violation(
    problem: Problem, height: int, width: int, tiles: bytes, promises: Collection[str]
) -> Violation | None:
    if not problem.allows(Size(height, width)):
        return Violation(size_complaint(problem, height, width))
    marks = tiles.translate(None, TERRAIN)
    counts = {tile: marks.count(tile) for tile in set(marks)}
    if miscount := miscounted(problem, counts, promises):
        tile, cause = miscount
        return Violation(cause, max(0, tiles.rfind(tile)))
    if min(problem.inside(Size(height, width))) < 1:
        return Violation("there is no room inside the outer wall")
    if problem.walled and (gap := _gap_in_ring(width, tiles)) is not None:
        return Violation("the outer ring must be wall", gap)
    for corner in corner_cells(problem, height, width):
        if tiles[corner] != FLOOR:
            return Violation(f"the first and last corner must be {problem.floor!r}", corner)
    if QUARTERS in promises and not has_four_quarters(
        height, width, tiles, len(reachable_cells(width, tiles))
    ):
        return Violation("it is not four quarters round a room", tiles.find(START))
    if "solvable" in promises and not is_solvable(problem, width, tiles):
        return Violation("the problem promises a solvable maze, and this one is not", tiles.find(START))
    return None


def corner_cells(problem: Problem, height: int, width: int) -> tuple[int, ...]:
    inset = (width + 1) * problem.border
    return (inset, height * width - 1 - inset) if problem.corners else ()


def size_complaint(problem: Problem, height: int, width: int) -> str:
    more = ", square" * problem.square + (
        f", up to {problem.area:,} cells" if problem.area < UNLIMITED else ""
    )
    return (
        f"a {height}×{width} maze is outside the limits of {problem.name}"
        f" (height {problem.height}, width {problem.width}{more})"
    )


def miscounted(
    problem: Problem, counts: Mapping[int, int], promises: Collection[str]
) -> tuple[int, str] | None:
    """The first mark whose number breaks a rule, and the cause."""
    symbols = problem.symbols
    for tile, (low, high) in problem.mark_counts.items():
        count = counts.get(tile, 0)
        if not low <= count <= high:
            role = {START: "start", EXIT: "exit"}.get(
                tile, "of" if tile < KEY else "key" if tile < DOOR else "door"
            )
            wanted = problem.mark_counts[tile]
            return tile, f"there must be {wanted} {role} {symbols[tile]!r}, but there are {count}"
    if not counts.keys() <= symbols.keys():
        return min(counts.keys() - symbols.keys()), "a mark that the problem does not have"
    if not promises and problem.goal != "all-keys":
        return None
    present = [tile for tile in sorted(counts) if tile >= KEY and counts[tile]]
    if problem.goal == "all-keys" and not any(tile < DOOR for tile in present):
        return KEY, "there must be at least one key"
    for tile in present:
        if tile >= DOOR:
            needs = [("doors-have-keys", tile - DOOR + KEY)]
        else:
            needs = [("keys-have-doors", tile - KEY + DOOR), ("first-letters", max(KEY, tile - 1))]
        for promise, other in needs:
            if promise in promises and not counts.get(other):
                return tile, f"{symbols[tile]!r} needs {symbols[other]!r} in the maze too ({promise})"
    return None


def _gap_in_ring(width: int, tiles: bytes) -> int | None:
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
    """Every cell that some walk reaches. Keys are never used up, so one flood is enough."""
    stack = [tiles.find(START)]
    seen = set(stack)
    held: set[int] = set()
    waiting: dict[int, list[int]] = {}
    while stack:
        cell = stack.pop()
        tile = tiles[cell]
        if tile >= DOOR and tile - DOOR not in held:
            waiting.setdefault(tile - DOOR, []).append(cell)
            seen.discard(cell)
            continue
        seen.add(cell)
        if KEY <= tile < DOOR:
            held.add(tile - KEY)
            stack += waiting.pop(tile - KEY, [])
        column = cell % width
        for near in (cell - width, cell + width, cell - (column > 0), cell + (column < width - 1)):
            if 0 <= near < len(tiles) and tiles[near] != WALL and near not in seen:
                seen.add(near)
                stack.append(near)
    return seen


def is_solvable(problem: Problem, width: int, tiles: bytes) -> bool:
    reached = {tiles[cell] for cell in reachable_cells(width, tiles)}
    if problem.goal == "exit":
        return EXIT in reached
    return all(tile in reached for tile in set(tiles) if KEY <= tile < DOOR)
