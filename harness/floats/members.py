"""The members of a collection in each row of a batch, and the folds over them."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from harness.floats.approx import (
    EXACT_INTEGERS,
    ONE,
    ZERO,
    Approx,
    Grid,
    as_real,
    exact,
    is_whole,
    joined,
    scattered,
    undefined_at,
    unknown,
)
from harness.floats.factoring import MAX_FACTORED, factorised
from harness.floats.operations import operate
from harness.floats.rows import Rows, any_of, pairings, spread
from harness.floats.steps import sign_of_difference
from harness.floats.work import OVERHEAD, operation_cost
from harness.language.bounds import Bounds, inferred_bounds
from harness.language.structures import COMBINING, Entry, Fold, Items, Listing, Span
from harness.language.totality import partial_items
from harness.language.tree import Choice, Expr, Name, Node, Quantifier, call
from harness.language.types import Sort, Type

_X = Name("x", Type.NATURAL)


class Members(NamedTuple):
    known: Grid  # for each row. The others have no members here.
    owners: Grid  # for each member its row, in order
    values: Approx

    def where(self, mask: Grid) -> "Members":
        return Members(self.known, self.owners[mask], self.values[mask])

    def unless(self, doubtful: Grid) -> "Members":
        """Without the rows of these members."""
        known = self.known & ~any_of(self.owners, doubtful, len(self.known))
        return self._replace(known=known).where(known[self.owners])


def members(rows: Rows, collection: Expr) -> Members:
    found = drawn(rows, collection)
    return _distinct(found) if collection.sort is Sort.SET else found


def drawn(rows: Rows, collection: Expr) -> Members:
    """Like `members`, but a set may repeat them, in any order."""
    match collection:
        case Items(items):
            tests = (rows.value(item).trusted for item in partial_items(collection))
            return each_of(rows, items, reduce(np.logical_and, tests, np.asarray(True)))
        case Span():
            return _between(rows, collection, *ends_of(rows, collection), _X)
        case Choice(condition, then, otherwise):
            truth, parts = rows.truth(condition), []
            for mask, branch in ((truth.true, then), (truth.false, otherwise)):
                chosen = np.flatnonzero(mask)
                parts.append(
                    _owned(drawn(rows.taken(chosen), branch), chosen, truth.true | truth.false)
                )
            return _merged(rows, parts)
        case Listing("union" | "join", args):
            return _merged(rows, [members(rows, arg) for arg in args])
        case Listing("digits", (n, base)):
            return _digits(rows.value(n), rows.value(base))
        case Listing(function, (n,)):
            return _of_factors(rows, rows.value(n), function == "primefactors")
    assert isinstance(collection, Fold)
    outer, inner = indexed(rows, collection)
    return _owned(members(inner, collection.body), outer.owners, outer.known)


def each_of(rows: Rows, items: Sequence[Expr], usable: Grid | bool = True) -> Members:
    every = np.arange(rows.count)
    return _merged(rows, [Members(every >= 0, every, rows.value(x)) for x in items], usable)


def folded(rows: Rows, fold: Fold) -> Approx:
    found, inner = indexed(rows, fold)
    terms, owners = inner.value(fold.body), found.owners
    for stay, paired, partners in pairings(owners):
        joint = operate(COMBINING[fold.kind], terms[stay[paired]], terms[partners])
        terms = scattered(len(stay), [(np.arange(len(stay)), terms[stay]), (paired, joint)])
        rows.meter.spent += 4 * OVERHEAD + 60 * len(stay)
    empty = {"Sum": ZERO, "Product": ONE}.get(fold.kind, unknown())
    return scattered(rows.count, [(np.flatnonzero(found.known), empty), (np.unique(owners), terms)])


def entry(rows: Rows, expr: Entry) -> Approx:
    found, index = members(rows, expr.collection), rows.value(expr.index)
    counts = np.bincount(found.owners, minlength=rows.count)
    valid = np.flatnonzero(
        is_whole(index := as_real(index)) & (index.value >= 0) & (index.value < counts)
    )
    places = (counts.cumsum() - counts)[valid] + index.value[valid].astype(np.int64)
    return scattered(rows.count, [(valid, found.values[places])])


def chosen_item(items: Sequence[Approx], index: Approx) -> Approx:
    """An entry of a literal list, without a copy of the list for each row."""
    index = as_real(index)
    valid = is_whole(index) & (index.value >= 0) & (index.value < len(items))
    shape = np.broadcast_shapes(*(item.shape for item in items))
    whole = np.broadcast_shapes(shape, valid.shape)
    places = np.broadcast_to(np.where(valid, index.value, 0).astype(np.intp), whole)[..., None]

    def pick(parts: Iterable[Grid]) -> Grid:
        table = np.stack([np.broadcast_to(part, shape) for part in parts], axis=-1)
        return np.take_along_axis(np.broadcast_to(table, (*whole, len(items))), places, -1)[..., 0]

    picked = Approx(pick(item.value for item in items), pick(item.error for item in items))
    return undefined_at(picked, ~np.broadcast_to(valid, whole))


def ends_of(rows: Rows, span: Span, node: Quantifier | Fold | None = None) -> tuple[Grid, Grid]:
    """The first and last integers that can matter to the node, or nan."""

    def certain(end: Expr, inwards: np.ufunc) -> Grid:
        value = as_real(rows.value(end))
        least, most = map(inwards, value.ends())
        return np.where(least == most, least, np.nan)

    first, last = certain(span.low, np.ceil), certain(span.high, np.floor)
    first = np.maximum(first, 2) if span.kind == "primes" else first
    bounds = inferred_bounds(node) if node else Bounds()
    usable = reduce(np.logical_and, (rows.value(x).trusted for x in bounds.needs), np.asarray(True))
    for low in map(rows.value, bounds.lows):
        first = np.maximum(first, np.where(usable & low.trusted, np.ceil(low.ends()[0]), -np.inf))
    for high in map(rows.value, bounds.highs):
        last = np.minimum(last, np.where(usable & high.trusted, np.floor(high.ends()[1]), np.inf))
    is_vast = [np.isfinite(end) & (np.abs(end) >= EXACT_INTEGERS / 2) for end in (first, last)]
    return np.where(is_vast[0], np.nan, first), np.where(is_vast[1] & (last > 0), np.inf, last)


def indexed(rows: Rows, fold: Fold) -> tuple[Members, Rows]:
    if isinstance(fold.over, Span):
        found = _between(rows, fold.over, *ends_of(rows, fold.over, fold), fold.body)
    else:
        found = within_budget(rows, members(rows, fold.over), fold.body)
    return found, rows.taken(found.owners, {fold.variable: found.values})


def within_budget(rows: Rows, found: Members, body: Node) -> Members:
    counts = np.bincount(found.owners, minlength=rows.count)
    return found.unless(~rows.affordable(counts, body)[found.owners])


def _between(rows: Rows, span: Span, first: Grid, last: Grid, body: Node) -> Members:
    counts = np.maximum(last - first + 1, 0)
    known = rows.affordable(counts, body) & span.is_discrete
    owners, places = spread(np.where(known, counts, 0))
    found = Members(known, owners, exact(first[owners] + places))
    return _primes_among(rows, found) if span.kind == "primes" else found


def _primes_among(rows: Rows, found: Members) -> Members:
    test = rows.taken(found.owners, {_X.name: found.values}).value(call("isprime", _X))
    known = found.unless(~is_whole(test)).known
    return found._replace(known=known).where((test.value == 1) & known[found.owners])


def _of_factors(rows: Rows, n: Approx, are_prime: bool) -> Members:
    """The prime factors, or all the divisors."""
    known = is_whole(n := as_real(n)) & (n.value >= 1) & (n.value <= MAX_FACTORED)
    layers = factorised(np.where(known, n.value, 1))
    rows.meter.spent += 10 * OVERHEAD + operation_cost("totient") * rows.count
    if are_prime:
        return _merged(rows, [Members(known, x.rows, exact(x.primes)) for x in layers], known)
    counts = np.ones(rows.count)
    for layer in layers:
        counts[layer.rows] *= layer.exponents + 1
    known &= rows.affordable(counts, _X)
    owners = np.flatnonzero(known)
    values = np.ones(len(owners), np.int64)
    for layer in layers:
        primes, exponents = np.zeros((2, rows.count), np.int64)
        primes[layer.rows], exponents[layer.rows] = layer.primes, layer.exponents
        sources, powers = spread(exponents[owners] + 1)
        owners, values = owners[sources], values[sources] * primes[owners[sources]] ** powers
        rows.meter.spent += OVERHEAD + 30 * len(owners)
    return Members(known, owners, exact(values))


def _digits(n: Approx, base: Approx) -> Members:
    n, base = as_real(n), as_real(base)
    known = is_whole(n) & is_whole(base) & (n.value >= 0) & (base.value >= 2)
    known &= np.maximum(n.value, base.value) < EXACT_INTEGERS
    rest, radix = (np.where(known, x.value, 2).astype(np.int64) for x in (n, base))
    columns, present = [rest % radix], [known]
    while (rest := rest // radix).any():
        columns.append(rest % radix)
        present.append(known & (rest > 0))
    owners, places = np.nonzero(np.column_stack(present[::-1]))
    return Members(known, owners, exact(np.column_stack(columns[::-1])[owners, places]))


def _owned(inner: Members, owners: Grid, known: Grid) -> Members:
    """The members of inner rows, as members of the rows that those came from."""
    known = known & ~any_of(owners, ~inner.known, len(known))
    return Members(known, owners[inner.owners], inner.values).where(known[owners[inner.owners]])


def _merged(rows: Rows, parts: Sequence[Members], usable: Grid | bool = True) -> Members:
    known = reduce(np.logical_and, (part.known for part in parts), np.full(rows.count, usable))
    owners = np.concatenate([np.zeros(0, np.int64), *(part.owners for part in parts)])
    values = joined([exact([]), *(part.values.spread_to(part.owners.shape) for part in parts)])
    rows.meter.spent += 3 * OVERHEAD + 30 * len(owners)
    order = np.argsort(owners, kind="stable")
    return Members(known, owners, values).where(order[known[owners[order]]])


def _distinct(found: Members) -> Members:
    values = found.values.spread_to(found.owners.shape)
    found = found._replace(values=values)
    found = found.where(np.lexsort((values.value.imag, values.value.real, found.owners)))
    below, equal, above = sign_of_difference(found.values[1:], found.values[:-1])
    follows = found.owners[1:] == found.owners[:-1]
    repeated, doubtful = (
        np.append(False, follows & mask)[: len(found.owners)]
        for mask in (equal, ~(below | equal | above))
    )
    known = found.unless(doubtful | ~found.values.trusted).known
    return found._replace(known=known).where(~repeated & known[found.owners])
