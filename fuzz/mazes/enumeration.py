"""Counts the legal grids of a size by formula, and lists them in a fixed order.

A grid is an arrangement of an inventory, which says how many there are of each tile.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import groupby, islice, product, takewhile
from math import factorial, perm, prod
from typing import NamedTuple

import numpy as np

from mazefuzz.fuzz.mazes.drafts.completion import boundary_step_limits
from mazefuzz.fuzz.mazes.drafts.draft import with_exit
from mazefuzz.fuzz.mazes.sizes import Sizes
from mazefuzz.inputs.size import Size
from mazefuzz.maze.geometry import rim
from mazefuzz.maze.grid import Maze, trusted_maze, with_step_limit
from mazefuzz.maze.legality import corner_cells, miscounted
from mazefuzz.maze.maze_problem import QUARTERS, Mark, MazeProblem, Span
from mazefuzz.maze.problem import NO_PATH
from mazefuzz.maze.system.jit import Bytes, Longs, compiled_meanwhile, inlined
from mazefuzz.maze.tiles import DOOR, EXIT, FLOOR, KEY, ROLE, WALL
from mazefuzz.solvers import exact

Inventory = bytes
"""The tiles of the cells that are not fixed, sorted."""
MAX_CELLS = 64
"""The most cells inside the outer wall. Larger sizes have too many mazes to enumerate."""
_MOST_NUMBERS = 32


def inventories(problem: MazeProblem, size: Size, open_cells: int) -> Iterator[Inventory]:
    """Yields the legal inventories with that many open cells, not counting fixed corners."""
    walls = bytes((WALL,)) * (problem.free_cells(size) - open_cells)
    outside = bytes((EXIT,)) if problem.exit_in_wall else b""
    for plain in _plain_marks(_uncoloured(problem), open_cells):
        for coloured in _coloured_marks(problem, 0, open_cells - len(plain)):
            marks = bytes(sorted((*plain, *coloured)))
            if not miscounted(problem, Counter(marks + outside), problem.assumed):
                yield walls + bytes((FLOOR,)) * (open_cells - len(marks)) + marks


def _uncoloured(problem: MazeProblem) -> list[Mark]:
    return [problem.marks[tile] for tile in problem.mark_counts if ROLE[tile] not in (KEY, DOOR)]


def _plain_marks(marks: list[Mark], room: int) -> Iterator[list[int]]:
    if not marks:
        yield []
        return
    mark, *rest = marks
    for count in mark.counts(room):
        for others in _plain_marks(rest, room - count):
            yield [mark.tile] * count + others


def _pairs(problem: MazeProblem, room: int) -> Iterator[tuple[int, int]]:
    """Yields the numbers of keys and of doors that one colour may have."""
    doors = problem.each_door if problem.doors else Span(0, 0)
    for key_count in range(problem.each_key.low, min(problem.each_key.high, room) + 1):
        for door_count in range(doors.low, min(doors.high, room - key_count) + 1):
            lacks_key = door_count and not key_count and "doors-have-keys" in problem.assumed
            lacks_door = key_count and not door_count and "keys-have-doors" in problem.assumed
            if not (lacks_key or lacks_door):
                yield key_count, door_count


def _coloured_marks(
    problem: MazeProblem, colour: int, room: int, keys_ended: bool = False
) -> Iterator[list[int]]:
    """Yields the keys and doors of the colours from `colour` on."""
    if colour == problem.colours:
        yield []
        return
    for keys, doors in _pairs(problem, room):
        if keys and keys_ended:
            continue
        for rest in _coloured_marks(problem, colour + 1, room - keys - doors, _ends_keys(problem, keys)):
            yield [KEY + colour] * keys + [DOOR + colour] * doors + rest


def _ends_keys(problem: MazeProblem, keys: int) -> bool:
    """With `first-letters`, no key may follow a colour that has none."""
    return not keys and "first-letters" in problem.assumed


class _Term(NamedTuple):
    """What the formula has to know about the marks that it has placed so far."""

    cells: int
    has_key: bool = False
    keys_ended: bool = False


@cache
def count_grids(problem: MazeProblem, size: Size) -> int:
    """Multiplies exponential generating functions, one for each kind of tile.

    With one start, exit, key and door in n cells, the result is n(n−1)(n−2)(n−3)·2ⁿ⁻⁴.
    """
    cells = problem.free_cells(size)
    terms = {_Term(cells=0): Fraction(1)}
    for mark in _uncoloured(problem):
        terms = _times_mark(terms, mark, cells)
    for _ in range(problem.colours):
        terms = _times_colour(terms, problem, cells)
    total = 0
    for term, weight in terms.items():
        if term.has_key or problem.goal != "all-keys":
            placements = int(weight * perm(cells, term.cells))
            total += placements * 2 ** (cells - term.cells)  # Each other cell is wall or floor.
    return total


def _times_mark(terms: dict[_Term, Fraction], mark: Mark, cells: int) -> dict[_Term, Fraction]:
    result: dict[_Term, Fraction] = defaultdict(Fraction)
    for term, weight in terms.items():
        for count in mark.counts(cells - term.cells):
            result[_Term(cells=term.cells + count)] += weight / factorial(count)
    return result


def _times_colour(terms: dict[_Term, Fraction], problem: MazeProblem, cells: int) -> dict[_Term, Fraction]:
    result: dict[_Term, Fraction] = defaultdict(Fraction)
    for term, weight in terms.items():
        for keys, doors in _pairs(problem, cells - term.cells):
            if keys and term.keys_ended:
                continue
            extended = _Term(
                cells=term.cells + keys + doors,
                has_key=term.has_key or keys > 0,
                keys_ended=_ends_keys(problem, keys),
            )
            result[extended] += weight / (factorial(keys) * factorial(doors))
    return result


def count_arrangements(inventory: Inventory) -> int:
    return factorial(len(inventory)) // prod(map(factorial, Counter(inventory).values()))


def arrangement(inventory: Inventory, rank: int) -> Bytes:
    """Returns the arrangement with that rank in lexicographic order."""
    left, total = Counter(inventory), count_arrangements(inventory)
    cells = []
    for remaining in range(len(inventory), 0, -1):
        for tile in sorted(left):
            starting_with_tile = total * left[tile] // remaining
            if rank < starting_with_tile:
                break
            rank -= starting_with_tile
        cells.append(tile)
        left[tile] -= 1
        total = starting_with_tile
    return np.array(cells, np.uint8)


@inlined
def advance(cells: Bytes) -> int:
    """Steps to the next arrangement. Returns the first cell that changed."""
    pivot = len(cells) - 2
    while pivot >= 0 and cells[pivot] >= cells[pivot + 1]:
        pivot -= 1
    if pivot < 0:
        return 0
    other = len(cells) - 1
    while cells[other] <= cells[pivot]:
        other -= 1
    cells[pivot], cells[other] = cells[other], cells[pivot]
    left, right = pivot + 1, len(cells) - 1
    while left < right:
        cells[left], cells[right] = cells[right], cells[left]
        left, right = left + 1, right - 1
    return pivot


@compiled_meanwhile
def _fill(cells: Bytes, count: int, blank: Bytes, places: Longs) -> Bytes:
    grids = np.empty((count, len(blank)), np.uint8)
    for index in range(count):
        for cell in range(len(blank)):
            grids[index, cell] = blank[cell]
        for cell in range(len(cells)):
            grids[index, places[cell]] = cells[cell]
        advance(cells)
    return grids


def _grids(problem: MazeProblem, size: Size, inventory: Inventory, first: int, count: int) -> bytes:
    """Returns `count` concatenated grids, from the rank `first` on."""
    corners = corner_cells(problem, *size) if problem.corners else ()
    rows, columns = (range(problem.border, side - problem.border) for side in size)
    inside = [row * size.width + column for row in rows for column in columns]
    places = [cell for cell in inside if cell not in corners]
    blank = np.full(size.area, WALL, np.uint8)
    blank[list(corners)] = FLOOR
    return _fill(arrangement(inventory, first), count, blank, np.array(places, np.int64)).tobytes()


def lists_every_number(problem: MazeProblem, size: Size) -> bool:
    spans = [number.span(size) for number in problem.numbers]
    return prod(span.high - span.low + 1 for span in spans) <= _MOST_NUMBERS


def _listed_numbers(problem: MazeProblem, size: Size) -> list[tuple[int, ...]]:
    spans = [number.span(size) for number in problem.numbers]
    if lists_every_number(problem, size):
        return list(product(*(range(low, high + 1) for low, high in spans)))
    three_lowest = [range(low, high + 1)[:3] for low, high in spans]
    return list(islice(product(*three_lowest), _MOST_NUMBERS))


def list_mazes(problem: MazeProblem, size: Size, inventory: Inventory, first: int, count: int) -> list[Maze]:
    """Returns the mazes of `count` grids from the rank `first` on, except those that break a promise.

    One grid can give several mazes: one for each exit in the outer wall, each value of the extra numbers,
    and the step limits just below and above its answer.
    """
    height, width, area = *size, size.area
    data = _grids(problem, size, inventory, first, count)
    grids = [data[at : at + area] for at in range(0, len(data), area)]
    if "not-all-wall" in problem.assumed:
        grids = [tiles for tiles in grids if tiles.count(WALL) < area]
    if problem.exit_in_wall:
        grids = [with_exit(tiles, cell) for tiles, cell in product(grids, rim(*size))]
    listed = _listed_numbers(problem, size)
    mazes = [trusted_maze(problem, height, width, tiles, None, each) for tiles in grids for each in listed]
    if "solvable" in problem.assumed:
        mazes = [maze for maze in mazes if exact.shortest_steps(maze) != NO_PATH]
    if problem.step_limit:
        mazes = [with_step_limit(maze, limit) for maze in mazes for limit in boundary_step_limits(maze)]
    return mazes


def most_mazes_of_a_grid(problem: MazeProblem, size: Size) -> int:
    exits = len(rim(*size)) if problem.exit_in_wall else 1
    return exits * len(_listed_numbers(problem, size)) * (2 if problem.step_limit else 1)


def inventories_by_area(sizes: Sizes) -> Iterator[tuple[Size, Inventory]]:
    """Yields those of every size that can be listed, by area and then by the number of open cells."""
    problem = sizes.problem
    if QUARTERS in problem.assumed:
        return  # Fewer than one grid in a million follows that habit.
    listable = takewhile(lambda size: problem.inside(size).area <= MAX_CELLS, sizes.up_to(sizes.largest.area))
    for _, group in groupby(listable, key=lambda size: size.area):
        for open_cells, size in product(range(MAX_CELLS + 1), group):
            if open_cells <= problem.free_cells(size):
                for inventory in inventories(problem, size, open_cells):
                    yield size, inventory
