"""The minimizer of the free energy, and the quantities that are read off its mean amplitude m."""

from checks.models.free_energy import Problem
from checks.models.measures import GaussianMeasure
from checks.numerics.dual import optimal_correlation
from harness import Array, exp, logsumexp


def minimizer(problem: Problem) -> GaussianMeasure:
    """rho*. Its form rests on theorems 225 and 226, so it cannot be used to check them."""
    m = -optimal_correlation(problem) / problem.lam
    return problem.gaussian(hidden_density(problem, m) * problem.nu_0, m)


def log_normalizer(problem: Problem, m: Array) -> Array:
    """The logarithm of Z tilde, which is also called q."""
    return logsumexp(problem.kappa * m**2 / 2, weights=problem.nu_0)


def hidden_density(problem: Problem, m: Array) -> Array:
    """w."""
    return exp(problem.kappa * m**2 / 2 - log_normalizer(problem, m))


def coefficient_density(problem: Problem, m: Array) -> Array:
    """v."""
    return hidden_density(problem, m) * m


def base_measure_term(problem: Problem, m: Array) -> Array:
    """Xi."""
    return problem.network.hidden.norm((hidden_density(problem, m) - 1) * m)
