"""Limits, by extrapolation from points that close in geometrically."""

from dataclasses import replace

import numpy as np

from harness.floats.approx import EPS, RESOLUTION, Approx, Grid, better, doubted, exact, scattered
from harness.floats.body import Body
from harness.floats.logarithmic import without_overflow
from harness.floats.sequences import extrapolate
from harness.language.tree import Binder, walk
from harness.rigorous.calculus.limits import is_sequence

# The odd factor keeps clear of the points where sin(pi/x) or floor(1/x) look settled.
_STEPS = 0.7390851332151607 * 2.0 ** -np.arange(56)[:, None]
_FAR_STEPS = 0.7390851332151607 * 10.0 ** -np.array([20, 25, 30, 40, 60, 100, 150, 250])[:, None]
# At the last two far steps, any power of the step above 1/10 is less than this.
_ARRIVED, _ARRIVAL = 2, 1e-15
_EXTRAPOLATION_COST = 12_000
_ALL_STEPS = np.concatenate([_STEPS, _FAR_STEPS])
_INDICES = 2.0 ** np.arange(1, 41)[:, None]
# Powers of two alone would hide signs that go in pairs, as those of (-1)**floor(n/2) do.
_SHIFTS = range(4)
# A sequence of sums is followed only this many doublings, since it costs as much as its index.
_COSTLY_INDICES = 12


def limit(body: Body, point: Approx, *side: Approx) -> Approx:
    count = len(point.value)
    directions = [np.sign(each.value.flat[0]) for each in side] or [1, -1]
    parts = (
        (rows, _limit(body, point[rows], rows, directions))
        for rows in body.chunks(count, len(_STEPS))
    )
    return scattered(count, parts)


def _limit(body: Body, point: Approx, rows: Grid, directions: list[int]) -> Approx:
    if np.isinf(point.value).all():
        return _at_infinity(body, np.sign(point.value), rows)
    scale = np.where(point.value == 0, 1, point.size)
    sides = []
    for direction in directions:
        near = point.value + direction * scale * _ALL_STEPS
        points = Approx(near, point.error + EPS * point.size)
        sides.append(_one_side(body, points, rows))
    return _agreed(sides[0], sides[-1])


def _at_infinity(body: Body, signs: Grid, rows: Grid) -> Approx:
    binder = body.binder
    is_counted = is_sequence(binder.body, binder.variable)
    found = _far_out(body, signs, rows, is_counted)
    poor = np.flatnonzero(~(found.trusted & (found.error <= RESOLUTION * found.size)))
    if not len(poor) or (safe := without_overflow(binder.body, binder.variable)) is None:
        return found
    body = replace(body, binder=replace(binder, body=safe))
    again = _far_out(body, signs[poor], rows[poor], is_counted)
    return better(found, scattered(len(rows), [(poor, again)]))


def _far_out(body: Body, signs: Grid, rows: Grid, is_counted: bool) -> Approx:
    if not is_counted:
        far = signs / _ALL_STEPS
        # Far floats are all even integers, and must not pass for typical points.
        return _one_side(body, Approx(far, EPS * np.abs(far)), rows)
    is_costly = any(isinstance(node, Binder) for node in walk(body.binder.body))
    indices = _INDICES[: _COSTLY_INDICES if is_costly else None]
    body.meter.spent += len(_SHIFTS) * _EXTRAPOLATION_COST * len(rows)
    even, odd, *others = (extrapolate(body(exact(signs * (indices + i)), rows)) for i in _SHIFTS)
    found = _agreed(even, odd)
    for other in others:
        found = doubted(found, ~_agreed(found, other).trusted)
    return found


def _agreed(right: Approx, left: Approx) -> Approx:
    gap = np.abs(right.value - left.value)
    both = Approx(right.value, np.maximum(right.error, gap + left.error))
    return doubted(both, ~(gap <= right.error + left.error))


def _one_side(body: Body, points: Approx, rows: Grid) -> Approx:
    values = body(points, rows)
    count = len(_STEPS)
    body.meter.spent += _EXTRAPOLATION_COST * len(rows)
    found = extrapolate(values[:count], values[count:])
    # What is still away so far on, as 1/log(log(x)) or sin(log(x)) is, only seemed to settle.
    last = values[-_ARRIVED:]
    away = np.abs(last.value - found.value) > last.error + found.error + _ARRIVAL * (1 + found.size)
    return doubted(found, away.any(axis=0))
