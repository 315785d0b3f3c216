"""Counting coverage."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from harness.language.verdicts import Verdict
from harness.report.view import Entry, View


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
    """Excused statements are left out of the shares and of `verdicts`."""

    total: Share
    definitions: Share
    results: Share
    whole: int  # covered, by a check of the whole statement
    scoped: int  # covered, by scoped checks only
    failed: int
    errata: int
    excused: int
    verdicts: Counter[Verdict]


def coverage(entries: Iterable[Entry]) -> Coverage:
    entries = list(entries)
    counted = [entry for entry in entries if not entry.statement.is_excused]
    total = _share(counted)
    scoped = sum(entry.is_covered and entry.is_scoped for entry in counted)
    return Coverage(
        total=total,
        definitions=_share([entry for entry in counted if entry.statement.is_definition]),
        results=_share([entry for entry in counted if not entry.statement.is_definition]),
        whole=total.part - scoped,
        scoped=scoped,
        failed=sum(entry.fails_run for entry in entries),
        errata=sum(entry.has_erratum for entry in entries),
        excused=len(entries) - len(counted),
        verdicts=Counter(entry.verdict for entry in counted),
    )


def coverage_by_chapter(view: View) -> dict[str, Coverage]:
    return {
        chapter: coverage(view.entries[statement.id] for statement in statements)
        for chapter, statements in view.catalogue.chapters.items()
    }


def _share(entries: list[Entry]) -> Share:
    return Share(sum(entry.is_covered for entry in entries), len(entries))
