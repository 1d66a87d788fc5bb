"""The heuristic, repaired: min(S→E without the door, S→K→D→E), in three linear searches.

It needs exactly one key and one door. docs/heuristic.md says why it is right.
"""

import numpy as np

from mazefuzz.maze.grid import Maze
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.system.jit import Bytes, Ints, compiled, inlined
from mazefuzz.maze.tiles import DOOR, EXIT, KEY, START, WALL
from mazefuzz.solvers.frame import find, framed, sides

FAR = 2**28


def refusal(problem: MazeProblem) -> str:
    """Returns why this solver does not apply to the problem, or "" if it does."""
    if not problem.is_plain:
        return "it knows only plain steps, keys and doors"
    has_one_of_each = len(problem.doors) == 1 and problem.each_key == problem.each_door == (1, 1)
    if not has_one_of_each or problem.goal != "exit":
        return "it needs exactly one key and one door, and an exit"
    return ""


def solve(maze: Maze) -> float:
    return maze.problem.within_limit(_solve(maze.tiles, maze.height, maze.width), maze.step_limit)


@inlined
def _leg(board: Bytes, stride: int, source: int, blocked: int, steps: Ints, queue: Ints) -> None:
    """Fills `steps` with the distances from `source`. The inner loop has no branches, for speed."""
    for cell in range(len(board)):
        steps[cell] = FAR
    steps[source], queue[0] = 0, source
    head, tail = 0, 1
    while head < tail:
        here = queue[head]
        head += 1
        for move in sides(stride):
            near = np.uint64(here + move)
            is_new = (steps[near] == FAR) & (board[near] != WALL) & (board[near] != blocked)
            steps[near] = steps[here] + 1 if is_new else steps[near]
            queue[tail] = near
            tail += is_new


@inlined
def answer_everywhere(board: Bytes, stride: int, start: int, answers: Ints, steps: Ints, queue: Ints) -> None:
    """Fills `answers`: each cell gets the answer that the maze would have with the exit there."""
    key, door = find(board, KEY), find(board, DOOR)
    _leg(board, stride, start, DOOR, answers, queue)
    _leg(board, stride, key, WALL, steps, queue)
    to_door = answers[key] + steps[door]
    _leg(board, stride, door, WALL, steps, queue)
    for cell in range(len(board)):
        best = min(answers[cell], to_door + steps[cell])
        answers[cell] = best if best < FAR else -1


@compiled
def _solve(tiles: bytes, height: int, width: int) -> int:
    board = framed(tiles, height, width)
    scratch = np.empty((3, len(board)), np.int32)
    answers, steps, queue = scratch[0], scratch[1], scratch[2]
    answer_everywhere(board, width + 2, find(board, START), answers, steps, queue)
    reached = answers[(board == EXIT) & (answers >= 0)]
    return int(reached.min()) if len(reached) else -1
