"""What the page knows of every statement before it loads any details.

A key that ends in `Html` holds markup made by the typesetter. Every other string is text.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from harness.catalogue.graph import descendant_counts
from harness.mutation.results import MutantResult
from harness.report.chapters import plain_chapter_names
from harness.report.coverage import (
    HEADLINE,
    REMAINDER,
    Share,
    coverage,
    coverage_by_chapter,
    figures_of,
)
from harness.report.graphs.states import STATES, lean_states, sole_blockers, state_of
from harness.report.site.details import BATCH
from harness.report.site.files import ASSETS
from harness.report.site.latex.text import Typesetter
from harness.report.strength import shortfall, spare_hypotheses
from harness.report.view import Entry, View
from harness.runner.results import CheckResult


def summary(
    view: View, entries: Sequence[Entry], typesetter: Typesetter, details: Sequence[str]
) -> tuple[dict[str, Any], list[str]]:
    """The data, with statements in the order of `entries`, and the warnings about titles."""
    catalogue = view.catalogue
    places = {entry.statement.id: place for place, entry in enumerate(entries)}
    ranks = {id_: rank for rank, id_ in enumerate(catalogue.statements)}
    chapters = {name: place for place, name in enumerate(catalogue.chapters)}
    dependents, lean = descendant_counts(catalogue), lean_states(catalogue)
    blockers, plain_names = sole_blockers(catalogue, lean), plain_chapter_names(catalogue)
    statements = []
    for entry in entries:
        s = entry.statement
        record = _statement(entry, places, typesetter)
        record |= {"chapter": chapters[s.chapter], "rank": ranks[s.id], "load": dependents[s.id]}
        if lean:
            record["lean"] = vars(lean[s.id]) | {"formalized": lean[s.id].is_formalized}
        if s.id in blockers:
            record["blocker"] = places[blockers[s.id]]
        statements.append(record)
    data = {
        "project": catalogue.root.resolve().name,
        "seed": str(view.seed),
        "budget": view.budget,
        "hasRun": any(entry.result or entry.out_of_date for entry in entries),
        "states": {name: vars(look) for name, look in STATES.items()},
        "coverage": _share(coverage(entries).total),
        "headline": HEADLINE,
        "remainder": REMAINDER,
        "formalized": _share(Share(sum(s.is_formalized for s in lean.values()), len(lean))),
        "chapters": [
            {
                "name": name,
                "plainName": plain_names[name],
                "nameHtml": typesetter.title(name, catalogue.chapters[name][0]),
                "coverage": _share(figures.total),
            }
            for name, figures in coverage_by_chapter(view).items()
        ],
        "statements": statements,
        "definitions": view.mutation
        and [
            {"name": definition.name, "statement": definition.statement}
            | _catches(definition.mutants)
            | {"survivors": [vars(m) for m in definition.mutants if not m.caught_by]}
            for definition in view.mutation.definitions
        ],
        "shortfall": view.mutation and shortfall(view, view.mutation),
        "details": {"batch": BATCH, "files": [f"{ASSETS}/{name}" for name in details]},
    }
    return data, typesetter.take_warnings()


def _statement(entry: Entry, places: Mapping[str, int], typesetter: Typesetter) -> dict[str, Any]:
    s = entry.statement
    checks = entry.result.checks if entry.result else []
    optional = {
        "number": s.number,
        "title": s.title,
        "titleHtml": s.title and typesetter.title(s.title, s),
        "names": s.aliases + s.lean,
        "tags": s.tags,
        "uses": [places[id_] for id_ in s.uses],
        "proofUses": [places[id_] for id_ in s.proof_uses],
        "inferred": [places[id_] for id_ in s.inferred],
        "disagreement": entry.disagreement,
        "undeclared": s.undeclared,
        "cases": entry.result and entry.result.cases,
        "fails": entry.fails_run,
        "broken": entry.fails_run or entry.verdict.is_failure,  # an erratum with no repair too
        "failure": _trouble([c for c in checks if c.fails_run], entry, typesetter),
        "erratum": _trouble([c for c in checks if c.is_erratum], entry, typesetter),
        "scoped": entry.is_scoped,
        "thin": entry.is_thin,
        "strength": _strength(entry),
    }
    always = {"id": s.id, "kind": s.kind, "text": s.statement, "verdict": entry.verdict}
    standing = {"state": state_of(entry), "figures": figures_of(entry)}
    return {**always, **standing, **{k: v for k, v in optional.items() if v}}


def _trouble(
    checks: Sequence[CheckResult], entry: Entry, typesetter: Typesetter
) -> dict[str, Any] | None:
    """Enough of the worst of these checks to list the statement as a failure or an erratum."""
    if not checks:
        return None
    worst = min(checks, key=lambda check: check.verdict.strength)
    known = worst.known if worst.is_erratum else None
    return {
        "knownHtml": known and typesetter.remark(known, entry.statement),
        "relation": worst.relation,
        "detail": worst.detail,
        "witness": list((worst.witness or {}).items()),
    }


def _strength(entry: Entry) -> dict[str, Any] | None:
    if not (entry.strength and entry.strength.checks):
        return None
    checks = entry.strength.checks
    return _catches([mutant for check in checks for mutant in check.mutants]) | {
        "toothless": sum(check.is_toothless for check in checks),
        "spare": spare_hypotheses(entry.statement, entry.strength),
        "bounds": [(b.relation, b.summary) for check in checks for b in check.bounds],
    }


def _catches(mutants: Sequence[MutantResult]) -> dict[str, Any]:
    return {"caught": sum(bool(mutant.caught_by) for mutant in mutants), "mutants": len(mutants)}


def _share(share: Share) -> dict[str, Any]:
    return vars(share) | {"rounded": share.rounded}
