"""Adding or multiplying the terms of ranges of different lengths."""

from dataclasses import dataclass

import numpy as np

from harness.floats.approx import ONE, ZERO, Approx, Grid, exact, joined, scattered, select
from harness.floats.arithmetic import add, mul
from harness.floats.body import Body
from harness.floats.work import OVERHEAD, cost, operation_cost


@dataclass(frozen=True)
class Terms:
    """The body at position i is taken at the integer i, or at `primes[i]`."""

    body: Body
    primes: Grid | None = None

    @property
    def is_sum(self) -> bool:
        return self.body.binder.kind == "Sum"

    @property
    def empty(self) -> Approx:
        return ZERO if self.is_sum else ONE

    def at(self, positions: Grid, rows: Grid) -> Approx:
        points = positions if self.primes is None else self.primes.take(positions, mode="clip")
        return self.body(exact(points), rows)

    def combine(self, a: Approx, b: Approx) -> Approx:
        self.body.meter.spent += OVERHEAD + 2 * operation_cost("add") * b.value.size
        return add(a, b) if self.is_sum else mul(a, b)

    def fold(self, terms: Approx) -> Approx:
        """Along the first axis and in pairs, so that rounding grows only with the logarithm."""
        left_over = []
        while (count := terms.shape[0]) > 1:
            if count % 2:
                left_over.append(terms[-1])
            terms = self.combine(terms[: count // 2], terms[count // 2 : count // 2 * 2])
        total = terms[0]
        for term in left_over:
            total = self.combine(total, term)
        return total

    def over(self, first: Grid, count: Grid, rows: Grid, deadline: float = np.inf) -> Approx:
        """Term by term, shortest ranges first. Those not reached by the deadline are unknown."""
        order = np.argsort(count, kind="stable")
        lengths = count[order]
        start = int(np.searchsorted(lengths, 1))
        parts = [(order[:start], self.empty)]
        term_cost = cost(self.body.binder.body) + 2 * operation_cost("add")
        while start < len(order):
            # Ranges of like length share a rectangle.
            longest = lengths[start] + lengths[start] // 2 + 4
            stop = int(np.searchsorted(lengths, longest, side="right"))
            stop = min(stop, start + max(1, self.body.chunk // int(lengths[stop - 1])))
            needed = float(lengths[stop - 1]) * (stop - start) * term_cost
            if self.body.meter.spent + needed > deadline:
                break
            group = order[start:stop]
            parts.append((group, self._rectangle(first[group], count[group], rows[group])))
            start = stop
        return scattered(len(order), parts)

    def _rectangle(self, first: Grid, count: Grid, rows: Grid) -> Approx:
        # What depends on the position alone is then computed once for all rows.
        origin = first[:1] if (first == first[0]).all() else first
        totals = []
        for run in self.body.chunks(int(count[-1]), len(rows)):
            offsets = run[:, None]
            terms = self.at(origin + offsets, rows)
            if run[-1] >= count[0]:
                terms = select(offsets < count, terms, self.empty)
            totals.append(self.fold(terms).spread_to((1, len(rows))))
        return self.fold(joined(totals))
