"""The mean-field Langevin flow, and the Gibbs measure of M particles."""

from dataclasses import replace
from itertools import product

import numpy as np

from checks.draws import particles, planes, problems
from checks.draws.networks import network
from checks.finite_width import descends_the_objective
from checks.models.finite_width import Particles, fixed_velocity, ridge_coefficient, uniform_law
from checks.models.free_energy import Problem, gibbs_measure, log_partition
from checks.models.log_sobolev import Function, fisher_information, squared_length
from checks.models.measures import GaussianMeasure, particle_measure, realization
from checks.models.minimizer import minimizer
from checks.models.operators import Network
from checks.models.particle_gibbs import (
    ProductLaw,
    Sites,
    gibbs_log_weight,
    particle_free_energy,
    particle_partition,
    particle_risk,
    product_law,
)
from checks.numerics.laws import Normal, independent
from harness import (
    Array,
    Case,
    Relation,
    Relations,
    Space,
    array,
    concatenate,
    det,
    exp,
    expm,
    eye,
    inv,
    log,
    norm,
    ones,
    pi,
    sqrt,
    stack,
    trace,
    zeros,
)


def free_energy_falls_by_the_fisher_information(case: Case) -> Relation:
    """The left side moves rho by the Fokker-Planck equation. It is not integrated by parts."""
    plane = planes.plane(case)
    rho_a, rho_z, beta = planes.normal(case, "a"), planes.normal(case, "z"), plane.beta
    mu_a, mu_z = Normal(array(0), beta / plane.lam), Normal(array(0), beta / plane.lam_z)
    rho = independent(rho_a.moments, rho_z.law(12))
    r = plane.residual(rho)

    def growth(a: Array, z: Array) -> Array:
        """(div(rho grad W) + beta Laplacian(rho)) / rho."""
        own, (W_a, W_z) = (rho_a.score(a), rho_z.score(z)), plane.energy_gradient(r, a, z)
        diffusion = squared_length(own) - 1 / rho_a.variance - 1 / rho_z.variance
        return own[0] * W_a + own[1] * W_z + plane.energy_laplacian(r, a, z) + beta * diffusion

    def change(f: Function) -> Array:
        return rho(lambda a, z: growth(a, z) * f(a, z))

    def log_ratio(a: Array, z: Array) -> Array:
        return (
            rho_a.log_density(a) - mu_a.log_density(a) + rho_z.log_density(z) - mu_z.log_density(z)
        )

    def score(a: Array, z: Array) -> list[Array]:
        W_a, W_z = plane.energy_gradient(r, a, z)
        return [rho_a.score(a) + W_a / beta, rho_z.score(z) + W_z / beta]

    moved = plane.realization(change)
    risk_slope = plane.inputs.inner(plane.realization(rho) - plane.f, moved)
    return risk_slope + beta * change(log_ratio) == -(beta**2) * fisher_information(rho, score)


def particle_risk_is_the_risk_of_the_particle_measure(case: Case) -> Relation:
    problem = problems.problem(case)
    k = len(problem.nu_0)
    sites = problems.sites(case, k)
    a = case.vector("a", len(sites))
    return particle_risk(problem, np.array(sites), a) == problem.risk(particle_measure(a, sites, k))


def _small_problem(case: Case) -> tuple[Problem, int]:
    """With a number of particles. There are at most 8 ways to place them."""
    net = network(case, 2)
    f = case.vector("f", len(net.inputs.weights), -2, 2)
    lam, beta = problems.parameter(case, "lam"), problems.parameter(case, "beta")
    return Problem(net, f, lam, beta), case.size("M", 1, 3)


def _frozen(problem: Problem, sites: Sites) -> Network:
    return Network(problem.network.features[sites], problem.network.inputs, uniform_law(len(sites)))


def _given_sites(problem: Problem, sites: Sites) -> tuple[Array, Array]:
    """The mean and the inverse covariance of the amplitudes under pi_M."""
    net = _frozen(problem, sites)
    precision = (net.hidden_operator + problem.lam * eye(len(sites))) / problem.beta
    return ridge_coefficient(net, problem.lam, problem.f), precision


def gibbs_measure_has_mass_one(case: Case) -> Relations:
    """Given the sites its density is a normal one, whose integral is known from its peak."""
    problem, M = _small_problem(case)
    sites = np.array(list(product(range(len(problem.nu_0)), repeat=M)))
    means, precisions = zip(*(_given_sites(problem, row) for row in sites), strict=True)
    step = case.vector("step", M, -2, 2)
    peak, beside = gibbs_log_weight(problem, sites, stack([stack(means), stack(means) + step]))
    yield peak - beside == stack(precisions) @ step @ step / 2
    volumes = sqrt((2 * pi) ** M / stack(map(det, precisions)))
    yield exp(peak) @ volumes == particle_partition(problem, M)


def _with_potential(problem: Problem, V: Array) -> tuple[Problem, Array]:
    """The problem whose nu_0 comes from V, and log Z_U."""
    counting, beta = ones(len(V)), problem.beta
    net = problem.network.with_hidden_law(gibbs_measure(counting, V, beta))
    log_Z_U = log_partition(counting, V, beta) + log(2 * pi * beta / problem.lam) / 2
    return replace(problem, network=net), log_Z_U


def _no_flux(case: Case, drawn: Particles) -> Relations:
    """The density is a multiple of exp(-M J / beta), and the drift is -M grad J."""
    training, M, beta = drawn.training, len(drawn.a), problems.parameter(case, "beta")
    case.assume("lam > 0", training.lam > 0)
    net = Network(drawn.features, training.inputs, uniform_law(M))
    problem, log_Z_U = _with_potential(
        Problem(net, training.y, training.lam, beta), training.V(drawn.z)
    )
    log_weight = gibbs_log_weight(problem, np.arange(M), drawn.a)
    yield log_weight == -M * (drawn.objective / beta + log_Z_U)
    yield descends_the_objective(case, drawn)


def gibbs_measure_has_no_flux(case: Case) -> Relations:
    yield from _no_flux(case, particles.population_particles(case))


def empirical_gibbs_measure_has_no_flux(case: Case) -> Relations:
    yield from _no_flux(case, particles.particles(case))


def _independent_particles(case: Case, problem: Problem, M: int) -> ProductLaw:
    k = len(problem.nu_0)
    return ProductLaw([problems.gaussian_measure(case, k, f"particle {i}") for i in range(M)])


def gibbs_measure_has_the_least_free_energy(case: Case) -> Relations:
    problem, M = _small_problem(case)
    mu = _independent_particles(case, problem, M)
    yield particle_free_energy(problem, mu) >= -problem.beta * log(particle_partition(problem, M))
    # One particle's Gibbs measure is itself a product law.
    sites = np.arange(len(problem.nu_0))[:, None]
    means, precisions = map(stack, zip(*(_given_sites(problem, row) for row in sites), strict=True))
    variance = 1 / precisions[:, 0, 0]
    masses = exp(gibbs_log_weight(problem, sites, means)) * sqrt(2 * pi * variance)
    Z_1 = particle_partition(problem, 1)
    pi_1 = product_law(GaussianMeasure(masses / Z_1, means[:, 0], variance), 1)
    yield particle_free_energy(problem, pi_1) == -problem.beta * log(Z_1)


def _dropped_constant(case: Case) -> tuple[Array, Problem, int, Array]:
    """The entropy form less the free energy, then the problem, M and log Z_U."""
    drawn, M = _small_problem(case)
    V = case.vector("V", len(drawn.nu_0), -3, 3)
    problem, log_Z_U = _with_potential(drawn, V)
    mu = _independent_particles(case, problem, M)

    def integrand(sites: Sites, a: Array) -> Array:
        J = particle_risk(problem, sites, a) + (problem.lam * a**2 / 2 + V[sites]).mean(-1)
        return M * J + problem.beta * mu.log_density(sites, a)

    return mu.expectation(integrand) - particle_free_energy(problem, mu), problem, M, log_Z_U


def entropy_form_differs_by_the_reference_normalizer(case: Case) -> Relation:
    constant, problem, M, log_Z_U = _dropped_constant(case)
    return constant == -M * problem.beta * log_Z_U


def entropy_form_differs_by_the_gibbs_normalizer(case: Case) -> Relation:
    constant, problem, M, log_Z_U = _dropped_constant(case)
    log_Z_M = log(particle_partition(problem, M))
    against_reference = constant == -problem.beta * log_Z_M
    against_lebesgue = constant == -problem.beta * (log_Z_M + M * log_Z_U)
    return against_reference | against_lebesgue


def product_law_tensorizes(case: Case) -> Relations:
    problem, M = _small_problem(case)
    net = problem.network
    rho = problems.gaussian_measure(case, len(problem.nu_0))
    mu, reference = product_law(rho, M), product_law(problem.reference, M)
    yield mu.divergence(reference) == M * rho.divergence(problem.reference)
    squares = (rho.mean_amplitude**2 + rho.variance) * net.inputs.inner(net.features, net.features)
    variance = squares @ rho.hidden_marginal - net.inputs.norm(realization(net.features, rho)) ** 2
    yield particle_free_energy(problem, mu) == M * problem.free_energy(rho) + variance / 2


def chaos_bounds_the_partition_function(case: Case) -> Relations:
    problem, M = _small_problem(case)
    best, least = minimizer(problem), -problem.beta * log(particle_partition(problem, M))
    yield M * problem.free_energy(best) <= least
    yield least <= particle_free_energy(problem, product_law(best, M))


def amplitudes_are_ergodic(case: Case) -> Relations:
    """The drift is affine, so the law stays normal. Pinsker's inequality turns KL into TV."""
    problem, M = _small_problem(case)
    sites = np.arange(M) % len(problem.nu_0)
    net, lam, beta = _frozen(problem, sites), problem.lam, problem.beta
    push = fixed_velocity(net, lam, problem.f, zeros(M))
    rates = stack(push - fixed_velocity(net, lam, problem.f, unit) for unit in eye(M))
    rest, spread = inv(rates) @ push, beta * inv(rates)
    start, variance = case.vector("start", M, -3, 3), problems.parameter(case, "initial variance")
    t = case.real("t", 0, 10) / lam
    decay = expm(-t * rates)
    mean = rest + decay @ (start - rest)
    covariance = spread + decay @ (variance * eye(M) - spread) @ decay
    target, precision = _given_sites(problem, sites)

    def divergence(mean: Array, covariance: Array) -> Array:
        ratio, shift = precision @ covariance, mean - target
        return (trace(ratio) - M - log(det(ratio)) + shift @ precision @ shift) / 2

    yield divergence(mean, covariance) <= exp(-2 * lam * t) * divergence(start, variance * eye(M))
    bound = (norm(rest) + norm(start - rest)) ** 2 / M + variance + beta / lam
    yield (mean @ mean + trace(covariance)) / M <= bound


def empirical_objects_are_population_objects(case: Case) -> Relations:
    """The population is the empirical law of a sample in which the first input comes twice."""
    drawn = problems.problem(case, 3)
    n, features = len(drawn.f), drawn.network.features
    x = [0, *range(n)]
    law = Space(concatenate([2, ones(n - 1)]) / (n + 1))
    population = replace(drawn, network=replace(drawn.network, inputs=law))
    empirical = drawn.on_sample(features[:, x], drawn.f[x])
    rho = problems.gaussian_measure(case, len(features))
    yield empirical.risk(rho) == ((realization(features, rho) - drawn.f)[x] ** 2).mean() / 2
    yield empirical.free_energy(rho) == population.free_energy(rho)
    yield empirical.correlation(rho) == population.correlation(rho)
    yield particle_partition(empirical, 2) == particle_partition(population, 2)


def second_moment_depends_on_the_labels_only_through_their_bound(case: Case) -> Relation:
    drawn = problems.problem(case)
    problem = drawn.on_sample(drawn.network.features, drawn.f)
    bound = (abs(problem.f).max() / problem.lam) ** 2 + problem.beta / problem.lam
    return minimizer(problem).second_moment <= bound
