"""An Oracle that knows only the answers that were saved with some inputs."""

from collections.abc import Mapping, Sequence

from mazefuzz.fuzz.evaluation.word_by_word import WordByWord
from mazefuzz.fuzz.trial import Verdict
from mazefuzz.maze.input import Case
from mazefuzz.maze.outcome import Answers


class StoredAnswers(WordByWord):
    def __init__(self, answers: Mapping[Case, Answers]) -> None:
        self._answers = answers

    def screen(self, cases: Sequence[Case], seconds: float, patience: float) -> Sequence[Verdict | None]:
        return [None if case in self._answers else Verdict.UNKNOWN for case in cases]

    def expected(self, case: Case) -> Answers:
        return self._answers[case]

    def confirm(self, case: Case, expected: Answers) -> tuple[str, ...]:
        return ("the stored answer",)
