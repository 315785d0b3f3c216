"""The prime factors of a whole batch of integers."""

from functools import cache, lru_cache
from math import isqrt
from typing import NamedTuple

import numpy as np

from harness.floats.approx import Approx, Grid, exact
from harness.rigorous.sieves.functions import values_in
from harness.rigorous.sieves.primes import SIEVE_LIMIT, primes_up_to

# Trial division to the root of this takes 4,800 primes.
MAX_FACTORED = 2**31
_TABLED = 2**20
# One pass tests about so many pairs of a number and a prime, which stay in the processor's cache.
_PAIRS = 2**17
# A sieve pays for at least so many integers, of which it wastes at most this many for each.
_MANY, _SPARSEST = 4096, 16


class Layer(NamedTuple):
    """One more prime factor of each number that has one left."""

    rows: Grid
    primes: Grid
    exponents: Grid


def from_sieve(function: str, x: Approx) -> Approx | None:
    """The function of the factors, if the batch is one of many integers that lie close together."""
    if x.value.size < _MANY or not x.is_exact:
        return None
    low, high = x.value.min(), x.value.max()
    if not (1 <= low <= high < min(low + _SPARSEST * x.value.size, SIEVE_LIMIT)):
        return None
    n = x.value.astype(np.int64)
    if (n != x.value).any():
        return None
    return exact(values_in(function, int(low), int(high) + 1)[n - int(low)])


def factorised(numbers: Grid) -> list[Layer]:
    """For positive integers up to MAX_FACTORED, flattened. Do not change the result."""
    return _layers(numbers.astype(np.uint32).tobytes())


@lru_cache(maxsize=4)
def _layers(packed: bytes) -> list[Layer]:
    """Kept, because a claim often applies several functions to the same numbers."""
    rest = np.frombuffer(packed, np.uint32)
    rows, layers = np.arange(len(rest)), []
    while len(left := np.flatnonzero(rest > 1)):
        rows, rest = rows[left], rest[left]
        primes = least_factor(rest)
        rest //= primes
        exponents, again = np.ones(len(rest), np.int64), np.flatnonzero(rest % primes == 0)
        while len(again):
            rest[again] //= primes[again]
            exponents[again] += 1
            again = again[rest[again] % primes[again] == 0]
        layers.append(Layer(rows, primes.astype(np.int64), exponents))
    return layers


def least_factor(numbers: Grid) -> Grid:
    """The least prime factor of each entry of a row of integers from 2 to MAX_FACTORED."""
    numbers = numbers.astype(np.uint32, copy=False)
    least: Grid = np.where(numbers % 2, numbers, np.uint32(2))
    small = np.flatnonzero(least < _TABLED)
    least[small] = _table()[least[small]]
    pending, start = np.flatnonzero(least >= _TABLED), 0
    primes, inverses, limits = _odd_primes()
    stop = int(np.searchsorted(primes, isqrt(int(least.max(initial=0))), side="right"))
    while len(pending) and start < stop:
        block = slice(start, start := min(stop, start + 8 + _PAIRS // len(pending)))
        divides = inverses[block, None] * numbers[pending] <= limits[block, None]
        hit = divides.any(axis=0)
        least[pending[hit]] = primes[block][divides[:, hit].argmax(axis=0)]
        pending = pending[~hit]
    return least


@cache
def _table() -> Grid:
    least = np.arange(_TABLED, dtype=np.uint32)
    for prime in primes_up_to(isqrt(_TABLED))[::-1].tolist():
        least[prime * prime :: prime] = prime
    return least


@cache
def _odd_primes() -> tuple[Grid, Grid, Grid]:
    """Modulo 2**32, the inverse of p takes its multiples, and nothing else, to 0 ... 2**32/p."""
    primes = primes_up_to(isqrt(MAX_FACTORED))[1:]
    inverses = np.array([pow(prime, -1, 2**32) for prime in primes.tolist()], np.uint32)
    return primes, inverses, (2**32 // primes).astype(np.uint32)
