"""Factorials, binomials and number theory."""

import math
from functools import cache

import numpy as np

from harness.floats.approx import (
    EPS,
    EXACT_INTEGERS,
    ONE,
    ZERO,
    Approx,
    Grid,
    doubted,
    exact,
    is_whole,
    select,
    undefined_at,
)
from harness.floats.arithmetic import add, div, mul, neg, sub
from harness.floats.smooth import SMOOTH, log_gamma
from harness.floats.steps import step
from harness.language.primes import SIEVE_LIMIT, primes_up_to

# The last factorial, and the last row of Pascal's triangle, that do not overflow.
_LAST_FACTORIAL = 170
_LAST_ROW = 1029
# A binomial with more factors than this comes from log-gamma.
_MAX_FACTORS = 64
# Trial division to the root of this takes 3,400 passes over the batch.
MAX_FACTORED = 10**9


def _integers_below(x: Approx, limit: float) -> tuple[Grid, Grid]:
    """Where x is certainly an integer in [0, limit], and those integers, with 0 elsewhere."""
    usable = is_whole(x) & (x.value >= 0) & (x.value <= limit)
    return usable, np.where(usable, x.value, 0).astype(np.int64)


def _nearest(value: Grid, ulps: Grid | float = 1) -> Approx:
    return Approx(value, np.where(value < EXACT_INTEGERS, 0, ulps * EPS * value))


@cache
def _factorials() -> Grid:
    return np.array([float(math.factorial(n)) for n in range(_LAST_FACTORIAL + 1)])


def factorial(x: Approx) -> Approx:
    tabled, index = _integers_below(x, _LAST_FACTORIAL)
    from_table = _nearest(_factorials()[index])
    return from_table if tabled.all() else select(tabled, from_table, SMOOTH["gamma"](add(x, ONE)))


def gamma(x: Approx) -> Approx:
    result = SMOOTH["gamma"](x)
    if not x.has_exact:
        return result
    tabled, index = _integers_below(x, _LAST_FACTORIAL + 1)
    return select(tabled & (index > 0), _nearest(_factorials()[index - 1]), result)


@cache
def _pascal() -> Grid:
    """Each row adds one rounding. The last column is zero."""
    table = np.zeros((_LAST_ROW + 1, _LAST_ROW + 2))
    table[:, 0] = 1
    for row in range(1, _LAST_ROW + 1):
        table[row, 1:] = table[row - 1, 1:] + table[row - 1, :-1]
    return table


def binomial(x: Approx, y: Approx) -> Approx:
    tabled, row = _integers_below(x, _LAST_ROW)
    column = np.where(y.value >= 0, np.minimum(y.value, _LAST_ROW + 1), -1).astype(np.int64)
    result = _nearest(_pascal()[row, column], row)
    if not tabled.all():
        result = select(tabled, result, _large_binomial(x, y))
    undefined = (y.value != np.floor(y.value)) | np.isnan(x.value)
    return undefined_at(doubted(result, (y.error != 0) | ~x.trusted), undefined)


def _large_binomial(x: Approx, y: Approx) -> Approx:
    natural = is_whole(x) & (x.value >= 0)
    factors = np.where(natural, np.minimum(y.value, x.value - y.value), y.value)
    few = factors <= _MAX_FACTORS
    result = ONE
    for k in range(int(np.max(factors, where=few, initial=0))):
        following = div(mul(result, sub(x, exact(k))), exact(k + 1))
        result = select(k < factors, following, result)
    if not few.all():
        # Upper negation brings a negative x within the domain of log-gamma.
        negative = x.value < 0
        top = select(negative, sub(y, add(x, ONE)), x)
        whole, part, rest = (log_gamma(add(n, ONE)) for n in (top, y, sub(top, y)))
        size = SMOOTH["exp"](sub(whole, add(part, rest)))
        result = select(few, result, select(negative & (y.value % 2 == 1), neg(size), size))
    return select(factors < 0, ZERO, result)


def gcd(a: Approx, b: Approx) -> Approx:
    (fits_a, m), (fits_b, n) = (_integers_below(Approx(x.size, x.error), 2.0**62) for x in (a, b))
    return undefined_at(exact(np.gcd(m, n)), ~(fits_a & fits_b))


def count_primes(x: Grid) -> Grid:
    """The number of primes up to each float, and nan beyond the sieve."""
    known = x < SIEVE_LIMIT + 1
    whole = np.where(known, np.maximum(x, 0), 0).astype(np.int64)
    primes = primes_up_to(int(whole.max(initial=0)))
    return np.where(known, np.searchsorted(primes, whole, side="right"), np.nan)


def primepi(x: Approx) -> Approx:
    return step(count_primes, x)


def isprime(x: Approx) -> Approx:
    sieved, n = _integers_below(x, SIEVE_LIMIT)
    primes = primes_up_to(max(2, int(n.max(initial=0))))
    found = primes[np.minimum(np.searchsorted(primes, n), len(primes) - 1)] == n
    factored, large = _integers_below(x, MAX_FACTORED)
    if (beyond := factored & ~sieved).any():
        found = np.array(found)
        found[beyond] = _factor(large[beyond])[0] == 1
    return undefined_at(exact(found), ~(factored | (is_whole(x) & (x.value < 0))))


def mobius(x: Approx) -> Approx:
    usable, n = _integers_below(x, MAX_FACTORED)
    count, square_free = _factor(np.maximum(n, 1).ravel())
    value = np.where(square_free, 1 - 2 * (count % 2), 0).reshape(n.shape)
    return undefined_at(exact(value), ~usable | (n == 0))


def _factor(numbers: Grid) -> tuple[Grid, Grid]:
    """The number of prime factors, right if it is 1 or no square divides, and where none does."""
    rest = numbers.astype(np.uint32)
    count, square_free = np.zeros(len(rest), dtype=np.int64), np.ones(len(rest), dtype=bool)
    for prime in primes_up_to(math.isqrt(int(numbers.max(initial=1)))).tolist():
        hit = np.flatnonzero(rest // prime * prime == rest)  # numpy vectorises //, but not %
        rest[hit] //= prime
        count[hit] += 1
        square_free[hit[rest[hit] % prime == 0]] = False
    return count + (rest > 1), square_free
