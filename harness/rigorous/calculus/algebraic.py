"""Showing that two algebraic numbers are equal, such as the roots that solve a system."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from contextlib import suppress
from math import prod
from typing import TYPE_CHECKING

from flint import acb, acb_poly, fmpq_mpoly, fmpq_mpoly_ctx, fmpq_poly

from harness.language.rules import filled
from harness.language.tree import Binder, Call, Choice, Constant, Expr, Name, Number, call
from harness.language.types import Type
from harness.rigorous.calculus.smooth_pieces import branch
from harness.rigorous.point.members import spelled_out
from harness.rigorous.point.values import NoValue, Undecided, rational

if TYPE_CHECKING:
    from harness.rigorous.point.evaluator import BallEvaluator

# A resultant of this degree takes some tens of milliseconds.
_MOST_DEGREE = 150
_BITS_PER_STEP = 8  # of a polynomial that is factored
_RING = fmpq_mpoly_ctx.get(("z", "x", "y"), "lex")
_Z, _X, _Y = _RING.gens()
# What vanishes if z is the function of x and y.
_RELATIONS = {
    "add": _Z - _X - _Y,
    "sub": _Z - _X + _Y,
    "mul": _Z - _X * _Y,
    "div": _Z * _Y - _X,
    "neg": _Z + _X,
    "sqrt": _Z**2 - _X,
    "complex": _Z - _X,
    "conj": _Z - _X,  # not in value, but the two have one minimal polynomial
}
_IN_PLANE = {"re": "(x + conj(x))/2", "im": "(x - conj(x))/(2*I)", "abs": "sqrt(re(x*conj(x)))"}


class Algebraic:
    """It is only asked about expressions that the evaluator has found to be defined."""

    def __init__(self, evaluator: BallEvaluator) -> None:
        self._evaluator = evaluator
        self._known: dict[Expr, fmpq_poly] = {}

    def equal(self, left: Expr, right: Expr) -> bool:
        with suppress(NoValue):
            return self._minimal(call("sub", left, right))[0] == 0
        return False

    def _minimal(self, expr: Expr) -> fmpq_poly:
        """The irreducible polynomial of which the value is a zero."""
        if expr not in self._known:
            value = self._evaluator.value(expr)
            if (exact := rational(value)) is not None:
                return fmpq_poly([-exact, 1])
            vanishing = self._vanishing(expr)
            bits = vanishing.degree() * vanishing.numer().height_bits()
            self._evaluator.work.spend(bits // _BITS_PER_STEP)
            _, factors = vanishing.factor()
            left = [p for p, _ in factors if acb_poly(p.coeffs())(acb(value)).contains(0)]
            if len(left) != 1:
                raise Undecided
            self._known[expr] = left[0]
        return self._known[expr]

    def _vanishing(self, expr: Expr) -> fmpq_poly:
        evaluator = self._evaluator
        match expr:
            case Name(name) if evaluator.exact and name in evaluator.exact:
                return self._minimal(evaluator.exact[name])
            case Constant("I"):
                return fmpq_poly([1, 0, 1])
            case Choice(condition, then, otherwise):
                return self._minimal(then if evaluator.truth(condition) else otherwise)
            case Binder("Root", body, variable):
                return self._polynomial(body, variable)
            case Call(function, args) if function in _RELATIONS:
                return self._eliminated(_RELATIONS[function], args)
            case Call("pow", (base, exponent)):
                power = rational(evaluator.value(exponent))
                if power is not None and max(abs(power.p), power.q) <= _MOST_DEGREE:
                    root, raised = _Z ** int(power.q), _X ** abs(int(power.p))
                    return self._eliminated(
                        root - raised if power > 0 else root * raised - 1, [base]
                    )
            case Call(function, (x,)) if function in _IN_PLANE and x.type is Type.COMPLEX:
                return self._minimal(filled(_IN_PLANE[function], x))
            case Call() if smooth := branch(expr, evaluator):
                return self._minimal(smooth)
            case _ if written := spelled_out(expr, evaluator):
                return self._minimal(written)
        raise Undecided

    def _eliminated(self, relation: fmpq_mpoly, args: Sequence[Expr]) -> fmpq_poly:
        polys = list(map(self._minimal, args))
        degree = int(relation.degrees()[0]) * prod(poly.degree() for poly in polys)
        if degree > _MOST_DEGREE:
            raise Undecided
        self._evaluator.work.spend(100 + degree**2)
        for name, variable, poly in zip("xy", (_X, _Y), polys, strict=False):
            terms = (c * variable**power for power, c in enumerate(poly.coeffs()))
            relation = relation.resultant(sum(terms, _RING.constant(0)), name)
        found = {int(powers[0]): c for powers, c in relation.terms()}
        return fmpq_poly([found.get(power, 0) for power in range(degree + 1)])

    def _polynomial(self, expr: Expr, variable: str) -> fmpq_poly:
        if (
            variable not in expr.free
            and (exact := rational(self._evaluator.value(expr))) is not None
        ):
            return fmpq_poly([exact])
        match expr:
            case Name(name) if name == variable:
                return fmpq_poly([0, 1])
            case Call("pow", (base, Number(power))) if power in range(_MOST_DEGREE):
                if (poly := self._polynomial(base, variable)).degree() * power <= _MOST_DEGREE:
                    return poly ** int(power)
            case Call("div", (top, bottom)) if variable not in bottom.free:
                return self._polynomial(top, variable) / self._polynomial(bottom, variable)[0]
            case Call("add" | "sub" | "mul" | "neg" as function, args):
                found: fmpq_poly = getattr(operator, function)(
                    *(self._polynomial(a, variable) for a in args)
                )
                return found
        raise Undecided
