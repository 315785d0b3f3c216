"""Bessel's functions, the incomplete gamma functions and Gauss's series.

Arb has a value at some points outside our domains, so each form first makes sure of its own.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from flint import acb, ctx, fmpq

from harness.rigorous.point.arithmetic import add, div, mul, simplest
from harness.rigorous.point.values import (
    ONE,
    Undecided,
    Value,
    as_ball,
    finite,
    integer,
    is_nonzero,
    magnitude,
    may_be_integer,
)

# With larger parameters Arb may take seconds for one value.
_MAX_PARAMETER = 2000
# Where a series loses half its digits Arb turns to quadrature, which with more takes minutes.
_MAX_BITS = 256
_LEAST_BITS = 64
# A polynomial up to this degree is summed, which keeps rationals exact.
_MAX_DEGREE = 256
_OUTSIDE = "its arguments may be outside its domain"


def _by_arb(method: str, *args: Value, **options: bool) -> Value:
    """Arb takes the last argument first."""
    if not all(magnitude(parameter) <= _MAX_PARAMETER for parameter in args[:-1]):
        raise Undecided("a parameter is too large")
    *parameters, z = map(acb if _in_plane(*args) else as_ball, args)
    known = min(ball.rel_accuracy_bits() for ball in (*parameters, z))
    with ctx.workprec(max(_LEAST_BITS, min(known + 16, ctx.prec, _MAX_BITS))):
        result = getattr(z, method)(*parameters, **options)
    return finite(result) if isinstance(result, acb) else simplest(result)


def _in_plane(*args: Value) -> bool:
    return any(isinstance(arg, acb) for arg in args)


def _real_part(x: Value) -> Any:
    return x.real if isinstance(x, acb) else x


def _is_no_pole(x: Value) -> bool:
    """Of the gamma function."""
    return bool(_real_part(x) > 0) or not may_be_integer(x)


def _has_power(s: Value, z: Value, *, at_zero: bool, if_negative: bool) -> bool:
    """Whether a function that behaves like z**s has a value."""
    if _in_plane(s, z):
        return at_zero or is_nonzero(z)
    x = _real_part(z)
    return bool(x > 0 or (at_zero and (x >= 0 or if_negative)))


def _first_kind(method: str, order: Value, z: Value) -> Value:
    is_whole = integer(order) is not None
    if _has_power(order, z, at_zero=is_whole or _real_part(order) > 0, if_negative=is_whole):
        return _by_arb(method, order, z)
    raise Undecided(_OUTSIDE)


def _second_kind(method: str, order: Value, z: Value) -> Value:
    if _has_power(order, z, at_zero=False, if_negative=False):
        return _by_arb(method, order, z)
    raise Undecided(_OUTSIDE)


def _upper_gamma(s: Value, z: Value, method: str = "gamma_upper") -> Value:
    if _has_power(s, z, at_zero=_real_part(s) > 0, if_negative=integer(s) is not None):
        return _by_arb(method, s, z)
    raise Undecided(_OUTSIDE)


def _lower_gamma(s: Value, z: Value) -> Value:
    if _is_no_pole(s):
        return _upper_gamma(s, z, "gamma_lower")
    raise Undecided(_OUTSIDE)


def _gauss(a: Value, b: Value, c: Value, z: Value) -> Value:
    degree = min((-n for n in map(integer, (a, b)) if n is not None and n <= 0), default=None)
    if degree is None:
        is_below_one = is_nonzero(z - 1) if _in_plane(a, b, c, z) else _real_part(z) < 1
        is_inside = _is_no_pole(c) and (is_below_one or (z == 1 and _real_part(c - a - b) > 0))
    else:
        is_inside = _is_no_pole(c) or _real_part(c) <= -degree
    if not is_inside:
        raise Undecided(_OUTSIDE)
    if degree is not None and degree <= _MAX_DEGREE:
        total = _polynomial(a, b, c, z, degree)
        return acb(total) if _in_plane(a, b, c, z) else total
    if degree is None and z == 1:  # Gauss's theorem
        top = as_ball(c).gamma() * as_ball(c - a - b).gamma()
        return finite(top * as_ball(c - a).rgamma() * as_ball(c - b).rgamma() * z)
    # Balls cannot show that these are integers, where Arb's transformations need a limit.
    gaps = {"ab": a - b, "abc": a + b - c}
    flags = {name: integer(gap) is not None for name, gap in gaps.items()}
    return _by_arb("hypgeom_2f1", a, b, c, z, **flags)


def _polynomial(a: Value, b: Value, c: Value, z: Value, degree: int) -> Value:
    total: Value = ONE
    for k in map(fmpq, reversed(range(degree))):
        total = add(ONE, mul(total, div(mul(mul(a + k, b + k), z), (c + k) * (k + 1))))
    return total


FORMS: dict[str, Callable[..., Value]] = {
    "besselj": partial(_first_kind, "bessel_j"),
    "besseli": partial(_first_kind, "bessel_i"),
    "bessely": partial(_second_kind, "bessel_y"),
    "besselk": partial(_second_kind, "bessel_k"),
    "lowergamma": _lower_gamma,
    "uppergamma": _upper_gamma,
    "hyp2f1": _gauss,
}
