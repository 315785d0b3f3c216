import numpy as np

from checks.draws.problems import atomic_measure, gaussian_measure, mild_problem, sites
from checks.draws.samples import label_bound, sample_from, setting
from checks.models.deviations import multiplier_deviation
from checks.models.free_energy import Problem
from checks.models.measures import GaussianMeasure, realization
from checks.models.minimizer import minimizer
from checks.models.samples import Indices
from checks.models.two_minimizers import (
    Setting,
    coefficient_variation,
    fit_difference,
    jeffreys,
    mixed_density,
)
from checks.numerics.primal import primal_minimizer
from harness import Array, Case, Relation, Relations, array, costly, defined, signs

# The primal solver takes one case at a time.
_PRIMAL_CASES = 12


def fitted(case: Case) -> tuple[Setting, Indices, GaussianMeasure]:
    """With a sample and rho_N*."""
    s = setting(case)
    sample = sample_from(case, s.Q)
    return s, sample, minimizer(s.on_sample(sample))


def mixed_density_gives_the_difference(case: Case) -> Relation:
    """The first point has no mass under nu_1, and the last none under nu_2."""
    k = case.size("points", 2)
    nu_1 = case.positive("nu_1", k) * array(np.arange(k) > 0)
    nu_2 = case.positive("nu_2", k) * array(np.arange(k) < k - 1)
    m_1, m_2 = case.vector("m_1", k), case.vector("m_2", k)
    return mixed_density(nu_1, m_1, nu_2, m_2) * (nu_1 + nu_2) + m_2 * nu_2 == m_1 * nu_1


def excess_is_a_sum_of_distances(case: Case, problem: Problem, best: GaussianMeasure) -> Relation:
    """Both terms of the excess are positive, so `best` is the only minimizer."""
    rho, net = gaussian_measure(case, len(problem.nu_0)), problem.network
    h = fit_difference(net.features, rho, best)
    excess = problem.beta * rho.divergence(best) + net.inputs.inner(h, h) / 2
    return problem.free_energy(rho) == problem.free_energy(best) + excess


def setting_is_consistent(case: Case) -> Relations:
    s = setting(case)
    yield abs(s.problem.f) <= label_bound(case)
    yield excess_is_a_sum_of_distances(case, s.problem, s.optimum)


def empirical_minimizer_minimizes(case: Case) -> Relation:
    s, sample, rho_N = fitted(case)
    return excess_is_a_sum_of_distances(case, s.on_sample(sample), rho_N)


def label_error_gives_the_coefficient_and_either_sign_will_do(case: Case) -> Relations:
    s = setting(case)
    e = s.Q.y - realization(s.Q.features, s.optimum)[s.Q.sites]
    yield (s.Q.atom_features * e) @ s.Q.masses == s.lam * s.optimum.mean_amplitude
    P_N = s.Q.empirical_law(sample_from(case, s.Q))
    yield multiplier_deviation(s.Q, P_N, e) == multiplier_deviation(s.Q, P_N, s.fit_error)


def empirical_field_is_the_first_variation(case: Case) -> Relation:
    """L_N is quadratic in the coefficient measure, so a central difference is its derivative."""
    s = setting(case)
    sample, rho = sample_from(case, s.Q), atomic_measure(case, len(s.nu_0))
    gamma, step = rho.coefficient_measure, case.vector("step", len(s.nu_0))
    ahead, behind = (s.Q.loss(gamma + side * step)[sample].mean() for side in (1, -1))
    return ahead == behind + 2 * s.on_sample(sample).correlation(rho) @ step


def empirical_ridgelet_solves_ridge_regression(case: Case) -> Relation:
    s = setting(case)
    sample = sample_from(case, s.Q)
    features, y = s.Q.atom_features[:, sample], s.Q.y[sample]
    u = s.on_sample(sample).network.ridgelet(s.lam, y)
    return (features * ((u * s.nu_0) @ features)).mean(1) + s.lam * u == (features * y).mean(1)


def fit_error_is_bounded_at(case: Case, y: Array) -> Relation:
    s = setting(case)
    bound = defined("E_star")(label_bound(case), s.lam)
    return abs(realization(s.Q.features, s.optimum) - y) <= bound


def fit_error_is_bounded_within_the_labels(case: Case) -> Relation:
    return fit_error_is_bounded_at(case, case.real("y", -label_bound(case), label_bound(case)))


def fit_error_is_bounded_as_printed(case: Case) -> Relation:
    return fit_error_is_bounded_at(case, case.real("y"))


def fit_difference_separates_the_risks(case: Case) -> Relations:
    """Each risk is quadratic, so each norm of h is its second-order term."""
    s, sample, rho_N = fitted(case)
    change = rho_N.coefficient_measure - s.optimum.coefficient_measure
    for problem in (s.problem, s.on_sample(sample)):
        h = fit_difference(problem.network.features, rho_N, s.optimum)
        yield problem.residual(s.optimum) + h == problem.residual(rho_N)
        linear = problem.risk(s.optimum) + problem.correlation(s.optimum) @ change
        yield problem.risk(rho_N) == linear + problem.network.inputs.inner(h, h) / 2


def jeffreys_divergence_is_an_empirical_process(case: Case) -> Relation:
    """beta K_N + |h|_N^2 = -(P_N - P)(e h), from the optimality of both measures."""
    s, sample, rho_N = fitted(case)
    h = fit_difference(s.Q.atom_features, rho_N, s.optimum)
    process = s.Q.empirical_process(s.Q.empirical_law(sample), s.fit_error * h)
    return s.beta * jeffreys(rho_N, s.optimum) + (h[sample] ** 2).mean() == -process


def variation_is_the_best_signed_test(case: Case) -> Relations:
    s, _, rho_N = fitted(case)
    variation = coefficient_variation(rho_N, s.optimum)
    yield variation == fit_difference(array(signs(len(s.nu_0)).T), rho_N, s.optimum).max()
    yield abs(fit_difference(s.Q.features, rho_N, s.optimum)) <= variation


@costly(cases=_PRIMAL_CASES)
def population_coefficient_is_the_mean_amplitude(case: Case) -> Relation:
    problem = mild_problem(case)
    return problem.response(minimizer(problem)) == primal_minimizer(problem).mean_amplitude


@costly(cases=_PRIMAL_CASES)
def empirical_coefficient_is_the_mean_amplitude(case: Case) -> Relation:
    problem = mild_problem(case)
    features = problem.network.features[:, np.array(sites(case, len(problem.f)))]
    y = case.vector("y", features.shape[1], -1, 1)
    rho_N = primal_minimizer(problem.on_sample(features, y))
    field = (features * (realization(features, rho_N) - y)).mean(1)
    return -field / problem.lam == rho_N.mean_amplitude


def difference_density_gives_the_variation(case: Case) -> Relations:
    s, sample, rho_N = fitted(case)
    nu_N, nu = rho_N.hidden_marginal, s.optimum.hidden_marginal
    m_N, m = s.on_sample(sample).response(rho_N), s.problem.response(s.optimum)
    psi, mu = mixed_density(nu_N, m_N, nu, m), nu_N + nu
    yield psi * mu + s.optimum.coefficient_measure == rho_N.coefficient_measure
    yield abs(psi) @ mu == coefficient_variation(rho_N, s.optimum)
