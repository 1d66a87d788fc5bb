"""Extreme mazes: each is a terrain with its marks placed to make the most work for a solver."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, zip_longest
from typing import NamedTuple

from mazefuzz.fuzz.mazes.drafts.completion import finish
from mazefuzz.fuzz.mazes.drafts.draft import Draft
from mazefuzz.fuzz.mazes.generators.challenges import budget_of, challenges, set_budget, wall_in
from mazefuzz.fuzz.mazes.generators.long_paths import long_path
from mazefuzz.fuzz.mazes.generators.terrains import TERRAINS, spaced
from mazefuzz.fuzz.mazes.sizes import Sizes
from mazefuzz.fuzz.space.extremes import Recipe
from mazefuzz.inputs.generate.choices import Choices, SeededChoices
from mazefuzz.inputs.size import Size
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.tiles import DOOR, EXIT, FLOOR, KEY, START, WALL

_USUAL_BUDGET = 12
_THERE_AND_BACK, _FROM_THE_CENTRE = "there and back", "from the centre"
_ISLANDS_PERCENT = 40
_WARM_UP_SIDES = (20, 70)
_HUGE_AREA, _WARM_UP_SIDE_IF_HUGE = 500**2, 300
_POWERS_OF_TWO = (64, 128, 256)


class Ends(NamedTuple):
    """The marks at the two ends of the longest path. Each list goes from the very end inwards."""

    far: list[int]
    """It begins with the goal."""
    near: list[int]


Layout = Callable[[list[int], list[int], list[int]], Ends]
"""It places the keys, their doors and the goal. The goal is [] if the aim is to collect the keys."""


def there_and_back(keys: list[int], doors: list[int], goal: list[int]) -> Ends:
    """Each key lies at the opposite end from its door."""
    # A stop is a key or the goal, behind the door that the previous key opens.
    pairs = zip_longest([*keys, *goal], [FLOOR, *doors], fillvalue=FLOOR)
    stops = [[mark for mark in pair if mark != FLOOR] for pair in pairs]
    ends = Ends(far=[], near=[])
    for marks, end in zip([*reversed(stops), [START]], cycle(ends)):
        end.extend(marks)
    return ends


def keys_first(keys: list[int], doors: list[int], goal: list[int]) -> Ends:
    """The keys are near the start, so that a search visits the whole maze with every set of keys."""
    if goal:
        near_keys, far = keys, goal + doors
    else:
        near_keys, far = keys[:-1], doors[-1:] + keys[-1:] + doors[:-1]
    spaced_keys = [tile for key in near_keys for tile in (FLOOR, key)]
    return Ends(far=far, near=[START, *spaced_keys])


def keys_last(keys: list[int], doors: list[int], goal: list[int]) -> Ends:
    """The whole long path is walked without a key."""
    return Ends(far=doors + keys + goal, near=[START])


LAYOUTS: dict[str, Layout] = {
    _THERE_AND_BACK: there_and_back,
    "keys first": keys_first,
    "keys last": keys_last,
    _FROM_THE_CENTRE: keys_first,
}


class Extreme(NamedTuple):
    """A kind of extreme maze, which can be made at any size."""

    terrain: str
    layout: str
    unsolvable: bool = False
    challenge: str = ""
    as_islands: bool = False
    """The open cells are spread out, so that only long moves connect them."""

    @property
    def made_unsolvable(self) -> "Extreme":
        return self._replace(unsolvable=True)

    def under(self, problem: MazeProblem) -> "Extreme":
        """Resets the fields that make no difference to the problem, so that a plan has no duplicates."""
        is_centred = self.layout == _FROM_THE_CENTRE and not problem.has_corner_ends
        can_be_unsolvable = problem.has_walls and (problem.keys or "solvable" not in problem.assumed)
        return self._replace(
            layout=self.layout if problem.keys or is_centred else _THERE_AND_BACK,
            unsolvable=self.unsolvable and bool(can_be_unsolvable),
        )

    def recipe(self, problem: MazeProblem, seed: int) -> Recipe:
        extreme = self.under(problem)
        return Recipe(extreme._name(problem), lambda size: extreme._build(problem, size, SeededChoices(seed)))

    def maze(self, problem: MazeProblem, size: Size) -> Maze | None:
        return self.under(problem)._build(problem, size, SeededChoices(0))

    def drafts(self, problem: MazeProblem, size: Size, choices: Choices) -> Iterator[Draft]:
        """Yields a draft with as many colours of key as fit, and then drafts with fewer and fewer."""
        pattern = partial(spaced, TERRAINS[self.terrain], problem.reach if self.as_islands else 1)
        terrain, path = long_path(problem, size, pattern, self.layout == _FROM_THE_CENTRE, choices)
        if problem.has_rules:
            terrain.numbers = {number.name: number.span(size).high for number in problem.numbers}
            # A budget that is enough to go straight through would make every terrain an open room.
            set_budget(terrain, min(_USUAL_BUDGET, (size.height + size.width) // 4))
        most_colours = min(problem.colours, len(path) // 2)
        for colours in range(most_colours, -1, -1):
            ends = self._ends(problem, colours)
            if len(ends.far) + len(ends.near) <= len(path) or not colours:
                yield self._with_marks(terrain, path, ends, choices)

    def _name(self, problem: MazeProblem) -> str:
        terrain = self.terrain.replace("_", "-")
        parts = [f"{terrain} of islands" if self.as_islands else terrain]
        if problem.keys or self.layout == _FROM_THE_CENTRE:
            parts.append(self.layout)
        if self.challenge:
            parts.append(self.challenge)
        if self.unsolvable:
            parts.append("unsolvable" if problem.is_plain else "goal walled in")
        return ", ".join(parts)

    def _build(self, problem: MazeProblem, size: Size, choices: Choices) -> Maze | None:
        """Returns the maze with the most colours that the oracles can afford."""
        for draft in self.drafts(problem, size, choices):
            if maze := finish(draft, choices):
                return maze
        return None

    def _ends(self, problem: MazeProblem, colours: int) -> Ends:
        keys = [KEY + colour for colour in range(colours)]
        doors = [DOOR + colour if problem.doors else FLOOR for colour in range(colours)]
        goal = [] if problem.goal == "all-keys" else [EXIT if problem.exit else FLOOR]
        if goal and not keys:
            return Ends(far=goal, near=[START])
        return LAYOUTS[self.layout](keys, doors, goal)

    def _with_marks(self, terrain: Draft, path: list[int], ends: Ends, choices: Choices) -> Draft:
        draft, problem = terrain.copy(), terrain.problem
        if not path:
            return draft
        needs_start = problem.start and START not in terrain.cells
        for cell, mark in (*zip(path, ends.near, strict=False), *zip(reversed(path), ends.far, strict=False)):
            if mark != START or needs_start:
                draft.cells[cell] = mark
        if problem.keys:
            # The goal must be reachable only along the path, and so only through its door.
            for cell in draft.neighbours(path[-1]):
                if draft.cells[cell] == FLOOR and cell not in path[-2:]:
                    draft.cells[cell] = WALL
        if self.challenge:
            challenges(problem)[self.challenge](draft, path, choices)
        if self.unsolvable:
            # Walling in the end without the start leaves the rest of the maze to be searched in vain.
            other_end = path[: len(ends.near)] if START in ends.far else path[-max(1, len(ends.far)) :]
            for cell in other_end:
                wall_in(draft, cell, thickness=budget_of(draft) + 1)
        return draft


LONGEST = Extreme("zigzag", "there and back")
MOST_STATES = Extreme("room", "keys first")
WIDEST = Extreme("h_tree", "from the centre")
MOST_PATHS = Extreme("braid", "keys first")
RUBBLE = Extreme("rubble", "there and back")
STRAIGHT = Extreme("snake", "keys last")
ACROSS = Extreme("room", "there and back")


def random_extreme(problem: MazeProblem, choices: Choices, unsolvable_percent: int) -> Extreme:
    names = list(challenges(problem))
    extreme = Extreme(
        terrain=choices.pick(list(TERRAINS)),
        layout=choices.pick(list(LAYOUTS)),
        unsolvable=choices.percent(unsolvable_percent),
        challenge=choices.pick(["", *names]) if names else "",
        as_islands=problem.reach > 1 and choices.percent(_ISLANDS_PERCENT),
    )
    return extreme.under(problem)


def challenging(problem: MazeProblem) -> list[Extreme]:
    """Returns each challenge on the maze with the most states, and on the maze with the longest path."""
    extremes = []
    if problem.reach > 1:
        extremes += [base._replace(as_islands=True) for base in (STRAIGHT, MOST_STATES.made_unsolvable)]
    for base in (MOST_STATES.made_unsolvable, LONGEST, MOST_STATES):
        extremes += [base._replace(challenge=name) for name in challenges(problem)]
    return extremes


def plan(sizes: Sizes) -> list[tuple[Extreme, Size]]:
    """Returns the mazes to try. The most useful come first, since a slow solver gets through only a few."""
    planned: list[tuple[Extreme, Size]] = []

    def add(size: Size, *extremes: Extreme) -> None:
        planned.extend((extreme.under(sizes.problem), size) for extreme in extremes)

    challenged = challenging(sizes.problem)
    # Smaller versions show a steep cost much sooner, and calibrate the short time limit.
    warm_ups = LONGEST, MOST_STATES.made_unsolvable, *challenged
    for side in _WARM_UP_SIDES:
        add(sizes.clamp(side, side), *warm_ups)
    thin_sizes = sizes.clamp(0, sizes.box.width), sizes.clamp(sizes.box.height, 0)
    for size in thin_sizes:
        add(size, ACROSS)
    if sizes.largest.area > _HUGE_AREA:
        add(sizes.clamp(_WARM_UP_SIDE_IF_HUGE, _WARM_UP_SIDE_IF_HUGE), *warm_ups)

    add(
        sizes.largest,
        LONGEST,
        MOST_STATES,
        *challenged[:1],
        WIDEST,
        MOST_STATES.made_unsolvable,
        STRAIGHT,
        *challenged,
    )
    for size in thin_sizes:
        add(size, MOST_STATES.made_unsolvable)
    others = MOST_PATHS, RUBBLE, ACROSS, Extreme("room", "keys last")
    add(sizes.largest, *others)
    add(sizes.largest, *(extreme.made_unsolvable for extreme in (LONGEST, WIDEST, STRAIGHT, *others)))

    # Arrays and integer types often end at a power of two.
    for power in _POWERS_OF_TWO:
        for side in range(power, power + 4):
            add(sizes.clamp(side, side), MOST_STATES)
    return list(dict.fromkeys(planned))
