"""Z3's models as points. Each is only a proposal."""

from contextlib import suppress
from fractions import Fraction
from functools import reduce
from typing import Any, cast

import z3
from flint import fmpq, fmpq_poly

from harness.language.claim import Claim, Point
from harness.language.domains import Domain
from harness.language.rules import filled
from harness.language.structures import Items, Lambda
from harness.language.tree import (
    Choice,
    Compare,
    Comparison,
    Expr,
    Logic,
    Name,
    Number,
    all_of,
    balanced,
    negate,
    number,
)
from harness.rigorous.point.values import from_fraction, to_fraction
from harness.rigorous.prover.algebra.complexes import part_names
from harness.rigorous.radicals import DIGITS, root_of
from harness.rigorous.smt.translation import Translation, Untranslatable

_OPERATORS = {z3.Z3_OP_ADD: "add", z3.Z3_OP_SUB: "sub", z3.Z3_OP_MUL: "mul", z3.Z3_OP_DIV: "div"}
_RELATIONS: dict[int, Comparison] = {z3.Z3_OP_EQ: "==", z3.Z3_OP_LE: "<=", z3.Z3_OP_GE: ">="}
_PARAMETERS = "xyzuvw"


def point_of(claim: Claim, translation: Translation, model: Any) -> Point | None:
    with suppress(Untranslatable):
        point = {
            name: _tree(model.eval(constant, model_completion=True))
            for name, constant in translation.constants.items()
        }
        for name, (function, domain) in translation.functions.items():
            table = model[function] if function in model.decls() else None
            point[name] = _function(table, _PARAMETERS[: len(domain.arguments)])
        return {name: _whole(name, domain, point) for name, domain in claim.variables.items()}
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
    near = _fraction(term.approx(2 * DIGITS))
    _, factors = fmpq_poly([from_fraction(_fraction(c)) for c in term.poly()]).factor()
    poly = min((factor for factor, _ in factors), key=lambda p: abs(p(from_fraction(near))))
    if (root := root_of(poly, near)) is None:
        raise Untranslatable
    return root


def _whole(name: str, domain: Domain, parts: Point) -> Expr:
    """The value of a variable that `problem_of` may have taken apart."""
    if name in parts:
        return parts[name]
    if isinstance(domain.length, Number):
        places = range(int(domain.length.value))
        return Items(tuple(_whole(f"{name}[{i}]", domain.numbers, parts) for i in places))
    return filled("x + y*I", *(parts[part] for part in part_names(name)))
