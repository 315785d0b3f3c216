"""Running totals of long sequences, in tables that all the checks of a process share.

A table holds its first totals one by one, and later ones only at the end of each cell of terms.
Within a cell a total is either enclosed, or worked out again from the chunk that the cell is in.
"""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from harness.floats.approx import EPS, EXACT_INTEGERS, Approx, Grid, joined, undefined_at
from harness.floats.work import OVERHEAD, Meter
from harness.rigorous.sieves.primes import SIEVE_LIMIT

# So many totals are kept one by one, which covers the primes below 1.6e7 in 32 MB.
_DENSE = 2**20
# A table serves many batches, so this many times the work allowed for one comes free.
_FREE_WORK = 16
_TERM_COST, _LOOKUP_COST = 6, 60


class Chunk(NamedTuple):
    places: Grid  # the integers at which the total jumps, in order
    terms: Approx  # one for each
    last: int  # the chunk has every jump from the end of the one before to here
    cost: float


@dataclass(frozen=True, eq=False)
class _Marks:
    """The totals up to some places."""

    places: Grid
    totals: Approx
    swings: Grid  # of the sizes of the terms, which bound how far the total moves in between


class Table:
    """It grows in fixed chunks, so that no result depends on what was asked before."""

    def __init__(self, chunk: Callable[[int], Chunk], before: int, least_cost: float) -> None:
        """All places are above `before`, and each integer from there costs `least_cost` or more."""
        self._chunk, self._least_cost = chunk, least_cost
        start = _Marks(np.array([float(before)]), Approx(np.zeros(1), np.zeros(1)), np.zeros(1))
        self._parts, self._ends = [start], [start]
        self._lasts, self._costs = [before], [0.0]
        self._count, self._dense_to = 0, before

    def at(self, x: Approx, meter: Meter) -> Approx:
        """The total of the terms up to x, which may be wide. Unknown where that is too far."""
        x = x.spread_to(shape := x.shape)
        low, high = (np.floor(end).ravel() for end in ((x.value,) * 2 if x.is_exact else x.ends()))
        known = (high <= self._reach(high, meter)) & x.trusted.ravel()
        low, high = (np.where(known, np.maximum(end, self._lasts[0]), 0) for end in (low, high))
        meter.spent += 6 * OVERHEAD + _LOOKUP_COST * len(low)
        found = _between(self._marks(), low, high, self._dense_to)
        if len(rows := np.flatnonzero(known & (low == high) & (high > self._dense_to))):
            self._sharpen(found, rows, high[rows], meter)
        found = undefined_at(found, ~known)
        return Approx(found.value.reshape(shape), found.error.reshape(shape))

    def _reach(self, wanted: Grid, meter: Meter) -> int:
        """What a search pays for from its credit stays within its reach."""
        owned = max(_FREE_WORK * meter.work, meter.kept.tables.get(self._chunk, 0))
        allowed = owned + meter.kept.credit
        hopeful = wanted <= self._lasts[0] + allowed / self._least_cost
        furthest = wanted.max(where=hopeful, initial=-np.inf)
        while self._lasts[-1] < furthest and self._costs[-1] < allowed and self._grow():
            pass
        used = min(bisect_left(self._lasts, furthest), bisect_left(self._costs, allowed))
        used = min(used, len(self._costs) - 1)
        if meter.kept.credit and (price := self._costs[used] - owned) > 0:
            meter.spent += price
            meter.kept.tables[self._chunk] = self._costs[used]
        return self._lasts[used]

    def _grow(self) -> bool:
        end = self._ends[-1]
        if not end.totals.trusted.all() or self._lasts[-1] >= SIEVE_LIMIT:
            return False
        chunk = self._chunk(len(self._lasts) - 1)
        # Cells as long as the root of the count keep the table small, and its bounds useful.
        cell = 1 if self._count < _DENSE else 1 << self._count.bit_length() // 2 - 4
        marks = _marked(chunk, end, cell)
        self._parts.append(marks)
        self._ends.append(_taken(marks, np.array([-1])) if len(chunk.places) else end)
        self._lasts.append(chunk.last)
        self._costs.append(self._costs[-1] + chunk.cost + _TERM_COST * len(chunk.places))
        self._count += len(chunk.places)
        self._dense_to = chunk.last if cell == 1 else self._dense_to
        return True

    def _marks(self) -> _Marks:
        if len(self._parts) > 1:
            self._parts = [_joined(self._parts)]
        return self._parts[0]

    def _sharpen(self, found: Approx, rows: Grid, places: Grid, meter: Meter) -> None:
        """Cases that are scattered over too many chunks keep their enclosures."""
        owners = np.searchsorted(self._lasts, places)
        chunks = np.unique(owners).tolist()
        price = sum(self._costs[index] - self._costs[index - 1] for index in chunks)
        if len(chunks) <= 2 or price <= meter.work + meter.kept.credit:
            meter.spent += price
            for index in chunks:
                marks, some = (
                    _in_full(self._chunk, index - 1, self._ends[index - 1]),
                    owners == index,
                )
                totals = marks.totals[marks.places.searchsorted(places[some], "right") - 1]
                found.value[rows[some]], found.error[rows[some]] = totals.value, totals.error


@lru_cache(maxsize=8)
def _in_full(chunk: Callable[[int], Chunk], index: int, start: _Marks) -> _Marks:
    return _joined([start, _marked(chunk(index), start, 1)])


def _between(marks: _Marks, low: Grid, high: Grid, dense_to: int) -> Approx:
    """From the totals at the marks on either side."""
    before = after = marks.places.searchsorted(low, "right") - 1
    if high.max(initial=0) <= dense_to and np.array_equal(low, high):
        return marks.totals[before]
    after = marks.places.searchsorted(high, "right") - 1
    after = np.minimum(
        after + (high > np.maximum(dense_to, marks.places[after])), len(marks.swings) - 1
    )
    first, last = marks.totals[before], marks.totals[after]
    moved = marks.swings[after] * (1 + 4 * EPS) - marks.swings[before] + first.error + last.error
    spread = np.where(before == after, 0, moved * (0.5 + 1e-9) + EPS * (first.size + last.size))
    if last.is_complex:
        spread *= 2
    return Approx((first.value + last.value) / 2, spread + np.maximum(first.error, last.error))


def _marked(chunk: Chunk, start: _Marks, cell: int) -> _Marks:
    terms, places = chunk.terms, chunk.places
    sizes = terms.size
    if cell > 1 and len(places):
        firsts = np.arange(0, len(places), cell)
        places = np.append(places[firsts[1:] - 1], places[-1])
        values, sizes = (np.add.reduceat(each, firsts) for each in (terms.value, sizes))
        is_whole = terms.is_exact and sizes.max() < EXACT_INTEGERS
        errors = (
            (not (is_whole and (np.rint(terms.value) == terms.value).all())) * cell * EPS * sizes
        )
        if not terms.is_exact:
            errors = errors + np.add.reduceat(terms.spread_to(terms.shape).error, firsts)
        terms = Approx(values, errors)
    swings = _running(Approx(sizes, np.zeros(())), Approx(start.swings, np.zeros(1))).value
    return _Marks(places.astype(float), _running(terms, start.totals), swings)


def _running(terms: Approx, start: Approx) -> Approx:
    """What each addition loses is found exactly and added back, so roundings do not pile up."""
    sums = np.cumsum(np.concatenate([start.value, terms.value]))
    before, sums = sums[:-1], sums[1:]
    added = sums - before
    lost = (before - (sums - added)) + (terms.value - added)
    error = start.error + np.cumsum(np.broadcast_to(terms.error, sums.shape))
    if not lost.any():
        return Approx(sums, error)
    rounding = (np.cumsum(lost != 0) > 0) * np.abs(sums) + len(sums) * np.cumsum(np.abs(lost))
    return Approx(sums + np.cumsum(lost), error + EPS * rounding)


def _taken(marks: _Marks, rows: Grid) -> _Marks:
    return _Marks(marks.places[rows], marks.totals[rows], marks.swings[rows])


def _joined(parts: list[_Marks]) -> _Marks:
    places, totals, swings = zip(*(vars(part).values() for part in parts), strict=True)
    return _Marks(np.concatenate(places), joined(totals), np.concatenate(swings))
