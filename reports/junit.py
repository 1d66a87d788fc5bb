"""The Result as JUnit XML: a suite for each run, and a test case for each finding."""

from xml.etree import ElementTree

from mazefuzz.fuzz.result import Result
from mazefuzz.reports import wording


def render_junit(result: Result) -> str:
    root = ElementTree.Element("testsuites", name="mazefuzz")
    for run in result.runs:
        name = f"{wording.as_line(run.solver)} on {run.problem.name}"
        suite = ElementTree.SubElement(root, "testsuite", name=name, time=f"{run.seconds:.3f}", errors="0")
        properties = ElementTree.SubElement(suite, "properties")
        ElementTree.SubElement(properties, "property", name="seed", value=str(result.seed))
        for finding in run.findings:
            case = ElementTree.SubElement(suite, "testcase", classname=name, name=wording.headline(finding))
            if finding.status != "mended":
                tag = "failure" if finding.fails else "skipped"
                verdict = ElementTree.SubElement(case, tag, message=wording.as_line(finding.summary))
                verdict.text = wording.plain_details(finding)
        if not run.findings:
            case = ElementTree.SubElement(suite, "testcase", classname=name, name=wording.verdict(run))
            if run.interrupted:
                ElementTree.SubElement(case, "skipped")
        ElementTree.SubElement(suite, "system-out").text = "\n".join(wording.run_lines(run))
        for attribute, tag in (("tests", "testcase"), ("failures", "*/failure"), ("skipped", "*/skipped")):
            suite.set(attribute, str(len(suite.findall(tag))))
    ElementTree.indent(root)
    return '<?xml version="1.0" encoding="utf-8"?>\n' + ElementTree.tostring(root, encoding="unicode") + "\n"
