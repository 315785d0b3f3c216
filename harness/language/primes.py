"""The primes, from a sieve that grows on demand and is kept."""

from functools import lru_cache
from math import isqrt

import numpy as np
from numpy.typing import NDArray

# Sieving this far takes about half a second, and the 5.8 million primes take 46 MB.
SIEVE_LIMIT = 10**8
# Sieves come in a few sizes, so that a search that creeps upwards does not sieve at each step.
_SIZES = (10**4, 10**6, 2**24, SIEVE_LIMIT)


def primes_up_to(limit: int) -> NDArray[np.int64]:
    """The primes p <= limit, in order and read-only."""
    if limit > SIEVE_LIMIT:
        raise ValueError(f"the sieve stops at {SIEVE_LIMIT}")
    primes = _sieve(next(size for size in _SIZES if size >= limit))
    return primes[: np.searchsorted(primes, limit, side="right")]


def first_primes(count: int) -> NDArray[np.int64]:
    """So many primes, or all that the sieve reaches."""
    size = next((size for size in _SIZES[:-1] if len(_sieve(size)) >= count), SIEVE_LIMIT)
    return _sieve(size)[:count]


@lru_cache(maxsize=len(_SIZES))
def _sieve(limit: int) -> NDArray[np.int64]:
    is_prime = np.ones((limit + 1) // 2, dtype=bool)  # entry i stands for 2i + 1
    for odd in range(3, isqrt(limit) + 1, 2):
        if is_prime[odd // 2]:
            is_prime[odd * odd // 2 :: odd] = False
    primes = np.flatnonzero(is_prime).astype(np.int64, copy=False)
    primes *= 2
    primes += 1
    primes[0] = 2  # in the place of 1
    primes.flags.writeable = False
    return primes
