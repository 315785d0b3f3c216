"""Functions of complex arguments, on their principal branches.

Each takes its argument to stay on one side of a cut. `cuts` doubts one that may not.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from harness.floats import integers
from harness.floats.approx import (
    EPS,
    ONE,
    TINY,
    ZERO,
    Approx,
    Grid,
    as_real,
    better,
    doubted,
    exact,
    is_whole,
    select,
    undefined_at,
)
from harness.floats.arithmetic import add, div, is_small_whole, mul, power, sub
from harness.floats.smooth import EI, NEAR, SLOPE_SLACK, SMOOTH, Form, library, special
from harness.floats.steps import absolute

Function = Callable[[Approx], Approx]

# A binomial with more factors than this comes from log-gamma.
_MAX_FACTORS = 32


def _analytic(
    function: Form, slope: Callable[[Grid, Grid], Any], reach: Form, ulps: Form = lambda z: 8
) -> Function:
    """`reach` must not exceed the distance to a pole or a branch point."""

    def evaluate(z: Approx) -> Approx:
        point = z.value + 0.0  # a negative zero would pick the lower side of a cut
        value = function(point)
        carried = np.where(z.error == 0, 0, SLOPE_SLACK * slope(point, value) * z.error)
        result = Approx(value, carried + ulps(point) * EPS * np.abs(value) + TINY)
        return undefined_at(doubted(result, z.error > NEAR * reach(point)), ~np.isfinite(value))

    return evaluate


def _like_real(name: str, ulps: Form = lambda z: 8, reach: Form | None = None) -> Function:
    return _analytic(library(name), SMOOTH[name].slope, reach or SMOOTH[name].reach, ulps)


def _from_both(point: complex, z: Grid) -> Any:
    return np.minimum(np.abs(z - point), np.abs(z + point))


def _cut_outwards(name: str, start: complex) -> Function:
    """Each cut takes the values that are met on going round zero anticlockwise."""

    def sided(z: Grid) -> Any:
        if start == 1:
            return library(name)(np.where((z.imag == 0) & (z.real > 0), z.conj(), z))
        return library(name)(np.where((z.real == 0) & (z.imag < 0), -z.conj(), z))

    return _analytic(sided, SMOOTH[name].slope, partial(_from_both, start))


def _with_absolute_error(function: Function, error: Callable[[Approx], Any]) -> Function:
    def evaluate(z: Approx) -> Approx:
        result = function(z)
        return Approx(result.value, result.error + error(z))

    return evaluate


def _wave(name: str) -> Function:
    return _analytic(library(name), lambda z, v: 1 + np.abs(v), lambda z: 1)


def _tangent(name: str, denominator: Form) -> Function:
    return _analytic(
        library(name),
        lambda z, v: 1 + np.abs(v) ** 2,
        lambda z: np.minimum(np.abs(denominator(z)), 1),
    )


def _error_function(name: str) -> Function:
    """SciPy's Faddeeva code promises 13 digits of erfc on the right, and takes the rest from it."""
    function = _like_real(name, lambda z: 2000 + 4 * np.abs(z) ** 2)
    return _with_absolute_error(
        function,
        lambda z: 2000 * EPS * np.minimum(z.size, 1) * ((z.value.real < 0) | (name == "erf")),
    )


def _gamma_ulps(z: Grid) -> Any:
    return 64 * (1 + np.abs(z)) * np.log(3 + np.abs(z)) + 4 * np.abs(np.log(np.abs(z)))


_exp = _like_real("exp")
_log = _with_absolute_error(_like_real("log"), lambda z: EPS)
_tanh = _tangent("tanh", np.cosh)
_gamma = _like_real("gamma", _gamma_ulps)
_log_gamma = _with_absolute_error(
    _like_real("loggamma", reach=SMOOTH["digamma"].reach), lambda z: EPS * _gamma_ulps(z.value)
)
# SciPy's reflection formula rounds pi*z, which moves the argument.
_digamma = _with_absolute_error(
    _like_real("digamma", lambda z: 64),
    lambda z: 64 * EPS * (4 + z.size * SMOOTH["digamma"].slope(z.value, z.value)),
)
# On the real axis it is real, and so midway between the two sides of its cut.
_ei = _analytic(
    lambda z: np.where(z.imag == 0, EI.function(z.real), special("expi")(z)),
    lambda z, v: np.exp(z.real) / np.abs(z),
    EI.reach,
    lambda z: 8192,
)


def _logarithmic_integral(z: Approx) -> Approx:
    result = _ei(_log(z))
    # Its series cancels near its zero.
    result = Approx(result.value, result.error + 16 * EPS * np.minimum(z.size, 1))
    return select((z.value == 0) & (z.error == 0), ZERO, result)


def principal_power(a: Approx, b: Approx) -> Approx:
    if is_small_whole(b):
        return power(a, b)
    angle = np.angle(a.value + 0.0)
    modulus = SMOOTH["log"](absolute(a))
    turn = 2 * a.error / np.maximum(a.size - a.error, 0) + 2 * EPS * np.abs(angle)
    result = _exp(mul(b, Approx(modulus.value + 1j * angle, modulus.error + turn)))
    zero = (a.value == 0) & (a.error == 0)
    result = select(zero & (b.value.real > b.error) & b.trusted, ZERO, result)
    return select(zero & (b.value == 0) & (b.error == 0), ONE, result)


def _binomial(z: Approx, lower: Approx) -> Approx:
    k = as_real(lower)
    tops = (z, k, sub(z, k))
    whole, part, rest = (_log_gamma(add(top, exact(1 + 0j))) for top in tops)
    result, product = _exp(sub(whole, add(part, rest))), ONE
    for j in range(int(np.max(k.value, where=k.value <= _MAX_FACTORS, initial=0)) + 1):
        result = select(k.value == j, product, result)
        product = div(mul(product, sub(z, exact(j))), exact(j + 1))
    result = select(k.value < 0, ZERO, result)
    # Log-gamma has poles at some of the integers.
    result = better(result, doubted(integers.binomial(as_real(z), k), z.error != 0))
    return doubted(result, ~(is_whole(k) & z.trusted))


def real_binomial(x: Approx, k: Approx) -> Approx:
    """A fraction below a large k needs log-gamma on the negative axis."""
    result = integers.binomial(x, k)
    if (np.isnan(result.value) & (x.value % 1 > 0) & is_whole(k)).any():
        found = _binomial(x, k)
        return better(result, Approx(found.value.real, found.error))
    return result


def _sign(z: Approx) -> Approx:
    return select((z.value == 0) & (z.error == 0), exact(0j), div(z, absolute(z)))


def argument(z: Approx) -> Approx:
    angle = np.angle(z.value + 0.0)
    error = 2 * EPS * np.abs(angle) + (2 * z.error / z.size + TINY if z.is_complex else 0)
    result = doubted(Approx(angle, error), ~z.trusted | (2 * z.error > z.size))
    return undefined_at(result, z.value == 0)


COMPLEX: dict[str, Callable[..., Approx]] = {
    "pow": principal_power,
    "sign": _sign,
    "exp": _exp,
    "log": _log,
    "sqrt": _like_real("sqrt"),
    **{name: _wave(name) for name in ("sin", "cos", "sinh", "cosh")},
    "tan": _tangent("tan", np.cos),
    "tanh": _tanh,
    "coth": lambda z: div(ONE, _tanh(z)),
    **{name: _cut_outwards(name, 1) for name in ("asin", "acos", "atanh")},
    **{name: _cut_outwards(name, 1j) for name in ("atan", "asinh")},
    "acosh": _like_real("acosh", reach=partial(_from_both, 1)),
    "lambertw": _like_real("lambertw", lambda z: 64 + 64 / np.abs(z + 1 / math.e)),
    "li": _logarithmic_integral,
    "digamma": _digamma,
    "harmonic": lambda z: sub(_digamma(add(z, ONE)), _digamma(exact(1 + 0j))),
    "erf": _error_function("erf"),
    "erfc": _error_function("erfc"),
    "gamma": _gamma,
    "factorial": lambda z: _gamma(add(z, ONE)),
    "loggamma": _log_gamma,
    "binomial": _binomial,
}
