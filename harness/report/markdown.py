"""`reports/coverage.md`, which is also the job summary on GitHub."""

import re
from collections.abc import Iterable, Iterator, Sequence

from harness.language.printer import show_point
from harness.mutation.bounds import SHARP
from harness.mutation.results import Mutation
from harness.report import evidence, strength
from harness.report.coverage import Figure, figures_of
from harness.report.tables import coverage_summary, coverage_table
from harness.report.text import one_line
from harness.report.view import Entry, View

# Markup, HTML, maths, mentions, and what would make a bare address a link.
_ACTIVE = re.compile(r"[\\`*_\[\]<>|$&~#!@]|:(?=//)|(?<=www)\.")


def coverage_report(view: View) -> str:
    entries = list(view.entries.values())
    unchecked = [entry for entry in entries if not (entry.was_tried or entry.awaits_run)]
    mismatches = ((_label(entry), entry.disagreement) for entry in entries if entry.disagreement)
    missing = ((_label(entry), name) for entry in entries for name in entry.statement.undeclared)
    header, *chapters = coverage_table(view)
    lines = [
        "# Coverage",
        "",
        *(f"- {line}" for line in coverage_summary(view)),
        *table(header, chapters),
        *_section("Failures", ("Statement", "Status", "Where", "Evidence"), _failures(view)),
        *_section("Errata", ("Statement", "Fault", "Witness"), _errata(entries)),
        *_section("Thinly tested", ("Statement", "Searched"), _thin(entries)),
        *_section("The prose and the Lean disagree", ("Statement", "Evidence"), mismatches),
        *_section("Lean names not in the repository", ("Statement", "Name"), missing),
        *_section("Without a check", ("Statement", "Reason"), map(_excuse, unchecked)),
        *(_strength(view, view.mutation) if view.mutation else ()),
    ]
    return "\n".join(lines) + "\n"


def escape(text: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", one_line(text))


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    yield ""
    for row in (header, ["---"] * len(header), *rows):
        yield f"| {' | '.join(map(escape, row))} |"


def _section(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    rows = list(rows)
    return ["", f"## {title}", *table(header, rows)] if rows else []


def _label(entry: Entry) -> str:
    number = entry.statement.number
    return entry.statement.id + (f" ({number})" if number else "")


def _failures(view: View) -> Iterator[tuple[str, ...]]:
    for entry in view.failures:
        failed = [c for c in entry.result.checks if c.fails_run] if entry.result else []
        found = (show_point(c.witness) if c.witness else c.detail or c.method for c in failed)
        places = ", ".join(map(str, entry.failing_places))
        yield _label(entry), evidence.status(entry), places, "; ".join(found)


def _errata(entries: list[Entry]) -> Iterator[tuple[str, ...]]:
    for entry in entries:
        if known := [c for c in (entry.result.checks if entry.result else ()) if c.is_erratum]:
            found = (f"{c.verdict} at {show_point(c.witness or {})}" for c in known)
            faults = " ".join(check.known or "" for check in known)
            yield _label(entry), faults, "; ".join(text.removesuffix(" at ") for text in found)


def _thin(entries: list[Entry]) -> Iterator[tuple[str, ...]]:
    for entry in entries:
        if Figure.THIN in figures_of(entry) and entry.result and entry.result.shallowest:
            yield _label(entry), entry.result.shallowest.searched or ""


def _excuse(entry: Entry) -> tuple[str, ...]:
    cited = "only cited here" if entry.statement.is_excused else "none given"
    claimless = entry.makes_no_claim and "a definition in Lean, with no claim to check"
    return _label(entry), entry.why_unchecked or claimless or cited


def _strength(view: View, mutation: Mutation) -> list[str]:
    survivors = (
        (definition.name, mutant.change, mutant.reason or "none given")
        for definition in mutation.definitions
        for mutant in definition.mutants
        if not mutant.caught_by
    )
    bounds = (
        (statement.id, bound.relation, f"{bound.ratio:.3g}", bound.summary)
        for statement in mutation.statements
        for check in statement.checks
        for bound in check.bounds
        if bound.ratio < SHARP
    )
    return [
        *("", "## Strength of the checks", ""),
        *(f"- {escape(line)}" for line in strength.summary(view, mutation)),
        *_section("Surviving definition mutants", ("Definition", "Change", "Reason"), survivors),
        *_section("Slack bounds", ("Statement", "Bound", "Largest ratio", "Reading"), bounds),
    ]
