"""Counting distinct cases in bounded memory."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint64]

# The count is exact up to here. Beyond, it is estimated from a sample, to about 0.3%.
EXACT_LIMIT = 1 << 18
_ODD_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


def keys_of(columns: Iterable[NDArray[np.float64]], count: int) -> Keys:
    """A hash of each case, given the value of each coordinate in every case."""
    keys = np.ones(count, np.uint64)
    for column in columns:
        keys ^= (column + 0.0).view(np.uint64)  # the sum turns -0.0 into 0.0
        for _ in range(2):
            keys ^= keys >> _HALF
            keys *= _ODD_MULTIPLIER
    return keys


class CaseCounts:
    """The cases that counted, and those that did not by reason."""

    def __init__(self) -> None:
        self.distinct = DistinctCounter()
        self.skipped: Counter[str] = Counter()

    @property
    def cases(self) -> int:
        return self.distinct.count


class DistinctCounter:
    """Keeps the keys below a threshold, and halves the threshold when they grow too many."""

    def __init__(self) -> None:
        self._kept: list[Keys] = [np.empty(0, np.uint64)]
        self._held = 0
        self._added = 0
        self._halvings = 0

    def add(self, keys: Keys) -> None:
        self._added += len(keys)
        self._kept.append(self._sampled(keys))
        self._held += len(self._kept[-1])
        if self._held > 2 * EXACT_LIMIT:
            self._merge()

    @property
    def count(self) -> int:
        self._merge()
        return min(self._held << self._halvings, self._added)

    def _sampled(self, keys: Keys) -> Keys:
        return keys[keys < np.uint64(1 << (64 - self._halvings))] if self._halvings else keys

    def _merge(self) -> None:
        keys = np.sort(np.concatenate(self._kept))
        keys = np.concatenate([keys[:1], keys[1:][keys[1:] != keys[:-1]]])
        while len(keys) > EXACT_LIMIT:
            self._halvings += 1
            keys = self._sampled(keys)
        self._kept, self._held = [keys], len(keys)
