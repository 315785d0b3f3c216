"""Functions of the sequence of primes."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import count
from math import prod

from flint import arb, ctx, fmpq, fmpz

from harness.language.primes import SIEVE_LIMIT, first_primes
from harness.rigorous.point.arithmetic import floor, simplest
from harness.rigorous.point.integers import primes_between, whole, whole_from
from harness.rigorous.point.values import ONE, ZERO, Undecided, Value, ends, hull, real

# Proving a prime takes tens of milliseconds at this size and soon takes minutes.
_MAX_PRIME_BITS = 256
# One probable-prime test takes some milliseconds here.
_MAX_TESTED_BITS = 2048
# So many primes are multiplied exactly.
_BLOCK = 256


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
    index = whole_from(1, x)
    # The nth prime is above 10n long before the sieve ends, which spares a sieve in vain.
    if 10 * index > SIEVE_LIMIT or len(primes := first_primes(index)) < index:
        raise Undecided(f"primes are listed only up to {SIEVE_LIMIT:,}")
    return fmpq(int(primes[-1]))


def _next_prime(n: int) -> Value:
    if max(n, 0).bit_length() > _MAX_PRIME_BITS:
        raise Undecided("an argument is too large")
    return fmpq(next(m for m in count(max(n + 1, 2)) if fmpz(m).is_prime()))


@lru_cache(maxsize=2**16)
def _product_of_primes(start: int, stop: int, precision: int) -> arb:
    """By their places in the sequence. Splitting at powers of two lets calls share the parts."""
    if stop - start <= _BLOCK:
        return +arb(prod(first_primes(stop)[start:].tolist()))
    middle = start + 2 ** ((stop - start - 1).bit_length() - 1)
    return _product_of_primes(start, middle, precision) * _product_of_primes(
        middle, stop, precision
    )


def _primorial(n: int) -> arb:
    return _product_of_primes(0, len(primes_between(2, n)), ctx.prec)


def _psi(n: int) -> Value:
    roots = (int(fmpz(n).root(k)) for k in range(1, max(n, 0).bit_length()))
    return simplest(prod(map(_primorial, roots), start=arb(1)).log())


FORMS: dict[str, Callable[..., Value]] = {
    "isprime": _isprime,
    "prime": _prime,
    "primepi": partial(_staircase, lambda n: fmpq(len(primes_between(2, n)))),
    "nextprime": partial(_staircase, _next_prime),
    "chebyshev_theta": partial(_staircase, lambda n: simplest(_primorial(n).log())),
    "chebyshev_psi": partial(_staircase, _psi),
}
