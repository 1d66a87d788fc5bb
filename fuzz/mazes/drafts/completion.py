"""Turns a draft into a legal maze that is small enough for the oracles to solve."""

from mazefuzz.fuzz.mazes.drafts.distances import distances
from mazefuzz.fuzz.mazes.drafts.draft import Draft
from mazefuzz.fuzz.mazes.drafts.repair import dig_route, repair
from mazefuzz.inputs.generate.choices import Choices
from mazefuzz.maze.geometry import around, rim
from mazefuzz.maze.grid import Maze, legal_maze, trusted_maze, with_numbers, with_step_limit
from mazefuzz.maze.maze_problem import Number
from mazefuzz.maze.problem import NO_PATH
from mazefuzz.maze.tiles import EXIT, FLOOR
from mazefuzz.solvers import exact
from mazefuzz.solvers.state_limit import STATE_LIMIT

GENERATED_STATE_LIMIT = 2**20
"""The limit for mazes with keys, where each key can double the number of states."""
GENEROUS_STEP_LIMIT = 1_000_000


def finish(draft: Draft, choices: Choices) -> Maze | None:
    """Repairs the draft and chooses the maze's extra numbers. Returns None if it cannot be made legal."""
    problem = draft.problem
    if not draft.cells:
        return None
    if _is_surely_legal(draft):
        return trusted_maze(problem, *draft.framed())
    beside_exit = _take_exit(draft, choices) if problem.exit_in_wall else -1
    # The first attempt changes nothing, the second repairs the marks, and later ones also dig a route.
    attempts = 4 if "solvable" in problem.assumed else 2
    for attempt in range(attempts):
        if attempt >= 2:
            dig_route(draft, start=draft.start, goal=beside_exit if problem.exit_in_wall else draft.goal)
        if attempt >= 1:
            repair(draft, choices)
        if maze := legal_maze(problem, *draft.framed(_wall_cell_beside(draft, beside_exit))):
            maze = _with_chosen_numbers(maze, draft, choices)
            if not _is_affordable(maze):
                return None
            if is_solvable_if_promised(maze):
                return _with_chosen_step_limit(maze, choices)
    return None


def _is_surely_legal(draft: Draft) -> bool:
    """A quick test that most mutated mazes pass. It works only for problems with fixed marks."""
    problem = draft.problem
    if not problem.has_fixed_marks:
        return False
    marks = draft.cells.translate(None, problem.terrain)
    return sorted(marks) == sorted(problem.required_marks) and problem.allows(draft.maze_size)


def is_usable(maze: Maze) -> bool:
    """The checks that need a search. A legal grid must pass them again whenever its numbers change."""
    return _is_affordable(maze) and is_solvable_if_promised(maze)


def _is_affordable(maze: Maze) -> bool:
    """Whether the maze has few enough states for the exact solver."""
    if not maze.problem.keys:
        return exact.fits(maze, STATE_LIMIT)
    states_with_one_key = 2 * (maze.height + 2) * (maze.width + 2)
    return exact.fits(maze, max(GENERATED_STATE_LIMIT, states_with_one_key))


def is_solvable_if_promised(maze: Maze) -> bool:
    """Checks the one promise that `legal_maze` checks only for plain problems."""
    problem = maze.problem
    return problem.is_plain or "solvable" not in problem.assumed or exact.shortest_steps(maze) != NO_PATH


def boundary_step_limits(maze: Maze) -> tuple[int, int]:
    """Returns the largest step limit that is too small for the shortest path, and the next one."""
    steps = int(exact.shortest_steps(maze))
    if steps < 0:
        return 1, GENEROUS_STEP_LIMIT
    is_inclusive = maze.problem.step_limit == "at-most"
    too_small = max(1, steps - 1 if is_inclusive else steps)
    return too_small, too_small + 1


def _with_chosen_step_limit(maze: Maze, choices: Choices) -> Maze:
    if not maze.problem.step_limit:
        return maze
    return with_step_limit(maze, choices.pick((*boundary_step_limits(maze), GENEROUS_STEP_LIMIT)))


def _with_chosen_numbers(maze: Maze, draft: Draft, choices: Choices) -> Maze:
    if not maze.problem.numbers:
        return maze
    values = [
        draft.numbers[number.name] if number.name in draft.numbers else _choose_number(number, maze, choices)
        for number in maze.problem.numbers
    ]
    return with_numbers(maze, values)


def _choose_number(number: Number, maze: Maze, choices: Choices) -> int:
    """Prefers a value on the scale of the maze, since that is where the value affects the answer."""
    low, high = number.span(maze.size)
    nearest_to_zero = max(low, min(0, high))
    length = maze.height + maze.width
    scale = choices.pick((2, 4, length // 3, length // 3, length, maze.area))
    small = nearest_to_zero + choices.between(0, scale)
    return choices.pick((*[small] * 8, low, high))


def _take_exit(draft: Draft, choices: Choices) -> int:
    """Removes the exit. Returns the nearest cell beside the outer wall, and prefers a reachable one."""
    old_exit = draft.cells.find(EXIT) if EXIT in draft.cells else choices.below(len(draft.cells))
    draft.replace_tile(EXIT, FLOOR)
    is_unreachable = distances(draft, draft.start) < 0
    candidates = rim(draft.height, draft.width)
    return min(candidates, key=lambda cell: (is_unreachable[cell], draft.manhattan(cell, old_exit)))


def _wall_cell_beside(draft: Draft, cell: int) -> int:
    """Returns the cell of the maze's outer wall that touches a cell of the draft, or -1 for -1."""
    if cell < 0:
        return cell
    height, width = draft.height + 2, draft.width + 2
    row, column = divmod(cell, draft.width)
    in_maze = (row + 1) * width + column + 1
    return min(set(around(in_maze, height, width)).intersection(rim(height, width)))
