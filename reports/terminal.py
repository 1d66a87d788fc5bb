"""The report that a person reads in a terminal."""

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from mazefuzz.fuzz.result import Finding, Result, Run
from mazefuzz.reports import wording
from mazefuzz.reports.drawing import paint

_LABEL_WIDTH = 10


def show_run(console: Console, run: Run) -> None:
    title = Text(f"{wording.as_line(run.solver)} on {run.problem.name}: ", "bold")
    _line(console, title.append(wording.verdict(run), "bold green" if run.ok else "bold red"))
    for finding in run.findings:
        _show_finding(console, finding)
    if run.findings:
        console.print()
    if rows := wording.census_rows(run):
        table = Table(
            *(Column(name, justify="right", overflow="fold") for name in rows[0]), box=box.SIMPLE_HEAD
        )
        for row in rows[1:]:
            table.add_row(*row)
        console.print(table)
    for line in wording.coverage_lines(run):
        _line(console, Text("  " + line, "dim"))
    for note in run.notes:
        _line(console, Text("  " + wording.as_line(note), "yellow"))
    console.print()


def _line(console: Console, text: Text) -> None:
    """Never wrapped by us, so that commands and mazes can be copied."""
    console.print(text, soft_wrap=True)


def _show_finding(console: Console, finding: Finding) -> None:
    console.print()
    colour = "red" if finding.fails else "green" if finding.status == "mended" else "yellow"
    _line(console, Text("  " + wording.headline(finding), f"bold {colour}"))
    _line(console, Text(f"  {wording.as_line(finding.summary)}\n"))
    for row in paint(wording.shown_input(finding), finding.maze.problem).split(allow_blank=True):
        _line(console, Text("    ") + row)
    console.print()
    for label, value in wording.facts(finding):
        indented = value.replace("\n", "\n" + " " * (_LABEL_WIDTH + 2))
        _line(console, Text.assemble((f"  {label:<{_LABEL_WIDTH}}", "cyan"), indented))


def show_summary(console: Console, result: Result) -> None:
    if len(result.runs) > 1:
        table = Table("solver", "problem", "cases", "verdict", box=box.SIMPLE_HEAD, pad_edge=False)
        for column in table.columns:
            column.overflow = "fold"
        table.columns[2].justify = "right"
        for run in result.runs:
            verdict = Text(wording.verdict(run), "green" if run.ok else "red")
            table.add_row(Text(wording.as_line(run.solver)), run.problem.name, f"{run.cases:,}", verdict)
        console.print(table)
    _line(console, Text(wording.conclusion(result), "bold"))
