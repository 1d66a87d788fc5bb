"""An Oracle that knows only the answers that were saved with some inputs."""

from collections.abc import Mapping, Sequence

from mazefuzz.fuzz.evaluation.oracle import Oracle
from mazefuzz.fuzz.trial import Verdict
from mazefuzz.maze.input import Case
from mazefuzz.maze.outcome import Answers
from mazefuzz.maze.text.comparison import first_difference
from mazefuzz.maze.text.descriptions import describe_difference


class StoredAnswers(Oracle):
    def __init__(self, answers: Mapping[Case, Answers]) -> None:
        self._answers = answers

    def screen(self, cases: Sequence[Case], seconds: float, patience: float) -> Sequence[Verdict | None]:
        return [None if case in self._answers else Verdict.UNKNOWN for case in cases]

    def expected(self, case: Case) -> Answers:
        return self._answers[case]

    def mismatch(self, case: Case, expected: Answers, given: Answers) -> str:
        found = first_difference(expected, given, case[0].problem.tolerance)
        return found.variant if found else ""

    def explain(self, case: Case, expected: Answers, given: Answers) -> str:
        return describe_difference(case, expected, given)

    def confirm(self, case: Case, expected: Answers) -> tuple[str, ...]:
        return ("the stored answer",)
