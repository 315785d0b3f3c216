"""The coverage table and its summary, shared by the terminal and Markdown."""

from harness.language.verdicts import Verdict
from harness.report.chapters import plain_chapter_names
from harness.report.coverage import Coverage, coverage, coverage_by_chapter
from harness.report.text import counted
from harness.report.view import View

HEADER = ("Chapter", "Covered", "", "Proved", "Tested", "Failed", "Unchecked", "Errata", "Excused")


def coverage_rows(view: View) -> list[tuple[str, ...]]:
    """A row for each chapter, then the total."""
    names = plain_chapter_names(view.catalogue)
    rows = [_row(names[chapter], counts) for chapter, counts in coverage_by_chapter(view).items()]
    return [*rows, _row("Total", coverage(view.entries.values()))]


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
    return (chapter, str(counts.total), percent, *(str(number or "-") for number in numbers))
