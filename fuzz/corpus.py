"""Mazes on disk: `NAME.in`, `NAME.ans`, and `NAME.json` with the format version and the problem."""

import hashlib
import json
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.plurals import counted
from mazefuzz.inputs.size import Size
from mazefuzz.maze import moving_ai
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.input import Case, input_text, may_be_illegal
from mazefuzz.maze.legality import first_violation
from mazefuzz.maze.outcome import Answers
from mazefuzz.maze.problem import Problem
from mazefuzz.maze.system.files import read_text, write_atomically
from mazefuzz.maze.text.answer_readers import reader_for
from mazefuzz.maze.text.reader import parse_case
from mazefuzz.maze.text.writer import answer_text

if TYPE_CHECKING:
    from mazefuzz.fuzz.programs.judges import Judges
    from mazefuzz.fuzz.solver import Solver

FORMAT = 1


class Entry(NamedTuple):
    path: Path
    case: Case
    is_of_problem: bool = True
    """It was not saved under another problem's name, so its stored answer is meant for this one."""
    scenarios: Sequence[moving_ai.Scenario] = ()
    """Of a Moving AI file. `case` is the first. All of them together might not fit in memory."""

    def cases_for(self, solver: "Solver") -> Iterable[Case]:
        if self.scenarios:
            problem = moving_ai.require_suitable(self.case[0].problem)
            return ((scenario.maze(problem),) for scenario in self.scenarios)
        return [self.case] if solver.takes_sequences else [(maze,) for maze in self.case]

    def answer_files(self) -> list[Path]:
        beside = (self.path.with_suffix(".ans"), self.path.with_suffix(".out"))
        return [path for path in beside if path != self.path and path.is_file()]

    def stored_answers(self) -> Answers:
        if not (files := self.answer_files()):
            raise InputError(f"{self.path} has no stored answer: {self.path.with_suffix('.ans')} is missing")
        return reader_for(self.case[0].problem).read(read_text(files[0]).encode(), len(self.case)) or ("",)

    def disagreement(self, judges: "Judges") -> str:
        """Returns a note if the stored answer is wrong, and otherwise an empty string."""
        for stored in self.answer_files() if self.is_of_problem else ():
            try:
                text = read_text(stored)
            except InputError as error:
                return f"A stored answer was not compared: {error}."
            if text.strip() and (expected := judges.disagreement(self.case, text)):
                judge = (
                    "the oracles: they say" if self.case[0].problem.has_rules else "the reference: it says"
                )
                return (
                    f"{stored} holds {text.strip()[:80]!r}, which disagrees with {judge}"
                    f" {expected[:80]!r}, which is what counted."
                )
        return ""


def path_of(folder: Path, case: Case, suffix: str = "") -> Path:
    """Named by content, so saving again, or from two runs at once, changes nothing."""
    first = case[0]
    content = hashlib.sha256(input_text(case).encode()).hexdigest()[:10]
    size = f"{first.height}x{first.width}" if first.height else first.area
    return folder / f"{first.problem.name}-{size}-{content}{suffix}.in"


def is_shrunk_guess(case: Case) -> bool:
    """Whether it was shrunk from a generator's input. It may break a rule that only the generator knows."""
    return case[0].problem.has_generator and may_be_illegal(case)


def save(folder: Path, case: Case, answers: Answers, suffix: str = "") -> tuple[Path, Path]:
    problem, given = case[0].problem, path_of(folder, case, suffix)
    answer = given.with_suffix(".ans")
    label: dict[str, object] = {"format": FORMAT, "problem": problem.name}
    if len(case) > 1 and problem.cases == "one":
        label["calls"] = len(case)
    if is_shrunk_guess(case):
        label["shrunk"] = True
    # The input goes last: until it is there, the entry does not exist.
    write_atomically(given.with_suffix(".json"), json.dumps(label) + "\n")
    if answers:
        write_atomically(answer, answer_text(problem, answers) + "\n")
    write_atomically(given, input_text(case))
    return given, answer


def remove(given: Path) -> None:
    for suffix in (".in", ".ans", ".json"):
        given.with_suffix(suffix).unlink(missing_ok=True)


class _Label(NamedTuple):
    problem: str | None = None
    """None for a judge's own files."""
    has_calls: bool = False
    """The file holds the inputs of several calls, with blank lines between them."""
    is_shrunk_guess: bool = False


def _label(path: Path) -> _Label:
    file = path.with_suffix(".json")
    if not file.is_file():
        return _Label()
    try:
        content = json.loads(read_text(file))
        version, label = (
            content["format"],
            _Label(str(content["problem"]), "calls" in content, "shrunk" in content),
        )
    except (ValueError, KeyError, TypeError, RecursionError):
        return _Label()
    if version != FORMAT:
        raise InputError(f"{file}: saved in format {version}, but this release reads format {FORMAT}")
    return label


def saved_problem(path: Path) -> str | None:
    """The name of the problem that an input was saved under."""
    return _label(path).problem


def read_entry(path: Path, problem: Problem) -> Entry:
    if moving_ai.is_moving_ai(path):
        return _scenario_entry(path, problem)
    label, text = _label(path), read_text(path)
    parts = re.split(r"\n\s*\n", text.strip()) if label.has_calls else [text]
    case = tuple(maze for part in parts for maze in parse_case(part, problem, str(path)))
    return Entry(path, case, label.problem in (None, problem.name))


def _scenario_entry(path: Path, problem: Problem) -> Entry:
    """A maze cannot have its start and its exit in one cell, so such scenarios are left out."""
    scenarios = [each for each in moving_ai.read_scenarios(path) if each.start != each.goal]
    if not scenarios:
        raise InputError(f"{path}: in each of its scenarios, the start is the goal")
    first = scenarios[0].maze(moving_ai.require_suitable(problem))
    return Entry(path, (first,), is_of_problem=False, scenarios=scenarios)


@dataclass
class Selection:
    """The saved inputs that belong to a run, and the rest."""

    entries: list[Entry] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """For each input that was left out: its file and the reason."""
    broken: dict[Path, InputError] = field(default_factory=dict)
    """Those that the user meant for this problem, and that cannot be run."""

    def note(self) -> str:
        if not self.left_out:
            return ""
        count = counted(len(self.left_out), "saved input")
        return f"Left out {count} that this run does not allow. The first is {self.left_out[0]}."


def select_named(paths: Sequence[Path], problem: Problem) -> Selection:
    """From the user's own files and folders: all that is legal, under whichever name it was saved."""
    selection = Selection()
    for path in input_files(paths):
        is_foreign = False
        try:
            if path not in paths and _label(path).is_shrunk_guess:
                continue
            is_foreign = path not in paths and saved_problem(path) not in (None, problem.name)
            entry = read_entry(path, problem)
            if is_foreign:
                _require_typical(entry, None)
            selection.entries.append(entry)
        except InputError as error:
            if is_foreign:
                selection.left_out.append(str(error))
            elif path in paths or os.path.lexists(path):  # Else another run has just replaced it.
                selection.broken[path] = error
    return selection


def select_recent(folder: Path, problem: Problem, bound: Size | None) -> Selection:
    """From the findings of earlier runs: those that this run could have made itself."""
    selection = Selection()
    for path in input_files([folder]):
        try:
            if _label(path).is_shrunk_guess:
                continue
            entry = read_entry(path, problem)
            _require_typical(entry, bound)
            selection.entries.append(entry)
        except InputError as error:
            selection.left_out.append(str(error))
    return selection


def input_files(paths: Sequence[Path]) -> list[Path]:
    found: list[Path] = []
    for path in paths:
        found += sorted([*path.rglob("*.in"), *path.rglob("*.scen")]) if path.is_dir() else [path]
    return list(dict.fromkeys(found))


def _require_typical(entry: Entry, bound: Size | None) -> None:
    """A right solver may rely on a problem's habits, which the reader does not ask for."""
    for each in entry.case:
        if bound and (each.height > bound.height or each.width > bound.width):
            raise InputError(
                f"{entry.path}: a {each.size} {each.problem.noun} is beyond the largest size, {bound}"
            )
        if isinstance(each, Maze) and (
            violation := first_violation(each.problem, *each.size, each.tiles, each.problem.assumed)
        ):
            raise InputError(f"{entry.path}: {violation.cause}")
