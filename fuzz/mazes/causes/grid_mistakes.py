"""Mistakes about the moves, and about where the grid ends."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import Any

import numpy as np

from mazefuzz.fuzz.mazes.causes.mistake import Mistake, Model, searching, set_on_board, with_tiles
from mazefuzz.inputs.size import Size
from mazefuzz.maze.geometry import DIAGONALS, SIDES, Step, step_in_words
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.rules.board import Board
from mazefuzz.maze.system.jit import Bytes
from mazefuzz.maze.tiles import START, WALL


def mistakes(problem: MazeProblem) -> Iterator[Mistake]:
    steps = [step for step, _ in problem.steps]
    for missing, behaviour in _missing_moves(steps).items():
        yield Mistake(
            cause="missing-move",
            behaviour=behaviour,
            look_for="a wrong entry in the table of moves, or a wrong bound in the loop over it",
            models=[searching(_without(missing))],
        )
    yield from _diagonal_mistakes(problem)
    if set(SIDES) <= set(steps):
        yield Mistake(
            cause="extra-move",
            behaviour="moves diagonally at the cost of an ordinary step",
            look_for="two loops from -1 to 1 that do not skip the diagonals",
            models=[searching(_add_diagonals)],
        )
    if not problem.walled:
        yield Mistake(
            cause="wraps-round",
            behaviour="wraps around from the top or left edge to the opposite edge",
            look_for="an index of -1, which in Python means the last element",
            models=[searching(wraps=True)],
        )
    if problem.has_walls:
        yield from _edge_mistakes(problem)
    if not problem.square:
        yield Mistake(
            cause="swaps-sides",
            behaviour="mixes up the height and the width",
            look_for="a swap where they are read, or in a bounds check",
            models=_swaps(problem),
        )


def _diagonal_mistakes(problem: MazeProblem) -> Iterator[Mistake]:
    if not (problem.has_walls and set(DIAGONALS) <= dict(problem.steps).keys()):
        return
    policies = {
        0: "never passes the corner of a wall",
        1: "passes the corner of one wall, but not between two",
        2: "steps diagonally whatever lies beside the step",
    }
    for most_walls, behaviour in policies.items():
        if most_walls != problem.most_walls_passed:
            yield Mistake(
                cause="other-diagonal-rule",
                behaviour=behaviour,
                look_for="the test of the two cells beside a diagonal step, or the option that chooses it",
                models=[searching(set_on_board(most_walls_passed=most_walls))],
            )


def _missing_moves(steps: list[Step]) -> dict[frozenset[Step], str]:
    """Returns the sets of moves that a solver may lack. Each has the first description that fits it."""
    descriptions: dict[frozenset[Step], str] = {}

    def add(missing: Iterable[Step], description: str) -> None:
        if moves := frozenset(missing):
            descriptions.setdefault(moves, description)

    for step in steps:
        add([step], f"never moves {step_in_words(step)}")
    reach = max(abs(part) for step in steps for part in step)
    for down in (-reach, reach):
        add((step for step in steps if step[0] == down), f"has no move that goes {step_in_words((down, 0))}")
    for right in (-reach, reach):
        add(
            (step for step in steps if step[1] == right), f"has no move that goes {step_in_words((0, right))}"
        )
    add((step for step in steps if min(step) < 0), "only ever moves down and to the right")
    add((step for step in steps if 0 not in step), "has no diagonal moves")
    outside_diamond = [(down, right) for down, right in steps if abs(down) + abs(right) > reach]
    add(outside_diamond, "jumps within a diamond instead of a square")
    return descriptions


def _without(missing: frozenset[Step]) -> Callable[[Board], None]:
    def vary(board: Board) -> None:
        board.moves = {step: cost for step, cost in board.moves.items() if step not in missing}

    return vary


def _add_diagonals(board: Board) -> None:
    side_cost = board.moves[SIDES[0]]
    board.moves.update(dict.fromkeys(DIAGONALS, side_cost))


def _edge_mistakes(problem: MazeProblem) -> Iterator[Mistake]:
    near, far = problem.border + 1, -problem.border - 1
    edges: dict[str, list[Any]] = {
        "first row": [np.s_[:near]],
        "first column": [np.s_[:, :near]],
        "first row and column": [np.s_[:near], np.s_[:, :near]],
        "last row": [np.s_[far:]],
        "last column": [np.s_[:, far:]],
        "last row and column": [np.s_[far:], np.s_[:, far:]],
    }
    for name, parts in edges.items():
        yield Mistake(
            cause="loses-an-edge",
            behaviour=f"never enters the {name}{' inside the wall' if problem.walled else ''}",
            look_for="`<` instead of `<=` in a bounds check, or a mix of 0-based and 1-based indices",
            models=[_never_entering(parts)],
        )


def _never_entering(parts: list[Any]) -> Model:
    return _walled_off(lambda _: parts)


def _walled_off(parts: Callable[[Size], list[Any]]) -> Model:
    """The search takes those slices of the grid for wall. It still starts from a start that lies there."""

    def misread(maze: Maze) -> Maze:
        true: Bytes = np.frombuffer(maze.tiles, np.uint8).reshape(maze.size)
        grid = true.copy()
        for part in parts(maze.size):
            grid[part] = WALL
        return with_tiles(maze, np.where(true == START, START, grid).astype(np.uint8).tobytes())

    return searching(misread=misread, checks_start=False)


def _swaps(problem: MazeProblem) -> Iterator[Model]:
    """The sides can be swapped in reading the maze, in the bounds checks, or in the test for the border."""
    yield searching(misread=lambda maze: with_tiles(maze, maze.tiles, Size(maze.width, maze.height)))
    if problem.has_walls:
        yield _walled_off(lambda size: [np.s_[:, size.height :]])
        yield _walled_off(lambda size: [np.s_[size.width :]])
        yield _walled_off(lambda size: [np.s_[:, size.height :], np.s_[size.width :]])
    if problem.goal == "border":
        yield searching(_swap_the_border)


def _swap_the_border(board: Board) -> None:
    height, width = board.size
    cells = product(range(height), range(width))
    board.goals = [
        row * width + column for row, column in cells if row in (0, width - 1) or column in (0, height - 1)
    ]
