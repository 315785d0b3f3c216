"""The sign network: its range, null space and norm, and the range of the limit kernel."""

from flint import fmpq

from checks.draws.polynomials import (
    continuous,
    null_vector,
    piecewise,
    point,
    sign_network,
    twice_differentiable,
    with_boundary_conditions,
)
from checks.models.sign_network import end_mean, sign_analysis
from checks.numerics.piecewise import Piecewise, distance, exact
from harness import Case, Relation, Relations, defined, iff, maximum


def adjoint_pair(case: Case) -> Relations:
    network = sign_network(case)
    u, r = piecewise(case, "u", network.ell), piecewise(case, "r")
    yield exact((network.synthesis(u) * r).mean()) == exact((u * network.analysis(r)).mean())
    yield exact(network.ell) == defined("ell_alpha")(exact(network.alpha))


def affine_representers(case: Case) -> Relation:
    """The representers of 1 and x have disjoint supports, of masses 1 - 1/ell and 1/ell."""
    network, a, b = sign_network(case), point(case, "a", 4), point(case, "b", 4)
    f, ell = Piecewise.of([-1, 1], [b]).primitive(a - b), exact(network.ell)
    outer_value = exact(a) * ell / (ell - 1)
    return exact(network.norm_squared(f)) == outer_value**2 * (1 - 1 / ell) + exact(b) ** 2 * ell


def synthesis_formula(case: Case) -> Relation:
    network = sign_network(case)
    u, x = piecewise(case, "u", network.ell), point(case, "x", network.ell)
    before, total = exact(u.primitive()(x)), exact(u.integral())
    return exact(network.synthesis_at(u, x)) == (before - (total - before)) / (
        2 * exact(network.ell)
    )


def analysis_formula(case: Case) -> Relations:
    r, t, gap = piecewise(case, "r"), point(case, "t"), abs(point(case, "gap", 5)) + fmpq(1, 99)
    before, total = exact(r.primitive()(t)), exact(r.integral())
    yield exact(sign_analysis(r, t)) == ((total - before) - before) / 2
    yield exact(sign_analysis(r, -1 - gap)) == total / 2
    yield exact(sign_analysis(r, 1 + gap)) == -total / 2


def range_in_H1(case: Case) -> Relations:
    network = sign_network(case)
    u, x = piecewise(case, "u", network.ell), point(case, "x")
    h = network.synthesis(u)
    yield distance(h.derivative() * network.ell, u) == 0
    yield exact(h(x)) - exact(h(-1)) == exact(u.on(-1, 1).primitive()(x)) / exact(network.ell)


def representer_synthesizes(case: Case) -> Relation:
    network, f, x = sign_network(case), continuous(case, "f", 3), point(case, "x")
    return exact(network.synthesis_at(network.representer(f), x)) == exact(f(x))


def kernel_factorizes(case: Case) -> Relation:
    network, r, x = sign_network(case), piecewise(case, "r"), point(case, "x")
    through_signs = exact(network.synthesis_at(network.analysis(r), x))
    return through_signs == exact((network.kernel(x) * r).mean())


def range_is_H1(case: Case) -> Relations:
    """A piecewise polynomial is in H^1 exactly when it has no jump."""
    network = sign_network(case)
    yield exact(network.synthesis(piecewise(case, "u", network.ell)).jumps()) == 0
    f = piecewise(case, "f")
    reached = distance(network.synthesis(network.representer(f)), f) == 0
    yield iff(reached, exact(f.jumps()) == 0)


def null_space(case: Case) -> Relation:
    network = sign_network(case)
    ell, zone = network.ell, case.choice("disturbed", ["nowhere", "left", "middle", "right"])
    mask = Piecewise.of([-ell, -1, 1, ell], [int(zone == z) for z in ("left", "middle", "right")])
    u = null_vector(case, network) + piecewise(case, "disturbance", ell, 1) * mask
    imbalance = u.on(-ell, -1).integral() - u.on(1, ell).integral()
    conditions = exact(u.on(-1, 1).mean_square()) + abs(exact(imbalance)) == 0
    return iff(exact(network.synthesis(u).mean_square()) == 0, conditions)


def least_representer(case: Case) -> Relations:
    network = sign_network(case)
    u = piecewise(case, "u", network.ell)
    least = network.representer(network.synthesis(u))
    yield exact((least * null_vector(case, network)).mean()) == 0
    yield exact(u.mean_square()) == exact(least.mean_square()) + distance(u, least)


def norm_formula(case: Case) -> Relation:
    network, f = sign_network(case), continuous(case, "f", 3)
    alpha, slope, c0 = exact(network.alpha), exact(f.derivative().mean_square()), exact(end_mean(f))
    return exact(network.norm_squared(f)) == (1 + alpha) / alpha * slope + (1 + alpha) * c0**2


def norm_against_supremum(case: Case) -> Relation:
    """With the larger end value, which is at most the supremum, so the claim is stronger."""
    network, f = sign_network(case), continuous(case, "f")
    alpha, slope = exact(network.alpha), exact(f.derivative().mean_square())
    largest = maximum(abs(exact(f(1))), abs(exact(f(-1))))
    return exact(network.norm_squared(f)) <= (1 + alpha) / alpha * slope + (1 + alpha) * largest**2


def poincare(case: Case) -> Relations:
    broken, x = continuous(case, "broken line", 1), point(case, "x")
    variation = exact(sum(abs(broken(b) - broken(a)) for a, b, _ in broken.spans()))
    yield abs(exact(broken(x)) - exact(end_mean(broken))) <= variation / 2
    yield (variation / 2) ** 2 <= exact((broken.derivative() * broken.derivative()).integral()) / 2
    f = continuous(case, "f", 3)
    energy = exact((f.derivative() * f.derivative()).integral())
    yield exact(f.mean_square()) <= 4 * energy + 2 * exact(end_mean(f)) ** 2


def kernel_range_necessary(case: Case) -> Relations:
    network, g = sign_network(case), piecewise(case, "g")
    f = network.kernel_operator(g)
    slope, alpha, c0 = f.derivative(), exact(network.alpha), exact(end_mean(f))
    yield exact(f.jumps()) + exact(slope.jumps()) == 0
    yield distance(slope.derivative() * -network.ell, g) == 0
    yield exact(slope(1)) == -alpha * c0
    yield exact(slope(-1)) == alpha * c0


def kernel_range_sufficient(case: Case) -> Relations:
    network = sign_network(case)
    f = with_boundary_conditions(network, twice_differentiable(case, "f"))
    g = f.derivative().derivative() * -network.ell
    yield distance(network.analysis(g), network.representer(f)) == 0
    yield distance(network.kernel_operator(g), f) == 0
