"""Renders the Result as JUnit XML, with one test for each run.

A test's name does not depend on the findings, so that a CI server can track the test between builds.
"""

from xml.etree import ElementTree

from mazefuzz.fuzz.result import Result, Run
from mazefuzz.reports.escaping import as_line, as_text
from mazefuzz.reports.text import coverage, wording

_COUNTS = {"tests": "testcase", "failures": "*/failure", "errors": "*/error", "skipped": "*/skipped"}


def render_junit(result: Result) -> str:
    root = ElementTree.Element("testsuites", name="mazefuzz")
    for run in result.runs:
        name = f"{as_line(run.solver)} on {run.problem.name}"
        suite, test = _add_suite(root, name, run.seconds, result.seed)
        _add_verdict(test, run)
        ElementTree.SubElement(suite, "system-out").text = "\n".join(
            [*map(as_line, run.assumed), *coverage.full_lines_and_notes(run)]
        )
    for solver, message in result.not_run.items():
        _, test = _add_suite(root, as_line(solver), seconds=0, seed=result.seed)
        ElementTree.SubElement(test, "error", message="not run").text = as_text(message)
    for suite in root:
        suite.attrib |= {attribute: str(len(suite.findall(tag))) for attribute, tag in _COUNTS.items()}
    ElementTree.indent(root)
    return '<?xml version="1.0" encoding="utf-8"?>\n' + ElementTree.tostring(root, encoding="unicode") + "\n"


def _add_suite(
    root: ElementTree.Element, name: str, seconds: float, seed: int
) -> tuple[ElementTree.Element, ElementTree.Element]:
    """Returns the new suite and its only test."""
    time = f"{seconds:.3f}"
    suite = ElementTree.SubElement(root, "testsuite", name=name, time=time)
    properties = ElementTree.SubElement(suite, "properties")
    ElementTree.SubElement(properties, "property", name="seed", value=str(seed))
    test = ElementTree.SubElement(suite, "testcase", classname="mazefuzz", name=name, time=time)
    return suite, test


def _add_verdict(test: ElementTree.Element, run: Run) -> None:
    findings = [finding for finding in run.findings if finding.status != "mended"]
    findings.sort(key=lambda finding: not finding.fails)
    if run.errors and not run.fails:
        ElementTree.SubElement(test, "error", message=as_line(run.errors[0]))
    elif findings:
        message = f"{wording.headline(findings[0])}: {as_line(findings[0].summary)}"
        verdict = ElementTree.SubElement(test, "failure" if run.fails else "skipped", message=message)
        details = [
            f"{wording.headline(finding)}\n{wording.plain_details(run, finding)}" for finding in findings
        ]
        verdict.text = "\n\n".join(details)
    elif run.interrupted:
        ElementTree.SubElement(test, "skipped", message="interrupted")
