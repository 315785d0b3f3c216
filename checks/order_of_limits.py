"""First L to infinity, then lambda to 0. Each limit is checked through a bound that vanishes."""

import numpy as np
from flint import fmpq
from hypothesis import strategies as st

from checks.draws.cutoffs import (
    FAR,
    boundary_polynomial,
    cutoff,
    far_cutoff,
    kernel_rate,
    polynomial,
    regularization,
)
from checks.draws.polynomials import continuous, point, sign_network
from checks.draws.problems import weak_decay_problem
from checks.models.free_energy import Problem
from checks.models.measures import relative_entropy
from checks.models.minimizer import minimizer
from checks.models.operators import resolvent
from checks.models.sign_network import SignNetwork
from checks.models.spectra import (
    finite_kernel,
    finite_operator,
    limit_kernel,
    limit_operator,
    quadratic_form,
)
from checks.numerics.legendre import at_two_resolutions, coefficients
from checks.numerics.piecewise import Piecewise, exact
from checks.numerics.tanh_rule import lumped_network
from harness import Array, Case, Relation, Relations, costly, defined


def _limit_form(network: SignNetwork, lam: fmpq, f: Piecewise) -> Array:
    alpha = float(network.alpha)
    return at_two_resolutions(
        lambda n: quadratic_form(limit_operator(alpha, n), float(lam), coefficients(f, n))
    )


@costly(cases=20)
def operator_rate(case: Case) -> Relations:
    """The largest value on a grid stands for the supremum; 677 bounds every value."""
    at, x = cutoff(case), np.linspace(-1, 1, 9)
    largest = at_two_resolutions(
        lambda n: abs(
            finite_kernel(at.alpha, at.L, x, n) - limit_kernel(at.alpha, x[:, None], x)
        ).max()
    )
    yield at.gap <= largest
    yield largest <= at.rate
    yield at.far.gap <= at.far.rate


@costly(cases=12)
def kernel_is_the_defined_one(case: Case) -> Relations:
    alpha, L = case.real("alpha", 0, 1, "()"), case.choice("L", [2, 4, 8])
    x = case.vector("x", 2, -1, 1)
    pair = x.numpy()
    finite = at_two_resolutions(lambda n: finite_kernel(float(alpha), L, pair, n)[0, 1])
    limit = at_two_resolutions(lambda _: limit_kernel(float(alpha), pair[0], pair[1]))
    yield finite == defined("K_L")(alpha, L, x[0], x[1])
    yield limit == defined("K_inf")(alpha, x[0], x[1])


@costly(cases=15)
def gap_vanishes(case: Case) -> Relation:
    at = far_cutoff(case)
    return at.gap <= at.rate


@costly(cases=20)
def form_converges(case: Case) -> Relation:
    at, lam, f = far_cutoff(case), regularization(case, 4), polynomial(case, "f")
    finite = at.resolved(
        lambda n: quadratic_form(finite_operator(at.alpha, at.L, n), float(lam), coefficients(f, n))
    )
    bound = at.rate * exact(f.mean_square()) / exact(lam) ** 2
    return abs(finite - _limit_form(at.network, lam, f)) <= bound


@costly(cases=30)
def form_tends_to_norm(case: Case) -> Relations:
    """For f = K g, which are dense in H^1, the gap is lambda <g, K (K + lambda)^-1 g>."""
    network, lam = sign_network(case), regularization(case, 14)
    f, g = boundary_polynomial(case, network)
    gap = exact(network.norm_squared(f)) - _limit_form(network, lam, f)
    yield gap >= 0
    yield gap <= exact(lam) * exact(g.mean_square())


def form_diverges_at_a_jump(case: Case) -> Relation:
    """Q(f) >= <f, h>^2 / <(K + lambda) h, h> for any h; a dipole of width sqrt(lambda) is taken."""
    network, at, jump = sign_network(case), point(case, "x", fmpq(9, 10)), point(case, "jump", 4)
    case.assume("f jumps", jump != 0)
    f = continuous(case, "f") + Piecewise.of([-1, at, 1], [0, jump])
    width = fmpq(1, 2) ** case.draw("-log2 sqrt(lambda)", st.integers(12, 60))
    h = Piecewise.of([-1, at - width, at, at + width, 1], [0, -1, 1, 0])
    energy = network.analysis(h).mean_square() + width**2 * h.mean_square()
    return exact((f * h).mean()) ** 2 / exact(energy) >= exact(jump) ** 2 / (6 * exact(width))


@costly(cases=30)
def form_below_norm(case: Case) -> Relations:
    network, lam, f = sign_network(case), regularization(case), continuous(case, "f")
    form = _limit_form(network, lam, f)
    yield _limit_form(network, 2 * lam, f) <= form
    yield form <= exact(network.norm_squared(f))


def _far_problem(case: Case) -> tuple[Problem, Array, Array, Array]:
    """For f = a + b x: the problem, Q of the limit, the squared norm, and what L may add to Q."""
    alpha, a, b = case.real("alpha", 0, 1, "()"), case.real("a", -2, 2), case.real("b", -2, 2)
    network, x = lumped_network(alpha, FAR)
    f, inputs = a + b * x, network.inputs
    problem = weak_decay_problem(case, network, f)
    limit = defined("K_inf")(alpha, x[:, None], x) * inputs.weights
    Q = inputs.inner(f, resolvent(limit, problem.lam) @ f)
    norm = b**2 * (1 + alpha) / alpha + (1 + alpha) * a**2
    return problem, Q, norm, kernel_rate(alpha, FAR) * inputs.inner(f, f) / problem.lam**2


def free_energy_bound(case: Case) -> Relations:
    problem, Q, norm, excess = _far_problem(case)
    yield problem.free_energy(minimizer(problem)) <= problem.lam / 2 * (Q + excess)
    yield norm >= Q


def hidden_marginal_bound(case: Case) -> Relations:
    """The bound is slack. With the term that 759 adds to the divergence, it is sharp."""
    problem, _, norm, excess = _far_problem(case)
    rho, bound = minimizer(problem), problem.kappa / 2 * (norm + excess)
    divergence = relative_entropy(rho.hidden_marginal, problem.nu_0)
    yield divergence <= bound
    yield divergence + problem.kappa / 2 * (rho.hidden_marginal @ rho.mean_amplitude**2) <= bound


def amplitude_bound(case: Case) -> Relation:
    problem, _, norm, excess = _far_problem(case)
    rho = minimizer(problem)
    return rho.hidden_marginal @ rho.mean_amplitude**2 <= norm + excess
