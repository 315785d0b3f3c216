"""Signed measures, their lifts, and the two functionals at zero temperature."""

from dataclasses import replace
from fractions import Fraction

from checks.draws import problems as draws
from checks.models.measures import (
    AtomicMeasure,
    jordan_lift,
    measure_synthesis,
    polar_lift,
    variation_norm,
)
from harness import Array, Case, Relation, Relations, signs, tends_to, zeros


def synthesis_extends_the_operator(case: Case) -> Relations:
    net = draws.problem(case).network
    h = case.vector("h", len(net.features))
    yield measure_synthesis(net.features, h * net.hidden.weights) == net.synthesis @ h
    rho = draws.atomic_measure(case, len(h))
    outputs = rho.amplitudes[:, :, None] * net.features[:, None]
    mean_output = (rho.masses[:, :, None] * outputs).sum((0, 1))
    yield measure_synthesis(net.features, rho.coefficient_measure) == mean_output


def risk_is_that_of_a_lift(case: Case) -> Relations:
    problem = draws.problem(case)
    gamma = case.vector("gamma", len(problem.nu_0))
    yield problem.measure_risk(gamma) == problem.risk(polar_lift(gamma, problem.nu_0))
    unpenalized = problem.network.tikhonov(zeros(), problem.f, gamma / problem.nu_0)
    yield problem.measure_risk(gamma) == unpenalized


def second_moment_bounds_the_first(case: Case) -> Relations:
    rho = draws.atomic_measure(case, case.size("hidden points"))
    spread = (rho.masses * (abs(rho.amplitudes) - rho.first_moment) ** 2).sum()
    yield rho.second_moment == rho.first_moment**2 + spread
    yield variation_norm(rho.coefficient_measure) <= rho.first_moment


def jordan_lift_is_the_polar_lift(case: Case) -> Relations:
    """Above each hidden point both have amplitudes of one size, which three moments determine."""
    nu = case.weights("nu", case.size("hidden points"))
    gamma = case.vector("gamma", len(nu))
    case.assume("gamma is not 0", variation_norm(gamma) > 0)

    def moment(rho: AtomicMeasure, order: int) -> Array:
        return (rho.masses * rho.amplitudes**order).sum(-1)

    jordan, polar = jordan_lift(gamma), polar_lift(gamma, nu)
    yield jordan.masses >= 0
    for order in range(3):
        yield (moment(jordan, order) == moment(polar, order)).named(f"moment {order}")


def lift_has_the_given_coefficients(case: Case) -> Relations:
    nu = case.weights("nu", case.size("hidden points"))
    gamma = case.vector("gamma", len(nu))
    rho = polar_lift(gamma, nu)
    yield rho.masses >= 0
    yield rho.masses.sum() == 1
    yield rho.coefficient_measure == gamma
    yield rho.second_moment == (signs(len(nu)) @ gamma).max() ** 2
    nothing = polar_lift(zeros(len(nu)), nu)
    yield nothing.hidden_marginal == nu
    yield nothing.second_moment == 0


def zero_temperature_is_the_limit(case: Case) -> Relation:
    problem = draws.problem(case)
    drawn = draws.gaussian_measure(case, len(problem.nu_0))
    nu, u = drawn.hidden_marginal, drawn.mean_amplitude

    def free_energy(t: Fraction) -> Array:
        cold = replace(problem, beta=problem.beta * t)
        return cold.free_energy(cold.gaussian(nu, u))

    frozen = AtomicMeasure(u[:, None], nu[:, None])
    return tends_to(free_energy, problem.zero_temperature_energy(frozen), rate=1)


def zero_temperature_energy_is_tikhonov_plus_variance(case: Case) -> Relation:
    problem = draws.problem(case)
    rho = draws.gaussian_measure(case, len(problem.nu_0))
    net = problem.network.with_hidden_law(rho.hidden_marginal)
    fit = net.tikhonov(problem.lam, problem.f, rho.mean_amplitude)
    variance = net.hidden.integral(rho.variance)
    return problem.zero_temperature_energy(rho) == fit + problem.lam * variance / 2


def variation_energy_is_the_least_over_lifts(case: Case) -> Relations:
    problem = draws.problem(case)
    rho = draws.atomic_measure(case, len(problem.nu_0))
    gamma = rho.coefficient_measure
    least = problem.variation_energy(gamma)
    yield least <= problem.zero_temperature_energy(rho)
    yield least == problem.zero_temperature_energy(polar_lift(gamma, problem.nu_0))
