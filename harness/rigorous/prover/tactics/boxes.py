"""Branch and bound over boxes, with Taylor models in Arb."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from flint import arb, fmpq

from harness.language.tree import Expr
from harness.rigorous.calculus.taylor import taylor
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.values import (
    NoValue,
    Undecided,
    Value,
    as_ball,
    ends,
    hull,
    rational,
    real,
)
from harness.rigorous.point.work import Work
from harness.rigorous.prover.algebra import sign_sets
from harness.rigorous.prover.algebra.intervals import HIGH, LOW
from harness.rigorous.prover.algebra.polynomials import Poly
from harness.rigorous.prover.algebra.sign_sets import NEGATIVE, NONNEGATIVE, POSITIVE, ZERO
from harness.rigorous.prover.budget import Budget, Stuck
from harness.rigorous.prover.calculus.derivatives import (
    derivative,
    is_continuous_at,
    is_zero,
    tree_derivative,
)
from harness.rigorous.prover.tactics.goals import Goal

if TYPE_CHECKING:
    from harness.rigorous.prover.region import Region

Box = dict[str, tuple[fmpq, fmpq]]

BRANCH_AND_BOUND = "branch and bound"
# The number of boxes grows exponentially with the number of variables.
_MAX_VARIABLES = 4
# Halvings of each side. A box still undecided by then holds a tie or a singularity.
_MAX_HALVINGS = 26
_TAYLOR_ORDER = 5
_MAX_TIE_ORDER = 8
_STEPS_PER_BOX = 40
# How far from a finite end, and how far out towards an infinite one, a span is cut.
_NEAR, _FAR = (Fraction(1, 4), Fraction(1, 64)), (1, 4, 32)


@dataclass(frozen=True)
class _Tie:
    """An end at which the value and its first `order - 1` derivatives are exactly zero."""

    point: arb
    side: int
    order: int


def by_boxes(goal: Goal) -> str | None:
    region, key = goal.region, (BRANCH_AND_BOUND, goal.p, goal.allowed)
    if not goal.depth or key in region.failures:
        return None
    region.failures[key] = goal.depth
    if len(goal.names) != 1 or not is_boxed(region, goal.p.free):
        return None
    return bounded_below(region, goal.p.tree, goal.allowed, region.ring.budget, list(_ties(goal)))


def is_boxed(region: Region, names: frozenset[str]) -> bool:
    ends = [end for name in names for end in (region.spans[name].low, region.spans[name].high)]
    return 0 < len(names) <= _MAX_VARIABLES and all(
        end is not None and (not end.free or is_boxed(region, end.free)) for end in ends
    )


def bounded_below(
    region: Region, expr: Expr, allowed: int, budget: Budget, ties: Sequence[_Tie] = ()
) -> str | None:
    """Shows that the expression is defined, too."""
    with budget.lent() as work, suppress(NoValue):
        if _Search(region, expr, allowed, ties, work).run():
            return BRANCH_AND_BOUND
    return None


def _ties(goal: Goal) -> Iterator[_Tie]:
    (name,) = goal.names
    base, span = goal.region.without(name)
    inside, _ = base.extended(span.interior, name)
    for side in (LOW, HIGH):
        end, f = span.end(side), goal.p
        if end is None or end.free or (span.closed(side) and goal.allowed == POSITIVE):
            continue
        order = 0
        with suppress(Stuck, NoValue):
            while order < _MAX_TIE_ORDER and _vanishes_at(base, f, name, end):
                order += 1
                f = derivative(inside, f, name)
            if order:
                yield _Tie(as_ball(real(BallEvaluator({}).value(end.tree))), side, order)


def _vanishes_at(base: Region, p: Poly, name: str, point: Poly) -> bool:
    return is_continuous_at(base, p, name, point) and is_zero(base, base.at(p, name, point))


class _Search:
    def __init__(
        self, region: Region, expr: Expr, allowed: int, ties: Sequence[_Tie], work: Work
    ) -> None:
        self.region, self.expr, self.allowed, self.ties, self.work = (
            region,
            expr,
            allowed,
            ties,
            work,
        )
        spans = ((name, region.spans[name]) for name in region.spans if name in expr.free)
        moving = [f for name, span in spans if span.free for f in span.facts(region.variable(name))]
        self.facts = [(p.tree, mask) for p, mask in (*region.facts, *moving) if p.free <= expr.free]

    @cached_property
    def _gradient(self) -> dict[str, Expr]:
        return {name: tree_derivative(self.expr, name) for name in self.expr.free}

    def run(self) -> bool:
        whole = {name: self._range(name) for name in self.region.spans if name in self.expr.free}
        widths = {name: high - low for name, (low, high) in whole.items()}
        pending = [whole]
        while pending:
            box = pending.pop()
            self.work.spend(_STEPS_PER_BOX)
            over, centre = (BallEvaluator(env(box), self.work) for env in (_balls, _centre))
            if self._is_outside(over) or self._is_settled(box, over):
                continue
            name, face = self._steepest(box, over, centre, widths)
            if face is not None:
                pending += [face] if face else []
                continue
            low, high = box[name]
            if (high - low) * 2**_MAX_HALVINGS <= widths[name] or self._fails_at(centre):
                return False
            middle = (low + high) / 2
            pending += ({**box, name: half} for half in ((low, middle), (middle, high)))
        return True

    def _range(self, name: str) -> tuple[fmpq, fmpq]:
        span = self.region.spans[name]
        assert span.low is not None and span.high is not None
        evaluator = BallEvaluator(
            _balls({other: self._range(other) for other in span.free}), self.work
        )
        low, high = (real(evaluator.value(end.tree)) for end in (span.low, span.high))
        outer = [
            rational(v if isinstance(v, fmpq) else ends(v)[k]) for k, v in enumerate((low, high))
        ]
        if outer[0] is None or outer[1] is None or outer[0] > outer[1]:
            raise Undecided
        return outer[0], outer[1]

    def _is_outside(self, over: BallEvaluator) -> bool:
        return any(not _signs(over, fact) & mask for fact, mask in self.facts)

    def _fails_at(self, point: BallEvaluator) -> bool:
        meets = all(sign_sets.within(_signs(point, fact), mask) for fact, mask in self.facts)
        return meets and not _signs(point, self.expr) & self.allowed

    def _is_settled(self, box: Box, over: BallEvaluator) -> bool:
        if sign_sets.within(_signs(over, self.expr), self.allowed):
            return True
        moving = [name for name, (low, high) in box.items() if low != high]
        if len(moving) != 1:
            return False
        with suppress(NoValue):
            if any(self._leaves(tie, box, moving[0]) for tie in self.ties):
                return True
        with suppress(NoValue):
            return self._taylor_model(box, moving[0]) > 0
        return False

    def _taylor(self, name: str, env: Mapping[str, Value], order: int) -> list[arb]:
        return [as_ball(real(c)) for c in taylor(self.expr, name, env, order, work=self.work)]

    def _leaves(self, tie: _Tie, box: Box, name: str) -> bool:
        """By Taylor's theorem the value is a coefficient times a power of the distance."""
        low, high = box[name]
        if not hull(low - (high - low), high + (high - low)).overlaps(tie.point):
            return False
        coefficient = self._taylor(name, {name: hull(low, high, tie.point)}, tie.order)[tie.order]
        return bool(coefficient * tie.side**tie.order > 0)

    def _taylor_model(self, box: Box, name: str) -> arb:
        """A ball whose lower end is below the value."""
        remainder = self._taylor(name, _balls(box), _TAYLOR_ORDER)[_TAYLOR_ORDER]
        centre = self._taylor(name, _centre(box), _TAYLOR_ORDER - 1)
        radius = as_ball((box[name][1] - box[name][0]) / 2)
        total = centre[0]
        for k, c in enumerate([*centre[1:_TAYLOR_ORDER], remainder], start=1):
            if k % 2 or not c >= 0:
                total -= c.abs_upper() * radius**k
        return total

    def _steepest(
        self, box: Box, over: BallEvaluator, centre: BallEvaluator, widths: dict[str, fmpq]
    ) -> tuple[str, Box | None]:
        """The side to halve, or a face that decides the box. An empty face means it is settled."""
        moving = [name for name, (low, high) in box.items() if low != high]
        if not moving:
            raise Undecided
        widest = max(moving, key=lambda name: (box[name][1] - box[name][0]) / widths[name])
        if len(moving) == 1:
            return widest, None
        try:
            over.value(self.expr)  # without which the derivatives mean nothing
            slopes = {name: as_ball(real(over.value(self._gradient[name]))) for name in moving}
            middle = as_ball(real(centre.value(self.expr)))
        except (NoValue, Stuck):
            return widest, None
        swings = {n: slopes[n].abs_upper() * (box[n][1] - box[n][0]) / 2 for n in moving}
        if middle - sum(swings.values()) > 0:
            return widest, {}
        least = {n: box[n][0 if s > 0 else 1] for n, s in slopes.items() if s > 0 or s < 0}
        if least and not self.facts:  # the face might be discarded, and the rest with it
            return widest, box | {name: (end, end) for name, end in least.items()}
        return max(moving, key=lambda name: swings[name].mid()), None


def _balls(box: Box) -> dict[str, Value]:
    return {name: low if low == high else hull(low, high) for name, (low, high) in box.items()}


def _centre(box: Box) -> dict[str, Value]:
    return {name: (low + high) / 2 for name, (low, high) in box.items()}


def _signs(evaluator: BallEvaluator, expr: Expr) -> int:
    try:
        x = real(evaluator.value(expr))
    except NoValue:
        return sign_sets.ANY
    return POSITIVE * (not x <= 0) | NEGATIVE * (not x >= 0) | ZERO * (not (x > 0 or x < 0))


def by_cutting(goal: Goal) -> str | None:
    """Boxes cannot reach an infinite or a singular end, so leave a part there to other tactics."""
    region = goal.region
    if len(goal.names) != 1 or not goal.depth or region.is_tail:
        return None
    variable, span = region.variable(goal.names[0]), region.spans[goal.names[0]]
    for side in (HIGH, LOW):
        end, other = span.end(side), span.end(-side)
        if other is None or span.free or (end is not None and _is_regular(goal, end)):
            continue
        if end is None:
            cuts = [other - side * distance for distance in _FAR]
        else:
            cuts = [end + (other - end) * share for share in _NEAR]
        for cut in cuts:
            beyond = region.assuming((cut - variable) * side, POSITIVE)
            beyond.is_tail = True
            if goal.on([beyond]):
                return goal.on([region.assuming((variable - cut) * side, NONNEGATIVE)])
    return None


def _is_regular(goal: Goal, end: Poly) -> bool:
    base, _ = goal.region.without(goal.names[0])
    with suppress(Stuck):
        slope = derivative(goal.region, goal.p, goal.names[0], checked=False)
        return all(is_continuous_at(base, p, goal.names[0], end) for p in (goal.p, slope))
    return False
