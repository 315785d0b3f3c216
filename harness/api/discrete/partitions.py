"""Grouping outcomes by the values that some variables take on them."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from harness.api.arrays import Array, concatenate
from harness.floats.approx import Grid


class Partition(NamedTuple):
    rows: Grid  # the different rows
    classes: Grid  # which of them each row is
    members: list[Grid]  # for each size of class, a column of row numbers for each class

    def totals(self, masses: Array) -> Array:
        """The sum over each class."""
        if len(self.rows) == len(self.classes):
            return masses
        sums = [masses[members].sum(0) for members in self.members]
        return sums[0] if len(sums) == 1 else concatenate(sums)


def partition(rows: Grid) -> Partition:
    """A check asks for the same few in every batch, so they are kept."""
    return _partition(rows.astype(np.int32).tobytes(), rows.shape)


# The largest take about a megabyte, and the usual ones a few kilobytes.
@lru_cache(maxsize=256)
def _partition(content: bytes, shape: tuple[int, ...]) -> Partition:
    rows = np.frombuffer(content, np.int32).reshape(shape)
    _, first, classes, sizes = np.unique(
        rows, axis=0, return_index=True, return_inverse=True, return_counts=True
    )
    # Classes of one size are summed in one operation. Rows that all differ keep their order.
    order = np.lexsort((first, sizes))
    classes, sizes = np.argsort(order)[classes.ravel()], sizes[order]
    members, starts = np.argsort(classes, kind="stable"), np.cumsum(sizes) - sizes
    columns = [members[starts[sizes == n] + np.arange(n)[:, None]] for n in np.unique(sizes)]
    return Partition(rows[first[order]], classes, columns)
