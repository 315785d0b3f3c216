"""The operations that bind a variable."""

from collections.abc import Callable

from harness.claims.balls.evaluator import BallEvaluator
from harness.claims.balls.integrals import integral
from harness.claims.balls.limits import derivative, limit
from harness.claims.balls.roots import root
from harness.claims.balls.sums import accumulated
from harness.claims.balls.values import Value
from harness.claims.tree import Binder, BinderKind

_FORMS: dict[BinderKind, Callable[[Binder, BallEvaluator], Value]] = {
    "Integral": integral,
    "Sum": accumulated,
    "Product": accumulated,
    "Root": root,
    "Derivative": derivative,
    "Limit": limit,
}


def bound_value(expr: Binder, evaluator: BallEvaluator) -> Value:
    return _FORMS[expr.kind](expr, evaluator)
