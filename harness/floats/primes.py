"""Functions of the sequence of primes."""

from collections.abc import Callable
from functools import partial
from math import isqrt

import numpy as np

from harness.floats.approx import EPS, Approx, Grid, exact, is_whole, undefined_at
from harness.floats.arithmetic import add
from harness.floats.factoring import MAX_FACTORED, from_sieve, least_factor
from harness.floats.integers import integers_below
from harness.floats.running import Chunk, Table
from harness.floats.steps import step
from harness.floats.work import Meter
from harness.rigorous.sieves.primes import SEGMENT, count_below, primes_in, primes_up_to

# No two primes below MAX_FACTORED are further apart.
_MAX_GAP = 300
# Beyond this, one next prime at a time is cheaper than a list.
_LISTED = 2**24
# Of sieving one integer for primes.
SIEVE_COST = 2.5


def _isprime(x: Approx) -> Approx:
    if (sieved := from_sieve("isprime", x)) is not None:
        return sieved
    usable, n = integers_below(x, MAX_FACTORED)
    found = least_factor(np.maximum(n, 2).ravel()).reshape(n.shape) == n
    return undefined_at(exact(found), ~(usable | (is_whole(x) & (x.value < 0))))


def _next_prime(x: Grid) -> Grid:
    known = x < MAX_FACTORED - _MAX_GAP
    found = np.where(known, np.maximum(x, 1), 1).astype(np.int64).ravel()
    sieved = found < _LISTED - _MAX_GAP
    primes = primes_up_to(int(found.max(where=sieved, initial=0)) + _MAX_GAP)
    found[sieved] = primes[np.searchsorted(primes, found[sieved], side="right")]
    rows = np.flatnonzero(~sieved)
    while len(rows):
        found[rows] += 1 + found[rows] % 2
        rows = rows[least_factor(found[rows]) != found[rows]]
    return np.where(known, found.reshape(known.shape), np.nan)


def prime_chunk(index: int) -> tuple[int, int, Grid]:
    """The ends of a range, and its primes. The first ranges are short."""
    low, high = (
        min(16 * 4**i, SEGMENT) * (i > 0) + max(i - 8, 0) * SEGMENT for i in (index, index + 1)
    )
    return low, high, primes_in(low, high)


def _counts(index: int) -> Chunk:
    low, high, primes = prime_chunk(index)
    return Chunk(primes, exact(np.ones(len(primes))), high - 1, SIEVE_COST * (high - low))


def _logarithms(index: int) -> Chunk:
    chunk = _counts(index)
    return chunk._replace(terms=_log(chunk.places))


def _gaps(index: int) -> Chunk:
    low, high, primes = prime_chunk(index)
    before = count_below(low)
    gaps = np.diff(primes, prepend=primes_in(low - 2 * _MAX_GAP, low).max(initial=0))
    places = np.arange(before + 1, before + len(primes) + 1)
    return Chunk(places, exact(gaps), before + len(primes), SIEVE_COST * (high - low))


def _higher_powers(index: int) -> Chunk:
    """The squares, cubes and so on of primes, with their share of psi."""
    low, high = 256**index, 256 ** (index + 1)
    pairs = (
        (prime**k, prime)
        for prime in primes_up_to(isqrt(high)).tolist()
        for k in range(2, high.bit_length() // (prime.bit_length() - 1) + 1)
    )
    powers, primes = np.array(sorted(pair for pair in pairs if low <= pair[0] < high)).T
    return Chunk(powers, _log(primes), high - 1, 0)


def _log(primes: Grid) -> Approx:
    logs = np.log(primes)
    return Approx(logs, 2 * EPS * logs)


_PI, _THETA = Table(_counts, 1, SIEVE_COST), Table(_logarithms, 1, SIEVE_COST)
# Beyond the first hundred thousand, primes are on average more than 14 apart.
_NTH = Table(_gaps, 0, 14 * SIEVE_COST)
_POWERS = Table(_higher_powers, 1, SIEVE_COST)


def _psi(x: Approx, meter: Meter) -> Approx:
    return add(_THETA.at(x, meter), _POWERS.at(x, meter))


def _prime(x: Approx, meter: Meter) -> Approx:
    """A wide argument stands for the integers in it."""
    return undefined_at(_NTH.at(x, meter), ~(x.value - x.error >= 1))


# A search may pay for these to go further.
TABLED: dict[str, Callable[[Approx, Meter], Approx]] = {
    "primepi": _PI.at,
    "chebyshev_theta": _THETA.at,
    "chebyshev_psi": _psi,
    "prime": _prime,
}


def _unpaid(function: str, x: Approx) -> Approx:
    found = TABLED[function](x, Meter())
    return undefined_at(found, ~is_whole(x)) if function == "prime" else found


FORMS: dict[str, Callable[..., Approx]] = {
    "isprime": _isprime,
    "nextprime": partial(step, _next_prime),
    **{function: partial(_unpaid, function) for function in TABLED},
}
