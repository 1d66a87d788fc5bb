"""From a draft to a legal maze that every judge can afford."""

from collections import Counter

from mazefuzz.fuzz.building.choices import Choices
from mazefuzz.fuzz.building.draft import Draft
from mazefuzz.fuzz.building.quarters import lay_quarters
from mazefuzz.maze.grid import Maze, legal_maze, with_numbers, with_step_limit
from mazefuzz.maze.problem import QUARTERS, Number, Problem
from mazefuzz.maze.rules import TERRAIN, reachable_cells
from mazefuzz.maze.tiles import DOOR, EXIT, FLOOR, KEY, MAX_OTHERS, OTHER, START
from mazefuzz.solvers.state_search import OVERFLOW, count_steps

GENERATED_STATE_LIMIT = 2**20
GENEROUS_STEP_LIMIT = 1_000_000
_MOST_OTHERS = 20_000


def fewest_marks(problem: Problem) -> list[int]:
    marks = list(problem.required_marks)
    if problem.goal == "all-keys" and KEY not in marks:
        marks.append(KEY)
    if "keys-have-doors" in problem.assumed:
        marks += [
            tile - KEY + DOOR for tile in set(marks) if KEY <= tile < DOOR and not problem.each_door.low
        ]
    if "doors-have-keys" in problem.assumed:
        marks += [tile - DOOR + KEY for tile in set(marks) if tile >= DOOR and tile - DOOR + KEY not in marks]
    return marks


def choose_colours(problem: Problem, count: int, choices: Choices) -> list[int]:
    count = min(count, problem.colours)
    if "first-letters" in problem.assumed:
        return choices.sample(range(count), count)
    return choices.sample(range(problem.colours), count)


def choose_marks(problem: Problem, room: int, choices: Choices) -> list[int]:
    """A random set of marks for `room` cells. `finish` mends what it gets wrong."""
    if problem.has_fixed_marks:
        return list(problem.required_marks)
    marks = [START] if problem.start else []
    if problem.exit:
        marks += [EXIT] * problem.exits.clamp(choices.pick((0, 1, 1, 1, 1, 1, 1, 2, 3)))
    colours = choices.between(0, min(problem.colours, room // 2, choices.pick((2, 3, 4, 6, 10))))
    if problem.colours == 1 or problem.each_key.low or problem.each_door.low:
        colours = problem.colours
    for colour in choose_colours(problem, colours, choices):
        marks += [KEY + colour] * problem.each_key.clamp(choices.pick((0, 1, 1, 1, 1, 1, 2, 3)))
        if problem.doors:
            marks += [DOOR + colour] * problem.each_door.clamp(choices.pick((0, 1, 1, 1, 2, 2, 3)))
    if problem.others:
        marks += _choose_others(problem, room - len(marks), choices)
    return marks[:room]


def _choose_others(problem: Problem, room: int, choices: Choices) -> list[int]:
    """A few, or enough to fill the grid, as weights do. Of few kinds or of all."""
    spans = {tile: span for tile, span in problem.mark_counts.items() if OTHER <= tile < KEY}
    marks = [tile for tile, span in spans.items() for _ in range(span.low)]
    kinds = [tile for tile, span in spans.items() if span.high > span.low]
    kinds = choices.sample(kinds, min(len(kinds), choices.pick((1, 2, 3, MAX_OTHERS))))
    most = choices.pick((1, 2, 3, room // 4, room // 2, room * len(kinds) // (len(kinds) + 2)))
    count = min(most, room - len(marks), _MOST_OTHERS) if kinds else 0
    return marks + [choices.pick(kinds) for _ in range(count)]


def finish(draft: Draft, choices: Choices) -> Maze | None:
    """Mend the marks, and set the numbers that come with it. None if no maze can be made of it."""
    maze = legal_maze(draft.problem, *draft.framed())
    if maze is None and draft.cells:
        _mend(draft, choices)
        maze = legal_maze(draft.problem, *draft.framed())
    if maze is None or not is_affordable(maze):
        return None
    if maze.problem.numbers:
        maze = with_numbers(maze, [_choose_number(each, maze, choices) for each in maze.problem.numbers])
    if not maze.problem.step_limit:
        return maze
    return with_step_limit(maze, choices.pick((*telling_limits(maze), GENEROUS_STEP_LIMIT)))


def _choose_number(number: Number, maze: Maze, choices: Choices) -> int:
    """Mostly one on the scale of the maze, where it makes a difference."""
    low, high = number.span(maze.size)
    base = max(low, min(0, high))
    near = base + choices.below(choices.pick((2, 4, maze.height + maze.width, maze.area)) + 1)
    return choices.pick((near, near, near, near, low, high))


def clear_corners(draft: Draft) -> None:
    """A mark that stood on one moves to the first cell that is free."""
    cells = draft.cells
    displaced = [cells[corner] for corner in {0, len(cells) - 1} if cells[corner] > FLOOR]
    cells[0] = cells[-1] = FLOOR
    free = [cell for cell in range(1, min(len(cells) - 1, 99)) if cells[cell] <= FLOOR]
    for cell, mark in zip(free, displaced, strict=False):
        cells[cell] = mark


def is_affordable(maze: Maze) -> bool:
    board = (maze.height + 2) * (maze.width + 2)
    limit = max(GENERATED_STATE_LIMIT, 2 * board)
    return board << maze.problem.colours <= limit or count_steps(maze, limit) != OVERFLOW


def telling_limits(maze: Maze) -> tuple[int, int]:
    """The largest step limit that is too small for the shortest path, and the next one."""
    steps = count_steps(maze)
    if steps < 0:
        return 1, GENEROUS_STEP_LIMIT
    too_small = max(1, steps - (maze.problem.step_limit == "at-most"))
    return too_small, too_small + 1


def _mend(draft: Draft, choices: Choices) -> None:
    _mend_counts(draft, choices)
    if draft.problem.corners:
        clear_corners(draft)
    if QUARTERS in draft.problem.assumed:
        lay_quarters(draft, choices)
    if "solvable" not in draft.problem.assumed:
        return
    while True:
        reached = reachable_cells(draft.width, bytes(draft.cells))
        lost = [cell for cell in draft.marks() if cell not in reached]
        doors = [cell for cell in lost if draft.cells[cell] >= DOOR]
        in_the_way = [cell for cell in doors if not reached.isdisjoint(draft.neighbours(cell))]
        if len(doors) == len(lost):
            return
        if not in_the_way:
            break
        draft.cells[choices.pick(in_the_way)] = FLOOR
    spare = [cell for cell in sorted(reached) if draft.cells[cell] == FLOOR]
    for cell in lost:
        if spare and draft.cells[cell] < DOOR:
            draft.cells[spare.pop(choices.below(len(spare)))] = draft.cells[cell]
        draft.cells[cell] = FLOOR
    _mend_counts(draft, choices)


def _mend_counts(draft: Draft, choices: Choices) -> None:
    problem, cells = draft.problem, draft.cells
    if "doors-have-keys" in problem.assumed:
        for tile in set(cells.translate(None, TERRAIN)):
            if tile >= DOOR and tile - DOOR + KEY not in cells:
                cells[:] = cells.replace(bytes((tile,)), bytes((FLOOR,)))
    if "first-letters" in problem.assumed:
        cells[:] = with_first_letters(cells)
    counts = Counter(cells.translate(None, TERRAIN))
    for tile, count in counts.items():
        allowed = problem.mark_counts[tile].high if tile in problem.mark_counts else 0
        if count > allowed:
            cells[:] = cells.replace(bytes((tile,)), bytes((FLOOR,)), count - allowed)
    wanted = Counter(fewest_marks(problem))
    if "keys-have-doors" in problem.assumed:
        wanted |= Counter(tile - KEY + DOOR for tile in counts if KEY <= tile < DOOR)
    for tile in sorted((wanted - counts).elements()):
        if (cell := draft.free_cell(choices.below(len(cells)))) is not None:
            cells[cell] = tile


def with_first_letters(cells: bytearray) -> bytearray:
    """The same cells, with their colours renumbered from 0 and without gaps."""
    table = bytearray(range(256))
    colours = sorted({tile % KEY for tile in set(cells) if tile >= KEY})
    for new, old in enumerate(colours):
        table[KEY + old], table[DOOR + old] = KEY + new, DOOR + new
    return cells.translate(table)
