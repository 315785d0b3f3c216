"""Annotations and the job summary on GitHub Actions."""

import os
from pathlib import Path

import click

from harness.errors import HarnessError
from harness.report import evidence
from harness.report.markdown import coverage_report
from harness.report.text import plain
from harness.report.view import Entry, View

# GitHub drops a step's whole summary when it is larger.
MAX_SUMMARY_BYTES = 1024 * 1024
_CUT = b"\n\nCut short here. The rest is in reports/coverage.md.\n"

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def publish(view: View) -> None:
    if os.environ.get("GITHUB_ACTIONS") != "true":
        return
    for entry in view.failures:
        click.echo(_annotation(view, entry))
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        _append_summary(Path(summary), coverage_report(view).encode())


def _annotation(view: View, entry: Entry) -> str:
    location = entry.statement.location
    workspace = Path(os.environ.get("GITHUB_WORKSPACE", view.catalogue.root)).resolve()
    path = os.path.relpath(view.catalogue.root.resolve() / location.path, workspace)
    properties = {
        "file": Path(path).as_posix(),
        "line": str(location.line),
        "title": f"{entry.statement.id} is {evidence.status(entry)}",
    }
    fields = ",".join(f"{k}={plain(v).translate(_IN_PROPERTY)}" for k, v in properties.items())
    message = plain("\n".join(evidence.failure_lines(view, entry)))
    return f"::error {fields}::{message.translate(_IN_MESSAGE)}"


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
