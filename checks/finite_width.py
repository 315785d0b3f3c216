"""The network of M particles, the empirical operators and the gradient flow."""

from dataclasses import replace
from fractions import Fraction

from checks.draws import particles as draws
from checks.models.finite_width import Particles, finite_network, fixed_features, uniform_law
from checks.models.free_energy import Problem
from checks.models.measures import particle_measure, realization
from checks.models.operators import resolvent
from checks.numerics.flows import has_derivative, runge_kutta
from harness import Array, Case, Relation, Relations, array, concatenate, eye, norm, ones, tends_to


def network_is_a_realization(case: Case) -> Relations:
    features = draws.fixed_network(case).features
    M = len(features)
    a = case.vector("a", M)
    output = finite_network(a, features)
    yield output == realization(features, particle_measure(a, range(M), M))
    doubled = finite_network(concatenate([a, a]), concatenate([features, features]))
    yield (doubled == output).named("doubling every particle changes nothing")


def objective_is_the_energy_of_the_particle_measure(case: Case) -> Relation:
    particles = draws.particles(case)
    training, M = particles.training, len(particles.a)
    problem = Problem(fixed_features(particles.features), training.y, training.lam, array(0))
    rho = particle_measure(particles.a, range(M), M)
    confinement = rho.hidden_marginal @ training.V(particles.z)
    return particles.objective == problem.zero_temperature_energy(rho) + confinement


def inner_product_is_a_scaled_euclidean_one(case: Case) -> Relations:
    N = case.size("N")
    u, v, space = case.vector("u", N), case.vector("v", N), uniform_law(N)
    yield 4 * N * space.inner(u, v) == norm(u + v) ** 2 - norm(u - v) ** 2
    yield space.norm(ones(N)) == 1


def analysis_needs_no_base_measure(case: Case) -> Relations:
    """The one map is the adjoint of synthesis against every finite measure."""
    net = draws.fixed_network(case)
    M, N = net.features.shape
    r, u, nu = case.vector("r", N), case.vector("u", M), case.positive("nu", M)
    yield (net.analysis @ r * u) @ nu == (net.with_hidden_law(nu).synthesis @ u * r).mean()
    yield abs(net.analysis @ r) <= net.inputs.norm(r)


def kernel_is_a_mean_of_rank_one_operators(case: Case) -> Relations:
    net = draws.fixed_network(case)
    M, N = net.features.shape
    h, nu = case.vector("h", N), case.positive("nu", M)
    terms = net.features * (net.features * h).mean(-1)[:, None]
    yield net.with_hidden_law(nu).kernel_operator @ h == nu @ terms
    yield net.kernel_operator @ h == terms.mean(0)
    yield net.inputs.inner(h, net.kernel_operator @ h) == net.hidden.norm(net.analysis @ h) ** 2


def residual_is_the_slope_of_the_objective_in_the_labels(case: Case) -> Relation:
    """This fixes its sign. J_N is quadratic in y, so a central difference is exact."""
    particles = draws.particles(case)
    training = particles.training
    h = case.vector("h", len(training.y), -2, 2)
    lowered, raised = (
        Particles(replace(training, y=y), particles.theta).objective
        for y in (training.y - h, training.y + h)
    )
    return (lowered - raised) / 2 == (particles.residual * h).mean()


def resolvent_is_a_two_sided_inverse(case: Case) -> Relations:
    net, lam = draws.fixed_network(case), case.positive("lam")
    identity = eye(net.features.shape[1])
    shifted, inverse = net.kernel_operator + lam * identity, resolvent(net.kernel_operator, lam)
    yield shifted @ inverse == identity
    yield inverse @ shifted == identity
    through_coefficients = net.synthesis @ resolvent(net.hidden_operator, lam) @ net.analysis
    yield (lam * inverse == identity - through_coefficients).named("Woodbury's form")


def descends_the_objective(case: Case, particles: Particles) -> Relation:
    theta = particles.theta
    direction = case.tensor("direction", theta.shape, -1, 1)
    return has_derivative(
        lambda t: -len(theta) * replace(particles, theta=theta + t * direction).objective,
        (particles.field * direction).sum(),
    )


def field_is_the_scaled_gradient(case: Case) -> Relation:
    return descends_the_objective(case, draws.particles(case))


def flow_spends_the_objective_on_speed(case: Case) -> Relation:
    """J_N falls by the integral of the squared speed over M, which the state carries along."""
    start = draws.particles(case)

    def at(state: Array) -> Particles:
        return replace(start, theta=state[:, :-1])

    def velocity(state: Array) -> Array:
        field = at(state).field
        return concatenate([field, (field**2).sum(1, keepdims=True)], 1)

    def balance(steps: int) -> Array:
        state = concatenate([start.theta, 0 * start.theta[:, :1]], 1)
        state = runge_kutta(velocity, state, Fraction(1, 4), steps)
        return at(state).objective + state[:, -1].mean()

    return tends_to(balance, start.objective, rate=-3, along=[1, 2, 4])
