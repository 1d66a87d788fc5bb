"""The base of the Oracles that know one right output, and no rules."""

from mazefuzz.fuzz.evaluation.oracle import Oracle
from mazefuzz.maze.input import Case
from mazefuzz.maze.outcome import Answers
from mazefuzz.maze.text.comparison import first_difference
from mazefuzz.maze.text.descriptions import describe_difference


class WordByWord(Oracle):
    def mismatch(self, case: Case, expected: Answers, given: Answers) -> str:
        found = None if given == expected else first_difference(expected, given, case[0].problem.tolerance)
        return found.variant if found else ""

    def explain(self, case: Case, expected: Answers, given: Answers) -> str:
        return describe_difference(case, expected, given)
