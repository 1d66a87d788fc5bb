"""Counts what a search runs, and sums it up as a Run."""

from collections import Counter
from dataclasses import replace

from mazefuzz.fuzz.causes.diagnosis import Diagnosis
from mazefuzz.fuzz.evaluation.evaluator import Evaluator
from mazefuzz.fuzz.failures import MOST_FINDINGS, Failures
from mazefuzz.fuzz.growth import SUPERLINEAR, Growth
from mazefuzz.fuzz.proof import Proof
from mazefuzz.fuzz.recording.findings import write_up
from mazefuzz.fuzz.result import Coverage, Finding, Run, SourceSummary
from mazefuzz.fuzz.settings import Progress
from mazefuzz.fuzz.space.space import Space
from mazefuzz.fuzz.space_table import space_of
from mazefuzz.fuzz.tasks.task import Counts
from mazefuzz.fuzz.trial import Trial
from mazefuzz.inputs.plurals import counted
from mazefuzz.inputs.size import extent_of
from mazefuzz.maze.input import CaseOrder


class Summary:
    def __init__(self, space: Space, evaluator: Evaluator, failures: Failures, proof: Proof) -> None:
        self.counts = Counts()
        self.audited_in_tasks = 0
        self.lost_tasks = 0
        self._space = space
        self._evaluator = evaluator
        self._failures = failures
        self._proof = proof
        self._by_source: Counter[str] = Counter()

    def record(self, source: str, trials: list[Trial]) -> None:
        counts = Counts()
        counts.record(trials)
        self.add(source, counts)

    def add(self, source: str, counts: Counts) -> None:
        self.counts.add(counts)
        self._by_source[source] += counts.cases

    def progress(self, activity: str) -> Progress:
        areas = [counterexample.area for counterexample in self._failures.counterexamples]
        done = self._evaluator.budget.done()
        return Progress(activity, done, self.counts.cases, min(areas, default=0))

    def conclude(self, summaries: list[SourceSummary], diagnosis: Diagnosis, interrupted: bool) -> Run:
        solver = self._evaluator.solver
        curves = sorted(
            (curve for source in summaries for curve in source.curves), key=lambda curve: -curve.degree
        )
        seconds = self._evaluator.budget.elapsed()  # Taken now, since examining a finding is mostly building.
        notes = [*solver.notes, *self._evaluator.oracle.notes()]
        if self.counts.illegal:
            refused = counted(self.counts.illegal, "input")
            notes.append(f"The validator or a constraint refused {refused}, which the solver did not get.")
        if self._failures.is_full:
            notes.append(f"Stopped collecting at {MOST_FINDINGS} distinct findings.")
        if self.lost_tasks:
            notes.append(
                f"A worker process died. Its work ({counted(self.lost_tasks, 'task')}) was done again."
            )
        return Run(
            solver=solver.name,
            problem=self._space.problem,
            cases=self.counts.cases,
            findings=self._findings(summaries, curves, diagnosis, interrupted),
            seconds=seconds,
            coverage=self._coverage(summaries),
            growth=curves,
            fast_path=solver.fast_path,
            notes=notes,
            errors=self._evaluator.oracle.errors(),
            interrupted=interrupted,
            passed_saved=[case for source in summaries for case in source.passed_saved],
        )

    def _findings(
        self, summaries: list[SourceSummary], curves: list[Growth], diagnosis: Diagnosis, interrupted: bool
    ) -> list[Finding]:
        minima = [case for source in summaries for case in source.local_minima]
        loops = [case for source in summaries for case in source.loops]
        shown_tiny = {fault.shared for fault in self._failures.by_fault if fault.variant == "tiny"}
        law = curves[0].sentence if curves and curves[0].degree > SUPERLINEAR else ""
        failures = sorted(self._failures.by_fault.items(), key=lambda item: _order(item[1].counterexample))
        findings = []
        for fault, failure in failures:
            case, is_big_cost = failure.counterexample.case, failure.counterexample.is_big_cost
            is_known_loop = fault.shared in shown_tiny and (case in loops or failure.origin.original in loops)
            # A loop that is shown on a tiny maze is not shown again on a big one.
            if not (is_big_cost and is_known_loop):
                finding = write_up(
                    failure,
                    self._evaluator.solver,
                    self._proof,
                    is_local_minimum=case in minima,
                    interrupted=interrupted,
                )
                findings.append(
                    replace(
                        finding,
                        growth=law if is_big_cost else "",
                        cause=diagnosis.causes.get(case),
                        passing=diagnosis.passing.get(case),
                    )
                )
        return findings

    def _coverage(self, summaries: list[SourceSummary]) -> Coverage:
        space, problem = self._space, self._space.problem
        by_area: Counter[int] = Counter()
        for (_, _, area), count in self.counts.by_size.items():
            by_area[1 << area.bit_length()] += count
        area, mazes = self._proof.extent(space)
        is_exhausted = self._proof.is_exhausted(space)
        bound = space.box if space.box != space_of(problem).box else None
        not_tried = [source.not_tried for source in summaries if source.not_tried and not is_exhausted]
        return Coverage(
            by_phase={source: count for source, count in self._by_source.items() if count},
            by_area=dict(sorted(by_area.items())),
            largest=max(
                (extent_of(*size) for size in self.counts.by_size), key=lambda size: size.area, default=None
            ),
            bound=bound,
            exhaustive_area=area,
            exhaustive_mazes=mazes,
            complete=is_exhausted and not space.listing.caveat,
            undecided=len(self._evaluator.timeouts.undecided) + self.counts.unknown,
            audited=self._evaluator.auditor.reruns + self.audited_in_tasks,
            records=[record for source in summaries for record in source.records],
            reached={name: most for source in summaries for name, most in source.reached.items()},
            not_tried=[*not_tried, f"{problem.noun}s beyond {bound}"] if bound else not_tried,
        )


def _order(counterexample: Trial) -> tuple[int, int, CaseOrder]:
    """Plain findings come first, and then the questions that ask for the least."""
    assumes = counterexample.assumes
    return len(assumes), sum(each.rung for each in assumes), counterexample.order
