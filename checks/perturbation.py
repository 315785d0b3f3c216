"""Checks of blueprint/29-perturbation.yaml."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np
import sympy
from flint import fmpq
from hypothesis import strategies as st

from checks.draws.cutoffs import cutoff, polynomial
from checks.draws.networks import network, ranked_network, second_network
from checks.draws.polynomials import point
from checks.models import spectra
from checks.models.features import tanh_features
from checks.models.operators import DiagonalNetwork, Network, min_max_values, resolvent
from checks.numerics.legendre import Floats, at_two_resolutions, basis, coefficients, panels
from checks.numerics.piecewise import exact
from checks.numerics.sequences import geometric_ratio, untruncated
from harness import (
    Array,
    Case,
    Relation,
    Relations,
    Space,
    concatenate,
    costly,
    cumsum,
    defined,
    diag,
    equal,
    eye,
    ones,
    opnorm,
    sqrt,
    tends_to,
)


def _skew(case: Case, name: str, n: int) -> Array:
    half = case.matrix(f"{name} skew part", n, n)
    return half - half.T


def _distance(first: Network, second: Network) -> Array:
    return opnorm(first.kernel_operator - second.kernel_operator, first.inputs)


def min_max_is_the_best_subspace(case: Case) -> Relations:
    """A random subspace has a unit vector that does no better. The leading one does as well."""
    n = case.size("n", 1, 4)
    k = case.integer(f"k of {n}", 0, n - 1)
    values = case.real("top") - cumsum(case.vector("gaps", n, 0))
    axes, trial = case.orthogonal("axes", n), case.orthogonal("subspace", n)[:, : k + 1]
    A = axes * values @ axes.T + _skew(case, "A", n)
    mu, g = min_max_values(A), axes[:, : k + 1] @ case.vector("g", k + 1)
    yield min_max_values(trial.T @ A @ trial)[k] <= mu[k]
    yield g @ A @ g >= mu[k] * (g @ g)
    yield diag(axes.T @ A @ axes) == mu


def weyl(case: Case) -> Relations:
    n = case.size("n", 1, 4)
    A, B, shift = case.matrix("A", n, n), case.matrix("B", n, n), case.real("shift")
    yield abs(min_max_values(A) - min_max_values(B)) <= opnorm(A - B)
    yield (min_max_values(A + shift * eye(n)) == min_max_values(A) + shift).named("sharp")


def kernel_integral_form(case: Case) -> Relations:
    net = network(case)
    g = case.vector("g", len(net.inputs.weights))
    yield net.synthesis @ (net.analysis @ g) == net.inputs.inner(net.kernel, g)
    yield abs(net.kernel) <= 1


def kernel_bounds_operator(case: Case) -> Relations:
    first = network(case)
    second = second_network(case, first)
    yield _distance(first, second) <= abs(first.kernel - second.kernel).max()
    flat, other = (
        Network(net.features[:, :1] * ones(len(net.inputs.weights)), net.inputs, net.hidden)
        for net in (first, second)
    )
    yield (_distance(flat, other) == abs(flat.kernel - other.kernel).max()).named("sharp")


def scalar_kernel_is_an_instance(case: Case) -> Relation:
    """The kernel of a table for m = 1 against the inline integrand of K^(L)."""
    z, x, nu = case.matrix("z", 2, 2), case.vector("x", 2, -1, 1), case.weights("nu", 2)
    net = Network(tanh_features(z, x[:, None]), Space(case.weights("P_X", 2)), Space(nu))
    return net.kernel[0, 1] == defined("g_w")(z[:, 0], z[:, 1], x[0], x[1]) @ nu


def operator_gap_bounds_kernel(case: Case) -> Relation:
    at, x = cutoff(case), np.array([float(point(case, "x")), float(point(case, "x'"))])
    finite = at_two_resolutions(lambda n: spectra.finite_kernel(at.alpha, at.L, x, n)[0, 1])
    limit = at_two_resolutions(lambda _: spectra.limit_kernel(at.alpha, x[0], x[1]))
    return abs(finite - limit) <= at.gap


def null_inputs_do_not_count(case: Case) -> Relations:
    n = case.size("inputs of positive mass", 1, 3)
    inputs = Space(concatenate([case.weights("P_X", n), 0]))
    first = Network(case.matrix("features", 2, n + 1, -1, 1), inputs, Space(case.weights("nu", 2)))
    second = second_network(case, first)
    eps = abs(first.kernel - second.kernel)[:n, :n].max()
    gap, g = first.kernel_operator - second.kernel_operator, case.vector("g", n + 1)
    yield inputs.norm(gap @ g) <= eps * inputs.norm(g)
    yield opnorm(gap[:n, :n], Space(inputs.weights[:n])) <= eps


def two_contractions(case: Case) -> Relations:
    K, lam = case.psd("K", case.size("n", 1, 4)), case.positive("lam")
    yield opnorm(lam * resolvent(K, lam)) <= 1
    yield opnorm(K @ resolvent(K, lam)) == opnorm(K) / (opnorm(K) + lam)
    yield opnorm(K @ resolvent(K, lam)) <= 1


def resolvent_vanishes_on_the_range(case: Case) -> Relation:
    net = ranked_network(case)[0]
    K = net.kernel_operator
    x = K @ case.vector("w", len(K), -1, 1)
    return tends_to(lambda lam: lam * resolvent(K, lam) @ x, 0, rate=1)


def resolvent_vanishes_on_the_closure(case: Case) -> Relation:
    """The target is in the range of K only for s > 1. The squared norm is of order lam**(1 + s)."""
    q, s = geometric_ratio(case), case.choice("s", [Fraction(k, 4) for k in (-3, -2, 0, 2)])

    def size(net: DiagonalNetwork, lam: Array, x: Array) -> Array:
        return net.law.integral((lam * net.resolve(lam, x)) ** 2)

    return tends_to(lambda lam: untruncated(size, q, s, lam), 0, rate=1 + s)


def resolvent_identity(case: Case) -> Relation:
    """The defect of the identity is a combination of the defects of the two hypotheses."""
    A1, A2, R1, R2 = sympy.symbols("A1 A2 R1 R2", commutative=False)
    lam = sympy.Symbol("lam", real=True)
    left_defect, right_defect = R1 * (A1 + lam) - 1, (A2 + lam) * R2 - 1
    return equal(R1 - R2 - R1 * (A2 - A1) * R2, left_defect * R2 - R1 * right_defect)


def _accretive_pair(case: Case) -> tuple[Array, Array, Array, Array]:
    """lam, |A_1 - A_2|, and two resolvents of norm at most 1/lam that need not be symmetric."""
    n, lam = case.size("n", 1, 3), case.positive("lam")
    A1, A2 = (case.psd(name, n) + _skew(case, name, n) for name in ("A1", "A2"))
    return lam, opnorm(A1 - A2), resolvent(A1, lam), resolvent(A2, lam)


def resolvent_is_lipschitz(case: Case) -> Relations:
    lam, distance, R1, R2 = _accretive_pair(case)
    product = opnorm(R1) * distance * opnorm(R2)
    yield opnorm(R1 - R2) <= product
    yield product <= distance / lam**2


def form_is_lipschitz(case: Case) -> Relation:
    lam, distance, R1, R2 = _accretive_pair(case)
    f = case.vector("f", len(R1))
    return abs(f @ R1 @ f - f @ R2 @ f) <= distance * (f @ f) / lam**2


def quadratic_form_is_lipschitz(case: Case) -> Relation:
    first, lam = network(case), case.positive("lam")
    second, f = second_network(case, first), case.vector("f", len(first.inputs.weights))
    gap = first.quadratic_form(lam, f) - second.quadratic_form(lam, f)
    return abs(gap) <= _distance(first, second) * first.inputs.inner(f, f) / lam**2


def transform_is_lipschitz(case: Case) -> Relation:
    first, lam = network(case), case.positive("lam")
    k, n = first.features.shape
    second, f = first.with_hidden_law(case.weights("other nu", k, zeros=True)), case.vector("f", n)
    gap = first.ridgelet(lam, f) - second.ridgelet(lam, f)
    return abs(gap) <= _distance(first, second) * first.inputs.norm(f) / lam**2


def _near_the_limit(
    case: Case, limit_feature: Callable[[float, float, Floats], Floats]
) -> Relation:
    """The transform at finite L against the limit one, taken with this feature."""
    at, f = cutoff(case), polynomial(case, "f")
    lam = fmpq(2) ** case.draw("log2 lambda", st.integers(-2, 10))  # sharper as lambda grows
    w, t = 2.0 ** case.draw("log2 w", st.integers(-3, 2)), float(point(case, "b/w", 2))

    def gap(modes: int) -> float:
        x, lengths = panels([-1, np.clip(t, -1, 1), 1], modes)
        finite, limit = (
            basis(x, modes) @ spectra.resolve(operator, float(lam), coefficients(f, modes))
            for operator in (
                spectra.finite_operator(at.alpha, at.L, modes),
                spectra.limit_operator(at.alpha, modes),
            )
        )
        difference = spectra.feature(w, w * t, x) * finite - limit_feature(w, w * t, x) * limit
        return float(difference @ lengths / 2)

    return abs(at_two_resolutions(gap)) <= at.gap * sqrt(exact(f.mean_square())) / exact(lam) ** 2


@costly(cases=20)
def transform_nears_that_of_the_limit_kernel(case: Case) -> Relation:
    return _near_the_limit(case, spectra.feature)


def transform_nears_that_of_the_sign_network(case: Case) -> Relation:
    return _near_the_limit(case, lambda w, b, x: np.sign(w * x - b))


def quadratic_form_is_continuous(case: Case) -> Relations:
    """The hidden law moves along a segment, from one feature table to another."""
    limit, lam = network(case, 3), case.real("lam", Fraction(1, 10), 10)
    start, f = second_network(case, limit, 3), case.vector("f", len(limit.inputs.weights), -1, 1)
    table = concatenate([start.features, limit.features])

    def mixture(t: Fraction) -> Network:
        nu = concatenate([t * start.hidden.weights, (1 - t) * limit.hidden.weights])
        return Network(table, limit.inputs, Space(nu))

    yield tends_to(lambda t: _distance(mixture(t), limit), 0, rate=1)
    yield tends_to(
        lambda t: mixture(t).quadratic_form(lam, f), limit.quadratic_form(lam, f), rate=1
    )
