"""Sums and products without end."""

from dataclasses import replace

import numpy as np

from harness.floats.approx import (
    Approx,
    Grid,
    doubted,
    joined,
    scattered,
)
from harness.floats.arithmetic import sub
from harness.floats.folding import Terms
from harness.floats.sequences import extrapolate
from harness.language.tree import Name, call, substitute

# An infinite series is summed to 4, 8, ... terms, until its tail is negligible or these run out.
_STAGES = 10
_NEGLIGIBLE = 1e-16
# Far terms are sampled at each power of two, in runs that span short periods such as (-1)**k.
_FAR = 4 * 2 ** np.arange(48)
_RUN = 4
# The typical cost of nested sums grows without bound, so a batch also has a fixed ceiling.
_MAX_WORK = 25


def latest(terms: Terms) -> float:
    return terms.body.meter.spent + _MAX_WORK * terms.body.meter.work


def from_minus_infinity(terms: Terms, stop: Grid, rows: Grid) -> Approx:
    binder = terms.body.binder
    mirrored = substitute(binder.body, {binder.variable: call("neg", Name(binder.variable))})
    downwards = Terms(replace(terms.body, binder=replace(binder, body=mirrored)))
    if np.isfinite(stop).all():
        return infinite(downwards, 1 - stop.astype(np.int64), rows)
    zero = np.zeros_like(rows)
    return terms.combine(infinite(downwards, zero + 1, rows), infinite(terms, zero, rows))


def infinite(terms: Terms, first: Grid, rows: Grid) -> Approx:
    runs = terms.body.chunks(len(rows), len(_FAR))
    return joined([_infinite_run(terms, first[run], rows[run]) for run in runs])


def _infinite_run(terms: Terms, first: Grid, rows: Grid) -> Approx:
    tails, fading = _far_terms(terms, first, rows)
    parts, active = [], np.arange(len(rows))
    deadline = latest(terms)
    totals = terms.over(first, np.full(len(rows), _FAR[0]), rows).spread_to((1, len(rows)))
    for stage, length in enumerate(_FAR[:_STAGES], start=1):
        more = terms.over(
            first[active] + length, np.full(len(active), length), rows[active], deadline
        )
        total = terms.combine(totals[-1], more)
        totals = joined([totals, total.spread_to((1, len(active)))])
        tail = tails[stage, active] * (1 if terms.is_sum else total.size)
        done = (tail <= _NEGLIGIBLE * total.size + total.error) & (total.size > 1e-290)
        done |= (tail == 0) | ~total.trusted
        parts.append((active[done], Approx(total.value, total.error + tail)[done]))
        active, totals = active[~done], totals[:, ~done]
        if not len(active):
            return scattered(len(rows), parts)
    parts.append((active, doubted(extrapolate(totals), ~fading[active])))
    return scattered(len(rows), parts)


def _far_terms(terms: Terms, first: Grid, rows: Grid) -> tuple[Grid, Grid]:
    """By condensation, the size of the tail after each stage, and whether far terms fade at all."""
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
    sizes = sizes[_STAGES:]
    grows = (sizes[1:] > 0.99 * bounds[_STAGES:-1]) | (
        drift[1:] > 0.99 * (_FAR[:, None] * (net + noise))[_STAGES:-1]
    )
    return 2 * tails, ~grows.any(axis=0)
