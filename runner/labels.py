"""Works out where a program's answer stands among the other things that it prints."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mazefuzz.maze.answers import LAST_NUMBER, AnswerReader
from mazefuzz.maze.problem import Problem

_NUMBER = r"(-?\d+)"
_MOST_PLACES = 20


class Printed(NamedTuple):
    output: bytes
    answers: tuple[int, ...]
    """The right ones."""


def find_pattern(problem: Problem, samples: Sequence[Printed]) -> str | None:
    """The pattern that reads the right answers from most samples, which must be most of them."""

    def score(pattern: str) -> int:
        reader = AnswerReader.of(problem, pattern)
        return sum(reader.read(each.output, len(each.answers)) == each.answers for each in samples)

    best = max((pattern for each in samples for pattern in _patterns(each)), key=score, default=None)
    return best if best and 2 * score(best) > len(samples) else None


def _patterns(sample: Printed) -> Iterator[str]:
    text = sample.output.decode(errors="replace")
    places = list(re.finditer(rf"(?<![\d.-]){sample.answers[0]}(?!\.?\d)", text))
    for place in places[:_MOST_PLACES]:
        before = text[: place.start()]
        line = before.rpartition("\n")[2].strip()
        if label := line or before.strip().rpartition("\n")[2]:
            last_words = re.split(r"\d[\d.]+", label)[-1]
            if re.search(r"[A-Za-z]{2}", last_words):
                yield _label(last_words)
            yield _label(label)
        if line:
            continue
        yield rf"(?m)^\s*{_NUMBER}\s*$"
        yield rf"(?m)^\s*{_NUMBER}\b"
    if places:
        yield LAST_NUMBER


def _label(text: str) -> str:
    """A number of several digits in it may be a time. The user is shown the pattern, so it stays readable."""
    parts = [re.escape(part).replace("\\ ", " ") for part in re.split(r"\d[\d.]+", text.strip())]
    escaped = re.sub(r"[\x00-\x1f]", lambda code: f"\\x{ord(code[0]):02x}", r"[\d.]+".join(parts))
    return rf"{escaped}\s*{_NUMBER}"
