"""The report that ends a run, and `harness show`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from textwrap import indent

import click

from harness.language.printer import show_definition
from harness.language.verdicts import Verdict
from harness.mutation.results import Mutation
from harness.report import evidence, strength
from harness.report.commands import rerun_command
from harness.report.evidence import field, listed, needed_by
from harness.report.tables import HEADER, coverage_rows, coverage_summary
from harness.report.text import counted, one_line, plain
from harness.report.view import Entry, View
from harness.runner.results import CheckResult
from harness.search.outcome import Outcome

MAX_CHAPTER_WIDTH = 44
MAX_REASONS = 5
# Up to this many statements, each gets a line.
FEW = 20


def print_run(view: View, ids: Iterable[str]) -> None:
    entries = [view.entries[id_] for id_ in ids]
    failures = [entry for entry in entries if entry.fails_run]
    for entry in failures:
        click.echo()
        _print_heading(view, entry)
        print_lines(evidence.failure_lines(view, entry))
    if len(entries) <= FEW:
        _print_errata(view, entries)
    _print_tested([entry for entry in entries if not entry.fails_run])
    if errata := [entry.statement.id for entry in entries if entry.has_erratum]:
        click.echo()
        click.secho(one_line(f"Known errata: {listed(errata)}."), fg="yellow")
    if mismatched := [entry.statement.id for entry in entries if entry.disagreement]:
        click.secho(
            one_line(f"The prose and the Lean disagree: {listed(mismatched)}."), fg="yellow"
        )
    if failures:
        failed = listed([entry.statement.id for entry in failures])
        heading = f"{counted(len(failures), 'statement')} failed: {failed}."
        click.secho(f"\n{one_line(heading)}", fg="red", bold=True)
    _print_derived([check for entry in entries for check in entry.derived])
    print_coverage(view)


def _print_errata(view: View, entries: list[Entry]) -> None:
    for entry in (entry for entry in entries if entry.has_erratum):
        click.echo()
        _print_heading(view, entry)
        print_lines(evidence.erratum_lines(entry))


def _print_tested(entries: list[Entry]) -> None:
    """Each of a few statements, or else the first of those that were searched thinly."""
    chosen = entries if len(entries) <= FEW else [entry for entry in entries if entry.is_thin]
    checks = ((entry, entry.result and entry.result.shallowest) for entry in chosen)
    lines = [(entry, check) for entry, check in checks if check and check.searched]
    if lines:
        click.echo()
    for entry, check in lines[:FEW]:
        line = one_line(f"{entry.statement.id}: tested, {check.searched}")
        click.secho(line, fg="yellow" if check.thin else None)
    if rest := [entry.statement.id for entry, _ in lines[FEW:]]:
        click.secho(one_line(f"Also tested thinly: {listed(rest)}."), fg="yellow")


def _print_derived(checks: list[CheckResult]) -> None:
    if not checks:
        return
    tally = evidence.tally(Counter(check.verdict for check in checks))
    click.echo(f"\nDerived from {counted(len(checks), 'Lean theorem')}: {tally}.")
    reasons = Counter(x.detail or "" for x in checks if x.verdict is Verdict.UNCHECKED)
    for reason, number in reasons.most_common(MAX_REASONS):
        click.echo(f"{number:>7,} unchecked: {one_line(reason)}")


def print_coverage(view: View) -> None:
    rows = [HEADER, *((one_line(r[0])[:MAX_CHAPTER_WIDTH], *r[1:]) for r in coverage_rows(view))]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    click.echo()
    for row in rows:
        numbers = (cell.rjust(width) for cell, width in zip(row[1:], widths[1:], strict=True))
        line = "  ".join([row[0].ljust(widths[0]), *numbers])
        click.secho(line, bold=row is rows[0] or row is rows[-1])
    click.echo("\n".join(coverage_summary(view)))


def print_statement(view: View, entry: Entry) -> None:
    statement = entry.statement
    _print_heading(view, entry)
    print_lines(["", statement.statement, "", *evidence.lean_lines(entry), *_facts(view, entry)])
    print_lines([*evidence.disagreement_lines(entry), *evidence.stale_lines(entry)])
    for index in range(len(statement.all_checks)):
        print_lines(["", *evidence.check_lines(entry, index)])
        for measured in entry.strength.checks if entry.strength else ():
            if measured.index == index:
                print_lines(strength.check_lines(measured))
    for definition in view.mutation.definitions if view.mutation else ():
        if definition.statement == statement.id:
            print_lines(["", *strength.definition_lines(definition)])
    if statement.all_checks:
        print_lines(["", field("rerun", rerun_command(view, statement.id))])


def print_mutation(mutation: Mutation, in_detail: bool) -> None:
    """Every check if `in_detail`; otherwise only what needs attention."""
    for statement in mutation.statements:
        for check in statement.checks:
            if in_detail or check.is_toothless:
                click.secho(one_line(f"{statement.id}, check {check.index + 1}"), bold=True)
                print_lines(strength.check_lines(check))
    for definition in mutation.definitions:
        if any(not (mutant.caught_by or mutant.reason) for mutant in definition.mutants):
            print_lines(strength.definition_lines(definition))
    click.echo(plain("\n".join(["", *strength.summary(mutation)])))


def print_outcome(outcome: Outcome) -> None:
    click.secho(
        plain(evidence.headline(outcome)), fg=colour(outcome.verdict, outcome.thin), bold=True
    )
    print_lines(evidence.findings(outcome))


def print_lines(lines: Iterable[str]) -> None:
    if text := "\n".join(lines):
        click.echo(plain(indent(text, "  ")))


def colour(verdict: Verdict, is_thin: bool = False) -> str:
    return (
        "red" if verdict.is_failure else "green" if verdict.is_green and not is_thin else "yellow"
    )


def _print_heading(view: View, entry: Entry) -> None:
    shade = (
        "red"
        if entry.fails_run
        else "yellow"
        if entry.has_erratum
        else colour(entry.verdict, entry.is_thin)
    )
    click.secho(evidence.status(entry), fg=shade, bold=True, nl=False)
    click.echo(f"  {one_line(evidence.name(view, entry.statement))}")


def _facts(view: View, entry: Entry) -> Iterator[str]:
    statement = entry.statement
    told = {*(each.name for each in statement.declared), *statement.undeclared}

    def edges(ids: Iterable[str]) -> str:
        return ", ".join(id_ + " (inferred)" * (id_ in statement.inferred) for id_ in ids)

    facts = {
        "at": str(statement.location),
        "source": statement.source,
        "tags": ", ".join(statement.tags),
        "lean": ", ".join(name for name in statement.lean if name not in told),
        "missing": "\n".join(
            f"{x} is not declared in this repository" for x in statement.undeclared
        ),
        "note": statement.note,
        "unchecked": statement.unchecked,
        "uses": edges(statement.uses),
        "proof uses": edges(statement.proof_uses),
        "needed by": needed_by(view, statement.id),
        "rests on": entry.result and entry.result.rests_on and listed(entry.result.rests_on),
        "defines": "\n".join(map(show_definition, statement.definitions)),
    }
    return (field(label, text) for label, text in facts.items() if text)
