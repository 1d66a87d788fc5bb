"""Sources of random choices. A generator is a pure function of its choices, wherever they come from."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import TypeVar

Item = TypeVar("Item")
DRAWN_AREA = 144
"""Up to this area, every cell is a choice of its own. A larger terrain is made from one chosen seed."""
HEX_DIGITS = b"0123456789abcdef"
_EXACT_IN_A_FLOAT = 2**52
_LONG_LIST = 10_000
"""Taking items out of a longer list one by one would be slow."""


class Choices(ABC):
    """A lower choice makes a simpler input, because Hypothesis shrinks towards lower values."""

    @abstractmethod
    def below(self, count: int) -> int:
        """Returns an integer from 0 to `count` − 1."""

    def digits(self, count: int) -> bytes:
        """Returns `count` choices below 16, as hexadecimal digits."""
        return bytes(HEX_DIGITS[self.below(16)] for _ in range(count))

    def between(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1)

    def percent(self, chance: int) -> bool:
        return self.below(100) >= 100 - chance

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.below(_length(items))]

    def picks(self, items: Sequence[Item], count: int) -> list[Item]:
        return [self.pick(items) for _ in range(count)]

    def sample(self, items: Sequence[Item], count: int) -> list[Item]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in range(count)]

    def for_terrain(self, area: int) -> "Choices":
        return self if area <= DRAWN_AREA else SeededChoices(self.below(10_000))


class SeededChoices(Choices):
    def __init__(self, seed: int | str) -> None:
        self._random = Random(seed)

    def below(self, count: int) -> int:
        return (
            int(self._random.random() * count)
            if count <= _EXACT_IN_A_FLOAT
            else self._random.randrange(count)
        )

    def picks(self, items: Sequence[Item], count: int) -> list[Item]:
        if not count or _length(items) > _EXACT_IN_A_FLOAT:
            return super().picks(items, count)
        return self._random.choices(items, k=count)

    def sample(self, items: Sequence[Item], count: int) -> list[Item]:
        return self._random.sample(items, count) if len(items) > _LONG_LIST else super().sample(items, count)

    def fraction(self) -> float:
        """Returns a number from 0 to below 1."""
        return self._random.random()

    def seed(self) -> int:
        return self.below(2**52)

    def digits(self, count: int) -> bytes:
        return self._random.randbytes((count + 1) // 2).hex().encode()[:count]


def _length(items: Sequence[object]) -> int:
    """`len` refuses a range of more than 2⁶³ numbers."""
    return items.stop - items.start if type(items) is range and items.step == 1 else len(items)
