"""Laws of M particles on finitely many hidden points, their free energy and its Gibbs measure.

A configuration is the sites of the particles and their amplitudes, each along the last axis.
Densities are against the counting measure in z and Lebesgue measure in a.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from checks.models.finite_width import finite_network
from checks.models.free_energy import Problem
from checks.models.measures import GaussianMeasure
from harness import Array, array, det, exp, eye, gauss_hermite, log, multinomial, pi, sqrt, stack

Sites: TypeAlias = NDArray[np.integer[Any]]


def particle_risk(problem: Problem, sites: Sites, a: Array) -> Array:
    r = finite_network(a, problem.network.features[sites]) - problem.f
    return problem.network.inputs.inner(r, r) / 2


@dataclass(frozen=True, eq=False)
class ProductLaw:
    """Independent particles, with one law for each."""

    factors: Sequence[GaussianMeasure]

    def _at(self, sites: Sites) -> tuple[Array, Array, Array]:
        table = stack(
            stack([f.hidden_marginal, f.mean_amplitude, f.variance], 1) for f in self.factors
        )
        chosen = table[np.arange(len(self.factors)), sites]
        return chosen[..., 0], chosen[..., 1], chosen[..., 2]

    def log_density(self, sites: Sites, a: Array) -> Array:
        mass, mean, variance = self._at(sites)
        return (log(mass / sqrt(2 * pi * variance)) - (a - mean) ** 2 / (2 * variance)).sum(-1)

    def expectation(self, function: Callable[[Sites, Array], Array]) -> Array:
        """Exact for a function that is at most cubic in each amplitude."""
        sites = np.array(list(product(*(range(len(f.hidden_marginal)) for f in self.factors))))
        mass, mean, variance = self._at(sites)
        nodes, _ = gauss_hermite(2, mean, variance)
        corners = np.array(list(product(range(2), repeat=len(self.factors))))
        a = nodes[:, np.arange(len(self.factors)), corners]
        return function(sites[:, None], a).mean(-1) @ mass.prod(-1)

    def divergence(self, other: "ProductLaw") -> Array:
        return self.expectation(lambda *at: self.log_density(*at) - other.log_density(*at))


def product_law(rho: GaussianMeasure, M: int) -> ProductLaw:
    return ProductLaw([rho] * M)


def particle_free_energy(problem: Problem, mu: ProductLaw) -> Array:
    M = len(mu.factors)
    risk = mu.expectation(lambda *at: particle_risk(problem, *at))
    return M * risk + problem.beta * mu.divergence(product_law(problem.reference, M))


def particle_partition(problem: Problem, M: int) -> Array:
    """Z_M. The amplitudes are integrated out, for each way to occupy the hidden points."""
    counts, chances = multinomial(problem.nu_0, M)

    def weight(count: Sites) -> Array:
        net = problem.network.with_hidden_law(array(count) / M)
        volume = det(eye(len(problem.f)) + net.kernel_operator / problem.lam)
        misfit = net.quadratic_form(problem.lam, problem.f)
        return exp(-M * problem.kappa * misfit / 2) / sqrt(volume)

    return stack(map(weight, counts)) @ chances


def gibbs_log_weight(problem: Problem, sites: Sites, a: Array) -> Array:
    """The logarithm of Z_M times the density of pi_M."""
    M: int = sites.shape[-1]
    reference = product_law(problem.reference, M).log_density(sites, a)
    return reference - M * particle_risk(problem, sites, a) / problem.beta
