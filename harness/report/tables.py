"""The coverage table and its summary, shared by the terminal and Markdown."""

from collections import Counter
from collections.abc import Iterable

from harness.report.chapters import plain_chapter_names
from harness.report.coverage import (
    HEADLINE,
    REMAINDER,
    Coverage,
    Figure,
    coverage,
    coverage_by_chapter,
)
from harness.report.text import counted
from harness.report.view import View

_COLUMNS = {
    Figure.PROVED: "Proved",
    Figure.TESTED: "Tested",
    Figure.THIN: "Thinly",
    Figure.FAILED: "Failed",
    Figure.AWAITING: "Not run",
    Figure.UNCHECKED: "Unchecked",
    Figure.NO_CLAIM: "No claim",
    Figure.ERRATUM: "Errata",
    Figure.EXCUSED: "Excused",
}
# Most projects have none of these, and a terminal is narrow.
_HIDDEN_IF_EMPTY = {Figure.THIN, Figure.AWAITING, Figure.NO_CLAIM}


def coverage_table(view: View) -> list[tuple[str, ...]]:
    """The header, a row for each chapter, and one for the whole."""
    names, total = plain_chapter_names(view.catalogue), coverage(view.entries.values())
    columns = [figure for figure in _COLUMNS if total[figure] or figure not in _HIDDEN_IF_EMPTY]

    def row(name: str, counts: Coverage) -> tuple[str, ...]:
        percent = counts.total.rounded if counts.total.whole else "-"
        return (name, str(counts.total), percent, *(str(counts[x] or "-") for x in columns))

    return [
        ("Chapter", "Covered", "", *(_COLUMNS[figure] for figure in columns)),
        *(row(names[chapter], counts) for chapter, counts in coverage_by_chapter(view).items()),
        row("Total", total),
    ]


def coverage_summary(view: View) -> list[str]:
    counts = coverage(view.entries.values())
    lines = [f"{headline(counts.results, 'result')}."]
    if counts.definitions[Figure.COUNTED]:
        lines.append(f"{headline(counts.definitions, 'definition')}.")
    lines.append(
        f"Coverage {counts.total.rounded}: {counts.total} results and definitions;"
        f" {counts[Figure.EXCUSED]} excused."
    )
    if waiting := counts[Figure.AWAITING]:
        lines.append(f"No current result for {counted(waiting, 'statement')}: run 'harness run'.")
    return lines


def headline(counts: Counter[Figure], noun: str, rest: Iterable[Figure] = REMAINDER) -> str:
    classes = ", ".join(f"{counts[figure]:,} {figure}" for figure in HEADLINE)
    others = (f"; {counts[figure]:,} {REMAINDER[figure]}" for figure in rest if counts[figure])
    return f"{counted(counts[Figure.COUNTED], noun)}: {classes}{''.join(others)}"
