"""Functions of the sequence of primes."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from math import isqrt

import numpy as np

from harness.floats.approx import EPS, Approx, Grid, exact, is_whole, undefined_at
from harness.floats.factoring import MAX_FACTORED, least_factor
from harness.floats.integers import count_primes, integers_below
from harness.floats.steps import step
from harness.language.primes import SIEVE_LIMIT, first_primes, primes_up_to

# No two primes below MAX_FACTORED are further apart.
_MAX_GAP = 300
_SIEVED_PRIMES = 5_761_455


def _isprime(x: Approx) -> Approx:
    usable, n = integers_below(x, MAX_FACTORED)
    found = least_factor(np.maximum(n, 2).ravel()).reshape(n.shape) == n
    return undefined_at(exact(found), ~(usable | (is_whole(x) & (x.value < 0))))


def _prime(x: Approx) -> Approx:
    usable, n = integers_below(x, _SIEVED_PRIMES)
    primes = first_primes(int(n.max(initial=1)))
    return undefined_at(exact(primes[n - 1]), ~usable | (n == 0))


def _next_prime(x: Grid) -> Grid:
    known = x < MAX_FACTORED - _MAX_GAP
    found = np.where(known, np.maximum(x, 1), 1).astype(np.int64).ravel()
    sieved = found < SIEVE_LIMIT - _MAX_GAP
    primes = primes_up_to(int(found.max(where=sieved, initial=0)) + _MAX_GAP)
    found[sieved] = primes[np.searchsorted(primes, found[sieved], side="right")]
    rows = np.flatnonzero(~sieved)
    while len(rows):
        found[rows] += 1 + found[rows] % 2
        rows = rows[least_factor(found[rows]) != found[rows]]
    return np.where(known, found.reshape(known.shape), np.nan)


def _log_sums(primes: Grid) -> Grid:
    """From the empty one on. The coarse parts add up exactly, so the roundings do not pile up."""
    logs = np.log(np.concatenate([[1], primes]))
    coarse = np.rint(logs * 2**22) / 2**22
    sums: Grid = np.cumsum(coarse) + np.cumsum(logs - coarse)
    return sums


@lru_cache(maxsize=2)
def _log_sums_of_first(count: int) -> Grid:
    return _log_sums(first_primes(count))


def _theta(x: Grid) -> Grid:
    counts = count_primes(x)
    index = np.nan_to_num(counts).astype(np.int64)
    # Tables come in few sizes, so that a search that creeps upwards seldom needs a new one.
    size = 2 ** max(int(index.max(initial=0)).bit_length(), 16)
    return np.where(np.isnan(counts), np.nan, _log_sums_of_first(size)[index])


@cache
def _higher_powers() -> tuple[Grid, Grid]:
    """The squares, cubes and so on of primes, in order, and their share of psi."""
    pairs = (
        (prime**k, prime)
        for prime in primes_up_to(isqrt(SIEVE_LIMIT)).tolist()
        for k in range(2, SIEVE_LIMIT.bit_length())
    )
    powers, primes = np.array(sorted(pair for pair in pairs if pair[0] <= SIEVE_LIMIT)).T
    return powers.astype(float), _log_sums(primes)


def _psi(x: Grid) -> Grid:
    powers, sums = _higher_powers()
    total: Grid = _theta(x) + sums[np.searchsorted(powers, x, side="right")]
    return total


def _rounded_step(function: Callable[[Grid], Grid], x: Approx) -> Approx:
    result = step(function, x)
    return Approx(result.value, result.error + 8 * EPS * (result.value + result.error))


FORMS: dict[str, Callable[..., Approx]] = {
    "isprime": _isprime,
    "prime": _prime,
    "primepi": partial(step, count_primes),
    "nextprime": partial(step, _next_prime),
    "chebyshev_theta": partial(_rounded_step, _theta),
    "chebyshev_psi": partial(_rounded_step, _psi),
}
