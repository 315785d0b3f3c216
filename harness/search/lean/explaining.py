"""Why a statement fails, what would repair it, and where it holds only by a convention.

A convention is to blame if the witness no longer fails when that one place is read as on paper.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from harness.language.claim import Claim
from harness.language.printer import show_point
from harness.language.tree import Compare, Condition, Expr, Number, all_of, number
from harness.language.types import Sort
from harness.lean_source.lowering.arithmetic import ROUNDED
from harness.lean_source.lowering.context import Convention
from harness.lean_source.lowering.reading import Reading, lowered
from harness.lean_source.source import Unreadable
from harness.lean_source.statements import Statement
from harness.rigorous.point.certify import Status, certify
from harness.rigorous.verdict import read_point
from harness.search.inline.stages import at_simple_values, check_claim
from harness.search.lean.printer import in_lean
from harness.search.lean.spelling import value_at, witness_in_lean
from harness.search.outcome import Effort

Witness = Mapping[str, str]
_MOST_TRIED, _MOST_TOLD, _MOST_REPAIRS, _LARGEST_REPAIR = 12, 3, 5, 12
_WORK = 30_000
_LAST_SMALL_CASE = 9  # a claim that fails only up to here has probably lost its threshold


def _on_paper(statement: Statement, places: frozenset[str]) -> Claim | None:
    with suppress(Unreadable):
        return lowered(statement, places).claim
    return None


def _status(statement: Statement, witness: Witness, places: frozenset[str]) -> Status | None:
    claim = _on_paper(statement, places)
    if claim is None or not claim.variables.keys() <= witness.keys():
        return None
    return certify(claim, read_point(witness), work=_WORK).status


def blamed(statement: Statement, reading: Reading, witness: Witness) -> list[Convention]:
    def is_mended(places: frozenset[str]) -> bool:
        mended = (Status.HOLDS, Status.AGREES, Status.EXCLUDED, Status.UNDEFINED)
        return _status(statement, witness, places) in mended

    if absent := [each for each in reading.conventions.values() if each.is_absent]:
        return absent[:_MOST_TOLD]
    every, tried = frozenset(reading.conventions), list(reading.conventions.values())[:_MOST_TRIED]
    if not (every and is_mended(every)):
        return []
    alone = [each for each in tried if is_mended(frozenset({each.text}))]
    return (alone or [each for each in tried if not is_mended(every - {each.text})])[:_MOST_TOLD]


def cause(reading: Reading, convention: Convention, witness: Witness) -> str:
    text, why, value, where = convention.text, convention.why, None, ""
    if isinstance(convention.value, Expr):
        value = value_at(reading, convention.value, read_point(witness))
        mentioned = convention.value.free | (convention.condition or convention.value).free
        own = {name: witness[name] for name in witness if name in mentioned}
        values = show_point(witness_in_lean(replace(reading, defined={}, types={}), own))
        where = f" at {values}" if values and value else ""
    if why in ROUNDED:
        subject = "the exponent" if convention.is_exponent else "it"
        return f"`{text}` is {why} here, so {subject} is {value or 'rounded down'}{where}."
    return f"`{text}` is {value}{where}: {why}." if value else f"In `{text}`, {why}."


def by_convention(statement: Statement, reading: Reading) -> Iterator[str]:
    """For a green statement, the places at which it would fail on paper in a simple case."""
    for convention in (each for each in reading.conventions.values() if each.is_absent):
        yield f"It holds only by a convention. {cause(reading, convention, {})}"
        return
    every = frozenset(reading.conventions)
    claim = _on_paper(statement, every) if every and reading.claim.is_scalar else None
    witness = at_simple_values(claim) if claim and claim.is_scalar else None
    if witness is None or not reading.claim.variables.keys() <= witness.keys():
        return
    if not certify(reading.claim, read_point(witness), work=_WORK).admissible:
        return
    for convention in list(reading.conventions.values())[:_MOST_TRIED]:
        status = _status(statement, witness, frozenset({convention.text}))
        if status and status.is_failure:
            yield f"It holds only by a convention. {cause(reading, convention, witness)}"
            return


def repair(
    reading: Reading, causes: list[Convention], witness: Witness, effort: Effort
) -> str | None:
    claim, point = reading.claim, read_point(witness)
    labels = {name: label for name, (label, _) in reading.labels.items()}
    tried = 0
    for hypothesis in dict.fromkeys(_repairs(reading, causes, witness)):
        narrower = replace(claim, assumptions=(hypothesis, *claim.assumptions)).expanded()
        if certify(narrower, point, work=_WORK).status is not Status.EXCLUDED:
            continue
        if check_claim(narrower, replace(effort, budget=None, prove=False)).verdict.is_green:
            return in_lean(hypothesis, labels)
        if (tried := tried + 1) == _MOST_REPAIRS:
            break
    return None


def _repairs(reading: Reading, causes: list[Convention], witness: Witness) -> Iterator[Condition]:
    """The weakest first."""
    claim, point, zero = reading.claim, read_point(witness), number(0)
    ordered = ("Nat", "Int", "Rat", "Real", "NNReal")
    names = [x for x in claim.variables if reading.labels[x][1].name in ordered]
    if any(kind.name not in ("Prod", "Subtype") for kind, _ in reading.composites.values()):
        return
    kinds = {reading.labels[name][1].name for name in names}
    for convention in causes:
        guard = convention.condition
        # Printed without its casts, a formula of other numbers might mean something else.
        largest = _LARGEST_REPAIR if kinds == {"Real"} else 3
        is_plain = guard and guard.is_plain and guard.size <= largest
        if guard and is_plain and guard.free and guard.free <= set(names):
            yield guard
    variables = [
        claim.variable(name) for name in names if claim.variables[name].sort is Sort.NUMBER
    ]
    signed = [x for x in variables if claim.variables[x.name].low != zero]
    positive = [x for x in variables if claim.variables[x.name].low_closed or x in signed]
    only = point[variables[0].name] if len(variables) == 1 and kinds == {"Nat"} else None
    if isinstance(only, Number) and 0 < only.value <= _LAST_SMALL_CASE:
        yield Compare("<", only, variables[0])
    yield from (Compare("<=", zero, x) for x in signed if len(signed) <= 2)
    yield from (Compare("<", zero, x) for x in positive if len(positive) <= 2)
    for op, group in (("<=", signed), ("<", positive)):
        if len(group) > 1:
            yield all_of([Compare(op, zero, x) for x in group])  # type: ignore[arg-type]
