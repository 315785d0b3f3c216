"""Functions of complex arguments, on their principal branches."""

from collections.abc import Callable
from typing import Any

import numpy as np

from harness.floats.approx import (
    EPS,
    ONE,
    TINY,
    ZERO,
    Approx,
    Grid,
    doubted,
    exact,
    is_whole,
    select,
    undefined_at,
)
from harness.floats.arithmetic import add, div, is_small_whole, mul, power, sub
from harness.floats.smooth import NEAR, SLOPE_SLACK, SMOOTH, Form, library
from harness.floats.steps import absolute

Function = Callable[[Approx], Approx]


def _analytic(
    name: str, slope: Callable[[Grid, Grid], Any], reach: Form, ulps: Form = lambda z: 8
) -> Function:
    """`reach` must not exceed the distance to a pole or a branch cut."""

    def evaluate(z: Approx) -> Approx:
        point = z.value + 0.0  # a negative zero would pick the lower side of a cut
        value = library(name)(point)
        carried = np.where(z.error == 0, 0, SLOPE_SLACK * slope(point, value) * z.error)
        result = Approx(value, carried + ulps(point) * EPS * np.abs(value) + TINY)
        return undefined_at(doubted(result, z.error > NEAR * reach(point)), ~np.isfinite(value))

    return evaluate


def _from_negative_axis(z: Grid) -> Any:
    return np.where(z.real < 0, np.abs(z.imag), np.abs(z))


def _from_outer_cuts(z: Grid) -> Any:
    return np.minimum(_from_negative_axis(1 - z), _from_negative_axis(1 + z))


def _like_real(name: str, reach: Form, ulps: Form = lambda z: 8) -> Function:
    return _analytic(name, SMOOTH[name].slope, reach, ulps)


def _off_cuts(name: str, reach: Form, ulps: Form = lambda z: 8) -> Function:
    """Libraries disagree on the side to which the cut itself belongs."""
    function = _like_real(name, reach, ulps)
    return lambda z: doubted(function(z), reach(z.value) == 0)


def _with_absolute_error(function: Function, error: Callable[[Approx], Any]) -> Function:
    def evaluate(z: Approx) -> Approx:
        result = function(z)
        return Approx(result.value, result.error + error(z))

    return evaluate


def _wave(name: str) -> Function:
    return _analytic(name, lambda z, v: 1 + np.abs(v), lambda z: 1)


def _tangent(name: str, denominator: Form) -> Function:
    return _analytic(
        name, lambda z, v: 1 + np.abs(v) ** 2, lambda z: np.minimum(np.abs(denominator(z)), 1)
    )


def _error_function(name: str) -> Function:
    # SciPy's Faddeeva code promises 13 digits, of the larger of erf and erfc.
    function = _like_real(name, SMOOTH[name].reach, lambda z: 2000 + 4 * np.abs(z) ** 2)
    return _with_absolute_error(function, lambda z: 2000 * EPS * np.minimum(z.size, 1))


def _gamma_ulps(z: Grid) -> Any:
    return 64 * (1 + np.abs(z)) * np.log(3 + np.abs(z)) + 4 * np.abs(np.log(np.abs(z)))


_exp = _like_real("exp", lambda z: 1)
_log = _with_absolute_error(_like_real("log", _from_negative_axis), lambda z: EPS)
_tanh = _tangent("tanh", np.cosh)
_gamma = _like_real("gamma", SMOOTH["gamma"].reach, _gamma_ulps)
# SciPy's reflection formula rounds pi*z, which moves the argument.
_digamma = _with_absolute_error(
    _like_real("digamma", SMOOTH["digamma"].reach, lambda z: 64),
    lambda z: 64 * EPS * (4 + z.size * SMOOTH["digamma"].slope(z.value, z.value)),
)


def _power(a: Approx, b: Approx) -> Approx:
    if is_small_whole(b):
        return power(a, b)
    # A real base lies exactly on the cut, and a whole exponent does not see it.
    angle = np.angle(a.value + 0.0)
    modulus = SMOOTH["log"](absolute(a))
    turn = 2 * a.error / (a.size - a.error) + 2 * EPS * np.abs(angle)
    logarithm = Approx(modulus.value + 1j * angle, modulus.error + turn)
    if a.is_complex:
        crossing = a.error > NEAR * _from_negative_axis(a.value)
        logarithm = doubted(logarithm, crossing if b.is_complex else crossing & ~is_whole(b))
    result = _exp(mul(b, logarithm))
    zero = (a.value == 0) & (a.error == 0)
    result = select(zero & (b.value.real > b.error) & b.trusted, ZERO, result)
    return select(zero & (b.value == 0) & (b.error == 0), ONE, result)


def _sign(z: Approx) -> Approx:
    return select((z.value == 0) & (z.error == 0), exact(0j), div(z, absolute(z)))


def argument(z: Approx) -> Approx:
    """A real number stays on the cut, whatever its error."""
    angle = np.angle(z.value + 0.0)
    reach = _from_negative_axis(z.value) if z.is_complex else z.size
    error = 2 * EPS * np.abs(angle) + (2 * z.error / z.size + TINY if z.is_complex else 0)
    result = doubted(Approx(angle, error), ~z.trusted | (2 * z.error > reach))
    return undefined_at(result, z.value == 0)


COMPLEX: dict[str, Callable[..., Approx]] = {
    "pow": _power,
    "sign": _sign,
    "exp": _exp,
    "log": _log,
    "sqrt": _like_real("sqrt", _from_negative_axis),
    **{name: _wave(name) for name in ("sin", "cos", "sinh", "cosh")},
    "tan": _tangent("tan", np.cos),
    "tanh": _tanh,
    "coth": lambda z: div(ONE, _tanh(z)),
    "asin": _off_cuts("asin", _from_outer_cuts),
    "acos": _off_cuts("acos", _from_outer_cuts),
    "atan": _off_cuts("atan", lambda z: _from_outer_cuts(1j * z)),
    "asinh": _off_cuts("asinh", lambda z: _from_outer_cuts(1j * z)),
    "acosh": _off_cuts("acosh", lambda z: _from_negative_axis(z - 1)),
    "atanh": _off_cuts("atanh", _from_outer_cuts),
    "lambertw": _off_cuts(
        "lambertw",
        lambda z: _from_negative_axis(z + 1 / np.e),
        lambda z: 64 + 64 / np.abs(z + 1 / np.e),
    ),
    "digamma": _digamma,
    "harmonic": lambda z: sub(_digamma(add(z, ONE)), _digamma(exact(1 + 0j))),
    "erf": _error_function("erf"),
    "erfc": _error_function("erfc"),
    "gamma": _gamma,
    "factorial": lambda z: _gamma(add(z, ONE)),
    "loggamma": _with_absolute_error(
        _off_cuts("loggamma", _from_negative_axis), lambda z: EPS * _gamma_ulps(z.value)
    ),
}
