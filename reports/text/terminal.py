"""The terminal report. It shows the findings first, and the details only with --verbose."""

from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from mazefuzz.fuzz.result import Finding, Result, Run
from mazefuzz.fuzz.trial import EXHAUSTION, is_tiny
from mazefuzz.reports.escaping import as_line
from mazefuzz.reports.text import coverage, verdicts, wording
from mazefuzz.reports.text.ascii_maze import side_by_side
from mazefuzz.reports.text.verdicts import FindingGroup

_SCREEN_LINES = 30
"""The report of a run with one fault should fit in this many lines."""
_FIXED_LINES = 11
"""The lines that headings, blank lines and the closing sentences take."""
_LEAST_ROWS, _ROWS_IN_TOUR, _ROWS_IF_VERBOSE = 6, 12, 32
_COLOURS = {"good": "green", "bad": "red", "known": "yellow"}


def show_run(console: Console, run: Run, seed: int, verbose: bool) -> None:
    is_brief = not verbose and not run.census
    if run.mended:
        _line(console, Text(verdicts.fixed_line(run), "bold green"))
    title = Text(f"{as_line(run.solver)} on {run.problem.name}: ", "bold")
    title.append(verdicts.verdict(run), f"bold {_COLOURS[verdicts.tone(run)]}")
    if is_brief and not run.findings:
        title.append(f" in {coverage.scope(run, seed)}.", "not bold")
    _line(console, title)
    for sentence in run.assumed:
        _line(console, Text(as_line(sentence), "yellow"))

    groups = [FindingGroup(each, []) for each in run.findings] if verbose else verdicts.finding_groups(run)
    for group in groups:
        console.print()
        _show_group(console, group, verbose, note_lines=len(run.notes) + len(run.assumed))
    if run.findings:
        console.print()

    if census := coverage.census_rows(run):
        header, *rows = census
        console.print(_table([Column(name, justify="right") for name in header], rows))
    for line in _coverage_lines(run, seed, is_brief):
        _line(console, Text(line, "dim"))
    for note in run.notes:
        _line(console, Text(as_line(note), "yellow"))
    for error in run.errors:
        _line(console, Text(as_line(error), "red"))


def show_class(console: Console, result: Result) -> None:
    """Shows a table with a row for each solver. Solvers with the same cause are listed together."""
    for sentence in dict.fromkeys(sentence for run in result.runs for sentence in run.assumed):
        _line(console, Text(as_line(sentence), "yellow"))
    rows = [_class_row(run) for run in verdicts.by_shared_cause(result.runs)]
    for solver, message in result.not_run.items():
        verdict, reason = verdicts.not_run_in_brief(solver, message)
        rows.append([Text(as_line(solver)), Text(verdict, "yellow"), Text(), Text(reason)])
    console.print(_table([Column(name) for name in ("solver", "verdict", "fails on", "cause")], rows))
    for run in result.runs:
        if run.mended:
            _line(console, Text(f"{as_line(run.solver)}: {verdicts.fixed_line(run)}", "green"))
    for error in dict.fromkeys(error for run in result.runs for error in run.errors):
        _line(console, Text(as_line(error), "red"))
    _line(console, Text(verdicts.conclusion(result), "bold"))


def show_tour(console: Console, result: Result) -> None:
    """Shows each fault once, under the first problem that has it, and then a row for each solver."""
    shown: set[str] = set()
    for run in result.runs:
        for finding in run.findings:
            # A timeout on one big maze and running out of memory on another have the same cause.
            is_blow_up = finding.kind in EXHAUSTION and not is_tiny(finding.mazes)
            fault = "cost" if is_blow_up else finding.label
            if fault not in shown:
                shown.add(fault)
                _show_tour_finding(console, run, finding)
    solvers = dict.fromkeys(run.solver for run in result.runs)
    rows = [_tour_row([run for run in result.runs if run.solver == solver]) for solver in solvers]
    counts = [Column(name, justify="right") for name in ("problems", "mazes")]
    console.print(_table([Column("solver"), *counts, Column("verdict")], rows))
    _line(console, Text(verdicts.conclusion(result), "bold"))


def _show_group(console: Console, group: FindingGroup, verbose: bool, note_lines: int) -> None:
    finding = group.smallest
    facts = wording.facts(finding, group.others, verbose)
    text_lines = (
        _FIXED_LINES
        + len(wording.explanation(finding) + wording.fix_lines(finding))
        + len(facts)
        + note_lines
    )
    most_rows = _ROWS_IF_VERBOSE if verbose else max(_LEAST_ROWS, _SCREEN_LINES - text_lines)
    _show_explanation(console, finding, wording.headline(finding))
    console.print()
    _show_drawing(console, side_by_side(finding, most_rows))
    console.print()
    _show_facts(console, facts)


def _coverage_lines(run: Run, seed: int, is_brief: bool) -> list[str]:
    if not is_brief:
        return [*coverage.full_lines(run), f"Seed {seed}."]
    if run.findings:
        return [" ".join([f"It ran {coverage.scope(run, seed)}.", *coverage.omissions(run)])]
    return coverage.brief_lines(run)


def _class_row(run: Run) -> list[Text]:
    findings = [group.smallest for group in verdicts.finding_groups(run)]
    verdict = Text(verdicts.verdict(run), _COLOURS[verdicts.tone(run)])
    size = wording.sizes_of(findings[0].mazes) if findings else ""
    causes = filter(None, map(verdicts.cause_in_brief, findings))
    return [Text(as_line(run.solver)), verdict, Text(size), Text(", ".join(causes))]


def _show_tour_finding(console: Console, run: Run, finding: Finding) -> None:
    _show_explanation(console, finding, f"{run.solver} on {run.problem.name}: {wording.headline(finding)}")
    _show_drawing(console, side_by_side(finding, _ROWS_IN_TOUR))
    _show_facts(console, [fact for fact in wording.facts(finding, verbose=False) if fact.label == "route"])
    console.print()


def _tour_row(runs: list[Run]) -> list[Text]:
    """Sums up the runs of one solver."""
    findings = [finding for run in runs for finding in run.findings]
    merged = Run(solver=runs[0].solver, problem=runs[0].problem, findings=findings)
    verdict = "only the known faults above" if findings and merged.ok else verdicts.verdict(merged)
    cases = sum(run.cases for run in runs)
    colour = "green" if merged.ok else "red"
    return [Text(merged.solver), Text(str(len(runs))), Text(f"{cases:,}"), Text(verdict, colour)]


def _line(console: Console, text: Text) -> None:
    """Prints without wrapping, so that commands and mazes can be copied."""
    console.print(text, soft_wrap=True)


def _table(columns: list[Column], rows: Iterable[Iterable[str | Text]]) -> Table:
    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for column in table.columns:
        column.overflow = "fold"
    for row in rows:
        table.add_row(*row)
    return table


def _colour(finding: Finding) -> str:
    if finding.fails:
        return "red"
    return "green" if finding.status == "mended" else "yellow"


def _show_explanation(console: Console, finding: Finding, heading: str) -> None:
    _line(console, Text(heading, f"bold {_colour(finding)}"))
    for sentence in wording.explanation(finding):
        _line(console, Text(f"  {sentence}"))
    for line in wording.fix_lines(finding):
        _line(console, Text(f"  {line}", {"-": "red", "+": "green"}.get(line[0], "bold")))


def _show_drawing(console: Console, rows: list[Text]) -> None:
    for row in rows:
        _line(console, Text("    ") + row)


def _show_facts(console: Console, facts: Iterable[wording.Fact]) -> None:
    for label, value in facts:
        indented = value.replace("\n", "\n" + " " * (wording.LABEL_WIDTH + 2))
        _line(console, Text.assemble((f"  {label:<{wording.LABEL_WIDTH}}", "cyan"), indented))
