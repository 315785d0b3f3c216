"""Holding the harness to what is known of a generated claim."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

from benchmarks.soundness import finite, infinite
from benchmarks.soundness.cases import Case, Truth
from harness.errors import ClaimError
from harness.language.claim import Claim
from harness.language.parts import parts_of
from harness.language.printer import show, show_domain
from harness.language.reading import read_claim
from harness.language.tree import Compare, number
from harness.language.verdicts import Verdict
from harness.rigorous.attempts import by_z3
from harness.rigorous.point.certify import Status
from harness.rigorous.prover.points import Proof
from harness.rigorous.verdict import on_witness
from harness.search.inline.stages import check_claim
from harness.search.outcome import Effort, Outcome

# Each with its share of a run, in percent. The costly ones get less.
FAMILIES: dict[str, tuple[Callable[[Random], Case], int]] = {
    "logic": (finite.logic, 12),
    "collections": (finite.collections, 12),
    "number-theory": (finite.number_theory, 11),
    "special": (finite.special, 4),
    "definitions": (finite.definitions, 11),
    "residues": (finite.residues, 11),
    "structures": (finite.structures, 9),
    "endless": (finite.endless, 8),
    "algebra": (infinite.algebra, 12),
    "quantified": (infinite.quantified, 7),
    "functions": (infinite.functions, 1),
    "every-size": (infinite.every_size, 2),
}
_BAD = {Truth.FAILS, Truth.UNDEFINED}
_CERTAIN = {
    Status.HOLDS: Truth.HOLDS,
    Status.EXCLUDED: Truth.EXCLUDED,
    Status.UNDEFINED: Truth.UNDEFINED,
}
_POINTS_TRIED, _POINT_WORK, _Z3_STEPS = 3, 20_000, 5000


def generated(family: str, index: int) -> tuple[Case, Claim]:
    rng = Random(f"{family} {index}")
    while True:
        case = FAMILIES[family][0](rng)
        try:
            return case, read_claim(*case.parts)
        except ClaimError as error:
            if "identical" not in error.cause:
                raise ValueError(f"{case.parts} is refused: {error}") from error


def attempt(family: str, index: int) -> tuple[Verdict, str | None]:
    """The verdict, and a description of what is wrong."""
    case = Case()
    try:
        case, claim = generated(family, index)
        outcome = check_claim(claim, Effort(seed=index, quick=index % 4 > 0))
        verdict, faults = outcome.verdict, list(_faults(case, claim, outcome))
    except Exception as crash:
        verdict, faults = Verdict.ERROR, [repr(crash)]
    return verdict, f"{family} {index} {case.parts}: {'; '.join(faults)}" if faults else None


def _faults(case: Case, claim: Claim, outcome: Outcome) -> Iterator[str]:
    truths = [case.truth(point) for point in case.points]
    is_false = case.is_true is False or not _BAD.isdisjoint(truths)
    is_settled = case.is_complete and Truth.UNKNOWN not in truths
    is_true = case.is_true or (is_settled and not is_false)
    is_met = case.is_satisfiable or Truth.HOLDS in truths or Truth.FAILS in truths
    verdict = outcome.verdict
    if is_true and is_false:
        yield "the oracle contradicts the construction"
    if (
        (is_true and verdict.is_violation)
        or (verdict is Verdict.PROVED and (is_false or (is_settled and not is_met)))
        or (verdict is Verdict.VACUOUS and is_met)
    ):
        yield f"{verdict} by {outcome.method} {outcome.witness} {outcome.detail}"
    if verdict in (Verdict.REFUTED, Verdict.ILL_POSED):
        truth = case.truth(outcome.witness)
        if truth in (Truth.HOLDS, Truth.EXCLUDED):
            yield f"{verdict} at {outcome.witness}, where the oracle says {truth.name}"
    # The search and the trial points would hide most false proofs, so Z3 is also asked alone.
    if is_false and _z3_proves(claim):
        yield "Z3 proves it"
    impossible = replace(claim, relations=(Compare("<", number(0), number(0)),))
    if is_met and claim.assumptions and _z3_proves(impossible):
        yield "Z3 finds it vacuous"
    yield from _faults_at_points(case, claim, truths)


def _z3_proves(claim: Claim) -> bool:
    parts = parts_of(claim, for_proof=True)
    return all(isinstance(by_z3(part, _Z3_STEPS), Proof) for part in parts)


def _faults_at_points(case: Case, claim: Claim, truths: list[Truth]) -> Iterator[str]:
    """Of the claim, and of the claim printed and read again."""
    versions = {"as written": claim}
    try:
        versions["as printed"] = read_claim(
            map(show, claim.relations),
            {name: show_domain(domain) for name, domain in claim.variables.items()},
            map(show, claim.assumptions),
            define=case.define,
        )
    except ClaimError as error:
        if "identical" not in error.cause:
            yield f"the printed claim is refused: {error}"
    # One point of each truth says more than several of one.
    chosen = dict(zip(truths, case.points, strict=True))
    for truth, point in list(chosen.items())[:_POINTS_TRIED]:
        for name, version in versions.items():
            status = on_witness(version, point, _POINT_WORK)[1].status
            found = _CERTAIN.get(status, Truth.FAILS if status.is_failure else None)
            # Printed, an `or` may read as an implication, and a premise then excludes the point.
            is_alike = {found, truth} <= _BAD or (
                version is not claim and {found, truth} == {Truth.HOLDS, Truth.EXCLUDED}
            )
            if found not in (None, truth) and truth is not Truth.UNKNOWN and not is_alike:
                yield f"{name} it is {status.name} at {point}, where the oracle says {truth.name}"
