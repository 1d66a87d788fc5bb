"""Mistakes in the search itself: its order, what it remembers, and where it begins and ends."""

from collections.abc import Iterator
from itertools import chain

from mazefuzz.fuzz.mazes.causes.mistake import Mistake, in_any_order, searching, set_on_board
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.rules.mechanics.border import Border
from mazefuzz.maze.rules.mechanics.wall_budget import WallBudget
from mazefuzz.solvers.general import faulty_search


def mistakes(problem: MazeProblem) -> Iterator[Mistake]:
    yield from _order_mistakes(problem)
    yield from _start_and_goal_mistakes(problem)
    if problem.keys or problem.mechanic(WallBudget):
        yield from _state_mistakes(problem)


def _order_mistakes(problem: MazeProblem) -> Iterator[Mistake]:
    if problem.counts_moves:
        yield Mistake(
            cause="depth-first",
            behaviour="goes depth first and keeps the first route to each cell",
            look_for="a stack or recursion where a queue is needed",
            models=in_any_order(problem, order=faulty_search.STACK, improves=False),
        )
        return
    # On open ground a queue and a stack find the same first route, so here they count as one mistake.
    orders = faulty_search.QUEUE, faulty_search.FREE_MOVES_FIRST, faulty_search.CHEAPEST, faulty_search.STACK
    yield Mistake(
        cause="first-way-is-final",
        behaviour="keeps the first route to each cell, even if a later one costs less",
        look_for="a plain queue, or cells marked as visited when pushed, although moves differ in cost",
        models=chain.from_iterable(in_any_order(problem, order=order, improves=False) for order in orders),
    )


def _state_mistakes(problem: MazeProblem) -> Iterator[Mistake]:
    even_if = "even after picking up a key" if problem.keys else "even with more walls left to break"
    state = "the keys held" if problem.keys else "the walls broken"
    yield Mistake(
        cause="forgets-state",
        behaviour=f"visits each cell only once, {even_if}",
        look_for=f"a visited or distance table that is indexed by the cell only, without {state}",
        models=in_any_order(problem, remembers=faulty_search.CELL),
    )
    yield Mistake(
        cause="forgets-state",
        behaviour=f"never returns to a cell by a longer route, {even_if}",
        look_for=f"a table of best distances that is indexed by the cell only, without {state}",
        models=[searching(remembers=faulty_search.CELL, allows_ties=True)],
        is_refinement=True,
    )
    sharing = (faulty_search.SIBLINGS, faulty_search.EVERYONE) if problem.keys else (faulty_search.SIBLINGS,)
    yield Mistake(
        cause="shares-state",
        behaviour=f"shares {state} between different states",
        look_for=f"a variable for {state} that is global, or is changed inside the loop over the moves",
        models=chain.from_iterable(in_any_order(problem, shares_with=each) for each in sharing),
    )
    if not problem.keys:
        return
    if problem.colours > 1:
        yield Mistake(
            cause="forgets-state",
            behaviour="remembers how many keys it holds, but not which ones",
            look_for="a visited table that is indexed by the number of keys instead of the set of keys",
            models=in_any_order(problem, remembers=faulty_search.COUNT_OF_KEYS),
        )
    yield Mistake(
        cause="nearest-key-first",
        behaviour="abandons all other routes as soon as it finds a key",
        look_for="a queue that is cleared at a key, or a search that always goes to the nearest key",
        models=chain.from_iterable(
            in_any_order(problem, restarts_at_keys=True, ends_turn_at_keys=ends) for ends in (False, True)
        ),
    )
    yield Mistake(
        cause="keys-jump-the-queue",
        behaviour="expands states with a key before states that are closer to the start",
        look_for="a push to the front of the queue, although every step costs the same",
        models=in_any_order(problem, order=faulty_search.HOLDERS_FIRST, improves=False),
    )


def _start_and_goal_mistakes(problem: MazeProblem) -> Iterator[Mistake]:
    if problem.goal == "every-cell":
        lenient = searching(needs_every_cell=False)

        def lenient_unless_nothing_spreads(maze: Maze, true: float) -> float | None:
            steps = lenient(maze, true)
            return true if steps == 0 else steps

        yield Mistake(
            cause="ignores-unreached",
            behaviour="does not notice cells that it never reached",
            look_for="a missing or wrong check for unreached cells after the search",
            models=[lenient, lenient_unless_nothing_spreads],
        )
        return
    border = problem.mechanic(Border)
    if border and not border.leaves_by_start:
        yield Mistake(
            cause="start-is-a-goal",
            behaviour="accepts the start as an exit",
            look_for="a start that is not marked as visited, or is not excluded from the goal check",
            models=[
                searching(set_on_board(start_can_be_goal=True), marks_start=each) for each in (True, False)
            ],
        )
    else:
        yield Mistake(
            cause="start-is-no-goal",
            behaviour="checks for the goal only after a move, and so never at the start",
            look_for="a goal check that is applied to neighbours only",
            models=[searching(set_on_board(start_can_be_goal=False))],
        )
    yield Mistake(
        cause="start-not-checked",
        behaviour="starts even if the start cell is a wall",
        look_for="a missing check of the first cell",
        models=[searching(checks_start=False)],
    )
    yield Mistake(
        cause="last-goal-wins",
        behaviour="continues after reaching the goal, and reports its last arrival there",
        look_for="an answer that is overwritten, with no `return` and no `min`",
        models=[searching(takes_last_goal=True)],
    )
    if problem.mechanic(WallBudget):
        yield Mistake(
            cause="goal-needs-more",
            behaviour="accepts the goal only after using its whole wall budget",
            look_for="an answer taken from one layer of the table instead of the minimum over all layers",
            models=[searching(goal_needs=faulty_search.NO_WALL_LEFT)],
        )
