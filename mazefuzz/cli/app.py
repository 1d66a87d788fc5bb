"""The commands and their arguments. The code that each one runs is in `commands/`."""

import atexit
import gc
import io
import os
import signal
import sys
import threading
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer import Argument, Option

from mazefuzz import __version__
from mazefuzz.cli.exit_status import ExitStatus
from mazefuzz.cli.notices import notices_as_lines
from mazefuzz.cli.options import (
    Common,
    LayoutText,
    ProblemName,
    Reference,
    Samples,
    Scheduler,
    Search,
    Seed,
    Where,
    flattened,
)
from mazefuzz.cli.pipes import outliving_closed_pipes
from mazefuzz.inputs.errors import HarnessError, InputError
from mazefuzz.maze.system.cache_root import cache_root
from mazefuzz.maze.system.gc import few_collections
from mazefuzz.reports.escaping import as_text

app = typer.Typer(
    help="Find the smallest legal maze that breaks a solver of a grid problem.",
    rich_markup_mode=None,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_SOLVER = "SOLVER is a source file, an executable, FILE:function, package.module:function, or a built-in."


def _argument(metavar: str) -> Any:
    """The command's docstring explains it, since Typer's list of arguments shows their Python types."""
    return Argument(metavar=metavar, hidden=True)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"mazefuzz {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[bool, Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Takes the options that come before a command."""


@app.command(epilog=_SOLVER)
@flattened
def check(
    common: Common,
    search: Search,
    solvers: Annotated[list[str] | None, _argument("SOLVER")] = None,
    against: Annotated[
        str | None, Option(metavar="REV|FILE", help="Fail only on what this earlier version got right.")
    ] = None,
    watch: Annotated[bool, Option("--watch", help="Check again on each save, saved failures first.")] = False,
) -> None:
    """Find, shrink and report faults.

    A folder means every source file in it. With no solver, it checks those in pyproject.toml. If there
    are none, it checks the built-in solvers.
    """
    if watch:
        from mazefuzz.cli import watcher

        if not os.environ.get(watcher.WATCHED):
            raise typer.Exit(watcher.watch(solvers or [], common))
    from mazefuzz.cli.commands import check_command

    raise typer.Exit(check_command.check(solvers or [], common, search, against, is_watched=watch))


@app.command()
@flattened
def fix(common: Common, search: Search, solver: Annotated[str, _argument("SOLVER")]) -> None:
    """Find a fault, and print a tested fix as a diff.

    SOLVER is a source file, or FILE:function. It is not changed: give the diff to `git apply`.
    """
    from mazefuzz.cli.commands import fix_command

    raise typer.Exit(fix_command.fix(solver, common, search))


@app.command(epilog=_SOLVER)
@flattened
def shrink(
    common: Common,
    search: Search,
    arguments: Annotated[list[str], _argument("SOLVER FILE")],
) -> None:
    """Shrink a failing maze that you already have."""
    from mazefuzz.cli.commands import shrink_command

    raise typer.Exit(shrink_command.shrink(arguments, common, search))


@app.command(epilog=_SOLVER)
@flattened
def replay(
    common: Common,
    arguments: Annotated[list[str] | None, _argument("SOLVER PATH")] = None,
    stored_answers: Annotated[
        bool, Option("--stored-answers", help="Judge by the .ans file beside each input, with no reference.")
    ] = False,
) -> None:
    """Run a solver on saved mazes.

    Each PATH is a file, or a folder of .in files. The default is the corpus, or else mazefuzz-out.
    """
    from mazefuzz.cli.commands import replay_command

    raise typer.Exit(replay_command.replay(arguments or [], common, stored_answers))


@app.command(epilog=_SOLVER)
@flattened
def sweep(
    common: Common,
    arguments: Annotated[list[str] | None, _argument("SOLVER")] = None,
    size: Annotated[str | None, Option(metavar="HxW", help="Every maze of this size.")] = None,
    up_to: Annotated[int | None, Option(metavar="AREA", help="Every maze of up to this many cells.")] = None,
    checkpoint: Annotated[Path | None, Option(metavar="FILE", help="Default: a file under --out.")] = None,
    trust_checkpoint: Annotated[
        bool,
        Option("--trust-checkpoint", help="Resume even if the solver or the problem cannot be verified."),
    ] = False,
    scheduler: Scheduler = None,
) -> None:
    """Run every legal maze of a size, and count the failures."""
    from mazefuzz.cli.commands import sweep_command

    options = sweep_command.SweepOptions(
        size=size, up_to=up_to, checkpoint=checkpoint, trust_checkpoint=trust_checkpoint, scheduler=scheduler
    )
    raise typer.Exit(sweep_command.sweep(arguments or [], common, options))


@app.command()
def solve(
    file: Annotated[Path | None, _argument("FILE")] = None,
    problem: ProblemName = None,
    path: Annotated[bool, Option("--path", help="Draw a shortest route too.")] = False,
) -> None:
    """Print the right answer for a maze.

    It reads FILE, or else standard input. For a Moving AI .scen file, it prints the length of each scenario.
    """
    from mazefuzz.cli.commands import solve_command

    solve_command.solve(file, problem, path)


@app.command()
def generate(
    problem: ProblemName = None,
    sample: Samples = None,
    layout: LayoutText = None,
    where: Where = None,
    count: Annotated[int, Option("--count", "--cases", "-n", metavar="N", min=1, help="How many.")] = 1,
    size: Annotated[str | None, Option(metavar="HxW", help="Exactly this size.")] = None,
    max_size: Annotated[str | None, Option(metavar="HxW", help="Up to this size. Default: 12x12.")] = None,
    shape: Annotated[str | None, Option(metavar="NAME", help="One shape. Default: a mixture.")] = None,
    seed: Seed = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Write .in/.ans pairs, and print nothing.")
    ] = None,
) -> None:
    """Write legal inputs."""
    from mazefuzz.cli.commands import generate_command
    from mazefuzz.described.inference import Description

    generate_command.generate(
        problem_name=problem,
        description=Description(sample or [], layout, where or []),
        count=count,
        size=size,
        max_size=max_size,
        shape=shape,
        seed=seed,
        out=out,
    )


@app.command(epilog=_SOLVER)
@flattened
def export(
    common: Common,
    search: Search,
    folder: Annotated[Path, _argument("DIR")],
    solvers: Annotated[list[str] | None, _argument("SOLVER")] = None,
    form: Annotated[
        Literal["kattis", "pairs", "movingai"],
        Option("--format", metavar="kattis|pairs|movingai", help="A package, .in/.ans, or .map/.scen."),
    ] = "kattis",
) -> None:
    """Write a small, strong test set.

    DIR must be new or empty. Each SOLVER is a wrong solution that the tests should reject.
    """
    from mazefuzz.cli.commands import export_command

    export_command.export(folder, solvers or [], form, common, search)


@app.command()
def init(
    samples: Annotated[list[Path], _argument("SAMPLE")],
    layout: LayoutText = None,
    where: Where = None,
    reference: Reference = None,
) -> None:
    """Print a problem file that fits sample inputs.

    Each SAMPLE is a file with an input from the problem's statement.
    """
    from mazefuzz.cli.commands import init_command
    from mazefuzz.described.inference import Description

    init_command.init(Description(samples, layout, where or []), reference)


@app.command()
def problems(
    name: Annotated[str | None, _argument("NAME")] = None,
) -> None:
    """List the built-in problems.

    With a NAME, it describes that problem and prints its file.
    """
    from mazefuzz.cli.commands import problems_command

    problems_command.show_problems(name)


def main() -> None:
    # Hypothesis would otherwise leave a folder in the current directory.
    os.environ.setdefault("HYPOTHESIS_STORAGE_DIRECTORY", str(cache_root() / "hypothesis"))
    atexit.register(gc.freeze)  # A last collection of all that Numba holds would take a third of a second.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    with outliving_closed_pipes():
        _run_command()


def _run_command() -> None:
    wants_json = "--json" in sys.argv[1:]
    try:
        with notices_as_lines(), few_collections():
            # In standalone mode, Typer reports a wrong option by itself.
            sys.exit(app(prog_name="mazefuzz", standalone_mode=not wants_json))
    except SystemExit as ending:
        if ending.code == ExitStatus.INTERRUPTED:
            _leave_at_once()
        raise
    except Exception as error:
        is_wrong_option = hasattr(error, "format_message")
        message = error.format_message() if hasattr(error, "format_message") else str(error)
        is_users = is_wrong_option or isinstance(error, InputError | OSError)
        if is_users or isinstance(error, HarnessError):
            print(f"mazefuzz: {as_text(message)}", file=sys.stderr)
        else:
            sys.excepthook(*sys.exc_info())
        if wants_json:
            _print_as_result(message or type(error).__name__)
        # Python's own status would be 1, which reads as a finding.
        sys.exit(ExitStatus.NOT_CHECKED if is_users else ExitStatus.OUR_FAULT)


def _print_as_result(error: str) -> None:
    from mazefuzz.fuzz.result import Result
    from mazefuzz.reports.json_report import render_json

    print(render_json(Result(seed=0, error=error)), end="")


def _leave_at_once() -> None:
    """Python would wait for a thread that is still compiling."""
    if any(thread.name.startswith("compiling") for thread in threading.enumerate()):
        sys.stdout.flush()
        os._exit(ExitStatus.INTERRUPTED)
