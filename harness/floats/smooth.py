"""Analytic functions of one real argument, and how each passes an error on."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pkgutil import resolve_name
from typing import Any

import numpy as np

from harness.floats.approx import EPS, TINY, Approx, Grid, exact, select, undefined_at
from harness.floats.arithmetic import mul
from harness.language.functions import NAMED

# Within this share of a function's reach, its slope changes by less than SLOPE_SLACK.
NEAR = 2.0**-10
SLOPE_SLACK = 1.01

Form = Callable[[Grid], Any]


@dataclass(frozen=True)
class Smooth:
    function: Form
    slope: Callable[[Grid, Grid], Any]  # from x and f(x), a bound on |f'| close to x
    reach: Form = lambda x: 1.0  # the scale on which the slope changes
    # A wide error is bounded by the values at its ends; otherwise a pole may lie between them.
    monotone: bool = False
    ulps: float | Form = 2
    known: tuple[float, float] | None = None  # an argument and its exact value
    poles: Form | None = None

    def __call__(self, x: Approx) -> Approx:
        value = self.function(x.value)
        ulps = self.ulps(x.value) if callable(self.ulps) else self.ulps
        error = np.abs(value) * (ulps * EPS)
        error += TINY
        if not x.is_exact:
            error = error + self._carried(x, value, error)
        result = Approx(value, error)
        if self.known and x.has_exact and (hit := x.value == self.known[0]).any():
            result = select(hit & (x.error == 0), exact(self.known[1]), result)
        return undefined_at(result, self.poles(x.value)) if self.poles else result

    def _carried(self, x: Approx, value: Grid, rounding: Grid) -> Grid:
        carried: Grid = self.slope(x.value, value) * x.error * SLOPE_SLACK
        wide = (x.error > NEAR * self.reach(x.value)) | np.isnan(carried)
        if not wide.any():
            return carried
        carried = np.array(carried)
        if self.monotone:
            part = x.spread_to(wide.shape)[wide] if wide.ndim else x
            centre = np.broadcast_to(value, wide.shape)[wide]
            low, high = (np.abs(self.function(end) - centre) for end in part.ends())
            slack = 2 * np.broadcast_to(rounding, wide.shape)[wide]
            bound = np.maximum(low, high) * SLOPE_SLACK + slack
            carried[wide] = np.where(part.trusted, bound, np.inf)
        else:
            carried[wide] = np.inf
        return np.where(x.error == 0, 0, carried)


@cache
def _resolved(name: str) -> Any:
    return resolve_name(name)


def special(name: str) -> Any:
    """A function of SciPy, which is slow to import and so is loaded at its first use."""
    return _resolved(f"scipy.special:{name}")


def library(name: str) -> Form:
    """The float form that the table of functions names."""
    return lambda x: _resolved(str(NAMED[name].floats))(x)


def by_ends(name: str) -> Smooth:
    """For a function with no entry below. Its values at the ends of an error bound it."""
    return Smooth(library(name), lambda x, v: 0 * v, lambda x: 0, monotone=True, ulps=64)


def _gamma(x: Grid) -> Any:
    """Far to the left SciPy's own form underflows too soon, even beside a pole."""
    value = special("gamma")(x)
    if np.isrealobj(x) and (far := x < -170).any():
        value = np.where(far, special("gammasgn")(x) * np.exp(special("gammaln")(x)), value)
    return value


def _from_one(x: Grid) -> Any:
    return np.abs(1 - x)


def _from_unit_ends(x: Grid) -> Any:
    return np.minimum(np.abs(1 - x), np.abs(1 + x))


def _arc_slope(x: Grid, value: Grid) -> Any:
    return 1 / np.sqrt(np.abs((1 - x) * (1 + x)))


def _gauss_slope(x: Grid, value: Grid) -> Any:
    return 1.13 * np.abs(np.exp(-x * x))


def _gauss_reach(x: Grid) -> Any:
    return 1 / (1 + np.abs(x))


def _from_gamma_poles(x: Grid) -> Any:
    return np.abs(x - np.minimum(np.rint(x.real), 0))


def _digamma_bound(x: Grid) -> Any:
    return np.log(2 + np.abs(x)) + 4 + 1 / _from_gamma_poles(x)


def _digamma_slope(x: Grid, value: Grid) -> Any:
    return np.where(x.real > 0, 2 / np.abs(x), 12) + _from_gamma_poles(x) ** -2.0


def _from_lambert_branch(x: Grid) -> Any:
    return np.abs(x + 1 / math.e)


def _lambertw(x: Grid) -> Any:
    """The float nearest to the branch point lies outside the domain."""
    return np.where(x > -1 / math.e, special("lambertw")(x).real, np.nan)


def _zeta_scale(x: Grid) -> Any:
    """About the size of zeta close to x, where x may be one of its zeros."""
    reflected = np.exp(special("gammaln")(1 - x) + x * np.log(2 * np.pi))
    return np.where(x < 0, 1 + reflected, 1 + 1 / np.abs(x - 1))


def _x_coth_x_minus_one(x: Grid) -> Any:
    # Lambert's continued fraction, of which ten levels give full accuracy below 1.
    square = x * x
    tail = 21.0 + square / 23
    for odd in range(19, 1, -2):
        tail = odd + square / tail
    return np.where(square < 1, square / tail, x / np.tanh(x) - 1)


_size = np.abs
_sqrt = Smooth(
    library("sqrt"), lambda x, v: 0.5 / _size(v), _size, monotone=True, ulps=1, known=(0, 0)
)

SMOOTH: dict[str, Smooth] = {
    "sqrt": _sqrt,
    "exp": Smooth(library("exp"), lambda x, v: _size(v), monotone=True, known=(0, 1)),
    "log": Smooth(
        library("log"),
        lambda x, v: 1 / _size(x),
        _size,
        monotone=True,
        known=(1, 0),
        poles=lambda x: x == 0,
    ),
    "sin": Smooth(library("sin"), lambda x, v: np.ones_like(v), lambda x: np.inf, known=(0, 0)),
    "cos": Smooth(library("cos"), lambda x, v: np.ones_like(v), lambda x: np.inf, known=(0, 1)),
    "tan": Smooth(
        library("tan"), lambda x, v: 1 + _size(v) ** 2, lambda x: _size(np.cos(x)), known=(0, 0)
    ),
    "asin": Smooth(library("asin"), _arc_slope, _from_unit_ends, monotone=True, known=(0, 0)),
    "acos": Smooth(library("acos"), _arc_slope, _from_unit_ends, monotone=True, known=(1, 0)),
    "atan": Smooth(library("atan"), lambda x, v: 1 / _size(1 + x * x), monotone=True, known=(0, 0)),
    "sinh": Smooth(library("sinh"), lambda x, v: 1 + _size(v), monotone=True, known=(0, 0)),
    # Not monotone, but it too strays furthest at an end.
    "cosh": Smooth(library("cosh"), lambda x, v: _size(v), monotone=True, known=(0, 1)),
    "tanh": Smooth(
        library("tanh"), lambda x, v: 1 + 8 * EPS - v * v, monotone=True, ulps=3, known=(0, 0)
    ),
    "coth": Smooth(
        lambda x: 1 / np.tanh(x),
        lambda x, v: v * v - (1 - 8 * EPS),
        _size,
        ulps=4,
        poles=lambda x: x == 0,
    ),
    "asinh": Smooth(
        library("asinh"),
        lambda x, v: 1 / np.sqrt(_size(x + 1j)) / np.sqrt(_size(x - 1j)),
        lambda x: np.maximum(_size(x), 1),
        monotone=True,
        ulps=4,
        known=(0, 0),
    ),
    "acosh": Smooth(
        library("acosh"),
        lambda x, v: 1 / np.sqrt(_size(x + 1)) / np.sqrt(_size(x - 1)),
        _from_one,
        monotone=True,
        ulps=4,
        known=(1, 0),
    ),
    "atanh": Smooth(
        library("atanh"),
        lambda x, v: 1 / _size(1 + x) / _size(1 - x),
        _from_unit_ends,
        monotone=True,
        ulps=4,
        known=(0, 0),
    ),
    "erfinv": Smooth(
        library("erfinv"),
        lambda x, v: 0.89 * np.exp(v * v),
        _from_unit_ends,
        monotone=True,
        ulps=16,
        known=(0, 0),
    ),
    "lambertw": Smooth(
        _lambertw,
        lambda x, v: _size(np.exp(-v) / (1 + v)),
        _from_lambert_branch,
        monotone=True,
        ulps=lambda x: 16 + 16 / np.sqrt(_from_lambert_branch(x)),
        known=(0, 0),
    ),
    "digamma": Smooth(
        library("digamma"),
        _digamma_slope,
        _from_gamma_poles,
        ulps=16,
        poles=lambda x: _from_gamma_poles(x) == 0,
    ),
    "erf": Smooth(library("erf"), _gauss_slope, _gauss_reach, monotone=True, ulps=4, known=(0, 0)),
    "erfc": Smooth(
        library("erfc"),
        _gauss_slope,
        _gauss_reach,
        monotone=True,
        ulps=lambda x: 16 + np.clip(x, 0, 30) ** 2,
        known=(0, 1),
    ),
    "gamma": Smooth(
        _gamma,
        lambda x, v: _size(v) * _digamma_bound(x),
        lambda x: 1 / _digamma_bound(x),
        ulps=lambda x: np.where(x < -170, 4000, 32),
        poles=lambda x: _from_gamma_poles(x) == 0,
    ),
    "loggamma": Smooth(
        library("loggamma"), lambda x, v: _digamma_bound(x), _size, ulps=16, poles=lambda x: x <= 0
    ),
    "zeta": Smooth(
        library("zeta"),
        lambda x, v: (
            _zeta_scale(x) * (np.log(2 - np.minimum(x, 0)) + 4) / np.maximum(x - 1, 1)
            + 1 / (x - 1) ** 2
        ),
        lambda x: np.where(x < 0, 1 / 8, _from_one(x)),
        ulps=16,
        poles=lambda x: x == 1,
    ),
    # The rest are not in the language. They are what `stable_forms` rewrites to.
    "expm1": Smooth(np.expm1, lambda x, v: 1 + 4 * EPS + v, monotone=True, known=(0, 0)),
    "log1p": Smooth(
        np.log1p,
        lambda x, v: 1 / (1 + x),
        lambda x: 1 + x,
        monotone=True,
        known=(0, 0),
        poles=lambda x: x == -1,
    ),
    "logistic": Smooth(
        lambda x: 1 / (1 + np.exp(-x)),
        lambda x, v: v * (1 + 8 * EPS - v),
        monotone=True,
        ulps=4,
        known=(0, 0.5),
    ),
    "sech": Smooth(
        lambda x: 1 / np.cosh(x),
        lambda x, v: v,
        lambda x: _decay_reach(x, 1.0),
        ulps=4,
        known=(0, 1),
    ),
    "csch": Smooth(
        lambda x: 1 / np.sinh(x),
        lambda x, v: _size(v) * (1 + _size(v)),
        lambda x: _decay_reach(x, np.minimum(_size(x), 1)),
        ulps=4,
        poles=lambda x: x == 0,
    ),
    "over_expm1": Smooth(
        lambda x: 1 / np.expm1(x),
        lambda x, v: _size(v) * (_size(1 + v) + 4 * EPS),
        lambda x: _decay_reach(x, np.minimum(_size(x), 1)),
        ulps=4,
        poles=lambda x: x == 0,
    ),
    "x_coth_x_minus_one": Smooth(
        _x_coth_x_minus_one,
        lambda x, v: np.minimum(_size(x), 1),
        _size,
        monotone=True,
        ulps=16,
        poles=lambda x: x == 0,
    ),
}


def _decay_reach(x: Grid, usual: Any) -> Any:
    """Where exp(-|x|) has long underflowed, even a wide error changes nothing."""
    return np.where(_size(x) > 800, _size(x), usual)


def square_root(x: Approx) -> Approx:
    root = _sqrt(x)
    if not x.has_exact:
        return root
    square = mul(exact(root.value), exact(root.value))
    is_square = (square.value == x.value) & (square.error + x.error == 0)
    return Approx(root.value, np.where(is_square, 0, root.error))


def log_gamma(x: Approx) -> Approx:
    # Near its zeros at 1 and 2 the error is absolute, not relative.
    result = SMOOTH["loggamma"](x)
    return Approx(result.value, result.error + 16 * EPS)


def digamma(x: Approx) -> Approx:
    # Near its zeros the error is absolute, and SciPy's reflection formula rounds pi*x.
    result = SMOOTH["digamma"](x)
    moved = np.clip(-x.value, 0, 1) / (gap := _from_gamma_poles(x.value)) / gap
    return Approx(result.value, result.error + 8 * EPS * (_digamma_bound(x.value) + moved))


def zeta(x: Approx) -> Approx:
    # Left of 1 the error is relative to the terms of a reflection formula, not to the value.
    result = SMOOTH["zeta"](x)
    extra = np.where(x.value < 1, 64 * EPS * (1 + x.size) * _zeta_scale(x.value), 0)
    return Approx(result.value, result.error + extra)


EI = Smooth(
    lambda x: special("expi")(x),
    lambda x, v: np.exp(x) / _size(x),
    lambda x: np.minimum(_size(x), 1),
    ulps=64,
    poles=lambda x: x == 0,
)


def logarithmic_integral(x: Approx) -> Approx:
    result = EI(SMOOTH["log"](x))
    # Its series cancels near the zero at 1.45.
    result = Approx(result.value, result.error + 16 * EPS * np.minimum(x.size, 1))
    return select((x.value == 0) & (x.error == 0), exact(0), result)


def one_minus_tanh_tanh(x: Approx, y: Approx) -> Approx:
    p, q = np.exp(-2 * x.size), np.exp(-2 * y.size)
    value = np.where((x.value < 0) == (y.value < 0), p + q, 1 + p * q) / (1 + p) / (0.5 + 0.5 * q)
    # Its logarithm has slopes of at most 2, and its values lie between 0 and 2.
    drift = x.error + y.error
    error = value * (2 * SLOPE_SLACK * drift + 8 * EPS) + TINY
    if (wide := drift > NEAR).any():
        saturated = np.minimum(x.size - x.error, y.size - y.error) > 400
        error = np.where(wide, np.where(saturated, TINY + EPS * value, 2) + 0 * drift, error)
    return Approx(value, error)
