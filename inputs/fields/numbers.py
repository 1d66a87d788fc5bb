"""A field of whole numbers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mazefuzz.inputs.fields.domain import Domain
from mazefuzz.inputs.generate.choices import Choices

_NUMBERS = re.compile(r"(?:(?:0|[-+]?[1-9][0-9]{0,30})(?: |$))*")
_NARROW = 12
"""Up to this many values, most inputs draw from all of them."""
_TINY_SPREADS = (1, 2, 2, 3, 5, 9, 30)


@dataclass(frozen=True)
class Numbers:
    """It implements `Kind`, where the methods are described."""

    noun = "number"
    is_joined = False
    looks_numeric = True

    def parse(self, words: Sequence[str]) -> tuple[int, ...]:
        # `int` alone would take 007, which is more likely a row of digits.
        if not _NUMBERS.fullmatch(" ".join(set(words))):
            raise ValueError
        return tuple(map(int, words))

    def write(self, row: Sequence[int]) -> str:
        return " ".join(map(str, row))

    def to_json(self, row: Sequence[int]) -> object:
        return row

    def row(self, values: Sequence[int]) -> tuple[int, ...]:
        return tuple(values)

    def whole(self, domain: Domain) -> Sequence[int]:
        return range(domain.low, domain.high + 1) if domain.listed is None else sorted(domain.listed)

    def palette(self, domain: Domain, style: int, choices: Choices) -> Sequence[int]:
        """A tiny range makes ties, and the bounds make overflows."""
        if domain.listed is not None:
            return self.whole(domain)
        low, high = domain.low, domain.high
        if high - low < _NARROW and style % 3 != 2:
            return range(low, high + 1)
        simplest, spread = max(low, min(high, 0)), _TINY_SPREADS[style % len(_TINY_SPREADS)]
        if style < 45:
            return range(max(low, simplest - spread), min(high, simplest + spread) + 1)
        if style < 60:
            spread = 2 ** choices.between(1, (high - low + 1).bit_length())
            return range(max(low, simplest - spread), min(high, simplest + spread) + 1)
        if style < 75:
            return range(low, high + 1)
        if style < 86:
            return (simplest, low, high, high, min(high, low + 1), max(low, high - 1))
        if style < 91 and low < simplest:
            return range(low, min(high, low + spread) + 1)
        return range(max(low, high - spread), high + 1)

    def weight(self, values: Sequence[int]) -> int:
        return sum(map(abs, values))

    def simpler(self, value: int, domain: Domain) -> Iterator[int]:
        """Bisects: it jumps all the way to the simplest value, then half of the way, and so on."""
        distance = value - domain.nearest(0)
        step = abs(distance)
        while step:
            yield value - step if distance > 0 else value + step
            step //= 2

    def simpler_together(self, values: Sequence[int], domain: Domain) -> Iterator[dict[int, int]]:
        simplest, present = domain.nearest(0), sorted(set(values))
        below = sum(value < simplest for value in present)
        # These keep the order of the values, and the last also their differences.
        yield {value: simplest + rank - below for rank, value in enumerate(present)}
        for divisor in (1000, 10, 2):
            yield {value: simplest + int((value - simplest) / divisor) for value in present}
        nearest = min(present, key=abs)
        for target in self.simpler(nearest, domain):
            yield {value: value + target - nearest for value in present}
