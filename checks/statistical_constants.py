from checks.draws.samples import label_bound, sample_from, setting
from checks.models.deviations import deviation, multiplier_deviation
from checks.models.minimizer import minimizer
from checks.models.two_minimizers import coefficient_variation
from harness import Case, Relation, Relations, defined, erf, exp, pi, sqrt


def both_minimizers_are_in_the_amplitude_ball(case: Case) -> Relations:
    """Given z, the mean of |a| is that of a folded normal law."""
    s = setting(case)
    B = defined("B_amp")(label_bound(case), s.lam, s.beta)
    for rho in (s.optimum, minimizer(s.on_sample(sample_from(case, s.Q)))):
        width = sqrt(2 * rho.variance)
        t = rho.mean_amplitude / width
        yield width * (t * erf(t) + exp(-(t**2)) / sqrt(pi)) @ rho.hidden_marginal <= B


def deviations_bound_the_coefficient_variation(case: Case) -> Relation:
    """On E'_delta, twice G is at most Delta_N and G_N is at most Delta'_N."""
    s, Y = setting(case, 2, 2), label_bound(case)
    sample = sample_from(case, s.Q)
    P_N = s.Q.empirical_law(sample)
    G = deviation(s.Q, P_N, defined("B_amp")(Y, s.lam, s.beta))
    G_N = multiplier_deviation(s.Q, P_N, s.fit_error)
    variation = coefficient_variation(minimizer(s.on_sample(sample)), s.optimum)
    return variation / 2 <= defined("two_threshold_bound")(2 * G, G_N, Y, s.lam, s.beta)
