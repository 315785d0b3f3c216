"""Sums whose terms are homogeneous in the index and in a variable that grows."""

from dataclasses import replace

from flint import acb, arb, fmpq

from harness.language.tree import Binder, Call, Expr, Name, number, substitute
from harness.language.types import Type
from harness.rigorous.calculus.growth import Beyond, Term, Terms, power_of_x
from harness.rigorous.calculus.taylor import coefficients
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.values import (
    ONE,
    ZERO,
    Undecided,
    disc,
    hull,
    magnitude,
    to_fraction,
)

_SLICES = 32


def riemann_sum(
    expr: Binder, variable: str, ends: list[Terms], beyond: Beyond, evaluator: BallEvaluator
) -> Terms:
    """With terms x**d * g(k/x), it is x**(d + 1) times the integral of g, up to O(x**d)."""
    degree = _degree(expr.body, {variable, expr.variable}, evaluator)
    (a, low_shift), (b, high_shift) = (_linear(end, beyond) for end in ends)
    # So many steps may lie between the ends of the sum and those of the integral.
    stray = low_shift + high_shift + 3
    if not (b - a) * beyond.start > stray:
        raise Undecided
    shape = substitute(expr.body, {variable: number(1), expr.variable: Name(expr.variable)})
    height = slope = arb(0)
    margin, width = disc(stray / beyond.start), (b - a) / _SLICES
    for i in range(_SLICES):
        inner = evaluator.bind(expr.variable, hull(a + i * width, a + (i + 1) * width) + margin)
        value, rise = map(magnitude, coefficients(shape, expr.variable, inner, 1))
        height, slope = max(height, value), max(slope, rise)
    error = disc(height * stray + slope * (b - a + stray / beyond.start))
    limits = number(to_fraction(a)), number(to_fraction(b))
    area = evaluator.value(replace(expr, kind="Integral", body=shape, ends=limits))
    parts = [Term(area, power_of_x(ONE)), Term(error, steady=False)]
    return beyond.product(parts, [Term(ONE, power_of_x(degree) if degree else ())])


def _linear(end: Terms, beyond: Beyond) -> tuple[fmpq, arb]:
    """The slope of an end, and a bound on the rest."""
    slope = ZERO
    if end and end[0].scale == power_of_x(ONE) and end[0].steady and isinstance(end[0].size, fmpq):
        slope, end = end[0].size, end[1:]
    if isinstance(shift := beyond.range(end), acb):
        raise Undecided
    return slope, magnitude(shift)


def _degree(expr: Expr, names: set[str], evaluator: BallEvaluator) -> fmpq:
    """Scaling the variables by a positive factor scales the value by this power of it."""
    if not expr.free & names:
        return ZERO
    if isinstance(expr, Name):
        return ONE
    if not isinstance(expr, Call) or expr.type is Type.COMPLEX:
        raise Undecided
    first, *others = degrees = [_degree(arg, names, evaluator) for arg in expr.args]
    if not any(degrees):
        return ZERO
    match expr.function:
        case "add" | "sub" | "neg" if all(other == first for other in others):
            return first
        case "mul":
            return first + others[0]
        case "div":
            return first - others[0]
        case "sqrt":
            return first / 2
        case "pow" if not expr.args[1].free & names:
            if isinstance(exponent := evaluator.value(expr.args[1]), fmpq):
                return first * exponent
    raise Undecided
