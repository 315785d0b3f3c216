"""Checks of blueprint/30-tikhonov.yaml."""

from collections.abc import Callable
from fractions import Fraction

from checks.draws.networks import network, ranked_network
from checks.models.operators import DiagonalNetwork, Network, resolvent
from checks.numerics.sequences import geometric_network, geometric_ratio, untruncated
from checks.numerics.subspaces import null_component
from harness import (
    Array,
    Case,
    Relation,
    Relations,
    Space,
    diverges,
    eye,
    tends_to,
    where,
)

# Orders s of the power target. Above 1 the rates saturate, and the target is no harder than in
# finite dimension.
_IN_RANGE = [Fraction(1, 4), Fraction(1, 2), Fraction(3, 4)]
_OFF_RANGE = [Fraction(-1, 4), Fraction(-1, 2), Fraction(-3, 4)]


def _setting(case: Case) -> tuple[Network, Array, Array]:
    net = network(case)
    return net, case.positive("lam"), case.vector("f", len(net.inputs.weights))


def _represented(case: Case) -> tuple[Network, Array, Array]:
    """A network, a target in its range, and the least representer."""
    net, rank = ranked_network(case, 3)
    f = net.synthesis @ case.vector("u", len(net.features), -1, 1)
    return net, f, net.least_representer(f, rank)


def _infinite_form(q: Array, s: Fraction) -> Callable[[Fraction], Array]:
    return lambda lam: untruncated(DiagonalNetwork.quadratic_form, q, s, lam)


def form_is_a_conjugate(case: Case) -> Relations:
    """Q(f) is the largest value of 2<f, g> - |S* g|**2 - lam |g|**2."""
    net, lam, f = _setting(case)

    def value(g: Array) -> Array:
        return net.inputs.inner(2 * f - lam * g, g) - net.hidden.integral((net.analysis @ g) ** 2)

    yield value(case.vector("g", len(f))) <= net.quadratic_form(lam, f)
    yield value(resolvent(net.kernel_operator, lam) @ f) == net.quadratic_form(lam, f)


def functional_expands(case: Case) -> Relation:
    net, lam, f = _setting(case)
    u = case.vector("u", len(net.features))
    slope = (net.hidden_operator @ u + lam * u) / 2 - net.analysis @ f
    return net.tikhonov(lam, f, u) == net.inputs.inner(f, f) / 2 + net.hidden.inner(slope, u)


def diagonal_network_is_a_network(case: Case) -> Relations:
    n, lam = case.size("points", 1, 4), case.positive("lam")
    law, f = Space(case.weights("law", n)), case.vector("f", n)
    diagonal, net = DiagonalNetwork(law), Network(eye(n), law, law)
    yield diagonal.synthesize(f) == net.synthesis @ f
    yield diagonal.ridgelet(lam, f) == net.ridgelet(lam, f)
    yield diagonal.quadratic_form(lam, f) == net.quadratic_form(lam, f)


def form_is_a_sum_of_squares(case: Case) -> Relations:
    net, lam, f = _setting(case)
    g, u = resolvent(net.kernel_operator, lam) @ f, net.ridgelet(lam, f)
    Q, penalty = net.quadratic_form(lam, f), lam * net.inputs.inner(g, g)
    yield net.inputs.inner(net.kernel_operator @ g, g) + penalty == Q
    yield net.hidden.inner(u, u) + penalty == Q
    yield Q >= 0


def ridgelet_minimizes_the_functional(case: Case) -> Relations:
    net, lam, f = _setting(case)
    u, h = net.ridgelet(lam, f), case.vector("h", len(net.features))
    least, elsewhere = net.tikhonov(lam, f, u), net.tikhonov(lam, f, u + h)
    yield net.synthesis @ u - f == -lam * resolvent(net.kernel_operator, lam) @ f
    yield least == lam / 2 * net.quadratic_form(lam, f)
    yield elsewhere == least + net.tikhonov(lam, 0 * f, h)
    yield least <= elsewhere


def form_is_below_every_representer(case: Case) -> Relation:
    net, lam = network(case), case.positive("lam")
    u = case.vector("u", len(net.features))
    return net.quadratic_form(lam, net.synthesis @ u) <= net.hidden.inner(u, u)


def form_is_below_the_least_representer(case: Case) -> Relation:
    net, f, least = _represented(case)
    return net.quadratic_form(case.positive("lam"), f) <= net.hidden.inner(least, least)


def form_does_not_increase(case: Case) -> Relation:
    net, lam, f = _setting(case)
    return net.quadratic_form(case.real("larger lam", lam), f) <= net.quadratic_form(lam, f)


def cauchy_estimate(case: Case) -> Relation:
    net, lam, f = _setting(case)
    larger = case.real("larger lam", lam)
    step = net.ridgelet(lam, f) - net.ridgelet(larger, f)
    return net.hidden.inner(step, step) + net.quadratic_form(larger, f) <= net.quadratic_form(
        lam, f
    )


def error_of_the_solution(case: Case) -> Relation:
    (net, f, least), lam = _represented(case), case.positive("lam")
    return net.ridgelet(lam, f) == least - lam * resolvent(net.hidden_operator, lam) @ least


def solution_converges(case: Case) -> Relation:
    net, f, least = _represented(case)
    return tends_to(lambda lam: net.ridgelet(lam, f), least, rate=1)


def solution_converges_without_closed_range(case: Case) -> Relation:
    q, s = geometric_ratio(case), case.choice("s", _IN_RANGE)

    def squared_error(net: DiagonalNetwork, lam: Array, f: Array) -> Array:
        return net.law.integral((net.ridgelet(lam, f) - f / net.law.weights) ** 2)

    return tends_to(lambda lam: untruncated(squared_error, q, s, lam), 0, rate=s)


def form_rises_to_the_least_norm(case: Case) -> Relations:
    net, f, least = _represented(case)
    lam = case.positive("lam")
    yield net.quadratic_form(case.real("larger lam", lam), f) <= net.quadratic_form(lam, f)
    yield tends_to(lambda t: net.quadratic_form(t, f), net.hidden.inner(least, least), rate=1)


def form_converges_without_closed_range(case: Case) -> Relation:
    """The squared norm of the only representer is a geometric series."""
    q, s = geometric_ratio(case), case.choice("s", _IN_RANGE)
    return tends_to(_infinite_form(q, s), (1 - q) ** (2 * s) / (1 - q ** (2 * s)), rate=s)


def form_bounds_the_distance_to_the_range(case: Case) -> Relations:
    """So if Q stays bounded, the u_lam stay bounded and their images tend to f."""
    net, lam, f = _setting(case)
    u, Q = net.ridgelet(lam, f), net.quadratic_form(lam, f)
    yield net.inputs.integral((net.synthesis @ u - f) ** 2) <= lam * Q
    yield net.hidden.inner(u, u) <= Q


def form_bounds_the_preimage(case: Case) -> Relation:
    """The part of the formal preimage with p**2 >= lam has squared norm at most 2Q.

    So a bound on Q makes the whole preimage square integrable. Further points only add to Q.
    """
    net, lam = geometric_network(geometric_ratio(case), 16), case.positive("lam")
    p = net.law.weights
    u = case.vector("leading amplitudes", 16) * p ** case.real("decay", -1, 1)
    resolved = net.law.integral(where(p**2 >= lam, u**2, 0))
    return resolved <= 2 * net.quadratic_form(lam, net.synthesize(u))


def form_diverges_off_the_range(case: Case) -> Relations:
    net, rank = ranked_network(case, 3, spare=1)
    f, lam = case.vector("f", len(net.inputs.weights), -1, 1), case.positive("lam")
    missed = net.inputs.integral(null_component(net.analysis, rank, net.inputs, f) ** 2)
    yield net.quadratic_form(lam, f) >= missed / lam
    yield tends_to(lambda t: t * net.quadratic_form(t, f), missed, rate=1)


def form_diverges_within_the_closure(case: Case) -> Relations:
    """At s = 0 the target only just misses the range, and Q grows like log(1/lam)."""
    q, s = geometric_ratio(case), case.choice("s", _OFF_RANGE)
    yield diverges(_infinite_form(q, s), rate=s)
    borderline = _infinite_form(q, Fraction(0))
    yield diverges(lambda n: borderline(Fraction(1, 2**n)), rate=1, along=[16, 128])


def dichotomy(case: Case) -> Relations:
    yield form_does_not_increase(case)
    if case.choice("in the range", [True, False]):
        yield form_converges_without_closed_range(case)
    else:
        s = case.choice("s off the range", _OFF_RANGE)
        yield diverges(_infinite_form(geometric_ratio(case), s), rate=s)
