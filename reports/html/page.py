"""Renders the Result as one self-contained HTML file, with the failures first."""

import base64
import zlib
from collections.abc import Mapping
from pathlib import PurePath
from types import MappingProxyType
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup, escape

from mazefuzz.fuzz.result import Finding, Result, Run
from mazefuzz.inputs.plurals import counted
from mazefuzz.maze.code_spans import pieces
from mazefuzz.reports import escaping
from mazefuzz.reports.html import figures
from mazefuzz.reports.html.cost_plot import cost_plot
from mazefuzz.reports.jinja import render
from mazefuzz.reports.text import coverage, verdicts, wording
from mazefuzz.reports.text.verdicts import FindingGroup

_MOST_OPEN_ROWS = 10
_LONGEST_PLAIN_TEXT = 20_000
_MOST_CURVES = 4


class Section(NamedTuple):
    """The part of the page for one run."""

    anchor: str
    run: Run
    faults: list[FindingGroup]


def render_html(result: Result, own_pages: Mapping[str, str] = MappingProxyType({})) -> str:
    """`own_pages` has the relative path of each solver's own page."""
    anchors = {id(run): f"run-{number}" for number, run in enumerate(result.runs, 1)}
    sections = [
        Section(anchors[id(run)], run, verdicts.finding_groups(run))
        for run in verdicts.by_shared_cause(result.runs)
    ]
    faulty = [section for section in sections if section.faults]
    rows = len(result.runs) + len(result.not_run)
    has_one_problem = len({run.problem.name for run in result.runs}) <= 1
    distinct = verdicts.distinct_faults(result)
    return render(
        "report.html.jinja",
        result=result,
        conclusion=verdicts.conclusion(result),
        faulty=faulty,
        clean=[section for section in sections if not section.faults],
        rows=rows,
        has_one_problem=has_one_problem,
        # A long table, or one solver under many problems, would push the findings off the first screen.
        opens_table=not faulty or bool(own_pages) or (has_one_problem and rows <= _MOST_OPEN_ROWS),
        links={solver: quote(path) for solver, path in own_pages.items()},
        shared=verdicts.shared_causes(result.runs),
        first_problems={verdicts.fault_identity(*each): each.run.problem.name for each in distinct},
        # The templates call these modules and functions.
        coverage=coverage,
        escaping=escaping,
        figures=figures,
        verdicts=verdicts,
        wording=wording,
        counted=counted,
        file_stem=_file_stem,
        text_attribute=_text_attribute,
        more_facts=_more_facts,
        plot=_plot,
        prose=_prose,
    )


def _prose(sentence: str) -> Markup:
    """Shows what stands between backticks as code."""
    parts = pieces(escaping.as_line(sentence))
    return Markup().join(
        Markup("<code>{}</code>").format(text) if is_code else text for text, is_code in parts
    )


def _file_stem(finding: Finding) -> str:
    return PurePath(finding.files[0]).stem if finding.files else "input"


def _more_facts(finding: Finding) -> list[wording.Fact]:
    """Returns the facts that the brief list leaves out or shortens."""
    brief = wording.facts(finding, verbose=False)
    return [fact for fact in wording.facts(finding) if fact not in brief]


def _text_attribute(text: str) -> Markup:
    """An attribute with a text for the script. A big one is compressed, or it would be most of the page."""
    if len(text) <= _LONGEST_PLAIN_TEXT:
        return Markup(f'data-text="{escape(text)}"')
    return Markup(f'data-packed="{base64.b64encode(zlib.compress(text.encode())).decode()}"')


def _plot(run: Run) -> Markup:
    curves = {
        curve.family: [(point.size.area, point.cost) for point in curve.points]
        for curve in run.growth[:_MOST_CURVES]
    }
    return Markup(cost_plot(curves, run.growth[0].unit))
