"""The proximal Gibbs measure, log-Sobolev inequalities and Fisher information."""

from fractions import Fraction

from checks.draws import planes, problems
from checks.models.langevin import Plane, proximal_gibbs
from checks.models.log_sobolev import (
    Field,
    Function,
    divergence_bound,
    entropy,
    entropy_bound,
    fisher_information,
    squared_length,
)
from checks.models.measures import GaussianMeasure
from checks.numerics.laws import Normal, independent, proximal_law, proximal_marginal
from harness import (
    Array,
    Case,
    Relation,
    Relations,
    Space,
    array,
    defined,
    exp,
    integral,
    minimum,
    norm,
    ones,
    sqrt,
    stack,
    where,
)


def proximal_measure_minimizes_the_linearized_energy(case: Case) -> Relations:
    """Only the Gibbs measure of a potential leaves exactly beta KL as every other's excess."""
    problem = problems.problem(case)
    rho = problems.atomic_measure(case, len(problem.nu_0), "rho")
    case.assume("moderate amplitudes", abs(rho.amplitudes) <= 3)
    other = problems.gaussian_measure(case, len(problem.nu_0), "other")
    s, gibbs = problem.correlation(rho), proximal_gibbs(problem, rho)

    def energy(mu: GaussianMeasure) -> Array:
        return s @ mu.coefficient_measure + problem.beta * mu.divergence(problem.reference)

    yield abs(s) <= problem.network.inputs.norm(problem.residual(rho))
    yield energy(other) - energy(gibbs) == problem.beta * other.divergence(gibbs)


def proximal_measure_integrates_by_parts(case: Case) -> Relation:
    """Under exp(-W/beta), each partial derivative has E[g dW] = beta E[dg]."""
    plane = planes.plane(case)
    r = case.vector("r", len(plane.f), -1, 1)

    def products(a: Array, z: Array) -> Array:
        return stack(g * part for part in plane.energy_gradient(r, a, z) for g in (a + 1, z + 1))

    return proximal_law(plane, r)(products) == plane.beta * array([1, 0, 0, 1])


def normal_law_attains_its_constant(case: Case) -> Relation:
    mu, height, t = (
        planes.normal(case, "mu"),
        planes.moderate(case, "height"),
        case.real("t", -1, 1),
    )

    def g(x: Array) -> Array:
        return height * exp(t * x)

    law = mu.law(10)
    return entropy(law, g) == entropy_bound(law, lambda x: [t * g(x)], 1 / mu.variance)


def bumps_obey_the_normal_inequality(case: Case) -> Relation:
    """The bump (1 - u^2)^2 is compactly supported and C^1, and no smoother."""
    mu, width = planes.normal(case, "mu"), planes.moderate(case, "width")

    def on_support(f: Function) -> Array:
        return integral(lambda u: width * f(u) * exp(mu.log_density(width * u)), -1, 0, 1)

    bound = entropy_bound(on_support, lambda u: [4 * u * (u**2 - 1) / width], 1 / mu.variance)
    return entropy(on_support, lambda u: (1 - u**2) ** 2) <= bound


def _score(rho: Normal, mu: Normal) -> Field:
    return lambda x: [rho.score(x) - mu.score(x)]


def _divergence(rho: Normal, mu: Normal) -> Array:
    return rho.moments(lambda x: rho.log_density(x) - mu.log_density(x))


def _normal_information(rho: Normal, mu: Normal) -> Array:
    spread = (rho.variance - mu.variance) ** 2 / rho.variance
    return ((rho.mean - mu.mean) ** 2 + spread) / mu.variance**2


def fisher_information_of_normal_laws(case: Case) -> Relation:
    rho, mu = planes.normal(case, "rho"), planes.normal(case, "mu")
    return fisher_information(rho.moments, _score(rho, mu)) == _normal_information(rho, mu)


def kl_form_is_the_inequality_at_the_root_of_the_density(case: Case) -> Relations:
    mu, alpha = planes.normal(case, "mu"), planes.moderate(case, "alpha")
    shift = case.real("shift in deviations", -1, 1) * sqrt(mu.variance)
    rho = Normal(mu.mean + shift, mu.variance * case.real("ratio", Fraction(3, 4), Fraction(5, 4)))
    law, score = mu.law(12), _score(rho, mu)

    def g(x: Array) -> Array:
        return exp((rho.log_density(x) - mu.log_density(x)) / 2)

    yield entropy(law, g) == _divergence(rho, mu)
    bound = entropy_bound(law, lambda x: [g(x) * score(x)[0] / 2], alpha)
    yield bound == divergence_bound(rho.moments, score, alpha)


def normal_laws_obey_the_kl_form(case: Case) -> Relations:
    rho, mu = planes.normal(case, "rho"), planes.normal(case, "mu")
    alpha, shifted = 1 / mu.variance, Normal(rho.mean, mu.variance)
    yield _divergence(rho, mu) <= divergence_bound(rho.moments, _score(rho, mu), alpha)
    yield _divergence(shifted, mu) == divergence_bound(shifted.moments, _score(shifted, mu), alpha)


def length_ignores_rotations_that_mix_a_and_z(case: Case) -> Relations:
    d = 1 + case.size("hidden dimension", 1, 3)
    theta, turn = case.vector("theta", d), case.orthogonal("rotation", d)
    yield squared_length(list(turn @ theta)) == theta[0] ** 2 + norm(theta[1:]) ** 2


def _reference(case: Case) -> tuple[Normal, Normal, Array]:
    """The two factors of mu_U under Gaussian confinement, and its log-Sobolev constant."""
    lam, lam_z, beta = (planes.moderate(case, name) for name in ("lam", "lam_z", "beta"))
    alpha = minimum(lam, lam_z) / beta
    return Normal(array(0), beta / lam), Normal(array(0), beta / lam_z), alpha


def fisher_information_sees_both_coordinates(case: Case) -> Relation:
    """Both laws are products along the axes u and v, which are turned against a and z.

    The logarithm of the density is quadratic, so central differences give its gradient exactly.
    """
    rho_u, rho_v, mu_u, mu_v = (planes.normal(case, n) for n in ("rho_u", "rho_v", "mu_u", "mu_v"))
    steps_in_a_and_z = case.orthogonal("rotation", 2)

    def log_p(u: Array, v: Array) -> Array:
        along_u = rho_u.log_density(u) - mu_u.log_density(u)
        return along_u + rho_v.log_density(v) - mu_v.log_density(v)

    def score(u: Array, v: Array) -> list[Array]:
        return [(log_p(u + du, v + dv) - log_p(u - du, v - dv)) / 2 for du, dv in steps_in_a_and_z]

    information = fisher_information(independent(rho_u.moments, rho_v.moments), score)
    return information == _normal_information(rho_u, mu_u) + _normal_information(rho_v, mu_v)


def _widest(mu_a: Normal, mu_z: Normal, step: Array) -> tuple[Array, Array]:
    is_a = mu_a.variance >= mu_z.variance
    return where(is_a, step, 0), where(is_a, 0, step)


def reference_measure_attains_its_constant(case: Case) -> Relations:
    mu_a, mu_z, alpha = _reference(case)
    law = independent(mu_a.law(4), mu_z.law(4))
    t, u = (case.real(name, Fraction(-1, 8), Fraction(1, 8)) for name in "tu")
    # The second row is a tilt along the widest axis alone.
    t, u = (stack(pair)[:, None, None] for pair in zip((t, u), _widest(mu_a, mu_z, t), strict=True))

    def g(a: Array, z: Array) -> Array:
        return exp(t * a + u * z)

    left = entropy(law, g)
    right = entropy_bound(law, lambda a, z: [t * g(a, z), u * g(a, z)], alpha)
    yield left[0] <= right[0]
    yield left[1] == right[1]


def reference_measure_obeys_the_kl_form(case: Case) -> Relations:
    mu_a, mu_z, alpha = _reference(case)

    def sides(rho_a: Normal, rho_z: Normal) -> tuple[Array, Array]:
        def score(a: Array, z: Array) -> list[Array]:
            return [rho_a.score(a) - mu_a.score(a), rho_z.score(z) - mu_z.score(z)]

        bound = divergence_bound(independent(rho_a.moments, rho_z.moments), score, alpha)
        return _divergence(rho_a, mu_a) + _divergence(rho_z, mu_z), bound

    divergence, bound = sides(planes.normal(case, "rho_a"), planes.normal(case, "rho_z"))
    yield divergence <= bound
    in_a, in_z = _widest(mu_a, mu_z, case.real("shift", -2, 2))
    divergence, bound = sides(Normal(in_a, mu_a.variance), Normal(in_z, mu_z.variance))
    yield (divergence == bound).named("equality for a shift along the widest axis")


def _one_input(case: Case, lam: Array, depth: Array) -> tuple[Plane, Array, Array]:
    """A problem, a residual with c^2 = 2 lam beta depth, and alpha(c).

    With one input of norm R_X, s depends on one direction of (w, b), and that is the z here.
    """
    R, lam_z = case.real("R_X", 0, 1), planes.moderate(case, "lam_z")
    beta = lam_z * case.real("variance of nu_0", Fraction(1, 4), 1)
    c = sqrt(2 * lam * beta * depth)
    plane = Plane(sqrt(R**2 + 1) * ones(1, 1), array(0), Space(ones(1)), -c[None], lam, lam_z, beta)
    return plane, c[None], defined("lsi_alpha")(c, lam, lam_z, beta, R)


def constant_bounds_the_covariance(case: Case) -> Relation:
    """LSI(alpha) at g near 1 bounds each variance by 1/alpha. This needs the shear factor."""
    plane, r, alpha = _one_input(case, planes.moderate(case, "lam"), case.real("depth", 0, 1))
    # The measure is symmetric, so its mean is 0.
    aa, az, zz = proximal_law(plane, r)(lambda a, z: stack([a * a, a * z, z * z]))
    return alpha * ((aa + zz) / 2 + norm(stack([(aa - zz) / 2, az]))) <= 1


def constant_survives_two_wells(case: Case) -> Relation:
    """A large lam leaves no shear, and g picks one of two wells. This needs the exponential."""
    plane, r, alpha = _one_input(case, case.real("lam", 10**3, 10**5), case.real("depth", 0, 8))
    law, k = proximal_marginal(plane, r), planes.moderate(case, "steepness")

    def g(z: Array) -> Array:
        return 1 / (1 + exp(-k * z))

    return entropy(law, g) <= entropy_bound(law, lambda z: [k * g(z) * g(-z)], alpha)
