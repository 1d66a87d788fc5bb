"""Goes on shrinking the findings that their first turn left unfinished."""

from mazefuzz.fuzz.lead import Lead
from mazefuzz.fuzz.phases.phase import Phase

_TURN_SHARE = 0.04
_TURNS_WITHOUT_CLOCK = 8


class Shrinking(Phase):
    name = "shrinking"
    weight = 0.8
    looks_for_faults = False
    _turns = 0

    def _unfinished(self) -> list[Lead]:
        return [lead for lead in self.investigation.ledger.leads.values() if lead.can_shrink]

    def share(self) -> float:
        """With a number of cases, shrinking comes on top and has a fixed allowance."""
        allowed = self.investigation.budget.timed or self._turns < _TURNS_WITHOUT_CLOCK
        return self.weight if allowed and self._unfinished() else 0

    def step(self, count: int) -> None:
        unfinished = self._unfinished()
        self._turns += 1
        if unfinished:
            self.investigation.ledger.shrink(unfinished[self._turns % len(unfinished)], _TURN_SHARE)

    def left_out(self) -> str:
        return ""
