"""A batch as flat rows, each of which can be repeated for the members of a collection."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from harness.floats.approx import Approx, Grid, Truth
from harness.floats.work import OVERHEAD, Meter, cost
from harness.language.tree import Condition, Expr, Node

if TYPE_CHECKING:
    from harness.floats.evaluator import FloatEvaluator

# Rows for all the members at once: this bounds the memory.
_MOST_ENTRIES = 2**23
# Each row may have so many members, and the batch as many more as its allowance buys.
_USUAL_MEMBERS = 32
# Nested binders multiply their allowances, so a batch also has a ceiling.
_MAX_WORK = 25
_MEMBER_COST = 30


@dataclass(frozen=True)
class Rows:
    evaluator: FloatEvaluator  # each of its variables is a scalar, or has an entry for each row
    count: int

    @property
    def meter(self) -> Meter:
        return self.evaluator.meter

    @property
    def are_wide(self) -> Grid:
        """Where a variable spans several integers, so that exact arithmetic can add nothing."""
        wide = np.zeros(self.count, bool)
        for x in self.evaluator.env.values():
            wide |= x.error >= 0.5
        return wide

    def value(self, expr: Expr) -> Approx:
        return self.evaluator.value(expr).spread_to((self.count,))

    def truth(self, condition: Condition) -> Truth:
        found = self.evaluator.truth(condition)
        return Truth(*(np.broadcast_to(mask, self.count) for mask in (found.true, found.false)))

    def taken(self, rows: Grid, bound: Mapping[str, Approx] | None = None) -> Rows:
        env = {name: value[rows] for name, value in self.evaluator.env.items()}
        self.meter.spent += 3 * OVERHEAD + len(rows) * (_MEMBER_COST + 4 * len(env))
        return Rows(self.evaluator.sharing({**env, **(bound or {})}, self.meter), len(rows))

    def affordable(self, counts: Grid, body: Node) -> Grid:
        """The rows that may have so many members each. Short ones come first."""
        meter, counts = self.meter, np.where(counts >= 0, counts, np.inf)
        most = meter.work / (cost(body) + _MEMBER_COST) + _USUAL_MEMBERS * len(counts)
        most = min(most, _MOST_ENTRIES / (body.size + 8)) * (meter.spent < _MAX_WORK * meter.work)
        if counts.sum() <= most:
            return np.ones(len(counts), bool)
        order = np.argsort(counts, kind="stable")
        chosen = np.zeros(len(counts), bool)
        chosen[order] = counts[order].cumsum() <= most
        return chosen


def spread(counts: Grid) -> tuple[Grid, Grid]:
    """Each row so many times, and the position of each repetition."""
    counts = counts.astype(np.int64)
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) - (counts.cumsum() - counts)[owners]


def any_of(owners: Grid, mask: Grid, count: int) -> Grid:
    """For each of so many rows, whether the mask is set at one of its members."""
    found = np.zeros(count, bool)
    found[owners[mask]] = True
    return found


def pairings(owners: Grid) -> Iterator[tuple[Grid, Grid, Grid]]:
    """Rounds that halve each row's members: those that stay, which get a partner, and who."""
    while (has_next := np.append(owners[1:] == owners[:-1], False)[: len(owners)]).any():
        place = np.arange(len(owners)) - np.searchsorted(owners, owners)
        stay = np.flatnonzero(place % 2 == 0)
        paired = np.flatnonzero(has_next[stay])
        yield stay, paired, stay[paired] + 1
        owners = owners[stay]
