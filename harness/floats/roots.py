"""Zeros, found from changes of sign."""

from collections.abc import Callable

import numpy as np

from harness.floats.approx import EPS, TINY, Approx, Grid, exact, scattered, undefined_at
from harness.floats.body import Body, runs

# Every third step halves the floats left in the bracket, of which there are 2**64.
_MAX_STEPS = 3 * 64
_NEAR_END = 2.0 ** -np.array([900, 300, 100, 48, 40, 32, 24, 16, 12, 8, 6])
_HALF = np.concatenate([_NEAR_END, np.arange(1, 9) / 16.5])[:, None]
# Distances from a root, relative to its size, at which to look for certain signs.
_RADII = EPS * 2.0 ** np.array([1, 3, 6, 10, 16, 24, 34])[:, None]
# At a zero the body is far smaller than at the ends of its bracket; at a pole or a jump it is not.
_VANISHED = 1e-2


def grid(low: Grid, high: Grid) -> Grid:
    """Ordered points that crowd towards both ends, which may be infinite."""
    whole_line = np.isinf(low) & np.isinf(high)
    rising = np.concatenate([_HALF / (1 - _HALF), (1 - _HALF[::-1]) / _HALF[::-1]])
    finite = np.concatenate([low + (high - low) * _HALF, high - (high - low) * _HALF[::-1]])
    if np.isfinite(finite).all():
        return finite
    upwards = low + np.maximum(np.abs(low), 1) * rising
    downwards = high - np.maximum(np.abs(high), 1) * rising[::-1]
    points = np.where(np.isinf(high), upwards, np.where(np.isinf(low), downwards, finite))
    return np.where(whole_line, rising - 1 / rising, points)


def sign_changes(values: Approx) -> tuple[Grid, Grid, Grid]:
    """Indices before and after each certain change of sign down a column, and the column."""
    signs = np.where(values.size > values.error, np.sign(values.value.real), 0)
    index = np.arange(len(signs))[:, None]
    latest = np.maximum.accumulate(np.where(signs != 0, index, 0), axis=0)[:-1]
    after, column = np.nonzero(signs[1:] * np.take_along_axis(signs, latest, axis=0) < 0)
    return latest[after, column], after + 1, column


def close_in(
    function: Callable[[Grid, Grid], Grid], a: Grid, b: Grid, at_a: Grid, at_b: Grid
) -> Grid:
    """Where `function(points, indices)` changes sign between a and b (Anderson and Björck)."""
    found, active = np.array(b), np.arange(len(b))
    for step in range(_MAX_STEPS):
        secant = b - at_b * ((b - a) / (at_b - at_a))
        nudge = 2 * EPS * np.abs(b)
        secant = np.where(np.abs(secant - b) < nudge, b + np.sign(a - b) * nudge, secant)
        inside = (np.minimum(a, b) < secant) & (secant < np.maximum(a, b))
        x = np.where(inside & (step % 3 != 2 or step < 8), secant, _middle_float(a, b))
        at_x = function(x, active)
        crossed = np.sign(at_x) != np.sign(at_b)
        damping = 1 - at_x / at_b
        at_a = np.where(crossed, at_b, at_a * np.where(damping > 0, damping, 0.5))
        a, b, at_b = np.where(crossed, b, a), x, at_x
        found[active] = b
        going = (np.abs(b - a) > 3 * EPS * np.abs(b) + TINY) & (np.abs(at_b) > 0)
        if not going.any():
            break
        a, b, at_a, at_b, active = (part[going] for part in (a, b, at_a, at_b, active))
    return found


def _middle_float(a: Grid, b: Grid) -> Grid:
    size = np.sqrt(np.abs(a) + TINY) * np.sqrt(np.abs(b) + TINY)
    return np.where(np.sign(a) * np.sign(b) < 0, 0, np.sign(a + b) * size)


def root(body: Body, low: Approx, high: Approx) -> Approx:
    count = len(low.value)
    parts = []
    for rows in runs(count, body.chunk // len(_RADII)):
        brackets = [
            _brackets(body, low[rows[run]], high[rows[run]], rows[run])
            for run in body.chunks(len(rows), 2 * len(_HALF))
        ]
        found, *bracket = map(np.concatenate, zip(*brackets, strict=True))
        if len(found):
            parts.append((found, _refined(body, found, *bracket)))
    return scattered(count, parts)


def _brackets(body: Body, low: Approx, high: Approx, rows: Grid) -> tuple[Grid, ...]:
    """The rows with just one change of sign, its two sides, and the values there."""
    points = grid(low.value, high.value)
    values = body(exact(points), rows)
    inside = (points > low.value + 2 * low.error) & (points < high.value - 2 * high.error)
    values = undefined_at(values, ~inside | values.is_complex)
    before, after, column = sign_changes(values)
    only = np.bincount(column, minlength=len(rows))[column] == 1
    sides = (before[only], column[only]), (after[only], column[only])
    heights = (values.value.real[side] for side in sides)
    return rows[column[only]], *(points[side] for side in sides), *heights


def _refined(body: Body, rows: Grid, a: Grid, b: Grid, at_a: Grid, at_b: Grid) -> Approx:
    x = close_in(lambda points, which: body(exact(points), rows[which]).value, a, b, at_a, at_b)
    radii = _RADII * np.where(x == 0, b - a, np.abs(x))
    left, right = body(exact(x - radii), rows), body(exact(x + radii), rows)
    certain = (left.value * np.sign(at_a) > left.error) & (
        right.value * np.sign(at_b) > right.error
    )
    vanished = np.maximum(left.size, right.size) <= _VANISHED * np.abs(at_b - at_a)
    return Approx(x, np.where(certain & vanished, 1.5 * radii, np.inf).min(axis=0))
