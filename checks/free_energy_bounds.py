"""Bounds on the minimizer through the quadratic form Q."""

from dataclasses import replace
from fractions import Fraction

from checks.draws import problems as draws
from checks.draws.networks import network
from checks.minimizer import on_the_grid, solved
from checks.models.free_energy import Problem
from checks.models.measures import realization, relative_entropy, variation_norm
from checks.models.minimizer import hidden_density, log_normalizer, minimizer
from checks.models.operators import Network
from harness import (
    Array,
    Case,
    Relation,
    Relations,
    Space,
    concatenate,
    exp,
    maximum,
    opnorm,
    sqrt,
)


def _Q(problem: Problem) -> Array:
    return problem.network.quadratic_form(problem.lam, problem.f)


def competitor_has_the_tikhonov_energy(case: Case) -> Relations:
    problem = draws.problem(case)
    net, lam, u = problem.network, problem.lam, case.vector("u", len(problem.nu_0))
    rho, fit = problem.competitor(u), net.synthesis @ u
    yield realization(net.features, rho) == fit
    yield problem.risk(rho) == net.inputs.norm(fit - problem.f) ** 2 / 2
    yield rho.divergence(problem.reference) == lam * net.hidden.inner(u, u) / (2 * problem.beta)
    yield problem.free_energy(rho) == net.tikhonov(lam, problem.f, u)


def competitors_bound_the_minimum(case: Case) -> Relations:
    """The second relation gives the slack of the first."""
    problem = draws.problem(case)
    net, u = problem.network, case.vector("u", len(problem.nu_0))
    best, rho = minimizer(problem), problem.competitor(u)
    least, bound = problem.free_energy(best), net.tikhonov(problem.lam, problem.f, u)
    gap = problem.residual(rho) - problem.residual(best)
    yield least <= bound
    yield least + problem.beta * rho.divergence(best) + net.inputs.inner(gap, gap) / 2 == bound


def minimum_is_below_Q(case: Case) -> Relations:
    problem = draws.problem(case)
    bound = problem.lam * _Q(problem) / 2
    best = problem.network.ridgelet(problem.lam, problem.f)
    other = best + case.vector("change", len(best))
    yield problem.free_energy(problem.competitor(best)) == bound
    yield problem.free_energy(problem.competitor(other)) >= bound
    yield problem.free_energy(minimizer(problem)) <= bound


def minimum_is_below_the_representer(case: Case) -> Relations:
    problem, u = draws.representable_problem(case)
    bound = problem.lam * _Q(problem) / 2
    yield problem.free_energy(minimizer(problem)) <= bound
    yield bound <= problem.lam * problem.network.hidden.inner(u, u) / 2


def three_bounds(case: Case) -> Relations:
    problem = draws.problem(case)
    rho, Q, lam, kappa = minimizer(problem), _Q(problem), problem.lam, problem.kappa
    amplitude, risk = rho.mean_amplitude**2 @ rho.hidden_marginal, problem.risk(rho)
    entropy = relative_entropy(rho.hidden_marginal, problem.nu_0)
    total = amplitude + 2 * entropy / kappa + 2 * risk / lam
    yield total <= Q
    yield total == 2 * problem.free_energy(rho) / lam
    yield risk <= lam * Q / 2
    yield entropy <= kappa * Q / 2
    yield entropy <= kappa * Q / 4
    yield amplitude <= Q


def _along_converging_kernels(case: Case) -> tuple[Problem, Array, Relation]:
    """Problem L of a sequence, a number that tends to the limit's Q, and the convergence.

    The law nu_L puts mass 1/L on a stray hidden point. The limit has the opposite features.
    The error term uses 1/L: the measured distance would grow to cover a wrong limit.
    """
    net = network(case, 3)
    f = draws.target(case, net)
    share = case.real("1/L", 0, Fraction(1, 2), "(]")
    features = concatenate([net.features, case.matrix("stray feature", 1, len(f), -1, 1)])
    nu = concatenate([(1 - share) * net.hidden.weights, share])
    member = Network(features, net.inputs, Space(nu))
    problem = draws.weak_decay_problem(case, member, f)
    limit = replace(net, features=-net.features)
    distance = opnorm(member.kernel_operator - limit.kernel_operator, net.inputs)
    Q = limit.quadratic_form(problem.lam, f) + share * net.inputs.inner(f, f) / problem.lam**2
    return problem, Q, (distance <= share).named("the kernels converge")


def energy_along_converging_kernels(case: Case) -> Relations:
    problem, Q, convergence = _along_converging_kernels(case)
    yield convergence
    yield problem.free_energy(minimizer(problem)) <= problem.lam * Q / 2


def entropy_along_converging_kernels(case: Case) -> Relations:
    """The bound is slack. With the term that 759 adds to the divergence, it is sharp."""
    problem, Q, _ = _along_converging_kernels(case)
    rho, bound = minimizer(problem), problem.kappa * Q / 2
    entropy = relative_entropy(rho.hidden_marginal, problem.nu_0)
    yield entropy <= bound
    yield entropy + problem.kappa * (rho.mean_amplitude**2 @ rho.hidden_marginal) / 2 <= bound


def amplitude_along_converging_kernels(case: Case) -> Relation:
    problem, Q, _ = _along_converging_kernels(case)
    rho = minimizer(problem)
    return rho.mean_amplitude**2 @ rho.hidden_marginal <= Q


@on_the_grid
def log_normalizer_identity(case: Case) -> Relations:
    problem, rho = solved(case)
    nu, m = rho.hidden_marginal, rho.mean_amplitude
    log_q = log_normalizer(problem, m)
    yield exp(log_q) >= 1
    yield log_q == problem.kappa * (m**2 @ nu) / 2 - relative_entropy(nu, problem.nu_0)


def normalizer_bounds(case: Case) -> Relations:
    problem = draws.problem(case)
    rho = minimizer(problem)
    q = exp(log_normalizer(problem, rho.mean_amplitude))
    middle = exp(problem.kappa * (rho.mean_amplitude**2 @ rho.hidden_marginal) / 2)
    yield q >= 1
    yield q <= middle
    yield middle <= exp(problem.kappa * _Q(problem) / 2)


def pinsker(case: Case) -> Relation:
    n = case.size("points", 2)
    mu, nu = case.weights("mu", n, zeros=True), case.weights("nu", n)
    return variation_norm(mu - nu) <= sqrt(2 * relative_entropy(mu, nu))


def hidden_marginal_in_variation(case: Case) -> Relations:
    problem = draws.problem(case)
    rho, nu_0 = minimizer(problem), problem.nu_0
    distance = variation_norm(rho.hidden_marginal - nu_0)
    w = hidden_density(problem, rho.mean_amplitude)
    yield distance == problem.network.hidden.integral(abs(w - 1))
    yield distance == 2 * maximum(rho.hidden_marginal - nu_0, 0).sum()
    yield distance**2 <= 2 * relative_entropy(rho.hidden_marginal, nu_0)
