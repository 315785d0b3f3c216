"""Checks of blueprint/01-features.yaml."""

from fractions import Fraction

import numpy as np

from checks.draws.networks import tanh_points
from checks.draws.problems import sites
from checks.models.features import tanh_features, tanh_gradients, tanh_hessians
from checks.models.operators import Network
from harness import (
    Array,
    Case,
    Relation,
    Relations,
    Space,
    array,
    concatenate,
    defined,
    diverges,
    exp,
    log,
    norm,
    opnorm,
    sqrt,
    tends_to,
)


def _at(z: Array, x: Array) -> Array:
    return tanh_features(z[None], x[None])[0, 0]


def _input(case: Case) -> Array:
    return case.vector("x", case.size("m", 1, 3), -3, 3)


def _radius(case: Case, x: Array) -> Array:
    return norm(x) + case.real("R_X - |x|", 0)


def _with_argument(w: Array, x: Array, argument: Array | int) -> Array:
    """The hidden point where w.x - b has this value."""
    return concatenate([w, w @ x - argument])


def tanh_is_bounded(case: Case) -> Relations:
    z, x = tanh_points(case)
    yield abs(tanh_features(case.positive("scale") * z, x)) <= 1
    yield tends_to(lambda b: _at(concatenate([z[0, :-1], -b]), x[0]), 1, rate=-1, along=[32, 256])


def lipschitz_constant_is_sharp(case: Case) -> Relation:
    x = _input(case)
    z, h = _with_argument(case.vector("w", len(x), -1, 1), x, 0), concatenate([x, -1])
    return tends_to(lambda t: _at(z + t * h, x) / norm(t * h), sqrt(x @ x + 1), rate=2)


def product_metric_needs_more(case: Case) -> Relations:
    """In the metric max(|w|, |b|) the best constant is R_X + 1."""
    x = _input(case)
    z, h = (case.vector(name, len(x) + 1) for name in ("z", "z' - z"))
    distance = concatenate([norm(h[:-1]), abs(h[-1])]).max()
    yield abs(_at(z + h, x) - _at(z, x)) <= (norm(x) + 1) * distance
    case.assume("x != 0", x @ x > 0)
    yield tends_to(lambda t: _at(t * concatenate([x / norm(x), -1]), x) / t, norm(x) + 1, rate=2)


def unrestricted_is_not_lipschitz(case: Case) -> Relation:
    e = _input(case)
    case.assume("x != 0", e @ e > 0)

    def quotient(radius: int) -> Array:
        z = concatenate([e / (radius * (e @ e)), 0])
        return (_at(z, radius * e) - _at(0 * z, radius * e)) / norm(z)

    return diverges(quotient, rate=1)


def reparametrization_pushes_the_law(case: Case) -> Relation:
    e = sites(case, 3)
    features, u = case.matrix("features", 3, 2, -1, 1), case.vector("u", 3)
    inputs, nu = Space(case.weights("P_X", 2)), case.weights("nu'", len(e))
    pushed = array(np.equal.outer(range(3), e)) @ nu
    reparametrized = Network(features[e], inputs, Space(nu))
    return reparametrized.synthesis @ u[e] == Network(features, inputs, Space(pushed)).synthesis @ u


def tanh_through_exponentials(case: Case) -> Relations:
    z, x = tanh_points(case)
    rising = exp(2 * z[:, None, :-1] * x).prod(-1)
    falling = exp(2 * z[:, -1:])
    yield tanh_features(z, x) == (rising - falling) / (rising + falling)
    yield tanh_features(-z, x) == -tanh_features(z, x)


def euclidean_feature_is_a_ridge(case: Case) -> Relations:
    """In R^(m+1) the feature depends only on the component of z along (x, -1)."""
    x = _input(case)
    w, b = case.vector("w", len(x), -3, 3), case.real("b", -3, 3)
    z, normal = concatenate([w, b]), concatenate([x, -1])
    yield _at(z, x) == _at((z @ normal) / (normal @ normal) * normal, x)
    turn = case.orthogonal("rotation", len(x))
    yield _at(concatenate([turn @ w, b]), turn @ x) == _at(z, x)


def derivatives_fit_taylor(case: Case) -> Relations:
    """The remainders use |tanh''| <= c_2 and |tanh'''| <= 2."""
    z, x = tanh_points(case, 2)
    h = case.vector("h", z.shape[1], -1, 1) * case.real("step", 0, 1)
    gradients, shift = tanh_gradients(z, x), x @ h[:-1] - h[-1]
    change = tanh_features(z + h, x) - tanh_features(z, x)
    yield abs(change - gradients @ h) <= defined("c_tanh")() * shift**2 / 2
    turn = tanh_gradients(z + h, x) - gradients
    yield norm(turn - tanh_hessians(z, x) @ h, -1) <= shift**2 * sqrt((x * x).sum(-1) + 1)


def derivatives_are_bounded(case: Case) -> Relations:
    x = _input(case)
    z, reach = case.vector("z", len(x) + 1), _radius(case, x) ** 2 + 1
    yield norm(tanh_gradients(z[None], x[None])) <= sqrt(reach)
    yield opnorm(tanh_hessians(z[None], x[None])[0, 0]) <= defined("c_tanh")() * reach


def derivative_bounds_are_attained(case: Case) -> Relations:
    x = _input(case)
    w = case.vector("w", len(x), -3, 3)
    steepest = _with_argument(w, x, 0)[None]
    most_bent = _with_argument(w, x, log(2 + sqrt(3)) * Fraction(1, 2))[None]
    yield norm(tanh_gradients(steepest, x[None])) == sqrt(x @ x + 1)
    yield opnorm(tanh_hessians(most_bent, x[None])[0, 0]) == defined("c_tanh")() * (x @ x + 1)
