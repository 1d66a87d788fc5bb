"""One command from start to end: progress while it runs, then files, reports and a status."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from rich import progress
from rich.console import Console
from rich.text import Text

from mazefuzz.cli.options import Common
from mazefuzz.fuzz import corpus
from mazefuzz.fuzz.result import Result, Run
from mazefuzz.fuzz.settings import Listener, Progress
from mazefuzz.jobs import Job
from mazefuzz.maze.errors import InputError
from mazefuzz.maze.problem_file import builtin_problems
from mazefuzz.reports import terminal, wording
from mazefuzz.reports.json_report import render_json
from mazefuzz.saving import REPORTS, Saver, add_commands, require_folders, write_reports

DEFAULT_OUT = Path("mazefuzz-out")
DEFAULT_PROBLEM = "nc15136"


def consoles() -> tuple[Console, Console]:
    """For standard output and standard error."""
    plain = bool(os.environ.get("NO_COLOR"))
    output, error = (
        Console(
            stderr=stderr, highlight=False, markup=False, emoji=False, color_system=None if plain else "auto"
        )
        for stderr in (False, True)
    )
    return output, error


def read_problem_argument(given: str | None, files: Sequence[Path]) -> str:
    """Without --problem, a saved maze says which built-in problem it belongs to."""
    saved = {corpus.saved_problem(file) for file in files if file.is_file()}
    known = [problem.name for problem in builtin_problems() if saved == {problem.name}]
    return given or (known[0] if known else DEFAULT_PROBLEM)


@contextmanager
def _live_progress(console: Console, name: str) -> Iterator[Callable[[Progress], None]]:
    columns = (
        progress.SpinnerColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TextColumn("{task.fields[status]}", markup=False),
    )
    quiet = not sys.stderr.isatty()
    display = progress.Progress(
        *columns, console=console, transient=True, disable=quiet, redirect_stdout=False
    )
    task = display.add_task(wording.as_line(name), total=None, status="building")

    def update(state: Progress) -> None:
        status = f"{state.activity}: {state.cases:,} cases, {wording.counted(state.findings, 'finding')}"
        status += f", down to {state.smallest:,} cells" if state.smallest else ""
        display.update(task, total=1, completed=state.done, status=status)

    if quiet:
        yield lambda _: None
    else:
        with display:
            yield update


def carry_out(
    jobs: Sequence[Job],
    work: Callable[[Job, Listener], Run],
    common: Common,
    default_out: Path | None = DEFAULT_OUT,
) -> int:
    """Returns the exit status. One solver that cannot be built does not cost the others their turn."""
    require_folders([common.out, common.corpus])
    output, error = consoles()
    out = common.out or default_out
    result = Result(seed=jobs[0].settings.seed)
    troubles: list[str] = []
    for job in jobs:
        saver = Saver([out, common.corpus])
        try:
            with _live_progress(error, job.spec.name) as show_progress:
                run = work(job, Listener(show_progress, saver.keep))
        except KeyboardInterrupt:
            run = Run(solver=job.spec.name, problem=job.problem, interrupted=True)
        except InputError as trouble:
            troubles.append(str(trouble))
            continue
        troubles.append(saver.finish(run) if run.findings else "")
        add_commands(run, job, common.problem or job.problem.name, common.languages)
        result.runs.append(run)
        if not common.json:
            terminal.show_run(output, run)
        if run.interrupted:
            break
    if result.runs:
        # A clean run leaves no folder behind, unless there is an older report to replace.
        written = out and (common.out or result.findings or out.is_dir())
        troubles.append(_report(result, out if written else None, common.json, output, any(troubles)))
    for message in dict.fromkeys(filter(None, troubles)):
        error.print(Text(f"mazefuzz: {wording.as_text(message)}"), soft_wrap=True)
    return 130 if result.interrupted else 2 if any(troubles) else int(not result.ok)


def _report(result: Result, out: Path | None, as_json: bool, console: Console, troubled: bool) -> str:
    if as_json:
        print(render_json(result), end="")
    else:
        terminal.show_summary(console, result)
    try:
        if out:
            write_reports(result, out)
    except InputError as trouble:
        return "" if troubled else str(trouble)
    if out and not as_json:
        console.print(Text(f"Reports in {wording.as_line(str(out))}: {', '.join(REPORTS)}"), soft_wrap=True)
    return ""
