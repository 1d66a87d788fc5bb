"""A field of letters from an alphabet. A field that is no array may also hold whole words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from mazefuzz.inputs.fields.domain import Domain
from mazefuzz.inputs.generate.choices import Choices

PRINTABLE = tuple(map(chr, range(ord("!"), ord("~") + 1)))
_MOST_TRIED = 4


@dataclass(frozen=True)
class Letters:
    """It implements `Kind`, where the methods are described."""

    alphabet: tuple[str, ...]
    is_spaced: bool = False
    is_quoted: bool = True
    """If not, its letters are numerals, which JSON writes bare."""
    noun = "letter"

    @cached_property
    def is_joined(self) -> bool:
        """A row may be read as one word even if it is written with spaces."""
        return all(len(letter) == 1 for letter in self.alphabet)

    @cached_property
    def looks_numeric(self) -> bool:
        return all(letter.lstrip("-").isdigit() for letter in self.alphabet)

    def parse(self, words: Sequence[str]) -> Sequence[str]:
        return words if isinstance(words, str) else tuple(words)

    def write(self, row: Sequence[str]) -> str:
        return " ".join(row) if self.is_spaced else "".join(row)

    def to_json(self, row: Sequence[str]) -> object:
        if not self.is_quoted:
            return list(map(int, row))
        return list(row) if self.is_spaced else "".join(row)

    def row(self, values: Sequence[str]) -> Sequence[str]:
        return "".join(values) if self.is_joined else tuple(values)

    def whole(self, domain: Domain) -> Sequence[str]:
        return sorted(domain.values(), key=_weight)

    def palette(self, domain: Domain, style: int, choices: Choices) -> Sequence[str]:
        """Some inputs leave most letters out, so that the others meet more often."""
        letters = self.whole(domain)
        if style < 60 or len(letters) < 3:
            return letters
        return sorted(choices.sample(letters, 2 if style < 85 else 3), key=_weight)

    def weight(self, values: Sequence[str]) -> int:
        return sum(_weight(letter) * values.count(letter) for letter in set(values))

    def simpler(self, value: str, domain: Domain) -> Iterator[str]:
        lighter = [letter for letter in domain.values() if _weight(letter) < _weight(value)]
        yield from sorted(lighter, key=_weight)[:_MOST_TRIED]

    def simpler_together(self, values: Sequence[str], domain: Domain) -> Iterator[dict[str, str]]:
        present = sorted(set(values), key=_weight)
        yield dict(zip(present, self.whole(domain), strict=False))


def _weight(letter: str) -> int:
    """A dot is the simplest, since it is the floor of most grids."""
    return 0 if letter == "." else sum(map(ord, letter))
