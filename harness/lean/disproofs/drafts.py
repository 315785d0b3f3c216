"""The text of one disproof."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from harness.lean.disproofs.folder import MARK
from harness.lean.disproofs.header import header_of
from harness.lean.disproofs.negation import Negation, unused_name
from harness.lean.disproofs.proofs import HOLE, Ask, Outline, with_distinct_names
from harness.lean.disproofs.tactics import closing_tactics, has_mathlib, needs_only_core
from harness.lean.disproofs.values import Helpers
from harness.lean_source.declarations import Theorem


@dataclass(frozen=True)
class Draft:
    text: str  # of the file
    audit: str  # the commands that follow it when Lean is asked


def draft_of(theorem: Theorem, witness: Mapping[str, str], ask: Ask) -> Draft:
    statement = theorem.elaborated()
    negation, is_core = Negation(theorem, statement), needs_only_core(statement)
    helpers = Helpers(partial(unused_name, theorem))
    try:
        term, has_same_names = with_distinct_names(statement.term)
        outline = Outline(ask, helpers).disproof(term, witness if has_same_names else None)
    except Exception:  # the tactics may manage alone, and the negation is of use in any case
        outline = HOLE
    header = header_of(theorem, is_core)
    mathlib = not is_core and (has_mathlib(theorem) or header.startswith("import Mathlib"))
    tactics = closing_tactics(theorem, statement, helpers, mathlib)
    steps = ["first"] if outline == HOLE else [f"refine {outline}", "all_goals first"]
    proof = "\n  ".join([":= by", *steps, *(f"  | {each}" for each in tactics)])
    parts = [
        f"{MARK}\n{header}".strip(),
        *helpers.definitions.values(),
        f"set_option autoImplicit false in\n{negation.declaration} {proof}",
        f"#print axioms {negation.name}\n",
    ]
    return Draft("\n\n".join(parts), negation.audit)
