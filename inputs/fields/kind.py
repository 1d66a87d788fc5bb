"""What differs between a field of numbers and a field of letters."""

from collections.abc import Iterator, Sequence
from typing import Any, Protocol

from mazefuzz.inputs.fields.domain import Domain
from mazefuzz.inputs.generate.choices import Choices


class Kind(Protocol):
    noun: str
    """What one value is called in a message."""

    @property
    def is_joined(self) -> bool:
        """A row is one word."""

    @property
    def looks_numeric(self) -> bool:
        """A row could be taken for a line of numbers."""

    def parse(self, words: Sequence[str]) -> Sequence[Any]:
        """Returns a row. Raises ValueError if a word is no such value."""

    def write(self, row: Sequence[Any]) -> str: ...

    def to_json(self, row: Sequence[Any]) -> object: ...

    def row(self, values: Sequence[Any]) -> Sequence[Any]:
        """Returns the values in the form that a Record holds."""

    def whole(self, domain: Domain) -> Sequence[Any]:
        """Returns all of a domain as a palette, from the lowest value to the highest."""

    def palette(self, domain: Domain, style: int, choices: Choices) -> Sequence[Any]:
        """Returns the part of a domain to draw from. A field keeps one `style`, below 100, in an input."""

    def weight(self, values: Sequence[Any]) -> int:
        """It is lower for simpler values."""

    def simpler(self, value: Any, domain: Domain) -> Iterator[Any]:
        """Yields simpler values, the simplest first."""

    def simpler_together(self, values: Sequence[Any], domain: Domain) -> Iterator[dict[Any, Any]]:
        """Yields tables that replace several of these values at once."""
