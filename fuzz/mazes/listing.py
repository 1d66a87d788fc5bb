"""The mazes of a problem, in order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from mazefuzz.fuzz.mazes import enumeration
from mazefuzz.fuzz.mazes.sizes import Sizes
from mazefuzz.fuzz.space.listing import Listing, Shard
from mazefuzz.inputs.size import Extent, Size, as_size
from mazefuzz.maze.grid import Maze


class MazeListing(Listing):
    def __init__(self, sizes: Sizes) -> None:
        self._sizes, self._problem = sizes, sizes.problem
        self.areas = range(sizes.smallest.area, sizes.largest.area + 1)
        self.is_endless = bool(self._problem.step_limit)
        if self._problem.step_limit:
            self.caveat = "a smaller grid has countless step limits, and two were tried"
        elif self._problem.habits:
            self.caveat = "smaller mazes that break the problem's habits were not run"

    def with_area(self, area: int) -> Sequence[Size]:
        return self._sizes.with_area(area)

    def sizes_for_a_proof(self, area: int) -> Iterator[Size]:
        return Sizes(replace(self._problem, habits=())).up_to(area - 1)

    def why_not_listable(self, size: Extent) -> str:
        if self._problem.inside(as_size(size)).area <= enumeration.MAX_CELLS:
            return ""
        return (
            f"{size} has too many mazes: they are listed up to {enumeration.MAX_CELLS} cells inside the wall"
        )

    def why_incomplete(self, size: Extent) -> str:
        is_complete = enumeration.lists_every_number(self._problem, as_size(size))
        return "" if is_complete else f"a {size} grid comes with too many numbers to try them all"

    def count(self, size: Extent) -> int:
        return enumeration.count_grids(self._problem, as_size(size))

    def shards(self, size: Extent) -> Iterator[Shard]:
        for open_cells in range(self._problem.free_cells(as_size(size)) + 1):
            for inventory in enumeration.inventories(self._problem, as_size(size), open_cells):
                yield _whole(size, inventory)

    def shards_by_area(self) -> Iterator[Shard]:
        return (_whole(*each) for each in enumeration.inventories_by_area(self._sizes))

    def inputs(self, shard: Shard) -> Sequence[Maze]:
        return enumeration.list_mazes(
            self._problem, as_size(shard.size), shard.inventory, shard.first, shard.length
        )

    def most_inputs_of_a_grid(self, size: Extent) -> int:
        return enumeration.most_mazes_of_a_grid(self._problem, as_size(size))


def _whole(size: Extent, inventory: bytes) -> Shard:
    return Shard(size, inventory, 0, enumeration.count_arrangements(inventory))
