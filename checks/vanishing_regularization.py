"""How far the learned hidden law moves the minimizer from the ridgelet transform."""

from checks.draws import problems as draws
from checks.draws.networks import network
from checks.minimizer import on_the_grid, solved
from checks.models.free_energy import Problem
from checks.models.measures import variation_norm
from checks.models.minimizer import (
    base_measure_term,
    coefficient_density,
    hidden_density,
    minimizer,
)
from harness import Array, Case, Relation, Relations, defined, exp, maximum, sqrt


def _under_representability(case: Case) -> tuple[Problem, Array, Array]:
    """A problem, its m*, and the norm of its canonical transform."""
    problem, u = draws.representable_problem(case)
    return problem, minimizer(problem).mean_amplitude, problem.network.hidden.norm(u)


def _uniform_bound(problem: Problem, size: Array) -> Array:
    """It increases with kappa and is free of lam, so it serves for all kappa <= kappa_0."""
    return size * exp(problem.kappa * size**2 / 4) / sqrt(problem.nu_0)


def finite_models_have_a_uniform_bound(case: Case) -> Relation:
    problem, m, size = _under_representability(case)
    return abs(m) <= _uniform_bound(problem, size)


@on_the_grid
def coefficient_measure_has_density_v(case: Case) -> Relations:
    problem, rho = solved(case)
    v = coefficient_density(problem, rho.mean_amplitude)
    top = problem.network.inputs.norm(problem.f) / problem.lam
    yield v * problem.nu_0 == rho.coefficient_measure
    yield abs(v) <= top * exp(problem.kappa * top**2 / 2)


def base_measure_term_bounds_the_drift(case: Case) -> Relations:
    problem = draws.problem(case)
    net, rho = problem.network, minimizer(problem)
    m, Xi = rho.mean_amplitude, base_measure_term(problem, rho.mean_amplitude)
    excess = rho.coefficient_measure / problem.nu_0 - m
    drift = m - net.ridgelet(problem.lam, problem.f)
    yield net.hidden.norm(excess) == Xi
    yield drift == -net.ridgelet(problem.lam, net.synthesis @ excess)
    yield net.hidden.norm(drift) <= Xi


def density_is_within_C1_prime(case: Case) -> Relations:
    problem, m, size = _under_representability(case)
    w, B, kappa = hidden_density(problem, m), abs(m).max(), problem.kappa
    yield w >= exp(-kappa * size**2 / 2)
    yield w <= exp(kappa * B**2 / 2)
    yield abs(w - 1) <= defined("C1_prime")(B, size, kappa) * kappa


def base_measure_term_is_within_C1(case: Case) -> Relations:
    problem, m, size = _under_representability(case)
    kappa = problem.kappa
    yield problem.network.hidden.norm(m) <= defined("base_amplitude_bound")(size, kappa)
    yield base_measure_term(problem, m) <= defined("C1_drift")(abs(m).max(), size, kappa) * kappa


def base_measure_term_is_within_C2(case: Case) -> Relations:
    problem, m, size = _under_representability(case)
    kappa, beta = problem.kappa, problem.beta
    constant = defined("C2_drift")(size, kappa, beta)
    yield kappa * m**2 / 2 <= defined("tilt_bound")(size, kappa, beta)
    yield base_measure_term(problem, m) <= constant * maximum(kappa, 1 / beta)


def coefficient_measures_converge(case: Case) -> Relation:
    """The bound vanishes with lam and kappa: twice Xi, and the bias of the ridgelet transform."""
    net = network(case)
    g = draws.target(case, net, "g")
    u = net.analysis @ g
    lam, kappa = (10 ** case.real(f"log10 {name}", -6, 0) for name in ("lam", "kappa"))
    problem, size = Problem(net, net.synthesis @ u, lam, lam / kappa), net.hidden.norm(u)
    drift = defined("C1_drift")(_uniform_bound(problem, size).max(), size, kappa) * kappa
    distance = variation_norm(minimizer(problem).coefficient_measure - u * problem.nu_0)
    return distance <= 2 * drift + sqrt(lam) * net.inputs.norm(g) / 2
