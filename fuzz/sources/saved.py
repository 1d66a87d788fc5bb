"""The corpus: every saved case, in a fresh process with the full limit, before the budget starts."""

from mazefuzz.fuzz.result import Remarks
from mazefuzz.fuzz.sources.source import Source
from mazefuzz.fuzz.trial import Limit, Origin, Proposal
from mazefuzz.maze.grid import case_area

_BATCH = 32


class Saved(Source):
    name = "corpus"
    is_counted = False
    _done = 0

    def before_budget(self) -> None:
        cases = sorted(self.settings.saved, key=case_area)
        while batch := cases[self._done : self._done + _BATCH]:
            self._done += len(self.submit(Proposal(batch, Origin(self.name), Limit.FULL)))

    def remarks(self) -> Remarks:
        left = len(self.settings.saved) - self._done
        return Remarks(not_tried=f"{left} saved mazes" if left else "")
