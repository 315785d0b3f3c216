"""Factorials, binomials and other sequences."""

import math
from functools import cache

import numpy as np
from flint import fmpq, fmpz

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
    joined,
    rounded,
    select,
    undefined_at,
)
from harness.floats.arithmetic import add, div, mul, neg, sub
from harness.floats.smooth import SMOOTH, digamma, log_gamma
from harness.rigorous.point.values import to_fraction
from harness.rigorous.sieves.primes import LIST_LIMIT, primes_up_to

# The last terms, and the last row of Pascal's triangle, that do not overflow.
_LAST_FACTORIAL = 170
_LAST_FIBONACCI = 1476
_LAST_BERNOULLI = 258
_LAST_ROW = 1029
# A binomial with more factors than this comes from log-gamma.
_MAX_FACTORS = 64


def integers_below(x: Approx, limit: float) -> tuple[Grid, Grid]:
    """Where x is certainly an integer in [0, limit], and those integers, with 0 elsewhere."""
    usable = is_whole(x) & (x.value >= 0) & (x.value <= limit)
    return usable, np.where(usable, x.value, 0).astype(np.int64)


def nearest(value: Grid, ulps: Grid | float = 1) -> Approx:
    """An integer that was computed without a rounding, unless it is too large for that."""
    return Approx(value, np.where(value < EXACT_INTEGERS, 0, ulps * EPS * value))


@cache
def _factorials() -> Grid:
    return np.array([float(math.factorial(n)) for n in range(_LAST_FACTORIAL + 1)])


def factorial(x: Approx) -> Approx:
    tabled, index = integers_below(x, _LAST_FACTORIAL)
    from_table = nearest(_factorials()[index])
    return from_table if tabled.all() else select(tabled, from_table, SMOOTH["gamma"](add(x, ONE)))


def gamma(x: Approx) -> Approx:
    result = SMOOTH["gamma"](x)
    if not x.has_exact:
        return result
    tabled, index = integers_below(x, _LAST_FACTORIAL + 1)
    return select(tabled & (index > 0), nearest(_factorials()[index - 1]), result)


@cache
def _pascal() -> Grid:
    """Each row adds one rounding. The last column is zero."""
    table = np.zeros((_LAST_ROW + 1, _LAST_ROW + 2))
    table[:, 0] = 1
    for row in range(1, _LAST_ROW + 1):
        table[row, 1:] = table[row - 1, 1:] + table[row - 1, :-1]
    return table


def binomial(x: Approx, y: Approx) -> Approx:
    tabled, row = integers_below(x, _LAST_ROW)
    column = np.where(y.value >= 0, np.minimum(y.value, _LAST_ROW + 1), -1).astype(np.int64)
    result = nearest(_pascal()[row, column], row)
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


@cache
def _fibonacci_numbers() -> Grid:
    return np.array([float(int(fmpz.fib_ui(fmpz(n)))) for n in range(_LAST_FIBONACCI + 1)])


def fibonacci(x: Approx) -> Approx:
    tabled, n = integers_below(Approx(x.size, x.error), _LAST_FIBONACCI)
    term = nearest(_fibonacci_numbers()[n])
    return undefined_at(select((x.value < 0) & (n % 2 == 0), neg(term), term), ~tabled)


@cache
def _bernoulli_numbers() -> Approx:
    terms = [to_fraction(fmpq.bernoulli(n)) for n in range(_LAST_BERNOULLI + 1)]
    terms[1] *= -1  # FLINT has -1/2
    return joined([rounded(term).spread_to((1,)) for term in terms])


def bernoulli(x: Approx) -> Approx:
    tabled, n = integers_below(x, _LAST_BERNOULLI)
    is_zero = is_whole(x) & (x.value > 1) & (x.value % 2 == 1)
    return select(is_zero, ZERO, undefined_at(_bernoulli_numbers()[n], ~tabled))


def harmonic(x: Approx) -> Approx:
    result = add(digamma(add(x, ONE)), Approx(np.asarray(np.euler_gamma), np.asarray(EPS)))
    return select(integers_below(x, 1)[0], x, result)


def count_primes(x: Grid) -> Grid:
    """The number of primes up to each float, and nan beyond their list."""
    known = x < LIST_LIMIT + 1
    whole = np.where(known, np.maximum(x, 0), 0).astype(np.int64)
    primes = primes_up_to(int(whole.max(initial=0)))
    return np.where(known, np.searchsorted(primes, whole, side="right"), np.nan)
