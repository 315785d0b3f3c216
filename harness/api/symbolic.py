"""SymPy expressions in checks. Algebra may support an identity; only balls may refute one."""

from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any

import numpy as np
import sympy

from harness.api.arrays import Array, array, stack
from harness.api.from_sympy import Untranslatable, from_sympy
from harness.api.loading import BodyError
from harness.api.relations import Relation, decided
from harness.api.system import current
from harness.language.elaboration import typed
from harness.language.tree import Expr, call, substitute

# Two different analytic expressions agree at a random point only by a miracle. Pieces, as of abs
# or max, need many points, on every scale and beside each constant.
_POINTS = 64
_SCALES = tuple(sympy.Integer(10) ** power for power in (2, -3, 4, -9, 7, 12, 30))
# Where SymPy itself must evaluate, a value may be the length of a sum or the size of a power.
_LONGEST_SUM, _LARGEST_SUBSTITUTED = 40, 300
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
    constants = sorted(left.atoms(sympy.Rational) | right.atoms(sympy.Rational), key=abs)[-8:]
    is_scalar = all(symbol.is_commutative for symbol in symbols)
    trees = (
        _trees(left, right) if is_scalar and len(set(map(str, symbols))) == len(symbols) else None
    )
    has_sum = any(side.has(sympy.Sum, sympy.Product, sympy.Integral) for side in (left, right))
    largest = sympy.oo if trees else _LONGEST_SUM if has_sum else _LARGEST_SUBSTITUTED
    random, agreed = Random(0), 0
    for attempt in range(_POINTS if symbols else 1):
        point = {s: _value(s, random, attempt, constants, largest) for s in symbols}
        try:
            if trees:
                values = {str(symbol): from_sympy(value) for symbol, value in point.items()}
                sides = [[substitute(tree, values)] for tree in trees]
            else:
                sides = [
                    list(map(from_sympy, _entries(_at(side, point)))) for side in (left, right)
                ]
        except (
            ValueError,
            TypeError,
            ZeroDivisionError,
            Untranslatable,
        ):  # no value that Arb knows
            continue
        relation = replace(_parts(sides[0], "re") == _parts(sides[1], "re"), identical=False)
        if not relation.false.any():
            relation &= _parts(sides[0], "im") == _parts(sides[1], "im")
        if relation.false.any():
            shown = tuple((str(s), str(v.tolist() if v.is_Matrix else v)) for s, v in point.items())
            return replace(relation, witness=shown, undefined=np.zeros_like(relation.false))
        agreed += bool(relation.passes.all())
    enough = agreed > (_POINTS // 4 if symbols else 0)
    return replace(decided(True, left, right), true=np.array([False]), passes=np.array([enough]))


def _trees(*sides: Any) -> list[Expr] | None:
    with suppress(Untranslatable):
        return list(map(from_sympy, sides))
    return None


def _parts(entries: list[Expr], part: str) -> Array:
    """SymPy takes the principal branch of every function."""
    trees = (call(part, typed(entry, {}, in_plane=True)) for entry in entries)
    return stack(Array(current().evaluate(tree, {}), tree) for tree in trees)


def _value(symbol: Any, random: Random, attempt: int, constants: list[Any], largest: Any) -> Any:
    """The first attempts give short witnesses. A symbol is complex unless it is said to be real."""

    def rational(height: int = 2 + attempt) -> Any:
        return sympy.Rational(random.randint(-height, height), random.randint(1, height // 2))

    # Each constant in turn gets three attempts: at it, above it and below it.
    place, side = divmod(attempt - _POINTS // 4, 3)
    steps = [0] if side == 0 else [(-1) ** side * step for step in (1, sympy.Rational(1, 97))]
    near = [constants[place] + step for step in steps] if 0 <= place < len(constants) else []

    def real() -> Any:
        if attempt < _POINTS // 4:
            return rational()
        if near and random.random() < 0.8:
            return random.choice(near)
        return rational() * random.choice(_SCALES) + random.randint(-30, 30) * (attempt % 2)

    if not symbol.is_commutative:
        return sympy.ImmutableMatrix(_MATRIX_SIZE, _MATRIX_SIZE, lambda *_: rational())
    for tried in range(1000):
        value = real() if tried < 200 else rational()
        if not symbol.is_extended_real and (attempt % 4 == 3 or tried > 100) and tried % 2 == 0:
            value = value * random.randint(0, 1) + sympy.I * real()
        elif tried > 500:
            value *= random.choice([sympy.sqrt(2), sympy.pi])
        fits = all(getattr(value, f"is_{k}") == v for k, v in symbol.assumptions0.items())
        if fits and (abs(value) <= largest or value in near):
            return value
    raise BodyError(f"found no number that meets the assumptions on {symbol}")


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
