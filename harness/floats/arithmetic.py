"""Sums, products and powers. A result that is known to be exact has an error of exactly 0."""

import numpy as np

from harness.floats.approx import (
    EPS,
    ONE,
    TINY,
    Approx,
    Grid,
    exact,
    is_whole,
    select,
    undefined_at,
)

# Up to here, repeated multiplication is faster than `pow` and loses only a few bits.
MAX_MULTIPLIED_POWER = 16
# `pow` is within a few units in the last place, so below this it rounds to the right integer.
_ROUNDS_RIGHT = 2.0**50
# A complex product or quotient takes several roundings.
_COMPLEX_EPS = 4 * EPS


def neg(a: Approx) -> Approx:
    return Approx(-a.value, a.error)


def add(a: Approx, b: Approx) -> Approx:
    value = a.value + b.value
    if not (a.has_exact and b.has_exact):
        return Approx(value, _with_errors(EPS * np.abs(value), a, b))
    # Taking the larger operand from the sum is exact, so it shows whether the sum was.
    lost = np.abs(value - a.value - b.value) + np.abs(value - b.value - a.value)
    return Approx(value, _with_errors(2 * lost, a, b))


def sub(a: Approx, b: Approx) -> Approx:
    if a.has_exact and b.has_exact:
        return add(a, neg(b))
    value = a.value - b.value
    return Approx(value, _with_errors(EPS * np.abs(value), a, b))


def _with_errors(error: Grid, *operands: Approx) -> Grid:
    for operand in operands:
        if not operand.is_exact:
            error = error + operand.error
    return error


def mul(a: Approx, b: Approx) -> Approx:
    value = a.value * b.value
    error = _rounding(np.abs(value), a, b)
    if a.has_exact and b.has_exact:
        error = _waived(error, _product_fits(a, b), a, b)
    if not a.is_exact:
        error = error + b.size * a.error
    if not b.is_exact:
        error = error + (a.size if a.is_exact else a.size + a.error) * b.error
    return _keeping_zeros(Approx(value, error), a, b)


def div(a: Approx, b: Approx) -> Approx:
    quotient = exact(a.value / b.value)
    value, size = quotient.value, quotient.size
    error = _rounding(size, a, b)
    if a.has_exact and b.has_exact and (fits := _product_fits(quotient, b)).any():
        error = _waived(error, fits & (value * b.value == a.value) & (a.size > TINY), a, b)
    if not b.is_exact:
        clearance = np.maximum(b.size - b.error, 0)
        error = error + (size + TINY) * (b.error / clearance)
    if not a.is_exact:
        error = error + a.error / (b.size if b.is_exact else clearance)
    return undefined_at(_keeping_zeros(Approx(value, error), a), b.value == 0)


def _rounding(size: Grid, a: Approx, b: Approx) -> Grid:
    error = size * (_COMPLEX_EPS if a.is_complex or b.is_complex else EPS)
    error += TINY
    return error


def _waived(rounding: Grid, fits: Grid, a: Approx, b: Approx) -> Grid:
    """No rounding where exact operands give a result that fits and has not underflowed."""
    for operand in (a, b):
        if not operand.is_exact:
            fits = fits & operand.flawless
    if not fits.any():
        return rounding
    # An overflow leaves inf*0, which is nan.
    waived: Grid = rounding * ~(fits & (rounding > 2 * TINY))
    return waived


def _keeping_zeros(result: Approx, *factors: Approx) -> Approx:
    """An exact zero factor gives an exact zero, provided that the rest is defined."""
    for factor in factors:
        if factor.has_exact and (zero := factor.value == 0).any():
            result = Approx(result.value, result.error * ~(zero & factor.flawless))
    return result


def _product_fits(a: Approx, b: Approx) -> Grid:
    """Where the product has no more significant bits than a float."""
    fits: Grid
    if a.is_complex or b.is_complex:
        gaussian_integers = (a.value == np.rint(a.value)) & (b.value == np.rint(b.value))
        fits = gaussian_integers & (a.size * b.size < _ROUNDS_RIGHT)
    else:
        fits = a.spare_bits + b.spare_bits >= 53
    return fits


def power(a: Approx, b: Approx) -> Approx:
    """A real power, or any base to a small whole exponent."""
    if is_small_whole(b):
        exponent = int(b.value)
        if exponent == 0:
            return undefined_at(Approx(np.ones_like(a.value), 0 * a.error), ~np.isfinite(a.value))
        return _multiplied(a if exponent > 0 else div(ONE, a), abs(exponent))
    value = np.power(a.value, b.value)
    result = Approx(value, _power_error(a, b, np.abs(value)))
    if (near_zero := a.size <= a.error).any():
        result = select(near_zero, _power_near_zero(a, b, value), result)
    if a.has_exact and b.has_exact and (whole := is_whole(b)).any():
        whole = whole & is_whole(a) & (b.value >= 0) & (result.size < _ROUNDS_RIGHT)
        trivial = (b.value == 0) & (b.error == 0) & a.trusted
        result = select(whole | trivial, Approx(np.rint(value), np.zeros(())), result)
    # In IEEE arithmetic nan**0 and 1**nan are 1.
    return undefined_at(result, np.isnan(a.value) | np.isnan(b.value))


def is_small_whole(b: Approx) -> bool:
    if b.shape or b.is_complex:
        return False
    return bool(is_whole(b) and b.size <= MAX_MULTIPLIED_POWER)


def _multiplied(a: Approx, exponent: int) -> Approx:
    if exponent == 1:
        return a
    half = _multiplied(a, exponent // 2)
    square = mul(half, half)
    return mul(square, a) if exponent % 2 else square


def _power_error(a: Approx, b: Approx, size: Grid) -> Grid:
    """From a bound on the drift of b*log|a|, for a base that stays clear of zero."""
    base_drift = a.error if a.is_exact else a.error / (a.size - a.error)
    drift = b.size * base_drift
    if not b.is_exact:
        drift = drift + b.error * (np.abs(np.log(a.size)) + base_drift)
        if (negative := a.value < 0).any():
            drift = np.where(negative & (b.error != 0), np.inf, drift)
    error: Grid = size * (drift * (1 + drift) + 2 * EPS) + TINY
    if (far := drift > 1).any():
        error = np.where(far, 2 * np.exp(b.value * np.log(a.size) + drift) + TINY, error)
    return error


def _power_near_zero(a: Approx, b: Approx, value: Grid) -> Approx:
    positive = b.value > b.error
    reach = a.size + a.error
    bound = 4 * np.maximum(reach ** (b.value - b.error), reach ** (b.value + b.error)) + TINY
    error = np.where(a.error == 0, 0, np.where(is_whole(b), bound, np.inf))
    pole = (a.value == 0) & (b.value < 0)
    return undefined_at(Approx(value, np.where(positive, error, np.inf)), pole)
