"""The diagonal network on all the natural numbers, with the geometric law p_k = (1 - q) q**k.

Its ranges are not closed. The target p**(s + 1/2) is square integrable for s > -1, and lies in the
range of synthesis only for s > 0.
"""

from collections.abc import Callable
from fractions import Fraction

import numpy as np

from checks.models.operators import DiagonalNetwork
from harness import Array, Case, Space, array, estimate

# With q <= 1/2, this many points lie beyond the one where p**2 falls below lam. Out there the
# terms of our sums shrink by 2**-1/2 or more at each step, so the last _STEP outweigh the tail.
_BEYOND, _STEP = 24, 4


def geometric_ratio(case: Case) -> Array:
    return case.real("q", Fraction(1, 4), Fraction(1, 2))


def geometric_network(q: Array, points: int) -> DiagonalNetwork:
    return DiagonalNetwork(Space((1 - q) * q ** np.arange(points)))


def power_target(net: DiagonalNetwork, s: Fraction) -> Array:
    return net.law.weights ** (s + Fraction(1, 2))


def untruncated(
    value: Callable[[DiagonalNetwork, Array, Array], Array], q: Array, s: Fraction, lam: Fraction
) -> Array:
    """value(net, lam, f) for the power target f, with the tail of its sum as the error."""
    points = lam.denominator.bit_length() // 2 + _BEYOND
    nets = geometric_network(q, points), geometric_network(q, points - _STEP)
    fine, coarse = (value(net, array(lam), power_target(net, s)) for net in nets)
    return estimate(fine, abs(fine - coarse))
