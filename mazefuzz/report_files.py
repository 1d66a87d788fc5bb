"""Writes the reports into a folder that may hold the user's own files too. Only our own are replaced."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from mazefuzz.fuzz.result import Result
from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.system.files import write_atomically
from mazefuzz.reports.html.page import render_html
from mazefuzz.reports.json_report import render_json
from mazefuzz.reports.junit import render_junit
from mazefuzz.reports.markdown import render_markdown

OWN_PAGES = "solvers"
_BEGINNING_BYTES = 2000
_LONGEST_NAME = 60


class Report(NamedTuple):
    name: str
    render: Callable[[Result], str]
    beginning: bytes
    """A regular expression that matches the start of this report, as any release wrote it."""

    def path_in(self, folder: Path) -> Path:
        """If another file has the usual name, the report gets a prefix."""
        usual, spare = folder / self.name, folder / f"mazefuzz-{self.name}"
        for path in (usual, spare):
            if not os.path.lexists(path) or self._is_ours(path):
                return path
        raise InputError(f"{usual} and {spare} are not reports of mazefuzz, so they were left as they are")

    def write(self, result: Result, folder: Path) -> Path:
        path = self.path_in(folder)
        write_atomically(path, self.render(result))
        return path

    def _is_ours(self, path: Path) -> bool:
        if path.is_symlink() or not path.is_file():
            return False
        try:
            with path.open("rb") as stream:
                return bool(re.match(self.beginning, stream.read(_BEGINNING_BYTES)))
        except OSError:
            return False


PAGE = Report(
    "report.html", render_html, rb'<!doctype html>\n<html lang="en">\n<head>\n(<meta .*\n)+<title>mazefuzz: '
)
RESULT = Report(
    "result.json", render_json, rb'\{\n  "format": \d+,\n  "seed": -?\d+,\n  "ok": \w+,\n  "runs": '
)
_JUNIT = Report("junit.xml", render_junit, rb'<\?xml .*\n<testsuites name="mazefuzz"')
_SUMMARY = Report(
    "summary.md", render_markdown, rb"## mazefuzz: .*\n\n\| solver \| problem \| cases \| verdict \|"
)


def write_reports(
    result: Result, folder: Path, own_pages: Mapping[str, str] = MappingProxyType({})
) -> list[str]:
    """Returns a sentence for each report that could not have its usual name."""
    page = PAGE._replace(render=partial(render_html, own_pages=own_pages))
    paths = {report.name: report.write(result, folder) for report in (page, RESULT, _JUNIT, _SUMMARY)}
    return [
        f"{folder / name} is not a report of mazefuzz, so it was kept. The report is {path}."
        for name, path in paths.items()
        if path.name != name
    ]


def write_own_pages(result: Result, folder: Path) -> dict[str, str]:
    """Writes a page for each solver's author, which names no other solver. Returns their relative paths."""
    pages = {run.solver: Result(seed=result.seed, runs=[run]) for run in result.runs}
    pages |= {
        solver: Result(seed=result.seed, not_run={solver: why}) for solver, why in result.not_run.items()
    }
    paths = {}
    for name, (solver, page) in zip(distinct_names(list(pages)), pages.items(), strict=True):
        path = PAGE._replace(name=f"{name}.html").write(page, folder / OWN_PAGES)
        paths[solver] = path.relative_to(folder).as_posix()
    return paths


def distinct_names(solvers: Sequence[str]) -> list[str]:
    """Makes a safe file name for each solver. They differ even on a file system that ignores case."""
    paths = [Path(solver).parts for solver in solvers]
    names: list[str] = []
    for parts in paths:
        joined = "-".join(_unique_ending(parts, paths))
        name = re.sub(r"[^\w.-]+", "-", joined)[-_LONGEST_NAME:].strip("-.") or "solver"
        is_taken = name.lower() in map(str.lower, names)
        names.append(f"{len(names) + 1}-{name}" if is_taken else name)
    return names


def _unique_ending(parts: tuple[str, ...], paths: list[tuple[str, ...]]) -> tuple[str, ...]:
    """The fewest last parts of a path that tell it apart from the others."""
    for length in range(1, len(parts)):
        ending = parts[-length:]
        if sum(path[-length:] == ending for path in paths) == 1:
            return ending
    return parts
