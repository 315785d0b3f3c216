"""Zeta in the plane. SciPy's cost grows with the height, and ours only with its square root."""

import numpy as np

from harness.floats.approx import EPS, Approx, Grid, doubted, undefined_at
from harness.floats.gaps import completed
from harness.floats.rows import spread
from harness.floats.smooth import NEAR, special
from harness.floats.work import Meter

# Above this height Riemann's integral is the cheaper, as long as the real part is moderate.
_HIGH, _MODERATE = 500, 12
# Below this height SciPy divides an alternating series by 1 - 2**(1 - s), which has zeros.
_ALTERNATING = 60
# Above this height the rounding of the phases leaves hardly four digits.
_HIGHEST = 1e9
# In the units of `cost`.
_LOW_COST, _INTEGRAL_COST, _TERM_COST = 3000, 7000, 90
# An entry may cost this many times the cheapest of its batch, so that the many come first.
_LUXURY = 16

# The trapezium rule along the line of steepest descent, which passes midway between two poles.
_STEP = 0.075
_NODES = _STEP * np.arange(-35, 36) * np.exp(0.25j * np.pi)
_WEIGHTS = -0.5 * _STEP * np.exp(1j * np.pi * _NODES**2) / np.cos(np.pi * _NODES)
_ROWS_AT_ONCE = 512


def zeta(s: Approx, meter: Meter) -> Approx:
    points = s.value.ravel()
    height = np.abs(points.imag)
    is_high = (height > _HIGH) & (np.abs(points.real) < _MODERATE)
    costs = np.where(
        is_high,
        _INTEGRAL_COST + _TERM_COST * np.sqrt(height / (2 * np.pi)),
        _LOW_COST + 10 * np.minimum(height, 3000),
    )
    costs[~(np.isfinite(points) & (height < _HIGHEST))] = np.inf
    costs[costs > _LUXURY * costs.min(initial=np.inf)] = np.inf
    rows = meter.buy(costs, usual=2 * _INTEGRAL_COST)
    low, high = rows[~is_high[rows]], rows[is_high[rows]]
    value = np.full(len(points), np.nan, complex)
    value[low] = special("zeta")(points[low])
    for start in range(0, len(high), _ROWS_AT_ONCE):
        some = high[start : start + _ROWS_AT_ONCE]
        value[some] = _by_integral(points[some])
    found = _with_error(s, value.reshape(s.value.shape))
    return completed(found, "zeta", [doubted(s, s.size > _ALTERNATING)], meter)


def _by_integral(points: Grid) -> Grid:
    """The exact formula behind that of Riemann and Siegel: two sums, each with a remainder."""
    sigma, t = points.real, np.abs(points.imag)
    lengths = np.sqrt(t / (2 * np.pi)).astype(np.int64)
    owners, places = spread(lengths)
    starts, logs = lengths.cumsum() - lengths, np.log(places + 1.0)
    turns = np.exp(-1j * t[owners] * logs)
    distinct, index = np.unique(lengths, return_inverse=True)
    path = distinct[:, None] + 0.5 + _NODES
    path_logs, wave = np.log(path)[index], (2j * np.pi * (distinct[:, None] + 0.5) * _NODES)[index]
    remainder = np.exp(wave - (sigma + 1j * t)[:, None] * path_logs)
    mirrored = remainder * np.exp((2 * sigma - 1)[:, None] * path_logs)
    direct, dual = (
        np.add.reduceat(turns * np.exp(-power[owners] * logs), starts)
        + (-1.0) ** lengths * (integrand * _WEIGHTS).sum(axis=1)
        for power, integrand in ((sigma, remainder), (1 - sigma, mirrored))
    )
    s, log_gamma = sigma + 1j * t, special("loggamma")
    chi = np.exp((s - 0.5) * np.log(np.pi) + log_gamma((1 - s) / 2) - log_gamma(s / 2))
    value = direct + chi * dual.conj()
    return np.where(points.imag < 0, value.conj(), value)


def _with_error(s: Approx, value: Grid) -> Approx:
    """The error is relative to the terms of a sum, not to the value."""
    is_left = s.value.real < 0.5
    right = np.where(is_left, 1 - s.value, s.value)
    height, rate = np.abs(right.imag), np.log(8 + s.size)
    # Beyond the first, which is exact.
    terms = 2**-right.real * (2 + rate * (1 + height) ** (np.maximum(1 - right.real, 0) / 2))
    exponent = special("loggamma")(right).real + np.pi * height / 2 - right.real * np.log(2 * np.pi)
    factor = np.where(is_left, 2 * np.exp(exponent), 1)
    moving = factor * (terms + is_left)
    divisor = np.where(height < _ALTERNATING, np.minimum(np.abs(1 - 2 ** (1 - right)), 1), 1)
    rounding = EPS * (32 * (factor + np.abs(value)) + 4 * (4 + s.size) * rate * moving) / divisor
    from_pole = np.abs(s.value - 1)
    slope = 2 * rate * moving + 2 / from_pole**2
    result = Approx(value, rounding + np.where(s.error == 0, 0, slope * s.error))
    is_wide = s.error > NEAR * np.minimum(from_pole, 1)
    return undefined_at(doubted(result, is_wide), ~np.isfinite(value))
