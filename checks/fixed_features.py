"""Regression on fixed features: the operators, the flow and where it ends."""

from fractions import Fraction

import numpy as np

from checks.draws import particles as draws
from checks.draws.networks import ranked_network, tanh_points
from checks.draws.problems import parameter, sites
from checks.models.features import tanh_features
from checks.models.finite_width import (
    fixed_features,
    fixed_velocity,
    ridge_coefficient,
    uniform_law,
)
from checks.models.operators import Network, spectral_power
from checks.numerics.flows import has_derivative
from harness import (
    Array,
    Case,
    Relation,
    Relations,
    Space,
    adjoint,
    array,
    expm,
    eye,
    norm,
    sqrt,
    tends_to,
)


def _repeats(case: Case) -> tuple[list[int], Space]:
    """Indices with repeats and gaps, and their empirical law."""
    points = case.size("points", 1, 4)
    indices = sites(case, points)
    return indices, Space(array(np.bincount(indices, minlength=points)) / len(indices))


def uniform_law_integrates_as_the_empirical_law(case: Case) -> Relation:
    indices, empirical = _repeats(case)
    u, v = (case.vector(name, len(empirical.weights)) for name in "uv")
    return uniform_law(len(indices)).inner(u[indices], v[indices]) == empirical.inner(u, v)


def analysis_is_the_adjoint(case: Case) -> Relations:
    net = draws.fixed_network(case)
    r = case.vector("r", net.features.shape[1])
    image = adjoint(net.synthesis, net.hidden, net.inputs) @ r
    yield image == (net.features * r).mean(-1)
    yield image == net.analysis @ r


def _ranked(case: Case) -> tuple[Network, int, Array]:
    drawn, rank = ranked_network(case)
    return fixed_features(drawn.features), rank, case.vector("y", drawn.features.shape[1], -2, 2)


def pseudo_inverse_solves_the_normal_equation(case: Case) -> Relations:
    net, rank, y = _ranked(case)
    B, u = net.hidden_operator, net.least_representer(y, rank)
    inverse = spectral_power(B, net.hidden, -1, rank)
    yield u == inverse @ (net.analysis @ y)
    yield B @ u == net.analysis @ y
    v = case.vector("v", len(u), -2, 2)
    null = v - inverse @ (B @ v)
    yield (net.synthesis @ null == 0).named("the test vector is in the kernel")
    yield net.hidden.inner(u, null) == 0
    misfit, other = net.synthesis @ u - y, net.synthesis @ v - y
    yield (misfit @ misfit <= other @ other).named("least squares")
    gap = v - null - u
    yield (inverse @ (B @ (v - null) - net.analysis @ y) == gap).named("no other solution")


def flow_descends_the_ridge_objective(case: Case) -> Relation:
    """The objective is quadratic, so a central difference is exact."""
    net, lam = draws.fixed_network(case), case.real("lam", 0, 10)
    M, N = net.features.shape
    y, gamma, h = (case.vector(name, n, -2, 2) for name, n in (("y", N), ("gamma", M), ("h", M)))
    fall = (net.tikhonov(lam, y, gamma - h) - net.tikhonov(lam, y, gamma + h)) / 2
    return net.hidden.inner(fixed_velocity(net, lam, y, gamma), h) == fall


def flow_is_that_of_the_amplitudes(case: Case) -> Relation:
    particles = draws.particles(case)
    net, training = fixed_features(particles.features), particles.training
    return fixed_velocity(net, training.lam, training.y, particles.a) == particles.field[:, 0]


def flow_relaxes_to_the_ridge_coefficient(case: Case) -> Relation:
    net, lam = draws.fixed_network(case), parameter(case, "lam")
    M, N = net.features.shape
    y, start, t = case.vector("y", N, -2, 2), case.vector("gamma_0", M, -2, 2), case.real("t", 0, 1)
    rest, rates = ridge_coefficient(net, lam, y), net.hidden_operator + lam * eye(M)

    def gamma(delay: Fraction | int) -> Array:
        return rest + expm(-(t + delay) * rates) @ (start - rest)

    return has_derivative(gamma, fixed_velocity(net, lam, y, gamma(0)))


def ridge_coefficient_is_the_rest_point(case: Case) -> Relations:
    net, lam = draws.fixed_network(case), case.positive("lam")
    y = case.vector("y", net.features.shape[1])
    gamma = ridge_coefficient(net, lam, y)
    yield gamma == net.ridgelet(lam, y)
    yield fixed_velocity(net, lam, y, gamma) == 0


def ridge_coefficient_tends_to_the_pseudo_inverse(case: Case) -> Relation:
    net, rank, y = _ranked(case)
    limit = net.least_representer(y, rank)
    return tends_to(lambda lam: ridge_coefficient(net, array(lam), y), limit, rate=1)


def empirical_feature_gives_the_operators_of_the_empirical_law(case: Case) -> Relations:
    z, x = tanh_points(case)
    indices = [*range(len(x)), *sites(case, len(x))]
    sampled = fixed_features(tanh_features(z, x[indices]))
    law = Space(array(np.bincount(indices)) / len(indices))
    population = Network(tanh_features(z, x), law, sampled.hidden)
    h = case.vector("h", len(x))
    yield abs(sampled.features) <= 1
    yield sampled.analysis @ h[indices] == population.analysis @ h
    yield sampled.kernel_operator @ h[indices] == (population.kernel_operator @ h)[indices]


def uniform_law_is_a_probability_with_the_empirical_product(case: Case) -> Relations:
    N = case.size("N", 1, 8)
    u, v, law = case.vector("u", N), case.vector("v", N), uniform_law(N)
    yield law.weights.sum() == 1
    yield law.inner(u, v) == u @ v / N


def vectors_keep_their_norm_as_functions(case: Case) -> Relations:
    N = case.size("N", 1, 8)
    u, law = case.vector("u", N), uniform_law(N)
    yield law.norm(u) == norm(u) / sqrt(N)
    yield (N * law.inner(eye(N), u) == u).named("the function determines the vector")
