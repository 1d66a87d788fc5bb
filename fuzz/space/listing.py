"""Lists every legal input in a fixed order. An entry is a *grid*, which gives a few inputs or none."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mazefuzz.inputs.size import Extent, Size
from mazefuzz.maze.input import Input


class Shard(NamedTuple):
    """The `length` arrangements of an inventory that begin at the rank `first`."""

    size: Extent
    inventory: bytes
    """It names one part of the inputs of that size, such as those with the same number of each tile."""
    first: int
    length: int

    def split(self, length: int) -> tuple["Shard", "Shard"]:
        """Returns its first `length` arrangements, and the rest. Either part may be empty."""
        length = min(length, self.length)
        return self._replace(length=length), self._replace(
            first=self.first + length, length=self.length - length
        )

    def overlaps(self, other: "Shard") -> bool:
        """Both must have the same size and inventory."""
        return self.first < other.first + other.length and other.first < self.first + self.length


class Listing(ABC):
    areas: range
    """Every input has one of these areas."""
    caveat = ""
    """Why running every listed input does not run every legal one, if that is so."""
    is_endless = False
    """Each grid stands for countless inputs."""

    @abstractmethod
    def with_area(self, area: int) -> Sequence[Extent]: ...

    @abstractmethod
    def why_not_listable(self, size: Extent) -> str:
        """It is empty if the grids of this size can be listed."""

    @abstractmethod
    def count(self, size: Extent) -> int:
        """The number of grids of a size that can be listed."""

    @abstractmethod
    def shards(self, size: Extent) -> Iterator[Shard]:
        """Yields one shard for each whole inventory."""

    @abstractmethod
    def inputs(self, shard: Shard) -> Sequence[Input]: ...

    def with_grid(self, size: Size) -> Sequence[Extent]:
        """The sizes of the inputs whose first grid has this size."""
        return [each for each in self.with_area(size.area) if each == size]

    def why_incomplete(self, size: Extent) -> str:
        """It is empty if the grids of this size give every input of that size."""
        return ""

    def most_inputs_of_a_grid(self, size: Extent) -> int:
        return 1

    def up_to(self, area: int) -> Iterator[Extent]:
        """Yields the sizes in order of area."""
        for each in range(self.areas.start, min(area + 1, self.areas.stop)):
            yield from self.with_area(each)

    def sizes_for_a_proof(self, area: int) -> Iterator[Extent]:
        """Yields every size below `area` at which there is a legal input."""
        return self.up_to(area - 1)

    def shards_by_area(self) -> Iterator[Shard]:
        """Yields those of every size, up to the first that cannot be listed."""
        for size in self.up_to(self.areas.stop):
            if self.why_not_listable(size):
                return
            yield from self.shards(size)


def cut_into(shards: Iterator[Shard], length: int) -> Iterator[Shard]:
    for shard in shards:
        for first in range(0, shard.length, length):
            yield shard._replace(first=first, length=min(length, shard.length - first))
