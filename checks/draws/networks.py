"""Finite networks with uneven weights and unequal sizes, so that one operator is singular."""

from fractions import Fraction

import numpy as np

from checks.models.operators import Network
from harness import Array, Case, Space, eye

# Pivots and raw weights of at least this keep the positive eigenvalues within the reach of floats.
_LEAST = Fraction(1, 4)
# Beyond this tanh is flat, and a case tells little.
_REACH = 3


def network(case: Case, largest: int = 4) -> Network:
    n, k = case.size("inputs", 1, largest), case.size("hidden points", 1, largest)
    features = case.matrix("features", k, n, -1, 1)
    return Network(features, Space(case.weights("P_X", n)), Space(case.weights("nu", k)))


def second_network(case: Case, first: Network, largest: int = 4) -> Network:
    """Another feature and hidden law, over the same inputs."""
    k = case.size("other hidden points", 1, largest)
    features = case.matrix("other features", k, len(first.inputs.weights), -1, 1)
    return Network(features, first.inputs, Space(case.weights("other nu", k)))


def ranked_network(case: Case, largest: int = 4, spare: int = 0) -> tuple[Network, int]:
    """A network and its exact rank r. The leading r by r block of the features is invertible.

    There are at least r + `spare` inputs, and as many hidden points.
    """
    rank = case.size("rank", 1, min(3, largest - spare))
    n, k = (
        rank + case.size(f"{name} beyond rank {rank}", spare, largest - rank)
        for name in ("inputs", "hidden points")
    )
    left, right = (
        case.matrix(name, size, rank, -1, 1) * np.tri(size, rank, -1, int) + eye(size)[:, :rank]
        for name, size in (("left factor", k), ("right factor", n))
    )
    features = left * case.vector("pivots", rank, _LEAST, 1) @ right.T / rank
    return Network(features, mild_law(case, "P_X", n), mild_law(case, "nu", k)), rank


def mild_law(case: Case, name: str, n: int) -> Space:
    """Uneven weights, none of them tiny."""
    raw = case.vector(f"{name} proportions", n, _LEAST, 1)
    return Space(raw / raw.sum())


def tanh_points(case: Case, largest: int = 3) -> tuple[Array, Array]:
    """Hidden points z and inputs x, in dimension m up to 3."""
    m = case.size("m", 1, 3)
    z = case.matrix("z", case.size("hidden points", 1, largest), m + 1, -_REACH, _REACH)
    return z, case.matrix("x", case.size("inputs", 1, largest), m, -_REACH, _REACH)
