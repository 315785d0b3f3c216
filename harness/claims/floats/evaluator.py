"""Evaluating a tree on a whole batch of points at once."""

from collections.abc import Mapping

import numpy as np

from harness.claims.floats.approx import (
    EPS,
    Approx,
    Truth,
    doubted,
    exact,
    rounded,
    select,
    unknown,
)
from harness.claims.floats.operations import operate
from harness.claims.floats.steps import sign_of_difference
from harness.claims.tree import (
    Call,
    Choice,
    Compare,
    Condition,
    Constant,
    Expr,
    Logic,
    Name,
    Number,
    PythonCall,
)

_CONSTANTS = {
    "pi": Approx(np.asarray(np.pi), np.asarray(EPS)),
    "E": Approx(np.asarray(np.e), np.asarray(EPS)),
    "I": exact(1j),
    "inf": exact(np.inf),
}


class FloatEvaluator:
    """Values and truths at the points in `env`. Each subtree is computed once."""

    def __init__(self, env: Mapping[str, Approx]) -> None:
        self.env = env
        self._values: dict[Expr, Approx] = {}

    def value(self, expr: Expr) -> Approx:
        with np.errstate(all="ignore"):
            return self._value(expr)

    def truth(self, condition: Condition) -> Truth:
        with np.errstate(all="ignore"):
            return self._truth(condition)

    def _value(self, expr: Expr) -> Approx:
        if (known := self._values.get(expr)) is None:
            known = self._values[expr] = self._compute(expr)
        return known

    def _compute(self, expr: Expr) -> Approx:
        match expr:
            case Call(function, args):
                return operate(function, *map(self._value, args))
            case Name(name):
                return self.env[name]
            case Number(value):
                return rounded(value)
            case Constant(name):
                return _CONSTANTS[name]
            case Choice():
                return self._choice(expr)
            case PythonCall(reference, args):
                from harness.claims.bodies.external import call_floats

                return call_floats(reference, [self._value(arg) for arg in args])
        return unknown()

    def _choice(self, choice: Choice) -> Approx:
        truth = self._truth(choice.condition)
        result = select(truth.false, self._value(choice.otherwise), self._value(choice.then))
        return doubted(result, ~(truth.true | truth.false))

    def _truth(self, condition: Condition) -> Truth:
        if isinstance(condition, Compare):
            return self._compare(condition)
        assert isinstance(condition, Logic)
        # A part counts only where the earlier ones certainly let the evaluation reach it.
        reached, settled = np.asarray(True), np.asarray(False)
        for part in condition.parts:
            truth = self._truth(part)
            onward, final = (
                (truth.true, truth.false) if condition.op == "and" else (truth.false, truth.true)
            )
            reached, settled = reached & onward, settled | (reached & final)
        return Truth(reached, settled) if condition.op == "and" else Truth(settled, reached)

    def _compare(self, compare: Compare) -> Truth:
        left, right = self._value(compare.left), self._value(compare.right)
        below, equal, above = sign_of_difference(left, right)
        if compare.op in ("==", "!="):
            differ = below | above
            return Truth(equal, differ) if compare.op == "==" else Truth(differ, equal)
        if left.is_complex or right.is_complex:
            return Truth(np.zeros_like(equal), np.zeros_like(equal))
        if compare.op in (">", ">="):
            below, above = above, below
        strict = compare.op in ("<", ">")
        return Truth(below, equal | above) if strict else Truth(below | equal, above)
