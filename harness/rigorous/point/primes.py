"""Functions of the sequence of primes."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import count
from math import prod

from flint import arb, ctx, fmpq, fmpz

from harness.rigorous.point.arithmetic import floor, simplest
from harness.rigorous.point.integers import whole, whole_from
from harness.rigorous.point.values import ONE, ZERO, Undecided, Value, ends, hull, real
from harness.rigorous.sieves.primes import (
    SEGMENT,
    SIEVE_LIMIT,
    count_below,
    count_in_segment,
    first_primes,
    primes_in,
)

# Proving a prime takes tens of milliseconds at this size and soon takes minutes.
_MAX_PRIME_BITS = 256
# One probable-prime test takes some milliseconds here.
_MAX_TESTED_BITS = 2048
# So many primes are multiplied exactly.
_BLOCK = 64


def _staircase(at_integer: Callable[[int], Value], x: Value) -> Value:
    """A monotone function of floor(x)."""
    below = floor(x)
    if isinstance(below, fmpq):
        return at_integer(int(below.p))
    return hull(*(at_integer(whole(floor(end))) for end in ends(below)))


def _isprime(x: Value) -> Value:
    n = fmpz(whole(real(x)))
    if n < 2 or (n.bit_length() <= _MAX_TESTED_BITS and not n.is_probable_prime()):
        return ZERO
    return fmpq(int(n.is_prime())) if n.bit_length() <= _MAX_PRIME_BITS else hull(ZERO, ONE)


def _prime(x: Value) -> Value:
    index, start = whole_from(1, x), 0
    # The nth prime is above 20n long before the sieve ends, which spares a sieve in vain.
    _stop(20 * index)
    if index <= _BLOCK:
        return fmpq(int(first_primes(index)[-1]))
    while (passed := count_in_segment(start)) < index:
        index, start = index - passed, _stop(start + SEGMENT - 1)
    return fmpq(int(primes_in(start, start + SEGMENT)[index - 1]))


def _stop(last: int) -> int:
    if last >= SIEVE_LIMIT:
        raise Undecided(f"primes are sieved only up to {SIEVE_LIMIT:,}")
    return max(last + 1, 0)


def _next_prime(n: int) -> Value:
    if max(n, 0).bit_length() > _MAX_PRIME_BITS:
        raise Undecided("an argument is too large")
    return fmpq(next(m for m in count(max(n + 1, 2)) if fmpz(m).is_prime()))


@lru_cache(maxsize=2**16)
def _product_of_primes(low: int, high: int, precision: int) -> arb:
    primes = primes_in(low, high).tolist()
    blocks = (primes[start : start + _BLOCK] for start in range(0, len(primes), _BLOCK))
    return prod((arb(prod(block)) for block in blocks), start=arb(1))


def _primorial(n: int) -> arb:
    high, total = _stop(n), arb(1)
    while high:
        # Splitting at powers of two lets calls share the parts.
        low = max(high & (high - 1), high - SEGMENT)
        total, high = total * _product_of_primes(low, high, ctx.prec), low
    return total


def _psi(n: int) -> Value:
    roots = (int(fmpz(n).root(k)) for k in range(1, max(n, 0).bit_length()))
    return simplest(prod(map(_primorial, roots), start=arb(1)).log())


FORMS: dict[str, Callable[..., Value]] = {
    "isprime": _isprime,
    "prime": _prime,
    "primepi": partial(_staircase, lambda n: fmpq(count_below(_stop(n)))),
    "nextprime": partial(_staircase, _next_prime),
    "chebyshev_theta": partial(_staircase, lambda n: simplest(_primorial(n).log())),
    "chebyshev_psi": partial(_staircase, _psi),
}
