"""Factorials, binomials and other sequences."""

from collections.abc import Sequence
from typing import cast

from flint import acb, arb, fmpq, fmpz

from harness.rigorous.point.arithmetic import div, mul, sub
from harness.rigorous.point.values import (
    HALF,
    ONE,
    ZERO,
    Undecided,
    Undefined,
    Value,
    as_ball,
    exact_bits,
    finite,
    integer,
    may_be_integer,
)
from harness.rigorous.sieves.primes import LIST_LIMIT, SIEVE_LIMIT, primes_in

# Beyond this many bits in an index, even a ball around the term is slow.
_MAX_INDEX_BITS = 1024
# A binomial with more factors than this is cheaper through the gamma function.
_MAX_FACTORS = 256


def whole(value: Value) -> int:
    n = integer(value)
    if n is not None:
        return n
    if may_be_integer(value):
        raise Undecided("an argument is not known to be an integer")
    raise Undefined("it needs an integer")


def whole_from(least: int, value: Value) -> int:
    n = whole(value)
    if n < least:
        raise Undefined(f"it needs an integer from {least} on")
    return n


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
    if first > last or last < 2:
        return ()
    if last >= SIEVE_LIMIT or last - max(first, 0) > LIST_LIMIT:
        raise Undecided("there are too many primes to list")
    return cast(Sequence[int], primes_in(max(first, 0), last + 1))


def _index(n: int) -> int:
    if n.bit_length() > _MAX_INDEX_BITS:
        raise Undecided("an argument is too large")
    return n


def fibonacci(x: Value) -> Value:
    n = whole(x)
    size = _index(abs(n))
    term: Value = fmpq(fmpz.fib_ui(fmpz(size))) if size <= exact_bits() else finite(arb.fib(size))
    return -term if n < 0 and n % 2 == 0 else term


def bernoulli(x: Value) -> Value:
    n = whole_from(0, x)
    if n % 2:
        return HALF if n == 1 else ZERO  # FLINT has -1/2
    if n * n.bit_length() <= exact_bits():
        return fmpq.bernoulli(n)
    return finite(arb.bernoulli(_index(n)))
