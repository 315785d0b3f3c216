"""What `harness mutate` found, in plain lines."""

import re
from collections.abc import Iterable, Iterator

from harness.catalogue.model import Statement
from harness.language.printer import show_point
from harness.mutation.results import (
    CheckStrength,
    DefinitionStrength,
    MutantResult,
    Mutation,
    StatementStrength,
)
from harness.report.coverage import Share
from harness.report.evidence import field, listed
from harness.report.text import counted
from harness.report.view import Entry, View

# A witness that holds matrices would bury the finding; it is in mutation.json and on the site.
MAX_POINT = 100


def caught(mutants: Iterable[MutantResult]) -> Share:
    fates = [mutant.caught_by is not None for mutant in mutants]
    return Share(sum(fates), len(fates))


def score(mutation: Mutation) -> Share:
    claims = [mutant for check in _checks(mutation) for mutant in check.mutants]
    return caught([*claims, *(mutant for d in mutation.definitions for mutant in d.mutants)])


def shortfall(view: View, mutation: Mutation) -> str | None:
    """What the figures cover, unless that is the whole project."""
    checks = Share(len(_checks(mutation)), sum(map(_mutable_checks, view.entries.values())))
    definitions = Share(len(mutation.definitions), mutation.definitions_in_all)
    if checks.part >= checks.whole and definitions.part >= definitions.whole:
        return None
    shares = {"check": checks, "definition": definitions}
    parts = (f"{x.part:,} of {counted(x.whole, noun)}" for noun, x in shares.items() if x.whole)
    return f"These figures cover only {' and '.join(parts)}."


def spare_hypotheses(statement: Statement, measured: StatementStrength) -> list[str]:
    """Those that no check needs. A scoped check's own describe its model, so they are left out."""
    needed = {h.hypothesis for check in measured.checks for h in check.hypotheses if h.needed}
    tried: dict[str, set[int]] = {}
    for check in measured.checks:
        own = [h.hypothesis for h in check.hypotheses]
        # What another check needs of the same variables may be this hypothesis in other words.
        elsewhere = {word for other in needed.difference(own) for word in _names(other)}
        for name in own if not statement.checks[check.index].scope else ():
            if name not in needed and own.count(name) == 1 and elsewhere.isdisjoint(_names(name)):
                tried.setdefault(name, set()).add(check.index + 1)
    # Another check may need the same hypothesis of a variable with another name.
    return [
        name
        if len(places) == len(statement.checks)
        else f"{name} (check {', '.join(map(str, sorted(places)))} of {len(statement.checks)})"
        for name, places in tried.items()
    ]


def summary(view: View, mutation: Mutation) -> Iterator[str]:
    if partial := shortfall(view, mutation):
        yield f"{partial} For the project's, run 'harness mutate' with no id."
    checks = _checks(mutation)
    for title, group in (("Claim", checks), ("Definition", mutation.definitions)):
        share = caught(mutant for measured in group for mutant in measured.mutants)
        crashed = sum(len(measured.crashed) for measured in group)
        aside = f"; {crashed:,} more crashed" if crashed else ""
        if group:
            yield f"{title} mutants caught: {share} ({share.rounded}){aside}."
    hypotheses = [hypothesis for check in checks for hypothesis in check.hypotheses]
    needed = Share(sum(hypothesis.needed for hypothesis in hypotheses), len(hypotheses))
    yield f"Hypotheses shown to be needed, dropping one at a time from each check: {needed}."
    spare = [
        f"{hypothesis} in {s.id}"
        for s in mutation.statements
        for hypothesis in spare_hypotheses(view.entries[s.id].statement, s)
    ]
    yield f"Hypotheses that may be spare: {listed(spare) or 'none'}."
    toothless = [s.id for s in mutation.statements for check in s.checks if check.is_toothless]
    names = f": {listed(toothless)}" if toothless else ""
    yield f"Toothless: {len(toothless)} of {counted(len(checks), 'check')}{names}."


def check_lines(check: CheckStrength) -> Iterator[str]:
    yield field("mutants", f"{caught(check.mutants)} caught" + ": toothless" * check.is_toothless)
    yield from _survivors(check.mutants)
    for hypothesis in check.hypotheses:
        found = (
            "needed" + _at(hypothesis.witness)
            if hypothesis.needed
            else "no counterexample without it, in this check"
        )
        yield field("hypothesis", f"{hypothesis.hypothesis}: {found}")
    for bound in check.bounds:
        ratio = f"largest ratio {bound.ratio:.3g}{_at(bound.at)}"
        yield field("bound", f"{bound.relation}\n{bound.summary} ({ratio})")


def definition_lines(definition: DefinitionStrength) -> Iterator[str]:
    unused = "" if definition.users else "; no green check uses it"
    yield field("definition", f"{definition.name}: {caught(definition.mutants)} caught{unused}")
    yield from _survivors(definition.mutants if definition.users else [])


def _names(hypothesis: str) -> list[str]:
    return re.findall(r"[^\W\d]\w*", hypothesis)


def _checks(mutation: Mutation) -> list[CheckStrength]:
    return [check for statement in mutation.statements for check in statement.checks]


def _mutable_checks(entry: Entry) -> int:
    """The written checks that are green, or may turn out so."""
    if entry.result:
        return sum(check.verdict.is_green for check in entry.written)
    return sum(check.known is None for check in entry.statement.checks)


def _survivors(mutants: Iterable[MutantResult]) -> Iterator[str]:
    for mutant in mutants:
        if not mutant.caught_by:
            yield field("survived", mutant.change + (f"\n{mutant.reason}" if mutant.reason else ""))


def _at(values: dict[str, str] | None) -> str:
    text = show_point(values or {})
    return f", at {text}" if 0 < len(text) <= MAX_POINT else ""
