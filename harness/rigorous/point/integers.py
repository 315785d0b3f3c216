"""Factorials, binomials and the functions of number theory."""

from collections.abc import Sequence
from typing import cast

from flint import acb, arb, fmpq, fmpz

from harness.language.primes import SIEVE_LIMIT, primes_up_to
from harness.rigorous.point.arithmetic import div, floor, mul, sub
from harness.rigorous.point.values import (
    ONE,
    ZERO,
    Undecided,
    Undefined,
    Value,
    as_ball,
    ends,
    exact_bits,
    finite,
    hull,
    integer,
    may_be_integer,
    real,
)

# Proving a prime takes tens of milliseconds at this size and soon takes minutes.
_MAX_PRIME_BITS = 256
# One probable-prime test takes some milliseconds here.
_MAX_TESTED_BITS = 2048
# A binomial with more factors than this is cheaper through the gamma function.
_MAX_FACTORS = 256


def whole(value: Value) -> int:
    n = integer(value)
    if n is not None:
        return n
    if may_be_integer(value):
        raise Undecided("an argument is not known to be an integer")
    raise Undefined("it needs an integer")


def exact_factorial(n: int) -> fmpq | None:
    return fmpq(fmpz(1).rising(n)) if n * n.bit_length() <= exact_bits() else None


def binomial(x: Value, y: Value) -> Value:
    k, n = whole(y), integer(x)
    result = ZERO if k < 0 else _binomial(x, k) if n is None else _integer_binomial(n, k)
    return acb(result) if isinstance(x, acb) else result


def _integer_binomial(n: int, k: int) -> Value:
    if n < 0:
        return _integer_binomial(k - n - 1, k) * (-1 if k % 2 else 1)
    if k > n:
        return ZERO
    k = min(k, n - k)
    if n <= exact_bits():
        return fmpq(fmpz.bin_uiui(n, k))
    return _binomial(fmpq(n), k)


def _binomial(x: Value, k: int) -> Value:
    if k <= _MAX_FACTORS:
        result: Value = ONE
        for j in range(k):
            result = div(mul(result, sub(x, fmpq(j))), fmpq(j + 1))
        return result
    return finite(as_ball(x + 1).gamma() * as_ball(x + 1 - k).rgamma() * arb(k + 1).rgamma())


def primes_between(first: int, last: int) -> Sequence[int]:
    if last > SIEVE_LIMIT:
        raise Undecided(f"primes are listed only up to {SIEVE_LIMIT:,}")
    primes = primes_up_to(max(last, 0))
    return cast(Sequence[int], primes[primes.searchsorted(max(0, min(first, SIEVE_LIMIT))) :])


def primepi(x: Value) -> Value:
    below = floor(x)
    if isinstance(below, fmpq):
        return fmpq(len(primes_between(2, int(below.p))))
    low, high = (floor(end) for end in ends(below))
    return hull(primepi(fmpq(whole(low))), primepi(fmpq(whole(high))))


def isprime(x: Value) -> Value:
    n = fmpz(whole(real(x)))
    if n < 2 or (n.bit_length() <= _MAX_TESTED_BITS and not n.is_probable_prime()):
        return ZERO
    return fmpq(int(n.is_prime())) if n.bit_length() <= _MAX_PRIME_BITS else hull(ZERO, ONE)
