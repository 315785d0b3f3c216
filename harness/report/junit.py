"""`reports/junit.xml`: a suite for each chapter, a case for each statement.

It keeps to Jenkins's `junit-10.xsd`, since its xUnit plugin refuses any other attribute.
"""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from harness.language.verdicts import Verdict
from harness.report import evidence
from harness.report.chapters import plain_chapter_names
from harness.report.text import one_line, plain
from harness.report.view import Entry, View


def junit(view: View) -> bytes:
    suites = Element("testsuites", name="blueprint")
    names = plain_chapter_names(view.catalogue)
    for chapter, statements in view.catalogue.chapters.items():
        name = one_line(names[chapter])
        suite = SubElement(suites, "testsuite", name=name)
        suite.extend([_case(view, view.entries[each.id], name) for each in statements])
        _add_totals(suite)
        suite.set("skipped", str(len(suite.findall("*/skipped"))))
    _add_totals(suites)
    indent(suites)
    document: bytes = tostring(suites, encoding="utf-8", xml_declaration=True)
    return document + b"\n"


def _case(view: View, entry: Entry, chapter: str) -> Element:
    statement, status = entry.statement, evidence.status(entry)
    case = Element(
        "testcase",
        name=one_line(statement.id),
        classname=chapter,
        time=f"{entry.result.seconds if entry.result else 0:.3f}",
    )
    if entry.fails_run:
        tag = "error" if entry.verdict is Verdict.ERROR else "failure"
        failure = SubElement(case, tag, type=str(entry.verdict), message=status)
        lines = [*map(str, entry.failing_places), *evidence.failure_lines(view, entry)]
        failure.text = plain("\n".join(lines))
    elif not entry.is_covered:
        SubElement(case, "skipped", message=one_line(entry.why_unchecked or status))
    else:
        SubElement(case, "system-out").text = status
    return case


def _add_totals(element: Element) -> None:
    tags = {"tests": "testcase", "failures": "failure", "errors": "error"}
    for total, tag in tags.items():
        element.set(total, str(sum(1 for _ in element.iter(tag))))
    element.set("time", f"{sum(float(c.attrib['time']) for c in element.iter('testcase')):.3f}")
