"""The body of a binder, as a function of its variable in each row of a batch."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from harness.floats.approx import Approx, Grid
from harness.floats.work import Meter, cost
from harness.language.tree import Binder

if TYPE_CHECKING:
    from harness.floats.evaluator import FloatEvaluator

# Arrays of this many entries stay in the processor's cache.
CHUNK = 2**16
# An evaluator keeps every subtree's array, so a large body takes smaller chunks: 100 MB in all.
_MAX_ENTRIES = 2**22
# Hard rows may take this many times the typical cost, averaged over the batch.
_PATIENCE = 8

# Once glibc has freed a block this large, it stops returning batch-sized arrays to the kernel,
# and faulting them in again, at every operation.
np.empty(2**21)


@dataclass(frozen=True)
class Body:
    binder: Binder
    env: Mapping[str, Approx]  # scalars, or one entry for each row
    meter: Meter
    spawn: Callable[[Mapping[str, Approx], Meter], FloatEvaluator]

    def at(self, points: Approx, rows: Grid) -> FloatEvaluator:
        """The last axis of `points` runs along `rows`."""
        return self.spawn({**self.of(rows).env, self.binder.variable: points}, self.meter)

    def __call__(self, points: Approx, rows: Grid) -> Approx:
        shape = np.broadcast_shapes(points.shape, rows.shape)
        return self.at(points, rows).value(self.binder.body).spread_to(shape)

    def of(self, rows: Grid) -> Body:
        return replace(self, env={name: value[rows] for name, value in self.env.items()})

    @property
    def chunk(self) -> int:
        return min(CHUNK, _MAX_ENTRIES // self.binder.body.size)

    def chunks(self, count: int, points: int) -> Iterator[Grid]:
        """The indices below `count`, in runs that are cheap to evaluate at so many points each."""
        return runs(count, max(1, self.chunk // points))

    def deadline(self, rows: int) -> float:
        """The reading of the meter at which work on so many rows should stop."""
        return self.meter.spent + self.meter.work + _PATIENCE * rows * cost(self.binder)


def runs(count: int, length: int) -> Iterator[Grid]:
    return (np.arange(start, min(start + length, count)) for start in range(0, count, length))
