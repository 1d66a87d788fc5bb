"""Mazes on disk: `NAME.in`, `NAME.ans`, and `NAME.json` with the format version and the problem."""

import hashlib
import json
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mazefuzz.maze.errors import InputError
from mazefuzz.maze.files import read_text, write_atomically
from mazefuzz.maze.grid import Case, parse_case
from mazefuzz.maze.outcome import Answers
from mazefuzz.maze.problem import Problem
from mazefuzz.maze.writing import answer_text, input_text

if TYPE_CHECKING:
    from mazefuzz.fuzz.evaluation.judges import Bench
    from mazefuzz.fuzz.subjects.solver import Solver

FORMAT = 1


class Entry(NamedTuple):
    path: Path
    case: Case

    def cases_for(self, solver: "Solver") -> list[Case]:
        return [self.case] if solver.takes_sequences else [(maze,) for maze in self.case]

    def disagreement(self, bench: "Bench") -> str:
        """What is wrong with the stored answer, if there is one."""
        for stored in (self.path.with_suffix(".ans"), self.path.with_suffix(".out")):
            text = read_text(stored) if stored != self.path and stored.is_file() else ""
            if text.strip() and (expected := bench.disagreement(self.case, text)):
                judge = (
                    "the oracles: they say" if self.case[0].problem.has_rules else "the reference: it says"
                )
                return (
                    f"{stored} holds {text.strip()[:80]!r}, which disagrees with {judge}"
                    f" {expected[:80]!r}, which is what counted."
                )
        return ""


def save(folder: Path, case: Case, answers: Answers, suffix: str = "") -> tuple[Path, Path]:
    """Named by content, so saving again, or from two runs at once, changes nothing."""
    problem, text = case[0].problem, input_text(case)
    content = hashlib.sha256(text.encode()).hexdigest()[:10]
    name = f"{problem.name}-{case[0].height}x{case[0].width}-{content}{suffix}"
    given, answer = folder / f"{name}.in", folder / f"{name}.ans"
    # The input goes last: until it is there, the entry does not exist.
    write_atomically(folder / f"{name}.json", json.dumps({"format": FORMAT, "problem": problem.name}) + "\n")
    if answers:
        write_atomically(answer, answer_text(problem, answers) + "\n")
    write_atomically(given, text)
    return given, answer


def remove(given: Path) -> None:
    for suffix in (".in", ".ans", ".json"):
        given.with_suffix(suffix).unlink(missing_ok=True)


def saved_problem(path: Path) -> str | None:
    """The name of the problem that an input was saved under. None for a judge's own files."""
    label = path.with_suffix(".json")
    if not label.is_file():
        return None
    try:
        content = json.loads(read_text(label))
        version, problem = content["format"], str(content["problem"])
    except (ValueError, KeyError, TypeError):
        return None
    if version != FORMAT:
        raise InputError(f"{label}: saved in format {version}, but this release reads format {FORMAT}")
    return problem


def list_inputs(paths: Iterable[Path], problem: Problem) -> list[Path]:
    """Files as given. From folders, every `.in` that was not saved under another problem."""
    found: list[Path] = []
    for path in paths:
        if path.is_dir():
            found += [
                file for file in sorted(path.rglob("*.in")) if saved_problem(file) in (None, problem.name)
            ]
        else:
            saved_problem(path)
            found.append(path)
    return list(dict.fromkeys(found))


def load(paths: Sequence[Path], problem: Problem) -> list[Entry]:
    entries = []
    for path in list_inputs(paths, problem):
        try:
            entries.append(Entry(path, parse_case(read_text(path), problem, str(path))))
        except InputError:
            if path in paths or os.path.lexists(path):  # Else another run has just replaced it.
                raise
    return entries
