"""Sums and products without end."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from harness.floats.approx import (
    TINY,
    Approx,
    Grid,
    better,
    doubted,
    joined,
    scattered,
    unknown,
)
from harness.floats.arithmetic import add, sub
from harness.floats.folding import Terms
from harness.floats.logarithmic import without_overflow
from harness.floats.sequences import extrapolate
from harness.floats.tapering import mean_of_waves, tapered
from harness.language.tree import Expr, Name, call, substitute

# An infinite series is summed to 4, 8, ... terms, until its tail is negligible or these run out.
_STAGES = 10
_NEGLIGIBLE = 1e-16
# Far terms are sampled at each power of two, in runs that span short periods such as (-1)**k.
_FAR = 4 * 2 ** np.arange(48)
_RUN = 4
# Peaks that fall by this factor in each ten doublings are taken to vanish, as 1/log(k) does.
_FALLING = 0.85
# The typical cost of nested sums grows without bound, so a batch also has a fixed ceiling.
_MAX_WORK = 25


class _Far(NamedTuple):
    tails: Grid  # the size of the tail after each stage
    fading: Grid  # far terms and their drift fall steadily
    waving: Grid  # they change their sign, and their peaks fall


def latest(terms: Terms) -> float:
    return terms.body.meter.spent + _MAX_WORK * terms.body.meter.work


def from_minus_infinity(terms: Terms, stop: Grid, rows: Grid) -> Approx:
    binder = terms.body.binder
    mirrored = substitute(binder.body, {binder.variable: call("neg", Name(binder.variable))})
    downwards = _of(terms, mirrored)
    if np.isfinite(stop).all():
        return infinite(downwards, 1 - stop.astype(np.int64), rows)
    zero = np.zeros_like(rows)
    return terms.combine(infinite(downwards, zero + 1, rows), infinite(terms, zero, rows))


def infinite(terms: Terms, first: Grid, rows: Grid) -> Approx:
    runs = terms.body.chunks(len(rows), len(_FAR))
    return joined([_infinite_run(terms, first[run], rows[run]) for run in runs])


def _of(terms: Terms, body: Expr) -> Terms:
    return Terms(replace(terms.body, binder=replace(terms.body.binder, body=body)))


def _infinite_run(terms: Terms, first: Grid, rows: Grid) -> Approx:
    deadline = latest(terms)
    found, overflowed = _summed(terms, first, rows, deadline)
    binder = terms.body.binder
    if len(overflowed) and (safe := without_overflow(binder.body, binder.variable)):
        again, _ = _summed(_of(terms, safe), first[overflowed], rows[overflowed], deadline)
        return better(found, scattered(len(rows), [(overflowed, again)]))
    return found


def _summed(terms: Terms, first: Grid, rows: Grid, deadline: float) -> tuple[Approx, Grid]:
    """The sums, and the places of those that met a term without a finite value."""
    far = _far_terms(terms, first, rows)
    slow = np.flatnonzero(far.tails[_STAGES] > _NEGLIGIBLE * far.tails[0])
    parts, left = [], np.arange(len(rows))
    if terms.is_sum and len(slow):
        found = _oscillating(terms, first[slow], rows[slow], far.waving[slow], deadline)
        parts.append((slow, found))
        left = np.setdiff1d(left, slow[found.trusted])
    if not len(left):
        return scattered(len(rows), parts), left
    rest = _Far(*(part[..., left] for part in far))
    found, broken = _by_doubling(terms, first[left], rows[left], rest, deadline)
    return scattered(len(rows), [*parts, (left, found)]), left[broken]


def _oscillating(terms: Terms, first: Grid, rows: Grid, waving: Grid, deadline: float) -> Approx:
    """The waves by tapering, and apart from them their mean, such as the 1/2 of sin(k)**2."""
    binder = terms.body.binder
    mean = mean_of_waves(binder.body, binder.variable)
    if mean is not None:
        steady, terms = _of(terms, mean), _of(terms, call("sub", binder.body, mean))
        waving = _far_terms(terms, first, rows).waving
    first, some = first[waving], rows[waving]
    if not len(some):
        return unknown(rows.shape)
    found = tapered(terms, first, some, deadline)
    if mean is not None:
        far = _far_terms(steady, first, some)
        found = add(found, _by_doubling(steady, first, some, far, deadline)[0])
    return scattered(len(rows), [(np.flatnonzero(waving), found)])


def _by_doubling(
    terms: Terms, first: Grid, rows: Grid, far: _Far, deadline: float
) -> tuple[Approx, Grid]:
    """The sums, and where a term had no finite value."""
    parts, active, broken = [], np.arange(len(rows)), np.zeros(len(rows), bool)
    totals = terms.over(first, np.full(len(rows), _FAR[0]), rows).spread_to((1, len(rows)))
    for stage, length in enumerate(_FAR[:_STAGES], start=1):
        more = terms.over(
            first[active] + length, np.full(len(active), length), rows[active], deadline
        )
        total = terms.combine(totals[-1], more)
        totals = joined([totals, total.spread_to((1, len(active)))])
        tail = far.tails[stage, active] * (1 if terms.is_sum else total.size)
        done = (tail <= _NEGLIGIBLE * total.size + total.error) & (total.size > 1e-290)
        broken[active] = ~total.trusted
        done |= (tail == 0) | broken[active]
        parts.append((active[done], Approx(total.value, total.error + tail)[done]))
        active, totals = active[~done], totals[:, ~done]
        if not len(active):
            return scattered(len(rows), parts), broken
    parts.append((active, doubted(extrapolate(totals), ~far.fading[active])))
    return scattered(len(rows), parts), broken


def _far_terms(terms: Terms, first: Grid, rows: Grid) -> _Far:
    """By condensation."""
    samples = [sub(terms.at(first + _FAR[:, None] + i, rows), terms.empty) for i in range(_RUN)]
    bounds = np.max([sample.size + sample.error for sample in samples], axis=0)
    sizes = np.max([np.maximum(sample.size - sample.error, 0) for sample in samples], axis=0)
    # Terms such as x**k/k! overflow long after they have ceased to matter.
    known = np.isfinite(bounds)
    weights = _FAR[:, None] * np.where(known, sizes, 0)
    tails = np.cumsum(weights[::-1], axis=0)[::-1] + _FAR[:, None] * bounds
    net = np.abs(np.sum([sample.value for sample in samples], axis=0))
    noise = np.sum([sample.error for sample in samples], axis=0)
    drift = (_FAR[:, None] * (net - noise))[_STAGES:]
    signs = np.sign([sample.value[_STAGES // 2 : _STAGES].real for sample in samples])
    peaks = np.maximum.reduceat(np.where(known, bounds, 0), np.arange(0, len(_FAR), _STAGES))
    waving = (np.ptp(signs, axis=(0, 1)) == 2) & known[_STAGES]
    waving &= (peaks[1:] <= _FALLING * peaks[:-1] + TINY**0.5).all(axis=0)
    sizes = sizes[_STAGES:]
    grows = (sizes[1:] > 0.99 * bounds[_STAGES:-1]) | (
        drift[1:] > 0.99 * (_FAR[:, None] * (net + noise))[_STAGES:-1]
    )
    return _Far(2 * tails, ~grows.any(axis=0), waving)
