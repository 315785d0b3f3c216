"""Z3's models as points. Each is only a proposal."""

from contextlib import suppress
from fractions import Fraction
from functools import reduce
from typing import Any, cast

import z3
from flint import acb, ctx, fmpq, fmpq_poly, fmpz

from harness.language.claim import Point
from harness.language.rules import filled
from harness.language.structures import Lambda
from harness.language.tree import (
    Binder,
    Choice,
    Compare,
    Comparison,
    Expr,
    Logic,
    Name,
    Number,
    all_of,
    balanced,
    call,
    negate,
    number,
)
from harness.rigorous.point.values import from_fraction, to_fraction
from harness.rigorous.smt.translation import Translation, Untranslatable

_OPERATORS = {z3.Z3_OP_ADD: "add", z3.Z3_OP_SUB: "sub", z3.Z3_OP_MUL: "mul", z3.Z3_OP_DIV: "div"}
_RELATIONS: dict[int, Comparison] = {z3.Z3_OP_EQ: "==", z3.Z3_OP_LE: "<=", z3.Z3_OP_GE: ">="}
_PARAMETERS = "xyzuvw"
# Two roots that agree to more digits than this are not told apart.
_DIGITS = 40


def point_of(translation: Translation, model: Any) -> Point | None:
    with suppress(Untranslatable):
        point = {
            name: _tree(model.eval(constant, model_completion=True))
            for name, constant in translation.constants.items()
        }
        for name, (function, domain) in translation.functions.items():
            table = model[function] if function in model.decls() else None
            point[name] = _function(table, _PARAMETERS[: len(domain.arguments)])
        return point
    return None


def _function(table: Any, parameters: str) -> Expr:
    if table is None:
        return reduce(Lambda, parameters[::-1], cast(Expr, number(0)))
    *rows, default = table.as_list()
    body: Expr = number(0) if default is None else _tree(default)
    for *args, value in rows:
        tests = [Compare("==", Name(x), _tree(at)) for x, at in zip(parameters, args, strict=False)]
        body = Choice(all_of(tests), _tree(value), body)
    return reduce(Lambda, parameters[::-1], body)


def _tree(term: Any) -> Any:
    if z3.is_var(term):
        return Name(_PARAMETERS[z3.get_var_index(term) % len(_PARAMETERS)])
    if z3.is_int_value(term) or z3.is_rational_value(term):
        return Number(_fraction(term))
    if z3.is_algebraic_value(term):
        return _algebraic(term)
    kind, parts = term.decl().kind(), list(map(_tree, term.children()))
    if kind in _OPERATORS:
        return balanced(_OPERATORS[kind], parts)
    if kind in _RELATIONS:
        return Compare(_RELATIONS[kind], *parts)
    if kind in (z3.Z3_OP_AND, z3.Z3_OP_OR):
        return Logic("and" if kind == z3.Z3_OP_AND else "or", tuple(parts))
    if kind == z3.Z3_OP_NOT:
        return negate(parts[0])
    if kind == z3.Z3_OP_ITE and isinstance(parts[1], Expr):
        return Choice(*parts)
    raise Untranslatable


def _fraction(numeral: Any) -> Fraction:
    return to_fraction(fmpq(numeral.as_string()))


def _algebraic(term: Any) -> Expr:
    """By radicals if it has two terms or degree two, and otherwise as a Root."""
    near = _fraction(term.approx(2 * _DIGITS))
    _, factors = fmpq_poly([from_fraction(_fraction(c)) for c in term.poly()]).factor()
    poly = min((factor for factor, _ in factors), key=lambda p: abs(p(from_fraction(near))))
    terms = list(map(to_fraction, fmpq_poly(poly.numer()).coeffs()))
    if len(terms) == 2:
        return Number(-terms[0] / terms[1])
    if len(terms) == 3:
        centre = -terms[1] / terms[2] / 2
        square = centre**2 - terms[0] / terms[2]
        inside, outside = square.numerator * square.denominator, Fraction(1, square.denominator)
        for prime, times in fmpz(inside).factor_smooth():
            inside, outside = (
                inside // int(prime) ** (times // 2 * 2),
                outside * int(prime) ** (times // 2),
            )
        root = call(
            "div",
            filled("x*sqrt(y)", number(outside.numerator), number(inside)),
            number(outside.denominator),
        )
        return call("add" if near > centre else "sub", number(centre), root)
    if not any(terms[1:-1]):
        size = call("pow", number(abs(terms[0] / terms[-1])), number(Fraction(1, len(terms) - 1)))
        return size if near > 0 else call("neg", size)
    body: Expr = number(0)
    for power, factor in reversed(list(enumerate(terms))):
        term = filled("x*y", number(abs(factor)), call("pow", Name("t"), number(power)))
        body = call("add" if factor > 0 else "sub", body, term) if factor else body
    return Binder("Root", body, "t", _bracket(poly, near))


def _bracket(poly: fmpq_poly, near: Fraction) -> tuple[Expr, Expr]:
    """Short numbers around the root, with no other root near them."""
    with ctx.workprec(4 * _DIGITS):
        centre = acb(from_fraction(near))
        roots = cast(list[tuple[acb, int]], poly.complex_roots())
        distances = sorted(float(abs(root - centre).mid()) for root, _ in roots)
    for digits in range(_DIGITS):
        unit = Fraction(1, 10**digits)
        if 2 * unit < distances[1]:
            return number(near // unit * unit), number((near // unit + 1) * unit)
    raise Untranslatable
