"""What a terminal shows while a run goes on: a bar, and each finding from the moment that it is confirmed."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from rich import progress
from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from mazefuzz.cli.notices import notices_to
from mazefuzz.fuzz.settings import Listener, Progress
from mazefuzz.fuzz.sources.table import SOURCES
from mazefuzz.fuzz.trial import Fault, Trial
from mazefuzz.inputs.plurals import counted
from mazefuzz.maze.input import input_text
from mazefuzz.reports.escaping import as_line
from mazefuzz.reports.text import wording
from mazefuzz.reports.text.ascii_maze import paint

_MOST_ROWS = 8
_SOURCES = {source.name for source in SOURCES} - {"shrinking"}


@contextmanager
def counting_progress(console: Console, solvers: int) -> Iterator[Callable[[], None]]:
    """Yields a function to call whenever one of the solvers is done."""
    columns = progress.SpinnerColumn(), "checking", progress.BarColumn(), progress.MofNCompleteColumn()
    with progress.Progress(*columns, console=console, transient=True, disable=not sys.stderr.isatty()) as bar:
        yield partial(bar.advance, bar.add_task("", total=solvers))


@contextmanager
def live_progress(console: Console | None, name: str, keep: Callable[[Trial], None]) -> Iterator[Listener]:
    if console is None or not sys.stderr.isatty():
        yield Listener(on_counterexample=keep)
        return
    bar = progress.Progress(
        progress.SpinnerColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TextColumn("{task.fields[status]}", markup=False),
    )
    task = bar.add_task(as_line(name), total=None, status="building")
    counterexamples: dict[Fault | None, Trial] = {}

    def on_progress(state: Progress) -> None:
        activity = "searching" if state.activity in _SOURCES else state.activity
        bar.update(task, total=1, completed=state.done, status=f"{activity}: {counted(state.cases, 'case')}")

    def on_counterexample(counterexample: Trial) -> None:
        keep(counterexample)
        counterexamples[counterexample.fault] = counterexample
        live.update(Group(*_found(list(counterexamples.values())), bar))

    with (
        Live(bar, console=console, transient=True, redirect_stdout=False) as live,
        notices_to(lambda notice: bar.update(task, status=notice)),
    ):
        yield Listener(on_progress, on_counterexample)


def _found(counterexamples: list[Trial]) -> Iterator[Text]:
    """Gives a line for each counterexample, and draws the smallest."""
    for index, counterexample in enumerate(sorted(counterexamples, key=lambda each: each.order)):
        assert counterexample.fault
        heading = f"{as_line(counterexample.fault.label)} on {wording.sizes_of(counterexample.case)}"
        yield (
            Text(f"{heading}, which may not be legal", "yellow")
            if counterexample.assumes
            else Text(heading, "bold red")
        )
        if index == 0 and wording.is_drawn(counterexample.case, _MOST_ROWS):
            yield paint(input_text(counterexample.case).rstrip(), counterexample.case)
