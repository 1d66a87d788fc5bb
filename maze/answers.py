"""Reading a solver's answers as a judge does: word by word, whatever the white space."""

import re

from mazefuzz.maze.errors import InputError
from mazefuzz.maze.problem import NO_PATH, Problem

_INTEGER = rb"(0|-?[1-9][0-9]{0,39})"
LAST_NUMBER = r"(?s)(?<![0-9-])(-?[0-9]+)[^0-9]*\Z"


class AnswerReader:
    """Reads the problem's own output format, or else whatever `pattern` captures."""

    def __init__(self, output: str, no_path: str, pattern: str | None = None) -> None:
        before, after = (re.escape(part) for part in b" ".join(output.encode().split()).split(b"{steps}"))
        trapped = re.escape(b" ".join(no_path.encode().split()))
        self._answer = re.compile(b"(?:" + trapped + b"|" + before + _INTEGER + after + b")(?: |$)")
        self._no_path = no_path.encode().split()
        self._words = rb"(?<![\w-])" + rb"\s+".join(map(re.escape, self._no_path)) + rb"(?!\w)"
        self._takes_last = pattern == LAST_NUMBER
        self._pattern = None if pattern is None else _compile(pattern)

    @classmethod
    def of(cls, problem: Problem, pattern: str | None = None) -> "AnswerReader":
        return cls(problem.output, problem.no_path, pattern)

    def read(self, output: bytes, count: int) -> tuple[int, ...] | None:
        """Exactly `count` answers, or None if the output is anything else."""
        if self._pattern:
            found = [self._value(text) for text in self._captured(self._pattern, output, count)]
            numbers = tuple(value for value in found if value is not None)
            return numbers if len(numbers) == count else None
        words = b" ".join(output.split())
        answers = []
        at = 0
        for _ in range(count):
            match = self._answer.match(words, at)
            # "Escape possible in -1 steps." is not how the problem says "no path".
            if match is None or match[1] == b"-1":
                return None
            answers.append(NO_PATH if match[1] is None else int(match[1]))
            at = match.end()
        return tuple(answers) if at == len(words) else None

    def _captured(self, pattern: re.Pattern[bytes], output: bytes, count: int) -> list[bytes]:
        """The problem's words for "no path" are an answer too, where the pattern finds none."""
        if self._takes_last:
            return re.findall(self._words + rb"|(?<![0-9-])-?[0-9]+", output)[-count:]
        matches = list(pattern.finditer(output))
        found = [(match.start(), match[1] or b"") for match in matches]
        for words in re.finditer(self._words, output) if len(matches) < count else ():
            if not any(match.start() <= words.start() < match.end() for match in matches):
                found.append((words.start(), words[0]))
        return [text for _, text in sorted(found)][:count]

    def _value(self, text: bytes) -> int | None:
        if text.split() == self._no_path:
            return NO_PATH
        return int(text) if re.fullmatch(_INTEGER, text.strip()) else None


def _compile(pattern: str) -> re.Pattern[bytes]:
    try:
        regex = re.compile(pattern.encode())
    except re.error as error:
        raise InputError(f"the answer pattern is not a regular expression: {error}") from None
    if regex.groups != 1:
        raise InputError(r"the answer pattern needs one group around the number, as in 'Part 1: (\d+)'")
    return regex
