"""Reading a solver's answers as a judge does: word by word, whatever the white space."""

import json
import math
import re
from numbers import Integral
from typing import Any, Protocol

from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.outcome import Answer, Answers, Route
from mazefuzz.maze.problem import NO_PATH, Problem

_INTEGER = rb"0|-?[1-9][0-9]{0,39}"
_DECIMAL = rb"-?[0-9]{1,40}(?:\.[0-9]{0,40})?(?:[eE][-+]?[0-9]{1,2})?"
LAST_NUMBER = r"(?s)(?<![0-9-])(-?[0-9]+)[^0-9]*\Z"


class Reader(Protocol):
    def read(self, output: bytes, count: int) -> Answers | None:
        """The answers for `count` mazes, or None if the output is anything else."""


def reader_for(problem: Problem, pattern: str | None = None) -> Reader:
    if pattern is not None:
        return PatternReader(problem, pattern)
    return (
        FormatReader(problem)
        if isinstance(problem, MazeProblem) and problem.has_rules
        else TextReader(takes_numbers=True)
    )


class FormatReader:
    """Reads answers in the problem's own `output` and `no_path` formats."""

    def __init__(self, problem: MazeProblem) -> None:
        self._problem = problem
        self._path_pattern = self._compile(problem.output)
        self._no_path_pattern = self._compile(problem.no_path)

    def _compile(self, template: str) -> re.Pattern[bytes]:
        fields = {
            b"{case}": rb"(?P<case>[0-9]+)",
            b"{steps}": rb"(?P<steps>" + (_DECIMAL if self._problem.tolerance else _INTEGER) + b")",
            b"{moves}": rb"(?P<moves>[" + re.escape(self._problem.moves.encode()) + rb"]*)",
            b"{cells}": rb"(?P<cells>[(\[]*-?[0-9][-0-9 ,>()\[\]]*(?<! ))",
        }
        parts = re.split(rb"(\{\w+\})", b" ".join(template.encode().split()))
        pattern = b"".join(fields.get(part) or re.escape(part) for part in parts)
        # A path of no moves leaves no word, and so no space before it.
        pattern = pattern.replace(b"\\ " + fields[b"{moves}"], b"(?: %s)?" % fields[b"{moves}"])
        return re.compile(pattern + b"(?: |$)")

    def read(self, output: bytes, count: int) -> Answers | None:
        words = b" ".join(output.split())
        answers = []
        position = 0
        for number in range(1, count + 1):
            no_path = self._no_path_pattern.match(words, position)
            match = no_path or self._path_pattern.match(words, position)
            if match is None:
                return None
            fields = match.groupdict()
            answer = NO_PATH if no_path else self._answer(fields, match[0])
            if answer is None or ("case" in fields and fields["case"] != b"%d" % number):
                return None
            answers.append(answer)
            position = match.end()
        return tuple(answers) if position == len(words) else None

    def _answer(self, fields: dict[str, Any], text: bytes) -> float | None:
        first_index = self._problem.first_index
        number = float if self._problem.tolerance else int
        # "Escape possible in -1 steps." is not how the problem says "no path". But -1.0 may stand for -1.
        if fields.get("steps", b"").startswith(b"-") and number(fields["steps"]) == NO_PATH:
            as_written = self._problem.output.replace("{steps}", str(NO_PATH))
            return NO_PATH if as_written.split() == self._problem.no_path.split() else None
        printed = {"text": text.decode().strip(), "first_index": first_index, "is_stated": "steps" in fields}
        if "moves" in fields:
            moves = [self._problem.moves.index(letter) for letter in (fields["moves"] or b"").decode()]
            return Route.of(number(fields.get("steps", len(moves))), moves=moves, **printed)
        if "cells" not in fields:
            return number(fields["steps"])
        numbers = [int(word) - first_index for word in re.findall(rb"-?[0-9]{1,9}", fields["cells"])]
        if len(numbers) % 2:
            return None
        cells = list(zip(numbers[::2], numbers[1::2], strict=True))
        return Route.of(number(fields.get("steps", len(cells) - 1)), cells=cells, **printed)


class PatternReader:
    """Reads what a pattern captures. If it captures too little, the "no path" text counts too."""

    def __init__(self, problem: Problem, pattern: str) -> None:
        try:
            self._pattern = re.compile(pattern.encode())
        except re.error as error:
            raise InputError(f"the answer pattern is not a regular expression: {error}") from None
        if self._pattern.groups != 1:
            raise InputError(r"the answer pattern needs one group around the number, as in 'Part 1: (\d+)'")
        self._takes_last = pattern == LAST_NUMBER
        self._takes_decimals = bool(problem.tolerance)
        self._no_path = (
            (problem.no_path if isinstance(problem, MazeProblem) else str(NO_PATH)).encode().split()
        )
        self._no_path_pattern = rb"(?<![\w-])" + rb"\s+".join(map(re.escape, self._no_path)) + rb"(?!\w)"

    def read(self, output: bytes, count: int) -> Answers | None:
        found = [self._value(text) for text in self._captured(output, count)]
        numbers = tuple(value for value in found if value is not None)
        return numbers if len(numbers) == count else None

    def _captured(self, output: bytes, count: int) -> list[bytes]:
        if self._takes_last:
            number = _DECIMAL if self._takes_decimals else rb"-?[0-9]+"
            return re.findall(self._no_path_pattern + rb"|(?<![0-9-])" + number, output)[-count:]
        matches = list(self._pattern.finditer(output))
        found = [(match.start(), match[1] or b"") for match in matches]
        if len(matches) < count:
            for no_path in re.finditer(self._no_path_pattern, output):
                is_in_a_match = any(match.start() <= no_path.start() < match.end() for match in matches)
                if not is_in_a_match:
                    found.append((no_path.start(), no_path[0]))
        return [text for _, text in sorted(found)][:count]

    def _value(self, text: bytes) -> float | None:
        if text.split() == self._no_path:
            return NO_PATH
        if re.fullmatch(rb"[0-9]{1,3}(,[0-9]{3})+", text):
            text = text.replace(b",", b"")
        if re.fullmatch(_INTEGER, text.strip()):
            return int(text)
        return float(text) if self._takes_decimals and re.fullmatch(_DECIMAL, text.strip()) else None


class TextReader:
    """Reads output whose meaning only a reference or a checker knows."""

    def __init__(self, takes_numbers: bool) -> None:
        self._takes_numbers = takes_numbers

    def read(self, output: bytes, count: int) -> Answers | None:
        words = output.split(maxsplit=count)
        may_be_numbers = self._takes_numbers and len(words) == count
        if may_be_numbers and all(re.fullmatch(_INTEGER, word) for word in words):
            return tuple(map(int, words))
        if not words:
            return None
        lines = output.decode(errors="backslashreplace").rstrip().splitlines()
        return ("\n".join(line.rstrip() for line in lines),)


class ReturnedReader:
    """Reads what a user's function returned. Its driver prints one line of JSON for each call."""

    def __init__(self, problem: Problem, as_text: bool) -> None:
        self._problem = problem
        self._as_text = as_text or not problem.has_rules
        self._text_reader = TextReader(takes_numbers=not as_text)

    def read(self, output: bytes, count: int) -> Answers | None:
        try:
            values = [json.loads(line) for line in output.splitlines()]
        except (ValueError, RecursionError):
            return None
        if len(values) != count:
            return None
        if self._as_text:
            return tuple(map(self._text_of, values))
        found = (returned_answer(value, self._problem) for value in values)
        answers = tuple(answer for answer in found if answer is not None)
        return answers if len(answers) == count else None

    def _text_of(self, value: object) -> Answer:
        text = value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
        answers = self._text_reader.read(text.encode(errors="backslashreplace"), 1)
        return answers[0] if answers else ""


def returned_answer(value: object, problem: Problem) -> float | None:
    """Converts a function's return value to an answer, or to None if it is not one.

    It may be a number, a string of moves, or a list of cells counted from 0. An empty list means no path.
    """
    if type(value) is int:
        return value
    if isinstance(value, float) and problem.tolerance and math.isfinite(value):
        return value
    if not (isinstance(problem, MazeProblem) and problem.has_paths):
        return None
    returned = {"first_index": 0, "is_stated": False}
    if isinstance(value, str) and set(value) <= set(problem.moves):
        return Route.of(len(value), moves=list(map(problem.moves.index, value)), text=value, **returned)
    if isinstance(value, list | tuple) and all(map(_is_cell, value)):
        cells = [(int(row), int(column)) for row, column in value]
        return Route.of(len(cells) - 1, cells=cells, text=str(cells), **returned) if cells else NO_PATH
    return None


def _is_cell(value: object) -> bool:
    match value:
        case [Integral(), Integral()]:
            return True
    return False
