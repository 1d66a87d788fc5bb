"""Keeps the smallest confirmed case of each distinct fault."""

import math
from collections import Counter
from typing import NamedTuple

from mazefuzz.fuzz.building.recipe import Recipe
from mazefuzz.fuzz.confirming import THOROUGH, Confirmation, confirm
from mazefuzz.fuzz.judge import vouch
from mazefuzz.fuzz.lead import Lead
from mazefuzz.fuzz.trials import Trials
from mazefuzz.fuzz.verdict import Signature, Trial
from mazefuzz.maze.grid import case_order
from mazefuzz.maze.outcome import Kind

MAX_LEADS = 12
_ATTEMPTS = 3
_FIRST_SHRINK_SHARE = 0.1
_SECONDS_PER_CELL = 2e-5


class Suspect(NamedTuple):
    trial: Trial
    phase: str
    recipe: Recipe | None = None


class Ledger:
    def __init__(self, trials: Trials) -> None:
        self.trials = trials
        self.leads: dict[Signature, Lead] = {}
        self.is_open = True
        """To faults other than those that it has."""
        self.undecided = 0
        self.least_undecided = math.inf
        """The smallest area of a case whose verdict is unknown. Nothing above it is proven."""
        self._pending: dict[Signature, Suspect] = {}
        self._least_seen: dict[Signature, int] = {}
        self._dismissed: Counter[Signature] = Counter()

    def is_news(self, trial: Trial) -> bool:
        assert trial.signature
        rivals = [self.leads[trial.signature].best] if trial.signature in self.leads else []
        rivals += [self._pending[trial.signature].trial] if trial.signature in self._pending else []
        if any(len(rival.case) == 1 and rival.area < trial.area for rival in rivals):
            return False
        return all(case_order(trial.case) < case_order(rival.case) for rival in rivals)

    def offer(self, suspect: Suspect) -> None:
        trial = suspect.trial
        assert trial.signature
        if len(trial.case) == 1:
            self._least_seen[trial.signature] = min(
                trial.area, self._least_seen.get(trial.signature, trial.area)
            )
        if self._dismissed[trial.signature] >= _ATTEMPTS:
            self.leave_undecided(trial)
        elif self.is_news(trial):
            self._pending[trial.signature] = suspect

    def leave_undecided(self, trial: Trial) -> None:
        self.undecided += 1
        self.least_undecided = min(self.least_undecided, trial.area)

    def start_over(self) -> None:
        """What the fast path showed no longer counts."""
        self._least_seen.clear()

    def none_smaller_seen(self, lead: Lead) -> bool:
        area = lead.confirmed.trial.area
        return min(self._least_seen.get(lead.signature, area), self.least_undecided) >= area

    def settle(self, first_only: bool = False) -> None:
        """Confirm and shrink what has been offered."""
        while self._pending:
            signature = next(iter(self._pending))
            suspect = self._pending.pop(signature)
            if lead := self.leads.get(signature):
                lead.improve(suspect.trial)
            elif self.is_open and len(self.leads) < MAX_LEADS:
                lead = self.admit(confirm(self.trials, suspect.trial, 3), suspect)
                self._dismissed[signature] += signature not in self.leads
                self.is_open = not (first_only and lead and not lead.signature.shared)
            if lead:
                self.shrink(lead, _FIRST_SHRINK_SHARE)

    def admit(self, confirmation: Confirmation, suspect: Suspect, endless: bool = False) -> Lead | None:
        trial = confirmation.trial
        if trial.signature is None:
            return None
        for maze, answer in zip(trial.case, trial.expected, strict=True):
            vouch(maze, answer)
        lead = self.leads.get(trial.signature)
        if lead is None:
            found_after = self.trials.budget.elapsed()
            recipe = None if endless else suspect.recipe
            lead = Lead(
                trial.signature,
                confirmation,
                suspect.trial.case,
                suspect.phase,
                found_after,
                self.trials,
                recipe,
            )
            self.leads[trial.signature] = lead
            lead.endless = endless
        elif case_order(trial.case) < case_order(lead.confirmed.trial.case):
            lead.confirmed, lead.endless = confirmation, endless
            if case_order(trial.case) <= case_order(lead.best.case):
                lead.improve(trial)
        return lead

    def shrink(self, lead: Lead, share: float) -> None:
        if lead.can_shrink:
            lead.shrink(self.trials.budget.until(share))
        if lead.best.area < lead.confirmed.trial.area and lead.signature.kind != Kind.TIMEOUT:
            self._confirm_best(lead, 1)

    def _confirm_best(self, lead: Lead, repeats: int) -> Confirmation:
        confirmation = confirm(self.trials, lead.best, repeats)
        if confirmation.trial.signature == lead.signature:
            lead.confirmed, lead.best = confirmation, confirmation.trial
        else:
            lead.fall_back()
        return confirmation

    def seconds_to_close(self) -> float:
        """What `close` is likely to need."""
        leads, budget = self.leads.values(), self.trials.budget
        slow = sum(self.trials.solver.time_limit for lead in leads if self._wants_full_limit(lead))
        usual = sum(0.1 + lead.best.area * _SECONDS_PER_CELL for lead in leads)
        return slow + min(usual, budget.share(0.1))

    def _wants_full_limit(self, lead: Lead) -> bool:
        """Confirming a timeout again is slow, and only a smaller area is always worth it."""
        if lead.signature.kind != Kind.TIMEOUT or lead.best.case == lead.confirmed.trial.case:
            return False
        cheap = self.trials.solver.time_limit <= self.trials.budget.share(0.15)
        return lead.endless and (cheap or lead.best.area < lead.confirmed.trial.area)

    def close(self, hurried: bool = False) -> None:
        """Confirm each lead's best case thoroughly. One that fails only at times becomes `flaky`."""
        for lead in list(self.leads.values()):
            if lead.signature.kind == Kind.FLAKY:
                continue
            if lead.signature.kind == Kind.TIMEOUT:
                if not lead.endless or (self._wants_full_limit(lead) and not hurried):
                    self._confirm_best(lead, 4)
                continue
            earlier, repeats = lead.confirmed.trial, 3 if hurried else THOROUGH
            confirmation = self._confirm_best(lead, repeats)
            if confirmation.trial.signature != lead.signature and confirmation.trial.case != earlier.case:
                confirmation = self._confirm_best(lead, repeats)
            if confirmation.trial.signature != lead.signature:
                self._reconsider(lead, confirmation)

    def _reconsider(self, lead: Lead, confirmation: Confirmation) -> None:
        """Even the confirmed case did not fail in the same way again."""
        if lead.signature.kind == Kind.MEMORY:
            return  # Near the limit, and it has been over it in two fresh runs.
        del self.leads[lead.signature]
        self.admit(confirmation, Suspect(lead.confirmed.trial._replace(case=lead.original), lead.phase))
