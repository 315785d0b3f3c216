"""The ways to a proof, cheapest first."""

from collections.abc import Iterator
from contextlib import suppress

from harness.language.analysis import is_algebraic
from harness.language.claim import Claim
from harness.language.parts import parts_of
from harness.language.tree import Binder, walk
from harness.rigorous.prover.hints import Hints
from harness.rigorous.prover.points import Counterexample, Proof, exhaust
from harness.rigorous.prover.proving import prove

# The prover's short attempt gets this share of the steps. Most of its proofs need no more.
_SHORT = 1 / 50
# Z3 gets this share where it knows a function only by a few facts.
_OPAQUE = 1 / 10
# So many parts get all the steps each. More must share them.
_FULL_PARTS = 8
BY_Z3 = "Z3"


def attempts(claim: Claim, hints: Hints, steps: int) -> Iterator[Proof | Counterexample]:
    """Proposed counterexamples, and at the end a proof if one is found."""
    if claim.is_scalar and (settled := exhaust(claim, steps)):
        yield settled
        return
    proofs, parts = [], parts_of(claim, for_proof=True)
    for part in parts:
        for found in _of_part(part, hints, min(steps, steps * _FULL_PARTS // len(parts))):
            if isinstance(found, Proof):
                proofs.append(found)
                break
            yield found
        else:
            return
    methods = [proof.method for proof in proofs]
    points = tuple(point for proof in proofs for point in proof.points)
    yield Proof(BY_Z3 if BY_Z3 in methods else methods[0], points=points)


def _of_part(claim: Claim, hints: Hints, steps: int) -> Iterator[Proof | Counterexample]:
    is_plain = claim.is_plain
    # Z3 decides these in the end, so it need not wait for the prover's long attempt.
    suits_z3 = all(map(is_algebraic, claim.nodes))
    found: Proof | Counterexample | None
    if is_plain and (found := prove(claim, hints, int(steps * _SHORT) if suits_z3 else steps)):
        yield found
    if found := by_z3(claim, steps):
        yield found
    if is_plain and suits_z3 and (found := prove(claim, hints, steps)):
        yield found


def by_z3(claim: Claim, steps: int) -> Proof | Counterexample | None:
    nodes = (part for node in claim.nodes for part in walk(node))
    if any(isinstance(n, Binder) and n.kind not in ("Sum", "Product") and n.free for n in nodes):
        return None  # without loading Z3
    from harness.rigorous.smt.models import point_of
    from harness.rigorous.smt.solver import problem_of, solve
    from harness.rigorous.smt.translation import Untranslatable

    with suppress(Untranslatable):
        problem = problem_of(claim)
        translation = problem.translation
        for failure in problem.failures:
            answer = solve(
                translation, failure, steps if translation.is_exact else int(steps * _OPAQUE)
            )
            if not answer.is_impossible:
                point = None if answer.model is None else point_of(claim, translation, answer.model)
                return None if point is None else Counterexample(point)
        return Proof(BY_Z3)
    return None
