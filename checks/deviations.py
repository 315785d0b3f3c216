from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np

from checks.draws.problems import atomic_measure, sites
from checks.draws.samples import joint_law, label_bound, sample_from, setting
from checks.models.deviations import (
    deviation,
    lower_deviation,
    multiplier_deviation,
    product_deviation,
    upper_deviation,
)
from checks.models.measures import (
    AtomicMeasure,
    particle_measure,
    polar_lift,
    realization,
    variation_norm,
)
from checks.models.rademacher import complexity, product_class
from checks.models.samples import Indices, JointLaw
from checks.models.two_minimizers import Setting
from harness import (
    Array,
    Case,
    Relation,
    Relations,
    array,
    defined,
    floor,
    maximum,
    probability,
    stack,
)


def radius(case: Case) -> Array:
    return case.real("B", Fraction(1, 10), 4)


def level(case: Case) -> Array:
    return case.real("delta", 0, 1, "()")


def sample_size(case: Case) -> int:
    """Smaller samples rarely reach a threshold, and larger ones are slow to enumerate."""
    return case.size("N", 6, 10)


def amplitude_ball_gives_the_variation_ball(case: Case) -> Relations:
    Q = joint_law(case)
    rho = atomic_measure(case, len(Q.features))
    yield variation_norm(rho.coefficient_measure) <= rho.first_moment
    yield abs(realization(Q.features, rho)) <= rho.first_moment
    gamma = case.vector("gamma", len(Q.features))
    lift = polar_lift(gamma, rho.hidden_marginal)
    yield lift.first_moment == variation_norm(gamma)
    yield lift.coefficient_measure == gamma


@cache
def lattice(k: int, steps: int) -> Indices:
    points = np.array(list(product(range(-steps, steps + 1), repeat=k)))
    inside: Indices = points[abs(points).sum(1) <= steps]
    return inside


def risk_gaps(case: Case) -> tuple[tuple[JointLaw, Array, Array], Array, Array]:
    """The arguments of a deviation, L tilde - L_N on a lattice, and what the lattice can miss.

    The face of a maximum has a lattice point within kB/steps of it, and along that face the
    gradient vanishes, so the loss is of second order.
    """
    Q, B = joint_law(case), radius(case)
    sample, k = sample_from(case, Q), len(Q.features)
    steps = 18 // k  # a few hundred points
    gamma, P_N = B / steps * lattice(k, steps), Q.empirical_law(sample)
    gaps = Q.risk(gamma) - Q.loss(gamma)[:, sample].mean(1)
    return (Q, P_N, B), gaps, variation_norm(P_N - Q.masses) * (k * B / steps) ** 2 / 2


def is_the_supremum(value: Array, on_lattice: Array, missed: Array) -> Relation:
    return (on_lattice.max() <= value) & (value <= on_lattice.max() + missed)


def upper_deviation_matches_a_lattice(case: Case) -> Relation:
    arguments, gaps, missed = risk_gaps(case)
    return is_the_supremum(upper_deviation(*arguments), gaps, missed)


def lower_deviation_matches_a_lattice(case: Case) -> Relation:
    arguments, gaps, missed = risk_gaps(case)
    return is_the_supremum(lower_deviation(*arguments), -gaps, missed)


def deviation_matches_a_lattice(case: Case) -> Relation:
    arguments, gaps, missed = risk_gaps(case)
    return is_the_supremum(deviation(*arguments), abs(gaps), missed)


def multiplier_deviation_compares_two_analyses(case: Case) -> Relation:
    s = setting(case)
    sample, e = sample_from(case, s.Q), case.vector("e", len(s.Q.y))
    given_input = JointLaw(s.Q.features, s.Q.sites, e, s.Q.masses).regression
    gap = s.on_sample(sample).network.analysis @ e[sample]
    gap -= s.problem.network.analysis @ given_input
    return multiplier_deviation(s.Q, s.Q.empirical_law(sample), e) == abs(gap).max()


def product_deviation_compares_two_gram_matrices(case: Case) -> Relation:
    s = setting(case)
    sample = sample_from(case, s.Q)
    gap = s.on_sample(sample).network.hidden_operator - s.problem.network.hidden_operator
    return product_deviation(s.Q, s.Q.empirical_law(sample)) == abs(gap / s.nu_0).max()


def signed_particles_have_the_first_moment_q(case: Case) -> Relation:
    places, q = sites(case, 3), case.real("q")
    amplitudes = q * array([case.choice(f"sign {i}", (1, -1)) for i in range(len(places))])
    return particle_measure(amplitudes, places, 3).first_moment == abs(q)


def signed_particles_approach_every_network(case: Case) -> Relations:
    """Round each mass down to whole pairs of particles. The pairs left over cancel."""
    Q, B, pairs = joint_law(case), radius(case), case.size("M / 2", 1, 500)
    k = len(Q.features)
    gamma = B * case.weights("shares", k) * case.vector("signed parts", k, -1, 1)
    counts = 2 * floor(pairs * stack([maximum(gamma, 0), maximum(-gamma, 0)], 1) / B)
    counts += (pairs - counts.sum() / 2) * array(np.arange(k) == 0)[:, None]
    rho = AtomicMeasure(stack([B, -B]), counts / (2 * pairs))
    yield rho.first_moment == B
    yield abs(realization(Q.features, rho) - gamma @ Q.features) <= k * B / pairs


def amplitude_bound(case: Case, s: Setting) -> Array:
    return defined("B_amp")(label_bound(case), s.lam, s.beta)


def uniform_event(Q: JointLaw, laws: Array, B: Array, Y: Array, n: int, delta: Array) -> Relation:
    """E_delta. Every atom has a label within Y."""
    R = complexity(Q.features, Q.input_law, n)
    return deviation(Q, laws, B) <= defined("Delta_N")(B, Y, R, n, delta) / 2


def is_likely(event: Relation, chances: Array, delta: Array) -> Relation:
    return probability(~event, chances) <= delta


def uniform_event_is_likely(case: Case) -> Relation:
    Q, n, delta = joint_law(case, 2, 2), sample_size(case), level(case)
    laws, chances = Q.empirical_laws(n)
    event = uniform_event(Q, laws, radius(case), label_bound(case), n, delta)
    return is_likely(event, chances, delta)


def joint_event_is_likely(case: Case) -> Relations:
    s, n, delta = setting(case, 2, 2), sample_size(case), level(case)
    Q, B, Y = s.Q, amplitude_bound(case, s), label_bound(case)
    yield abs(s.fit_error) <= B + Y
    laws, chances = Q.empirical_laws(n)
    threshold = defined("Delta_prime")(B, Y, complexity(Q.features, Q.input_law, n), n, delta)
    second = multiplier_deviation(Q, laws, -s.fit_error) <= threshold
    yield is_likely(uniform_event(Q, laws, B, Y, n, delta / 2) & second, chances, delta)


def good_event_is_likely(case: Case) -> Relation:
    s, n, delta = setting(case, 2, 2), sample_size(case), level(case)
    Q, e_max = s.Q, defined("E_star")(label_bound(case), s.lam)
    laws, chances = Q.empirical_laws(n)
    eta = defined("eta_prime")(e_max, complexity(Q.features, Q.input_law, n), n, delta)
    R = complexity(product_class(Q.features), Q.input_law, n)
    first = multiplier_deviation(Q, laws, s.fit_error) <= eta
    second = product_deviation(Q, laws) <= defined("eta_double_prime")(R, n, delta)
    return is_likely(first & second, chances, delta)


def with_any_first_point(case: Case, Q: JointLaw) -> tuple[Array, int]:
    """The empirical laws of samples that differ only in one point, and their size."""
    rest = sample_from(case, Q)
    return Q.empirical_law(np.array([[a, *rest] for a in range(len(Q.y))])), len(rest) + 1


def spread(values: Array) -> Array:
    return values.max() - values.min()


def risk_deviation_is_small_in_mean(case: Case) -> Relations:
    Q, B, Y, n = joint_law(case, 2, 2), radius(case), label_bound(case), case.size("N", 1, 6)
    laws, chances = Q.empirical_laws(n)
    bound = 2 * B * (B + Y) * complexity(Q.features, Q.input_law, n)
    yield upper_deviation(Q, laws, B) @ chances <= bound
    yield lower_deviation(Q, laws, B) @ chances <= bound


def one_point_barely_moves_the_risk_deviation(case: Case) -> Relation:
    Q, B = joint_law(case, 2), radius(case)
    laws, n = with_any_first_point(case, Q)
    return spread(deviation(Q, laws, B)) <= (B + label_bound(case)) ** 2 / (2 * n)


def product_deviation_concentrates(case: Case) -> Relations:
    Q, delta = joint_law(case, 3, 2), level(case)
    neighbours, n = with_any_first_point(case, Q)
    yield spread(product_deviation(Q, neighbours)) <= Fraction(2, n)
    n *= 2  # large enough for the threshold to be within reach
    laws, chances = Q.empirical_laws(n)
    R = complexity(product_class(Q.features), Q.input_law, n)
    values = product_deviation(Q, laws)
    yield values @ chances <= 2 * R
    yield is_likely(values <= defined("product_threshold")(R, n, delta), chances, delta)


def multiplier_deviation_concentrates(case: Case) -> Relations:
    Q, delta = joint_law(case, 3, 2), level(case)
    e = case.vector("e", len(Q.y))
    e_max, (neighbours, n) = abs(e).max(), with_any_first_point(case, Q)
    yield spread(multiplier_deviation(Q, neighbours, e)) <= 2 * e_max / n
    n *= 2  # large enough for the threshold to be within reach
    laws, chances = Q.empirical_laws(n)
    values, R = multiplier_deviation(Q, laws, e), complexity(Q.features, Q.input_law, n)
    yield values @ chances <= 2 * e_max * R
    yield is_likely(values <= defined("multiplier_threshold")(e_max, R, n, delta), chances, delta)
