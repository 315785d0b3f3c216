"""Bessel's functions, the incomplete gamma functions and Gauss's series.

SciPy promises no accuracy for these. The bounds are many times the errors measured against Arb.
What these forms leave open, such as a complex order, `operations` hands to balls.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from harness.floats.approx import EPS, ONE, TINY, Approx, Grid, as_real, doubted, is_whole, select
from harness.floats.arithmetic import div, mul, neg, power, sub
from harness.floats.complex_plane import principal_power
from harness.floats.smooth import special

# From a parameter and an argument to the value and its error, and nan where there is no promise.
Estimate = Callable[[Grid, Grid], tuple[Grid, Grid]]

_PARTNERS = {"jv": "yv", "yv": "jv", "iv": "kv", "kv": "iv"}
_MAX_PARAMETER = 170
# SciPy rounds to zero well before floats underflow.
_FLUSHED = 1e-280
# Below this SciPy may lose a function of the first kind, which is then its leading term.
_MINUTE = 1e-9
# Above this SciPy may lose the phase of a wave, which is then lower than 1/sqrt(x).
_FAR = 1e8
# So small a share of an argument, or of 1, is too short for a function to turn twice.
_NARROW = 2.0**-16
_MAX_TERMS = 640
# Beyond this radius so many terms leave few digits.
_CONVERGES = 0.96
_TERMS_AT_ONCE = 32


def _with_errors(estimate: Estimate, s: Approx, x: Approx) -> Approx:
    """The values at the ends of each argument's error bound what it carries."""
    value, rounding = estimate(s.value, x.value)
    error = rounding
    for place, moved in enumerate((s, x)):
        if not moved.is_exact:
            points = ((s.value, end) if place else (end, x.value) for end in moved.ends())
            change = np.maximum(*(np.abs(estimate(*point)[0] - value) for point in points))
            is_narrow = moved.error <= _NARROW * np.minimum(moved.size, 1)
            is_bound_only = (value == 0) & (change == 0) & (moved.error <= _NARROW * moved.size)
            error = error + np.where(is_narrow | is_bound_only, 2 * (change + rounding), np.inf)
    is_extreme = (s.size > _MAX_PARAMETER) | ((s.size > 0) & (s.size < _FLUSHED))
    return doubted(Approx(np.asarray(value), np.asarray(error)), is_extreme)


def _rounding(scale: Grid, s: Grid, x: Grid) -> Grid:
    """Powers and exponentials lose digits in step with the logarithm of their value."""
    ulps = 4096 + 64 * (np.abs(s) + np.abs(x) + np.abs(np.log(scale + _FLUSHED)))
    error: Grid = scale * (ulps * EPS) + _FLUSHED
    return error


def _bessel_error(name: str, value: Grid, order: Grid, z: Grid, is_wave: Grid) -> Grid:
    """Near a zero, and in a reflection formula, the error follows both solutions."""
    is_reflected = (order < 0) & (order != np.floor(order)) & (name != "kv")
    scale = np.abs(value)
    for other, mixes in ((_PARTNERS[name], is_reflected | is_wave), (name, is_reflected)):
        if mixes.any():
            size = np.abs(special(other)(np.abs(order), np.where(mixes, z, np.nan)))
            scale = scale + np.where(mixes, size, 0)
    return _rounding(scale, order, z)


def _bessel(name: str, order: Grid, x: Grid) -> tuple[Grid, Grid]:
    # SciPy's `iv` is out by 4% at (1 + 2**-52, 2). Its scaled form is another routine.
    value = (
        special("ive")(order, x) * np.exp(np.abs(x)) if name == "iv" else special(name)(order, x)
    )
    is_wave = name in ("jv", "yv")
    if name in ("jv", "iv"):
        leading = np.where(order >= 0, x**order / 2**order * special("rgamma")(order + 1), np.nan)
        value = np.where(np.abs(x) < _MINUTE, leading, value)
    error = _bessel_error(name, value, order, np.abs(x), is_wave & (np.abs(x) > np.abs(order)))
    is_far = is_wave & (x > _FAR)
    return np.where(is_far, 0, value), np.where(is_far, np.abs(x) ** -0.5, error)


def _bessel_in_plane(name: str, order: Grid, z: Grid) -> tuple[Grid, Grid]:
    """SciPy takes only real orders."""
    order, size = np.where(order.imag == 0, order.real, np.nan), np.abs(z)
    z = np.where((size > _MINUTE) & (size < _FAR), z + 0j, np.nan)
    value = special(name)(order, z)
    # Close to zero, the second kind would dwarf the first.
    is_wave = (size > np.abs(order)) | (name in ("yv", "kv"))
    if name in ("iv", "kv"):
        is_wave &= z.real < np.abs(z.imag)
    return value, _bessel_error(name, value, order, z, is_wave)


def _incomplete(name: str, s: Grid, x: Grid) -> tuple[Grid, Grid]:
    whole = np.where(s > 0, special("gamma")(s), np.nan)
    share = special(name)(s, x)
    return whole * share, whole * _rounding(share, 16 * s, np.minimum(x, 1000))


def _upper_gamma(s: Grid, x: Grid) -> tuple[Grid, Grid]:
    value, error = _incomplete("gammaincc", s, x)
    integral = special("exp1")(np.where(s == 0, x, np.nan))
    return np.where(s == 0, integral, value), np.where(s == 0, _rounding(integral, s, x), error)


def _gauss(a: Approx, b: Approx, c: Approx, z: Approx) -> Approx:
    """SciPy's form can lose every digit without a sign. Pfaff's formula takes z < 0 to (0, 1)."""
    turned = (z.size > 0.5) & (z.value.real < 0) & ~_ends_series(a) & ~_ends_series(b)
    rest = sub(ONE, z)
    series = _series(a, select(turned, sub(c, b), b), c, select(turned, neg(div(z, rest)), z))
    is_pole = np.abs(c.value - np.minimum(np.rint(c.value.real), 0)) <= c.error
    factor = (principal_power if series.is_complex else power)(rest, neg(a))
    return doubted(select(turned, mul(factor, series), series), is_pole)


def _ends_series(x: Approx) -> Grid:
    real = as_real(x)
    ends: Grid = is_whole(real) & (real.value <= 0) & (real.value > -_MAX_TERMS)
    return ends


def _series(a: Approx, b: Approx, c: Approx, z: Approx) -> Approx:
    """`bound` is the largest that a term can be, so its excess bounds the term's error."""
    shape = np.broadcast_shapes(a.shape, b.shape, c.shape, z.shape)
    kind = np.result_type(a.value, b.value, c.value, z.value)
    term, bound = np.ones(shape, kind), np.ones(shape)
    total, error = np.zeros(shape, kind), np.zeros(shape)
    reach = (z.size + z.error) * (1 + 16 * EPS)
    is_polynomial = _ends_series(a) | _ends_series(b)
    for k in range(_MAX_TERMS):
        total += term
        error += (bound - np.abs(term)) + EPS * np.abs(total)
        p, q, r = a.value + k, b.value + k, c.value + k
        term *= p * q / (r * (k + 1)) * z.value
        least = np.maximum(np.abs(r) - c.error, 0) * (k + 1)
        bound *= (np.abs(p) + a.error) * (np.abs(q) + b.error) / least * reach
        if (k + 1) % _TERMS_AT_ONCE == 0:
            tail = bound / np.maximum(1 - reach * _later_ratio(a, b, c, k + 1), 0)
            tail = np.where(is_polynomial & (bound == 0), 0, tail)
            if not ((tail > error) & ((reach < _CONVERGES) | is_polynomial)).any():
                break
    return Approx(total, np.asarray(error + tail + TINY))


def _later_ratio(a: Approx, b: Approx, c: Approx, k: int) -> Grid:
    """A bound on the ratio of each coefficient from the kth on to the one before."""
    first = np.maximum((k + a.size + a.error) / (k + 1), 1)
    second = np.maximum((k + b.size + b.error) / np.maximum(k + c.value.real - c.error, 0), 1)
    ratio: Grid = first * second
    return ratio


_BESSEL = {"besselj": "jv", "bessely": "yv", "besseli": "iv", "besselk": "kv"}

FORMS: dict[str, Callable[..., Approx]] = {
    **{ours: partial(_with_errors, partial(_bessel, name)) for ours, name in _BESSEL.items()},
    "lowergamma": partial(_with_errors, partial(_incomplete, "gammainc")),
    "uppergamma": partial(_with_errors, _upper_gamma),
    "hyp2f1": _gauss,
}

COMPLEX_FORMS: dict[str, Callable[..., Approx]] = {
    **{
        ours: partial(_with_errors, partial(_bessel_in_plane, name))
        for ours, name in _BESSEL.items()
    },
    "hyp2f1": _gauss,
}
