"""What is settled at exact points: that a domain is inhabited, and all of a finite one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, islice

from harness.language.claim import Claim, Point
from harness.language.tree import INF, MINUS_INF, Expr, Number, number, substitute
from harness.rigorous.point.certify import Status, certify
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.values import NoValue, ends, from_fraction, integer, real
from harness.rigorous.point.work import Work
from harness.rigorous.prover.budget import Budget, Stuck
from harness.rigorous.prover.region import Region

_STEPS_PER_POINT = 40
_STEPS_PER_INHABITANT = 100_000
# A tie that 256 bits do not settle is left to algebra.
_MAX_BITS = 256
_SAMPLES_TRIED = 3


@dataclass(frozen=True)
class Proof:
    method: str
    cases: int = 0  # the points gone through, if there are finitely many


@dataclass(frozen=True)
class Counterexample:
    """A proposal, which is still to be certified."""

    point: Point


def is_inhabited(claim: Claim, hint: Point | None, regions: list[Region]) -> bool:
    hypotheses = replace(claim, relations=())
    plain = ({name: number(value) for name in claim.variables} for value in (0, 1))
    sampled = (point for region in regions for point in islice(_sampled(region), _SAMPLES_TRIED))
    return any(
        point.keys() >= claim.variables.keys()
        and certify(hypotheses, point, max_bits=_MAX_BITS, work=_STEPS_PER_INHABITANT).admissible
        for point in chain([] if hint is None else [hint], claim.examples, plain, sampled)
    )


def _sampled(region: Region) -> Iterator[Point]:
    for index in region.samples.inside:
        drawn = region.samples.points.items()
        point: dict[str, Expr] = {name: number(Fraction(row[index])) for name, row in drawn}
        yield point | {name: substitute(value, point) for name, value in region.values.items()}


def exhaust(claim: Claim, steps: int) -> Proof | Counterexample | None:
    """Go through a finite domain. Stuck, or Exhausted, if it is not small."""
    if any(
        d.kind != "int" or d.low == MINUS_INF or d.high == INF for d in claim.variables.values()
    ):
        return None
    budget, cases = Budget(steps), 0
    for point in list(_points(claim, {}, budget)):
        found = certify(claim, point, max_bits=_MAX_BITS, work=budget.left)
        if found.status in (Status.VIOLATED, Status.UNDEFINED):
            return Counterexample(point)
        if found.status not in (Status.HOLDS, Status.EXCLUDED):
            return None
        budget.spend(found.work)
        cases += found.status is Status.HOLDS
    return Proof("exhaustion" if claim.variables else "exact evaluation", cases) if cases else None


def _points(claim: Claim, start: dict[str, Number], budget: Budget) -> Iterator[Point]:
    """All the points of the domain that begin so, and perhaps some just outside it."""
    if len(start) == len(claim.variables):
        yield start
        return
    name, domain = list(claim.variables.items())[len(start)]
    evaluator = BallEvaluator(
        {n: from_fraction(v.value) for n, v in start.items()}, Work(budget.left)
    )
    try:
        low = integer(ends(real(evaluator.value(domain.low)))[0].floor())
        high = integer(ends(real(evaluator.value(domain.high)))[1].ceil())
    except NoValue:
        raise Stuck from None
    if low is None or high is None:
        raise Stuck
    budget.spend(evaluator.work.spent + _STEPS_PER_POINT * max(high - low + 1, 0))
    for value in range(low, high + 1):
        yield from _points(claim, start | {name: number(value)}, budget)
