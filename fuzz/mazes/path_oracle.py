"""For a reference that prints a shortest path: any other shortest path is right too."""

from mazefuzz.fuzz.evaluation.oracle import Oracle, OracleWrapper
from mazefuzz.fuzz.mazes.exact_oracle import ExactOracle
from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.grid import read_mazes
from mazefuzz.maze.input import Case, input_text
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.outcome import Answers
from mazefuzz.maze.text.answer_readers import FormatReader
from mazefuzz.maze.text.writer import answer_text


class AnyShortestPath(OracleWrapper):
    def __init__(self, inner: Oracle, rules: MazeProblem) -> None:
        super().__init__(inner)
        self._rules, self._exact, self._reader = rules, ExactOracle(), FormatReader(rules)

    def mismatch(self, case: Case, expected: Answers, given: Answers) -> str:
        variant = self.inner.mismatch(case, expected, given)
        if not variant or not self._mazes(case):
            return ""  # On any other input, nothing can tell whether another path is as good.
        under_rules = self._under_rules(case, given)
        return self._exact.mismatch(*under_rules) if under_rules else variant

    def explain(self, case: Case, expected: Answers, given: Answers) -> str:
        under_rules = self._under_rules(case, given)
        return self._exact.explain(*under_rules) if under_rules else self.inner.explain(case, expected, given)

    def _mazes(self, case: Case) -> Case:
        """It is empty if the input is no such maze, as when it has two starts."""
        try:
            return read_mazes(input_text(case), self._rules, self._rules.name)
        except InputError:
            return ()

    def _under_rules(self, case: Case, given: Answers) -> tuple[Case, Answers, Answers] | None:
        """Returns None if the output is not in the form of the rules' answers."""
        mazes = self._mazes(case)
        answers = self._reader.read(answer_text(case[0].problem, given).encode(), len(mazes))
        return (mazes, self._exact.expected(mazes), answers) if answers else None
