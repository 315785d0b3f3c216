"""Ranges that are infinite in u = log(distance): towards infinity, or into a singular end."""

from itertools import pairwise

import numpy as np

from harness.floats.approx import EPS, TINY, Approx, Grid, better, doubted, exact, select, unknown
from harness.floats.arithmetic import add, div, mul, neg, sub
from harness.floats.body import Body
from harness.floats.operations import operate
from harness.floats.quadrature.exponents import snapped_order
from harness.floats.quadrature.features import Features
from harness.floats.quadrature.panels import Panels, together
from harness.floats.quadrature.precision import FULL
from harness.floats.work import OVERHEAD

# Steps in u to the end of the floats' range, so that a distant bump or a slow divergence shows.
_SCAN = np.array([*range(8), *(k * 2**j for j in range(1, 7) for k in (4, 5, 6, 7)), 512, 640.0])
# As far, in longer steps. It fits a slow tail less well, and the error then says so.
_BRIEF_SCAN = np.array([*range(7), 8, 11, 16, 24, 40, 64, 128, 256, 640.0])
_EDGES = (0, 3, 8, 16, 32, 64, 128, 256, 640)
_NEGLIGIBLE = 1e-16
# A sample with a larger relative error says nothing about the rate of decay.
_USABLE = 1e-3
_SAFETY = 10
_COST_PER_POINT = 10


def scan_of(body: Body) -> Grid:
    return _SCAN if body.meter.precision == FULL else _BRIEF_SCAN


def closed_off(
    body: Body, features: Features, panels: Panels, outwards: bool
) -> tuple[Panels, Approx]:
    """Closed panels as far as the integrand matters or can be computed, and the integral beyond."""
    body.meter.spent += 20 * OVERHEAD + _COST_PER_POINT * len(scan_of(body)) * len(panels.row)
    start, sense = (panels.near, 1) if outwards else (panels.far, -1)
    scan, places = scan_of(body), panels.places()
    index, spans = _steps(scan), np.gradient(scan)[:, None]
    distance = start[: len(places.row)] * np.exp(sense * scan[:, None])
    f = body(places.points(distance), panels.row)
    height = Approx(f.value * distance, (f.error + EPS * f.size) * distance + TINY)
    certain = np.fmax(height.size - height.error, 0)
    peak = np.where(certain < np.inf, certain, 0).max(axis=0)
    small, most = _NEGLIGIBLE * peak + 1e-290, height.size + height.error
    usable = height.trusted & (distance > 1e-300) & (distance > 2**20 * EPS * np.abs(places.anchor))

    columns = np.arange(len(start))
    last_seen = _last(usable & (certain > small))
    after = usable & (most <= small) & (index > last_seen)
    fades, last = after.any(axis=0), _first(after)
    tail = Approx(np.zeros(len(start)), _SAFETY * most[last, columns])
    if body.meter.precision != FULL:
        # What is known to fade need not be followed all the way.
        heavy = ~(most * spans <= body.meter.precision.tolerance / _SAFETY**2 * peak) & (
            index < last
        )
        faded, last = last, np.minimum(last, _last(heavy) + 1)
        left_out = np.where((last <= index) & (faded > index), most, 0)
        tail = Approx(tail.value, tail.error + _SAFETY * (spans.T @ left_out)[0])
    if not fades.all():
        body.meter.spent += 60 * OVERHEAD
        last = np.where(fades, last, _last(usable & (height.error < _USABLE * height.size)))
        recent = np.maximum(last - np.arange(4)[:, None], 0)
        samples, steps = height[recent, columns], scan[recent] - scan[last]
        rates = -np.diff(np.log(samples.size), axis=0) / np.diff(steps, axis=0)
        order = snapped_order(body, features, panels, -sense * rates[0], outwards)
        fitted = better(
            _power_tail(samples, steps, rates),
            _known_power_tail(samples, steps, neg(order) if outwards else order),
        )
        tail = select(fades, tail, doubted(fitted, (last < 3) | (last < last_seen)))
    closed: list[Panels] = []
    for low, high in pairwise(_EDGES):
        if closed and scan[last.max()] <= low:
            break
        ends = start * np.exp(sense * low), start * np.exp(sense * np.minimum(high, scan[last]))
        part = panels._replace(near=np.minimum(*ends), far=np.maximum(*ends))
        closed.append(part.only((scan[last] > low) & tail.trusted))
    return together(*closed), tail


def _steps(scan: Grid) -> Grid:
    return np.arange(len(scan), dtype=np.int8)[:, None]


def _last(mask: Grid) -> Grid:
    """The last step of the scan that is set in each column, or 0."""
    index: Grid = (mask * _steps(mask)).max(axis=0)
    return index


def _first(mask: Grid) -> Grid:
    return len(mask) - 1 - _last(mask[::-1])


def _power_tail(samples: Approx, steps: Grid, rates: Grid) -> Approx:
    """The integral of exp(-rate*u) onwards, with the rate measured from the last samples."""
    blur = (samples.error / samples.size)[:2].sum(axis=0) / -steps[1]
    wander = np.abs(np.diff(rates, axis=0)).max(axis=0)
    value = samples.value[0] / rates[0]
    # A rate that keeps falling, as that of 1/(t*log(t)) does, may well mean divergence.
    steady = (rates > 2 * blur).all(axis=0) & (rates[0] > 0.98 * rates[1])
    turned = np.abs(np.diff(samples.value / samples.size, axis=0)).max(axis=0)
    error = _SAFETY * np.abs(value) * ((wander + blur) / rates[0] + turned + EPS)
    return doubted(Approx(value, error), ~steady)


def _known_power_tail(samples: Approx, steps: Grid, rate: Approx) -> Approx:
    """The integral of exp(-rate*u) times a polynomial, from the logarithms in the integrand."""
    differences = mul(samples, operate("exp", mul(rate, exact(steps))))
    mean = div(exact(1), rate)
    square = mul(mean, mean)
    # The integrals of the Newton basis: 1, u and u*(u - steps[1]).
    moments = mean, square, mul(square, sub(add(mean, mean), exact(steps[1])))
    sharp = (samples.error < 1e-10 * samples.size).all(axis=0)  # blurred ones fit anything
    total, result = exact(0), unknown()
    for degree, moment in enumerate(moments, start=1):
        total = add(total, mul(differences[0], moment))
        spans = exact(steps[degree:] - steps[:-degree])
        differences = div(sub(differences[1:], differences[:-1]), spans)
        fits = (differences.size <= differences.error).all(axis=0) & (rate.value > rate.error)
        result = better(result, doubted(total, ~(fits & sharp)))
    return result
