"""Risks, Gibbs measures and the free energy of a finite network."""

from dataclasses import dataclass
from functools import cached_property

from checks.models.finite_width import uniform_law
from checks.models.measures import (
    GaussianMeasure,
    Measure,
    measure_synthesis,
    realization,
    variation_norm,
)
from checks.models.operators import Network
from harness import Array, exp, logsumexp, zeros


@dataclass(frozen=True, eq=False)
class Problem:
    """Fitting the target f with weight decay lam at temperature beta. The hidden law is nu_0."""

    network: Network
    f: Array
    lam: Array
    beta: Array

    @property
    def nu_0(self) -> Array:
        return self.network.hidden.weights

    @cached_property
    def kappa(self) -> Array:
        return self.lam / self.beta

    @cached_property
    def reference(self) -> GaussianMeasure:
        """mu_U."""
        return self.competitor(zeros(len(self.nu_0)))

    def gaussian(self, nu: Array, u: Array) -> GaussianMeasure:
        """rho_{nu,u}."""
        return GaussianMeasure(nu, u, self.beta / self.lam)

    def competitor(self, u: Array) -> GaussianMeasure:
        return self.gaussian(self.nu_0, u)

    def with_amplitude_kernel(self, nu: Array, s: Array) -> GaussianMeasure:
        """nu(dz) kappa_s(z, da)."""
        return self.gaussian(nu, -s / self.lam)

    def residual(self, rho: Measure) -> Array:
        return realization(self.network.features, rho) - self.f

    def correlation(self, rho: Measure) -> Array:
        """s_rho, the analysis of the residual."""
        return self.network.analysis @ self.residual(rho)

    def response(self, rho: Measure) -> Array:
        return -self.correlation(rho) / self.lam

    def risk(self, rho: Measure) -> Array:
        return self.measure_risk(rho.coefficient_measure)

    def free_energy(self, rho: GaussianMeasure) -> Array:
        return self.risk(rho) + self.beta * rho.divergence(self.reference)

    def measure_risk(self, gamma: Array) -> Array:
        r = measure_synthesis(self.network.features, gamma) - self.f
        return self.network.inputs.inner(r, r) / 2

    def zero_temperature_energy(self, rho: Measure) -> Array:
        return self.risk(rho) + self.lam * rho.second_moment / 2

    def variation_energy(self, gamma: Array) -> Array:
        return self.measure_risk(gamma) + self.lam * variation_norm(gamma) ** 2 / 2

    def on_sample(self, features: Array, y: Array) -> "Problem":
        """Its risk and free energy are the empirical ones. Column i of `features` is at x_i."""
        network = Network(features, uniform_law(len(y)), self.network.hidden)
        return Problem(network, y, self.lam, self.beta)


def log_partition(mu: Array, potential: Array, beta: Array) -> Array:
    """log Z_W, for an array of masses mu."""
    return logsumexp(-potential / beta, weights=mu)


def gibbs_measure(mu: Array, potential: Array, beta: Array) -> Array:
    return mu * exp(-potential / beta - log_partition(mu, potential, beta))
