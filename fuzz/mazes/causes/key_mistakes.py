"""Mistakes about keys and doors."""

from collections.abc import Callable, Iterator, Sequence

from mazefuzz.fuzz.mazes.causes.mistake import LARGEST_SEARCHED, Mistake, Model, searching, set_on_tiles
from mazefuzz.fuzz.mazes.drafts.distances import distances
from mazefuzz.fuzz.mazes.drafts.draft import Draft
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.problem import NO_PATH
from mazefuzz.maze.rules.board import Board, TileRule
from mazefuzz.maze.tiles import DOOR, DOORS, EXIT, KEY, KEYS, START, WALL
from mazefuzz.solvers import three_leg
from mazefuzz.solvers.general import faulty_search

_UNREACHABLE = 2**30


class _Legs:
    """The distances between the marks of a maze with one key, one door and one exit."""

    def __init__(self, maze: Maze) -> None:
        self._draft = Draft.of(maze)

    def steps(self, source: int, target: int, avoiding: Sequence[int] = ()) -> int:
        """All arguments are tiles. The door counts as open unless it is avoided."""
        blocked = self._draft.copy()
        for tile in avoiding:
            blocked.replace_tile(tile, WALL)
        steps = int(distances(blocked, self._cell(source))[self._cell(target)])
        return _UNREACHABLE if steps < 0 else steps

    def manhattan(self, source: int, target: int) -> int:
        """It ignores walls, but only if there is a route."""
        if self.steps(source, target) == _UNREACHABLE:
            return _UNREACHABLE
        return self._draft.manhattan(self._cell(source), self._cell(target))

    def without_door(self) -> int:
        return self.steps(START, EXIT, avoiding=[DOOR])

    def through_door(self, key_to_door: int | None = None) -> int:
        if key_to_door is None:
            key_to_door = self.steps(KEY, DOOR)
        return self.steps(START, KEY, avoiding=[DOOR]) + key_to_door + self.steps(DOOR, EXIT)

    def _cell(self, tile: int) -> int:
        return self._draft.cells.find(tile)


def mistakes(problem: MazeProblem) -> Iterator[Mistake]:
    if not problem.doors or problem.reads_cells:
        return
    yield from _door_mistakes(DOORS, "doors")
    if problem.colours > 1:
        # Writing `>` for `>=` loses the first letter. A range or a type that is too short loses the last.
        yield from _door_mistakes(range(DOOR, DOOR + 1), f"the door {problem.doors[0]}")
        for colour, door in enumerate(problem.doors[1:], 1):
            named = f"the door {door}" if door == problem.doors[-1] else f"the doors {problem.doors[colour:]}"
            yield from _door_mistakes(range(DOOR + colour, DOORS.stop), named)
        yield Mistake(
            cause="any-key-opens",
            behaviour="opens every door with any key",
            look_for="a check for any key, where it should check for the door's own key",
            models=[searching(_any_key_opens)],
        )
    yield Mistake(
        cause="key-used-up",
        behaviour="loses a key when it passes that key's door",
        look_for="code that clears the key at a door",
        models=[searching(_doors_use_up_keys)],
    )
    yield Mistake(
        cause="key-toggles",
        behaviour="drops a key when it enters the key's cell again",
        look_for="a key that is added with `^` or `+` instead of `|`",
        models=[searching(_keys_toggle)],
    )
    if problem.start:
        yield Mistake(
            cause="mark-is-wall",
            behaviour="cannot walk over the start cell again",
            look_for="a start cell that is overwritten, or is missing from the cells that can be entered",
            models=[searching(set_on_tiles([START], cost=None), checks_start=False)],
        )
    yield Mistake(
        cause="mark-is-wall",
        behaviour="cannot walk over a key's cell after picking up that key",
        look_for="a check that allows entering a key's cell only if the key is new",
        models=[searching(_keys_entered_only_once)],
    )
    if problem.goal == "exit":
        yield Mistake(
            cause="goal-needs-more",
            behaviour="accepts the exit only when it holds every key",
            look_for="an answer taken from one layer of the table instead of the minimum over all layers",
            models=[searching(set_on_tiles(KEYS, is_wanted=True), goal_needs=faulty_search.EVERY_KEY)],
        )
    if not three_leg.refusal(problem) and problem.exits == (1, 1):
        yield from _leg_mistakes()


def _door_mistakes(doors: range, named: str) -> Iterator[Mistake]:
    yield Mistake(
        cause="ignores-doors",
        behaviour=f"walks through {named} without a key",
        look_for="a door check that is never true, or a range of letters that is too short",
        models=[searching(set_on_tiles(doors, change=0))],
    )
    yield Mistake(
        cause="doors-never-open",
        behaviour=f"treats {named} as wall, even with the key",
        look_for="a key that is never recorded, or a door that is missing from the cells that can be entered",
        models=[searching(set_on_tiles(doors, cost=None))],
    )


def _rules_of(board: Board, tiles: range) -> list[TileRule]:
    return [board.tile_rules[tile] for tile in board.tile_rules.keys() & tiles]


def _any_key_opens(board: Board) -> None:
    every_key = sum(key.unless for key in _rules_of(board, KEYS))
    for door in _rules_of(board, DOORS):
        door.unless = every_key


def _doors_use_up_keys(board: Board) -> None:
    for door in _rules_of(board, DOORS):
        door.flips = door.unless


def _keys_toggle(board: Board) -> None:
    for key in _rules_of(board, KEYS):
        key.change = 0
        key.flips = key.unless


def _keys_entered_only_once(board: Board) -> None:
    """Entering a key's cell counts down a counter of its own, which starts at 1."""
    for key in _rules_of(board, KEYS):
        key.change -= board.new_counter(1, 1)
        key.unless = 0


def _leg_mistakes() -> Iterator[Mistake]:
    """With one key and one door, many solvers add up the results of a few plain searches."""
    yield Mistake(
        cause="key-through-door",
        behaviour="walks through the locked door on its way to the key",
        look_for="a search from the start to the key that does not treat the door as a wall",
        models=[_by_legs(_key_through_door), _by_legs(_key_through_door_in_two_legs)],
    )
    yield Mistake(
        cause="door-as-last-resort",
        behaviour="uses the door only if there is no route without it",
        look_for="an `if` where it should take the minimum of the two routes",
        models=[_by_legs(_door_as_last_resort)],
    )
    yield Mistake(
        cause="wrong-leg",
        behaviour="returns to the start with the key before it goes to the door",
        look_for="a distance that is measured from the start instead of from the key",
        models=[_by_legs(_returns_to_start)],
    )
    yield Mistake(
        cause="wrong-leg",
        behaviour="must go through the door once it has stepped on the key",
        look_for="a search that avoids the door and also treats the key as a wall",
        models=[_by_legs(_key_forces_door)],
    )
    yield Mistake(
        cause="wrong-leg",
        behaviour="goes from the key to the door as if there were no walls",
        look_for="a Manhattan distance where a search is needed",
        models=[_by_legs(_straight_to_door)],
    )


def _by_legs(formula: Callable[[_Legs], int]) -> Model:
    def model(maze: Maze, _: float) -> float | None:
        if maze.area > LARGEST_SEARCHED:
            return None
        steps = formula(_Legs(maze))
        return maze.problem.within_limit(steps, maze.step_limit) if steps < _UNREACHABLE else NO_PATH

    return model


def _key_through_door(legs: _Legs) -> int:
    return min(legs.without_door(), legs.steps(START, KEY) + legs.steps(KEY, DOOR) + legs.steps(DOOR, EXIT))


def _key_through_door_in_two_legs(legs: _Legs) -> int:
    return min(legs.without_door(), legs.steps(START, KEY) + legs.steps(KEY, EXIT))


def _door_as_last_resort(legs: _Legs) -> int:
    steps = legs.without_door()
    return steps if steps < _UNREACHABLE else legs.through_door()


def _returns_to_start(legs: _Legs) -> int:
    via_start = legs.steps(KEY, START) + legs.steps(START, DOOR)
    return min(legs.without_door(), legs.through_door(key_to_door=via_start))


def _key_forces_door(legs: _Legs) -> int:
    return min(legs.steps(START, EXIT, avoiding=[DOOR, KEY]), legs.through_door())


def _straight_to_door(legs: _Legs) -> int:
    return min(legs.without_door(), legs.through_door(key_to_door=legs.manhattan(KEY, DOOR)))
