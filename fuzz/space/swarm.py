"""Random inputs in small groups. Each group has its own size and kind, so that every kind comes early."""

from collections.abc import Callable, Sequence

from mazefuzz.fuzz.space.space import Space
from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.inputs.size import Size
from mazefuzz.maze.input import Case

_CROWDED_PERCENT, _LATER_CROWDED_PERCENT = 10, 45
_CROWDED_SPREADS = (2, 2, 3, 3, 4, 4)
"""How far a side may be above the least. Few cells leave the marks no choice but to interact."""
_NARROW_PERCENT, _NARROW_SPREAD = 15, 4
_SCALE_OFFSET = 25
"""It is added to a side on the log scale, or most sides would be below 5."""
_CHEAP_AREA = 1000
_MOST_DRAWS = 20
_COST_OF_AN_INPUT = 100
"""In cells: what an input costs whatever its size is."""
_LENGTHS = (1, 1, 1, 1, 1, 2, 2, 3, 4)
"""The number of cases in an input that may hold several. State left over from one shows in the next."""


class Swarm:
    """It draws sizes from the problem's whole range."""

    def __init__(self, space: Space, choices: SeededChoices, chance_of: Callable[[int], float]) -> None:
        """`chance_of` gives the chance with which a size of some area is kept."""
        self._space = space
        self._choices = choices
        self._chance_of = chance_of
        self._least = space.least
        self._cheap_area = max(_CHEAP_AREA, 4 * space.smallest.area)

    def draw_cases(self, count: int, group_size: int, allows_sequences: bool) -> list[Case]:
        """A search begins with groups of one, mostly mid-sized and solvable, which find most per case.

        Later groups are larger and more often crowded, since those find most per second.
        """
        space, choices, is_first_stage = self._space, self._choices, group_size == 1
        cases: list[Case] = []
        while len(cases) < count:
            length = choices.pick(_LENGTHS) if allows_sequences else 1
            case_sizes = [self._draw_size(length, is_first_stage) for _ in range(length)]
            make, cost_of_its_kind = space.maker(choices, is_first_stage)
            # Each group costs about the same, so that tiny inputs come in their thousands.
            cost = sum(size.area + _COST_OF_AN_INPUT for size in case_sizes) / _COST_OF_AN_INPUT
            for _ in range(min(max(1, int(group_size / cost / cost_of_its_kind)), count - len(cases))):
                case = tuple([make(size) for size in case_sizes])
                cases.append(case if length == 1 or space.allows_together(case) else case[:1])
        return cases

    def _draw_size(self, inputs_in_the_case: int, is_first_stage: bool) -> Size:
        """Sometimes, and when the larger sizes are too costly, it gives a crowded one."""
        choices = self._choices
        crowded_percent = _CROWDED_PERCENT if is_first_stage else _LATER_CROWDED_PERCENT
        for _ in range(0 if choices.percent(crowded_percent) else _MOST_DRAWS):
            size = self._draw_any_size()
            area = size.area * inputs_in_the_case
            # Large inputs are rare, or making them would leave no time for the rest.
            chance = self._chance_of(area) * min(1, (self._cheap_area / area) ** 3)
            if choices.fraction() < chance:
                return size
        spread = choices.pick(_CROWDED_SPREADS)
        return self._space.clamp(*(side + choices.between(0, spread) for side in self._least))

    def _draw_any_size(self) -> Size:
        """Draws the height and the width separately, on a log scale over their whole ranges."""
        choices, least = self._choices, self._least
        sides = [_draw_side(choices, *ends) for ends in zip(least, self._space.box, strict=True)]
        if choices.percent(_NARROW_PERCENT):
            shorter = sides.index(min(sides))
            sides[shorter] = least[shorter] + choices.between(0, _NARROW_SPREAD)
        return self._space.clamp(*sides)


class FocusedSwarm(Swarm):
    """It draws only some sizes, and keeps the inputs that promise most."""

    def __init__(self, space: Space, choices: SeededChoices, focus: Sequence[Size]) -> None:
        super().__init__(space, choices, lambda _: 1)
        self._focus = focus

    def draw_cases(self, count: int, group_size: int, allows_sequences: bool) -> list[Case]:
        cases = super().draw_cases(self._space.candidates * count, group_size, allows_sequences=False)
        return self._space.most_promising(cases, count)

    def _draw_size(self, inputs_in_the_case: int, is_first_stage: bool) -> Size:
        return self._choices.pick(self._focus)


def _draw_side(choices: SeededChoices, least: int, most: int) -> int:
    low, high = least + _SCALE_OFFSET, most + 1 + _SCALE_OFFSET
    return int(low * (high / low) ** choices.fraction()) - _SCALE_OFFSET
