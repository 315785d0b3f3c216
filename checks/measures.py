"""Realizations, marginals and coefficient measures, against sums over the atoms."""

import numpy as np

from checks.draws import problems as draws
from checks.models.free_energy import Problem
from checks.models.measures import AtomicMeasure, particle_measure, realization
from harness import Array, Case, Relations, array, concatenate, gauss_hermite, log, sign, sqrt


def _listed_atoms(case: Case, points: int) -> tuple[AtomicMeasure, Array, list[int], Array]:
    """A measure, with the amplitude, hidden point and mass of each of its atoms."""
    z = draws.sites(case, points)
    a, p = case.vector("a", len(z)), case.weights("p", len(z))
    return AtomicMeasure(a, array(np.equal.outer(range(points), z)) * p), a, z, p


def realization_is_a_bounded_mean(case: Case) -> Relations:
    features = draws.problem(case).network.features
    rho, a, z, p = _listed_atoms(case, len(features))
    F = realization(features, rho)
    yield (p * a) @ features[z] == F
    yield abs(F) <= rho.first_moment


def realization_bound_is_attained(case: Case) -> Relations:
    """By amplitudes that have the sign of a feature of size 1."""
    rho = draws.atomic_measure(case, case.size("hidden points"))
    feature = sign(case.matrix("feature", len(rho.masses), 1))
    aligned = AtomicMeasure(feature * abs(rho.amplitudes), rho.masses)
    yield realization(feature, aligned) == aligned.first_moment


def marginal_integrates_functions_of_z(case: Case) -> Relations:
    g = case.vector("g", case.size("hidden points"))
    rho, _, z, p = _listed_atoms(case, len(g))
    yield rho.hidden_marginal @ g == p @ g[z]


def mean_amplitude_is_a_conditional_expectation(case: Case) -> Relations:
    g = case.vector("g", case.size("hidden points"))
    rho = draws.atomic_measure(case, len(g))
    m, a = rho.mean_amplitude, rho.amplitudes

    def misfit(guess: Array) -> Array:
        return (rho.masses * (a - guess[:, None]) ** 2).sum()

    yield (m * g) @ rho.hidden_marginal == (rho.masses * a * g[:, None]).sum()
    yield misfit(g) == misfit(m) + (g - m) ** 2 @ rho.hidden_marginal


def coefficient_measure_sums_amplitudes(case: Case) -> Relations:
    points = case.size("hidden points")
    listed, a, z, p = _listed_atoms(case, points)
    subsets = array(np.arange(2**points)[:, None] >> np.arange(points) & 1)
    yield subsets @ listed.coefficient_measure == subsets[:, z] @ (p * a)
    rho = draws.atomic_measure(case, points)
    yield rho.coefficient_measure == rho.mean_amplitude * rho.hidden_marginal


def particle_measure_averages(case: Case) -> Relations:
    g = case.vector("g", case.size("hidden points"))
    z = draws.sites(case, len(g))
    a = case.vector("a", len(z))
    rho = particle_measure(a, z, len(g))
    yield rho.masses.sum() == 1
    yield (rho.masses * abs(rho.amplitudes - g[:, None])).sum() == abs(a - g[z]).mean()
    yield particle_measure(concatenate([a, a]), z + z, len(g)).second_moment == (a**2).mean()


def realization_is_square_integrable(case: Case) -> Relations:
    net = draws.problem(case).network
    rho = draws.atomic_measure(case, len(net.features))
    F = realization(net.features, rho)
    yield net.inputs.norm(F) <= abs(F).max()
    yield abs(F).max() <= rho.first_moment


def finite_entropy_bounds_the_amplitude(case: Case) -> Relations:
    """Donsker and Varadhan's bound for kappa a^2/4, sharp at twice the reference variance."""
    problem = draws.problem(case)
    rho = draws.gaussian_measure(case, len(problem.nu_0))
    bound = (4 * rho.divergence(problem.reference) + 2 * log(2)) / problem.kappa
    yield rho.second_moment <= bound
    yield abs(realization(problem.network.features, rho)) <= sqrt(bound)


def normal_amplitudes_agree_with_quadrature(case: Case) -> Relations:
    features = draws.problem(case).network.features
    rho = draws.gaussian_measure(case, len(features))
    a, p = gauss_hermite(2, rho.mean_amplitude, rho.variance)
    atoms = AtomicMeasure(a, rho.hidden_marginal[:, None] * p)
    yield realization(features, rho) == realization(features, atoms)
    yield rho.second_moment == atoms.second_moment


def residual_is_the_gradient_of_the_risk(case: Case) -> Relations:
    problem = draws.problem(case)
    net, t = problem.network, case.real("t", 0, 1)
    rho, other = (draws.atomic_measure(case, len(problem.nu_0), name) for name in ("rho", "other"))
    mixture = AtomicMeasure(
        concatenate([rho.amplitudes, other.amplitudes], -1),
        concatenate([(1 - t) * rho.masses, t * other.masses], -1),
    )
    move = t * (realization(net.features, other) - realization(net.features, rho))
    expansion = problem.risk(rho) + net.inputs.inner(problem.residual(rho) + move / 2, move)
    yield problem.risk(mixture) == expansion
    shifted = Problem(net, realization(net.features, rho) - problem.f, problem.lam, problem.beta)
    yield shifted.residual(rho) == problem.f
