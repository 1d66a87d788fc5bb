"""A solver that runs in processes of its own."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.size import Size
from mazefuzz.maze.input import Case, case_area
from mazefuzz.maze.outcome import Examination, Kind, Outcome
from mazefuzz.maze.text.answer_readers import Reader
from mazefuzz.runner.classifier import classify
from mazefuzz.runner.history import History
from mazefuzz.runner.process.messages import Launch, Reply, Report, Request
from mazefuzz.runner.process.supervisor_client import SupervisorClient
from mazefuzz.runner.traceback.examiner import Examiner
from mazefuzz.runner.traceback.failing_run import FailingRun
from mazefuzz.runner.traceback.reruns import Debugging


class Plan(NamedTuple):
    """Everything that is needed to run a program after it has been built."""

    launch: Launch
    write: Callable[[Case], str]
    reader: Reader
    time_limit: float
    least_limit: float
    """The least time that a case is given. It is enough for the language's runtime to start."""
    fast_path: str
    """The name of its warm server, for messages."""
    fingerprint: str
    """It changes with the program's sources, dependencies and compiler, but not with their paths."""
    takes_sequences: bool
    sources: Mapping[Path, bytes] = {}
    """The main file comes first. It is empty if the sources are not known."""
    driver: str = ""
    """The name of its language's driver, whether or not that is used."""
    is_script: bool = False
    is_called: bool = False
    """A driver of ours reads the input and prints the answer."""
    notes: Sequence[str] = ()
    debugging: Debugging = Debugging()
    timeout_advice: str = ""
    keeps_state: bool = False
    """Its warm server resets nothing between cases, since its real callers do not either."""
    builds: Sequence[Path] = ()
    """Its folders in the cache."""
    standard: str = ""
    """The flag of the language's standard that it needed, if the default did not do."""

    @property
    def main_source(self) -> Path | None:
        return next(iter(self.sources), None)


class Program:
    """It implements the search's Solver protocol, where the public methods are described."""

    counts_work = builtin = False
    largest: Size | None = None

    def __init__(self, name: str, plan: Plan) -> None:
        self.name = name
        self.time_limit = plan.time_limit
        self.least_limit = min(plan.least_limit, plan.time_limit)
        self.fast_path = plan.fast_path if plan.launch.warm else ""
        self.why_no_fast_path = ""
        self.fingerprint = plan.fingerprint
        self.takes_sequences = plan.takes_sequences
        self.notes = list(plan.notes)
        self.plan = plan
        self._supervisor = SupervisorClient(plan.launch)
        self._examiner = Examiner(plan.launch, plan.time_limit, plan.debugging)
        self._fastest_seconds: float | None = None
        self._history = History()

    def start(self) -> None:
        reply = self._serve(Request(inputs=[], warm=bool(self.fast_path), seconds=0, patience=0))
        if reply.error and self.fast_path:
            self.drop_fast_path(reply.error)

    def run(
        self,
        cases: Sequence[Case],
        fresh: bool,
        seconds: float,
        patience: float = math.inf,
    ) -> list[Outcome | None]:
        plan = self.plan
        inputs = [plan.write(case).encode() for case in cases]
        reports = self.run_inputs(inputs, fresh, seconds, patience)
        read = cache(plan.reader.read)  # Small mazes often share an answer.
        memory, heap = plan.launch.memory_bytes, plan.launch.heap_bytes
        outcomes = [
            classify(report, read, len(case), memory, heap) if report else None
            for case, report in zip(cases, reports, strict=True)
        ]
        if plan.keeps_state and self.fast_path and not fresh:
            self._history.record(cases, outcomes)
        return list(map(self._with_advice, outcomes)) if plan.timeout_advice else outcomes

    def _with_advice(self, outcome: Outcome | None) -> Outcome | None:
        if outcome and outcome.failure == Kind.TIMEOUT:
            return outcome._replace(detail=f"{outcome.detail}. {self.plan.timeout_advice}")
        return outcome

    def run_inputs(
        self,
        inputs: list[bytes],
        fresh: bool,
        seconds: float,
        patience: float = math.inf,
    ) -> list[Report | None]:
        """An input that was not run has None."""
        reply = self._serve(Request(inputs, bool(self.fast_path) and not fresh, seconds, patience))
        if reply.error:
            self.drop_fast_path(reply.error)
            return self.run_inputs(inputs, fresh=True, seconds=seconds, patience=patience)
        return [*reply.reports, *[None] * (len(inputs) - len(reply.reports))]

    def cases_before(self, case: Case) -> list[Case] | None:
        return self._history.before(case) if self.plan.keeps_state else None

    def examine(self, case: Case, outcome: Outcome) -> Examination:
        failing = FailingRun(
            data=self.plan.write(case).encode(),
            cells=case_area(case),
            outcome=outcome,
            usual_seconds=self._fastest_seconds or 0,
        )
        return self._examiner.examine(failing)

    def run_raw(self, data: bytes, seconds: float) -> Reply:
        """Runs one input in a fresh process, and returns its whole output."""
        return self._serve(Request([data], warm=False, seconds=seconds, patience=math.inf))

    def _serve(self, request: Request) -> Reply:
        reply = self._supervisor.serve(request)
        if reply.error and not request.warm:
            raise InputError(f"{self.name}: {reply.error}")
        if reply.note and reply.note not in self.notes:
            self.notes.append(reply.note)
        if not request.warm:
            self._record_fastest(reply.reports)
        return reply

    def _record_fastest(self, reports: list[Report]) -> None:
        for report in reports:
            if not report.has_failed:
                self._fastest_seconds = min(report.seconds, self._fastest_seconds or math.inf)

    def drop_fast_path(self, reason: str) -> None:
        self.notes.append(f"Fell back from the {self.fast_path} to a process per case: {reason}.")
        self.fast_path, self.why_no_fast_path = "", reason

    def close(self) -> None:
        self._supervisor.close()
