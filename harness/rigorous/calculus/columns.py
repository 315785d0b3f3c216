"""One expression at many values of a variable: the terms of a sum, or the nodes of a rule."""

from collections.abc import Sequence
from itertools import repeat

from flint import arb, fmpq

from harness.language.functions import FUNCTIONS
from harness.language.tree import Call, Expr, Name
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.operations import OPERATIONS, OWN_FORMS
from harness.rigorous.point.values import NoValue, Value

# Arb's own forms, which spare a long column our tests of each entry.
_DIRECT = {
    name: getattr(arb, record.ball)
    for name, record in FUNCTIONS.items()
    if record.ball and name not in OWN_FORMS
}
# Exact values such as log(1) = 0 matter only in short sums.
_DIRECT_FROM = 200


def column(
    expr: Expr, variable: str, points: Sequence[Value], evaluator: BallEvaluator
) -> Sequence[Value]:
    known: dict[Expr, Sequence[Value]] = {}

    def one_by_one(node: Expr) -> list[Value]:
        evaluator.work.spend(2 * len(points))
        return [evaluator.bind(variable, point, algebra=True).value(node) for point in points]

    def values(node: Expr) -> Sequence[Value]:
        if node not in known:
            if variable not in node.free:
                known[node] = list(repeat(evaluator.value(node), len(points)))
            elif isinstance(node, Name):
                known[node] = points
            elif isinstance(node, Call):
                args = [values(arg) for arg in node.args]
                evaluator.work.spend(len(points))
                if points:
                    evaluator.work.spend_on(node.function, args[0][-1], len(points))
                known[node] = _mapped(node.function, args)
            else:
                known[node] = one_by_one(node)
        return known[node]

    try:
        return values(expr)
    except NoValue as failure:
        if failure.node is not None and evaluator.exact is None:
            raise
        # The evaluator names the part that fails, and may settle a tie.
        return one_by_one(expr)


def _mapped(function: str, args: list[Sequence[Value]]) -> Sequence[Value]:
    first = args[0]
    if function in _DIRECT and len(first) >= _DIRECT_FROM and {*map(type, first)} <= {fmpq, arb}:
        results = list(map(_DIRECT[function], map(arb, first)))  # type: ignore[arg-type]
        if all(map(arb.is_finite, results)):
            return results
    return list(map(OPERATIONS[function], *args))
