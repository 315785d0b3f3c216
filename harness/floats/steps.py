"""Real functions with kinks and jumps."""

from collections.abc import Callable

import numpy as np

from harness.floats.approx import EPS, Approx, Grid, doubted, undefined_at
from harness.floats.arithmetic import add, neg, sub


def step(function: Callable[[Grid], Grid], x: Approx) -> Approx:
    """A non-decreasing step function: exact, unless a jump lies within the error."""
    value = function(x.value)
    if x.is_exact:
        return Approx(value, 0 * x.value * value)
    low, high = x.ends()
    return doubted(Approx(value, (function(high) - function(low)) * (1 + 2 * EPS)), ~x.trusted)


def absolute(x: Approx) -> Approx:
    return Approx(x.size, x.error + 2 * EPS * x.size if x.is_complex else x.error)


def maximum(a: Approx, b: Approx) -> Approx:
    either = np.maximum(a.error, b.error)
    apart = np.abs(a.value - b.value) > 2 * (a.error + b.error)
    error = np.where(apart, np.where(a.value > b.value, a.error, b.error), either)
    return Approx(np.maximum(a.value, b.value), error)


def minimum(a: Approx, b: Approx) -> Approx:
    return neg(maximum(neg(a), neg(b)))


def modulo(a: Approx, b: Approx) -> Approx:
    # The remainder towards zero is exact; only the shift to the sign of b can round.
    remainder = np.fmod(a.value, b.value)
    shift = np.where(np.sign(remainder) == -np.sign(b.value), b.value, 0)
    result = add(Approx(remainder, np.zeros(())), Approx(shift, np.zeros(())))
    if not (a.is_exact and b.is_exact):
        drift = a.error + np.where(b.error == 0, 0, (a.size / b.size + 2) * b.error)
        to_jump = np.minimum(np.abs(remainder), b.size - np.abs(remainder))
        jump = np.where((drift == 0) | (to_jump > 2 * drift), 0, 2 * b.size)
        result = doubted(Approx(result.value, result.error + drift + jump), b.error >= b.size)
    return undefined_at(result, b.value == 0)


def sign_of_difference(a: Approx, b: Approx) -> tuple[Grid, Grid, Grid]:
    """Where certainly a < b, a == b and a > b. Complex numbers that differ count as a > b."""
    if a.is_complex or b.is_complex:
        gap = absolute(sub(a, b))
        difference, error = gap.value, gap.error
    else:
        difference, error = a.value - b.value, a.error + b.error
    error = error * (1 + 2.0**-30)  # the bounds were themselves rounded
    return difference < -error, (difference == 0) & (error == 0), difference > error
