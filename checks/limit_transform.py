"""The ridgelet transform of the limit kernel, and its limits in lambda, in L and along rays."""

import numpy as np
from flint import fmpq
from hypothesis import strategies as st

from checks.draws.cutoffs import Cutoff, boundary_polynomial, cutoff, polynomial, regularization
from checks.draws.polynomials import (
    continuous,
    piecewise,
    point,
    sign_network,
    twice_differentiable,
    with_boundary_conditions,
)
from checks.models.sign_network import SignNetwork, end_mean, sign_analysis
from checks.models.spectra import (
    analysis,
    analysis_table,
    finite_kernel,
    hidden_law,
    limit_operator,
    resolve,
)
from checks.numerics.legendre import FINE, at_two_resolutions, coefficients, panels, values
from checks.numerics.piecewise import Piecewise, distance, exact
from checks.numerics.tanh_rule import hidden_nodes
from harness import Array, Case, Relation, Relations, array, costly, integral, log, sqrt, tanh

# The uniform norm is taken over the hidden nodes of this box.
BOX = 4


def _tends_to_analysis(network: SignNetwork, lam: fmpq, f: Piecewise, g: Piecewise) -> Relations:
    """Two bounds by Cauchy-Schwarz, for g in H^1: one free of z, and one of order lambda."""

    def deviation(modes: int) -> float:
        solved = resolve(
            limit_operator(float(network.alpha), modes), float(lam), coefficients(f, modes)
        )
        return float(abs(analysis_table(BOX, modes) @ (solved - coefficients(g, modes))).max())

    squared = at_two_resolutions(deviation) ** 2
    # By 706, this bounds the squared norm in H_inf of each feature in the box.
    steepest = network.ell * 2 * BOX / 3 + 1 + network.alpha
    yield squared <= exact(lam * network.norm_squared(g))
    yield squared <= exact(lam**2 * steepest * network.norm_squared(g))


def _analysis(r: Piecewise, w: fmpq, b: fmpq) -> Array:
    return at_two_resolutions(lambda modes: analysis(r, float(w), float(b), modes))


def _ray(case: Case, r: Piecewise, t: fmpq) -> tuple[Array, int, Array]:
    """(S* r)(w, wt), the sign of w, and how far Cauchy-Schwarz lets tanh be from the sign."""
    steepness = fmpq(2) ** case.draw("log2 |w|", st.integers(0, 24))
    side = case.draw("sign of w", st.sampled_from([1, -1]))
    slack = sqrt(exact(r.mean_square()) * (2 * log(array(2)) - 1) / exact(steepness))
    return _analysis(r, side * steepness, side * steepness * t), side, slack


@costly(cases=20)
def transform_inverts(case: Case) -> Relation:
    """The transform of (K + lambda) g is S* g."""
    network, lam, g = sign_network(case), regularization(case), polynomial(case, "g")
    f, share = network.kernel_operator(g) + g * lam, case.draw("node", st.integers(0, 99)) / 100
    w, b, _ = hidden_nodes(BOX, FINE)
    node = int(share * len(w))

    def transform(modes: int) -> float:
        solved = resolve(
            limit_operator(float(network.alpha), modes), float(lam), coefficients(f, modes)
        )
        return float(analysis_table(BOX, FINE)[node, :modes] @ solved)

    return at_two_resolutions(transform) == at_two_resolutions(
        lambda n: analysis(g, w[node], b[node], n)
    )


@costly(cases=20)
def converges_uniformly(case: Case) -> Relations:
    network, lam, g = sign_network(case), regularization(case, 14), polynomial(case, "g")
    yield from _tends_to_analysis(network, lam, network.kernel_operator(g), g)


def _second_derivative_formula(case: Case, network: SignNetwork, f: Piecewise) -> Relation:
    """The integral is taken by parts, so that f'' enters on one side only."""
    w, b = abs(point(case, "w", 2)) + fmpq(1, 8), point(case, "b", 2)
    slope, alpha = f.derivative(), exact(network.alpha)
    powers = list(enumerate(slope.pieces[0].coeffs()))

    def inner(x: Array) -> Array:
        return (1 - tanh(exact(w) * x - exact(b)) ** 2) * sum(exact(c) * x**k for k, c in powers)

    ends = tanh(exact(w - b)) * exact(slope(1)) + tanh(exact(w + b)) * exact(slope(-1))
    by_parts = ends - exact(w) * integral(inner, -1, 0, 1)
    return (
        _analysis(slope.derivative() * -network.ell, w, b) == -(1 + alpha) / (2 * alpha) * by_parts
    )


@costly(cases=20)
def formula_for_any_target(case: Case) -> Relation:
    return _second_derivative_formula(case, sign_network(case), polynomial(case, "f"))


def kernel_inverts_without_conditions(case: Case) -> Relation:
    network, f, x = sign_network(case), polynomial(case, "f"), point(case, "x")
    return exact(network.kernel_operator(f.derivative().derivative() * -network.ell)(x)) == exact(
        f(x)
    )


def kernel_inverts(case: Case) -> Relation:
    network, x = sign_network(case), point(case, "x")
    f, g = boundary_polynomial(case, network)
    return exact((network.kernel(x) * g).mean()) == exact(f(x))


@costly(cases=20)
def limit_on_H2(case: Case) -> Relations:
    network, lam = sign_network(case), regularization(case, 14)
    f, g = boundary_polynomial(case, network)
    yield distance(network.kernel_operator(g), f) == 0
    yield from _tends_to_analysis(network, lam, f, g)
    yield _second_derivative_formula(case, network, f)


@costly(cases=20)
def reconstruction_error(case: Case) -> Relations:
    at, g = cutoff(case), polynomial(case, "g")
    f = at.network.kernel_operator(g)

    def error(at: Cutoff) -> Array:
        def compute(modes: int) -> float:
            table = analysis_table(at.L, modes)
            weighted = hidden_law(at.alpha, at.L, modes) * (table @ coefficients(g, modes))
            return float(np.linalg.norm(weighted @ table - coefficients(f, modes)))

        return at.resolved(compute)

    yield error(at) <= at.gap * sqrt(exact(g.mean_square()))
    yield at.gap <= at.rate
    yield error(at.far) <= at.far.rate * sqrt(exact(g.mean_square()))


def _squared_transform(at: Cutoff, g: Piecewise) -> Array:
    """The squared norm of S* g under nu_0^(L)."""
    return at.resolved(
        lambda n: (
            hidden_law(at.alpha, at.L, n) @ (analysis_table(at.L, n) @ coefficients(g, n)) ** 2
        )
    )


@costly(cases=15)
def analysis_norm(case: Case) -> Relation:
    at, g = cutoff(case, 4), polynomial(case, "g")

    def double_integral(modes: int) -> float:
        x, lengths = panels([-1, 1], modes)
        weighted = values(g, x) * lengths / 2
        return float(weighted @ finite_kernel(at.alpha, at.L, x, modes) @ weighted)

    return _squared_transform(at, g) == at_two_resolutions(double_integral)


@costly(cases=20)
def norm_approaches_pairing(case: Case) -> Relations:
    at, g = cutoff(case), polynomial(case, "g")
    pairing, size = exact((at.network.kernel_operator(g) * g).mean()), exact(g.mean_square())
    yield abs(_squared_transform(at, g) - pairing) <= at.gap * size
    yield abs(_squared_transform(at.far, g) - pairing) <= at.far.rate * size


def _boundary_target(case: Case) -> tuple[SignNetwork, Piecewise, Piecewise]:
    network = sign_network(case)
    f = with_boundary_conditions(network, twice_differentiable(case, "f"))
    return network, f, f.derivative().derivative() * -network.ell


def pairing_is_norm(case: Case) -> Relations:
    network, f, g = _boundary_target(case)
    pairing = exact((f * g).mean())
    yield pairing == exact((network.kernel_operator(g) * g).mean())
    yield pairing == exact(network.analysis(g).mean_square())
    yield pairing == exact(network.norm_squared(f))


@costly(cases=40)
def ray_limit(case: Case) -> Relation:
    r, t = piecewise(case, "r"), point(case, "t", 2)
    value, side, slack = _ray(case, r, t)
    return abs(value - side * exact(sign_analysis(r, t))) <= slack


@costly(cases=40)
def transform_ray_limit(case: Case) -> Relation:
    network, g = sign_network(case), continuous(case, "g")
    t = point(case, "t", 2 * network.ell)
    value, side, slack = _ray(case, g, t)
    return abs(value - side * exact(network.representer(network.kernel_operator(g))(t))) <= slack


def sign_analysis_values(case: Case) -> Relations:
    network, f, g = _boundary_target(case)
    alpha, t, beyond = exact(network.alpha), point(case, "t"), 1 + abs(point(case, "gap", 3))
    yield exact(sign_analysis(g, t)) == (1 + alpha) / alpha * exact(f.derivative()(t))
    yield exact(sign_analysis(g, beyond)) == -(1 + alpha) * exact(end_mean(f))
    yield exact(sign_analysis(g, -beyond)) == (1 + alpha) * exact(end_mean(f))


@costly(cases=40)
def explicit_ray_limits(case: Case) -> Relations:
    network, f, g = _boundary_target(case)
    alpha, t, beyond = exact(network.alpha), point(case, "t"), 1 + abs(point(case, "gap", 3))
    value, side, slack = _ray(case, g, t)
    yield abs(value - side * (1 + alpha) / alpha * exact(f.derivative()(t))) <= slack
    for end in (1, -1):
        value, side, slack = _ray(case, g, end * beyond)
        yield abs(value + side * end * (1 + alpha) * exact(end_mean(f))) <= slack
