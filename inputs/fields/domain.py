"""The values that one field, or one cell of it, may have."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from mazefuzz.inputs.constraints import COMPARISONS
from mazefuzz.inputs.expressions import ENDLESS


class Domain(NamedTuple):
    low: int = -ENDLESS
    high: int = ENDLESS
    listed: tuple[Any, ...] | None = None
    """If it is given, these are all the values. Letters are always listed."""
    excluded: frozenset[int] = frozenset()

    def where(self, symbol: str, other: Any) -> "Domain":
        """Keeps the values for which `value symbol other` holds. `other` may be a fraction."""
        if self.listed is not None:
            compare = COMPARISONS[symbol]
            return self._replace(listed=tuple(value for value in self.listed if compare(value, other)))
        if symbol == "in":
            return Domain(listed=tuple(value for value in other if isinstance(value, str) or self.has(value)))
        if symbol == "!=":
            return self._replace(excluded=self.excluded | {other})
        low, high = self.low, self.high
        if symbol in ("<", "<=", "=="):
            high = min(high, math.ceil(other) - 1 if symbol == "<" else math.floor(other))
        if symbol in (">", ">=", "=="):
            low = max(low, math.floor(other) + 1 if symbol == ">" else math.ceil(other))
        return Domain(low, high, None, self.excluded)

    def has(self, value: Any) -> bool:
        if self.listed is not None:
            return value in self.listed
        return self.low <= value <= self.high and value not in self.excluded

    @property
    def size(self) -> int:
        if self.listed is not None:
            return len(self.listed)
        inside = sum(self.low <= value <= self.high and not value % 1 for value in self.excluded)
        return max(0, self.high - self.low + 1 - inside)

    def values(self) -> Sequence[Any]:
        """It must not be wide, unless nothing is excluded."""
        if self.listed is not None:
            return self.listed
        whole = range(self.low, self.high + 1)
        return [value for value in whole if value not in self.excluded] if self.excluded else whole

    def nearest(self, value: Any) -> Any:
        """It must not be empty."""
        if self.has(value):
            return value
        if self.listed is not None:
            return (
                self.listed[0]
                if isinstance(value, str)
                else min(self.listed, key=lambda own: abs(own - value))
            )
        value = max(self.low, min(self.high, value))
        around = (value + sign * step for step in range(len(self.excluded) + 1) for sign in (-1, 1))
        return next(filter(self.has, around))
