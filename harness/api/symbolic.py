"""SymPy expressions in checks. Algebra may support an identity; only balls may refute one."""

from dataclasses import replace
from random import Random
from typing import Any

import numpy as np
import sympy

from harness.api.arrays import Array, array
from harness.api.from_sympy import Untranslatable, from_sympy
from harness.api.loading import BodyError
from harness.api.relations import Relation, decided
from harness.api.system import current

# Two different analytic expressions agree at a random rational point only by a miracle. Pieces,
# as of abs or max, need several.
_POINTS = 24
# The first points give short witnesses. The rest also reach pieces far from 1.
# Their denominators keep them off the integers, where poles lie.
_PLAIN, _SCALES = 12, tuple(map(sympy.Rational, ("1/1009", "401/13", "17011/17")))
# No polynomial identity of degree below 6 holds for all matrices of this size.
_MATRIX_SIZE = 3
_ALGEBRA_WORK = 2000


def from_closed_form(value: Any) -> Array:
    if isinstance(value, sympy.MatrixBase):
        return array(value.tolist())
    if value.has(sympy.Float):
        array(0.0)  # raises, with the remedy
    if value.free_symbols:
        raise BodyError("an expression with symbols can only be compared with equal(a, b)")
    try:
        return Array(current().evaluate(from_sympy(value), {}), "sympy", sympy.srepr(value))
    except Untranslatable:
        raise BodyError(f"SymPy's {value} has no closed form that Arb can evaluate") from None


def identity(left: Any, right: Any) -> Relation:
    """Equality for all values of the symbols, within their assumptions, where it is defined."""
    left, right = _expression(left), _expression(right)
    if left.has(sympy.Float) or right.has(sympy.Float):
        array(0.0)
    current().work += _ALGEBRA_WORK
    gaps = _entries(left - right)
    if not all(map(_vanishes, gaps)):
        return _sampled(left, right)
    # SymPy has already cancelled x/x without a word, so nothing shows that the sides are defined.
    return replace(decided(True, left, right), true=np.array([False]))


def _expression(side: Any) -> Any:
    value = sympy.sympify(side.as_expr() if isinstance(side, sympy.Poly) else side, strict=True)
    if not isinstance(value, sympy.Expr | sympy.MatrixBase):
        raise BodyError(f"equal(...) needs a SymPy expression or matrix, and {value} is neither")
    return value


def _entries(value: Any) -> list[Any]:
    return list(value) if isinstance(value, sympy.MatrixBase) else [value]


def _vanishes(gap: Any) -> bool:
    gap = sympy.expand(gap)
    if gap == 0 or not gap.is_commutative:
        return bool(gap == 0)
    gap = sympy.together(sympy.expand(gap.rewrite(sympy.exp)))
    return bool(sympy.expand(sympy.numer(gap)) == 0)


def _sampled(left: Any, right: Any) -> Relation:
    symbols = sorted(left.free_symbols | right.free_symbols, key=str)
    random = Random(0)
    outcome = replace(decided(True, left, right), true=np.array([False]))
    agreed = 0
    for attempt in range(_POINTS if symbols else 1):
        point = {symbol: _value(symbol, random, 2 + attempt) for symbol in symbols}
        try:
            a, b = (from_closed_form(_at(side, point)) for side in (left, right))
        except (ValueError, ZeroDivisionError, BodyError):  # a pole, or nothing to evaluate
            continue
        relation = a == b
        if relation.false.any():
            shown = tuple((str(s), str(v.tolist() if v.is_Matrix else v)) for s, v in point.items())
            return replace(relation, witness=shown)
        agreed += bool(relation.passes.all())
    enough = agreed > (_POINTS // 2 if symbols else 0)
    return replace(outcome, passes=np.array([enough]))


def _value(symbol: Any, random: Random, height: int) -> Any:
    def rational() -> Any:
        return sympy.Rational(random.randint(-height, height), random.randint(1, height // 2))

    if not symbol.is_commutative:
        return sympy.ImmutableMatrix(_MATRIX_SIZE, _MATRIX_SIZE, lambda *_: rational())
    for _ in range(1000):
        # A large integer may be the length of a sum or the size of a power.
        value = rational() * (1 if symbol.is_integer or height < _PLAIN else random.choice(_SCALES))
        if all(getattr(value, f"is_{k}") == v for k, v in symbol.assumptions0.items()):
            return value
    raise BodyError(f"found no rational number that meets the assumptions on {symbol}")


def _at(expr: Any, point: dict[Any, Any]) -> Any:
    if not any(value.is_Matrix for value in point.values()):
        return expr.subs(point).doit()
    eye = sympy.eye(_MATRIX_SIZE)
    if expr.is_commutative:
        return expr.subs({s: v for s, v in point.items() if not v.is_Matrix}) * eye
    if expr.is_Symbol:
        return point[expr]
    if expr.is_Pow and expr.exp.is_Integer:
        return _at(expr.base, point) ** expr.exp
    if not (expr.is_Add or expr.is_Mul):
        raise ValueError(expr)
    first, *rest = (_at(arg, point) for arg in expr.args)
    for part in rest:
        first = first + part if expr.is_Add else first * part
    return first
