"""The one state that a statement is drawn in, and its progress in Lean."""

from collections.abc import Mapping
from dataclasses import dataclass

from harness.catalogue.model import Catalogue, Statement
from harness.report.view import Entry


@dataclass(frozen=True)
class Look:
    mark: str  # so that colour is never the only sign
    tone: str
    meaning: str


# The worst first.
STATES = {
    "refuted": Look("✗", "red", "A certified counterexample"),
    "ill-posed": Look("∅", "red", "Undefined at a point that meets the hypotheses"),
    "vacuous": Look("⊥", "red", "The hypotheses contradict one another"),
    "error": Look("!", "red", "A check crashed, or a known failure is gone"),
    "suspect": Look("?", "orange", "A violation that could not be certified"),
    "inconclusive": Look("~", "orange", "Too few cases counted"),
    "stale": Look("Δ", "orange", "The text has changed since its checks were accepted"),
    "erratum": Look("†", "violet", "A check is known to fail"),
    "out of date": Look("↻", "yellow", "Something has changed since the last run"),
    "not run": Look("…", "yellow", "It has checks, and they have not been run"),
    "unchecked": Look("○", "grey", "No check, or none that could be read and decided"),
    "excused": Look("–", "faint", "Only cited here, or it says why it cannot be checked"),
    "no claim": Look("≔", "faint", "A definition in Lean: checks are derived only from theorems"),
    "thinly tested": Look("◔", "yellow", "The search skipped most cases, or barely left the start"),
    "tested": Look("✓", "teal", "No counterexample in the cases tried"),
    "proved": Look("∎", "green", "True on the whole stated domain"),
}


def state_of(entry: Entry) -> str:
    """The verdict, unless something that a reader must know first stands in front of it."""
    if entry.result and entry.result.fails_run:
        return entry.verdict.value
    if entry.stale is not None:
        return "stale"
    if entry.has_erratum:
        return "erratum"
    if entry.awaits_run:
        return "out of date" if entry.out_of_date else "not run"
    if entry.statement.is_excused:
        return "excused"
    if entry.makes_no_claim:
        return "no claim"
    return "thinly tested" if entry.is_thin else entry.verdict.value


@dataclass(frozen=True)
class LeanState:
    """As in leanblueprint, where the statement gives the border and the proof gives the fill."""

    statement: str
    proof: str | None

    @property
    def is_formalized(self) -> bool:
        return self.statement == "in Mathlib" or self.proof in ("defined", "proved", "fully proved")


def lean_states(catalogue: Catalogue) -> dict[str, LeanState]:
    """Every statement's state, or nothing if the catalogue has no Lean marks."""
    statements = catalogue.statements
    if not any(map(_has_marks, statements.values())):
        return {}
    stated = _stated(catalogue)
    complete: set[str] = set()
    states = {}
    for s in statements.values():
        is_done = s.mathlibok or (s.leanok if s.is_definition else s.proof_leanok)
        if is_done and complete.issuperset(s.parents):
            complete.add(s.id)
        states[s.id] = LeanState(_statement_state(s, stated), _proof_state(s, stated, complete))
    return states


def sole_blockers(catalogue: Catalogue, states: Mapping[str, LeanState]) -> dict[str, str]:
    """For each that would be ready to state or prove if just one other were stated, that other."""
    stated = _stated(catalogue)
    blockers = {}
    for id_, state in states.items():
        s = catalogue.statements[id_]
        if state.is_formalized or s.notready or state.statement == "unknown":
            continue
        needs = s.uses if state.statement == "not stated" or not _has_proof(s) else s.parents
        if len(missing := set(needs) - stated) == 1:
            blockers[id_] = missing.pop()
    return blockers


def _stated(catalogue: Catalogue) -> set[str]:
    return {s.id for s in catalogue.statements.values() if s.leanok or s.mathlibok}


def _has_proof(s: Statement) -> bool:
    return s.proof_leanok is not None or bool(s.proof_uses)


def _has_marks(s: Statement) -> bool:
    return any(mark is not None for mark in (s.leanok, s.proof_leanok, s.mathlibok, s.notready))


def _statement_state(s: Statement, stated: set[str]) -> str:
    if s.mathlibok:
        return "in Mathlib"
    if s.leanok:
        return "stated"
    if s.notready:
        return "not ready"
    if not _has_marks(s):
        return "unknown"
    return "ready to state" if stated.issuperset(s.uses) else "not stated"


def _proof_state(s: Statement, stated: set[str], complete: set[str]) -> str | None:
    if s.is_definition:
        return "defined" if s.id in stated else None
    if s.proof_leanok:
        return "fully proved" if s.id in complete else "proved"
    can_state = _statement_state(s, stated) in ("in Mathlib", "stated", "ready to state")
    is_ready = _has_proof(s) and can_state and not s.notready and stated.issuperset(s.parents)
    return "ready to prove" if is_ready else None
