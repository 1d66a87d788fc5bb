"""Compares two outputs as a judge does: word by word, and numbers within a tolerance if there is one."""

import re
from decimal import Decimal
from itertools import zip_longest
from typing import NamedTuple

from mazefuzz.maze.outcome import Answers

_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?")


class Difference(NamedTuple):
    position: int
    """Of the word, from 0."""
    expected: str
    given: str
    """One of the two is empty if its output has ended."""

    @property
    def variant(self) -> str:
        if not (_NUMBER.fullmatch(self.expected) and _NUMBER.fullmatch(self.given)):
            return "different"
        error = Decimal(self.given) - Decimal(self.expected)
        return "too-high" if error > 0 else "too-low" if error < 0 else "different"


def words_of(answers: Answers) -> list[str]:
    return [word for answer in answers for word in str(answer).split()]


def first_difference(expected: Answers, given: Answers, tolerance: float) -> Difference | None:
    pairs = zip_longest(words_of(expected), words_of(given), fillvalue="")
    for position, (right, printed) in enumerate(pairs):
        if right != printed and not (tolerance and _is_close(right, printed, Decimal(str(tolerance)))):
            return Difference(position, right, printed)
    return None


def _is_close(right: str, printed: str, tolerance: Decimal) -> bool:
    """Either the absolute or the relative error must be small enough."""
    if not (_NUMBER.fullmatch(right) and _NUMBER.fullmatch(printed)):
        return False
    return abs(Decimal(printed) - Decimal(right)) <= tolerance * max(Decimal(1), abs(Decimal(right)))
