"""Renders the Result as GitHub Actions commands, which show each finding beside its line of source."""

import os
from pathlib import Path

from mazefuzz.fuzz.result import Finding, Result, Run
from mazefuzz.reports.text import wording

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})
_LONGEST_INPUT = 1000


def render_annotations(result: Result) -> str:
    lines = [
        _of_finding(run, finding) for run in result.runs for finding in run.findings if finding.is_unexpected
    ]
    errors = [*result.not_run.values(), *(error for run in result.runs for error in run.errors)]
    return "".join([*lines, *(_command("error", {"title": "mazefuzz"}, error) for error in errors)])


def _of_finding(run: Run, finding: Finding) -> str:
    properties = {"title": f"{run.solver}: {wording.headline(finding)}"}
    file, line = _place(run, finding)
    if os.path.isfile(file):  # noqa: PTH113 (Path.is_file raises on a long name)
        root = os.environ.get("GITHUB_WORKSPACE", Path.cwd())
        properties |= {"file": os.path.relpath(file, root), "line": str(line)}
    shown_input = finding.input.rstrip() if len(finding.input) <= _LONGEST_INPUT else ""
    message = "\n".join(
        filter(None, (finding.summary, *wording.fix_lines(finding), shown_input, finding.command))
    )
    return _command("error" if finding.fails else "warning", properties, message)


def _place(run: Run, finding: Finding) -> tuple[str, int]:
    if finding.fix:
        return finding.fix.file, finding.fix.line
    if finding.line:
        return finding.line.file, finding.line.number
    # A function's name follows that of its file.
    return run.solver.rpartition(":")[0] or run.solver, 1


def _command(level: str, properties: dict[str, str], message: str) -> str:
    listed = ",".join(f"{name}={value.translate(_IN_PROPERTY)}" for name, value in properties.items())
    return f"::{level} {listed}::{message.translate(_IN_MESSAGE)}\n"
