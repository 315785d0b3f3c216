"""Annotations and the job summary on GitHub Actions."""

import os
from pathlib import Path

import click

from harness.errors import HarnessError, Location
from harness.report import evidence
from harness.report.markdown import coverage_report
from harness.report.text import plain
from harness.report.view import View

# GitHub drops a step's whole summary when it is larger.
MAX_SUMMARY_BYTES = 1024 * 1024
# It shows only so many errors of a step, and as many warnings.
MAX_ANNOTATIONS = 10
_CUT = b"\n\nCut short here. The rest is in reports/coverage.md.\n"

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def publish(view: View) -> None:
    if os.environ.get("GITHUB_ACTIONS") != "true":
        return
    for entry in view.failures:
        title = f"{entry.statement.id} is {evidence.status(entry)}"
        message = "\n".join(evidence.failure_lines(view, entry))
        for location in entry.failing_places:
            click.echo(_annotation(view, "error", location, title, message))
    for problem in view.catalogue.warnings:
        message = f"{problem.cause}. {problem.suggestion}".strip()
        click.echo(_annotation(view, "warning", problem.location, "Lean", message))
    errors = sum(len(entry.failing_places) for entry in view.failures)
    for count, what in ((errors, "failures"), (len(view.catalogue.warnings), "warnings")):
        if count > MAX_ANNOTATIONS:
            shown = f"GitHub annotates only {MAX_ANNOTATIONS} of the {count:,} {what}"
            click.echo(f"::notice::{shown}. The log has them all.")
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        _append_summary(Path(summary), coverage_report(view).encode())


def _annotation(view: View, level: str, location: Location, title: str, message: str) -> str:
    workspace = Path(os.environ.get("GITHUB_WORKSPACE", view.catalogue.root)).resolve()
    path = os.path.relpath(view.catalogue.root.resolve() / location.path, workspace)
    properties = {
        "file": Path(path).as_posix(),
        "line": str(location.line),
        "title": title,
    }
    fields = ",".join(f"{k}={plain(v).translate(_IN_PROPERTY)}" for k, v in properties.items())
    return f"::{level} {fields}::{plain(message).translate(_IN_MESSAGE)}"


def _append_summary(path: Path, report: bytes) -> None:
    try:
        with path.open("ab") as summary:
            room = MAX_SUMMARY_BYTES - summary.tell()
            if len(report) <= room:
                summary.write(report)
            elif room > len(_CUT):
                summary.write(report[: room - len(_CUT)].rpartition(b"\n")[0] + _CUT)
    except OSError as error:
        raise HarnessError(f"cannot write the job summary {path}: {error.strerror}") from error
