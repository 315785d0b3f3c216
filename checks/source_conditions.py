"""Checks of blueprint/17-source-conditions.yaml."""

from fractions import Fraction
from functools import reduce
from operator import matmul

from checks.draws.networks import mild_law, ranked_network
from checks.models.operators import Network, spectral_power
from checks.numerics.subspaces import null_basis, null_component
from harness import (
    Array,
    Case,
    Relation,
    Relations,
    Space,
    adjoint,
    concatenate,
    eigvalsh,
    eye,
    ones,
    sqrt,
    stack,
    trace,
    zeros,
)

_HALF = Fraction(1, 2)


def _represented(case: Case) -> tuple[Network, int, Array]:
    """A network whose synthesis is neither injective nor onto, its rank, and an amplitude."""
    net, rank = ranked_network(case, spare=1)
    return net, rank, case.vector("u", len(net.features))


def _null_vector(case: Case, operator: Array, rank: int) -> Array:
    basis = null_basis(operator, rank)
    return basis @ case.vector("null coordinates", basis.shape[1])


def _projected(net: Network, rank: int, u: Array) -> Array:
    return u - null_component(net.synthesis, rank, net.hidden, u)


def _power(net: Network, rank: int, a: Array | Fraction | int) -> Array:
    return spectral_power(net.hidden_operator, net.hidden, a, rank)


def representable_means_orthogonal_to_blind_directions(case: Case) -> Relations:
    """What analysis cannot see is exactly what no amplitude can fit."""
    net, rank, u = _represented(case)
    f = case.vector("f", len(net.inputs.weights))
    unseen = null_component(net.analysis, rank, net.inputs, f)
    yield net.synthesis @ net.least_representer(f, rank) + unseen == f
    yield net.inputs.norm(net.synthesis @ u - f) >= net.inputs.norm(unseen)


def canonical_transform_is_the_projection(case: Case) -> Relation:
    net, rank, u = _represented(case)
    return net.least_representer(net.synthesis @ u, rank) == _projected(net, rank, u)


def representers_share_their_projection(case: Case) -> Relations:
    """The other representer is built from f alone, so it need not differ by a known null vector."""
    net, rank, u = _represented(case)
    f = net.synthesis @ u
    other = net.least_representer(f, rank) + _null_vector(case, net.synthesis, rank)
    yield net.synthesis @ other == f
    yield _projected(net, rank, other) == _projected(net, rank, u)


def orthogonal_representer_is_least(case: Case) -> Relations:
    """By Pythagoras, any other representer is longer, and is not orthogonal to the kernel."""
    net, rank, u = _represented(case)
    least, inner = net.least_representer(net.synthesis @ u, rank), net.hidden.inner
    v = _null_vector(case, net.synthesis, rank)
    yield net.synthesis @ least == net.synthesis @ u
    yield inner(least + v, v) == inner(v, v)
    yield inner(u, u) == inner(least, least) + inner(u - least, u - least)


def half_order_source_is_a_kernel_image(case: Case) -> Relations:
    net, rank, g0 = _represented(case)
    root, inverse_root = _power(net, rank, _HALF), _power(net, rank, -_HALF)
    found = net.synthesis @ (inverse_root @ g0)
    yield (net.synthesis @ (root @ g0) == net.kernel_operator @ found).named("from g_0 to g")
    yield net.inputs.norm(found) <= net.hidden.norm(g0)
    g = case.vector("g", len(net.inputs.weights))
    source = inverse_root @ (net.analysis @ g)
    least = net.least_representer(net.kernel_operator @ g, rank)
    yield (least == root @ source).named("from g to g_0")
    yield least == net.analysis @ g
    yield net.hidden.norm(source) <= net.inputs.norm(g)


def first_order_source_is_least(case: Case) -> Relation:
    net, rank, g0 = _represented(case)
    u = net.hidden_operator @ g0
    return net.least_representer(net.synthesis @ u, rank) == u


def eigenlines_are_orthogonal_and_complete(case: Case) -> Relations:
    """Lagrange's formula gives the projection on each eigenline."""
    net = ranked_network(case, 3)[0]
    T, root, k = net.hidden_operator, sqrt(net.hidden.weights), len(net.features)
    mu = eigvalsh(root[:, None] * T / root)
    case.assume("simple eigenvalues", mu[1:] - mu[:-1] > Fraction(1, 1000))
    lines = [
        reduce(matmul, ((T - mu[j] * eye(k)) / (mu[i] - mu[j]) for j in range(k) if j != i), eye(k))
        for i in range(k)
    ]
    yield stack(T @ line for line in lines) == mu[:, None, None] * stack(lines)
    yield stack(adjoint(line, net.hidden) @ line for line in lines) == stack(lines)
    yield stack(map(trace, lines)) == ones(k)


def _orthonormal(case: Case, n: int) -> tuple[Space, Array]:
    space = mild_law(case, "weights", n)
    return space, case.orthogonal("basis", n) / sqrt(space.weights)[:, None]


def _expansion(space: Space, basis: Array, values: Array) -> Array:
    return (basis * values) @ (basis.T * space.weights)


def power_acts_on_eigenvectors(case: Case) -> Relation:
    rank, nullity = case.size("rank", 1, 3), case.size("nullity", 0, 1)
    space, basis = _orthonormal(case, rank + nullity)
    mu = concatenate([case.vector("mu", rank, Fraction(1, 100), 10), zeros(nullity)])
    a = case.real("a", 0, 3, "(]")
    return spectral_power(_expansion(space, basis, mu), space, a, rank) @ basis == basis * mu**a


def power_ignores_the_basis(case: Case) -> Relations:
    """The second basis turns the plane of a double eigenvalue."""
    space, basis = _orthonormal(case, 3)
    turned = concatenate([basis[:, :2] @ case.orthogonal("turn", 2), basis[:, 2:]], 1)
    mu, a = case.vector("mu", 2, 0, 10)[[0, 0, 1]], case.real("a", 0, 3)
    yield _expansion(space, basis, mu) @ turned == turned * mu
    yield _expansion(space, basis, mu**a) == _expansion(space, turned, mu**a)


def powers_form_a_semigroup(case: Case) -> Relations:
    net, rank = ranked_network(case, 3)
    a, b = case.real("a", 0, 2, "(]"), case.real("b", 0, 2, "(]")
    yield _power(net, rank, a) @ _power(net, rank, b) == _power(net, rank, a + b)
    yield _power(net, rank, 1) == net.hidden_operator


def zeroth_power_has_two_readings(case: Case) -> Relations:
    net, rank, u = _represented(case)
    yield spectral_power(net.hidden_operator, net.hidden, 0) @ u == u
    yield _power(net, rank, 0) @ u == _projected(net, rank, u)


def source_element_is_least(case: Case) -> Relations:
    net, rank, g0 = _represented(case)
    u = _power(net, rank, case.real("a", 0, 3, "(]")) @ g0
    yield _projected(net, rank, u) == u
    yield net.least_representer(net.synthesis @ u, rank) == u
