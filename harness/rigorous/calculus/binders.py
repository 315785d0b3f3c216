"""The operations that bind a variable."""

from collections.abc import Callable

from harness.language.tree import Binder, BinderKind
from harness.rigorous.calculus.chain_rule import derivative
from harness.rigorous.calculus.infinite_series import accumulated
from harness.rigorous.calculus.integrals import integral
from harness.rigorous.calculus.limits import limit
from harness.rigorous.calculus.roots import root
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.values import Value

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
