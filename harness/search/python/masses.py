"""Shrinking the raw entries of laws, whose zeros matter and whose scale does not."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import floor

import numpy as np

from harness.api.exact_draws import Draws
from harness.floats.approx import Grid

# Whole weights up to these give denominators that a reader can check by hand.
_LARGEST_WEIGHTS = (1, 2, 3, 4, 6, 10, 30, 100, 1000)


def lighter(point: Draws, names: list[str]) -> Iterator[Draws]:
    """These laws with small whole weights, the smallest first."""
    # Rounding down keeps nearly equal laws apart, where rounding to the nearest merges them.
    for top, lift in product(_LARGEST_WEIGHTS, (Fraction(1, 2), Fraction(0))):
        entries = {name: _whole(point.entries[name], top, lift) for name in names}
        if any(_weight(entries[name]) < _weight(point.entries[name]) for name in names):
            yield replace(point, entries=point.entries | entries)


def packed(point: Draws, names: list[str]) -> Iterator[Draws]:
    """With the values that have no mass moved to the end, where a smaller size drops them."""
    tables = {name: point.entries[name] for name in names}
    own = {name: _moved(table, _unused(table)) for name, table in tables.items()}
    yield replace(point, entries=point.entries | own)
    masks = [mask for table in tables.values() for mask in _unused(table)]
    if len({len(mask) for mask in masks}) == 1:  # laws on one set must move alike
        common = np.all(masks, axis=0)
        alike = {name: _moved(table, [common] * table.ndim) for name, table in tables.items()}
        yield replace(point, entries=point.entries | alike)


def _whole(table: Grid, top: int, lift: Fraction) -> Grid:
    largest = table.max() or 1
    return np.asarray(
        np.frompyfunc(lambda x: Fraction(floor(top * x / largest + lift)), 1, 1)(table)
    )


def _weight(table: Grid) -> int:
    return sum(x.numerator * x.denominator for x in table.flat)


def _unused(table: Grid) -> list[Grid]:
    return [~np.moveaxis(table != 0, i, 0).reshape(n, -1).any(1) for i, n in enumerate(table.shape)]


def _moved(table: Grid, unused: list[Grid]) -> Grid:
    return table[np.ix_(*(np.argsort(mask, kind="stable") for mask in unused))]
