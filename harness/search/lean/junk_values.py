"""Checking a claim whose series, integrals or derivatives may not exist.

The engines stop at the first such point. There Mathlib's 0 is put in, and the search goes on.
"""

from dataclasses import replace

from harness.language.claim import Point
from harness.language.tree import Binder, Compare, Logic
from harness.language.verdicts import Verdict
from harness.lean_source.lowering.reading import Reading, lowered
from harness.lean_source.statements import Statement
from harness.rigorous.point.certify import Status, certify
from harness.rigorous.verdict import on_witness, read_point
from harness.search.inline.stages import check_claim
from harness.search.outcome import Effort, Outcome

_MOST_POINTS = 3


def checked(statement: Statement, reading: Reading, effort: Effort) -> tuple[Reading, Outcome]:
    """The outcome, and the reading that it is about."""
    claim, outcome = reading.claim, check_claim(reading.claim, effort)
    for _ in range(_MOST_POINTS):
        if outcome.verdict is not Verdict.ILL_POSED:
            break
        point = read_point(witness := outcome.witness or {})
        absent = frozenset(each for each in reading.limits if _is_absent(each, reading, point))
        total = lowered(statement, absent=absent)
        if not (absent and total.claim.variables.keys() <= witness.keys()):
            break
        if not claim.variables:
            return total, check_claim(total.claim, effort)
        ruling, found = on_witness(total.claim, witness)
        if ruling and ruling.verdict is Verdict.REFUTED:
            return total, outcome.ruled(ruling)
        if not (claim.is_scalar and found.status in (Status.HOLDS, Status.EXCLUDED)):
            break
        elsewhere = Logic(
            "or", tuple(Compare("!=", claim.variable(x), point[x]) for x in claim.variables)
        )
        claim = replace(claim, assumptions=(elsewhere, *claim.assumptions)).expanded()
        if not (later := check_claim(claim, replace(effort, prove=False))).verdict.is_violation:
            break  # other such points may have gone unnoticed
        outcome = later
    return reading, outcome


def _is_absent(limit: Binder, reading: Reading, point: Point) -> bool:
    if not limit.free <= reading.claim.variables.keys():
        return False
    exists = replace(reading.claim, assumptions=(), relations=(Compare("==", limit, limit),))
    return certify(exists.expanded(), point).status is Status.UNDEFINED
