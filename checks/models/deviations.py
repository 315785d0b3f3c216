"""Suprema of the empirical process. Leading axes of the empirical law P_N run over samples.

The risks see a measure only through its coefficient measure, and on the amplitude ball that ranges
over all signed measures of variation at most B.
"""

from checks.models.rademacher import product_class
from checks.models.samples import JointLaw
from checks.numerics.faces import peak_candidates
from harness import Array, maximum


def upper_deviation(Q: JointLaw, P_N: Array, B: Array) -> Array:
    """G_+."""
    gamma = peak_candidates(Q.atom_features, Q.y, Q.masses - P_N, B)
    return -Q.empirical_process(P_N, Q.loss(gamma)).min(-1)


def lower_deviation(Q: JointLaw, P_N: Array, B: Array) -> Array:
    """G_-."""
    gamma = peak_candidates(Q.atom_features, Q.y, P_N - Q.masses, B)
    return Q.empirical_process(P_N, Q.loss(gamma)).max(-1)


def deviation(Q: JointLaw, P_N: Array, B: Array) -> Array:
    """G."""
    return maximum(upper_deviation(Q, P_N, B), lower_deviation(Q, P_N, B))


def multiplier_deviation(Q: JointLaw, P_N: Array, e: Array) -> Array:
    """G_N, for a function e on the atoms."""
    return abs(Q.empirical_process(P_N, Q.atom_features * e)).max(-1)


def product_deviation(Q: JointLaw, P_N: Array) -> Array:
    """H_N."""
    return abs(Q.empirical_process(P_N, product_class(Q.atom_features))).max(-1)
