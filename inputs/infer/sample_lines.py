"""What some lines of the samples have in common, which tells what they can be read as."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from mazefuzz.inputs.text.lines import plain_lines

_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,29}")
_STRING_OF_DIGITS = re.compile(r"[1-9]{5,}")
"""A number of this length nearly always has a zero, so this is more likely a string of moves."""


class SampleLines:
    def __init__(self, name: str, text: str) -> None:
        # A slash separates rows only in a sample that is all on one line.
        lines = plain_lines(text, name, at_slashes="\n" not in text.strip())
        self.words = [line.text.split() for line in lines]
        self.distinct_words = [frozenset(words) for words in self.words]
        self.blank_lines = sum(below.number > above.number + 1 for above, below in pairwise(lines))


class RowForm(NamedTuple):
    """One way to read lines as the rows of an array."""

    widths: tuple[int, ...]
    """For each sample."""
    has_letters: bool
    prefix: str = ""
    cost: float = 0.0


class Block:
    """A run of lines from each sample."""

    def __init__(self, samples: Sequence[SampleLines], at: Sequence[int], counts: tuple[int, ...]) -> None:
        self.counts = counts
        spans = [slice(start, start + count) for start, count in zip(at, counts, strict=True)]
        self._by_sample = [sample.words[span] for sample, span in zip(samples, spans, strict=True)]
        self._distinct = [
            words
            for sample, span in zip(samples, spans, strict=True)
            for words in sample.distinct_words[span]
        ]
        self.rows = [row for rows in self._by_sample for row in rows]
        widths = set(map(len, self.rows))
        self.width = widths.pop() if len(widths) == 1 else 0
        """The number of words on each line, or 0 if that varies."""

    @classmethod
    def of(cls, samples: Sequence[SampleLines], at: Sequence[int], counts: tuple[int, ...]) -> "Block | None":
        """Returns None unless every sample has that many lines left, and some sample has one."""
        ends = zip(samples, at, counts, strict=True)
        fits = all(0 <= count <= len(sample.words) - start for sample, start, count in ends)
        return cls(samples, at, counts) if fits and any(counts) else None

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset().union(*self._distinct)

    @cached_property
    def _are_numbers(self) -> bool:
        return all(map(_NUMBER.fullmatch, self._words))

    def row_forms(self) -> Iterator[RowForm]:
        if not all(self._by_sample):
            return
        spaced = [set(map(len, rows)) for rows in self._by_sample]
        if all(len(widths) == 1 for widths in spaced):
            widths = tuple(min(each) for each in spaced)
            if self._are_numbers:
                is_one_long_column = self.width == 1 and len(self.rows) > 1 and min(map(len, self._words)) > 1
                yield RowForm(widths, has_letters=False, cost=float(is_one_long_column))
            elif self.width != 1 and all(len(word) == 1 for word in self._words):
                yield RowForm(
                    widths,
                    has_letters=True,
                    prefix="spaced ",
                    cost=float(bool(self.width) and "number" in self.column_kinds),
                )
        if self.width == 1:
            joined = [{len(word) for (word,) in rows} for rows in self._by_sample]
            if all(len(widths) == 1 for widths in joined) and all(word.isascii() for word in self._words):
                widths = tuple(min(each) for each in joined)
                # One short number is seldom a row of digits.
                is_doubtful = self._are_numbers and (
                    max(widths) == 1 or (max(self.counts) == 1 and max(widths) < 3)
                )
                yield RowForm(widths, has_letters=True, cost=float(is_doubtful))

    @cached_property
    def column_kinds(self) -> list[Literal["number", "letter", "word"]]:
        """A "letter" column has single letters, or a few words in capitals such as NORTH."""
        kinds: list[Literal["number", "letter", "word"]] = []
        for column in map(set, zip(*self.rows, strict=True)):
            is_digit_string = self.width == 1 and all(
                len(word) == 1 or _STRING_OF_DIGITS.fullmatch(word) for word in column
            )
            if all(map(_NUMBER.fullmatch, column)) and not (is_digit_string and max(map(len, column)) > 1):
                kinds.append("number")
            else:
                are_keywords = (
                    len(self.rows) > len(self.counts)
                    and len(column) <= 6
                    and all(word.isalpha() and len(set(word)) > 2 for word in column)
                )
                kinds.append("letter" if are_keywords or max(map(len, column)) == 1 else "word")
        return kinds

    @property
    def begins_with_lengths(self) -> bool:
        """Whether each line begins with the count of the numbers after it."""
        return self._are_numbers and all(row[0] == str(len(row) - 1) for row in self.rows)
