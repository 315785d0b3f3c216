from dataclasses import replace

import numpy as np

from checks.draws.problems import atomic_measure, gaussian_measure
from checks.draws.samples import joint_law, sample_from, setting
from checks.models.measures import realization
from checks.models.samples import JointLaw
from harness import Array, Case, Relation, Relations, Space, iff, outer, samples


def noise_variance(Q: JointLaw) -> Array:
    """By the law of total variance."""
    return Q.y**2 @ Q.masses - Q.regression**2 @ Q.input_law


def labelled_risk_adds_the_noise(case: Case) -> Relation:
    s = setting(case)
    rho = atomic_measure(case, len(s.nu_0))
    return s.Q.risk(rho.coefficient_measure) == s.problem.risk(rho) + noise_variance(s.Q) / 2


def empirical_risk_is_unbiased(case: Case) -> Relation:
    s = setting(case, inputs=2)
    rho = atomic_measure(case, len(s.nu_0))
    rows, chances = samples(s.Q.masses, case.size("N", 1, 2))
    mean = sum(
        s.on_sample(row).risk(rho) * chance for row, chance in zip(rows, chances, strict=True)
    )
    return s.Q.risk(rho.coefficient_measure) == mean


def sample_free_energy_has_no_constant(case: Case) -> Relations:
    s = setting(case)
    sample = sample_from(case, s.Q)
    empirical, y = s.on_sample(sample), s.Q.y[sample]
    yield empirical.free_energy(empirical.reference) == (y**2).mean() / 2
    u = case.vector("u", len(s.nu_0))
    yield empirical.free_energy(empirical.competitor(u)) == empirical.network.tikhonov(s.lam, y, u)


def draws_are_independent(case: Case) -> Relations:
    Q, n = joint_law(case, 2), case.size("N", 2, 4)
    rows, chances = samples(Q.masses, n)
    g = case.matrix("g", n, len(Q.y))
    yield g[np.arange(n), rows].prod(1) @ chances == (g @ Q.masses).prod()
    laws, law_chances = Q.empirical_laws(n)
    yield (Q.empirical_law(rows) @ g[0]) ** 3 @ chances == (laws @ g[0]) ** 3 @ law_chances


def regression_residual_is_orthogonal(case: Case) -> Relations:
    Q = joint_law(case, 2)
    g, f = case.vector("g", len(Q.regression)), Q.regression
    space = Space(Q.masses)
    yield space.inner(Q.y, g[Q.sites]) == space.inner(f[Q.sites], g[Q.sites])
    # No other function will do: against f + g, the test function g sees its own norm.
    missed = space.inner((f + g)[Q.sites] - Q.y, g[Q.sites])
    yield missed == g**2 @ Q.input_law


def residual_is_the_slope_of_the_risk_in_the_labels(case: Case) -> Relation:
    """The loss is quadratic in the label, so a central difference is exact."""
    s = setting(case)
    sample, rho = sample_from(case, s.Q), atomic_measure(case, len(s.nu_0))
    lowered, raised = (replace(s.Q, y=s.Q.y + h).loss(rho.coefficient_measure) for h in (-1, 1))
    return s.on_sample(sample).residual(rho) == (lowered - raised)[sample] / 2


def labelled_free_energy_adds_a_constant(case: Case) -> Relations:
    s = setting(case)
    rho, other = (gaussian_measure(case, len(s.nu_0), name) for name in ("rho", "other"))
    labelled, plain = s.labelled_free_energy(rho), s.problem.free_energy(rho)
    yield labelled == plain + noise_variance(s.Q) / 2
    yield iff(labelled < s.labelled_free_energy(other), plain < s.problem.free_energy(other))


def risks_are_means_of_the_loss(case: Case) -> Relations:
    s = setting(case)
    sample, rho = sample_from(case, s.Q), atomic_measure(case, len(s.nu_0))
    loss = s.Q.loss(rho.coefficient_measure)
    yield s.Q.empirical_law(sample) @ loss == s.on_sample(sample).risk(rho)
    F, P_X = realization(s.Q.features, rho), s.problem.network.inputs
    expanded = P_X.inner(F, F / 2 - s.Q.regression) + s.Q.y**2 @ s.Q.masses / 2
    yield s.Q.masses @ loss == expanded


def sample_mean_is_unbiased(case: Case) -> Relations:
    Q = joint_law(case, 2)
    sample, g = sample_from(case, Q), case.vector("g", len(Q.y))
    yield Q.empirical_law(sample) @ g == g[sample].mean()
    laws, chances = Q.empirical_laws(len(sample))
    yield chances @ laws @ g == Q.masses @ g


def empirical_process_has_the_covariance_over_n(case: Case) -> Relations:
    Q = joint_law(case, 2)
    sample, g = sample_from(case, Q), case.matrix("g", 2, len(Q.y))
    mean = g @ Q.masses
    yield Q.empirical_process(Q.empirical_law(sample), g) + mean == g[:, sample].mean(1)
    laws, chances = Q.empirical_laws(len(sample))
    process = Q.empirical_process(laws, g)
    covariance = len(sample) * (process.T * chances) @ process
    yield covariance + outer(mean, mean) == (g * Q.masses) @ g.T
