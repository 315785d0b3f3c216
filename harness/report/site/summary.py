"""What the page knows of every statement before it loads any details.

A key that ends in `Html` holds markup made by the typesetter. Every other string is text.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from harness.catalogue.graph import descendant_counts
from harness.mutation.results import MutantResult
from harness.report.coverage import Coverage, Share, coverage, coverage_by_chapter
from harness.report.graphs.states import STATES, lean_states, state_of
from harness.report.site.details import BATCH
from harness.report.site.files import ASSETS
from harness.report.site.latex.text import Typesetter
from harness.report.view import Entry, View


def summary(
    view: View, entries: Sequence[Entry], typesetter: Typesetter, details: Sequence[str]
) -> tuple[dict[str, Any], list[str]]:
    """The data, with statements in the order of `entries`, and the warnings about titles."""
    catalogue = view.catalogue
    places = {entry.statement.id: place for place, entry in enumerate(entries)}
    ranks = {id_: rank for rank, id_ in enumerate(catalogue.statements)}
    chapters = {name: place for place, name in enumerate(catalogue.chapters)}
    dependents, lean = descendant_counts(catalogue), lean_states(catalogue)
    statements = []
    for entry in entries:
        s = entry.statement
        record = _statement(entry, places, typesetter)
        record |= {"chapter": chapters[s.chapter], "rank": ranks[s.id], "load": dependents[s.id]}
        if lean:
            record["lean"] = vars(lean[s.id]) | {"formalized": lean[s.id].is_formalized}
        statements.append(record)
    data = {
        "project": catalogue.root.resolve().name,
        "seed": str(view.seed),
        "budget": view.budget,
        "hasRun": any(entry.result or entry.out_of_date for entry in entries),
        "states": {name: vars(look) for name, look in STATES.items()},
        "coverage": _coverage(coverage(entries)),
        "formalized": _share(Share(sum(s.is_formalized for s in lean.values()), len(lean))),
        "chapters": [
            {
                "name": name,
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
        "details": {"batch": BATCH, "files": [f"{ASSETS}/{name}" for name in details]},
    }
    return data, typesetter.take_warnings()


def _statement(entry: Entry, places: Mapping[str, int], typesetter: Typesetter) -> dict[str, Any]:
    s = entry.statement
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
        "erratum": entry.has_erratum,
        "covered": entry.is_covered,
        "scoped": entry.is_scoped,
        "thin": entry.is_thin,
        "excused": s.is_excused,
        "headline": _headline(entry, typesetter),
        "strength": _strength(entry),
    }
    always = {"id": s.id, "kind": s.kind, "text": s.statement, "verdict": entry.verdict}
    return always | {"state": state_of(entry)} | {k: v for k, v in optional.items() if v}


def _headline(entry: Entry, typesetter: Typesetter) -> dict[str, Any] | None:
    """Enough of the worst check to list the statement as a failure or an erratum."""
    checks = entry.result.checks if entry.result else []
    notable = [check for check in checks if check.verdict.is_failure]
    if not notable:
        return None
    worst = min(notable, key=lambda check: (not check.fails_run, check.verdict.strength))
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
    # The bounds of a scoped check describe its model, not its statement.
    whole = [check for check in checks if not entry.statement.checks[check.index].scope]
    spare = (h.hypothesis for check in whole for h in check.hypotheses if not h.needed)
    return _catches([mutant for check in checks for mutant in check.mutants]) | {
        "toothless": sum(check.is_toothless for check in checks),
        "spare": list(dict.fromkeys(spare)),
        "bounds": [(b.relation, b.summary) for check in checks for b in check.bounds],
    }


def _catches(mutants: Sequence[MutantResult]) -> dict[str, Any]:
    return {"caught": sum(bool(mutant.caught_by) for mutant in mutants), "mutants": len(mutants)}


def _coverage(figures: Coverage) -> dict[str, Any]:
    return {k: _share(v) if isinstance(v, Share) else v for k, v in vars(figures).items()}


def _share(share: Share) -> dict[str, Any]:
    return vars(share) | {"rounded": share.rounded}
