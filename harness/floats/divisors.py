"""Functions of the prime factors of an integer, and of divisibility."""

from collections.abc import Callable
from functools import partial

import numpy as np

from harness.floats.approx import EPS, Approx, Grid, exact, undefined_at
from harness.floats.factoring import MAX_FACTORED, factorised, from_sieve
from harness.floats.integers import integers_below, nearest
from harness.rigorous.sieves.functions import BY_FACTORS

# No sum of two of these overflows an int64.
_MAX_INTEGER = 2.0**62 - 2**10
# Beyond this even the powers of 2 overflow.
_MAX_POWER = 1023


def _over_factors(combine: np.ufunc, local: Callable[..., Grid], x: Approx, *rest: Grid) -> Approx:
    """The sum or product of local(prime, exponent, *rest), whose values are integers."""
    usable, n, *rest_spread = np.broadcast_arrays(*integers_below(x, MAX_FACTORED), *rest)
    others = [each.ravel() for each in rest_spread]
    total = np.full(n.size, combine.identity, float)
    for rows, primes, exponents in factorised(np.maximum(n, 1)):
        total[rows] = combine(total[rows], local(primes, exponents, *(o[rows] for o in others)))
    # Each of at most 31 prime factors brings a power and a few roundings.
    return undefined_at(nearest(total.reshape(n.shape), 256), ~usable | (n == 0))


def _by_factors(function: str, x: Approx) -> Approx:
    return from_sieve(function, x) or _over_factors(*BY_FACTORS[function], x)


def _sum_of_powers(primes: Grid, exponents: Grid, k: Grid) -> Grid:
    ratio = primes.astype(float)
    if (k != 1).any():
        ratio **= k
        ratio = np.where(ratio < _MAX_INTEGER, primes**k, ratio)  # a float power need not be exact
    total: Grid = 1 + ratio
    rows, done = np.arange(len(primes)), 1
    while len(rows := rows[exponents[rows] > done]):
        total[rows] = 1 + ratio[rows] * total[rows]
        done += 1
    return total


def _divisor_sigma(x: Approx, y: Approx) -> Approx:
    usable, k = integers_below(y, _MAX_POWER)
    if not k.ndim and k == 1 and (sieved := from_sieve("divisor_sigma", x)):
        return sieved
    return undefined_at(_over_factors(np.multiply, _sum_of_powers, x, k), ~usable)


def _mangoldt(x: Approx) -> Approx:
    count, total = _by_factors("primenu", x), _over_factors(np.add, lambda p, e: p, x)
    value = np.log(np.where(count.value == 1, total.value, 1))
    return undefined_at(Approx(value, 2 * EPS * value), ~count.trusted)


def _sizes(a: Approx, b: Approx) -> tuple[Grid, Grid, Grid]:
    """Where both are integers that fit, and their absolute values, all of one shape."""
    (fits_a, m), (fits_b, n) = (
        integers_below(Approx(x.size, x.error), _MAX_INTEGER) for x in (a, b)
    )
    fits, m, n = np.broadcast_arrays(fits_a & fits_b, m, n)
    return fits, m, n


def _gcd(a: Approx, b: Approx) -> Approx:
    fits, m, n = _sizes(a, b)
    return undefined_at(exact(np.gcd(m, n)), ~fits)


def _lcm(a: Approx, b: Approx) -> Approx:
    fits, m, n = _sizes(a, b)
    return undefined_at(nearest(m // np.maximum(np.gcd(m, n), 1) * n.astype(float)), ~fits)


def _multiplicity(a: Approx, b: Approx) -> Approx:
    """Of integers only. Balls know the other rationals."""
    fits, base, n = _sizes(a, b)
    fits = fits & (a.value >= 2) & (n > 0)
    base, rest = np.where(fits, base, 2).ravel(), np.where(fits, n, 1).ravel()
    count, rows = np.zeros(len(rest)), np.arange(len(rest))
    while len(rows := rows[rest[rows] % base[rows] == 0]):
        rest[rows] //= base[rows]
        count[rows] += 1
    return undefined_at(exact(count.reshape(fits.shape)), ~fits)


def _mod_inverse(a: Approx, b: Approx) -> Approx:
    fits, size, modulus = _sizes(a, b)
    fits = fits & (b.value >= 1) & (np.gcd(size, modulus) == 1)
    modulus = np.where(fits, modulus, 1).ravel()
    # Euclid's algorithm. Each remainder is its multiplier times a, modulo the modulus.
    last, remainder = modulus, np.where(a.value < 0, -size, size).ravel() % modulus
    before, multiplier = np.zeros_like(last), np.ones_like(last)
    rows, inverse = np.arange(len(last)), np.zeros_like(last)
    while len(rows):
        inverse[rows] = multiplier
        state = (rows, last, remainder, before, multiplier)
        unfinished = np.flatnonzero(remainder > 1)
        rows, last, remainder, before, multiplier = (each[unfinished] for each in state)
        quotient, following = np.divmod(last, remainder)
        last, remainder = remainder, following
        before, multiplier = multiplier, before - quotient * multiplier
    return undefined_at(nearest((inverse % modulus).reshape(fits.shape).astype(float)), ~fits)


FORMS: dict[str, Callable[..., Approx]] = {
    **{function: partial(_by_factors, function) for function in BY_FACTORS},
    "divisor_sigma": _divisor_sigma,
    "mangoldt": _mangoldt,
    "gcd": _gcd,
    "lcm": _lcm,
    "multiplicity": _multiplicity,
    "mod_inverse": _mod_inverse,
}
