"""Risks, the free energy and its entropy form, and Gibbs measures."""

from dataclasses import replace

import numpy as np

from checks.draws import problems as draws
from checks.models.free_energy import Problem, gibbs_measure, log_partition
from checks.models.measures import realization, relative_entropy
from harness import (
    Array,
    Case,
    Relation,
    Relations,
    Space,
    array,
    exp,
    gauss_hermite,
    log,
    pi,
    sqrt,
)


def risk_expands_through_the_kernel(case: Case) -> Relation:
    problem = draws.problem(case)
    net, f = problem.network, problem.f
    rho = draws.atomic_measure(case, len(problem.nu_0))
    gamma, gram = rho.coefficient_measure, net.analysis @ net.features.T
    expansion = gamma @ gram @ gamma / 2 - gamma @ (net.analysis @ f) + net.inputs.inner(f, f) / 2
    return problem.risk(rho) == expansion


def _sampled(case: Case) -> tuple[Problem, Problem, Array]:
    """A problem on a noisy sample, the same on the law of that sample, and the lost noise."""
    problem = draws.problem(case)
    features, inputs = problem.network.features, len(problem.f)
    x = [*range(inputs), *draws.sites(case, inputs)]
    y = case.vector("y", len(x))
    at = array(np.equal.outer(range(inputs), x))
    network = replace(problem.network, inputs=Space(at.mean(-1)))
    regression = replace(problem, network=network, f=at @ y / at.sum(-1))
    return problem.on_sample(features[:, x], y), regression, ((y - regression.f[x]) ** 2).mean()


def empirical_risk_is_risk_plus_noise(case: Case) -> Relations:
    empirical, regression, noise = _sampled(case)
    rho = draws.atomic_measure(case, len(empirical.nu_0))
    errors = realization(empirical.network.features, rho) - empirical.f
    yield empirical.risk(rho) == errors @ errors / (2 * len(errors))
    yield empirical.risk(rho) == regression.risk(rho) + noise / 2


def empirical_free_energy_is_free_energy_plus_noise(case: Case) -> Relation:
    empirical, regression, noise = _sampled(case)
    rho = draws.gaussian_measure(case, len(empirical.nu_0))
    return empirical.free_energy(rho) == regression.free_energy(rho) + noise / 2


def _entropy_form(case: Case) -> tuple[Array, Array, Array]:
    """F, then L + int U + beta Ent, then beta log Z_U, with dz the counting measure.

    U and the logarithm of the density are quadratic in a, so two nodes integrate them exactly.
    """
    drawn = draws.problem(case)
    lam, beta = drawn.lam, drawn.beta
    V = case.vector("V", len(drawn.nu_0), -3, 3)
    Z_0 = exp(-V / beta).sum()
    problem = replace(drawn, network=drawn.network.with_hidden_law(exp(-V / beta) / Z_0))
    rho = draws.gaussian_measure(case, len(V))
    nu, m, v = (part[:, None] for part in (rho.hidden_marginal, rho.mean_amplitude, rho.variance))
    a, p = gauss_hermite(2, rho.mean_amplitude, rho.variance)
    log_density = log(nu / sqrt(2 * pi * v)) - (a - m) ** 2 / (2 * v)
    U = lam * a**2 / 2 + V[:, None]
    terms = problem.risk(rho) + (nu * p * (U + beta * log_density)).sum()
    return problem.free_energy(rho), terms, beta * log(sqrt(2 * pi * beta / lam) * Z_0)


def entropy_form(case: Case) -> Relation:
    free_energy, terms, constant = _entropy_form(case)
    return free_energy == terms + constant


def entropy_form_as_printed(case: Case) -> Relation:
    free_energy, terms, constant = _entropy_form(case)
    return free_energy == terms - constant


def gibbs_variational_principle(case: Case) -> Relations:
    n, beta = case.size("points"), draws.parameter(case, "beta")
    mu, W, rho = case.positive("mu", n), case.vector("W", n, -5, 5), case.weights("rho", n)
    gibbs = gibbs_measure(mu, W, beta)
    energy = W @ rho + beta * relative_entropy(rho, mu)
    yield gibbs.sum() == 1
    yield energy == beta * (relative_entropy(rho, gibbs) - log_partition(mu, W, beta))
