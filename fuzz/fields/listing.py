"""The inputs of a layout, in order."""

import json
from collections.abc import Iterator, Sequence

from mazefuzz.fuzz.space.listing import Listing, Shard
from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.generate.enumeration import Enumeration, TooManyError
from mazefuzz.inputs.size import Extent, Shape, Size
from mazefuzz.inputs.spec import InputSpec
from mazefuzz.maze.input import FieldInput
from mazefuzz.maze.problem import Problem


class FieldListing(Listing):
    """An inventory is a frame of the Enumeration, in JSON."""

    def __init__(self, problem: Problem, spec: InputSpec) -> None:
        self._problem = problem
        self._spec = spec
        self._enumeration = Enumeration(spec)
        self._obstacles: dict[int, str] = {}
        """By area: why it cannot be listed."""
        self.areas = self._enumeration.areas
        if problem.has_generator:
            self.caveat = "only the generator knows which smaller inputs are legal"

    def with_area(self, area: int) -> Sequence[Extent]:
        """One Shape stands for all the inputs of an area that cannot be listed."""
        try:
            if area not in self._obstacles:
                return list(self._enumeration.frames(area))
        except TooManyError as error:
            self._obstacles[area] = str(error)
        return [Shape(0, 0, area)]

    def with_grid(self, size: Size) -> Sequence[Extent]:
        grid = self._spec.layout.grid
        if grid is None:
            raise InputError(f"{self._problem.name} has no grid, so its inputs have no height and width")
        try:
            fixed = self._spec.also(
                f"{side} == {length}" for side, length in zip(grid.sizes[-2:], size, strict=True)
            )
            areas = Enumeration(fixed).areas
        except InputError:
            return []
        found: list[Extent] = []
        for area in areas:
            sizes = self.with_area(area)
            if area in self._obstacles:
                return sizes
            found += [each for each in sizes if each[:2] == size]
        return found

    def why_not_listable(self, size: Extent) -> str:
        self.with_area(size.area)
        return self._obstacles.get(size.area, "")

    def count(self, size: Extent) -> int:
        return sum(shard.length for shard in self.shards(size))

    def shards(self, size: Extent) -> Iterator[Shard]:
        for frame in () if self.why_not_listable(size) else self._enumeration.frames(size.area).get(size, ()):
            yield Shard(size, json.dumps(frame).encode(), 0, self._enumeration.count(frame))

    def inputs(self, shard: Shard) -> Sequence[FieldInput]:
        cases = self._enumeration.cases(tuple(json.loads(shard.inventory)), shard.first, shard.length)
        return [FieldInput(self._problem, case) for case in cases]
