"""Functions of the prime factors, at every integer of a range."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from harness.rigorous.sieves.primes import Integers, primes_in, primes_up_to, segments

Column = NDArray[np.signedinteger[Any]]

# How the values at the prime powers in a number combine, and the value at p**e.
BY_FACTORS: dict[str, tuple[np.ufunc, Callable[[Any, Any], Any]]] = {
    "totient": (np.multiply, lambda p, e: (p - 1) * p ** (e - 1)),
    "divisor_count": (np.multiply, lambda p, e: e + 1),
    "divisor_sigma": (np.multiply, lambda p, e: p + 1 if e == 1 else (p ** (e + 1) - 1) // (p - 1)),
    "mobius": (np.multiply, lambda p, e: -1 * (e == 1)),
    "liouville": (np.multiply, lambda p, e: 1 - 2 * (e % 2)),
    "primenu": (np.add, lambda p, e: 1),
    "primeomega": (np.add, lambda p, e: e),
}
# It is e at the e-th power of a prime, and 0 elsewhere.
EXPONENT = "exponent"


def values_in(function: str, low: int, high: int) -> Column:
    """At low <= n < high, where low is at least 1."""
    parts = [
        _sieved(function, start, stop)[max(low - start, 0) : high - start]
        for start, stop in segments(low, high)
    ]
    return np.concatenate(parts)


@lru_cache(maxsize=8)
def _sieved(function: str, low: int, high: int) -> Column:
    """The entry for 0 means nothing."""
    if function in ("isprime", EXPONENT):
        marks = np.zeros(high - low, np.int8)
        marks[primes_in(low, high) - low] = 1
        for _, exponent, power, start in _prime_powers(low, high) if function == EXPONENT else ():
            if low + start == power:
                marks[start] = exponent
        return marks
    numbers = np.arange(low, high, dtype=np.int32 if high < 2**31 else np.int64)
    # Each number's small factors, negated. What they leave is 1 or one large prime.
    product: Column = np.ones_like(numbers)
    for prime, exponent, power, start in _prime_powers(low, high):
        product[start::power] *= 0 if function == "mobius" and exponent > 1 else -prime
    if function in ("mobius", "liouville"):
        is_whole = (np.abs(product) == numbers).astype(np.int8)
        signs: Column = np.sign(product).astype(np.int8) * (2 * is_whole - 1)
        return signs
    return _combined(function, low, high, (numbers // np.abs(product)).astype(np.int64))


def _combined(function: str, low: int, high: int, large: Integers) -> Integers:
    combine, local = BY_FACTORS[function]
    undo = np.subtract if combine is np.add else np.floor_divide
    values: Integers = np.where(large > 1, local(large, 1), combine.identity).astype(np.int64)
    for prime, exponent, power, start in _prime_powers(low, high):
        multiples = values[start::power]
        if exponent > 1:
            undo(multiples, local(prime, exponent - 1), out=multiples)
        combine(multiples, local(prime, exponent), out=multiples)
    return values


def _prime_powers(low: int, high: int) -> Iterator[tuple[int, int, int, int]]:
    """Each small prime, exponent and power, with the place of its first positive multiple."""
    for prime in primes_up_to(isqrt(high)).tolist():
        exponent, power = 1, prime
        while (start := -low % power if low else power) < high - low:
            yield prime, exponent, power, start
            exponent, power = exponent + 1, power * prime
