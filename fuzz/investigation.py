"""One solver under examination: what the phases hand their mazes to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from mazefuzz.fuzz.budget import Budget
from mazefuzz.fuzz.building.recipe import Recipe
from mazefuzz.fuzz.building.sizes import Sizes
from mazefuzz.fuzz.confirming import THOROUGH, confirm
from mazefuzz.fuzz.findings import write_up
from mazefuzz.fuzz.growth import SUPERLINEAR, Growth
from mazefuzz.fuzz.lead import Lead
from mazefuzz.fuzz.ledger import MAX_LEADS, Ledger, Suspect
from mazefuzz.fuzz.overruns import Overruns
from mazefuzz.fuzz.result import Coverage, Finding, Minimal, Run
from mazefuzz.fuzz.solver import Solver
from mazefuzz.fuzz.trials import EXHAUSTION, Trials
from mazefuzz.fuzz.verdict import Trial
from mazefuzz.maze.grid import Case, case_order
from mazefuzz.maze.outcome import Kind


class Investigation:
    def __init__(self, solver: Solver, sizes: Sizes, budget: Budget, baseline: Solver | None = None) -> None:
        self.solver = solver
        self.sizes = sizes
        self.problem = sizes.problem
        self.budget = budget
        self.trials = Trials(
            solver, budget, Trials(baseline, Budget(float("inf"), None)) if baseline else None
        )
        self.ledger = Ledger(self.trials)
        self.coverage = Coverage()
        self.curves: list[Growth] = []
        self.searched_below = 0
        """Every legal maze of a smaller area has been run."""
        self.measuring_runs = 0
        self.effort: Counter[str] = Counter()
        self.overruns = Overruns(self.ledger, sizes, self.curves)

    def probe(self, phase: str, cases: Sequence[Case], recipe: Recipe | None = None) -> list[Trial]:
        """Run the cases in order, as far as the budget goes, and offer each failure to the ledger."""
        done: list[Trial] = []
        cases = cases[: self.budget.cases_left()]
        while len(done) < len(cases) and (self.budget.seconds_left() > 0 or not self.budget.searched):
            trials = self.trials.run(cases[len(done) :])
            if trials[-1].kind == Kind.MEMORY and not trials[-1].fresh:
                trials[-1] = self.trials.once(trials[-1].case, fresh=True)  # It may be the server's memory.
            # A built-in solver's timeout is a count of work, which needs no second look.
            handled = () if self.solver.builtin else (Kind.TIMEOUT, Kind.FLAKY)
            if trials[-1].kind == Kind.TIMEOUT and handled:
                trials[-1] = self.overruns.resolve(Suspect(trials[-1], phase, recipe))
            self._record(phase, trials)
            for trial in trials:
                if trial.signature and trial.kind not in handled:
                    self.ledger.offer(Suspect(trial, phase, recipe))
            self._audit(phase, trials[self.budget.searched % len(trials)])
            done += trials
        return done

    def _audit(self, phase: str, trial: Trial) -> None:
        if failure := self.trials.audit(trial):
            confirmation = confirm(self.trials, failure, THOROUGH)
            self.ledger.admit(confirmation, Suspect(failure, phase))
            if confirmation.trial.kind not in (None, Kind.FLAKY) and self.solver.fast_path:
                self.solver.drop_fast_path("a case that passed there fails in a fresh process")

    def _record(self, phase: str, trials: list[Trial]) -> None:
        coverage = self.coverage
        self.budget.searched += len(trials)
        coverage.by_phase[phase] = coverage.by_phase.get(phase, 0) + len(trials)
        if not self.budget.timed:
            self.effort[phase] += round(self.trials.effort(trials))
        areas = [len(maze.tiles) for trial in trials for maze in trial.case]
        for bits, count in Counter(map(int.bit_length, areas)).items():
            coverage.by_area[1 << bits] = coverage.by_area.get(1 << bits, 0) + count
        if coverage.largest is None or max(areas) > coverage.largest.area:
            coverage.largest = max(
                (maze.size for trial in trials for maze in trial.case), key=lambda size: size.area
            )

    def forget_enumeration(self) -> None:
        """The fast path has proved unsound, so what ran on it no longer counts as covered."""
        self.searched_below = self.coverage.exhaustive_area = self.coverage.exhaustive_mazes = 0
        self.coverage.complete = False
        self.ledger.start_over()

    def minimality(self, lead: Lead) -> Minimal:
        trial = lead.confirmed.trial
        if lead.signature.kind == Kind.FLAKY:
            return "unfinished"
        if len(trial.case) == 1 and trial.area <= self.searched_below and self.ledger.none_smaller_seen(lead):
            return "proven"
        return "local" if lead.shrinker.is_local_minimum and lead.best.case == trial.case else "unfinished"

    def conclude(self, interrupted: bool) -> Run:
        fast_path = self.solver.fast_path
        try:
            self.ledger.close(hurried=interrupted)
        except KeyboardInterrupt:
            interrupted = True
        if self.solver.fast_path != fast_path:
            self.forget_enumeration()
        curves = sorted((curve for curve in self.curves if curve.points), key=lambda curve: -curve.degree)
        leads = sorted(self.ledger.leads.values(), key=lambda lead: case_order(lead.confirmed.trial.case))
        self.coverage.undecided = self.ledger.undecided
        self.coverage.audited = self.trials.audited
        self.coverage.by_area = dict(sorted(self.coverage.by_area.items()))
        crowded = [f"Stopped collecting at {MAX_LEADS} distinct findings."] * (len(leads) >= MAX_LEADS)
        return Run(
            solver=self.solver.name,
            problem=self.problem,
            cases=self.budget.searched + self.measuring_runs + sum(lead.runs for lead in leads),
            findings=[self._finding(lead, curves) for lead in leads],
            seconds=self.budget.elapsed(),
            coverage=self.coverage,
            growth=curves,
            fast_path=self.solver.fast_path,
            notes=[*self.solver.notes, *crowded],
            interrupted=interrupted,
        )

    def _finding(self, lead: Lead, curves: list[Growth]) -> Finding:
        costly = (
            lead.signature.kind in EXHAUSTION
            and not lead.endless
            and curves
            and curves[0].degree > SUPERLINEAR
        )
        return replace(
            write_up(self.solver, lead.confirmed, self.minimality(lead)),
            original=lead.original,
            phase=lead.phase,
            found_after=lead.found_after,
            growth=curves[0].sentence if costly else "",
        )
