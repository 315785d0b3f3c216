"""The form of the minimizer. The dual solver assumes that form, so these use the primal one."""

from checks.draws import problems as draws
from checks.models.free_energy import Problem, log_partition
from checks.models.measures import AtomicMeasure, relative_entropy
from checks.models.minimizer import hidden_density, log_normalizer, minimizer
from checks.numerics.primal import primal_minimizer, reference_on_grid
from harness import Case, Relation, Relations, Space, costly, defined, exp, log, outer

# The primal solver takes one case at a time, and these identities fail at any case if at all.
on_the_grid = costly(cases=12)


def solved(case: Case) -> tuple[Problem, AtomicMeasure]:
    problem = draws.mild_problem(case)
    return problem, primal_minimizer(problem)


def response_is_bounded(case: Case) -> Relations:
    problem = draws.problem(case)
    rho = draws.atomic_measure(case, len(problem.nu_0))
    bound = (rho.first_moment + problem.network.inputs.norm(problem.f)) / problem.lam
    yield abs(problem.response(rho)) <= bound
    nu = case.positive("finite measure", len(problem.nu_0))
    yield Space(nu).norm(problem.response(rho)) ** 2 <= nu.sum() * bound**2


def response_is_the_mean_amplitude_as_printed(case: Case) -> Relation:
    problem = draws.problem(case)
    rho = draws.atomic_measure(case, len(problem.nu_0))
    return problem.response(rho) == rho.mean_amplitude


def minimizer_is_its_own_response(case: Case) -> Relation:
    problem = draws.problem(case)
    rho = minimizer(problem)
    return problem.response(rho) == rho.mean_amplitude


@on_the_grid
def mean_amplitude_is_the_response(case: Case) -> Relation:
    problem, rho = solved(case)
    return rho.mean_amplitude == problem.response(rho)


@on_the_grid
def normalizer_has_three_forms(case: Case) -> Relations:
    """Each is the partition function of a s*(z) under the reference measure."""
    problem, rho = solved(case)
    s, beta, grid = problem.correlation(rho), problem.beta, reference_on_grid(problem)
    partition = exp(log_partition(grid.masses, outer(s, grid.amplitudes), beta))
    exponent = s**2 / (2 * problem.lam * beta)
    V = case.real("level of V", -1, 1) - beta * log(problem.nu_0)
    yield partition == exp(log_normalizer(problem, rho.mean_amplitude))
    yield partition == exp(exponent) @ problem.nu_0
    yield partition == exp(exponent - V / beta).sum() / exp(-V / beta).sum()


@on_the_grid
def density_is_that_of_the_marginal(case: Case) -> Relation:
    problem, rho = solved(case)
    return hidden_density(problem, rho.mean_amplitude) == rho.hidden_marginal / problem.nu_0


@on_the_grid
def amplitudes_are_normal(case: Case) -> Relation:
    problem, rho = solved(case)
    a = rho.amplitudes
    law = problem.with_amplitude_kernel(rho.hidden_marginal, problem.correlation(rho))
    normal = defined("amplitude_density")(a, law.mean_amplitude[:, None], law.variance)
    return rho.conditional_law / (a[1] - a[0]) == normal


@on_the_grid
def marginal_is_tilted(case: Case) -> Relation:
    problem, rho = solved(case)
    tilted = problem.nu_0 * exp(problem.correlation(rho) ** 2 / (2 * problem.lam * problem.beta))
    return rho.hidden_marginal == tilted / tilted.sum()


@on_the_grid
def chain_rule(case: Case) -> Relation:
    problem, rho = solved(case)
    nu, m = rho.hidden_marginal, rho.mean_amplitude
    whole = relative_entropy(rho.masses, reference_on_grid(problem).masses)
    return whole == relative_entropy(nu, problem.nu_0) + problem.kappa * (m**2 @ nu) / 2


@on_the_grid
def density_is_proportional(case: Case) -> Relation:
    problem, rho = solved(case)
    ratios = rho.hidden_marginal / (problem.nu_0 * exp(problem.kappa * rho.mean_amplitude**2 / 2))
    return ratios == ratios.mean()


@on_the_grid
def dual_agrees_with_primal(case: Case) -> Relations:
    problem, rho = solved(case)
    dual = minimizer(problem)
    entropy = relative_entropy(rho.masses, reference_on_grid(problem).masses)
    yield dual.hidden_marginal == rho.hidden_marginal
    yield dual.mean_amplitude == rho.mean_amplitude
    yield dual.second_moment == rho.second_moment
    yield problem.free_energy(dual) == problem.risk(rho) + problem.beta * entropy


def bounds_under_representability(case: Case) -> Relations:
    problem, u = draws.representable_problem(case)
    rho, size = minimizer(problem), problem.network.hidden.inner(u, u)
    yield problem.free_energy(rho) <= problem.lam * size / 2
    yield rho.mean_amplitude**2 @ rho.hidden_marginal <= size
    yield relative_entropy(rho.hidden_marginal, problem.nu_0) <= problem.kappa * size / 2
