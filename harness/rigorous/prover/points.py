"""Going through every point of a finite domain."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from harness.language.claim import Claim, Point
from harness.language.tree import INF, MINUS_INF, Number, number
from harness.rigorous.point.certify import Status, certify
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.values import NoValue, ends, from_fraction, integer, real
from harness.rigorous.point.work import Work
from harness.rigorous.prover.budget import Budget, Exhausted, Stuck

_STEPS_PER_POINT = 40
# A tie that 256 bits do not settle is left to algebra.
_MAX_BITS = 256


@dataclass(frozen=True)
class Proof:
    method: str
    cases: int = 0  # the points gone through, if there are finitely many
    points: tuple[Point, ...] = ()  # likely to meet the hypotheses


@dataclass(frozen=True)
class Counterexample:
    """A proposal, which is still to be certified."""

    point: Point


def exhaust(claim: Claim, steps: int) -> Proof | Counterexample | None:
    """Go through a finite domain, if it is small."""
    with suppress(Stuck, Exhausted):
        return _exhaust(claim, steps)
    return None


def _exhaust(claim: Claim, steps: int) -> Proof | Counterexample | None:
    if any(
        d.kind != "int" or d.low == MINUS_INF or d.high == INF for d in claim.variables.values()
    ):
        return None
    budget, cases, used_z3, spent = Budget(steps), 0, False, 0
    for point in list(_points(claim, {}, budget)):
        budget.spend(spent)  # only now, so that the last point counts whatever it cost
        found = certify(claim, point, max_bits=_MAX_BITS, work=budget.left)
        if found.status.is_failure:
            return Counterexample(point)
        if found.status not in (Status.HOLDS, Status.EXCLUDED):
            return None
        spent = found.work
        cases += found.status is Status.HOLDS
        used_z3 |= found.used_z3
    method = "exhaustion" if claim.variables else "exact evaluation"
    return Proof(method + ", with Z3" * used_z3, cases)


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
