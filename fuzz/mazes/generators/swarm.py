"""Random mazes in small groups. Each group has its own size and shape, so that every kind comes early."""

from collections import Counter
from collections.abc import Callable, Sequence

from mazefuzz.inputs.generate.choices import Choices, SeededChoices
from mazefuzz.fuzz.mazes.generators.shapes import build, suitable_shapes
from mazefuzz.fuzz.mazes.sizes import Sizes
from mazefuzz.maze.grid import Case, Maze
from mazefuzz.maze.problem import NO_PATH, Problem, Size
from mazefuzz.solvers import exact

_CROWDED_PERCENT, _LATER_CROWDED_PERCENT = 10, 45
_CROWDED_SPREADS = (2, 2, 3, 3, 4, 4)
"""How far a side may be above the least. Few cells leave the marks no choice but to interact."""
_NARROW_PERCENT, _NARROW_SPREAD = 15, 4
_SCALE_OFFSET = 25
"""It is added to a side on the log scale, or most sides would be below 5."""
_CHEAP_AREA = 1000
_MOST_DRAWS = 20
CANDIDATES = 8
"""For each case of a FocusedSwarm."""
_SCATTER_PERCENT, _LATER_SCATTER_PERCENT = 80, 55
_COST_OF_A_MAZE = 100
"""In cells: what a maze costs whatever its size is."""
_COST_OF_OTHER_SHAPES = 4
"""They take about this many times as long to make as `scatter`."""
_LENGTHS = (1, 1, 1, 1, 1, 2, 2, 3, 4)
"""The number of mazes in an input that may hold several. State left over from one shows in the next."""


class Swarm:
    """It draws sizes from the problem's whole range."""

    def __init__(self, sizes: Sizes, choices: SeededChoices, chance_of: Callable[[int], float]) -> None:
        """`chance_of` gives the chance with which a size of some area is kept."""
        self._sizes = sizes
        self._choices = choices
        self._chance_of = chance_of
        self._least, _ = sizes.lowest(0)
        self._cheap_area = max(_CHEAP_AREA, 4 * sizes.smallest.area)

    def draw_cases(self, count: int, group_size: int, allows_sequences: bool) -> list[Case]:
        """A search begins with groups of one, mostly mid-sized and solvable, which find most per case.

        Later groups are larger and more often crowded, since those find most per second.
        """
        sizes, problem, choices = self._sizes, self._sizes.problem, self._choices
        scatter, *other_shapes = suitable_shapes(problem)
        is_first_stage = group_size == 1
        make = _build_solvable if is_first_stage and problem.has_rules else build
        cases: list[Case] = []
        while len(cases) < count:
            length = choices.pick(_LENGTHS) if allows_sequences else 1
            case_sizes = [self._draw_size(length, is_first_stage) for _ in range(length)]
            is_scatter = choices.percent(_SCATTER_PERCENT if is_first_stage else _LATER_SCATTER_PERCENT)
            shape = scatter if is_scatter else choices.pick(other_shapes)
            # Each group costs about the same, so that tiny mazes come in their thousands.
            cost = sum(size.area + _COST_OF_A_MAZE for size in case_sizes) / _COST_OF_A_MAZE
            members = max(1, int(group_size / cost / (1 if shape == scatter else _COST_OF_OTHER_SHAPES)))
            for _ in range(min(members, count - len(cases))):
                cases.append(tuple([make(shape, problem, size, choices, sizes) for size in case_sizes]))
        return cases

    def _draw_size(self, mazes_in_the_case: int, is_first_stage: bool) -> Size:
        """Sometimes, and when the larger sizes are too costly, it gives a crowded one."""
        choices = self._choices
        crowded_percent = _CROWDED_PERCENT if is_first_stage else _LATER_CROWDED_PERCENT
        for _ in range(0 if choices.percent(crowded_percent) else _MOST_DRAWS):
            size = self._draw_any_size()
            area = size.area * mazes_in_the_case
            # Large mazes are rare, or making them would leave no time for the rest.
            chance = self._chance_of(area) * min(1, (self._cheap_area / area) ** 3)
            if choices.fraction() < chance:
                return size
        spread = choices.pick(_CROWDED_SPREADS)
        return self._sizes.clamp(*(side + choices.between(0, spread) for side in self._least))

    def _draw_any_size(self) -> Size:
        """Draws the height and the width separately, on a log scale over their whole ranges."""
        choices, least = self._choices, self._least
        sides = [_draw_side(choices, *ends) for ends in zip(least, self._sizes.box, strict=True)]
        if choices.percent(_NARROW_PERCENT):
            shorter = sides.index(min(sides))
            sides[shorter] = least[shorter] + choices.between(0, _NARROW_SPREAD)
        return self._sizes.clamp(*sides)


class FocusedSwarm(Swarm):
    """It draws only some sizes, and prefers mazes with a rare answer."""

    def __init__(self, sizes: Sizes, choices: SeededChoices, focus: Sequence[Size]) -> None:
        super().__init__(sizes, choices, lambda _: 1)
        self._focus = focus

    def draw_cases(self, count: int, group_size: int, allows_sequences: bool) -> list[Case]:
        if not self._sizes.problem.has_rules:
            return super().draw_cases(count, group_size, allows_sequences=False)
        cases = super().draw_cases(CANDIDATES * count, group_size, allows_sequences=False)
        answers = exact.solve_each([maze for (maze,) in cases])
        frequency = Counter(answers)
        rarest_first = sorted(range(len(cases)), key=lambda index: frequency[answers[index]])
        return [cases[index] for index in rarest_first[:count]]

    def _draw_size(self, mazes_in_the_case: int, is_first_stage: bool) -> Size:
        return self._choices.pick(self._focus)


def _build_solvable(shape: str, problem: Problem, size: Size, choices: Choices, sizes: Sizes) -> Maze:
    """Draws a second maze if the first has no path. Most faults need a path to show."""
    maze = build(shape, problem, size, choices, sizes)
    return maze if exact.solve(maze) != NO_PATH else build(shape, problem, size, choices, sizes)


def _draw_side(choices: SeededChoices, least: int, most: int) -> int:
    low, high = least + _SCALE_OFFSET, most + 1 + _SCALE_OFFSET
    return int(low * (high / low) ** choices.fraction()) - _SCALE_OFFSET
