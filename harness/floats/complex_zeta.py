"""Zeta in the plane, at a cost that grows only as the square root of the height.

SciPy's own form costs in step with the height, and near 50 keeps only nine digits.
"""

import math

import numpy as np
from flint import fmpq

from harness.floats.approx import EPS, Approx, Grid, doubted, undefined_at
from harness.floats.rows import spread
from harness.floats.smooth import NEAR, special
from harness.floats.work import OVERHEAD, Meter

# Above this height Riemann's integral is cheaper than the formula of Euler and Maclaurin.
_HIGH = 120
# Above this height the rounding of the phases leaves hardly four digits.
_HIGHEST = 1e9
# Left of this it is reflected.
_LEFT = -0.25
# Right of this, so many terms of the series are enough at any height.
_RIGHT, _ENOUGH_TERMS = 12, 32
# In the units of `cost`.
_TERM_COST, _ENTRY_COST, _INTEGRAL_COST = 70, 600, 5000
# An entry may cost this many times the cheapest of its batch, so that the many come first.
_LUXURY = 64
_ROWS_AT_ONCE = 1024

_CORRECTIONS = [float(fmpq.bernoulli(k) / math.factorial(k)) for k in range(2, 32, 2)]
# The trapezium rule along the line of steepest descent, which passes midway between two poles.
_STEP = 0.075
_NODES = _STEP * np.arange(-35, 36) * np.exp(0.25j * np.pi)
_WEIGHTS = -0.5 * _STEP * np.exp(1j * np.pi * _NODES**2) / np.cos(np.pi * _NODES)


def zeta(s: Approx, meter: Meter) -> Approx:
    points = s.value.ravel()
    height, is_left = np.abs(points.imag), points.real < _LEFT
    right = np.where(is_left, 1 - points.real, points.real) + 1j * height
    is_far = right.real > _RIGHT
    is_high = (height > _HIGH) & ~is_far
    lengths = np.select(
        [is_far, is_high], [_ENOUGH_TERMS, np.sqrt(height / (2 * np.pi))], 12 + height / 2
    )
    costs = _ENTRY_COST + _TERM_COST * lengths + _INTEGRAL_COST * is_high
    costs[~(np.isfinite(points) & (height < _HIGHEST))] = np.inf
    costs[costs > _LUXURY * costs.min(initial=np.inf)] = np.inf
    rows = meter.buy(costs, usual=2 * _INTEGRAL_COST)
    value = np.full(len(points), np.nan, complex)
    for form, fits in (
        (_partial_sum, is_far),
        (_by_integral, is_high),
        (_corrected_sum, ~is_far & ~is_high),
    ):
        chosen = rows[fits[rows]]
        for start in range(0, len(chosen), _ROWS_AT_ONCE):
            some = chosen[start : start + _ROWS_AT_ONCE]
            value[some] = form(right[some], lengths[some].astype(np.int64))
            meter.spent += 5 * OVERHEAD
    value[is_left] = (value[is_left] * _chi(1 - right[is_left])).conj()
    value = np.where(points.imag < 0, value.conj(), value)
    return _with_error(s, np.where(height == 0, value.real, value).reshape(s.value.shape))


def _chi(s: Grid) -> Grid:
    """zeta(s)/zeta(1 - s)."""
    above, below = special("loggamma")((1 - s) / 2), special("loggamma")(s / 2)
    return np.where(np.isfinite(below), np.exp((s - 0.5) * np.log(np.pi) + above - below), 0)


def _terms(s: Grid, lengths: Grid) -> tuple[Grid, Grid, Grid]:
    """Those of all the series in a row, the series of each, and the logarithm of its index."""
    owners, places = spread(lengths)
    logs = np.log(places + 1.0)
    return np.exp(-s[owners] * logs), owners, logs


def _totals(terms: Grid, lengths: Grid) -> Grid:
    totals: Grid = np.add.reduceat(terms, lengths.cumsum() - lengths)
    return totals


def _partial_sum(s: Grid, lengths: Grid) -> Grid:
    return _totals(_terms(s, lengths)[0], lengths)


def _corrected_sum(s: Grid, lengths: Grid) -> Grid:
    corrections, shrink = np.zeros_like(s), lengths**-2.0
    for k, coefficient in reversed(list(enumerate(_CORRECTIONS))):
        corrections = coefficient + corrections * (s + (2 * k + 1)) * (s + (2 * k + 2)) * shrink
    tail = lengths / (s - 1) - 0.5 + corrections * s / lengths
    total: Grid = _partial_sum(s, lengths) + tail * np.exp(-s * np.log(lengths))
    return total


def _by_integral(s: Grid, lengths: Grid) -> Grid:
    """The exact formula behind that of Riemann and Siegel: two sums, each with a remainder."""
    terms, owners, logs = _terms(s, lengths)
    distinct, index = np.unique(lengths, return_inverse=True)
    centres = distinct[:, None] + 0.5
    path_logs = np.log(centres + _NODES)[index]
    remainder = _WEIGHTS * np.exp((2j * np.pi * centres * _NODES)[index] - s[:, None] * path_logs)

    def side(summands: Grid, integrand: Grid) -> Grid:
        total: Grid = _totals(summands, lengths) + (-1.0) ** lengths * integrand.sum(axis=1)
        return total

    # The second side is at the mirror image in the critical line.
    shift = 2 * s.real - 1
    mirrored = side(
        terms * np.exp(shift[owners] * logs), remainder * np.exp(shift[:, None] * path_logs)
    )
    total: Grid = side(terms, remainder) + _chi(s) * mirrored.conj()
    return total


def _with_error(s: Approx, value: Grid) -> Approx:
    """The error follows the terms whose phases are rounded, and not the value."""
    sigma, height, rate = s.value.real, np.abs(s.value.imag), np.log(8 + s.size)
    right = np.maximum(sigma, 1 - sigma)
    # All but the first, which does not move.
    terms = 2**-right * (2 + rate * (1 + height) ** (np.maximum(1 - right, 0) / 2))
    # The size of chi, without its zeros.
    growth = special("loggamma")(right + 1j * height).real + np.pi * height / 2
    moving = np.where(
        sigma < 0.5, 2 * np.exp(growth - right * np.log(2 * np.pi)) * (1 + terms), terms
    )
    rounding = EPS * (16 * np.abs(value) + 2 * (48 + s.size) * rate * moving)
    from_pole = np.abs(s.value - 1)
    slope = 2 * rate * moving + 2 / from_pole**2
    result = Approx(value, rounding + np.where(s.error == 0, 0, slope * s.error))
    is_wide = s.error > NEAR * np.minimum(from_pole, 1)
    return undefined_at(doubted(result, is_wide), ~np.isfinite(value))
