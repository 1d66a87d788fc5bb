"""The legal mazes of a problem, in the form that the search needs."""

from collections import Counter

from mazefuzz.fuzz.mazes.extremes import MazeExtremes
from mazefuzz.fuzz.mazes.generators.shapes import build, draw_maze, suitable_shapes
from mazefuzz.fuzz.mazes.listing import MazeListing
from mazefuzz.fuzz.mazes.neighbours import neighbours
from mazefuzz.fuzz.mazes.shrink.legal_forms import SHRINK_PASSES
from mazefuzz.fuzz.mazes.sizes import Sizes
from mazefuzz.fuzz.space.space import Maker, Space
from mazefuzz.inputs.generate.choices import Choices, SeededChoices
from mazefuzz.inputs.size import Size
from mazefuzz.maze.grid import Maze, legal_maze, mazes_of
from mazefuzz.maze.input import Case, Input
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.problem import NO_PATH
from mazefuzz.solvers import exact

_SCATTER_PERCENT, _LATER_SCATTER_PERCENT = 80, 55
_COST_OF_OTHER_SHAPES = 4
"""They take about this many times as long to make as `scatter`."""
_CANDIDATES = 8


class MazeSpace(Space):
    problem: MazeProblem
    shrink_passes = SHRINK_PASSES

    def __init__(self, problem: MazeProblem, bound: Size | None = None) -> None:
        self.sizes = sizes = Sizes(problem, bound)
        self.problem, self.bound = problem, bound
        self.least, self.box = sizes.lowest(0)[0], sizes.box
        self.smallest, self.largest = sizes.smallest, sizes.largest
        self.listing, self.extremes = MazeListing(sizes), MazeExtremes(sizes)
        self.candidates = _CANDIDATES if problem.has_rules else 1
        self._shapes = suitable_shapes(problem)

    def clamp(self, height: int, width: int) -> Size:
        return self.sizes.clamp(height, width)

    def contains(self, given: Input) -> bool:
        assert isinstance(given, Maze)
        return self.sizes.fits(given.size) and bool(legal_maze(self.problem, *given.size, given.tiles))

    def maker(self, choices: SeededChoices, is_first_stage: bool) -> Maker:
        problem, sizes = self.problem, self.sizes
        scatter, *other_shapes = self._shapes
        is_scatter = choices.percent(_SCATTER_PERCENT if is_first_stage else _LATER_SCATTER_PERCENT)
        shape = scatter if is_scatter else choices.pick(other_shapes)

        def make(size: Size) -> Maze:
            return build(shape, problem, size, choices, sizes)

        def make_solvable(size: Size) -> Maze:
            """Draws a second maze if the first has no path. Most faults need a path to show."""
            maze = make(size)
            return maze if exact.solve(maze) != NO_PATH else make(size)

        wants_a_path = is_first_stage and problem.has_rules
        return Maker(make_solvable if wants_a_path else make, 1 if is_scatter else _COST_OF_OTHER_SHAPES)

    def draw(self, choices: Choices, least: Size, most: Size) -> Maze:
        return draw_maze(choices, self.sizes, least, most, self._shapes)

    def plain(self, size: Size, choices: SeededChoices) -> Maze:
        return build("scatter", self.problem, size, choices)

    def neighbours(self, given: Input) -> list[Input]:
        assert isinstance(given, Maze)
        return list(neighbours(given))

    def most_promising(self, cases: list[Case], count: int) -> list[Case]:
        """Those with a rare answer."""
        if not self.problem.has_rules:
            return cases[:count]
        answers = exact.solve_each([mazes_of(case)[0] for case in cases])
        frequency = Counter(answers)
        rarest_first = sorted(range(len(cases)), key=lambda index: frequency[answers[index]])
        return [cases[index] for index in rarest_first[:count]]
