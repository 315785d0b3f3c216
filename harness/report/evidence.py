"""A statement's evidence in plain lines, for the terminal, JUnit and CI annotations."""

from collections import Counter
from collections.abc import Iterator

from harness.catalogue.model import Statement
from harness.language.printer import show_point
from harness.language.verdicts import Verdict
from harness.report.commands import rerun_command, statement_command
from harness.report.sources import check_summary
from harness.report.text import counted
from harness.report.view import Entry, View
from harness.search.outcome import Outcome

# Past this many, a list of ids says less than its length does.
MAX_LISTED = 8


def status(entry: Entry) -> str:
    """The verdict, with whatever keeps it from standing alone."""
    if entry.awaits_run:
        word = "out of date" if entry.out_of_date else "not run"
    elif entry.verdict is Verdict.UNCHECKED and entry.statement.is_excused:
        word = "excused"
    else:
        word = str(entry.verdict)
    return (
        word
        + ", thinly" * entry.is_thin
        + ", with an erratum" * entry.has_erratum
        + ", stale" * (entry.stale is not None)
    )


def name(view: View, statement: Statement) -> str:
    number = f" {statement.number}" if statement.number else ""
    title = f": {view.titles.of(statement)}" if statement.title else ""
    return f"{statement.id} ({statement.kind}{number}{title})"


def listed(ids: list[str], total: int | None = None) -> str:
    """`total` is given when `ids` holds only the first few."""
    rest = (total or len(ids)) - len(ids[:MAX_LISTED])
    return ", ".join(ids[:MAX_LISTED]) + (f" and {rest:,} more" if rest else "")


def tally(verdicts: Counter[Verdict]) -> str:
    return ", ".join(f"{verdicts[each]:,} {each}" for each in Verdict if verdicts[each])


def needed_by(view: View, id_: str) -> str:
    """The statements that use it directly, and how many more rest on it."""
    return listed(list(view.catalogue.children[id_]), view.descendant_counts[id_])


def field(label: str, text: str) -> str:
    return f"{label:<10} " + text.rstrip().replace("\n", "\n" + " " * 11)


def headline(outcome: Outcome) -> str:
    cases = f", {counted(outcome.cases, 'case')}" if outcome.cases else ""
    verdict = str(outcome.verdict) + ", thinly" * outcome.thin
    return verdict + f" ({outcome.method}{cases})" * bool(outcome.method)


def findings(outcome: Outcome) -> Iterator[str]:
    if outcome.witness:
        yield field("witness", show_point(outcome.witness))
    if outcome.relation:
        yield field("in" if outcome.verdict is Verdict.ILL_POSED else "fails", outcome.relation)
    if outcome.sides:
        yield field("left", outcome.sides[0])
        yield field("right", outcome.sides[1])
    if outcome.range:
        yield field("range", outcome.range)
    if outcome.searched:
        yield field("searched", outcome.searched)
    if outcome.detail:
        yield field("why", outcome.detail)
    yield from (field(label, sentence) for label, sentence in outcome.remarks)
    if outcome.observed:
        yield field("observed", show_point(outcome.observed))
    if outcome.reached:
        yield field("reached", ", ".join(f"{v} in {span}" for v, span in outcome.reached.items()))
    if outcome.skipped:
        yield field("skipped", "; ".join(f"{n:,} {why}" for why, n in outcome.skipped.items()))


def lean_lines(entry: Entry, name: str | None = None) -> Iterator[str]:
    """Its declarations, or the one of this name, each with our reading."""
    readings = {check.lean: check.reading for check in entry.derived}
    for declared in entry.statement.declared:
        if name in (None, declared.name):
            yield field("lean", f"{declared.location}\n{declared.text}")
            if reading := readings.get(declared.name):
                yield field("read as", reading)


def check_lines(entry: Entry, index: int, quotes_lean: bool = False) -> Iterator[str]:
    check = entry.statement.all_checks[index]
    result = entry.result.checks[index] if entry.result else None
    if quotes_lean and any(each.name == check.name for each in entry.statement.declared):
        yield from lean_lines(entry, check.name)
    else:
        yield field("check", f"{check.location}\n{check_summary(check)}")
    if check.scope:
        yield field("scope", check.scope)
    if check.known:
        yield field("known", check.known)
    if result:
        yield field("verdict", headline(result))
        yield from findings(result)


def failure_lines(view: View, entry: Entry) -> Iterator[str]:
    id_ = entry.statement.id
    for index, result in enumerate(entry.result.checks if entry.result else ()):
        if result.fails_run:
            yield from check_lines(entry, index, quotes_lean=True)
    yield from disagreement_lines(entry)
    yield from stale_lines(entry)
    if entry.result and entry.result.rests_on:
        yield field("rests on", f"failed {listed(entry.result.rests_on)}")
    if resting := needed_by(view, id_):
        yield field("needed by", resting)
    yield field("rerun", rerun_command(view, id_))


def erratum_lines(entry: Entry) -> Iterator[str]:
    for index, result in enumerate(entry.result.checks if entry.result else ()):
        if result.is_erratum:
            yield from check_lines(entry, index, quotes_lean=True)


def disagreement_lines(entry: Entry) -> Iterator[str]:
    if entry.disagreement:
        yield field("mismatch", f"The prose and the Lean disagree: {entry.disagreement}.")


def stale_lines(entry: Entry) -> Iterator[str]:
    if entry.stale is not None:
        yield field("stale", f"the text has changed since its checks were written\n{entry.stale}")
        yield field("accept", statement_command("accept", entry.statement.id))
