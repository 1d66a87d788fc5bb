"""Puts findings and reports on disk, and says how to repeat each finding."""

import shlex
import shutil
import sys
from dataclasses import replace
from pathlib import Path

from mazefuzz.config import nearby
from mazefuzz.fuzz import corpus
from mazefuzz.fuzz.result import Result, Run
from mazefuzz.fuzz.spec import SolverSpec
from mazefuzz.jobs import Job
from mazefuzz.maze.errors import InputError
from mazefuzz.maze.files import write_atomically
from mazefuzz.reports.html_report import render_html
from mazefuzz.reports.json_report import render_json
from mazefuzz.reports.junit import render_junit
from mazefuzz.reports.markdown import render_markdown

REPORTS = {
    "report.html": render_html,
    "result.json": render_json,
    "junit.xml": render_junit,
    "summary.md": render_markdown,
}


def save_findings(run: Run, folders: list[Path]) -> str:
    """Returns what went wrong, if anything: the findings must still be shown."""
    try:
        for index, finding in enumerate(run.findings):
            for folder in folders if not finding.files else ():
                files = corpus.save(folder, finding.mazes, finding.true_answers)
                run.findings[index] = replace(finding, files=tuple(map(str, files)))
    except InputError as error:
        return str(error)
    return ""


def write_reports(result: Result, folder: Path) -> None:
    for name, render in REPORTS.items():
        write_atomically(folder / name, render(result))


def add_commands(run: Run, job: Job, problem_argument: str, languages: Path | None = None) -> None:
    if job.spec.form == "pickled":
        return
    options = job.options
    flags = {
        "--problem": problem_argument if problem_argument != "nc15136" else None,
        "--time-limit": options.time_limit and f"{options.time_limit:g}",
        "--memory-limit": options.memory_limit,
        "--languages": languages,
        "--line-endings": options.line_endings != "lf" and options.line_endings,
        "--flags": options.flags,
        "--answer-pattern": options.answer_pattern,
    }
    words = [*_launcher(), "replay"]
    words += (
        ["--cmd", job.spec.target] if job.spec.form == "command" else [_argument(_solver_argument(job.spec))]
    )
    switches = [f"{flag}={value}" for flag, value in flags.items() if value]
    switches += ["--sanitize"] * options.sanitize + ["--input-as-argument"] * options.input_as_argument
    run.findings = [
        replace(finding, command=shlex.join([*words, _argument(finding.files[0]), *switches]))
        if finding.files
        else finding
        for finding in run.findings
    ]


def _solver_argument(spec: SolverSpec) -> str:
    """A solver from a pyproject.toml further up is named from where the user stands."""
    is_path = spec.form == "file" or spec.target.endswith(".py")
    return str(nearby(spec.folder / spec.name)) if is_path and spec.folder != Path.cwd() else spec.name


def _argument(path: str) -> str:
    return f"./{path}" if path.startswith("-") else path


def _launcher() -> list[str]:
    """This very installation, which may be in a virtual environment that is not on the PATH."""
    script = Path(sys.executable).with_name("mazefuzz")
    on_path = shutil.which("mazefuzz")
    if not script.exists():
        return ["mazefuzz"] if on_path else [sys.executable, "-m", "mazefuzz"]
    if on_path and script.samefile(on_path):
        return ["mazefuzz"]
    return [str(script.relative_to(Path.cwd()) if script.parent.parent.parent == Path.cwd() else script)]
