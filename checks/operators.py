"""Checks of blueprint/02-operators.yaml."""

from fractions import Fraction

from checks.draws.networks import mild_law, network, ranked_network, tanh_points
from checks.models.features import tanh_features
from checks.models.measures import AtomicMeasure, realization
from checks.models.operators import Network, resolvent
from harness import (
    Array,
    Case,
    Relation,
    Relations,
    Space,
    adjoint,
    concatenate,
    eye,
    norm,
    ones,
    opnorm,
    sign,
    solve,
    sqrt,
    stack,
    tends_to,
)


def _constant_feature(net: Network) -> Network:
    return Network(ones(*net.features.shape), net.inputs, net.hidden)


def analysis_is_adjoint_for_every_law(case: Case) -> Relation:
    net = network(case)
    k, n = net.features.shape
    r, u = case.vector("r", n), case.vector("u", k)
    nu = case.weights("other nu", k)
    return (net.analysis @ r * u) @ nu == net.inputs.inner(r, net.with_hidden_law(nu).synthesis @ u)


def synthesis_is_a_realization(case: Case) -> Relation:
    """Of the law that puts the amplitude u(z) above each z."""
    net = network(case)
    u = case.vector("u", len(net.features))
    rho = AtomicMeasure(u[:, None], net.hidden.weights[:, None])
    return net.synthesis @ u == realization(net.features, rho)


def synthesis_is_a_contraction(case: Case) -> Relations:
    net = network(case)
    u = case.vector("u", len(net.features))
    yield abs(net.synthesis @ u) <= net.hidden.integral(abs(u))
    yield net.hidden.integral(abs(u)) <= net.hidden.norm(u)
    yield opnorm(net.synthesis, net.hidden, net.inputs) <= 1
    yield opnorm(_constant_feature(net).synthesis, net.hidden, net.inputs) == 1


def adjoint_is_analysis(case: Case) -> Relation:
    net = network(case)
    return adjoint(net.synthesis, net.hidden, net.inputs) == net.analysis


def kernel_operator_has_a_kernel(case: Case) -> Relations:
    net = network(case)
    g = case.vector("g", len(net.inputs.weights))
    yield net.kernel_operator @ g == net.inputs.inner(net.kernel, g)
    yield net.kernel_operator == net.synthesis @ adjoint(net.synthesis, net.hidden, net.inputs)


def resolvent_inverts(case: Case) -> Relations:
    net, lam = network(case), case.positive("lam")
    K, f = net.kernel_operator, case.vector("f", len(net.inputs.weights))
    inverse = resolvent(K, lam)
    yield inverse @ (K @ f + lam * f) == f
    yield K @ (inverse @ f) + lam * (inverse @ f) == f
    yield opnorm(inverse, net.inputs) <= 1 / lam


def resolvent_bound_is_attained(case: Case) -> Relation:
    net, lam = ranked_network(case, spare=1)[0], case.positive("lam")
    return opnorm(resolvent(net.kernel_operator, lam), net.inputs) == 1 / lam


def ridgelet_solves_least_squares(case: Case) -> Relations:
    """The misfit and the penalty are stacked into one unweighted problem."""
    net, lam = network(case), case.positive("lam")
    k, n = net.features.shape
    f, root = case.vector("f", n), sqrt(net.inputs.weights)
    design = concatenate([root[:, None] * net.synthesis, eye(k) * sqrt(lam * net.hidden.weights)])
    u = net.ridgelet(lam, f)
    yield u == solve(design.T @ design, design[:n].T @ (root * f))
    yield abs(u) <= net.inputs.norm(f) / lam


def _data(case: Case, n: int) -> tuple[Array, Array]:
    return case.real("lam", Fraction(1, 10), 10), case.vector("f", n, -1, 1)


def _transform(case: Case, table: Array) -> Array:
    """At the last two rows of the table, which have no mass."""
    k, n = table.shape
    nu = Space(concatenate([mild_law(case, "nu", k - 2).weights, 0, 0]))
    net = Network(table, mild_law(case, "P_X", n), nu)
    return net.ridgelet(*_data(case, n))[-2:]


def tanh_ridgelet_is_continuous(case: Case) -> Relation:
    z, x = tanh_points(case)
    probe, h = (case.vector(name, z.shape[1], -1, 1) for name in ("probe", "h"))
    here, there = _transform(case, tanh_features(concatenate([z, stack([probe, probe + h])]), x))
    lam, f = _data(case, len(x))
    return abs(there - here) <= norm(h) * sqrt((x * x).sum(-1).max() + 1) * abs(f).max() / lam


def sign_ridgelet_is_continuous(case: Case) -> Relation:
    x, z = case.vector("x", 2, -1, 1), case.vector("z", 2, -1, 1)
    probe = case.real("probe", -1, 1)

    def jump(h: Fraction) -> Array:
        here, there = _transform(case, sign(x - concatenate([z, probe, probe + h])[:, None]))
        return there - here

    return tends_to(jump, 0, rate=1)


def hidden_operator_is_a_positive_contraction(case: Case) -> Relations:
    net = network(case)
    u = case.vector("u", len(net.features))
    yield net.hidden.inner(net.hidden_operator @ u, u) == net.inputs.integral(
        (net.synthesis @ u) ** 2
    )
    yield adjoint(net.hidden_operator, net.hidden) == net.hidden_operator
    yield opnorm(net.hidden_operator, net.hidden) <= 1
    yield opnorm(_constant_feature(net).hidden_operator, net.hidden) == 1


def inverse_pushes_through(case: Case) -> Relation:
    net, lam = network(case), case.positive("lam")
    f = case.vector("f", len(net.inputs.weights))
    return resolvent(net.hidden_operator, lam) @ (net.analysis @ f) == net.ridgelet(lam, f)
