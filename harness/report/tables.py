"""The coverage table and its summary, shared by the terminal and Markdown."""

import re

from harness.language.verdicts import Verdict
from harness.report.coverage import Coverage, coverage, coverage_by_chapter
from harness.report.text import counted
from harness.report.view import View

HEADER = ("Chapter", "Covered", "", "Proved", "Tested", "Failed", "Unchecked", "Errata", "Excused")


def coverage_rows(view: View) -> list[tuple[str, ...]]:
    """A row for each chapter, then the total."""
    chapters = [*coverage_by_chapter(view).items(), ("Total", coverage(view.entries.values()))]
    return [_row(chapter, counts) for chapter, counts in chapters]


def coverage_summary(view: View) -> list[str]:
    counts = coverage(view.entries.values())
    lines = [
        f"Coverage {counts.total.rounded}: definitions {counts.definitions},"
        f" results {counts.results}; {counts.whole} checked whole, {counts.scoped} within a scope;"
        f" {counts.excused} excused."
    ]
    if waiting := sum(entry.awaits_run for entry in view.entries.values()):
        lines.append(f"No current result for {counted(waiting, 'statement')}: run 'harness run'.")
    return lines


def _row(chapter: str, counts: Coverage) -> tuple[str, ...]:
    numbers = (
        counts.verdicts[Verdict.PROVED],
        counts.verdicts[Verdict.TESTED],
        counts.failed,
        counts.verdicts[Verdict.UNCHECKED],
        counts.errata,
        counts.excused,
    )
    percent = counts.total.rounded if counts.total.whole else "-"
    heading = re.sub(r"\\([%&_#])", r"\1", chapter)  # an imported one is LaTeX
    return (heading, str(counts.total), percent, *(str(number or "-") for number in numbers))
