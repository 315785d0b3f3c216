"""First L to infinity, then lambda to 0. Each limit is checked through a bound that vanishes."""

import numpy as np
from flint import fmpq
from hypothesis import strategies as st

from checks.draws.cutoffs import Cutoff, boundary_polynomial, cutoff, polynomial, regularization
from checks.draws.polynomials import continuous, point, sign_network
from checks.models.free_energy import Problem
from checks.models.measures import relative_entropy
from checks.models.minimizer import minimizer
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
from checks.numerics.small_network import small_network
from harness import Array, Case, Relation, Relations, costly, defined, opnorm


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


@costly(cases=12)
def kernel_is_the_defined_one(case: Case) -> Relations:
    alpha, L = case.real("alpha", 0, 1, "()"), case.choice("L", [2, 4, 8])
    x = case.vector("x", 2, -1, 1)
    pair = x.numpy()
    finite = at_two_resolutions(lambda n: finite_kernel(float(alpha), L, pair, n)[0, 1])
    limit = at_two_resolutions(lambda _: limit_kernel(float(alpha), pair[0], pair[1]))
    yield finite == defined("K_L")(alpha, L, x[0], x[1])
    yield limit == defined("K_inf")(alpha, x[0], x[1])


@costly(cases=20)
def gap_shrinks(case: Case) -> Relations:
    at = cutoff(case, 4)
    doubled = Cutoff(at.network, 2 * at.L)
    yield doubled.gap < at.gap
    yield doubled.gap <= doubled.rate


@costly(cases=20)
def form_converges(case: Case) -> Relation:
    at, lam, f = cutoff(case), regularization(case, 4), polynomial(case, "f")
    finite = at_two_resolutions(
        lambda n: quadratic_form(finite_operator(at.alpha, at.L, n), float(lam), coefficients(f, n))
    )
    bound = at.gap * exact(f.mean_square()) / exact(lam) ** 2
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


def _minimizer_and_bound(case: Case) -> tuple[Problem, Array]:
    """The problem at one L, and the bound on Q that tends to the squared norm of f = a + b x."""
    alpha, lam = case.real("alpha", 0, 1, "()"), case.real("lambda", 1, 8) / 4
    a, b, beta = case.real("a", -2, 2), case.real("b", -2, 2), case.real("beta", 1, 8) / 4
    network, x = small_network(alpha, case.choice("L", [2, 4]))
    f = a + b * x
    limit = defined("K_inf")(alpha, x[:, None], x) * network.inputs.weights
    gap = opnorm(network.kernel_operator - limit, network.inputs)
    norm = b**2 * (1 + alpha) / alpha + (1 + alpha) * a**2
    return Problem(network, f, lam, beta), norm + gap * network.inputs.inner(f, f) / lam**2


@costly(cases=30)
def free_energy_bound(case: Case) -> Relation:
    problem, bound = _minimizer_and_bound(case)
    return problem.free_energy(minimizer(problem)) <= problem.lam / 2 * bound


@costly(cases=30)
def hidden_marginal_bound(case: Case) -> Relation:
    problem, bound = _minimizer_and_bound(case)
    divergence = relative_entropy(minimizer(problem).hidden_marginal, problem.nu_0)
    return divergence <= problem.kappa / 2 * bound


@costly(cases=30)
def amplitude_bound(case: Case) -> Relation:
    problem, bound = _minimizer_and_bound(case)
    rho = minimizer(problem)
    return rho.hidden_marginal @ rho.mean_amplitude**2 <= bound
