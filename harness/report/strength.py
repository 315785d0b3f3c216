"""What `harness mutate` found, in plain lines."""

from collections.abc import Iterable, Iterator

from harness.language.printer import show_point
from harness.mutation.results import CheckStrength, DefinitionStrength, MutantResult, Mutation
from harness.report.coverage import Share
from harness.report.evidence import field, listed
from harness.report.text import counted

# A witness that holds matrices would bury the finding; it is in mutation.json and on the site.
MAX_POINT = 100


def caught(mutants: Iterable[MutantResult]) -> Share:
    fates = [mutant.caught_by is not None for mutant in mutants]
    return Share(sum(fates), len(fates))


def score(mutation: Mutation) -> Share:
    claims = [mutant for check in _checks(mutation) for mutant in check.mutants]
    return caught([*claims, *(mutant for d in mutation.definitions for mutant in d.mutants)])


def summary(mutation: Mutation) -> Iterator[str]:
    checks = _checks(mutation)
    for title, group in (("Claim", checks), ("Definition", mutation.definitions)):
        share = caught(mutant for measured in group for mutant in measured.mutants)
        crashed = sum(len(measured.crashed) for measured in group)
        aside = f"; {crashed:,} more crashed" if crashed else ""
        if group:
            yield f"{title} mutants caught: {share} ({share.rounded}){aside}."
    hypotheses = [hypothesis for check in checks for hypothesis in check.hypotheses]
    yield f"Hypotheses shown to be needed: {sum(h.needed for h in hypotheses)}/{len(hypotheses)}."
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
            else "no counterexample without it"
        )
        yield field("hypothesis", f"{hypothesis.hypothesis}: {found}")
    for bound in check.bounds:
        ratio = f"largest ratio {bound.ratio:.3g}{_at(bound.at)}"
        yield field("bound", f"{bound.relation}\n{bound.summary} ({ratio})")


def definition_lines(definition: DefinitionStrength) -> Iterator[str]:
    unused = "" if definition.users else "; no green check uses it"
    yield field("definition", f"{definition.name}: {caught(definition.mutants)} caught{unused}")
    yield from _survivors(definition.mutants if definition.users else [])


def _checks(mutation: Mutation) -> list[CheckStrength]:
    return [check for statement in mutation.statements for check in statement.checks]


def _survivors(mutants: Iterable[MutantResult]) -> Iterator[str]:
    for mutant in mutants:
        if not mutant.caught_by:
            yield field("survived", mutant.change + (f"\n{mutant.reason}" if mutant.reason else ""))


def _at(values: dict[str, str] | None) -> str:
    text = show_point(values or {})
    return f", at {text}" if 0 < len(text) <= MAX_POINT else ""
