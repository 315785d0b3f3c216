"""The primes, from a sieve that works on one segment at a time."""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import isqrt

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]

# Long enough to pay for a pass over the small primes, and short enough for the processor's cache.
SEGMENT = 2**20
# Sieving this far takes minutes.
SIEVE_LIMIT = 2**34
# Up to here the primes may be held in one list, of 46 MB.
LIST_LIMIT = 10**8
# Lists come in a few sizes, so that a search that creeps upwards does not make one at each step.
_SIZES = (2**14, SEGMENT, 2**24, LIST_LIMIT)


def segments(low: int, high: int) -> Iterator[tuple[int, int]]:
    """The standard ranges that cover low <= n < high. The first is short if that will do."""
    if high <= _SIZES[0]:
        yield 0, _SIZES[0]
        return
    for start in range(max(low, 0) // SEGMENT * SEGMENT, high, SEGMENT):
        yield start, start + SEGMENT


def primes_in(low: int, high: int) -> Integers:
    """The primes low <= p < high, in order."""
    parts = (_sieved(*segment) for segment in segments(low, high))
    kept = (part[part.searchsorted(low) : part.searchsorted(high)] for part in parts)
    return np.concatenate([np.zeros(0, np.int64), *kept])


def count_below(high: int) -> int:
    whole = max(high, 0) // SEGMENT * SEGMENT
    return sum(map(count_in_segment, range(0, whole, SEGMENT))) + len(primes_in(whole, high))


@cache
def count_in_segment(start: int) -> int:
    return len(_sieved(start, start + SEGMENT))


def primes_up_to(limit: int) -> Integers:
    """The primes p <= limit, in order and read-only."""
    if limit > LIST_LIMIT:
        raise ValueError(f"the list stops at {LIST_LIMIT}")
    primes = _listed(next(size for size in _SIZES if size >= limit))
    return primes[: np.searchsorted(primes, limit, side="right")]


def first_primes(count: int) -> Integers:
    """So many primes, or all that the list holds."""
    size = next((size for size in _SIZES[:-1] if len(_listed(size)) >= count), LIST_LIMIT)
    return _listed(size)[:count]


@cache
def _listed(limit: int) -> Integers:
    primes = primes_in(0, limit)
    primes.flags.writeable = False
    return primes


@lru_cache(maxsize=32)
def _sieved(low: int, high: int) -> Integers:
    """Both ends are even."""
    is_prime = np.ones((high - low) // 2, bool)  # entry i stands for low + 2i + 1
    root = isqrt(high)
    odd = np.arange(3, root + 1, 2) if high <= _SIZES[0] else primes_up_to(root)[1:]
    starts = (odd * np.maximum(odd, (low // odd + 1) | 1) - low) // 2
    for start, step in zip(starts.tolist(), odd.tolist(), strict=True):
        is_prime[start::step] = False
    primes: Integers = 2 * np.flatnonzero(is_prime).astype(np.int64, copy=False) + (low + 1)
    if low == 0:
        primes[0] = 2  # in the place of 1
    return primes
