"""Choosing one residue from each of several tables so that they sum to zero.

The sums of some tables are sorted, and those of the rest are looked up among them, a few at a
time. Equal tables are interchangeable, so of their choices only the ascending ones are made.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from math import comb, inf, prod

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Tables = Sequence[tuple[Integers, int]]
"""Each distinct table, with the number of choices from it."""

# A prime whose double fits a machine integer. Powers of 2 have no short period below it.
MODULUS = 2**61 - 31
# So many sums, or choices found, take about 50 MB.
_MOST_HELD = 2**20
# In steps: for a sum that is held, one that is looked up, and each array of those.
_PER_HELD, _PER_LOOKUP, _PER_ARRAY = 0.2, 0.008, 15
# A bitmap with this many places for each held sum spares nearly all the binary searches.
_SPARSITY = 32


class ZeroSums:
    def __init__(self, tables: Tables, constant: int) -> None:
        self._tables, self._constant = tables, constant
        splits = product(*(range(times + 1) for _, times in tables))
        # Infinite if no split fits the memory.
        self.work, self._held = min((self._work(held), held) for held in splits)

    def choices(self) -> Integers | None:
        """Rows of places, with the columns of each table together. None if they are too many."""
        kinds = np.repeat(np.arange(len(self._tables)), [times for _, times in self._tables])
        is_held = np.concatenate(
            [np.arange(t) < held for (_, t), held in zip(self._tables, self._held, strict=True)]
        )
        sums, places = self._all_sums(kinds[is_held], self._constant)
        order = np.argsort(wanted := -sums % MODULUS)
        wanted, places = wanted[order], places[order]
        mask = (1 << (_SPARSITY * len(wanted)).bit_length()) - 1
        bitmap = np.zeros(mask + 1, bool)
        bitmap[wanted & mask] = bitmap[(wanted + MODULUS) & mask] = True

        *earlier, last = kinds[~is_held]
        starts, others = self._all_sums(np.array(earlier, int), 0)
        found, room = [np.zeros((0, len(kinds)), np.int64)], _MOST_HELD
        for place, residue, count in self._extensions(others, last, last in earlier):
            sums = starts[:count] + residue
            rows = np.flatnonzero(bitmap.take(sums & mask))
            first = wanted.searchsorted(sums := sums[rows] % MODULUS)
            if not (is_hit := wanted.take(first, mode="clip") == sums).any():
                continue
            rows, first = rows[is_hit], first[is_hit]
            counts = wanted.searchsorted(sums[is_hit], "right") - first
            if (room := room - (total := int(counts.sum()))) < 0:
                return None
            partners = np.arange(total) + np.repeat(first + counts - counts.cumsum(), counts)
            found.append(
                np.c_[places[partners], others[np.repeat(rows, counts)], np.full(total, place)]
            )
        return np.concatenate(found)[:, np.argsort(np.argsort(~is_held, kind="stable"))]

    def _work(self, held: Sequence[int]) -> float:
        rest = [times - some for (_, times), some in zip(self._tables, held, strict=True)]
        if not any(rest):
            return inf
        last = max(kind for kind, times in enumerate(rest) if times)
        starts = [times - (kind == last) for kind, times in enumerate(rest)]
        if (kept := self._count(held) + self._count(starts)) > _MOST_HELD:
            return inf
        arrays = len(self._tables[last][0])
        return _PER_HELD * kept + _PER_LOOKUP * self._count(rest) + _PER_ARRAY * arrays

    def _count(self, choices: Sequence[int]) -> int:
        pairs = zip(self._tables, choices, strict=True)
        return prod(comb(len(table) + times - 1, times) for (table, _), times in pairs)

    def _all_sums(self, kinds: Integers, start: int) -> tuple[Integers, Integers]:
        """With the places that give each, in the order of the last place."""
        sums, places = np.array([start]), np.zeros((1, 0), np.int64)
        for index, kind in enumerate(kinds):
            counts = [count for *_, count in self._extensions(places, kind, kind in kinds[:index])]
            new = np.repeat(np.arange(len(counts)), counts)
            old = np.arange(len(new)) - np.repeat(np.cumsum(counts) - counts, counts)
            sums = (sums[old] + self._tables[kind][0][new]) % MODULUS
            places = np.c_[places[old], new]
        return sums, places

    def _extensions(
        self, places: Integers, kind: int, is_repeat: bool
    ) -> Iterator[tuple[int, int, int]]:
        """Each place of a table, its residue, and how many of the choices so far it may follow."""
        table = self._tables[kind][0]
        counts = np.full(len(table), len(places))
        if is_repeat:
            counts = places[:, -1].searchsorted(np.arange(len(table)), "right")
        return zip(range(len(table)), table.tolist(), counts.tolist(), strict=True)
