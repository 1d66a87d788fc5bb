"""The terminal report. It shows the findings first, and the details only with --verbose."""

from collections.abc import Iterable
from dataclasses import replace

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from mazefuzz.fuzz.result import Finding, Result, Run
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
_LEAST_WIDTH_BESIDE_NAMES, _PROSE_WIDTH = 58, 100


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
        _show_group(console, run, group, verbose)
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
    """Shows a row for each fault of each solver. Solvers with the same cause are listed together."""
    for sentence in dict.fromkeys(sentence for run in result.runs for sentence in run.assumed):
        _line(console, Text(as_line(sentence), "yellow"))
    rows = [row for run in verdicts.by_shared_cause(result.runs) for row in _class_rows(run)]
    for solver, message in result.not_run.items():
        verdict, reason = verdicts.not_run_in_brief(solver, message)
        rows.append([Text(as_line(solver)), Text(verdict, "yellow"), Text(), Text(reason)])
    table = _table([Column("solver", no_wrap=True), *map(Column, ("verdict", "fails on", "cause"))], rows)
    least_width = max(cell_len(row[0].plain) for row in rows) + _LEAST_WIDTH_BESIDE_NAMES
    if least_width > console.width:
        table.width = least_width  # A file name is never broken, so that it can be copied.
    console.print(table, crop=False)
    for run in result.runs:
        if run.mended:
            _line(console, Text(f"{as_line(run.solver)}: {verdicts.fixed_line(run)}", "green"))
    for error in dict.fromkeys(error for run in result.runs for error in run.errors):
        _line(console, Text(as_line(error), "red"))
    _line(console, Text(verdicts.conclusion(result), "bold"))


def show_tour(console: Console, result: Result) -> None:
    """Shows each fault once, under the first problem that has it, and then a row for each solver."""
    for paragraph in verdicts.introduction(result):
        console.print(Text(paragraph), width=_PROSE_WIDTH)
        console.print()
    for run, finding in verdicts.distinct_faults(result):
        _show_tour_finding(console, run, finding)
    solvers = dict.fromkeys(run.solver for run in result.runs)
    rows = [_tour_row([run for run in result.runs if run.solver == solver]) for solver in solvers]
    counts = [Column(name, justify="right") for name in ("problems", "mazes")]
    console.print(_table([Column("solver"), *counts, Column("verdict")], rows))
    _line(console, Text(verdicts.conclusion(result), "bold"))


def _show_group(console: Console, run: Run, group: FindingGroup, verbose: bool) -> None:
    finding = group.smallest
    facts = wording.facts(finding, group.others, verbose)
    explanation = wording.explanation(run, finding) + wording.fix_lines(finding)
    text_lines = _FIXED_LINES + len(explanation) + len(facts) + len(run.notes) + len(run.assumed)
    most_rows = _ROWS_IF_VERBOSE if verbose else max(_LEAST_ROWS, _SCREEN_LINES - text_lines)
    _show_explanation(console, run, finding, wording.headline(finding))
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


def _class_rows(run: Run) -> list[list[Text]]:
    def verdict(part: Run) -> Text:
        return Text(verdicts.verdict(part), _COLOURS[verdicts.tone(part)])

    rows = [
        [
            Text(),
            verdict(replace(run, findings=[finding, *others])),
            Text(wording.sizes_of(finding.mazes)),
            Text(verdicts.cause_in_brief(finding)),
        ]
        for finding, others in verdicts.groups_in_a_table(run)
    ] or [[Text(), verdict(run)]]
    rows[0][0] = Text(as_line(run.solver))
    return rows


def _show_tour_finding(console: Console, run: Run, finding: Finding) -> None:
    heading = f"{run.solver} on {run.problem.name}: {wording.headline(finding)}"
    _show_explanation(console, run, finding, heading)
    _show_drawing(console, side_by_side(finding, _ROWS_IN_TOUR))
    _show_facts(console, [fact for fact in wording.facts(finding, verbose=False) if fact.label == "route"])
    console.print()


def _tour_row(runs: list[Run]) -> list[Text]:
    """Sums up the runs of one solver."""
    findings = [finding for run in runs for finding in run.findings]
    merged = Run(solver=runs[0].solver, problem=runs[0].problem, findings=findings)
    verdict = "only the known faults above" if findings and merged.ok else verdicts.verdict(merged)
    cases = sum(run.cases for run in runs)
    colour = _COLOURS[verdicts.tone(merged)]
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


def _show_explanation(console: Console, run: Run, finding: Finding, heading: str) -> None:
    _line(console, Text(heading, f"bold {_COLOURS[verdicts.finding_tone(finding)]}"))
    for sentence in wording.explanation(run, finding):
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
