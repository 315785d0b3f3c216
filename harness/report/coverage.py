"""The figures of every report. Each is a number of statements, which the site can list."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from harness.language.verdicts import Verdict
from harness.report.view import Entry, View


class Figure(StrEnum):
    """One that shares its name with a state counts every statement that is drawn in that state."""

    COUNTED = "counted"
    COVERED = "covered"
    PROVED = "proved"  # a scoped check never is
    # The rest of what is covered, by the depth of the search.
    TESTED = "tested"
    THIN = "thinly tested"
    # The same again, by how much of the statement its checks reach.
    CHECKED_WHOLE = "checked whole"
    ON_A_MODEL = "checked on a model"
    # What is neither covered nor failing.
    KNOWN_TO_FAIL = "known to fail"
    UNCHECKED = "unchecked"
    NO_CLAIM = "no claim"
    # Only these count a statement that is excused.
    FAILED = "failed"
    AWAITING = "awaiting a run"
    ERRATUM = "erratum"
    EXCUSED = "excused"


# The figures that every report leads with.
HEADLINE = (Figure.PROVED, Figure.CHECKED_WHOLE, Figure.ON_A_MODEL)
# Those that follow unless they are zero, and their words there.
REMAINDER = {
    Figure.THIN: "of those checked only thinly",
    Figure.FAILED: "failed",
    Figure.KNOWN_TO_FAIL: "known to fail",
    Figure.AWAITING: "awaiting a run",
    Figure.UNCHECKED: "unchecked",
    Figure.NO_CLAIM: "in Lean, with no claim to check",
}


def figures_of(entry: Entry) -> list[Figure]:
    is_counted = not entry.statement.is_excused
    is_covered = is_counted and entry.is_covered
    is_proved = is_covered and entry.verdict is Verdict.PROVED
    is_tested = is_covered and not is_proved
    is_open = is_counted and not (is_covered or entry.fails_run or entry.awaits_run)
    applies = {
        Figure.COUNTED: is_counted,
        Figure.COVERED: is_covered,
        Figure.PROVED: is_proved,
        Figure.TESTED: is_tested and not entry.is_thin,
        Figure.THIN: is_tested and entry.is_thin,
        Figure.CHECKED_WHOLE: is_tested and not entry.is_scoped,
        Figure.ON_A_MODEL: is_tested and entry.is_scoped,
        Figure.KNOWN_TO_FAIL: is_open and entry.has_erratum,
        Figure.UNCHECKED: is_open and not (entry.has_erratum or entry.makes_no_claim),
        Figure.NO_CLAIM: is_open and entry.makes_no_claim,
        Figure.FAILED: entry.fails_run,
        Figure.AWAITING: entry.awaits_run,
        Figure.ERRATUM: entry.has_erratum,
        Figure.EXCUSED: not is_counted,
    }
    return [figure for figure, is_so in applies.items() if is_so]


@dataclass(frozen=True)
class Share:
    part: int
    whole: int

    @property
    def percent(self) -> float:
        return 100 * self.part / self.whole if self.whole else 0.0

    @property
    def rounded(self) -> str:
        """A percentage that reads 0% or 100% only when it is exactly that."""
        nearest = round(self.percent)
        return f"{min(max(nearest, 1), 99) if 0 < self.part < self.whole else nearest}%"

    def __str__(self) -> str:
        return f"{self.part}/{self.whole}"


@dataclass(frozen=True, kw_only=True)
class Coverage:
    results: Counter[Figure]
    definitions: Counter[Figure]
    excused: Counter[Figure]  # of either kind

    def __getitem__(self, figure: Figure) -> int:
        return self.results[figure] + self.definitions[figure] + self.excused[figure]

    @property
    def total(self) -> Share:
        return Share(self[Figure.COVERED], self[Figure.COUNTED])


def coverage(entries: Iterable[Entry]) -> Coverage:
    counts = Coverage(results=Counter(), definitions=Counter(), excused=Counter())
    for entry in entries:
        kind = counts.definitions if entry.statement.is_definition else counts.results
        (counts.excused if entry.statement.is_excused else kind).update(figures_of(entry))
    return counts


def coverage_by_chapter(view: View) -> dict[str, Coverage]:
    return {
        chapter: coverage(view.entries[statement.id] for statement in statements)
        for chapter, statements in view.catalogue.chapters.items()
    }
