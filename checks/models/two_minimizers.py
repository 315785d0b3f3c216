"""The minimizers for a law and for a sample from it, and what separates them."""

from dataclasses import dataclass
from functools import cached_property

from checks.models.free_energy import Problem
from checks.models.measures import GaussianMeasure, Measure, realization, variation_norm
from checks.models.minimizer import minimizer
from checks.models.operators import Network
from checks.models.samples import Indices, JointLaw
from harness import Array, Space


@dataclass(frozen=True, eq=False)
class Setting:
    """Learning the regression function of Q."""

    Q: JointLaw
    nu_0: Array
    lam: Array
    beta: Array

    @cached_property
    def problem(self) -> Problem:
        network = Network(self.Q.features, Space(self.Q.input_law), Space(self.nu_0))
        return Problem(network, self.Q.regression, self.lam, self.beta)

    def on_sample(self, sample: Indices) -> Problem:
        """Its residual is r_N, its risk L_N, its free energy F_N and its correlation g_N."""
        return self.problem.on_sample(self.Q.atom_features[:, sample], self.Q.y[sample])

    def labelled_free_energy(self, rho: GaussianMeasure) -> Array:
        entropy = rho.divergence(self.problem.reference)
        return self.Q.risk(rho.coefficient_measure) + self.beta * entropy

    @cached_property
    def optimum(self) -> GaussianMeasure:
        """rho*."""
        return minimizer(self.problem)

    @cached_property
    def fit_error(self) -> Array:
        """F_{rho*} - y, at each atom."""
        return realization(self.Q.atom_features, self.optimum) - self.Q.y


def fit_difference(features: Array, empirical: Measure, population: Measure) -> Array:
    """h."""
    return realization(features, empirical) - realization(features, population)


def jeffreys(empirical: GaussianMeasure, population: GaussianMeasure) -> Array:
    return population.divergence(empirical) + empirical.divergence(population)


def coefficient_variation(empirical: Measure, population: Measure) -> Array:
    """D_varsigma."""
    return variation_norm(empirical.coefficient_measure - population.coefficient_measure)


def mixed_density(nu_1: Array, m_1: Array, nu_2: Array, m_2: Array) -> Array:
    """psi, where nu_1 + nu_2 has mass."""
    mu = nu_1 + nu_2
    return nu_1 / mu * m_1 - nu_2 / mu * m_2
