"""Probabilities of events: exact by enumeration, or bounded from a simulation."""

import math
from itertools import combinations, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from harness.api.arrays import Array, array
from harness.api.enclosures import from_floats, hull
from harness.api.loading import BodyError
from harness.api.maths import where
from harness.api.relations import Relation
from harness.api.system import current

Integers = NDArray[np.integer[Any]]
# Arb needs about a second for each operation on a table of this many rows.
MAX_OUTCOMES = 200_000
# For one interval. A check that computes a million of them still errs with probability 1e-9.
_FALSE_ALARM = 1e-15


def _require_few(count: int) -> None:
    if count > MAX_OUTCOMES:
        raise BodyError(f"there are more outcomes than the limit of {MAX_OUTCOMES:,}")


def signs(n: int) -> Integers:
    """All 2**n vectors of -1 and 1, as rows."""
    _require_few(2**n)
    return np.array(list(product((-1, 1), repeat=n)), int)


def samples(law: Array, n: int) -> tuple[Integers, Array]:
    """Every sequence of n independent draws, as rows of indices, and their probabilities."""
    _require_few(len(law) ** n)
    rows = np.array(list(product(range(len(law)), repeat=n)), int)
    return rows, law[rows].prod(1)


def multinomial(law: Array, n: int) -> tuple[Integers, Array]:
    """How often each atom can occur in n independent draws, as rows, and the probabilities."""
    k = len(law)
    _require_few(math.comb(n + k - 1, n))
    bars = [(-1, *inner, n + k - 1) for inner in combinations(range(n + k - 1), k - 1)]
    counts = np.diff(bars) - 1
    ways = [math.factorial(n) // math.prod(map(math.factorial, row)) for row in counts.tolist()]
    powers = law[:, None] ** np.arange(n + 1)
    orders = Array(current().rationals(np.array(ways, object)[:, None]), "ways", n, k)
    return counts, orders * powers[np.arange(k), counts].prod(1)


def probability(event: Relation, law: Array) -> Array:
    """The mass of the outcomes where the event holds. Those on a knife edge widen the result."""
    return where(event, law, 0).sum()


def frequency(hits: NDArray[np.bool_]) -> Array:
    """An interval for the probability of an event, from independent simulated outcomes."""
    current().estimated = True
    if hits.dtype != np.bool_ or not hits.size:
        raise BodyError("frequency(...) takes a numpy array with a boolean for each trial")
    from scipy.special import betaincinv

    # Clopper and Pearson's interval, each end from the lower tail, where floats are dense.
    def least(count: int) -> float:
        return betaincinv(count, hits.size - count + 1, _FALSE_ALARM / 2) if count else 0.0

    count = int(hits.sum())
    return hull(from_floats(least(count)), array(1) - from_floats(least(hits.size - count)))
