"""Sums and products: over integers or primes, finite or not."""

from dataclasses import replace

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
from harness.floats.prefixes import has_table, total_up_to
from harness.floats.smooth import SMOOTH
from harness.language.tree import INF, MINUS_INF, call
from harness.language.types import Type
from harness.rigorous.sieves.primes import first_primes

# A difference of two running sums that is worse than this is summed term by term instead.
_ACCURATE = 1e-11
# A shorter product is multiplied out, and a longer range never is.
_SHORT, _LONGEST = 64, 2**20


def series(body: Body, low: Approx, high: Approx) -> Approx:
    if not has_table(body) or body.binder.ends[1] == INF or body.binder.ends[0] == MINUS_INF:
        return _by_terms(body, low, high)
    found = _from_table(body, low, high)
    is_poor = ~(found.error <= _ACCURATE * found.size)
    if body.binder.kind == "Product":
        # It may be an exact integer, or have a factor without a logarithm.
        is_poor = ~found.trusted | (high.value - low.value < _SHORT)
    elif not body.binder.ends[0].free:
        return found
    if not len(rows := np.flatnonzero(is_poor & (high.value - low.value < _LONGEST))):
        return found
    direct = _by_terms(body, low[rows].spread_to(rows.shape), high[rows].spread_to(rows.shape))
    return better(scattered(len(is_poor), [(rows, direct)]), found)


def _from_table(body: Body, low: Approx, high: Approx) -> Approx:
    if body.binder.kind == "Product":
        if body.binder.type is Type.COMPLEX:
            return unknown(low.shape)
        logs = replace(body.binder, kind="Sum", body=call("log", body.binder.body))
        return SMOOTH["exp"](_from_table(replace(body, binder=logs), low, high))
    least, most = map(np.ceil, low.ends())
    if not body.binder.ends[0].free:
        is_sure = least[0] == most[0] and abs(least[0]) < EXACT_INTEGERS / 2
        return total_up_to(body, int(least[0]), high) if is_sure else unknown(low.shape)
    before = Approx((least + most) / 2 - 1, (most - least) / 2)
    found = sub(total_up_to(body, 1, high), total_up_to(body, 1, before))
    return doubted(found, ~((least >= 1) | body.binder.over_primes) | ~(most - 1 <= high.ends()[0]))


def _by_terms(body: Body, low: Approx, high: Approx) -> Approx:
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
        count = stop[rows].astype(np.int64) - start
        deadline = min(body.deadline(len(rows)), latest(terms))
        parts.append((rows, terms.over(start, count, rows, deadline)))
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
