"""Laws of an amplitude a and a hidden point z, and signed measures, on finitely many hidden points.

A measure on the hidden points alone, signed or not, is the vector of its masses.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np

from harness import Array, array, log, maximum, sign, stack, where, xlogx, xlogy


@dataclass(frozen=True, eq=False)
class AtomicMeasure:
    """Row j holds the atoms above hidden point j. The amplitudes broadcast against the masses."""

    amplitudes: Array
    masses: Array

    @cached_property
    def hidden_marginal(self) -> Array:
        return self.masses.sum(-1)

    @cached_property
    def conditional_law(self) -> Array:
        """Of a given z."""
        return self.masses / self.hidden_marginal[:, None]

    @cached_property
    def mean_amplitude(self) -> Array:
        return (self.amplitudes * self.conditional_law).sum(-1)

    @cached_property
    def coefficient_measure(self) -> Array:
        return (self.amplitudes * self.masses).sum(-1)

    @cached_property
    def first_moment(self) -> Array:
        """Of |a|."""
        return (abs(self.amplitudes) * self.masses).sum()

    @cached_property
    def second_moment(self) -> Array:
        return (self.amplitudes**2 * self.masses).sum()


@dataclass(frozen=True, eq=False)
class GaussianMeasure:
    """Given z, the amplitude is normal. The variance is one number, or one for each z."""

    hidden_marginal: Array
    mean_amplitude: Array
    variance: Array

    @cached_property
    def coefficient_measure(self) -> Array:
        return self.mean_amplitude * self.hidden_marginal

    @cached_property
    def second_moment(self) -> Array:
        return (self.mean_amplitude**2 + self.variance) @ self.hidden_marginal

    def divergence(self, other: "GaussianMeasure") -> Array:
        """KL(self || other)."""
        ratio = self.variance / other.variance
        shift = (self.mean_amplitude - other.mean_amplitude) ** 2 / other.variance
        given_z = (shift + (ratio - 1 - log(ratio))) / 2
        nu = self.hidden_marginal
        return relative_entropy(nu, other.hidden_marginal) + given_z @ nu


Measure: TypeAlias = AtomicMeasure | GaussianMeasure


def relative_entropy(p: Array, q: Array) -> Array:
    """KL(p || q), for arrays of masses of any one shape."""
    return (xlogx(p) - xlogy(p, q)).sum()


def variation_norm(gamma: Array) -> Array:
    """|gamma|(Z), which is twice the total-variation norm."""
    return abs(gamma).sum(-1)


def measure_synthesis(features: Array, gamma: Array) -> Array:
    return gamma @ features


def realization(features: Array, rho: Measure) -> Array:
    return measure_synthesis(features, rho.coefficient_measure)


def particle_measure(amplitudes: Array, sites: Sequence[int], hidden_points: int) -> AtomicMeasure:
    """Particle l has amplitude amplitudes[l] and sits at hidden point sites[l]."""
    occupied = np.equal.outer(range(hidden_points), sites)
    return AtomicMeasure(amplitudes, array(occupied) / len(sites))


def jordan_lift(gamma: Array) -> AtomicMeasure:
    """For a measure that is not 0."""
    c = variation_norm(gamma)
    return AtomicMeasure(stack([c, -c]), stack([maximum(gamma, 0), maximum(-gamma, 0)], -1) / c)


def polar_lift(gamma: Array, nu: Array) -> AtomicMeasure:
    """nu is the hidden law of the lift of 0."""
    c = variation_norm(gamma)
    return AtomicMeasure(c * sign(gamma)[:, None], where(c == 0, nu, abs(gamma) / c)[:, None])
