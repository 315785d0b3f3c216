"""A quantifier in each row of a batch: its members in rounds, until one is decisive."""

from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

from harness.floats.approx import Approx, Grid, Truth, exact
from harness.floats.members import drawn, each_of, ends_of, within_budget
from harness.floats.rows import Rows, any_of, spread
from harness.language.bounds import inferred_bounds
from harness.language.structures import Span
from harness.language.tree import (
    Compare,
    Condition,
    Expr,
    Name,
    Quantifier,
    all_of,
    call,
    implies,
    number,
)

# The members of the first round. Each later one has three times as many as all before it.
_FIRST_ROUND = 4
# An endless range can only be refuted, and that mostly happens early.
_MOST_OF_ENDLESS = 16
_MOST_FOR_EXISTS = 4096
_REALS = [number(Fraction(x)) for x in ("0", "1", "-1", "1/2", "3", "-9/4", "1/64", "21/2", "-40")]


@dataclass
class Visit:
    body: Condition
    decided: Grid  # a member is decisive
    is_whole: Grid  # every member that could be was tried
    is_clear: Grid  # each that was tried is certainly not decisive
    rounds: list[tuple[Grid, Rows]] = field(default_factory=list)  # with the row of each member

    def truth(self, kind: str) -> Truth:
        exhausted = self.is_whole & self.is_clear
        return (
            Truth(self.decided, exhausted) if kind == "Exists" else Truth(exhausted, self.decided)
        )


def visited(rows: Rows, node: Quantifier) -> Visit:
    over, body = node.over, node.body
    if isinstance(over, Span) and over.kind == "primes":
        is_prime = Compare("==", call("isprime", Name(node.variable, over.type)), number(1))
        body = all_of([is_prime, body]) if node.kind == "Exists" else implies(is_prime, body)
    nowhere = np.zeros(rows.count, bool)
    visit = Visit(body, nowhere.copy(), nowhere, ~nowhere)
    if isinstance(over, Span) and over.is_discrete:
        _through_integers(rows, node, visit, *ends_of(rows, over, node))
        return visit
    is_listed = True
    if isinstance(over, Span):
        samples, is_listed = _samples(node, over)
        found = each_of(rows, samples)
    else:
        found = drawn(rows, over)
    found = within_budget(rows, found, body)
    _try(rows, node, visit, found.owners, found.values)
    visit.is_whole = found.known & is_listed
    return visit


def _samples(node: Quantifier, span: Span) -> tuple[list[Expr], bool]:
    """Some reals or rationals, and whether no other can be decisive."""
    bounds = inferred_bounds(node)
    if only := [low for low in bounds.lows if low in bounds.highs and low.type <= span.type]:
        return only[:1], True
    likely = (x for x in (*bounds.guesses, *bounds.between) if x.type <= span.type)
    return list(dict.fromkeys([*likely, *_REALS])), False


def _through_integers(rows: Rows, node: Quantifier, visit: Visit, first: Grid, last: Grid) -> None:
    counts, done = np.maximum(last - first + 1, 0), 0
    most = _MOST_FOR_EXISTS if node.kind == "Exists" else _MOST_OF_ENDLESS
    wanted = np.where(np.isinf(counts), most, counts)
    visit.is_whole = counts == 0
    active = np.flatnonzero(counts > 0)
    while len(active):
        stop = max(4 * done, _FIRST_ROUND)
        lengths = np.minimum(wanted[active], stop) - done
        chosen = rows.affordable(lengths, visit.body)
        owners, places = spread(np.where(chosen, lengths, 0))
        owners, places = active[owners], places + done
        low, high = first[owners], last[owners]
        outwards = np.where(places % 2, (places + 1) // 2, -(places // 2))
        values = np.where(
            np.isfinite(low), low + places, np.where(np.isfinite(high), high - places, outwards)
        )
        _try(rows, node, visit, owners, exact(values))
        active, done = active[chosen], stop
        visit.is_whole[active] = counts[active] <= done
        active = active[~visit.decided[active] & (wanted[active] > done)]
        if not chosen.all():
            return


def _try(rows: Rows, node: Quantifier, visit: Visit, owners: Grid, values: Approx) -> None:
    if not len(owners):
        return
    inner = rows.taken(owners, {node.variable: values})
    truth = inner.truth(visit.body)
    decisive, other = (
        (truth.true, truth.false) if node.kind == "Exists" else (truth.false, truth.true)
    )
    visit.decided |= any_of(owners, decisive, rows.count)
    visit.is_clear &= ~any_of(owners, ~other, rows.count)
    visit.rounds.append((owners, inner))
