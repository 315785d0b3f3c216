"""The continuation of an expression from real balls to complex boxes around them.

A value is returned only if the continuation is holomorphic throughout the boxes, which is what
the error bound of Gaussian quadrature needs. Arb's integrator takes that on trust.
"""

from collections.abc import Mapping
from contextlib import suppress

from flint import acb, fmpq

from harness.language.functions import record_of
from harness.language.functions.record import Function
from harness.language.tree import Binder, Call, Choice, Expr, Name
from harness.rigorous.calculus.asymptotics import Asymptotics
from harness.rigorous.calculus.growth import MIN_START, Beyond
from harness.rigorous.calculus.ranges import Ray, rays
from harness.rigorous.calculus.smooth_pieces import branch, index_range, indices
from harness.rigorous.point.evaluator import BallEvaluator, apply
from harness.rigorous.point.operations import OPERATIONS
from harness.rigorous.point.values import (
    HALF,
    ZERO,
    NoValue,
    Undecided,
    Value,
    finite,
    hull,
    integer,
    is_nonzero,
)

_STEPS_PER_NODE = 4
# An inner integral needs only a rough bound; if these fail the outer interval is split instead.
_MAX_SLICES = 200
_MAX_SLICE_DEPTH = 9
_INNER_STARTS = (MIN_START, fmpq(64))
_INNER_LENGTH = 2
_NOT_SMOOTH = "the integrand may not be smooth"


class Holomorphic:
    """The evaluator holds the real balls, on which kinks and branches are decided."""

    def __init__(self, evaluator: BallEvaluator, boxes: Mapping[str, Value]) -> None:
        self._evaluator = evaluator
        self._boxes = boxes
        self._known: dict[Expr, Value] = {}

    def value(self, expr: Expr) -> Value:
        if expr.free.isdisjoint(self._boxes):
            return self._evaluator.value(expr)
        known = self._known.get(expr)
        if known is None:
            self._evaluator.work.spend(_STEPS_PER_NODE)
            known = self._known[expr] = self._compute(expr)
        return known

    def _compute(self, expr: Expr) -> Value:
        if isinstance(expr, Name):
            return self._boxes[expr.name]
        if isinstance(expr, Call):
            return self._call(expr)
        if isinstance(expr, Choice):
            holds = self._evaluator.truth(expr.condition)
            return self.value(expr.then if holds else expr.otherwise)
        if isinstance(expr, Binder) and expr.kind == "Integral":
            return sum(map(self._along, rays(expr, self._evaluator)), acb(0))
        if isinstance(expr, Binder) and expr.kind in ("Sum", "Product"):
            return self._accumulated(expr)
        raise Undecided(_NOT_SMOOTH)

    def _call(self, expr: Call) -> Value:
        function, record = expr.function, record_of(expr.function)
        if record.cuts is None or not (record.is_analytic or function in ("pow", "binomial")):
            smooth = branch(expr, self._evaluator)
            if smooth is None:
                raise Undecided(_NOT_SMOOTH)
            return self.value(smooth)
        args = [self.value(arg) for arg in expr.args]
        # A parameter that is an integer at one point of a box is not one throughout it.
        is_fixed = expr.args[-1].free.isdisjoint(self._boxes)
        is_polynomial = function == "pow" and is_fixed and integer(args[1]) is not None
        if function == "binomial" and not is_fixed:
            raise Undecided(_NOT_SMOOTH)
        if not is_polynomial and not avoids_cuts(record, acb(args[0])):
            raise Undecided(_NOT_SMOOTH)
        return OPERATIONS[function](*args)

    def _bound(self, name: str, ball: Value) -> "Holomorphic":
        boxes = {other: box for other, box in self._boxes.items() if other != name}
        return Holomorphic(self._evaluator.bind(name, ball), boxes)

    def _accumulated(self, expr: Binder) -> Value:
        first, last = index_range(expr, self._evaluator)
        if first is None or last is None:
            raise Undecided(_NOT_SMOOTH)
        self._evaluator.work.spend(max(0, last - first))
        function, total = ("add", acb(0)) if expr.kind == "Sum" else ("mul", acb(1))
        for k in indices(expr, first, last):
            term = self._bound(expr.variable, fmpq(int(k))).value(expr.body)
            total = acb(apply(function, total, term))
        return total

    def _along(self, ray: Ray) -> acb:
        """A rough enclosure of an inner integral, from slices of its range."""
        total, reach = self._tail(ray) if ray.unbounded else (acb(0), HALF)
        pending = [(ZERO, reach, 0)]
        for _ in range(_MAX_SLICES):
            if not pending:
                return finite(total * self.value(ray.weight))
            low, high, depth = pending.pop()
            try:
                total += self._bound(ray.variable, hull(low, high)).value(ray.body) * (high - low)
            except Undecided:
                if depth < _MAX_SLICE_DEPTH:
                    middle = (low + high) / 2
                    pending += [(middle, high, depth + 1), (low, middle, depth + 1)]
                elif low == 0:
                    total += self._expanded(ray, True, 1 / high)
                else:
                    raise
        raise Undecided(_NOT_SMOOTH)

    def _tail(self, ray: Ray) -> tuple[acb, fmpq]:
        for start in _INNER_STARTS:
            with suppress(NoValue):
                return self._expanded(ray, False, start), start
        raise Undecided(_NOT_SMOOTH)

    def _expanded(self, ray: Ray, at_zero: bool, start: fmpq) -> acb:
        if start < MIN_START:
            raise Undecided(_NOT_SMOOTH)
        beyond = Beyond(start, _INNER_LENGTH, self._evaluator.work)
        expansion = Asymptotics(ray.variable, at_zero, beyond, self._evaluator, self.value)
        return acb(expansion.integral(ray.body))


def avoids_cuts(record: Function, z: acb) -> bool:
    """Poles need no test, since Arb gives no finite ball there."""
    for cuts, along, across in (
        (record.real_cuts, z.real, z.imag),
        (record.imaginary_cuts, z.imag, z.real),
    ):
        if cuts and not is_nonzero(across) and not all(along < a or along > b for a, b in cuts):
            return False
    return True
