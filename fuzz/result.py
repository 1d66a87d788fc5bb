"""What a run found and covered. Every report is a pure function of this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Literal, NamedTuple

from mazefuzz.fuzz.growth import Growth
from mazefuzz.fuzz.space.extremes import Record
from mazefuzz.fuzz.trial import Fault
from mazefuzz.inputs.assumptions import Question
from mazefuzz.inputs.size import Extent, Size
from mazefuzz.maze.geometry import Cell
from mazefuzz.maze.input import Case, Input, input_text
from mazefuzz.maze.outcome import Answers, Kind, SourceLine, TraceStep
from mazefuzz.maze.problem import Problem
from mazefuzz.maze.text.writer import answer_text

FORMAT = 1
Minimal = Literal["proven", "local", "unfinished"]
Status = Literal["unexpected", "expected", "newly-broken", "still-broken", "mended"]


class Cause(NamedTuple):
    """A mistake that accounts for the solver's behaviour on every maze that was checked."""

    name: str
    agreed: int
    """The number of mazes on which it predicted the solver's behaviour."""
    sentence: str
    advice: str
    """What to look for."""


class Fix(NamedTuple):
    """An edit of the solver's source, with which it passed a search of its own."""

    file: str
    line: int
    before: str
    after: str
    """Both are whole lines. `after` is empty if the line is deleted."""
    passed: int
    patch: bytes


@dataclass(frozen=True, kw_only=True)
class Finding:
    kind: Kind
    variant: str
    mazes: Case
    true_answers: Answers
    given_answers: Answers
    summary: str
    minimal: Minimal
    why_not_proven: str = ""
    status: Status = "unexpected"
    questions: tuple[Question, ...] = ()
    """What the statement must allow for it to count. A plain finding has none."""
    judges: tuple[str, ...] = ()
    paths: tuple[tuple[Cell, ...], ...] = ()
    """A true shortest path for each maze, empty where there is none."""
    original: Case = ()
    phase: str = ""
    found_after: float = 0.0
    stdout: str = ""
    stderr: str = ""
    warnings: str = ""
    """The compiler's warnings that may explain the failure."""
    sanitizer: str = ""
    line: SourceLine | None = None
    cause: Cause | None = None
    fix: Fix | None = None
    passing: Input | None = None
    """A maze that differs by a single cell, and that the solver gets right."""
    growth: str = ""
    trace: tuple[TraceStep, ...] = ()
    files: tuple[str, ...] = ()
    command: str = ""

    @property
    def maze(self) -> Input:
        """The last maze, which is the only one unless the fault needs several in one input."""
        return self.mazes[-1]

    @property
    def input(self) -> str:
        return input_text(self.mazes)

    @property
    def expected(self) -> str:
        return answer_text(self.maze.problem, self.true_answers)

    @property
    def actual(self) -> str | None:
        return answer_text(self.maze.problem, self.given_answers) if self.given_answers else None

    @property
    def label(self) -> str:
        return Fault(self.kind, self.variant).label

    @property
    def labels(self) -> tuple[str, ...]:
        """The names by which a user can expect it."""
        return () if self.status == "mended" else Fault(self.kind, self.variant).labels

    @property
    def assumes(self) -> list[str]:
        return [question.allows for question in self.questions]

    @property
    def is_unexpected(self) -> bool:
        return self.status in ("unexpected", "newly-broken")

    @property
    def fails(self) -> bool:
        return self.is_unexpected and not self.questions


class SourceSummary(NamedTuple):
    """What a source reports at the end of a run."""

    not_tried: str = ""
    records: Sequence[Record] = ()
    reached: Mapping[str, int] = MappingProxyType({})
    curves: Sequence[Growth] = ()
    local_minima: Sequence[Case] = ()
    passed_saved: Sequence[Case] = ()
    loops: Sequence[Case] = ()
    """Timeouts on big mazes that shrank to an overrun on a tiny one."""


@dataclass(kw_only=True)
class Coverage:
    by_phase: dict[str, int] = field(default_factory=dict)
    by_area: dict[int, int] = field(default_factory=dict)
    """Keyed by powers of two: the cases with fewer cells than that, and at least half as many."""
    largest: Extent | None = None
    bound: Size | None = None
    """The largest size allowed, if the search was narrower than the problem."""
    exhaustive_area: int = 0
    """Every legal maze within the bound of up to this many cells was run."""
    exhaustive_mazes: int = 0
    complete: bool = False
    """Every maze within the size bounds was run."""
    undecided: int = 0
    audited: int = 0
    records: list[Record] = field(default_factory=list)
    reached: dict[str, int] = field(default_factory=dict)
    """In place of `records`, for rules with more than keys: the largest value of each measure."""
    not_tried: list[str] = field(default_factory=list)


@dataclass(kw_only=True)
class Census:
    mazes: int = 0
    unsolvable: int = 0
    answer_sum: int = 0
    failures: dict[str, int] = field(default_factory=dict)
    claims: dict[str, int] = field(default_factory=dict)
    """For each claim about the heuristic that was checked, the mazes that contradict it."""


@dataclass(kw_only=True)
class Run:
    solver: str
    problem: Problem
    cases: int = 0
    seconds: float = 0.0
    findings: list[Finding] = field(default_factory=list)
    coverage: Coverage = field(default_factory=Coverage)
    growth: list[Growth] = field(default_factory=list)
    fast_path: str = ""
    about: str = ""
    """What the solver is, if it is built in and a reader needs to know."""
    assumed: list[str] = field(default_factory=list)
    """Sentences on what was inferred from the samples."""
    judges_answers: bool = True
    """If not, only crashes and the like could be found."""
    notes: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    """What was left unchecked, so that the run is no pass even if it found nothing."""
    interrupted: bool = False
    census: Census | None = None
    census_by_size: dict[Extent, Census] = field(default_factory=dict)

    passed_saved: list[Case] = field(default_factory=list)
    mended: list[str] = field(default_factory=list)
    """The files of the saved cases that failed in the solver's last run, and pass now."""

    def note(self, text: str) -> None:
        """Adds a note, unless the text is empty."""
        if text:
            self.notes.append(text)

    @property
    def ok(self) -> bool:
        return not self.errors and not any(finding.is_unexpected for finding in self.findings)

    @property
    def fails(self) -> bool:
        return any(finding.fails for finding in self.findings)


@dataclass(kw_only=True)
class Result:
    seed: int
    runs: list[Run] = field(default_factory=list)
    not_run: dict[str, str] = field(default_factory=dict)
    """Solvers that could not be built or started, and why."""
    error: str = ""
    """Why the command, or a part of it, could not be done."""

    @property
    def findings(self) -> list[Finding]:
        return [finding for run in self.runs for finding in run.findings]

    @property
    def ok(self) -> bool:
        """Every solver was checked, and nothing unexpected was found."""
        return not (self.not_run or self.error) and all(run.ok for run in self.runs)

    @property
    def interrupted(self) -> bool:
        return any(run.interrupted for run in self.runs)
