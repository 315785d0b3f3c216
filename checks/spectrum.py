"""The limit kernel is injective and positive, with a dense range."""

from flint import fmpq
from hypothesis import strategies as st

from checks.draws.polynomials import (
    continuous,
    piecewise,
    point,
    sign_network,
    twice_differentiable,
    with_boundary_conditions,
)
from checks.models.sign_network import distance_from, end_mean
from checks.numerics.piecewise import Piecewise, distance, exact
from harness import Case, Relation, Relations, defined, iff


def second_derivative_inverts(case: Case) -> Relations:
    network, g = sign_network(case), continuous(case, "g")
    Tg = Piecewise.through(lambda x: (distance_from(x) * g).integral(), g.cuts, g.degree + 2)
    Kg, x = network.kernel_operator(g), point(case, "x")
    c = defined("c_alpha")(exact(network.alpha))
    yield exact(Tg.derivative().derivative()(x)) == 2 * exact(g(x))
    yield exact(Kg.derivative().derivative()(x)) == -c * exact(g(x))
    yield iff(exact(Kg.mean_square()) <= 0, exact(g.mean_square()) == 0)


def form_is_a_square(case: Case) -> Relations:
    network, g = sign_network(case), piecewise(case, "g")
    form = exact((network.kernel_operator(g) * g).mean())
    yield form == exact(network.analysis(g).mean_square())
    yield form >= 0


def injective(case: Case) -> Relations:
    network, r = sign_network(case), piecewise(case, "r")
    yield distance(network.analysis(r).derivative() * -1, r) == 0
    yield iff(exact(network.kernel_operator(r).mean_square()) <= 0, exact(r.mean_square()) == 0)


def range_is_dense(case: Case) -> Relations:
    """H^2 is dense, and each member is within O(width**1.5) of an element of the range."""
    network, f = sign_network(case), twice_differentiable(case, "f")
    width, x = fmpq(1, case.draw("1/width", st.integers(1, 1000))), point(case, "x")
    near = with_boundary_conditions(network, f, width)
    g = near.derivative().derivative() * -network.ell
    yield exact((network.kernel(x) * g).mean()) == exact(near(x))
    wanted, slope = exact(network.alpha * end_mean(f)), f.derivative()
    defects = (exact(slope(-1)) - wanted) ** 2 + (exact(slope(1)) + wanted) ** 2
    yield distance(near, f) == defects * exact(width) ** 3 / 210


def self_adjoint(case: Case) -> Relation:
    network, f, g = sign_network(case), piecewise(case, "f", 1, 1), piecewise(case, "g", 1, 1)
    K = network.kernel_operator
    return exact((K(f) * g).mean()) == exact((f * K(g)).mean())
