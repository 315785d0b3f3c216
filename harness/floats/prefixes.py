"""Running sums and products of terms that are the same for every case, kept between batches."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from harness.floats.approx import Approx, Grid, joined, undefined_at
from harness.floats.folding import Terms
from harness.floats.work import OVERHEAD, Meter, cost
from harness.language.primes import SIEVE_LIMIT, first_primes
from harness.language.tree import Binder

# Every running total is kept this far, which covers the primes below 1.6e7 in 16 MB.
_DENSE = 2**20
# Beyond, one in so many is kept and the terms since are recomputed.
_STRIDE = 32
_FIRST_BLOCK, _LAST_BLOCK = 64, 2**16
# A table serves many batches, so it may cost this many times the work allowed for one.
_TABLE_WORK = 16
_TERM_COST, _LOOKUP_COST = 20, 30
_ONE_ROW = np.zeros(1, dtype=np.int64)


@dataclass
class _Table:
    """It grows in fixed blocks, so that no result depends on what was asked before."""

    blocks: list[Approx] = field(default_factory=list)
    lengths: list[int] = field(default_factory=lambda: [0])  # the terms up to each block's end
    costs: list[float] = field(default_factory=lambda: [0.0])
    totals: Approx | None = None


@lru_cache(maxsize=4)
def _table(binder: Binder, origin: int) -> _Table:
    return _Table()


def initial_parts(terms: Terms, origin: int, count: Grid) -> Approx:
    """The fold of `count` terms from position `origin`, and unknown where that is too many."""
    table = _table(replace(terms.body.binder, ends=()), origin)
    allowed = _TABLE_WORK * terms.body.meter.work
    within = count <= min(SIEVE_LIMIT, allowed / (cost(terms.body.binder.body) + _TERM_COST))
    _grow(table, terms, origin, int(count.max(where=within, initial=0)), allowed)
    affordable = min(int(np.searchsorted(table.costs, allowed)), len(table.lengths) - 1)
    within &= count <= table.lengths[affordable]
    count = np.where(within, count, 0)
    if table.totals is None:
        table.totals = joined([terms.empty.spread_to((1,)), *table.blocks])
    sparse, since = np.divmod(np.maximum(count - _DENSE, 0), _STRIDE)
    result = table.totals[np.minimum(count, _DENSE) + sparse]
    terms.body.meter.spent += 4 * OVERHEAD + _LOOKUP_COST * len(count)
    if since.any():
        rest = terms.over(origin + count - since, since, np.zeros_like(count))
        result = terms.combine(result, rest)
    return undefined_at(result, ~within)


def _grow(table: _Table, terms: Terms, origin: int, wanted: int, allowed: float) -> None:
    # The caller's meter must read the same whether or not the table was there already.
    terms = replace(terms, body=replace(terms.body, meter=Meter()))
    while (length := table.lengths[-1]) < wanted and table.costs[-1] < allowed:
        total = table.blocks[-1][-1] if table.blocks else terms.empty
        if np.isnan(total.value):
            return
        size = min(max(length, _FIRST_BLOCK), _LAST_BLOCK)
        terms.body.meter.spent = table.costs[-1]
        if terms.primes is not None:
            terms = replace(terms, primes=first_primes(origin + length + size))
        runs = terms.body.chunks(size, 1)
        block = joined([terms.at(origin + length + run, _ONE_ROW) for run in runs])
        if length >= _DENSE:
            block = terms.fold(block[np.arange(size).reshape(-1, _STRIDE).T])
        table.blocks.append(terms.combine(total, terms.running(block)))
        table.lengths.append(length + size)
        table.costs.append(terms.body.meter.spent)
        table.totals = None
