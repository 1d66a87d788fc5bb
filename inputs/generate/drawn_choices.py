"""Choices that Hypothesis draws one by one, so that it can shrink them."""

from hypothesis import strategies as st

from mazefuzz.inputs.generate.choices import Choices

_PLAIN_BELOW = 100
"""From here on Hypothesis mixes in constants from whichever modules are imported, which breaks seeding."""


class DrawnChoices(Choices):
    def __init__(self, draw: st.DrawFn) -> None:
        self._draw = draw

    def below(self, count: int) -> int:
        if count <= _PLAIN_BELOW:
            return self._draw(st.integers(0, count - 1))
        high = self.below((count + 63) // 64) * 64
        return high + self.below(min(64, count - high))
