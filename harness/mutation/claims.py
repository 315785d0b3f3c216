"""Variants of an inline claim: with a slip, or without one of its hypotheses."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from harness.errors import ClaimError
from harness.language.claim import Claim
from harness.language.expansion import definitions_used
from harness.language.printer import show
from harness.language.tree import INF, MINUS_INF, Condition
from harness.mutation.slips import Slip, condition_slips, definition_slips, varied, weakening

# Enough for one or two slips of each kind.
SLIPS_PER_RELATION = 8


class Variant(NamedTuple):
    claim: Claim
    if_weaker: Claim | None  # holds if the slip only weakens the claim


def claim_slips(claim: Claim) -> Iterator[Slip[Variant]]:
    """Each keeps only the relations that it changes, since the others cannot catch it."""
    whole = claim.expanded()

    def variant(mutant: Claim, pairs: list[tuple[Condition, Condition]]) -> Variant:
        probes = [weakening(old, new) for old, new in pairs]
        comparable = all(probes) and mutant.assumptions == whole.assumptions
        return Variant(
            replace(mutant, relations=tuple(new for _, new in pairs)),
            replace(whole, relations=tuple(filter(None, probes))) if comparable else None,
        )

    for written, original in zip(claim.relations, whole.relations, strict=True):
        for kind, change, mutant in varied(condition_slips(written), SLIPS_PER_RELATION):
            with suppress(ClaimError):  # such as a vector swapped with a number
                (new,) = replace(claim, relations=(mutant,)).expanded().relations
                yield Slip(kind, change, variant(whole, [(original, new)]))
    for let in filter(lambda d: d.is_let, definitions_used(claim.relations)):
        for kind, change, body in varied(definition_slips(let), SLIPS_PER_RELATION // 2):
            with suppress(ClaimError):
                changed = claim.expanded({let: body})
                pairs = zip(whole.relations, changed.relations, strict=True)
                if different := [(old, new) for old, new in pairs if old != new]:
                    yield Slip(kind, f"in {let.name}, {change}", variant(changed, different))


def without_each_hypothesis(claim: Claim) -> Iterator[tuple[str, Claim]]:
    for name, domain in claim.variables.items():
        if domain.is_residue:
            continue
        wider = {}
        if domain.low != MINUS_INF:
            bound = f"{name} >{'=' * domain.low_closed} {show(domain.low)}"
            wider[bound] = replace(domain, low=MINUS_INF, low_closed=False)
        if domain.high != INF:
            bound = f"{name} <{'=' * domain.high_closed} {show(domain.high)}"
            wider[bound] = replace(domain, high=INF, high_closed=False)
        for bound, widened in wider.items():
            yield bound, replace(claim, variables={**claim.variables, name: widened}).expanded()
    for index, assumption in enumerate(claim.assumptions):
        rest = claim.assumptions[:index] + claim.assumptions[index + 1 :]
        yield show(assumption), replace(claim, assumptions=rest).expanded()
