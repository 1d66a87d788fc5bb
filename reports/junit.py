"""The Result as JUnit XML: a test for each run, whose name depends on nothing that the run finds."""

from xml.etree import ElementTree

from mazefuzz.fuzz.result import Result, Run
from mazefuzz.reports import wording
from mazefuzz.reports.escaping import as_line


def render_junit(result: Result) -> str:
    root = ElementTree.Element("testsuites", name="mazefuzz")
    for run in result.runs:
        name = f"{as_line(run.solver)} on {run.problem.name}"
        suite = ElementTree.SubElement(root, "testsuite", name=name, time=f"{run.seconds:.3f}", errors="0")
        properties = ElementTree.SubElement(suite, "properties")
        ElementTree.SubElement(properties, "property", name="seed", value=str(result.seed))
        _add_verdict(ElementTree.SubElement(suite, "testcase", classname="mazefuzz", name=name), run)
        ElementTree.SubElement(suite, "system-out").text = "\n".join(wording.run_lines(run))
        for attribute, tag in (("tests", "testcase"), ("failures", "*/failure"), ("skipped", "*/skipped")):
            suite.set(attribute, str(len(suite.findall(tag))))
    ElementTree.indent(root)
    return '<?xml version="1.0" encoding="utf-8"?>\n' + ElementTree.tostring(root, encoding="unicode") + "\n"


def _add_verdict(case: ElementTree.Element, run: Run) -> None:
    shown = sorted(
        (each for each in run.findings if each.status != "mended"), key=lambda each: not each.fails
    )
    if shown:
        message = f"{wording.headline(shown[0])}: {as_line(shown[0].summary)}"
        verdict = ElementTree.SubElement(case, "skipped" if run.ok else "failure", message=message)
        verdict.text = "\n\n".join(
            f"{wording.headline(each)}\n{wording.plain_details(each)}" for each in shown
        )
    elif run.interrupted:
        ElementTree.SubElement(case, "skipped", message="interrupted")
