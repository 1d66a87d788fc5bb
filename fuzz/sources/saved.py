"""Runs every case of the corpus in a fresh process with the full limit, before the budget starts."""

from mazefuzz.fuzz.result import SourceSummary
from mazefuzz.fuzz.sources.source import Source
from mazefuzz.fuzz.trial import Limit, Origin, Proposal, Verdict
from mazefuzz.inputs.plurals import counted
from mazefuzz.maze.input import Case, case_area

_BATCH = 32


class CorpusSource(Source):
    name = "corpus"
    is_counted = False

    def prepare(self) -> None:
        self._done = 0
        self._passed: list[Case] = []

    def before_budget(self) -> None:
        cases = sorted(self.settings.saved, key=case_area)
        while batch := cases[self._done : self._done + _BATCH]:
            trials = self.submit(Proposal(batch, Origin(self.name), Limit.FULL))
            self._done += len(trials)
            self._passed += [trial.case for trial in trials if trial.verdict == Verdict.PASSED]

    def summary(self) -> SourceSummary:
        left = len(self.settings.saved) - self._done
        return SourceSummary(not_tried=counted(left, "saved maze") if left else "", passed_saved=self._passed)
