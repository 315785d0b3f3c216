"""Sums and products: over integers or primes, finite or not."""

import numpy as np

from harness.floats.approx import (
    EXACT_INTEGERS,
    Approx,
    Grid,
    better,
    doubted,
    scattered,
    unknown,
)
from harness.floats.arithmetic import sub
from harness.floats.body import Body
from harness.floats.folding import Terms
from harness.floats.infinite_series import from_minus_infinity, infinite, latest
from harness.floats.integers import count_primes
from harness.floats.prefixes import initial_parts
from harness.language.primes import first_primes
from harness.language.tree import PythonCall, walk

# A difference of two running sums that is worse than this is summed term by term instead.
_ACCURATE = 1e-11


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
        parts.append((rows, infinite(terms, first[rows].astype(np.int64), rows)))
    if len(rows := np.flatnonzero(sure & (first == -np.inf) & (exact_stop | (stop == np.inf)))):
        parts.append((rows, from_minus_infinity(terms, stop[rows], rows)))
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


def _finite(terms: Terms, first: Grid, count: Grid, rows: Grid) -> Approx:
    deadline = min(terms.body.deadline(len(rows)), latest(terms))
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
