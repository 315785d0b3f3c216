"""The only maker of `refuted`, `ill-posed`, `vacuous` and `proved`.

It is given the check as it was written, and takes from a search nothing but proposals.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain
from textwrap import shorten
from typing import TYPE_CHECKING

from harness.language.claim import Claim, Point
from harness.language.elaboration import typed
from harness.language.instances import unguarded
from harness.language.parser import parse_expression
from harness.language.printer import show
from harness.language.tree import INF, MINUS_INF, Compare, Expr, number, substitute
from harness.language.verdicts import Verdict
from harness.rigorous.point.certify import Certificate, Status, certify
from harness.rigorous.point.work import DEFAULT_WORK

if TYPE_CHECKING:
    from harness.rigorous.prover.hints import Hints
    from harness.rigorous.prover.points import Proof

# In steps of Arb: for showing that one point meets the hypotheses, and for all the points at which
# a proof is tried. A mistake of the prover's is seldom subtle, so those need little precision.
_INHABITANT_WORK, _TRIAL_WORK, _TRIAL_BITS = 100_000, 10_000, 128
_LONGEST_SHOWN = 2000
_PROPOSAL_WORK = 300_000
_PLAIN_VALUES = [number(Fraction(text)) for text in ("0", "1", "-1", "1/2", "2", "-7/3")]

Writer = Callable[[Point], Mapping[str, str]]


@dataclass(frozen=True, kw_only=True)
class Ruling:
    verdict: Verdict
    method: str
    cases: int = 0  # of a finite domain, all of which hold
    witness: dict[str, str] | None = None
    relation: str | None = None
    sides: tuple[str, str] | None = None
    detail: str | None = None


@dataclass(frozen=True, kw_only=True)
class ExactRun:
    """What one run of a Python check on balls has shown."""

    status: Status
    is_rigorous: bool  # a failure rests on no estimate, and a success on nothing taken on trust
    witness: dict[str, str] | None = None
    relation: str | None = None
    sides: tuple[str, str] | None = None


def _shown(point: Point) -> dict[str, str]:
    return {name: show(value) for name, value in point.items()}


def read_point(witness: Mapping[str, str]) -> Point:
    return {name: typed(parse_expression(text), {}) for name, text in witness.items()}


def on_witness(
    claim: Claim, witness: Mapping[str, str], work: int = DEFAULT_WORK
) -> tuple[Ruling | None, Certificate]:
    """The witness is read from the text that the user will see."""
    point = read_point(witness)
    found = certify(claim, point, work=work)
    if not found.status.is_failure:
        return None, found
    printed = {name: witness[name] for name in claim.variables} | dict(witness)
    for name, member in found.members:
        printed.setdefault(name, show(unguarded(substitute(member, point))))
    culprit = found.culprit and claim.as_written(found.culprit)
    relation = shorten(show(culprit), _LONGEST_SHOWN, placeholder=" ...") if culprit else None
    ruling = _failure(found.status, printed, relation, found.sides, found.reason)
    return replace(ruling, method=ruling.method + " and by Z3" * found.used_z3), found


def on_proof(
    claim: Claim,
    hints: "Hints",
    steps: int,
    proposals: Sequence[Point],
    write: Writer = _shown,
) -> Ruling | None:
    """`write` puts a point that may be a witness into words."""
    from harness.rigorous.attempts import attempts  # slow to load, and often not needed
    from harness.rigorous.prover.points import Counterexample, Proof

    if not proposals:
        closed = Claim({}, tuple(each for each in claim.assumptions if not each.free), ())
        if certify(closed, {}, work=steps).status is Status.EXCLUDED:
            return _vacuous(claim, Proof("exact evaluation"))
        impossible = replace(claim, relations=(Compare("<", number(0), number(0)),))
        for found in attempts(impossible, hints, steps // 3):
            if not isinstance(found, Counterexample):
                return _vacuous(claim, found)
            proposals = [found.point]
            if ruling := _on_point(claim, found.point, write):
                return ruling
            break
    for found in attempts(claim, hints, steps):
        if not isinstance(found, Counterexample):
            return _proved(claim, found, proposals, write)
        if ruling := _on_point(claim, found.point, write):
            return ruling
    return None


def _vacuous(claim: Claim, proof: "Proof") -> Ruling | None:
    """Like any proof, it stands only if no point that is tried speaks against it."""
    hypotheses = replace(claim, relations=())
    for point in _trial_points(claim, proof, ()):
        if certify(hypotheses, point, max_bits=_TRIAL_BITS, work=_TRIAL_WORK).admissible:
            return None
    detail = "No point meets the domains and the hypotheses, so the claim says nothing."
    return Ruling(verdict=Verdict.VACUOUS, method=proof.method, detail=detail)


def _proved(
    claim: Claim,
    proof: "Proof",
    proposals: Sequence[Point],
    write: Writer,
) -> Ruling | None:
    """A proof stands if one point certainly meets the hypotheses and none that is tried fails."""
    ruling = Ruling(verdict=Verdict.PROVED, method=proof.method, cases=proof.cases)
    if proof.cases:
        return ruling
    points = _trial_points(claim, proof, proposals)
    work, is_inhabited = _TRIAL_WORK, False
    for point in points:
        found = certify(claim, point, max_bits=_TRIAL_BITS, work=work)
        if found.status.is_failure:
            return _on_point(claim, point, write)
        work, is_inhabited = work - found.work, is_inhabited or found.admissible
        if work <= 0:
            break
    hypotheses = replace(claim, relations=())
    tried = (
        certify(hypotheses, p, max_bits=2 * _TRIAL_BITS, work=_INHABITANT_WORK) for p in points
    )
    return ruling if is_inhabited or any(found.admissible for found in tried) else None


def on_run(run: ExactRun) -> Ruling | None:
    if not (run.status.is_failure and run.is_rigorous):
        return None
    reason = f"A side of {run.relation} is undefined here."
    return _failure(run.status, run.witness, run.relation, run.sides, reason)


def on_every_run(runs: Iterable[ExactRun]) -> Ruling | None:
    """`runs` covers the whole of a finite domain."""
    cases = 0
    for run in runs:
        if run.status not in (Status.HOLDS, Status.EXCLUDED) or not run.is_rigorous:
            return on_run(run)
        cases += run.status is Status.HOLDS
    return Ruling(verdict=Verdict.PROVED, method="exhaustion", cases=cases) if cases else None


def _failure(
    status: Status,
    witness: dict[str, str] | None,
    relation: str | None,
    sides: tuple[str, str] | None,
    reason: str,
) -> Ruling:
    is_undefined = status is Status.UNDEFINED
    return Ruling(
        verdict=Verdict.ILL_POSED if is_undefined else Verdict.REFUTED,
        method="search, certified in balls",
        witness=witness,
        relation=relation,
        sides=sides,
        detail=reason if is_undefined else None,
    )


def _on_point(claim: Claim, point: Point, write: Writer) -> Ruling | None:
    return on_witness(claim, write(point), _PROPOSAL_WORK)[0]


def _trial_points(claim: Claim, proof: "Proof", proposals: Sequence[Point]) -> list[Point]:
    every = chain(proposals, claim.examples, proof.points, _plain_points(claim))
    return [point for point in every if point.keys() >= claim.variables.keys()]


def _plain_points(claim: Claim) -> Iterator[Point]:
    """Every variable at its low end, at its high end, and then at small numbers."""
    for turn in range(-2, len(_PLAIN_VALUES)) if claim.is_scalar else ():
        point: dict[str, Expr] = {}
        for index, (name, domain) in enumerate(claim.variables.items()):
            end = (domain.low, domain.high)[turn] if turn < 0 else INF
            plain = _PLAIN_VALUES[(turn + index * (turn > 1)) % len(_PLAIN_VALUES)]
            point[name] = plain if end in (INF, MINUS_INF) else substitute(end, point)
        yield point
