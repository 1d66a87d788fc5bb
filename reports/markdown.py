"""Renders the Result as Markdown, for the summary page of a CI job."""

import re

from mazefuzz.fuzz.result import Result
from mazefuzz.reports.escaping import as_line
from mazefuzz.reports.text import coverage, verdicts, wording

_MARKUP = re.compile(r"[\\`*_\[\]<>|#&~!@$]|:(?=\S)")
"""Characters that can start markup. A colon can start an emoji or a link, unless a space follows it."""


def render_markdown(result: Result) -> str:
    rows = [[run.solver, run.problem.name, f"{run.cases:,}", verdicts.verdict(run)] for run in result.runs]
    rows += [[solver, "", "0", "not run"] for solver in result.not_run]
    blocks = [
        f"## mazefuzz: {verdicts.conclusion(result)}",
        _table([["solver", "problem", "cases", "verdict"], *rows]),
    ]
    for run in result.runs:
        blocks.append(f"### {_escaped(run.solver)} on {_escaped(run.problem.name)}")
        blocks += map(_escaped, run.assumed)
        for finding in run.findings:
            blocks.append(f"**{_escaped(wording.headline(finding))}.** {_escaped(finding.summary)}")
            blocks.append(_fenced(wording.plain_details(run, finding)))
        if census := coverage.census_rows(run):
            blocks.append(_table(census))
        blocks.append("\n".join(f"- {_escaped(line)}" for line in coverage.full_lines_and_notes(run)))
    return "\n\n".join(blocks) + "\n"


def _escaped(text: str) -> str:
    """Escapes with HTML entities, because no Markdown renderer reads an entity as markup."""
    return _MARKUP.sub(lambda match: f"&#{ord(match[0])};", as_line(text))


def _table(rows: list[list[str]]) -> str:
    lines = [list(map(_escaped, row)) for row in rows]
    lines.insert(1, ["---"] * len(rows[0]))
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _fenced(text: str) -> str:
    """The fence is longer than any run of backticks in the text, so that the text cannot close it."""
    longest_run = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * (longest_run + 3)
    return f"{fence}text\n{text}\n{fence}"
