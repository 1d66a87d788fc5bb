"""Renders the Result as one self-contained HTML file, with the failures first."""

import base64
import zlib
from collections import Counter
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from mazefuzz.fuzz.result import Cause, Finding, Result, Run
from mazefuzz.inputs.plurals import counted
from mazefuzz.reports import escaping
from mazefuzz.reports.html import figures
from mazefuzz.reports.html.cost_plot import cost_plot
from mazefuzz.reports.jinja import render
from mazefuzz.reports.text import coverage, verdicts, wording
from mazefuzz.reports.text.verdicts import FindingGroup

_MOST_OPEN_ROWS = 10
_LONGEST_PLAIN_INPUT = 20_000
_MOST_CURVES = 4


class Section(NamedTuple):
    """The part of the page for one run."""

    anchor: str
    run: Run
    faults: list[FindingGroup]


class CauseGroup(NamedTuple):
    """Runs whose findings have the same causes. They share a cell in the table of verdicts."""

    causes: list[Cause]
    sections: list[Section]


def render_html(result: Result) -> str:
    sections = _sections(result)
    faulty = [section for section in sections if section.faults]
    groups = _cause_groups(faulty)
    rows = len(result.runs) + len(result.not_run)
    has_one_problem = len({run.problem.name for run in result.runs}) <= 1
    return render(
        "report.html.jinja",
        result=result,
        conclusion=verdicts.conclusion(result),
        clean=[section for section in sections if not section.faults],
        groups=groups,
        rows=rows,
        has_one_problem=has_one_problem,
        # A long table, or one solver under many problems, would push the findings off the first screen.
        opens_table=not faulty or (has_one_problem and rows <= _MOST_OPEN_ROWS),
        # The templates call these modules and functions.
        coverage=coverage,
        escaping=escaping,
        figures=figures,
        verdicts=verdicts,
        wording=wording,
        counted=counted,
        first_problem=partial(_first_problem, groups),
        more_facts=_more_facts,
        packed_input=_packed_input,
        plot=_plot,
    )


def _sections(result: Result) -> list[Section]:
    """Runs that fail come before runs that have only known faults."""
    sections = [
        Section(anchor=f"run-{number}", run=run, faults=verdicts.finding_groups(run))
        for number, run in enumerate(result.runs, 1)
    ]
    return sorted(sections, key=lambda section: section.run.ok)


def _first_problem(groups: list[CauseGroup], solver: str, finding: Finding) -> str:
    """Returns the problem under which the page first shows this fault of this solver."""

    def identity(each: Finding) -> tuple[str, str]:
        return each.cause.name if each.cause else each.label, each.status

    return next(
        section.run.problem.name
        for group in groups
        for section in group.sections
        for fault in section.faults
        if section.run.solver == solver and identity(fault.smallest) == identity(finding)
    )


def _cause_groups(faulty: list[Section]) -> list[CauseGroup]:
    """The most common cause comes first, and faults with no known cause come last."""
    groups: dict[tuple[str, ...], CauseGroup] = {}
    runs_with_cause: Counter[str] = Counter()
    for section in faulty:
        causes = {finding.cause.name: finding.cause for finding in section.run.findings if finding.cause}
        names = tuple(sorted(causes))
        runs_with_cause.update(names)
        if names not in groups:
            groups[names] = CauseGroup(causes=[causes[name] for name in names], sections=[])
        groups[names].sections.append(section)

    def order(names: tuple[str, ...]) -> tuple[int, tuple[str, ...]]:
        runs = runs_with_cause[names[0]] if names else 0
        return -runs, names

    return [groups[names] for names in sorted(groups, key=order)]


def _more_facts(fault: FindingGroup) -> list[wording.Fact]:
    """Returns the facts that the brief list leaves out or shortens."""
    brief = wording.facts(fault.smallest, fault.others, verbose=False)
    return [fact for fact in wording.facts(fault.smallest, fault.others) if fact not in brief]


def _packed_input(finding: Finding) -> str:
    """Compresses a big input, which would be most of the page. Returns "" for a small one."""
    text = finding.input
    if len(text) <= _LONGEST_PLAIN_INPUT:
        return ""
    return base64.b64encode(zlib.compress(text.encode())).decode()


def _plot(run: Run) -> Markup:
    curves = {
        curve.family: [(point.size.area, point.cost) for point in curve.points]
        for curve in run.growth[:_MOST_CURVES]
    }
    return Markup(cost_plot(curves, run.growth[0].unit))
