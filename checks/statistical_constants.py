from checks.draws.samples import label_bound, sample_from, setting
from checks.models.minimizer import minimizer
from harness import Case, Relations, defined, erf, exp, pi, sqrt


def both_minimizers_are_in_the_amplitude_ball(case: Case) -> Relations:
    """Given z, the mean of |a| is that of a folded normal law."""
    s = setting(case)
    B = defined("B_amp")(label_bound(case), s.lam, s.beta)
    for rho in (s.optimum, minimizer(s.on_sample(sample_from(case, s.Q)))):
        width = sqrt(2 * rho.variance)
        t = rho.mean_amplitude / width
        yield width * (t * erf(t) + exp(-(t**2)) / sqrt(pi)) @ rho.hidden_marginal <= B
