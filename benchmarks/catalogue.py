"""The solvers of the fault benchmark: written faults, mechanical mutants and correct ones."""

import gzip
import json
import re
import tomllib
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent / "faults"
EXAMPLES = FOLDER.parent.parent / "examples"
SMALLEST = FOLDER / "smallest.json"
GRIDS = FOLDER / "grids"
MUTATED = FOLDER / "bases" / "arrays.cpp"
_OPERATORS = {
    " < ": [" <= "],
    " <= ": [" > "],
    " == ": [" != "],
    " && ": [" || "],
    " + ": [" - "],
    "continue;": ["break;"],
    "!to": ["to"],
    " = 0": [" = 1"],
    " = 1;": [" = 0;"],
    "i < 4": ["i < 3"],
    "to.key]": ["at.key]"],
    "at.key": ["0"],
}
HARMLESS = {
    "mutant-12-29-4": "queues a wall corner first, whose neighbours all hold distance 0",
    "mutant-14-15-4": "reads the rows one lower; the lost last row is wall, and distance 0 stands in for it",
    "mutant-14-22-3": "reads one more row, past the end of the input",
    "mutant-15-15-4": "leaves the top wall's distances unset",
    "mutant-15-22-3": "sets distances on a row below the wall",
    "mutant-16-19-4": "leaves the left wall's distances unset",
    "mutant-16-26-3": "sets distances on a column beyond the wall",
    "mutant-23-45-3": "replaces the best answer by an equal one",
    "mutant-25-28-3": "tries the same four moves in another order",
    "mutant-25-42-3": "tries the same four moves in another order",
    "mutant-29-22-7": "queues the key again, after its neighbours have their distances",
}
"""The mutants that survive, and why each still gives the right answer on every legal maze."""


class Subject(NamedTuple):
    name: str
    kind: str
    """logic, size, cost, mutant, harmless or correct."""
    problem: str
    suffix: str
    source: str
    is_mid_sized: bool = False

    @property
    def group(self) -> str:
        if self.is_mid_sized:
            return "mid-sized"
        if (GRIDS / f"{self.problem}.cpp").exists():
            return "grids"
        return "nc15136" if self.problem == "nc15136" else "family"

    def is_among(self, words: Collection[str]) -> bool:
        return not {self.name, self.kind, self.problem, self.group}.isdisjoint(words)

    def write(self, folder: Path) -> Path:
        path = folder / f"{self.name}{self.suffix}"
        path.write_text(self.source)
        return path

    @property
    def counterexample_path(self) -> Path:
        return FOLDER / "counterexamples" / f"{self.name}.in.gz"

    def counterexample(self) -> str:
        return gzip.decompress(self.counterexample_path.read_bytes()).decode()

    def true_smallest(self) -> int | None:
        return json.loads(SMALLEST.read_text()).get(self.name)


def edited_source(name: str, entry: dict) -> str:
    source = (FOLDER / entry["base"]).read_text()
    for old, new in entry.get("edits", []):
        assert source.count(old) == 1, f"{name}: {old!r} must occur once"
        source = source.replace(old, new)
    return source


def _edited(table_name: str) -> Iterator[Subject]:
    for name, entry in tomllib.loads((FOLDER / table_name).read_text()).items():
        suffix, source = Path(entry["base"]).suffix, edited_source(name, entry)
        problem = entry.get("problem", "nc15136")
        problem = str(FOLDER / problem) if problem.endswith(".toml") else problem
        yield Subject(name, entry.get("kind", "logic"), problem, suffix, source)


def written_faults() -> list[Subject]:
    return [*_edited("faults.toml"), *_edited("grid_faults.toml")]


def mid_sized_faults() -> list[Subject]:
    return [subject._replace(is_mid_sized=True) for subject in _edited("mid_faults.toml")]


def mutants() -> Iterator[Subject]:
    """Every single replacement of an operator in the body of one correct solver."""
    source = MUTATED.read_text()
    body = source.index("int main")
    for old, news in _OPERATORS.items():
        for match in re.compile(re.escape(old)).finditer(source, body):
            line, column = (
                source.count("\n", 0, match.start()) + 1,
                match.start() - source.rfind("\n", 0, match.start()),
            )
            for new in news:
                mutant = source[: match.start()] + new + source[match.end() :]
                name = f"mutant-{line}-{column}-{len(old)}"
                yield Subject(name, "harmless" if name in HARMLESS else "mutant", "nc15136", ".cpp", mutant)


def correct_solvers() -> Iterator[Subject]:
    for path in sorted([*EXAMPLES.glob("correct.*"), *(FOLDER / "bases").glob("*.*"), *GRIDS.glob("*.*")]):
        if "Correct:" in (source := path.read_text()):
            problem = re.search(r"Problem: ([\w-]+)", source)
            name = f"{path.stem.lower()}-{path.suffix[1:]}"
            yield Subject(name, "correct", problem[1] if problem else "nc15136", path.suffix, source)


def everything() -> list[Subject]:
    return [*written_faults(), *mutants(), *correct_solvers()]
