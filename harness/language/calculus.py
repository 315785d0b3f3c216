"""Derivatives on the expression tree."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, reduce

from harness.language.functions import record_of
from harness.language.functions.record import ALWAYS
from harness.language.rules import derivative_of, filled
from harness.language.structures import Fold
from harness.language.tree import (
    Binder,
    Call,
    Choice,
    Compare,
    Constant,
    Expr,
    Name,
    Number,
    call,
    number,
    substitute,
    walk,
)
from harness.language.types import Type

ZERO, ONE, TWO = number(0), number(1), number(2)
# Called with a call, a place and an order: that derivative of the function in that argument.
PARTIAL = "partial"

# From a call and the slopes of its arguments to its own slope.
Rule = Callable[[Call, list[Expr]], Expr]


class NoDerivative(Exception):
    """No rule applies. The function may be differentiable all the same."""


def _no_rule(expr: Call, slopes: list[Expr]) -> Expr:
    raise NoDerivative


def differentiate(expr: Expr, variable: str, otherwise: Rule = _no_rule) -> Expr:
    """The derivative in a real variable, wherever both `expr` and the result are defined.

    The result is undefined at every kink and jump of a part, so where it is undefined nothing
    follows: `abs(x)**2` has a derivative at 0 that this does not find.
    """
    if variable not in expr.free:
        return ZERO
    if isinstance(expr, Name):
        return ONE
    if isinstance(expr, Call):
        return _of_call(expr, variable, otherwise)
    if isinstance(expr, Choice) and expr.condition.is_plain:
        branches = (differentiate(e, variable, otherwise) for e in (expr.then, expr.otherwise))
        slope: Expr = Choice(expr.condition, *branches)
        for test in walk(expr.condition):
            if isinstance(test, Compare) and variable in test.free:
                gap = call("sub", test.left, test.right)
                slope = _add(slope, _flat_unless_zero(gap, differentiate(gap, variable, otherwise)))
        return slope
    if isinstance(expr, Fold) and expr.kind == "Sum" and variable not in expr.over.free:
        return replace(expr, body=differentiate(expr.body, variable, otherwise))
    if isinstance(expr, Binder):
        return _of_binder(expr, variable, otherwise)
    raise NoDerivative


@lru_cache(maxsize=256)
def slope_at_point(binder: Binder) -> Expr | None:
    """A formula for a Derivative, for evaluators alone: it may hold PARTIAL, and ignores cuts."""
    moving = (n for n in walk(binder.body) if isinstance(n, Call) and binder.variable in n.free)
    if binder.ends[0].type is Type.COMPLEX and not all(
        record_of(n.function).is_holomorphic for n in moving
    ):
        return None  # `conj` and its kin have no derivative in the plane
    try:
        slope = differentiate(binder.body, binder.variable, _by_partials)
    except NoDerivative:
        return None
    return substitute(slope, {binder.variable: binder.ends[0]})


def partial_parts(expr: Call) -> tuple[Call, int, int]:
    """The call, the place and the order of a PARTIAL."""
    inner, place, order = expr.args
    assert isinstance(inner, Call) and isinstance(place, Number) and isinstance(order, Number)
    return inner, int(place.value), int(order.value)


def _by_partials(expr: Call, slopes: list[Expr]) -> Expr:
    x, dx = expr.args[0], slopes[0]
    match expr.function:
        case "abs":
            return call("re", _mul(call("conj", call("div", x, expr)), dx))
        case "arg":
            return call("im", call("div", dx, x))
        case "sign":
            return _mul(expr, filled("I*im(y/x)", x, dx))
        case "factorial":
            return _mul(filled("factorial(x)*digamma(x + 1)", x), dx)
        case "harmonic":
            return _mul(_partial(call("digamma", _add(x, ONE)), 0), dx)
    moving = [place for place, slope in enumerate(slopes) if slope != ZERO]
    if expr.function == PARTIAL:
        inner, place, order = partial_parts(expr)
        if set(moving) - {place}:
            raise NoDerivative
        return _mul(_partial(inner, place, order + 1), slopes[place])
    if not record_of(expr.function).is_holomorphic or (expr.function == "binomial" and 1 in moving):
        raise NoDerivative
    terms = [_mul(_partial(expr, place), slopes[place]) for place in moving]
    return reduce(_add, terms) if terms else ZERO


def _partial(expr: Call, place: int, order: int = 1) -> Expr:
    formula = record_of(expr.function).last_derivative
    if formula and place == len(expr.args) - 1:
        return filled(formula, *expr.args)
    return call(PARTIAL, expr, number(place), number(order))


def _of_call(expr: Call, variable: str, otherwise: Rule) -> Expr:
    x, y = expr.args[0], expr.args[-1]
    args = partial_parts(expr)[0].args if expr.function == PARTIAL else expr.args
    slopes = [differentiate(arg, variable, otherwise) for arg in args]
    dx, dy = slopes[0], slopes[-1]
    match expr.function:
        case "add":
            return _add(dx, dy)
        case "sub":
            return _sub(dx, dy)
        case "mul":
            return _add(_mul(dx, y), _mul(x, dy))
        case "div" if dy == ZERO:
            return call("div", dx, y)
        case "div":
            return call("div", _sub(_mul(dx, y), _mul(x, dy)), call("pow", y, TWO))
        case "pow" if dy == ZERO:
            return ZERO if y == ZERO else _mul(_mul(y, call("pow", x, _sub(y, ONE))), dx)
        case "pow":
            return _mul(expr, _add(_mul(dy, call("log", x)), _mul(call("div", y, x), dx)))
        case "re" | "im" | "conj":
            return call(expr.function, dx)
        case "abs" | "sign" if x.type is Type.COMPLEX:
            return otherwise(expr, slopes)
        case "abs":
            return call("div", call("re", _mul(call("conj", x), dx)), expr)
        case "sign":
            return _flat_unless_zero(x, dx)
        case "floor" | "ceiling":
            return _flat_unless_zero(call("sub", x, expr), dx)
        case "min" | "max":
            first = Compare("<" if expr.function == "min" else ">", x, y)
            return differentiate(Choice(first, x, y), variable, otherwise)
    outer = derivative_of(expr)
    return otherwise(expr, slopes) if outer is None else _mul(outer, dx)


def _of_binder(expr: Binder, variable: str, otherwise: Rule) -> Expr:
    body, bound, ends = expr.body, expr.variable, expr.ends
    if expr.kind == "Derivative":
        inner = substitute(differentiate(body, bound, otherwise), {bound: ends[0]})
        return differentiate(inner, variable, otherwise)
    finite = not any(Constant("inf") in walk(end) for end in ends)
    in_body = variable != bound and variable in body.free
    if expr.kind in ("Sum", "Product") and finite and not any(variable in e.free for e in ends):
        term = differentiate(body, variable, otherwise)
        if expr.kind == "Sum":
            return Binder("Sum", term, bound, ends, expr.over_primes)
        return _mul(expr, Binder("Sum", call("div", term, body), bound, ends, expr.over_primes))
    if expr.kind != "Integral" or (in_body and not (finite and _is_smooth(body, variable, bound))):
        raise NoDerivative
    slope: Expr = ZERO
    if in_body:
        slope = Binder("Integral", differentiate(body, variable), bound, ends)
    for end, combine in zip(ends, (_sub, _add), strict=True):
        if variable in end.free:
            height = body
            if not _is_smooth(body, bound):  # the integrand must not jump at the moving end
                height = call("add", body, call("mul", ZERO, differentiate(body, bound, otherwise)))
            moved = _mul(substitute(height, {bound: end}), differentiate(end, variable, otherwise))
            slope = combine(slope, moved)
    return slope


def _is_smooth(expr: Expr, *variables: str) -> bool:
    """On the whole real line, so that it may be differentiated under a finite integral."""
    if isinstance(expr, Name) or expr.free.isdisjoint(variables):
        return True
    if not isinstance(expr, Call):
        return False
    last, record = expr.args[-1], record_of(expr.function)
    natural = isinstance(last, Number) and last.value.denominator == 1 and last.value >= 0
    return (
        (record.is_analytic and record.defined == ALWAYS)
        or (expr.function == "pow" and natural)
        or (expr.function == "div" and last.free.isdisjoint(variables))
    ) and all(_is_smooth(arg, *variables) for arg in expr.args)


def _flat_unless_zero(switch: Expr, slope: Expr) -> Expr:
    """Zero, but undefined where `switch` vanishes or may jump."""
    return call("div", call("mul", ZERO, slope), switch)


def _add(x: Expr, y: Expr) -> Expr:
    return y if x == ZERO else x if y == ZERO else call("add", x, y)


def _sub(x: Expr, y: Expr) -> Expr:
    if isinstance(x, Number) and isinstance(y, Number) and x.value >= y.value:
        return number(x.value - y.value)
    return x if y == ZERO else call("neg", y) if x == ZERO else call("sub", x, y)


def _mul(x: Expr, y: Expr) -> Expr:
    return ZERO if ZERO in (x, y) else y if x == ONE else x if y == ONE else call("mul", x, y)
