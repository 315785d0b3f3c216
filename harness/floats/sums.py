"""Sums and products: over integers or primes, finite or not."""

from dataclasses import replace

import numpy as np

from harness.floats.approx import (
    EXACT_INTEGERS,
    Approx,
    Grid,
    better,
    doubted,
    joined,
    scattered,
    unknown,
)
from harness.floats.arithmetic import sub
from harness.floats.body import Body
from harness.floats.folding import Terms
from harness.floats.integers import count_primes
from harness.floats.prefixes import initial_parts
from harness.floats.sequences import extrapolate
from harness.language.primes import first_primes
from harness.language.tree import Name, PythonCall, call, substitute, walk

# A difference of two running sums that is worse than this is summed term by term instead.
_ACCURATE = 1e-11
# An infinite series is summed to 4, 8, ... terms, until its tail is negligible or these run out.
_STAGES = 10
_NEGLIGIBLE = 1e-16
# Far terms are sampled at each power of two, in runs that span short periods such as (-1)**k.
_FAR = 4 * 2 ** np.arange(48)
_RUN = 4
# The typical cost of nested sums grows without bound, so a batch also has a fixed ceiling.
_MAX_WORK = 25


def series(body: Body, low: Approx, high: Approx) -> Approx:
    first, first_sure = _next_position(body, low, np.ceil, 0)
    stop, stop_sure = _next_position(body, high, np.floor, 1)
    sure = first_sure & stop_sure
    exact_first, exact_stop = np.abs(first) < EXACT_INTEGERS, np.abs(stop) < EXACT_INTEGERS
    terms = Terms(body)
    if body.binder.over_primes:
        terms = Terms(body, first_primes(int(stop.max(where=exact_stop, initial=1))))
    parts = [(np.flatnonzero(sure & (stop <= first)), terms.empty)]
    if len(rows := np.flatnonzero(sure & exact_first & exact_stop & (stop > first))):
        start = first[rows].astype(np.int64)
        parts.append((rows, _finite(terms, start, stop[rows].astype(np.int64) - start, rows)))
    if len(rows := np.flatnonzero(sure & exact_first & (stop == np.inf))):
        parts.append((rows, _infinite(terms, first[rows].astype(np.int64), rows)))
    if len(rows := np.flatnonzero(sure & (first == -np.inf) & (exact_stop | (stop == np.inf)))):
        parts.append((rows, _from_minus_infinity(terms, stop[rows], rows)))
    return scattered(len(first), parts)


def _next_position(body: Body, end: Approx, inwards: np.ufunc, shift: int) -> tuple[Grid, Grid]:
    """The position of the first term, or the one after the last, and where it is certain."""

    def position(x: Grid) -> Grid:
        whole: Grid = inwards(x) + shift
        return count_primes(whole - 1) if body.binder.over_primes else whole

    if end.is_exact:
        only = position(end.value)
        return only, ~np.isnan(only)
    least, most = map(position, end.ends())
    return least, (least == most) & np.isfinite(end.error)


def _latest(terms: Terms) -> float:
    return terms.body.meter.spent + _MAX_WORK * terms.body.meter.work


def _finite(terms: Terms, first: Grid, count: Grid, rows: Grid) -> Approx:
    deadline = min(terms.body.deadline(len(rows)), _latest(terms))
    binder = terms.body.binder
    # A table outlives the batch, and a project's Python may change meanwhile.
    if binder.body.free - {binder.variable} or any(
        isinstance(node, PythonCall) for node in walk(binder.body)
    ):
        return terms.over(first, count, rows, deadline)
    if not binder.ends[0].free:
        return initial_parts(terms, int(first[0]), count)
    result = unknown((len(rows),))
    if terms.is_sum:
        origin = 0 if binder.over_primes else 1
        skipped = np.maximum(first - origin, 0)
        whole, head = (initial_parts(terms, origin, n) for n in (skipped + count, skipped))
        result = doubted(sub(whole, head), first < origin)
    poor = np.flatnonzero(~(result.error <= _ACCURATE * result.size))
    direct = terms.over(first[poor], count[poor], rows[poor], deadline)
    return better(scattered(len(rows), [(poor, direct)]), result)


def _from_minus_infinity(terms: Terms, stop: Grid, rows: Grid) -> Approx:
    binder = terms.body.binder
    mirrored = substitute(binder.body, {binder.variable: call("neg", Name(binder.variable))})
    downwards = Terms(replace(terms.body, binder=replace(binder, body=mirrored)))
    if np.isfinite(stop).all():
        return _infinite(downwards, 1 - stop.astype(np.int64), rows)
    zero = np.zeros_like(rows)
    return terms.combine(_infinite(downwards, zero + 1, rows), _infinite(terms, zero, rows))


def _infinite(terms: Terms, first: Grid, rows: Grid) -> Approx:
    runs = terms.body.chunks(len(rows), len(_FAR))
    return joined([_infinite_run(terms, first[run], rows[run]) for run in runs])


def _infinite_run(terms: Terms, first: Grid, rows: Grid) -> Approx:
    tails, fading = _far_terms(terms, first, rows)
    parts, active = [], np.arange(len(rows))
    deadline = _latest(terms)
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
