"""The operations that bind a variable."""

from harness.claims.balls.evaluator import BallEvaluator
from harness.claims.balls.values import Undecided, Value
from harness.claims.tree import Binder


def bound_value(expr: Binder, evaluator: BallEvaluator) -> Value:
    raise Undecided(f"{expr.kind} has no rigorous form")
